"""Checks outside any skill: those that the GM calls for, and those that a player just makes."""

from engine.core.copies import replace
from engine.core.flow import Prompt
from engine.rulesets.log_horizon.model.actions import Action, Blow, Boost
from engine.rulesets.log_horizon.model.adjustments import Adjustment
from engine.rulesets.log_horizon.model.block import Check, Target
from engine.rulesets.log_horizon.model.effects import Modify
from engine.rulesets.log_horizon.model.formulas import Formula
from engine.rulesets.log_horizon.model.orders import Orders
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.steps import Begin, CalledCheck
from engine.rulesets.log_horizon.model.units import Lasting
from engine.rulesets.log_horizon.rules.queries.fate import fate_of
from engine.rulesets.log_horizon.rules.resolution.game import Game

ROLL, FATE_DIE = "roll", "fate_die"


def ask_check(
    game: Game,
    unit_id: str,
    attribute: str,
    difficulty: int | None = None,
    bonus: int = 0,
    purpose: str = "",
    against: tuple[str, str] | None = None,
    name: str = "",
    pressed: bool = False,
    fate_dice: int = 0,
    adjust: Adjustment | None = None,
) -> None:
    """A check outside any skill, with Fate and reactions. `against` is an opponent and its attribute.

    With `pressed`, its player has just asked to roll it, with so many `fate_dice`, and is not asked again.
    """
    check = Check("Opposed", attribute, against[1]) if against else Check("Basic", attribute, difficulty)
    skill = Skill(name=name or attribute.title(), timing="Refer", check=check, target=Target("Refer"))
    extra = Lasting(Modify(modify="checks", by=Formula.of(bonus)), "Bonus", unit_id, until="action")
    action = Action("check", skill, unit_id, blows=(Blow(against[0] if against else unit_id),), purpose=purpose)
    action = replace(action, boosts=(Boost(unit_id, extra),) if bonus else (), one_click=pressed, pressed=pressed)
    action = replace(action, adjustments=(("", adjust),) if adjust and adjust.changes else ())
    game.then(Begin(replace(action, fate_dice=fate_dice, fate_costs=((unit_id, fate_dice),) if fate_dice else ())))


def called_check(game: Game, step: CalledCheck) -> None:
    """All are asked at once. Whoever answers rolls, and then the rest are asked again."""
    waiting = [game.unit(unit) for unit, _ in step.rollers if not game.unit(unit).down]
    if eager := next((unit for unit in waiting if unit.auto_roll), None):
        _roll(game, step, eager.id, 0)
    elif waiting:
        choices = {unit.id: (ROLL, FATE_DIE) if fate_of(game.state, unit) > 0 else (ROLL,) for unit in waiting}
        game.ask(step, [(unit, "Check", offered, ROLL) for unit, offered in choices.items()])


def _roll(game: Game, call: CalledCheck, unit: str, fate_dice: int, adjust: Adjustment | None = None) -> None:
    against = (call.opponent, call.opponent_attribute) if call.opponent else None
    bonus = dict(call.rollers)[unit]
    ask_check(game, unit, call.attribute, call.difficulty, bonus, "", against, call.name, True, fate_dice, adjust)
    game.then(replace(call, rollers=tuple(roller for roller in call.rollers if roller[0] != unit)))


def answer(game: Game, question: CalledCheck, prompt: Prompt, choice: str, orders: Orders) -> None:
    assert prompt.unit
    fate_dice = int(choice == FATE_DIE and fate_of(game.state, game.unit(prompt.unit)) > 0)
    _roll(game, question, prompt.unit, fate_dice, orders.adjust)
