"""Which units a viewer knows of, and log lines that name only those."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from engine.core.errors import Refusal
from engine.core.events import EVERYONE, GM_ONLY, PLAYERS_ONLY, Audience, Event
from engine.core.reading import spelling
from engine.core.ruleset import Context
from engine.core.viewer import Viewer
from engine.core.words import Wording, say
from engine.rulesets.fanwar.model.state import State
from engine.rulesets.fanwar.model.units import Unit
from engine.rulesets.fanwar.steps import Exchange, Opening

SOMEONE = say("Someone unseen")


def veiled(state: State, unit: Unit) -> bool:
    """Unseen by every player but its own."""
    return unit.hidden or (unit.side == "enemy" and state.board.fogged(unit.at))


def lurking(state: State, exchange: Exchange) -> bool:
    """An unseen unit is being asked whether to strike out of turn. Nobody else may notice the wait."""
    step = exchange.flow.steps[0]
    own_opening = isinstance(step, Opening) and step.attackers[0] == exchange.unit
    return own_opening and veiled(state, state.units[exchange.unit])


def sees(state: State, viewer: Viewer, unit: Unit) -> bool:
    return viewer.controls(unit.id) or not veiled(state, unit)


def seen_by(state: State, viewer: Viewer) -> dict[str, Unit]:
    return {unit.id: unit for unit in state.units.values() if sees(state, viewer, unit)}


def name_for(state: State, viewer: Viewer, unit: Unit) -> Wording:
    return unit.called if sees(state, viewer, unit) else SOMEONE


def find(state: State, viewer: Viewer, name: str) -> Unit:
    known = seen_by(state, viewer)
    found = spelling(known, name)
    if found is None:
        raise Refusal("no_such_unit", say("There is no unit “{name}” here.", name=name))
    return known[found]


def own(state: State, viewer: Viewer, name: str) -> Unit:
    viewer.must_control(spelling(state.units, name))
    return find(state, viewer, name)


def audience_of(state: State, unit: Unit) -> Audience:
    return Audience(units=(unit.id,)) if veiled(state, unit) else EVERYONE


def note(state: State, context: Context, unit: Unit, code: str, text: Wording) -> None:
    """Log a line about one unit, for those who see it."""
    context.log(Event(code, text, audience_of(state, unit)))


def tell(
    state: State, context: Context, one: Unit, two: Unit, lines: Callable[[Wording, Wording], Iterable[Event]]
) -> None:
    """Log lines about two units, made from their names. Players read no name of a unit that they cannot see."""
    unseen = veiled(state, one), veiled(state, two)
    context.log(
        *(replace(line, audience=GM_ONLY if any(unseen) else EVERYONE) for line in lines(one.called, two.called))
    )
    if any(unseen):
        audience = Audience(gm=False, units=(one.id, two.id)) if all(unseen) else PLAYERS_ONLY
        masked = lines(SOMEONE if unseen[0] else one.called, SOMEONE if unseen[1] else two.called)
        context.log(*(replace(line, audience=audience) for line in masked))
