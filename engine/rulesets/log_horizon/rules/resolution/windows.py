"""Windows: moments at which everyone who can do something is asked at once. With nobody to ask, none opens."""

from engine.core.copies import replace
from engine.core.errors import Illegal, Refusal
from engine.core.flow import Prompt
from engine.core.knowledge import Knowledge
from engine.core.words import say
from engine.rulesets.log_horizon.model.actions import Action
from engine.rulesets.log_horizon.model.effects import UseAction
from engine.rulesets.log_horizon.model.orders import Orders
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.steps import Begin, Hinder, Moment, Window
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.model.wording.riders import condition
from engine.rulesets.log_horizon.rules.queries import adjustments, checks
from engine.rulesets.log_horizon.rules.queries.grants import after_use
from engine.rulesets.log_horizon.rules.queries.knowledge import knowledge, knowledge_for
from engine.rulesets.log_horizon.rules.queries.options import Option, declare_option
from engine.rulesets.log_horizon.rules.queries.secondary import SECONDARY, TARGETS
from engine.rulesets.log_horizon.rules.queries.triggers import watches
from engine.rulesets.log_horizon.rules.queries.veils import as_known
from engine.rulesets.log_horizon.rules.queries.windows import PROCESSES, compelled, concerned, options
from engine.rulesets.log_horizon.rules.resolution import chains
from engine.rulesets.log_horizon.rules.resolution.action import take_aim
from engine.rulesets.log_horizon.rules.resolution.adjustments import adjust_waiting
from engine.rulesets.log_horizon.rules.resolution.costs import spend_fate
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.log import tell
from engine.rulesets.log_horizon.rules.resolution.misjudgements import borne_out
from engine.rulesets.log_horizon.rules.resolution.rolls import reroll

_DEFAULTS = {Moment.ROLL: "roll", Moment.CONSENT: "accept"}


def _presses_the_roll(state: State, window: Window, unit: Unit) -> bool:
    """Declaring an action is pressing its roll already."""
    declared = window.slot == checks.OWN and state.actions[-1].pressed
    return window.moment == Moment.ROLL and unit.is_pc and not (unit.auto_roll or declared or unit.id in window.passed)


def window(game: Game, step: Window) -> None:
    state, asked = game.state, []
    if step.moment == Moment.BEFORE_DAMAGE and (bearer := game.action.blows[step.slot].bearer) != step.unit:
        # Someone has Covered. Those who would not help the first victim may want to help this one.
        step = replace(step, unit=bearer, passed=())
    if game.pilot:
        passed = step.passed
        for unit in concerned(state, step):
            if taken := game.pilot(state, step, unit):
                _take(game, replace(step, passed=passed), unit, *taken)
                return
            passed += (unit.id,)
        return
    for unit in concerned(state, step):
        found = options(state, step, unit)
        if step.moment == Moment.ROLL and unit.auto_roll:
            found = [option for option in found if option.usable or unit.habit(option.id) == "always"]
        for option in found:
            settled = option.usable is None or option.orders is not None
            if game.chain.stopped and option.usable and chains.is_stopped(game, option.usable.skill.name):
                continue
            if settled and (unit.habit(option.id) == "always" or option.id in (SECONDARY, TARGETS)):
                _take(game, step, unit, option, Orders(brisk=True), knowledge_for(state, unit))
                return
        if found and (bound := compelled(state, unit, found)):
            asked.append((unit.id, step.title, tuple(bound), bound[0]))
        elif found or (step.moment == Moment.ROLL and _presses_the_roll(state, step, unit)):
            default = _DEFAULTS.get(step.moment, "pass")
            asked.append((unit.id, step.title, (*(option.id for option in found), default), default))
    if asked:
        game.ask(step, asked)


