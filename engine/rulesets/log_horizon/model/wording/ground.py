"""Moves, secondary ranges, props and summons, in words."""

from engine.core.words import Wording, say
from engine.rulesets.log_horizon.model import effects as kinds
from engine.rulesets.log_horizon.model.formulas import ZERO
from engine.rulesets.log_horizon.model.wording import lines, riders

TOWARD = {"target": say("Toward the target"), "self": say("Toward the user"), "start": say("Back to where it began")}
DIRECTIONS = {"closer": say("Only closer"), "away": say("Only further away")}
STEERERS = {
    "user": say("The user picks the square"),
    "mover": say("Whoever moves picks the square"),
    "gm": say("The GM picks the square"),
}
AROUND = {"target": say("Measured from the target"), "start": say("Measured from where the move began")}
MOVE_FLAGS = {
    "straight": say("In a straight line"),
    "must": say("Must go as far as it can"),
    "change_places": say("The two change places"),
    "carry": say("The targets in the square come along"),
    "together": say("All go to one square"),
    "aim_after": say("The targets are picked after the move"),
}


def limits(move: kinds.Move) -> list[Wording]:
    """What whoever steers it needs to know."""
    notes: list[Wording] = [DIRECTIONS[move.direction]] if move.direction else []
    notes += (note for name, note in MOVE_FLAGS.items() if getattr(move, name))
    if move.least != ZERO:
        notes.append(say("At least {squares} Sq away", squares=lines.formula(move.least)))
    if move.onto:
        notes.append(say("Ends only where {condition}", condition=riders.condition(move.onto)))
    if move.over:
        notes.append(say("Goes only where {condition}", condition=riders.condition(move.over)))
    return notes


def notes(effect: kinds.Effect) -> list[Wording | None]:
    match effect:
        case kinds.Move():
            return [
                TOWARD.get(effect.toward),
                say("Before the check") if effect.before else None,
                *limits(effect),
                STEERERS.get(effect.steered_by),
                say("Stays Hidden") if effect.stay_hidden else None,
            ]
        case kinds.Secondary():
            return [AROUND.get(effect.around)]
    return []
