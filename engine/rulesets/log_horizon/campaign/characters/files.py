"""A character as a file, to carry from table to table."""

from dataclasses import replace

from engine.core.reading import Document
from engine.rulesets.log_horizon.campaign.characters import powers
from engine.rulesets.log_horizon.campaign.characters.ties import without_temporary
from engine.rulesets.log_horizon.model.session import Tickets
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.figures import figure, max_hp

FILE_KIND = "log-horizon-character"


class Envelope(Document):
    """What a character's file holds besides its bundle."""

    entaku: str = ""
    tickets: Tickets = Tickets()


def as_exported(state: State, unit: Unit) -> Unit:
    """As after After Play: what belongs to this game stays behind, and so does an uploaded picture."""
    lent = powers.handed_out(state)
    unit = replace(
        without_temporary(unit),
        skills=tuple(known for known in unit.skills if known[0] not in lent),
        style="" if unit.style in lent else unit.style,
        statuses=(),
        lasting=(),
        hate=0,
        look=replace(unit.look, picture=""),
    )
    return replace(unit, hp=max_hp(state, unit), fate=figure(state, unit, "starting_fate"))
