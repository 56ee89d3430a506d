"""Effects that last: for one action, or until some moment."""

from collections.abc import Callable

from engine.core.words import say
from engine.rulesets.log_horizon.model.actions import Action
from engine.rulesets.log_horizon.model.conditions import ALWAYS
from engine.rulesets.log_horizon.model.effects import (
    Effect,
    Ongoing,
    Remove,
    Trigger,
)
from engine.rulesets.log_horizon.model.units import Lasting, Unit
from engine.rulesets.log_horizon.model.vocabulary import key
from engine.rulesets.log_horizon.rules.queries.duration import crowded_out, duration_words, fixed, sustained_tag
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.log import tell
from engine.rulesets.log_horizon.rules.resolution.statuses import settle, take

_MOST_LASTING = 200


def _renewed(game: Game, bearer_id: str) -> Unit:
    """Effects from sources of one name do not stack. A triggered effect spares the trigger that it came from."""
    action, bearer = game.action, game.unit(bearer_id)
    if bearer_id in action.renewed:
        return bearer
    game.change_action(renewed=(*action.renewed, bearer_id))
    spared = () if action.timing else Trigger
    kept = (one for one in bearer.lasting if one.source != action.skill.name or isinstance(one.effect, spared))
    return game.change(bearer_id, lasting=tuple(kept))


def bestow(game: Game, action: Action, scope: Scope, bearer_id: str, effect: Effect, until: str) -> None:
    radiating = isinstance(effect, Ongoing) and effect.aura is not None
    held = fixed(effect, scope, nested=bearer_id != action.user).but(when=ALWAYS, to=effect.to if radiating else "")
    lasting = Lasting(held, action.skill.name, action.user, action.rank, until, sustained_tag(action.skill))
    bearer = _renewed(game, bearer_id)
    if len(bearer.lasting) >= _MOST_LASTING:
        return
    if not isinstance(effect, Remove) and not any(other.source == lasting.source for other in bearer.lasting):
        words = say("{unit} is under {source}", unit=bearer.named, source=lasting.source)
        tell(game, "lasting", words, bearer, aside=duration_words(until))
    game.change(bearer_id, lasting=(*bearer.lasting, lasting))
    settle(game, bearer_id)


def expire(game: Game, ends: Callable[[Unit, Lasting], bool]) -> None:
    """A status that was given for a time is held as a lasting `remove`, which takes effect here."""
    for unit in game.state.units.values():
        if unit.lasting and (ended := [lasting for lasting in unit.lasting if ends(unit, lasting)]):
            game.change(unit.id, lasting=tuple(lasting for lasting in unit.lasting if lasting not in ended))
            for name in (name for one in ended if isinstance(one.effect, Remove) for name in one.effect.remove):
                take(game, unit.id, name)
            settle(game, unit.id)


def end_lapsed(game: Game) -> None:
    """End the effects whose `during` no longer holds."""
    state = game.state

    def lapsed(bearer: Unit, lasting: Lasting) -> bool:
        if not (isinstance(lasting.effect, Ongoing) and lasting.effect.during):
            return False
        giver = state.units.get(lasting.giver)
        return giver is None or not Scope(state, bearer, giver).holds(lasting.effect.during)

    expire(game, lapsed)


def make_room(game: Game, action: Action, scope: Scope) -> None:
    if crowded := crowded_out(scope, action.skill):
        ending = next((name for name in crowded if key(name) in map(key, action.names)), crowded[0])
        tell(game, "ends", say("{source} ends.", source=ending), scope.unit)
        expire(game, lambda _, lasting: (lasting.source, lasting.giver) == (ending, action.user))
