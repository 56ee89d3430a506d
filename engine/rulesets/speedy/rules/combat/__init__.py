"""Speedy Combat: initiative, declarations, resolution and morale."""
