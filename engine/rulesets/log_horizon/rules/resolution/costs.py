"""What an action uses up: its place in the turn, a use of its limit, and Fate."""

from engine.core.copies import replace
from engine.core.words import say, term
from engine.rulesets.log_horizon.model.actions import Action, Due
from engine.rulesets.log_horizon.model.effects import MOST_EFFECTS, Choose, RestoreUse
from engine.rulesets.log_horizon.model.signals import FateSpent
from engine.rulesets.log_horizon.model.statuses import Status
from engine.rulesets.log_horizon.model.steps import Branch
from engine.rulesets.log_horizon.model.vocabulary import TURN_TIMINGS, keys
from engine.rulesets.log_horizon.rules.queries.fate import purse
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.rulesets.log_horizon.rules.queries.timing import IN_ORDER, bought_again, counted_as
from engine.rulesets.log_horizon.rules.resolution.counted_tags import set_count
from engine.rulesets.log_horizon.rules.resolution.equipment import lose_item
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.log import tell, tell_number
from engine.rulesets.log_horizon.rules.resolution.statuses import give


def spend(game: Game, unit_id: str, timing: str, minor_too: bool = False) -> None:
    """A turn goes Move, Minor, Major: taking one passes by those before it."""
    if game.state.round.active != unit_id:
        return
    left = list(game.state.round.left)
    for part in ("Major" if timing == "Main Process" else timing, "Minor" if minor_too else ""):
        if part in left:
            left.remove(part)
        if part in IN_ORDER:
            left = [other for other in left if other not in IN_ORDER[: IN_ORDER.index(part)]]
    game.change_round(left=tuple(left))


def record_use(game: Game, action: Action, scope: Scope) -> None:
    skill, state = action.skill, game.state
    if state.round.process:
        marks = [skill.name, *(["Swift"] if "Swift" in skill.tags else [])]
        marks += ["Briefing"] if action.timing == "Briefing" and "Preparation" not in skill.tags else []
        game.change_round(used=(*state.round.used, *((action.user, mark) for mark in marks)))
    if state.fighting and not action.free and action.timing in TURN_TIMINGS:
        spend(game, action.user, action.timing, "Minor" in action.paid)
    elif action.timing == "Action" and "Minor" in action.paid:
        spend(game, action.user, "Minor")
    use = counted_as(skill)
    if use and not bought_again(scope, skill) and (state.fighting or use.per != "round"):
        game.change(action.user, uses=(*game.unit(action.user).uses, use))


def regain_use(game: Game, action: Action, scope: Scope) -> None:
    if action.id.startswith("item:") and "Consumable" in action.skill.tags:
        item = action.id.removeprefix("item:")
        unit = game.change(action.user, inventory=(*game.unit(action.user).inventory, item))
        tell(game, "kept", say("{item} is not used up.", item=term(action.skill.name)), unit)
    uses, use = list(game.unit(action.user).uses), counted_as(action.skill)
    if use in uses and use and not bought_again(scope, action.skill):
        uses.remove(use)
        game.state = game.state.with_unit(replace(game.unit(action.user), uses=tuple(uses)))


def spend_fate(game: Game, unit_id: str, cost: int) -> None:
    """Its own goes first, then the scenario's, then the other enemies'."""
    unit = game.unit(unit_id)
    if not cost:
        return
    tell_number(game, "fate", say("{unit} spends Fate", unit=unit.named), unit, f"−{cost}")
    game.context.signals.append(FateSpent(unit_id, cost))
    for holder in purse(game.state, unit):
        taken = min(cost, holder.fate)
        game.change(holder.id, fate=holder.fate - taken)
        pooled = 0 if unit.is_pc else min(cost - taken, game.state.gm_fate)
        game.change_state(gm_fate=game.state.gm_fate - pooled)
        cost -= taken + pooled


def pay_due(game: Game, unit_id: str, due: Due) -> None:
    """A cost is no damage: nothing lessens it, and it sets nothing off."""
    unit = game.unit(unit_id)
    if due.resource == "HP" and not unit.down:
        hp = max(1, unit.hp - due.amount)
        game.change(unit_id, hp=hp)
        tell_number(game, "hp_cost", say("{unit} spends HP", unit=unit.named), unit, f"{unit.hp} → {hp}")
    elif due.resource == "Fatigue":
        give(game, unit_id, Status("Fatigue", due.amount), despite_immunity=True)
    elif due.resource == "Tag" and due.name:
        set_count(game, unit_id, due.name, Scope(game.state, unit).tag_count(due.name) - due.amount)
    elif due.resource == "Item" and (lost := sum(lose_item(game, unit_id, due.name) for _ in range(due.amount))):
        words = say("{unit} spends {item}", unit=unit.named, item=term(game.state.items[due.name].name))
        tell_number(game, "item_cost", words, unit, f"−{lost}")


def refund(game: Game, unit_id: str, amount: int) -> None:
    """From the action that the others answer, upwards."""
    actions, left = [], max(0, amount)
    for action in game.state.actions:
        owed = dict(action.hate_costs)
        taken = min(left, owed.get(unit_id, 0))
        left -= taken
        costs = tuple((payer, cost - taken * (payer == unit_id)) for payer, cost in owed.items())
        actions.append(replace(action, hate_costs=costs) if taken else action)
    if left < amount:
        game.change_state(actions=tuple(actions))
        tell(game, "refund", say("Hate cost"), game.unit(unit_id), f"−{amount - left}")


def restore_use(game: Game, unit_id: str, effect: RestoreUse) -> None:
    unit, wanted, under_way = game.unit(unit_id), keys(effect.restore_use), game.action.skill.name
    # A skill gives back its own use only by name, as its trigger may. Otherwise it would never be spent.
    named = ((use, (use.action, *[f"Per {use.per}"] * (use.action != under_way))) for use in reversed(unit.uses))
    fitting = [use for use, names in named if not wanted.isdisjoint(keys(names))]
    if effect.pick:
        ways = [RestoreUse(restore_use=(name,)) for name in dict.fromkeys(use.action for use in fitting)]
        game.then(Branch(Choose(ask="target", effects=tuple(ways[:MOST_EFFECTS])), (unit_id,)))
    elif use := next(iter(fitting), None):
        uses = list(unit.uses)
        uses.remove(use)
        game.change(unit_id, uses=tuple(uses))
        tell_number(
            game,
            "use_restored",
            say("{unit} regains a use of {action}", unit=unit.named, action=term(use.action)),
            unit,
            "+1",
        )
