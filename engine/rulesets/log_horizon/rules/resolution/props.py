"""Props that are touched, stayed in or activated."""

from engine.board import Edge, Square
from engine.rulesets.log_horizon.model.actions import Action, Blow, Step
from engine.rulesets.log_horizon.model.block import Check, Target
from engine.rulesets.log_horizon.model.formulas import Amount
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.passives import ignores, names_of, passives
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.rulesets.log_horizon.rules.queries.sight import public_units
from engine.rulesets.log_horizon.rules.resolution.game import Game, begins, step
from engine.rulesets.log_horizon.rules.resolution.statuses import immune

# Props that push their victims onto each other stop this many actions deep.
_DEEPEST = 8


def affects(state: State, prop: Prop, unit: Unit, moving: str = "") -> bool:
    if prop.broken or not unit.present or ignores(unit, passives(state, unit), prop):
        return False
    return not immune(Scope(state, unit, moving=moving), names_of(prop))


def touched(state: State, unit: Unit, came_from: Square, moving: str) -> list[str]:
    """The props that it has just stepped into or through. An Object is touched only on purpose."""
    assert unit.at
    crossed = Edge.between(came_from, unit.at)
    entered = {name: prop for name, prop in state.props.items() if unit.at in prop.at or crossed in prop.edges}
    return [name for name, prop in entered.items() if prop.kind != "Object" and affects(state, prop, unit, moving)]


def _check_of(state: State, prop: Prop) -> Check:
    """A prop's "Athletics vs 10" is for its victim to roll."""
    check = prop.check
    if isinstance(check.roll, str) and isinstance(check.against, int):
        return Check("Opposed", Amount(check.against + state.reading.margin), check.roll)
    return check if check.kind == "Opposed" else Check("Automatic")


@step
def set_off(game: Game, step: Step) -> None:
    """The prop `word` acts on the units in `units`. A trap that is seen to go off is Concealed no longer."""
    prop = game.state.props.get(step.word)
    victims = [unit for unit in step.units if unit in game.state.units]
    if prop is None or prop.broken or not victims or len(game.state.actions) >= _DEEPEST:
        return
    noticed = prop.concealed and not public_units(game.state).isdisjoint(victims)
    if noticed or prop.once:
        game.state = game.state.with_prop(step.word, prop.but(detected=prop.detected or noticed, broken=prop.once))
    skill = Skill(name=prop.name, tags=prop.tags, check=_check_of(game.state, prop), target=Target("Refer"))
    skill, blows = skill.but(effects=prop.effects), tuple(map(Blow, victims))
    game.then(begins(Action(f"prop:{step.word}", skill, rank=prop.rank, blows=blows, tags=prop.tags)))
