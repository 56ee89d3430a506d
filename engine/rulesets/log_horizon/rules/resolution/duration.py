"""Effects that last: for one action, or until some moment."""

from collections.abc import Callable

from engine.core.words import say
from engine.rulesets.log_horizon.model.actions import Action
from engine.rulesets.log_horizon.model.conditions import ALWAYS
from engine.rulesets.log_horizon.model.effects import (
    Effect,
    GiveStatus,
    Later,
    Ongoing,
    Remove,
    Trigger,
)
from engine.rulesets.log_horizon.model.steps import Lapse
from engine.rulesets.log_horizon.model.units import Lasting, Unit
from engine.rulesets.log_horizon.model.vocabulary import key
from engine.rulesets.log_horizon.rules.queries.duration import crowded_out, duration_words, fixed, sustained_tag
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.log import tell
from engine.rulesets.log_horizon.rules.resolution.statuses import settle, status_words, take
from engine.rulesets.log_horizon.rules.resolution.triggers import happen

_MOST_LASTING = 200


def _renewed(game: Game, bearer_id: str) -> Unit:
    """Effects from sources of one name do not stack. A triggered effect spares the trigger that it came from."""
    action, bearer = game.action, game.unit(bearer_id)
    if bearer_id in action.renewed:
        return bearer
    game.change_action(renewed=(*action.renewed, bearer_id))
    spared = Later if action.timing else (Later, Trigger)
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
    _as_status(game, "Gains Status", bearer, [lasting], action.user)
    settle(game, bearer_id)


def _as_status(
    game: Game, happening: str, bearer: Unit, changed: list[Lasting], by: str = "", how: tuple[str, ...] = ()
) -> None:
    """A lasting effect that keeps up a status, or counts as one, is gained and lost as a status is."""
    for source in dict.fromkeys(one.source for one in changed) if game.awaits(happening) else ():
        held = tuple(one for one in changed if one.source == source)
        words = [one.group for one in held if one.group]
        words += (
            word for one in held if isinstance(one.effect, GiveStatus) for word in status_words(one.effect.status.name)
        )
        if words:
            happen(game, happening, bearer.id, by, (*words, source, *how), lasting=held)


def expire(game: Game, ends: Callable[[Unit, Lasting], bool], how: tuple[str, ...] = ()) -> None:
    """A status that was given for a time is held as a lasting `remove`, which takes effect here."""
    for unit in game.state.units.values():
        if unit.lasting and (ended := [lasting for lasting in unit.lasting if ends(unit, lasting)]):
            game.change(unit.id, lasting=tuple(lasting for lasting in unit.lasting if lasting not in ended))
            for name in (name for one in ended if isinstance(one.effect, Remove) for name in one.effect.remove):
                take(game, unit.id, name)
            _as_status(game, "Loses Status", unit, ended, how=how)
            settle(game, unit.id)


def lapse(game: Game, step: Lapse) -> None:
    def ends(bearer: Unit, lasting: Lasting) -> bool:
        if not isinstance(effect := lasting.effect, Ongoing):
            return False
        return (step.happening, step.unit) in ((effect.ends_on, bearer.id), (effect.ends_on_giver, lasting.giver))

    expire(game, ends)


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
