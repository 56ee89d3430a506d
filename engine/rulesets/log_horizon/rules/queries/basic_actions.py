"""What the basic actions need, besides what their data blocks say."""

from collections.abc import Iterator

from engine.core.copies import replace
from engine.core.errors import Illegal, Refusal
from engine.core.reading import spelling
from engine.core.words import say
from engine.rulesets.log_horizon.model.actions import Action
from engine.rulesets.log_horizon.model.orders import Orders
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.statuses import BAD
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.equipment import among, objections_to_outfit, on_the_ground, rearranged
from engine.rulesets.log_horizon.rules.queries.figures import statuses
from engine.rulesets.log_horizon.rules.queries.hate import hate_place
from engine.rulesets.log_horizon.rules.queries.knowledge import public_units
from engine.rulesets.log_horizon.rules.queries.movement import can_hinder
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.rulesets.log_horizon.rules.queries.usable import SWORN, Usable


def other_styles(state: State, unit: Unit) -> list[str]:
    scope = Scope(state, unit)
    styles = [name for name, _ in unit.skills if "Style" in state.skills[name].tags]
    idle = (name for name in styles if state.skills[name].name != scope.style())
    return [name for name in idle if scope.holds(state.skills[name].requires)]


def unappraised(state: State, unit: Unit) -> list[str]:
    near = dict.fromkeys((*unit.inventory, *unit.equipment, *on_the_ground(state, unit)))
    return [item for item in near if state.items[item].analyze != "Auto"]


def objections(state: State, unit: Unit, usable: Usable) -> Iterator[Refusal]:
    match (usable.variant_of or usable.id) if usable.basic else "":
        case "cover" if not unit.is_pc:
            yield Illegal("enemy_cover", say("Enemies cannot Cover."))
        case "cover" if unit.stage == "Post-Action" and SWORN not in usable.skill.tags:
            yield Illegal("post_action", say("Only someone who has not acted yet can Cover."))
        case "hide":
            yield from against_hiding(state, unit)
        case "change_style" if not other_styles(state, unit):
            yield Refusal("no_style", say("No other Style to change to"))
        case "item_appraisal" if not unappraised(state, unit):
            yield Refusal("no_item", say("Nothing to appraise"))
        case "hand_over" if not unit.inventory:
            yield Refusal("no_item", say("The inventory is empty"))
        case "change_equipment" if not (unit.inventory or unit.equipment or on_the_ground(state, unit)):
            yield Refusal("no_item", say("No items"))


def against_hiding(state: State, unit: Unit) -> Iterator[Refusal]:
    if state.fighting and hate_place(state, unit) == "Hate Top":
        yield Illegal("hate_top", say("The Hate Top cannot Hide"))
    counted = any(lasting.group == "bad status" for lasting in unit.lasting)
    if counted or any(status.name in BAD for status in statuses(state, unit)):
        yield Illegal("bad_status", say("A Bad Status bars hiding"))
    # A Hidden opponent would give itself away by barring it.
    if any(can_hinder(state, state.units[other], unit) for other in public_units(state)):
        yield Illegal("hindered", say("An opponent is watching this square"))


def with_names(state: State, action: Action, orders: Orders) -> tuple[Action, list[Refusal]]:
    """The action with the items or the Style that it is about. Where there is a first, that is the default."""
    unit = state.units[action.user]
    match action.id if action.skill.category == "basic" else "":
        case "change_style":
            styles = other_styles(state, unit)
            style = spelling(styles, orders.style) if orders.style else next(iter(styles), "")
            if style is None:
                raise Refusal("no_style", say("No other Style to change to"))
            return replace(action, names=(style,)), []
        case "hand_over" | "item_appraisal":
            known = unit.inventory if action.id == "hand_over" else unappraised(state, unit)
            return replace(action, names=among(known, (orders.items or known)[:1])), []
        case "change_equipment":
            picked_up = among(on_the_ground(state, unit), orders.pick_up)
            wanted = unit.equipment if orders.items is None else orders.items
            both = among((*unit.equipment, *unit.inventory, *picked_up), (*wanted, *orders.drop))
            action = replace(action, names=both[: len(wanted)], dropped=both[len(wanted) :], picked_up=picked_up)
            return action, list(objections_to_outfit(state, unit, rearranged(unit, action)))
    return action, []
