"""What a seat can send: each command's fields, and who may send it."""
