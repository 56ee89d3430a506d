"""An action from its declaration to its costs. An attack is an action like any other."""

from engine.core.copies import replace
from engine.core.events import EVERYONE, GM_ONLY, Event, Style
from engine.core.knowledge import EVERYTHING, Knowledge
from engine.core.words import Wording, say, series
from engine.rulesets.log_horizon.model.actions import Action
from engine.rulesets.log_horizon.model.conditions import DiceRider
from engine.rulesets.log_horizon.model.effects import Damage, Modify, Move
from engine.rulesets.log_horizon.model.notation import per_record
from engine.rulesets.log_horizon.model.orders import Orders
from engine.rulesets.log_horizon.model.signals import CheckMade
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.steps import (
    Accompany,
    ActionPhase,
    Begin,
    ExtraCheck,
    Moment,
    OfAction,
    Steering,
    Step,
    Window,
)
from engine.rulesets.log_horizon.rules.queries import facts
from engine.rulesets.log_horizon.rules.queries.costs import asks_fate
from engine.rulesets.log_horizon.rules.queries.declaration import Occasion, declare, paid_along
from engine.rulesets.log_horizon.rules.queries.guesses import as_begun
from engine.rulesets.log_horizon.rules.queries.knowledge import (
    action_name,
    common_knowledge,
    in_the_open,
    is_public,
    knows,
    named,
    unseen,
)
from engine.rulesets.log_horizon.rules.queries.scope import Scope, acting, target_of
from engine.rulesets.log_horizon.rules.queries.sight import hides
from engine.rulesets.log_horizon.rules.queries.targeting import Aim
from engine.rulesets.log_horizon.rules.queries.usable import find_usable, usables
from engine.rulesets.log_horizon.rules.queries.windows import in_play
from engine.rulesets.log_horizon.rules.resolution import adjustments, manual
from engine.rulesets.log_horizon.rules.resolution.costs import pay_due, record_use, spend_fate
from engine.rulesets.log_horizon.rules.resolution.duration import end_lapsed, keep_the_stronger, make_room
from engine.rulesets.log_horizon.rules.resolution.equipment import lose_item
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.log import tell, tell_roll
from engine.rulesets.log_horizon.rules.resolution.scenery import notice
from engine.rulesets.log_horizon.rules.resolution.statuses import add_hate, take
from engine.rulesets.log_horizon.rules.resolution.triggers import happen, use_up


@per_record
def order_of(skill: Skill) -> tuple[Step, ...]:
    """The phases of an action, without those in which this skill has nothing to do."""
    leaves = [leaf for effect in skill.effects for leaf in effect.when.leaves()]
    damages = any(isinstance(effect, Damage) for effect in skill.effects)
    order: tuple[tuple[Step, bool], ...] = (
        # 1. It has been declared, and its costs are reserved.
        (OfAction(ActionPhase.ACTION_SKILLS), skill.timing != "Action"),
        (OfAction(ActionPhase.APPROACH), any(isinstance(effect, Move) and effect.early for effect in skill.effects)),
        # 2. One Hit Check, then one Dodge Check for each target.
        (OfAction(ActionPhase.CHECKS), skill.check.rolled),
        (OfAction(ActionPhase.VERDICT), True),
        (ExtraCheck(), any(effect.when.mentions("Extra") for effect in skill.effects)),
        (OfAction(ActionPhase.RIDER_DICE), any(isinstance(leaf, DiceRider) for leaf in leaves)),
        # 3. One Damage Roll. Hate Damage, Pursuit and Weakness are fixed for all targets.
        (OfAction(ActionPhase.BEFORE_DAMAGE_ROLL), damages),
        (OfAction(ActionPhase.DAMAGE_ROLL), damages),
        (OfAction(ActionPhase.SURCHARGES), skill.is_attack),
        # 4. For each target: Before Damage, the damage, attached statuses, After Damage, Hate -1.
        (OfAction(ActionPhase.TARGETS), skill.is_attack),
        # 5. Secondary effects.
        (OfAction(ActionPhase.SECONDARY_EFFECTS), bool(skill.effects)),
        (OfAction(ActionPhase.BASIC_RULES), True),
        # 6. The costs.
        (OfAction(ActionPhase.COSTS), True),
        (OfAction(ActionPhase.END), True),
    )
    return tuple(step for step, needed in order if needed)


