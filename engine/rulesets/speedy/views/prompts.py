"""The card of each open question."""

from engine.core.choices import Answer
from engine.core.words import Wording, say, series
from engine.rulesets.speedy.model.questions import Finding, Lead, Opening, Question, Ruling, Stacks
from engine.rulesets.speedy.model.research import CATEGORIES
from engine.rulesets.speedy.model.state import State
from engine.rulesets.speedy.model.units import Plan
from engine.rulesets.speedy.rules import research, turns
from engine.rulesets.speedy.rules.choices import Switch
from engine.rulesets.speedy.rules.combat import declarations
from engine.rulesets.speedy.rules.combat.declarations import UNARMED
from engine.ui.buttons import Button, act
from engine.ui.cards import Card, Field


def _buttons(state: State, question: Question, labels: dict[str, Wording]) -> tuple[Button, ...]:
    """One for each legal answer, in the order of the labels. The first leads."""
    order = list(labels)
    legal = sorted(
        (one for one in turns.answers(state, question) if one.legal), key=lambda one: order.index(one.choose)
    )
    return tuple(_button(one, labels[one.choose], not place) for place, one in enumerate(legal))


def _button(answer: Answer[State], label: Wording, first: bool) -> Button:
    attack = None
    if isinstance(answer, Switch):
        label, attack = say("Switch: {attack}", attack=answer.attack.title), answer.attack.name or UNARMED
    does, passes = act(do="answer", prompt=answer.prompt, choose=answer.choose, attack=attack), answer.choose == "pass"
    return Button(label, does, primary=first and not passes, submits=not passes)


def _switch(state: State, question: Opening) -> Card:
    unit, shooter = state.units[question.prompt.unit or ""], state.units[question.about]
    return Card(
        say("{unit} may turn on {target}", unit=unit.label, target=shooter.label),
        say("An opening on the Front Line"),
        say("One opponent may give up their declared action for a melee attack."),
        buttons=_buttons(state, question, {"switch": "", "pass": say("Pass")}),
    )


def _ruling(state: State, question: Ruling) -> Card:
    unit = state.units[question.about]
    plan = unit.plan or Plan("other")
    effects = Field("damage", say("Damage to the target"), 0), Field("disrupts", say("Disrupts the target"), False)
    return Card(
        declarations.headline(state, unit, plan),
        say("Your ruling"),
        plan.note,
        fields=effects if plan.target else (),
        buttons=(
            *_buttons(
                state, question, {"success": say("Success"), "failure": say("Failure"), "void": say("No effect")}
            ),
            Button(say("Roll a check"), act(open="sheet", unit=unit.id)),
        ),
    )


def _support(state: State, question: Lead) -> Card:
    dice = reversed(research.returnable(state.research, question).items())
    options = tuple((key, series(CATEGORIES[out.category], f"d{out.die}", separator=" ")) for key, out in dice)
    link = Field("text", say("What did you find, and how does it bear on the search?"))
    return Card(
        say("A promising lead"),
        state.units[question.about].label,
        fields=(Field("die", say("Die to return"), options[0][0], options), link) if options else (),
        buttons=_buttons(state, question, {"restore": say("Return the die"), "pass": say("Pass")}),
    )


def _clue(state: State, question: Finding) -> Card:
    return Card(
        say("What does {unit} learn?", unit=state.units[question.about].label),
        state.research.goals[question.goal].name,
        series(
            CATEGORIES[question.category],
            say("A Knowledge result of {result}", result=question.result),
            separator=" · ",
        ),
        fields=(Field("text", say("The clue, unless you tell it aloud")),),
        buttons=_buttons(state, question, {"tell": say("Tell them")}),
    )


def _stacks(state: State, question: Stacks) -> Card:
    return Card(
        say("Does {unit} meet something in the stacks?", unit=state.units[question.about].label),
        say("A roll of {number}", number=question.roll),
        fields=(Field("text", say("What is there?")),),
        buttons=_buttons(
            state,
            question,
            {"encounter": say("An encounter"), "delay": say("One that wastes four hours"), "pass": say("Nothing")},
        ),
    )


def card(state: State, question: Question) -> Card:
    match question:
        case Opening():
            return _switch(state, question)
        case Ruling():
            return _ruling(state, question)
        case Lead():
            return _support(state, question)
        case Finding():
            return _clue(state, question)
        case Stacks():
            return _stacks(state, question)
