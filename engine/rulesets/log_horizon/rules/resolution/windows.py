"""Windows: moments at which everyone who can do something is asked at once. With nobody to ask, none opens."""

from dataclasses import replace

from engine.core.errors import Refusal, WrongTarget
from engine.core.flow import Prompt
from engine.core.viewer import Viewer
from engine.core.words import say
from engine.rulesets.log_horizon.model.actions import Action, Step
from engine.rulesets.log_horizon.model.orders import Orders
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries import checks
from engine.rulesets.log_horizon.rules.queries.declaration import declare
from engine.rulesets.log_horizon.rules.queries.fate import spend_fate
from engine.rulesets.log_horizon.rules.queries.options import PROCESSES, Option, concerned, eyes_of, options
from engine.rulesets.log_horizon.rules.resolution.game import Game, begins, step
from engine.rulesets.log_horizon.rules.resolution.log import tell
from engine.rulesets.log_horizon.rules.resolution.movement import hinder
from engine.rulesets.log_horizon.rules.resolution.rolls import reroll

_DEFAULTS = {"Roll": "roll", "Consent": "accept"}


def _presses_the_roll(state: State, window: Step, unit: Unit) -> bool:
    """Declaring an action is pressing its roll already."""
    declared = window.number == checks.OWN and state.actions[-1].pressed
    return window.word == "Roll" and unit.is_pc and not (unit.auto_roll or declared or unit.id in window.passed)


@step
def window(game: Game, step: Step) -> None:
    state, asked = game.state, []
    if step.word == "Before Damage" and (bearer := game.action.blows[step.number].bearer) != step.unit:
        # Someone has Covered. Those who would not help the first victim may want to help this one.
        step = replace(step, unit=bearer, passed=())
    for unit in concerned(state, step):
        found = options(state, step, unit)
        if step.word == "Roll" and unit.auto_roll:
            found = [option for option in found if option.usable or unit.habit(option.id) == "always"]
        for option in found:
            settled = option.usable is None or option.orders is not None
            if settled and (unit.habit(option.id) == "always" or option.id == "secondary"):
                _take(game, step, unit, option, Orders(brisk=True), eyes_of(unit))
                return
        if found or (step.word == "Roll" and _presses_the_roll(state, step, unit)):
            default = _DEFAULTS.get(step.word, "pass")
            asked.append((unit.id, step.word, (*(option.id for option in found), default), default))
    if asked:
        game.ask(step, asked)


def answer(game: Game, window: Step, prompt: Prompt, choice: str, orders: Orders) -> None:
    """The window has been taken off the stack, and goes back on it if there may be more to ask."""
    assert prompt.unit
    unit = game.unit(prompt.unit)
    option = next((option for option in options(game.state, window, unit) if option.id == choice), None)
    if orders.brisk and window.word == "Roll":
        game.change_action(brisk=True)
    if option:
        # It answers no action, so undo takes it back by itself.
        game.context.joins_last_action &= window.word not in PROCESSES
        _take(game, window, unit, option, orders, game.context.actor)
    else:
        game.then(replace(window, passed=(*window.passed, unit.id)))


def _take(game: Game, window: Step, unit: Unit, option: Option, orders: Orders, viewer: Viewer) -> None:
    if option.usable:
        _act(game, window, unit, option, orders, viewer)
    elif option.id == "hinder":
        hinder(game, unit.id, window.unit)
        return
    elif option.id == "refuse":
        game.change_blow(window.number, hit=False)
        tell(game, "refused", say("{unit} refuses.", unit=unit.named), unit)
        return
    elif option.id == "fate_die":
        spend_fate(game, unit.id, 1)
        game.change_action(fate_dice=game.action.fate_dice + 1)
    elif option.id == "fate_reroll":
        spend_fate(game, unit.id, 1)
        reroll(game, window.number)
    if orders.brisk and window.word == "Roll" and unit.habit(option.id) != "always":
        return
    # Timing: Action is not bound by the privilege to act, unless its skill could be used without end.
    acted = option.usable is not None and (window.word != "Action" or option.usable.skill.repeatable)
    passed = (unit.id,) if option.id == "fate_die" and orders.brisk else ()
    game.then(replace(window, done=(*window.done, unit.id) if acted else window.done, passed=window.passed + passed))


def given_over(option: Option, orders: Orders) -> Orders:
    """The option's own orders, with those that the answer states."""
    stated = {name: getattr(orders, name) for name in orders.model_fields_set}
    return (option.orders or Orders()).model_copy(update=stated)


def declare_option(
    state: State, viewer: Viewer, unit: Unit, option: Option, orders: Orders
) -> tuple[Action, list[Refusal]]:
    assert option.usable
    action, faults = declare(state, viewer, unit, option.usable, given_over(option, orders), option.occasion)
    bound = option.orders.targets if option.orders and option.occasion and option.occasion.reaction else None
    if bound and not option.usable.skill.is_attack and action.blow(bound[0]) is None:
        words = say("{unit} must be a target of this reaction.", unit=state.units[bound[0]].named)
        faults.insert(0, WrongTarget("wrong_target", words))
    return action, faults


def _act(game: Game, window: Step, unit: Unit, option: Option, orders: Orders, viewer: Viewer) -> None:
    action, faults = declare_option(game.state, viewer, unit, option, orders)
    game.context.uphold(faults)
    if option.id == "secondary":
        first = game.action
        action = replace(action, paid=first.paid, tags=first.tags, brisk=first.brisk)
    game.then(begins(replace(action, along=action.along or ()) if window.word == "Action" else action))


def only_basics_left(state: State) -> bool:
    """Setup is open only because anyone may always Detect or Identify."""
    prompts = state.flow.prompts
    routine = {"detect_unusual", "enemy_identification", "change_style", "pass"}
    return bool(prompts) and all(p.kind in PROCESSES and routine.issuperset(p.choices) for p in prompts)
