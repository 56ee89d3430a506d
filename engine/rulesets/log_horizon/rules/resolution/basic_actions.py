"""The rules of the basic actions that no effect expresses."""

from collections.abc import Iterator
from dataclasses import replace

from engine.core.errors import Illegal, Refusal
from engine.core.reading import spelling
from engine.core.words import say, series, term
from engine.rulesets.log_horizon.model.actions import Action, Step
from engine.rulesets.log_horizon.model.conditions import Condition
from engine.rulesets.log_horizon.model.orders import Orders
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.statuses import BAD, Status
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.figures import statuses
from engine.rulesets.log_horizon.rules.queries.hate import hate_place
from engine.rulesets.log_horizon.rules.queries.scope import Scope, acting
from engine.rulesets.log_horizon.rules.queries.sight import public_units
from engine.rulesets.log_horizon.rules.queries.usable import Usable, handled_prop
from engine.rulesets.log_horizon.rules.resolution import equipment
from engine.rulesets.log_horizon.rules.resolution.game import Game, step, to
from engine.rulesets.log_horizon.rules.resolution.log import named, tell
from engine.rulesets.log_horizon.rules.resolution.movement import can_hinder
from engine.rulesets.log_horizon.rules.resolution.props import set_off
from engine.rulesets.log_horizon.rules.resolution.statuses import give

ALARM = 3
_PROP_CHANGES = {"detect_unusual": "detected", "prop_analyze": "analyzed", "prop_disable": "broken"}


def other_styles(state: State, unit: Unit) -> list[str]:
    scope = Scope(state, unit)
    styles = [name for name, _ in unit.skills if "Style" in state.skills[name].tags]
    idle = (name for name in styles if state.skills[name].name != scope.style())
    return [name for name in idle if scope.holds(state.skills[name].requires)]


def unappraised(state: State, unit: Unit) -> list[str]:
    near = dict.fromkeys((*unit.inventory, *unit.equipment, *equipment.on_the_ground(state, unit)))
    return [item for item in near if state.items[item].analyze != "Auto"]


def objections(state: State, unit: Unit, usable: Usable) -> Iterator[Refusal]:
    match usable.id if usable.basic else "":
        case "cover" if not unit.is_pc:
            yield Illegal("enemy_cover", say("Enemies cannot Cover."))
        case "cover" if unit.stage == "Post-Action":
            yield Illegal("post_action", say("Only someone who has not acted yet can Cover."))
        case "hide":
            yield from against_hiding(state, unit)
        case "change_style" if not other_styles(state, unit):
            yield Refusal("no_style", say("No other Style to change to"))
        case "item_appraisal" if not unappraised(state, unit):
            yield Refusal("no_item", say("Nothing to appraise"))
        case "hand_over" if not unit.inventory:
            yield Refusal("no_item", say("The inventory is empty"))
        case "change_equipment" if not (unit.inventory or unit.equipment or equipment.on_the_ground(state, unit)):
            yield Refusal("no_item", say("No items"))


def against_hiding(state: State, unit: Unit) -> Iterator[Refusal]:
    if state.fighting and hate_place(state, unit) == "Hate Top":
        yield Illegal("hate_top", say("The Hate Top cannot Hide"))
    if any(status.name in BAD for status in statuses(state, unit)):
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
            return replace(action, names=equipment.among(known, (orders.items or known)[:1])), []
        case "change_equipment":
            picked_up = equipment.among(equipment.on_the_ground(state, unit), orders.pick_up)
            wanted = unit.equipment if orders.items is None else orders.items
            both = equipment.among((*unit.equipment, *unit.inventory, *picked_up), (*wanted, *orders.drop))
            action = replace(action, names=both[: len(wanted)], dropped=both[len(wanted) :], picked_up=picked_up)
            return action, list(equipment.objections_to_outfit(state, unit, equipment.rearranged(unit, action)))
    return action, []


@step
def basic_rules(game: Game, step: Step) -> None:
    action = game.action
    hit = [blow for blow in action.blows if blow.hit]
    if "Scout" in action.skill.tags and action.roll and action.roll.fumble:
        game.change_round(alarm=ALARM)
        tell(game, "noticed", say("The enemy notices. Every PC will start with {hate} Hate.", hate=ALARM))
    if action.user and (prop_id := handled_prop(action.id)):
        game.then(to(set_off, word=prop_id, units=(action.user,)))
    match action.id if action.skill.category == "basic" else "":
        case "cover" if hit:
            give(game, action.user, Status("Post-Action"))
        case "detect_unusual" | "prop_analyze" | "prop_disable":
            for blow in (blow for blow in hit if blow.prop):
                _change_prop(game, blow.target, _PROP_CHANGES[action.id])
            if not hit and action.id == "detect_unusual":
                tell(game, "nothing", say("Nothing is found."), game.unit(action.user), style="result")
        case "item_appraisal" if hit:
            item = game.state.items[action.names[0]].but(analyze="Auto")
            game.state = replace(game.state, items=game.state.items | {action.names[0]: item})
            tell(game, "appraised", say("{prop} is Analyzed.", prop=item.name), game.unit(action.user), style="result")
        case "scout_enemies":
            _report_scouting(game, action)
        case "change_equipment":
            equipment.change_equipment(game, action)
        case "hand_over" if hit and action.names:
            equipment.hand_over(game, action.user, hit[0].target, action.names[0])
        case "change_style":
            unit = game.change(action.user, style=action.names[0])
            tell(game, "style", say("Style"), unit, game.state.skills[unit.style].name)


def _change_prop(game: Game, prop_id: str, flag: str) -> None:
    prop = game.state.props[prop_id].but(**{flag: True})
    game.state = game.state.with_prop(prop_id, prop)
    words = {
        "detected": say("{prop} is found.", prop=named(prop)),
        "analyzed": say("{prop} is Analyzed.", prop=named(prop)),
        "broken": say("{prop} is disabled.", prop=named(prop)),
    }
    tell(game, flag, words[flag], prop, style="result")


def _report_scouting(game: Game, action: Action) -> None:
    scope, scout = acting(game.state, action), game.unit(action.user)
    enemies = [unit for unit in game.state.units.values() if unit.side != scout.side and unit.standing]
    if not scope.holds(Condition.of("Result 10")):
        tell(game, "nothing", say("Nothing is found."), scout, style="result")
        return
    tell(game, "scouted", say("Enemies ahead"), scout, len(enemies), style="result")
    if enemies and scope.holds(Condition.of("Result 20")):
        lowest = min(enemies, key=lambda enemy: enemy.rank)
        grades = series(*(term(tag) for tag in lowest.tags if tag in ("Boss", "Mob")))
        tell(game, "scouted", say("Lowest in rank"), scout, lowest.name, aside=grades, style="result")
