"""An action from its declaration to its costs. An attack is an action like any other."""

from dataclasses import replace

from engine.core.events import EVERYONE, GM_ONLY, PLAYERS_ONLY, Event, Style
from engine.core.viewer import GM
from engine.core.words import Wording, say, series
from engine.rulesets.log_horizon.model.actions import Action, Blow, Boost, Step
from engine.rulesets.log_horizon.model.block import Check, Target
from engine.rulesets.log_horizon.model.conditions import DiceRider
from engine.rulesets.log_horizon.model.effects import Modify, Move
from engine.rulesets.log_horizon.model.formulas import Formula
from engine.rulesets.log_horizon.model.orders import Orders
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Lasting
from engine.rulesets.log_horizon.rules.queries import timing
from engine.rulesets.log_horizon.rules.queries.declaration import Occasion, declare
from engine.rulesets.log_horizon.rules.queries.fate import spend_fate
from engine.rulesets.log_horizon.rules.queries.scope import acting, target_of
from engine.rulesets.log_horizon.rules.queries.sight import hides
from engine.rulesets.log_horizon.rules.queries.targeting import Aim
from engine.rulesets.log_horizon.rules.queries.usable import find_usable, usables
from engine.rulesets.log_horizon.rules.resolution import questions
from engine.rulesets.log_horizon.rules.resolution.attack import (
    before_damage_roll,
    each_target,
    fix_surcharges,
    roll_damage,
)
from engine.rulesets.log_horizon.rules.resolution.basic_actions import basic_rules
from engine.rulesets.log_horizon.rules.resolution.duration import end_lapsed, make_room
from engine.rulesets.log_horizon.rules.resolution.effects import secondary_effects
from engine.rulesets.log_horizon.rules.resolution.equipment import lose_item
from engine.rulesets.log_horizon.rules.resolution.extra import extra_check
from engine.rulesets.log_horizon.rules.resolution.game import Game, Run, begins, opens, step, to
from engine.rulesets.log_horizon.rules.resolution.log import action_name, in_the_open, is_public, named, tell, unseen
from engine.rulesets.log_horizon.rules.resolution.rolls import judge, make_checks
from engine.rulesets.log_horizon.rules.resolution.statuses import add_hate, take
from engine.rulesets.log_horizon.rules.resolution.triggers import happen, use_up


def order_of_an_action() -> tuple[Run, ...]:
    return (
        # 1. It has been declared, and its costs are reserved.
        accompanying_actions,
        approach,
        # 2. One Hit Check, then one Dodge Check for each target.
        make_checks,
        judge,
        extra_check,
        rider_dice,
        # 3. One Damage Roll. Hate Damage, Pursuit and Weakness are fixed for all targets.
        before_damage_roll,
        roll_damage,
        fix_surcharges,
        # 4. For each target: Before Damage, the damage, attached statuses, After Damage, Hate -1.
        each_target,
        # 5. Secondary effects.
        secondary_effects,
        basic_rules,
        # 6. The costs.
        pay_costs,
        conclude,
    )


@step
def begin(game: Game, step: Step) -> None:
    action = step.action
    assert action
    game.state = replace(game.state, actions=(*game.state.actions, action))
    _announce(game, action)
    if action.timing:
        scope = acting(game.state, action)
        timing.record_use(game, action, scope)
        make_room(game, action, scope)
        use_up(game, action.user, [held for held, _ in scope.modifiers("hate_cost", "range", "skill_rank")])
        if action.id.startswith("item:") and "Consumable" in action.skill.tags:
            lose_item(game, action.user, action.id.removeprefix("item:"))
        happen(game, "Acts", action.user)
    game.then(*map(to, order_of_an_action()))


def _title(state: State, action: Action, gm: bool) -> Wording:
    user, name = state.units.get(action.user), action_name(action)
    things = [target_of(state, blow) for blow in action.blows if blow.prop or blow.target != action.user]
    listed = (
        [] if action.id == "detect_unusual" else [named(thing) for thing in things if gm or is_public(state, thing)]
    )
    if user is None:
        return say("{prop} catches {targets}", prop=name, targets=series(*listed))
    if not (gm or is_public(state, user)):
        return say("{unit} acts on {targets}", unit=unseen(), targets=series(*listed))
    if not action.timing:
        return say("{unit}: {action}", unit=user.named, action=name)
    if listed:
        return say("{unit} uses {action} on {targets}", unit=user.named, action=name, targets=series(*listed))
    return say("{unit} uses {action}", unit=user.named, action=name)


