"""Answering an open question."""

from engine.core.flow import Flow
from engine.core.reading import Count, Document, Id, Label, Text
from engine.rulesets.speedy.model.questions import Finding, Lead, Opening, Ruling, Stacks
from engine.rulesets.speedy.rules import research
from engine.rulesets.speedy.rules.combat import declarations, resolution
from engine.rulesets.speedy.rules.play import Play


class Reply(Document):
    prompt: Id
    choose: Id | None = None
    unit: Id | None = None
    attack: Label = ""
    damage: Count = 0
    disrupts: bool = False
    die: Label = ""
    text: Text = ""


def answer(play: Play, command: Reply) -> None:
    questions = play.state.questions
    asked: Flow[None] = Flow(prompts=tuple(question.prompt for question in questions))
    prompt, choice = asked.answer(play.context.actor, command.prompt, command.choose)
    question = next(question for question in questions if question.prompt == prompt)
    play.change(questions=tuple(other for other in questions if other != question))
    match question:
        case _ if choice == "pass":
            pass
        case Opening():
            declarations.switch(play, question, command.attack)
        case Ruling():
            resolution.rule(play, question, choice, command.damage, command.disrupts)
        case Lead():
            research.restore(play, question, command.die, command.text)
        case Finding():
            research.give_clue(play, question, command.text)
        case Stacks():
            research.encounter(play, question, choice == "delay", command.text)
