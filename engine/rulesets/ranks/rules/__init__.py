"""What is legal, and what comes of it."""