def begin(game: Game, step: Begin) -> None:
    action = as_begun(game.state, step.action)
    game.change_state(actions=(*game.state.actions, action))
    if not game.context.unlogged:
        _announce(game, action)
    if action.adjustments:
        adjustments.announce(game, action.adjustments[0][1], game.unit(action.user))
    if action.timing:
        scope = acting(game.state, action)
        record_use(game, action, scope)
        make_room(game, action, scope)
        if scope.modifies("hate_cost", "range", "skill_rank", "fate_cost", "hp_cost"):
            _use_up_discounts(game, action, scope)
        if action.id.startswith("item:") and "Consumable" in action.skill.tags:
            lose_item(game, action.user, action.id.removeprefix("item:"))
        happen(game, "Acts", action.user)
        for blow in action.blows if game.awaits("Targeted") else ():
            if not blow.prop and blow.target != action.user:
                happen(game, "Targeted", blow.target, action.user)
    game.then(*order_of(action.skill))


def _use_up_discounts(game: Game, action: Action, scope: Scope) -> None:
    applied = [held for held, _ in scope.modifiers("hate_cost", "range", "skill_rank")]
    if action.full_hate:
        applied = [held for held in applied if not (isinstance(held.effect, Modify) and held.effect.optional)]
    use_up(game, action.user, applied)
    if action.dues or asks_fate(action):
        use_up(game, action.user, [held for held, _ in scope.modifiers("fate_cost", "hp_cost")])


def take_up(game: Game) -> None:
    """The paused action goes on under its title again, if the log has moved on since."""
    state = game.state
    if state.actions and state.actions[0].interrupted:
        _announce(Game(replace(state, actions=state.actions[:1]), game.context), state.actions[0], again=True)
        game.change_action(0, interrupted=False)


def _title(state: State, action: Action, knowledge: Knowledge) -> Wording:
    user, name = state.units.get(action.user), action_name(action)
    aimed = (blow for blow in action.blows if blow.prop or blow.target != action.user)
    listed = [named(target_of(state, blow)) for blow in aimed if knows(knowledge, blow) and not action.skill.searches]
    if user is None:
        return say("{prop} catches {targets}", prop=name, targets=series(*listed))
    if not knowledge.sees(user.id):
        return say("{unit} acts on {targets}", unit=unseen(), targets=series(*listed))
    if not action.timing:
        return say("{unit}: {action}", unit=user.named, action=name)
    if listed:
        return say("{unit} uses {action} on {targets}", unit=user.named, action=name, targets=series(*listed))
    return say("{unit} uses {action}", unit=user.named, action=name)


def _announce(game: Game, action: Action, again: bool = False) -> None:
    state = game.state
    style: Style = "row" if len(state.actions) > 1 else "title"
    full = _title(state, action, EVERYTHING)
    others = [target_of(state, blow) for blow in action.blows if blow.prop or blow.target != action.user]
    fact = None if again else facts.of_action(state, action, EVERYTHING)
    public = all(is_public(state, thing) for thing in (state.units.get(action.user), *others))
    if not (public and action.user) and not in_the_open(state, action):
        game.context.log(Event("action", full, GM_ONLY, style, fact=fact))
    elif public:
        game.context.log(Event("action", full, EVERYONE, style, fact=fact))
    else:
        known = common_knowledge(state)
        seen = None if again else facts.of_action(state, action, known)
        partial = Event("action", _title(state, action, known), EVERYONE, style, fact=seen)
        game.context.log(Event("action", full, GM_ONLY, style, otherwise=partial, fact=fact))


def accompanying_actions(game: Game) -> None:
    action = game.action
    if not action.timing or action.timing == "Action" or action.along == ():
        return
    if action.along is None and in_play(game.state, "Action"):
        game.then(Window(Moment.ACTION, action.user, next((blow.target for blow in action.blows if not blow.prop), "")))
    game.then(*map(Accompany, action.along or ()))


