"""Fights played with no table and no view."""
