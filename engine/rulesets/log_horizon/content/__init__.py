"""The skills, items, enemies and props that ship with Entaku. All of it is our own writing, and not the book's."""

from engine.rulesets.log_horizon.content.shelves import KINDS, catalogue, starter

__all__ = ["KINDS", "catalogue", "starter"]
