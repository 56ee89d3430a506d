"""Props that are touched, stayed in or activated."""

from engine.rulesets.log_horizon.model.actions import Action, Blow
from engine.rulesets.log_horizon.model.block import Check, Target
from engine.rulesets.log_horizon.model.formulas import Amount
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.steps import Begin, SetOff
from engine.rulesets.log_horizon.rules.queries.knowledge import public_units
from engine.rulesets.log_horizon.rules.queries.stacking import stacks
from engine.rulesets.log_horizon.rules.resolution.game import Game

# Props that push their victims onto each other stop this many actions deep.
_DEEPEST = 8


def _check_of(state: State, prop: Prop) -> Check:
    """A prop's "Athletics vs 10" is for its victim to roll."""
    check = prop.check
    if isinstance(check.roll, str) and isinstance(check.against, int):
        return Check("Opposed", Amount(check.against + state.reading.margin), check.roll)
    return check if check.kind == "Opposed" else Check("Automatic")


def set_off(game: Game, step: SetOff) -> None:
    """A trap that is seen to go off is Concealed no longer."""
    prop = game.state.props.get(step.prop)
    victims = [unit for unit in step.units if unit in game.state.units]
    if prop is None or prop.broken or not victims or len(game.state.actions) >= _DEEPEST:
        return
    noticed = prop.concealed and not public_units(game.state).isdisjoint(victims)
    if noticed or prop.once:
        game.state = game.state.with_prop(step.prop, prop.but(detected=prop.detected or noticed, broken=prop.once))
    skill = Skill(
        name=prop.name, stacks=stacks(prop), tags=prop.tags, check=_check_of(game.state, prop), target=Target("Refer")
    )
    skill, blows = skill.but(effects=prop.effects), tuple(map(Blow, victims))
    game.then(Begin(Action(f"prop:{step.prop}", skill, rank=prop.rank, blows=blows, tags=prop.tags)))
