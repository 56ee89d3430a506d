"""Who is at the table: finding and adding units."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from engine.core import limits
from engine.core.absences import no_unit
from engine.core.errors import Forbidden, TooLarge
from engine.core.looks import fresh_name
from engine.core.reading import fold, invalid, spelling
from engine.core.ruleset import Context
from engine.core.viewer import Viewer
from engine.core.words import say
from engine.rulesets.boardless.members import M


def look_up(units: Mapping[str, M], text: str) -> M | None:
    """The unit with that id, or else with that name."""
    if (known := spelling(units, text)) is not None:
        return units[known]
    folded = fold(text)
    return next((unit for unit in units.values() if fold(unit.name) == folded), None)


def find(units: Mapping[str, M], text: str) -> M:
    if (unit := look_up(units, text)) is None:
        raise no_unit(text)
    return unit


def controlled(units: Mapping[str, M], text: str, actor: Viewer) -> M:
    unit = look_up(units, text)
    actor.must_control(unit.id if unit else None)
    return unit or find(units, text)


def check_ids(ids: Iterable[str]) -> None:
    """Ids are read without regard to case or spacing, so two that differ only in those would be one."""
    seen: set[str] = set()
    for unit in ids:
        if fold(unit) in seen:
            raise invalid("units", say("“{key}” is given twice", key=unit))
        seen.add(fold(unit))


def may_bring(actor: Viewer, most: int) -> None:
    if not actor.gm and len(actor.units) >= most:
        raise Forbidden("enough_characters", say("A player brings at most {most} characters to this table.", most=most))


def newcomer(units: Mapping[str, M], unit: M, context: Context) -> M:
    """The unit, under a name that nobody at the table has and an id that nobody ever had."""
    if len(units) >= limits.UNITS:
        raise TooLarge("too_many_units", say("A table holds at most {most} units.", most=limits.UNITS))
    name = fresh_name(unit.name, {other.name for other in units.values()})
    return replace(unit, id=context.new_unit_id(name, units), name=name)
