"""The statuses on a sheet: what each does, the ways to be rid of it, and the GM's buttons to give more."""

import json
from dataclasses import dataclass
from itertools import zip_longest

from engine.core.viewer import Viewer
from engine.core.words import Wording, plain, say
from engine.rulesets.log_horizon.model.formulas import RATED
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.statuses import BAD, COMBAT, LIFE, OTHER, Status
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.model.wording import lines
from engine.rulesets.log_horizon.rules.queries.figures import statuses
from engine.rulesets.log_horizon.rules.queries.manual import may_end
from engine.rulesets.log_horizon.rules.queries.threads import as_met_by
from engine.rulesets.log_horizon.views.table.chips import status_chips
from engine.rulesets.log_horizon.views.table.offers import cure_buttons
from engine.ui.buttons import Button, Chip, act

_GROUPS = (
    (say("Bad Status"), BAD),
    (say("Combat Status"), COMBAT),
    (say("Life Status"), LIFE),
    (say("Other Status"), OTHER),
)


@dataclass(frozen=True, slots=True)
class Line:
    chip: Chip
    buttons: tuple[Button, ...] = ()


def gifts(unit: Unit, rating: int) -> tuple[tuple[Wording, tuple[Button, ...]], ...]:
    def gift(name: str) -> Button:
        status = Status(name, rating if name in RATED else 0)
        return Button(lines.status(status), act(do="give", unit=unit.id, status=str(status)))

    return tuple((group, tuple(map(gift, names))) for group, names in _GROUPS)


def status_lines(state: State, viewer: Viewer, unit: Unit) -> tuple[Line, ...]:
    """The statuses, and then the lasting effects by their source."""
    ways_out = list(cure_buttons(as_met_by(state, unit.id), unit)) if viewer.controls(unit.id) else []
    held = statuses(state, unit)
    found = []
    for status, chip in zip_longest(held, status_chips(state, unit, viewer.gm)):
        name = status.name if status else plain(chip.label, translate=str)
        buttons = [button for button in ways_out if json.loads(button.act)["status"] == name]
        # One that a Constant skill or a prop keeps up goes only with its source.
        if (viewer.gm and (status is None or status in unit.statuses)) or may_end(viewer, unit, name):
            buttons.append(
                Button(say("Remove{as_status}", as_status=""), act(do="take", unit=unit.id, status=str(status or name)))
            )
        found.append(Line(chip, tuple(buttons)))
    return tuple(found)
