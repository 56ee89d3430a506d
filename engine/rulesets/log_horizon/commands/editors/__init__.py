"""The GM's changes to units, skills, items and props."""
