"""Things that happen to a character, which set off its triggered effects and offer its Refer skills."""

from engine.core.copies import replace
from engine.rulesets.log_horizon.model.actions import Action, Blow
from engine.rulesets.log_horizon.model.block import Check, Target
from engine.rulesets.log_horizon.model.effects import Effect, Move, Trigger
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.steps import Begin, Moment, Window
from engine.rulesets.log_horizon.model.units import Lasting
from engine.rulesets.log_horizon.rules.queries.profiles import profile
from engine.rulesets.log_horizon.rules.queries.triggers import moment
from engine.rulesets.log_horizon.rules.queries.windows import in_play
from engine.rulesets.log_horizon.rules.resolution.game import Game

# Effects that set each other off stop this many actions deep.
_DEEPEST = 6


def use_up(game: Game, unit_id: str, applied: list[Lasting]) -> None:
    """End those of the effects just applied that last for one use."""
    if applied and any(lasting.until == "once" for lasting in applied):
        kept = (one for one in game.unit(unit_id).lasting if not (one.until == "once" and one in applied))
        game.change(unit_id, lasting=tuple(kept))


def happen(game: Game, happening: str, unit_id: str, other: str = "") -> None:
    state, unit = game.state, game.unit(unit_id)
    if len(state.actions) >= _DEEPEST or not unit.present or (unit.down and happening != "Incapacitated"):
        return
    waiting = profile(state, unit).by_kind.get(Trigger)
    held = moment(state, unit, other).held(Trigger) if waiting else ()
    fired = [(trigger, lasting) for trigger, _, lasting in held if trigger.on == happening]
    for trigger, lasting in fired:
        action = _triggered(trigger, lasting, unit_id, other)
        if not any((running.id, running.user) == (action.id, unit_id) for running in state.actions):
            game.then(Begin(action))
    if fired:
        use_up(game, unit_id, [lasting for _, lasting in fired])
    if in_play(state, f"on {happening}"):
        game.then(Window(Moment.HAPPENING, unit_id, other, happening=happening))


def _triggered(trigger: Trigger, lasting: Lasting, bearer: str, other: str) -> Action:
    def addressed(effect: Effect) -> Effect:
        return effect if effect.to or (isinstance(effect, Move) and effect.forced) else effect.but(to="self")

    skill = Skill(name=lasting.source, check=Check("Automatic"), target=Target("Count"))
    skill = skill.but(effects=tuple(map(addressed, trigger.effects)))
    action = Action(f"on {trigger.on}: {lasting.source}", skill, bearer, lasting.rank)
    return replace(action, blows=(Blow(other),) if other else ())
