"""The card of each open question."""

from engine.core.words import Wording, say, series
from engine.rulesets.boardless.roster import why_not
from engine.rulesets.speedy.combat import declaring
from engine.rulesets.speedy.model.state import Question, State
from engine.rulesets.speedy.model.units import Plan
from engine.rulesets.speedy.research import searching
from engine.rulesets.speedy.research.library import CATEGORIES
from engine.ui.buttons import Button, act
from engine.ui.cards import Card, Field


def _answer(
    question: Question, label: Wording, choose: str, primary: bool = False, attack: str | None = None
) -> Button:
    does = act(do="answer", prompt=question.prompt.id, choose=choose, attack=attack)
    return Button(label, does, primary=primary, submits=choose != "pass")


def _switch(state: State, question: Question) -> Card:
    unit, shooter = state.units[question.prompt.unit or ""], state.units[question.about]
    usable = [one for one in declaring.arsenal(unit, "melee") if not why_not(declaring.weapon_objections(unit, one))]
    buttons = [
        _answer(question, say("Switch: {attack}", attack=attack.title), "switch", not place, attack.name or "unarmed")
        for place, attack in enumerate(usable)
    ]
    return Card(
        say("{unit} may turn on {target}", unit=unit.label, target=shooter.label),
        say("An opening on the Front Line"),
        say("One opponent may give up their declared action for a melee attack."),
        buttons=(*buttons, _answer(question, say("Pass"), "pass")),
    )


def _ruling(state: State, question: Question) -> Card:
    unit = state.units[question.about]
    plan = unit.plan or Plan("other")
    effects = Field("damage", say("Damage to the target"), 0), Field("disrupts", say("Disrupts the target"), False)
    return Card(
        declaring.headline(state, unit, plan),
        say("Your ruling"),
        plan.note,
        fields=effects if plan.target else (),
        buttons=(
            _answer(question, say("Success"), "success", True),
            _answer(question, say("Failure"), "failure"),
            _answer(question, say("No effect"), "void"),
            Button(say("Roll a check"), act(open="sheet", unit=unit.id)),
        ),
    )


def _support(state: State, question: Question) -> Card:
    dice = reversed(searching.returnable(state.research, question).items())
    options = tuple((key, series(CATEGORIES[out.category], f"d{out.die}", separator=" ")) for key, out in dice)
    link = Field("text", say("What did you find, and how does it bear on the search?"))
    return Card(
        say("A promising lead"),
        state.units[question.about].label,
        fields=(Field("die", say("Die to return"), options[0][0], options), link) if options else (),
        buttons=(
            *([_answer(question, say("Return the die"), "restore", True)] if options else []),
            _answer(question, say("Pass"), "pass"),
        ),
    )


def _clue(state: State, question: Question) -> Card:
    return Card(
        say("What does {unit} learn?", unit=state.units[question.about].label),
        state.research.goals[question.goal].name,
        series(
            CATEGORIES[question.category],
            say("A Knowledge result of {result}", result=question.number),
            separator=" · ",
        ),
        fields=(Field("text", say("The clue, unless you tell it aloud")),),
        buttons=(_answer(question, say("Tell them"), "tell", True),),
    )


def _stacks(state: State, question: Question) -> Card:
    return Card(
        say("Does {unit} meet something in the stacks?", unit=state.units[question.about].label),
        say("A roll of {number}", number=question.number),
        fields=(Field("text", say("What is there?")),),
        buttons=(
            _answer(question, say("An encounter"), "encounter", True),
            _answer(question, say("One that wastes four hours"), "delay"),
            _answer(question, say("Nothing"), "pass"),
        ),
    )


_CARDS = {"switch": _switch, "ruling": _ruling, "support": _support, "clue": _clue, "stacks": _stacks}


def card(state: State, question: Question) -> Card:
    return _CARDS[question.prompt.kind](state, question)
