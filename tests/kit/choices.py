"""A random bot that plays from the legal choices, with no view, and holds `apply` to them."""

from itertools import islice
from random import Random

from engine.core.errors import Refusal
from engine.simulation.fight import Fight


def commands(document, seed, limit=3000):
    """Play until one side is down, yielding the fight, each command and its events after it."""
    fight, random = Fight.of(document, seed), Random(seed)
    for _ in range(limit):
        if fight.outcome():
            return
        command = fight.random_command(random)
        try:
            events = fight.play(command)
        except Refusal as refusal:
            raise AssertionError(f"seed {seed}: a legal choice was refused: {command}: {refusal}") from refusal
        yield fight, command, events


def tried(fight, command):
    """The refusal, if the command would meet one. The fight stays as it is."""
    try:
        Fight(fight.ruleset, fight.state, Random(0), fight.played).play(command)
    except Refusal as refusal:
        return refusal
    return None


def check_choices(fight, most=4):
    """Every legal choice of those who are to act is accepted, in each of its first few ways."""
    for unit in fight.to_act():
        for choice in fight.legal_choices(unit):
            for command in islice(fight.commands(choice), most):
                assert (refusal := tried(fight, command)) is None, f"{command}: {refusal}"
