"""A prompt's card with "Adjust" unfolded. Its dice and losses follow what is typed."""

import json
from typing import Annotated

from pydantic import Field

from engine.core.copies import replace
from engine.core.reading import read
from engine.core.ruleset import Query
from engine.core.words import say
from engine.rulesets.log_horizon.model.adjustments import Adjustment
from engine.rulesets.log_horizon.model.formulas import Amount
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.steps import Window
from engine.rulesets.log_horizon.rules.queries import adjustments
from engine.rulesets.log_horizon.rules.queries.threads import asking
from engine.rulesets.log_horizon.rules.queries.windows import options
from engine.rulesets.log_horizon.views.adjustments import Adjusting, Form, with_form
from engine.rulesets.log_horizon.views.table.prompts import prompt_card
from engine.ui.buttons import act
from engine.ui.cards import Card, Row


class _Asked(Adjusting):
    prompt: Annotated[str, Field(max_length=400)]


def foreseen(state: State, window: Window, adjustment: Adjustment) -> State:
    """As the adjustment would leave it, but for the dice that it adds to a roll that has been made."""
    action = adjustments.for_later_rolls(state.actions[-1], window, adjustment)
    made = adjustments.rolled_already(window)
    points = getattr(adjustment, made).flat if made else 0
    if made == "hit" and action.roll:
        action = replace(action, roll=replace(action.roll, bonus=action.roll.bonus + points))
    elif made:
        blow = action.blows[window.slot]
        if made == "damage":
            blow = replace(blow, damage=max(0, (blow.damage or 0) + points))
        elif blow.roll:
            blow = replace(blow, roll=replace(blow.roll, bonus=blow.roll.bonus + points))
        action = replace(action, blows=(*action.blows[: window.slot], blow, *action.blows[window.slot + 1 :]))
    return replace(state, actions=(*state.actions[:-1], action))


def answer_card(state: State, query: Query) -> Card:
    asked = read(_Asked, query.draft)
    state = asking(state, asked.prompt)
    prompt, _ = state.flow.answer(query.viewer, asked.prompt, None)
    question = state.flow.steps[0]
    names = adjustments.of_question(state, question)
    form, skill = Form.of(asked, names), None
    if isinstance(question, Window) and prompt.unit and names:
        unit, skill = state.units[prompt.unit], state.actions[-1].skill
        card = prompt_card(foreseen(state, question, form.adjustment), prompt)
        # A reaction with such a roll of its own would take the adjustment for itself. It has its own card for that.
        usables = (option.usable for option in options(state, question, unit) if option.usable)
        apart = [one.id for one in usables if {*names} & {*adjustments.of_action(state, unit, one.skill)}]
        buttons = (one for one in card.buttons if json.loads(one.act).get("choose") not in apart)
        made = adjustments.rolled_already(question)
        unrolled = Amount(dice=getattr(form.adjustment, made).dice if made else 0)
        rows = (Row(say("Still to be rolled"), unrolled.signed),) if unrolled.dice else ()
        card = replace(card, buttons=tuple(buttons), rows=(*card.rows, *rows))
    else:
        card = prompt_card(state, prompt)
        rows = (Row(say("Adjustment"), form.adjustment.hit.signed),) if form.adjustment.changes else ()
        card = replace(card, rows=(*card.rows, *rows))
    folding = act(open="answer", prompt=prompt.id, adjusting=not form.unfolded)
    return with_form(card, form, names, skill, folding, act(open="answer", prompt=prompt.id, adjusting=True))
