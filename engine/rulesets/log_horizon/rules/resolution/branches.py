"""Effects that hold others: asking for the choice or the payment, and making the roll."""

from engine.core.copies import replace
from engine.core.flow import Prompt
from engine.core.words import say
from engine.rulesets.log_horizon.model.effects import Avoid, Choose, Repeat, RollEach
from engine.rulesets.log_horizon.model.orders import Orders
from engine.rulesets.log_horizon.model.steps import Branch
from engine.rulesets.log_horizon.rules.queries.branches import PASS, alternatives, can_pay, dues, picked, scope_of
from engine.rulesets.log_horizon.rules.queries.knowledge import action_name, is_public
from engine.rulesets.log_horizon.rules.resolution.costs import spend_fate
from engine.rulesets.log_horizon.rules.resolution.damage import rolled
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.log import tell
from engine.rulesets.log_horizon.rules.resolution.recipients import carry_out_within
from engine.rulesets.log_horizon.rules.resolution.statuses import add_hate

_MOST_REPEATS = 20


def branch(game: Game, step: Branch) -> None:
    effect, scope, unit = step.effect, scope_of(game.state, step), game.unit(step.units[0])
    match effect:
        case Choose():
            _choose(game, step, effect)
        case Avoid() if can_pay(game.state, step):
            game.ask(step, [(unit.id, "Avoid", ("pay", PASS), PASS)])
        case Avoid():
            carry_out_within(game, effect.effects, step.units, ())
        case RollEach():
            name = say("{unit}'s roll", unit=unit.named)
            game.change_action(rolled=rolled(game, scope.amount(effect.roll_each), name, unit))
            carry_out_within(game, effect.effects, step.units, ())
        case Repeat() if len(step.taken) < min(_MOST_REPEATS, scope.number(effect.repeat)):
            carry_out_within(game, effect.effects, step.units, ())
            game.then(replace(step, taken=(*step.taken, "")))


def _choose(game: Game, step: Branch, effect: Choose) -> None:
    left, found = (
        scope_of(game.state, step).number(effect.count) - len(step.taken),
        tuple(alternatives(game.state, step)),
    )
    if left <= 0 or not found:
        _finish(game, step)
    elif left >= len(found) and not effect.may:
        _finish(game, replace(step, taken=(*step.taken, *found)))
    else:
        # A player must not be asked about somebody whom they cannot see.
        seen = any(is_public(game.state, game.unit(unit)) for unit in step.units)
        chooser = step.units[0] if effect.ask == "target" or not seen else game.action.user or None
        choices = (*found, PASS) if effect.may else found
        game.ask(step, [(None if effect.ask == "gm" else chooser, "Choose", choices, PASS if effect.may else found[0])])


def _finish(game: Game, step: Branch) -> None:
    if step.taken:
        carry_out_within(game, picked(step), step.units, step.taken)


def answer(game: Game, question: Branch, prompt: Prompt, choice: str, orders: Orders) -> None:
    effect, unit = question.effect, game.unit(question.units[0])
    if isinstance(effect, Avoid) and choice == PASS:
        carry_out_within(game, effect.effects, question.units, ())
    elif isinstance(effect, Avoid):
        for resource, due in dues(game.state, question):
            (spend_fate if resource == "Fate" else add_hate)(game, unit.id, due)
        tell(
            game,
            "avoided",
            say("{unit} pays to avoid an effect of {action}.", unit=unit.named, action=action_name(game.action)),
            unit,
        )
    elif choice == PASS:
        _finish(game, question)
    else:
        game.then(replace(question, taken=(*question.taken, choice), asked=""))
