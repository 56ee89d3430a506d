"""Effects that wait for a later moment. Each is held by those whom it will affect."""

from engine.core.copies import replace
from engine.core.words import say, term
from engine.rulesets.log_horizon.model.actions import Action, Blow
from engine.rulesets.log_horizon.model.conditions import ALWAYS
from engine.rulesets.log_horizon.model.effects import GiveStatus, Later
from engine.rulesets.log_horizon.model.statuses import Status
from engine.rulesets.log_horizon.model.steps import Begin
from engine.rulesets.log_horizon.model.units import Lasting
from engine.rulesets.log_horizon.model.wording.responses import DUE
from engine.rulesets.log_horizon.rules.queries.duration import fixed
from engine.rulesets.log_horizon.rules.queries.effects import scope_for
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.log import tell
from engine.rulesets.log_horizon.rules.resolution.statuses import give
from engine.rulesets.log_horizon.rules.resolution.triggers import carrier

_MOST_WAITING = 200


def put_off(game: Game, effect: Later, units: tuple[str, ...]) -> None:
    """Outside a fight no such moment will come, so it happens at once."""
    action = game.action
    held = Lasting(
        effect.but(when=ALWAYS, to=""), action.skill.name, action.user, action.rank, "later", paid=action.paid
    )
    if effect.later == "Scene End":
        # It outlasts the fight, and what its formulas read will be gone by then.
        worked = tuple(fixed(one, scope_for(game.state)) for one in effect.effects)
        held = replace(held, effect=held.effect.but(effects=worked), until="scene")
    elif not game.state.round.process or game.state.round.process == "Briefing":
        _begin(game, held, units)
        return
    for unit in map(game.unit, units):
        game.change(unit.id, lasting=(*unit.lasting, held) if len(unit.lasting) < _MOST_WAITING else unit.lasting)
        words = say("{source} will take effect on {unit}", source=term(held.source), unit=unit.named)
        tell(game, "later", words, unit, aside=DUE[effect.later])


def fall_due(game: Game, moment: str, turn_of: str = "") -> None:
    if not game.awaits(f"later {moment}"):
        return
    due: dict[tuple[Lasting, int], list[str]] = {}
    for unit in game.state.units.values():
        waiting = [one for one in unit.lasting if isinstance(one.effect, Later) and one.effect.later == moment]
        if ripe := [one for one in waiting if turn_of in ("", one.giver if moment == "Next Turn" else unit.id)]:
            game.change(unit.id, lasting=tuple(one for one in unit.lasting if one not in ripe))
            for place, one in enumerate(ripe):
                due.setdefault((one, ripe[:place].count(one)), []).append(unit.id)
    for (held, _), units in due.items():
        _begin(game, held, tuple(units))


def give_at_scene_end(game: Game) -> None:
    """The fallen receive theirs too."""
    for unit in game.state.units.values():
        due = (one.effect for one in unit.lasting if isinstance(one.effect, Later) and one.effect.later == "Scene End")
        for status in (one.status for later in due for one in later.effects if isinstance(one, GiveStatus)):
            give(game, unit.id, Status(status.name, Scope(game.state, unit).number(status.rating), status.tags))


def _begin(game: Game, held: Lasting, units: tuple[str, ...]) -> None:
    assert isinstance(held.effect, Later)
    giver = game.state.units.get(held.giver)
    user, blows = giver.id if giver and giver.at else "", tuple(Blow(unit) for unit in units if game.unit(unit).at)
    skill = carrier(held.source, held.effect.effects)
    if blows:
        game.then(Begin(Action("later", skill, user, held.rank, blows=blows, paid=held.paid, quiet=True)))