def answer(game: Game, window: Window, prompt: Prompt, choice: str, orders: Orders) -> None:
    """The window has been taken off the stack, and goes back on it if there may be more to ask."""
    assert prompt.unit
    unit = game.unit(prompt.unit)
    option = next((option for option in options(game.state, window, unit) if option.id == choice), None)
    if orders.adjust:
        # What the chosen action has of its own is adjusted there, and the rest in the action that waits.
        own = adjustments.of_action(game.state, unit, option.usable.skill) if option and option.usable else ()
        rest = orders.adjust.only(tuple(name for name in orders.adjust.changes if name not in own))
        adjustments.must_fit(rest, adjustments.of_question(game.state, window))
        if rest.changes:
            adjust_waiting(game, window, rest, unit)
    if orders.brisk and window.moment == Moment.ROLL:
        game.change_action(one_click=True)
    if option:
        # It answers no action, so undo takes it back by itself.
        game.context.joins_last_action &= window.moment not in PROCESSES
        _take(game, window, unit, option, orders, knowledge(game.state, game.context.actor))
    else:
        game.then(replace(window, passed=(*window.passed, unit.id)))


def _take(game: Game, window: Window, unit: Unit, option: Option, orders: Orders, known: Knowledge) -> None:
    if option.usable:
        _act(game, window, unit, option, orders, known)
        if isinstance(window.effect, UseAction):
            game.then(replace(window, effect=after_use(window.effect, option.usable), asked=""))
            return
    elif option.id == "hinder":
        game.then(Hinder(window.unit, unit.id))
        return
    elif option.id == "refuse":
        game.change_blow(window.slot, hit=False)
        tell(game, "refused", say("{unit} refuses.", unit=unit.named), unit)
        return
    elif option.id == "fate_die":
        spend_fate(game, unit.id, 1)
        game.change_action(fate_dice=game.action.fate_dice + 1)
    elif option.id == "fate_reroll":
        spend_fate(game, unit.id, 1)
        reroll(game, window.slot)
    if orders.brisk and window.moment == Moment.ROLL and unit.habit(option.id) != "always":
        return
    # Timing: Action is not bound by the privilege to act, unless its skill could be used without end.
    acted = option.usable is not None and (window.moment != Moment.ACTION or option.usable.skill.repeatable)
    passed = (unit.id,) if option.id == "fate_die" and orders.brisk else ()
    game.then(replace(window, done=(*window.done, unit.id) if acted else window.done, passed=window.passed + passed))


def _in_truth(
    state: State, window: Window, known: Knowledge, unit: Unit, option: Option, orders: Orders
) -> tuple[Action, list[Refusal]]:
    """What it watches for was judged as it was offered, and so under the veil."""
    action, faults = declare_option(state, known, unit, option, orders)
    if (watch := action.skill.watch) and (window.happening or (option.occasion and option.occasion.reaction)):
        struck = window.moment in (Moment.BEFORE_DAMAGE, Moment.AFTER_DAMAGE) and state.actions[-1].blows[window.slot]
        subject = window.unit if not struck else struck.target if action.skill.on == "Hit" else struck.bearer
        if not watches(state, unit, watch, state.units[subject], replace(action, blows=())):
            faults.append(Illegal("requires", say("Requires: {condition}", condition=condition(watch))))
    return action, faults


def _act(game: Game, window: Window, unit: Unit, option: Option, orders: Orders, known: Knowledge) -> None:
    # The option was offered by what the unit knows, so it is judged by that even in the GM's hand.
    state, believed = game.state, as_known(game.state, knowledge_for(game.state, unit))
    action, faults = declare_option(believed, known, unit, option, orders)
    game.context.uphold(faults)
    if believed is not state:
        action = borne_out(game, action, orders, lambda given: _in_truth(state, window, known, unit, option, given))
    if window.moment == Moment.TARGETS:
        take_aim(game, action)
        return
    if option.id == SECONDARY:
        first = game.action
        action = replace(action, paid=first.paid, tags=first.tags, one_click=first.one_click)
    game.then(Begin(replace(action, along=action.along or ()) if window.moment == Moment.ACTION else action))