def _announce(game: Game, action: Action) -> None:
    state = game.state
    style: Style = "row" if len(state.actions) > 1 else "title"
    full, public = _title(state, action, True), _title(state, action, False) if in_the_open(state, action) else None
    game.log(Event("action", full, EVERYONE if full == public else GM_ONLY, style))
    if public and full != public:
        game.log(Event("action", public, PLAYERS_ONLY, style))


@step
def accompanying_actions(game: Game, step: Step) -> None:
    action = game.action
    if not action.timing or action.timing == "Action":
        return
    if action.along is None:
        game.then(opens("Action", action.user, next((blow.target for blow in action.blows if not blow.prop), "")))
    game.then(*(to(accompany, word=name) for name in action.along or ()))


@step
def accompany(game: Game, step: Step) -> None:
    user = game.unit(game.action.user)
    if usable := find_usable(usables(game.state, user), step.word):
        target = None if usable.skill.target.kind == "Self" else tuple(blow.target for blow in game.action.blows)
        orders = Orders(along=(), targets=target, brisk=game.action.brisk)
        action, faults = declare(game.state, GM, user, usable, orders, Occasion(reaction=True))
        if not faults or game.context.force:
            game.then(begins(action))


@step
def approach(game: Game, step: Step) -> None:
    action, scope = game.action, acting(game.state, game.action)
    moves = [e for e in action.skill.effects if isinstance(e, Move) and e.before and scope.holds(e.when)]
    for effect in moves if action.user else ():
        movers = [blow.target for blow in action.blows if not blow.prop] if effect.forced else [action.user]
        game.then(*(to(questions.move, mover, effect=effect) for mover in movers))
    if moves and action.user:
        game.then(to(recheck_range))


@step
def recheck_range(game: Game, step: Step) -> None:
    action = game.action
    aim = replace(Aim.of(acting(game.state, action), action, GM), approach=0)
    if aim.target.kind == "Count":
        kept = tuple(blow for blow in action.blows if next(aim.objections_to(blow), None) is None)
        game.change_action(blows=kept)
        if kept != action.blows:
            tell(game, "out_of_range", say("The target is out of reach."), aim.user, style="result")


@step
def rider_dice(game: Game, step: Step) -> None:
    """One roll for every such rider of the action."""
    leaves = (leaf for effect in game.action.skill.effects for leaf in effect.when.leaves())
    if count := max((leaf.dice for leaf in leaves if isinstance(leaf, DiceRider)), default=0):
        faces = game.context.dice.roll(count)
        game.change_action(rider_faces=faces)
        tell(game, "rider", say("Rider roll"), game.state.units.get(game.action.user), sum(faces), dice=faces)


@step
def pay_costs(game: Game, step: Step) -> None:
    action = game.action
    game.change_action(hate_costs=(), fate_costs=())
    for payer, cost in action.fate_costs:
        spend_fate(game, payer, cost)
    for payer, cost in action.hate_costs:
        add_hate(game, payer, cost)


@step
def conclude(game: Game, step: Step) -> None:
    action = game.action
    exposed = action.timing in ("Major", "Main Process") or any(blow.dealt for blow in action.blows)
    if action.user and exposed and not hides(action.skill):
        take(game, action.user, "Hidden")
    game.state = replace(game.state, actions=game.state.actions[:-1])
    end_lapsed(game)
    if action.errand:
        # The campaign builds on this module.
        from engine.rulesets.log_horizon.campaign import hooks

        hooks.checked(game, action)


def ask_check(
    game: Game,
    unit_id: str,
    attribute: str,
    difficulty: int | None = None,
    bonus: int = 0,
    errand: str = "",
    against: tuple[str, str] | None = None,
    name: str = "",
    pressed: bool = False,
    fate_dice: int = 0,
) -> None:
    """A check outside any skill, with Fate and reactions. `against` is an opponent and its attribute.

    With `pressed`, its player has just asked to roll it, with so many `fate_dice`, and is not asked again.
    """
    check = Check("Opposed", attribute, against[1]) if against else Check("Basic", attribute, difficulty)
    skill = Skill(name=name or attribute.title(), timing="Refer", check=check, target=Target("Refer"))
    extra = Lasting(Modify(modify="checks", by=Formula.of(bonus)), "Bonus", unit_id, until="action")
    action = Action("check", skill, unit_id, blows=(Blow(against[0] if against else unit_id),), errand=errand)
    action = replace(action, boosts=(Boost(unit_id, extra),) if bonus else (), brisk=pressed, pressed=pressed)
    game.then(begins(replace(action, fate_dice=fate_dice, fate_costs=((unit_id, fate_dice),) if fate_dice else ())))
