"""Scenarios: opening one, exporting one, and those that ship."""
