"""An effect that removes statuses, and asking which."""

from engine.core.flow import Prompt
from engine.core.words import say, term
from engine.rulesets.log_horizon.model.orders import Orders
from engine.rulesets.log_horizon.model.statuses import Status
from engine.rulesets.log_horizon.model.steps import Removal
from engine.rulesets.log_horizon.model.units import Lasting
from engine.rulesets.log_horizon.rules.queries.knowledge import is_public
from engine.rulesets.log_horizon.rules.queries.questions import just_given, lasting_named, removable
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.rulesets.log_horizon.rules.queries.statuses import held_in_place, locked
from engine.rulesets.log_horizon.rules.resolution.duration import expire
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.log import tell
from engine.rulesets.log_horizon.rules.resolution.statuses import is_locked, take

_CURED = ("Cured",)


def remove(game: Game, step: Removal) -> None:
    found, unit = removable(game.state, step), game.unit(step.unit)
    free = [name for name, status in found.items() if not (status and held_in_place(game.state, unit, status.name))]
    # If all are locked, trying the first says why.
    free = [name for name in free if not _is_held(game, step, name, found[name])] or free[:1]
    if step.count < 0:
        for name, status in found.items():
            # Older stacks of a Pursuit stay.
            stacks = just_given(game.state, unit.id).count(status) if status and step.effect.just_given else 1
            for _ in range(stacks):
                _remove(game, step, name, status, every=not step.effect.just_given)
    elif step.count and len(free) > 1 and game.action.user and is_public(game.state, unit):
        game.ask(step, [(game.action.user, "Remove", tuple(free), free[0])])
    elif step.count and free:
        _remove_one(game, step, free[0])


def _left_by(game: Game, question: Removal, source: str) -> list[Lasting]:
    return [
        one for one in game.unit(question.unit).lasting if one.source == source and lasting_named(question.effect, one)
    ]


def _is_held(game: Game, question: Removal, name: str, status: Status | None) -> bool:
    scope, own = Scope(game.state, game.unit(question.unit)), game.action.user == question.unit
    left = () if status else _left_by(game, question, name)
    return bool(locked(scope, status.name if status else name, by_bearer=own, left=left))


def _remove(game: Game, question: Removal, name: str, status: Status | None, every: bool) -> None:
    effect, unit = question.effect, game.unit(question.unit)
    if status:
        take(game, unit.id, status.name, None if every else status, how=_CURED, by=game.action.user)
        if unit.down and not game.unit(unit.id).down:
            game.change_action(revived=(*game.action.revived, unit.id))
    elif not is_locked(game, unit, name, game.action.user, _left_by(game, question, name)):
        tell(game, "ends", say("{source} ends.", source=term(name)), unit)
        expire(
            game, lambda bearer, one: bearer.id == unit.id and one.source == name and lasting_named(effect, one), _CURED
        )


def answer(game: Game, question: Removal, prompt: Prompt, choice: str, orders: Orders) -> None:
    _remove_one(game, question, choice)


def _remove_one(game: Game, question: Removal, choice: str) -> None:
    _remove(game, question, choice, removable(game.state, question)[choice], every=False)
    game.then(Removal(question.unit, question.effect, question.count - 1))
