"""Effects on the props that are there, and the end of those that last for a time."""

from engine.core.words import Wording, say
from engine.rulesets.log_horizon.model.effects import ChangeProp, Detect
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.model.vocabulary import keys
from engine.rulesets.log_horizon.rules.queries.knowledge import named
from engine.rulesets.log_horizon.rules.queries.passives import names_of
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.rulesets.log_horizon.rules.queries.sight import has_sight
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.log import tell
from engine.rulesets.log_horizon.rules.resolution.statuses import take

_FLAGS = {"stop": "broken", "reveal": "detected", "analyze": "analyzed"}
_SIGHT = 20


def mark_prop(game: Game, prop_id: str, flag: str, **more: object) -> None:
    prop = game.state.props[prop_id].but(**{flag: True}, **more)
    game.state = game.state.with_prop(prop_id, prop)
    words: dict[str, Wording] = {
        "detected": say("{prop} is found.", prop=named(prop)),
        "analyzed": say("{prop} is Analyzed.", prop=named(prop)),
        "broken": say("{prop} is disabled.", prop=named(prop)),
    }
    tell(game, flag, words[flag], prop, style="result")


def _in_sight(state: State, unit: Unit | None, prop: Prop, within: int) -> bool:
    if unit is None or (at := unit.at) is None:
        return False
    near = (square for square in prop.squares if at.distance(square) <= within)
    return prop.kind == "Scene Effect" or any(has_sight(state, at, square) for square in near)


def _is_named(prop: Prop, words: tuple[str, ...]) -> bool:
    return not words or not keys(words).isdisjoint(keys((prop.name, *names_of(prop))))


def _findable(prop: Prop) -> bool:
    return prop.concealed and prop.detection != "Impossible"


def change_props(game: Game, effect: ChangeProp) -> None:
    state, action, flag = game.state, game.action, _FLAGS[effect.change_prop]
    struck = {blow.target for blow in action.blows if blow.prop and blow.hit}
    for prop_id, prop in state.props.items():
        reached = prop_id in struck or any(square in action.area for square in prop.squares)
        reached |= bool(action.area) and prop.kind == "Scene Effect"
        reached |= effect.within is not None and _in_sight(state, state.units.get(action.user), prop, effect.within)
        done = getattr(prop, flag) or (flag == "detected" and not _findable(prop))
        if not (reached and _is_named(prop, effect.named)):
            continue
        if effect.easier:
            numbers = {name: getattr(prop, name) for name in ("analyze", "disable")}
            eased = {name: max(0, was - effect.easier) for name, was in numbers.items() if isinstance(was, int)}
            game.state = game.state.with_prop(prop_id, prop.but(**eased))
        if not done:
            mark_prop(game, prop_id, flag, **({"resumes": effect.until} if flag == "broken" else {}))


def notice(game: Game) -> None:
    """Those with an eye for it find what has come into their sight."""
    for unit in game.state.units.values() if game.awaits("detects") else ():
        words = tuple(word for effect, _, _ in Scope(game.state, unit).held(Detect) for word in effect.detect)
        if not (words and unit.at and unit.standing and unit.is_pc):
            continue
        for prop_id, prop in game.state.props.items():
            if _findable(prop) and _is_named(prop, words) and _in_sight(game.state, unit, prop, _SIGHT):
                mark_prop(game, prop_id, "detected")
        for other in game.state.units.values():
            fits = "Gimmick" in other.tags and not keys(words).isdisjoint(keys(other.tags))
            if fits and other.at and other.present and has_sight(game.state, unit.at, other.at):
                take(game, other.id, "Hidden")


def end_props(game: Game, *periods: str) -> None:
    for prop_id, prop in game.state.props.items():
        if prop.until in periods:
            tell(game, "ends", say("{source} ends.", source=named(prop)), prop)
            game.change_state(props={name: other for name, other in game.state.props.items() if name != prop_id})
        elif prop.resumes in periods:
            game.state = game.state.with_prop(prop_id, prop.but(broken=False, resumes=""))
            tell(game, "resumes", say("{prop} works again.", prop=named(prop)), prop)
