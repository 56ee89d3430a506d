"""What a seat can send."""
