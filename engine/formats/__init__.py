"""The encounter file, and one reader for each outside format."""
