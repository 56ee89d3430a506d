"""Naming the effect that was being read when a budget of work ran out."""

from engine.core.words import say, term
from engine.core.work import Exhausted
from engine.rulesets.log_horizon.model.units import Lasting, Unit


def blame(exhausted: Exhausted, lasting: Lasting, bearer: Unit | None) -> None:
    """Players are told only of their own side's."""
    if bearer and lasting.giver == bearer.id:
        exhausted.blame(say("{skill} ({unit})", skill=term(lasting.source), unit=bearer.name), public=bearer.is_pc)
    else:
        exhausted.blame(term(lasting.source), public=False)
