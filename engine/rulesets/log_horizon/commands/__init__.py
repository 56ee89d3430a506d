"""What a seat can send: the fields of each command, who may send it, and what it sets going."""
