"""The rules of the basic actions that no effect expresses."""

from engine.core.words import say, series, term
from engine.rulesets.log_horizon.model.actions import Action
from engine.rulesets.log_horizon.model.conditions import Condition
from engine.rulesets.log_horizon.model.statuses import Status
from engine.rulesets.log_horizon.model.steps import SetOff
from engine.rulesets.log_horizon.rules.queries.scope import acting
from engine.rulesets.log_horizon.rules.queries.usable import SWORN, handled_prop
from engine.rulesets.log_horizon.rules.resolution import equipment
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.log import tell
from engine.rulesets.log_horizon.rules.resolution.scenery import mark_prop
from engine.rulesets.log_horizon.rules.resolution.statuses import give

ALARM = 3
_PROP_CHANGES = {"detect_unusual": "detected", "prop_analyze": "analyzed", "prop_disable": "broken"}


def basic_rules(game: Game) -> None:
    action = game.action
    hit = [blow for blow in action.blows if blow.hit]
    if "Scout" in action.skill.tags and action.roll and action.roll.fumble:
        game.change_round(alarm=ALARM)
        tell(game, "noticed", say("The enemy notices. Every PC will start with {hate} Hate.", hate=ALARM))
    if action.user and (prop_id := handled_prop(action.id)):
        game.then(SetOff(prop_id, (action.user,)))
    basic = "detect_unusual" if action.skill.searches else action.id if action.skill.category == "basic" else ""
    match basic:
        case "cover" if hit and SWORN not in action.skill.tags:
            give(game, action.user, Status("Post-Action"))
        case "detect_unusual" | "prop_analyze" | "prop_disable":
            for blow in (blow for blow in hit if blow.prop):
                mark_prop(game, blow.target, _PROP_CHANGES[basic])
            if not hit and action.skill.searches:
                tell(game, "nothing", say("Nothing is found."), game.unit(action.user), style="result")
        case "item_appraisal" if hit:
            item = game.state.items[action.names[0]].but(analyze="Auto")
            game.change_state(items=game.state.items | {action.names[0]: item})
            tell(
                game,
                "appraised",
                say("{prop} is Analyzed.", prop=term(item.name)),
                game.unit(action.user),
                style="result",
            )
        case "scout_enemies":
            _report_scouting(game, action)
        case "change_equipment":
            equipment.change_equipment(game, action)
        case "hand_over" if hit and action.names:
            equipment.hand_over(game, action.user, hit[0].target, action.names[0])
        case "change_style":
            unit = game.change(action.user, style=action.names[0])
            tell(game, "style", say("Style"), unit, term(game.state.skills[unit.style].name))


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
