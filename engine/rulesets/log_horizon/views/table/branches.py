"""The cards that ask for a choice among effects, or for a payment to avoid them."""

from engine.core.flow import Prompt
from engine.core.words import Wording, say, series, term
from engine.rulesets.log_horizon.model.effects import Avoid, Scout
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.steps import Branch
from engine.rulesets.log_horizon.model.wording.effects import in_a_line
from engine.rulesets.log_horizon.rules.queries.branches import PASS, alternatives, dues
from engine.ui.buttons import Button, act
from engine.ui.cards import Card


def branch_card(state: State, question: Branch, prompt: Prompt, cause: Wording, names: Wording) -> Card:
    def button(label: Wording, choice: str, detail: Wording = "") -> Button:
        return Button(label, act(do="answer", prompt=prompt.id, choose=choice, brisk=True), detail)

    kicker = series(names, cause, separator=" · ")
    if isinstance(question.effect, Avoid):
        price = series(*(series(term(resource), due, separator=" ") for resource, due in dues(state, question)))
        ways = button(say("Pay {rider}", rider=price), "pay"), button(say("Let it happen"), PASS)
        return Card(say("Pay to avoid this?"), kicker, in_a_line(question.effect.effects), buttons=ways)
    found = alternatives(state, question)
    enemies = {name: one.named for name, (one, *_) in found.items() if isinstance(one, Scout) and one.named}
    if len(enemies) == len(found):
        named = (button(term(enemy), name) for name, enemy in enemies.items())
        return Card(say("Which enemy is meant?"), kicker, buttons=(*named, button(say("Pass"), PASS)))
    buttons = [
        button(in_a_line(effects), name)
        if name.isdigit()
        else button(term(name.partition(": ")[2]), name, in_a_line(effects))
        for name, effects in found.items()
    ]
    buttons += [button(say("No more") if question.taken else say("Pass"), PASS)] * (PASS in prompt.choices)
    if names and question.units != (prompt.unit,) and not question.taken:
        return Card(say("Choose an effect for {units}", units=names), cause, buttons=tuple(buttons))
    return Card(say("Choose another") if question.taken else say("Choose an effect"), kicker, buttons=tuple(buttons))
