"""Things that happen to a character, which set off its triggered effects and offer its Refer skills."""

from dataclasses import replace

from engine.rulesets.log_horizon.model.actions import Action, Blow
from engine.rulesets.log_horizon.model.block import Check, Target
from engine.rulesets.log_horizon.model.effects import Effect, Move, Trigger
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Lasting, Unit
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.rulesets.log_horizon.rules.resolution.game import Game, begins, opens

# Effects that set each other off stop this many actions deep.
_DEEPEST = 6


def moment(state: State, unit: Unit, other: str = "") -> Scope:
    """The unit's scope in the middle of whatever action is under way."""
    action = state.actions[-1] if state.actions else None
    blows = (blow for who in (unit.id, other) for blow in (action.blows if action else ()) if who == blow.bearer)
    return Scope(state, unit, state.units.get(other), action=action, blow=next(blows, None))


def use_up(game: Game, unit_id: str, applied: list[Lasting]) -> None:
    """End those of the effects just applied that last for one use."""
    spent = {lasting.source for lasting in applied if lasting.until == "once"}
    if spent:
        kept = (one for one in game.unit(unit_id).lasting if not (one.until == "once" and one in applied))
        game.change(unit_id, lasting=tuple(kept))


def happen(game: Game, happening: str, unit_id: str, other: str = "") -> None:
    state, unit = game.state, game.unit(unit_id)
    if len(state.actions) >= _DEEPEST or not unit.present or (unit.down and happening != "Incapacitated"):
        return
    fired = [(e, lasting) for e, _, lasting in moment(state, unit, other).held(Trigger) if e.on == happening]
    for trigger, lasting in fired:
        action = _triggered(trigger, lasting, unit_id, other)
        if not any((running.id, running.user) == (action.id, unit_id) for running in state.actions):
            game.then(begins(action))
    use_up(game, unit_id, [lasting for _, lasting in fired])
    if any(skill.on == happening and not answers_damage(skill) for skill in state.skills.values()):
        game.then(opens(f"on {happening}", unit_id, other))


def answers_damage(skill: Skill) -> bool:
    """Such a skill is offered in the window of its timing, and not when its happening occurs."""
    return skill.timing in ("Before Damage", "After Damage") and skill.on in ("Damaged", "Deals Damage", "Hit")


def _triggered(trigger: Trigger, lasting: Lasting, bearer: str, other: str) -> Action:
    def addressed(effect: Effect) -> Effect:
        return effect if effect.to or (isinstance(effect, Move) and effect.forced) else effect.but(to="self")

    skill = Skill(name=lasting.source, check=Check("Automatic"), target=Target("Count"))
    skill = skill.but(effects=tuple(map(addressed, trigger.effects)))
    action = Action(f"on {trigger.on}: {lasting.source}", skill, bearer, lasting.rank)
    return replace(action, blows=(Blow(other),) if other else ())
