"""The library entries that travel in a file."""
