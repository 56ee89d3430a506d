"""The skills, items, enemies and props that ship with Entaku. All of it is our own writing, and not the book's."""

from pathlib import Path

from engine.rulesets.log_horizon.content.shelves import KINDS, catalogue, starter

SCENARIOS = Path(__file__).with_name("scenarios")

__all__ = ["KINDS", "SCENARIOS", "catalogue", "starter"]
