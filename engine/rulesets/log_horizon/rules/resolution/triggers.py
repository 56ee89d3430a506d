"""Things that happen to a character, which set off its triggered effects and offer its Refer skills."""

from typing import Any

from engine.core.copies import replace
from engine.core.work import spend
from engine.rulesets.log_horizon.model.actions import Action, Blow
from engine.rulesets.log_horizon.model.block import Check, Target
from engine.rulesets.log_horizon.model.effects import Effect, Move, Trigger
from engine.rulesets.log_horizon.model.happenings import MIRRORS, Deed, Occurrence
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.steps import Begin, Lapse, Moment, Window
from engine.rulesets.log_horizon.model.units import Lasting, Unit
from engine.rulesets.log_horizon.model.vocabulary import keys
from engine.rulesets.log_horizon.rules.queries.guesses import as_set_off
from engine.rulesets.log_horizon.rules.queries.profiles import profile
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.rulesets.log_horizon.rules.queries.timing import counted_as, uses_left
from engine.rulesets.log_horizon.rules.queries.triggers import moment, watches
from engine.rulesets.log_horizon.rules.queries.windows import in_play
from engine.rulesets.log_horizon.rules.resolution import chains
from engine.rulesets.log_horizon.rules.resolution.game import Game

# Effects that set each other off stop this many actions deep.
_DEEPEST = 6
# Nor do more than so many follow from one, however they branch.
_MOST_FIRED = 60
_MOST_DEEDS = 2000
_WORK_OF_A_TRIGGER = 80
_CARRIER = Skill(check=Check("Automatic"), target=Target("Count"))


def use_up(game: Game, unit_id: str, applied: list[Lasting]) -> None:
    """End those of the effects just applied that last for one use."""
    if applied and any(lasting.until == "once" for lasting in applied):
        kept = (one for one in game.unit(unit_id).lasting if not (one.until == "once" and one in applied))
        game.change(unit_id, lasting=tuple(kept))


def happen(
    game: Game, happening: str, unit_id: str, other: str = "", words: tuple[str, ...] = (), amount: int = 0, **more: Any
) -> None:
    """To the unit, and its mirror to the other party. `more` are further fields of the `Occurrence`."""
    if not game.awaits(happening):
        return
    cause = Occurrence(happening, unit_id, other, words, amount, len(game.state.actions), **more)
    _occur(game, cause)
    if other and other != unit_id and happening in MIRRORS:
        _occur(game, replace(cause, happening=MIRRORS[happening], unit=other, other=unit_id))


def happen_to_all(game: Game, happening: str) -> None:
    for unit in game.state.units.values() if game.awaits(happening) else ():
        if unit.standing:
            happen(game, happening, unit.id)


def _occur(game: Game, cause: Occurrence) -> None:
    happening, unit = cause.happening, game.unit(cause.unit)
    if game.state.fighting and game.awaits(f"counts {happening}"):
        _remember(game, cause, unit)
    if game.awaits(f"ends {happening}"):
        game.then(Lapse(happening, unit.id))
    if not unit.present:
        return
    watched = game.awaits(f"watches {happening}")
    for bearer in game.state.units.values() if watched else (unit,) if game.awaits(f"fires {happening}") else ():
        if bearer.standing or (bearer.id == unit.id and happening == "Incapacitated"):
            _fire(game, cause, bearer)
    if cause.depth < _DEEPEST and in_play(game.state, f"on {happening}"):
        game.then(Window(Moment.HAPPENING, unit.id, cause.other, happening=happening, cause=cause))


def _remember(game: Game, cause: Occurrence, unit: Unit) -> None:
    now = game.state.round
    words = keys((cause.happening, *cause.words, *moment(game.state, unit, cause.other).action_words()))
    spend(20 + len(now.past) // 10)
    deed = Deed(now.number, now.turn, unit.id, cause.other, tuple(sorted(words)))
    game.change_round(past=(*(old for old in now.past[-_MOST_DEEDS:] if old.round >= now.number - 1), deed))


def _fire(game: Game, cause: Occurrence, bearer: Unit) -> None:
    state, fired = game.state, []
    boosts = [boost.lasting for boost in state.actions[-1].boosts] if state.actions else []
    held = (*profile(state, bearer).by_kind.get(Trigger, ()), *boosts)
    spend(2 + len(held) // 2)
    for lasting in dict.fromkeys([one for one in held if getattr(one.effect, "on", "") == cause.happening]):
        trigger = lasting.effect
        if not isinstance(trigger, Trigger) or chains.is_stopped(game, lasting.source):
            continue
        if trigger.watch or bearer.id == cause.unit:
            spend(_WORK_OF_A_TRIGGER + 5 * len(trigger.effects) + len(held))
            if chains.is_overdue(game):
                chains.cut(game, lasting.source, bearer.id)
                continue
            trigger = as_set_off(state, bearer, lasting, trigger) if state.brought else trigger
            party = cause.unit if trigger.watch and not trigger.culprit else cause.other
            action = _triggered(trigger, lasting, bearer.id, party, cause)
            if _applies(state, lasting, trigger, action, party) and _counts(game, trigger, action):
                fired.append(lasting)
                game.then(Begin(action))
    use_up(game, bearer.id, fired)


def _applies(state: State, lasting: Lasting, trigger: Trigger, action: Action, party: str) -> bool:
    assert action.cause
    bearer, subject = state.units[action.user], state.units[action.cause.unit]
    if any((running.id, running.user) == (action.id, bearer.id) for running in state.actions):
        return False
    if trigger.watch and not watches(state, bearer, trigger.watch, subject, action):
        return False
    # Its conditions are about the action under way, and also see the happening as its effects will.
    now, during = moment(state, bearer, party), replace(state, actions=(*state.actions, action))
    scope = Scope(during, bearer, now.target, action=now.action, blow=now.blow)
    return scope.bears(lasting)


def _counts(game: Game, trigger: Trigger, action: Action) -> bool:
    """Count it against its own limit and the chain's, if they leave room for it."""
    bearer, limited = game.unit(action.user), action.skill.but(limit=trigger.limit)
    if uses_left(Scope(game.state, bearer, rank=action.rank), limited) == 0:
        return False
    root = next((at for at, running in enumerate(game.state.actions) if running.cause), None)
    fired = 0 if root is None else game.state.actions[root].fired
    if fired >= _MOST_FIRED or (action.cause and action.cause.depth >= _DEEPEST):
        chains.announce(game, action.skill.name, bearer.id)
        return False
    if root is not None:
        game.change_action(root, fired=fired + 1)
    if use := counted_as(limited):
        game.change(bearer.id, uses=(*bearer.uses, use))
    return True


def _triggered(trigger: Trigger, lasting: Lasting, bearer: str, other: str, cause: Occurrence) -> Action:
    def addressed(effect: Effect) -> Effect:
        return effect if effect.to or (isinstance(effect, Move) and effect.forced) else effect.but(to="self")

    skill = carrier(lasting.source, tuple(map(addressed, trigger.effects)))
    skill = skill.but(stacks=False) if lasting.alone else skill
    action = Action(f"on {trigger.on}: {lasting.source}", skill, bearer, lasting.rank, paid=lasting.paid, cause=cause)
    return replace(action, blows=(Blow(other),) if other else ())


def carrier(name: str, effects: tuple[Effect, ...]) -> Skill:
    """The skill of an action that only carries out these effects."""
    return _CARRIER.but(name=name, effects=effects)
