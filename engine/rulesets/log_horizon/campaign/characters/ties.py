"""Sub classes, Connections and Unions, and the rest of a character's personal data."""

from typing import Annotated

from engine.core.reading import fold, one_of
from engine.core.words import Wording, say
from engine.rulesets.log_horizon.campaign.members import career_of, with_career
from engine.rulesets.log_horizon.model.career import Tie
from engine.rulesets.log_horizon.model.units import Unit

KINDS: dict[str, Wording] = {"sub_classes": say("Sub class"), "connections": say("Connection"), "unions": say("Union")}
TieKind = Annotated[str, one_of(*KINDS)]


def ties_of(unit: Unit, kind: str) -> tuple[Tie, ...]:
    ties: tuple[Tie, ...] = getattr(career_of(unit), kind)
    return ties


def tie_named(unit: Unit, kind: str, name: str) -> Tie | None:
    return next((tie for tie in ties_of(unit, kind) if fold(tie.name) == fold(name)), None)


def keeping(unit: Unit, kind: str, kept: tuple[Tie, ...]) -> Unit:
    unit = with_career(unit, **{kind: kept})
    career = career_of(unit)
    if kind == "sub_classes" and all(tie.name != career.sub_class for tie in kept):
        return with_career(unit, sub_class=kept[0].name if kept else "")
    return unit


def without_temporary(unit: Unit) -> Unit:
    for kind in KINDS:
        if any(tie.temporary for tie in ties_of(unit, kind)):
            unit = keeping(unit, kind, tuple(tie for tie in ties_of(unit, kind) if not tie.temporary))
    return unit


def is_owed(unit: Unit, kind: str) -> bool:
    """A new character has one sub class and one Connection, which may be left until the party has met."""
    return kind != "unions" and unit.rank <= 1 and all(tie.temporary for tie in ties_of(unit, kind))
