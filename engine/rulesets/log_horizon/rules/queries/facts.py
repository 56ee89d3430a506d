"""The facts that go with the log's lines, as far as the players may know them."""

from engine.board import Square
from engine.core import facts
from engine.core.copies import replace
from engine.core.facts import Fact, Kind
from engine.core.knowledge import Knowledge
from engine.rulesets.log_horizon.model.actions import Action
from engine.rulesets.log_horizon.model.effects import Move
from engine.rulesets.log_horizon.model.orders import NO_ORDERS, Orders
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.model.vocabulary import ELEMENTS
from engine.rulesets.log_horizon.rules.queries.knowledge import common_knowledge, knows
from engine.rulesets.log_horizon.rules.queries.scope import acting
from engine.rulesets.log_horizon.rules.queries.sight import is_obscured, is_seen
from engine.rulesets.log_horizon.rules.queries.targeting import Aim

# A larger area is as good as the whole scene, and its targets stand for it.
_MOST_SQUARES = 41


def _manner(action: Action) -> Kind:
    tags = action.skill.tags
    if not action.skill.is_attack:
        return "aid"
    return "spell" if "Magic Attack" in tags else "shot" if "Ranged Attack" in tags else "strike"


def _area(state: State, action: Action, user: Unit) -> tuple[str, ...]:
    """It is the same for every reader, so it is laid out from what the players see, and not around anyone unseen."""
    known = common_knowledge(state)
    aim = Aim.of(acting(state, action), action, known)
    if aim.marked or not aim.target.is_area:
        return ()
    seen = [blow for blow in action.blows if knows(known, blow)]
    centre, direction = aim.centre(Orders(square=action.square) if action.square else NO_ORDERS, seen)
    if centre and not user.is_pc and centre != user.at and all(centre not in aim.squares_of(blow) for blow in seen):
        return ()
    area = [square for square in aim.area(centre, direction) if square not in state.board.fog]
    return tuple(map(str, area)) if len(area) <= _MOST_SQUARES else ()


def of_action(state: State, action: Action, known: Knowledge) -> Fact | None:
    """A move has a fact of its own, and so has a bare check."""
    skill, user = action.skill, state.units.get(action.user)
    aimed = (blow.target for blow in action.blows if not blow.prop and blow.target != action.user)
    targets = () if skill.searches else tuple([target for target in aimed if known.sees(target)])
    if user and not known.sees(user.id):
        return Fact("strike" if skill.is_attack else "aid", targets=targets)
    if not (targets or skill.is_attack or (action.timing and not any(isinstance(e, Move) for e in skill.effects))):
        return None
    element = next((tag.lower() for tag in skill.tags if tag in ELEMENTS), "")
    squares = _area(state, action, user) if user and user.at and skill.target.is_area and not skill.searches else ()
    return Fact(_manner(action), action.user, None, element, targets, squares)


def veiled_squares(state: State, mover: Unit, way: tuple[Square, ...]) -> tuple[Square, ...]:
    """Where on its way the players would not see it."""
    if mover.side == "party":
        return ()
    fog = state.board.fog
    if not state.props:
        return way if is_obscured(state, mover) else tuple([square for square in way if square in fog])
    return tuple([square for square in way if square in fog or is_obscured(state, replace(mover, at=square))])


def of_fall(state: State, unit: Unit) -> Fact:
    """A victory is judged by the enemies in sight, or the lack of one would tell that another hides."""
    enemies = (other for other in state.units.values() if other.side == "enemy" and other.standing)
    won = state.fighting and unit.side == "enemy" and not any(is_seen(state, enemy) for enemy in enemies)
    return facts.fall(unit.id, [pc.id for pc in state.party if pc.standing] if won else ())


def of_entrance(state: State, *units: Unit) -> Fact | None:
    bosses = (unit for unit in units if "Boss" in unit.tags or "Raid" in unit.tags)
    return next((Fact("boss", boss.id) for boss in bosses if boss.standing and is_seen(state, boss)), None)


def of_hate(unit: Unit, change: int, was_top: tuple[str, ...], top: tuple[str, ...]) -> Fact:
    giver = next((one for one in was_top if one not in top), was_top[0] if was_top else "")
    taker = next((one for one in top if one not in was_top), top[0] if top else "")
    return Fact("hate", unit.id, change, targets=(giver, taker) if giver and taker and top != was_top else ())