def accompany(game: Game, step: Accompany) -> None:
    user = game.unit(game.action.user)
    if usable := find_usable(usables(game.state, user), step.skill):
        target = None if usable.skill.target.kind == "Self" else tuple(blow.target for blow in game.action.blows)
        pay = paid_along(usable.skill, game.action.along_pay)
        orders = Orders(along=(), pay=pay, targets=target, brisk=game.action.one_click)
        action, faults = declare(game.state, EVERYTHING, user, usable, orders, Occasion(reaction=True))
        if not faults or game.context.force:
            game.then(Begin(action))


def approach(game: Game) -> None:
    action, scope = game.action, acting(game.state, game.action)
    moves = [e for e in action.skill.effects if isinstance(e, Move) and e.early and scope.holds(e.when)]
    for effect in moves if action.user else ():
        movers = [blow.target for blow in action.blows if not blow.prop] if effect.forced else [action.user]
        game.then(*(Steering(mover, effect) for mover in movers))
    if any(effect.aim_after for effect in moves):
        game.change_action(blows=())
        game.then(Window(Moment.TARGETS, action.user))
    elif moves and action.user:
        game.then(OfAction(ActionPhase.RANGE))


def take_aim(game: Game, aimed: Action) -> None:
    """Give the action under way the targets that were picked after its move."""
    game.change_action(blows=aimed.blows, square=aimed.square, area=aimed.area, pressed=False)
    if aimed.adjustments:
        first = game.action
        game.change_action(
            adjustments=first.adjustments + aimed.adjustments, hate_costs=first.hate_costs + aimed.hate_costs
        )
        adjustments.announce(game, aimed.adjustments[0][1], game.unit(aimed.user))
    for blow in aimed.blows:
        target, fact = target_of(game.state, blow), None
        if not game.context.unlogged:
            fact = facts.of_action(game.state, replace(game.action, blows=(blow,)), common_knowledge(game.state))
        tell(game, "targeted", say("Target"), target, named(target), fact=fact)
        if not blow.prop and blow.target != aimed.user:
            happen(game, "Targeted", blow.target, aimed.user)


def recheck_range(game: Game) -> None:
    action = game.action
    aim = replace(Aim.of(acting(game.state, action), action, EVERYTHING), approach=0)
    if aim.target.kind == "Count":
        kept = tuple(blow for blow in action.blows if next(aim.objections_to(blow), None) is None)
    else:
        short = aim.target.is_area and action.square and aim.origin.distance(action.square) > aim.range
        kept = () if short else action.blows
    if kept != action.blows:
        game.change_action(blows=kept)
        tell(game, "out_of_range", say("The target is out of reach."), aim.user, style="result")


def rider_dice(game: Game) -> None:
    """One roll for every such rider of the action."""
    leaves = (leaf for effect in game.action.skill.effects for leaf in effect.when.leaves())
    if count := max((leaf.dice for leaf in leaves if isinstance(leaf, DiceRider)), default=0):
        faces = game.context.dice.roll(count, 6, f"rider {game.action.user}")
        game.change_action(rider_faces=faces)
        user = game.state.units.get(game.action.user)
        tell_roll(game, "rider", say("Rider roll"), user, faces, sum(faces), (), is_public(game.state, user))


def pay_costs(game: Game) -> None:
    action = game.action
    if action.hate_costs or action.fate_costs or action.dues:
        game.change_action(hate_costs=(), fate_costs=(), dues=())
    for due in action.dues:
        pay_due(game, action.user, due)
    for payer, cost in action.fate_costs:
        spend_fate(game, payer, cost)
    for payer, cost in action.hate_costs:
        add_hate(game, payer, cost)
    if action.timing and game.awaits("Acted"):
        happen(game, "Acted", action.user, words=("Fate Cost",) if asks_fate(action) else ())


def conclude(game: Game) -> None:
    action = game.action
    exposed = action.timing in ("Major", "Main Process") or any(blow.dealt for blow in action.blows)
    if action.user and exposed and not hides(action.skill):
        take(game, action.user, "Hidden")
    if game.awaits("manual"):
        manual.remind_of_action(game)
    if action.displaced:
        keep_the_stronger(game)
    game.change_state(actions=game.state.actions[:-1])
    end_lapsed(game)
    notice(game)
    if action.purpose:
        game.context.signals.append(CheckMade(action))
