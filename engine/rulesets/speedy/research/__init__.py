"""The Library Research game."""
