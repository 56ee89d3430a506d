"""The rules between the fights."""
