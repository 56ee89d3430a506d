"""The fan translation's English."""
