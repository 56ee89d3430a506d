"""The game's tables and formulas. Nothing here knows of a table's state."""
