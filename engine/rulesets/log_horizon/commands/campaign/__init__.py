"""The commands between the fights."""
