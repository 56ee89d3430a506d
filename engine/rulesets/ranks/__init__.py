"""Ranks: opposed percentile rolls read off a colour chart, with no map."""
