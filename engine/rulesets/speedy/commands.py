"""Every command, and the record of the last one's dice that lets a Hero Point play it again."""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import TypeAlias, TypeVar

from engine.core.errors import Refusal
from engine.core.flow import Flow
from engine.core.looks import Dress
from engine.core.reading import Count, Document, Id, Json, Label, Text, fold, read
from engine.core.ruleset import Context, Handler, dispatch
from engine.core.words import say
from engine.rulesets.boardless.roster import Add, Bare, Edit, OneUnit, Several
from engine.rulesets.speedy import chat_dice, editing, harm, heroics
from engine.rulesets.speedy.combat import declaring, morale, resolving, rounds, strikes
from engine.rulesets.speedy.encounter import Options
from engine.rulesets.speedy.model.state import Moment, State
from engine.rulesets.speedy.play import Play
from engine.rulesets.speedy.research import files, searching

C = TypeVar("C", bound=Document)
Move: TypeAlias = Callable[[Play, C], None]
# These change nothing that playing the last roll again would take back.
_KEEP_THE_MOMENT = frozenset(map(fold, ("award",)))


class Answer(Document):
    prompt: Id
    choose: Id | None = None
    unit: Id | None = None
    attack: Label = ""
    damage: Count = 0
    disrupts: bool = False
    die: Label = ""
    text: Text = ""


def _answer(play: Play, command: Answer) -> None:
    questions = play.state.questions
    asked: Flow[None] = Flow(prompts=tuple(question.prompt for question in questions))
    prompt, choice = asked.answer(play.context.actor, command.prompt, command.choose)
    question = next(question for question in questions if question.prompt == prompt)
    play.change(questions=tuple(other for other in questions if other != question))
    match prompt.kind:
        case _ if choice == "pass":
            pass
        case "switch":
            declaring.switch(play, question, command.attack)
        case "ruling":
            resolving.rule(play, question, choice, command.damage, command.disrupts)
        case "support":
            searching.restore(play, question, command.die, command.text)
        case "clue":
            searching.give_clue(play, question, command.text)
        case "stacks":
            searching.encounter(play, question, choice == "delay", command.text)


def _abandon(play: Play, _: Bare) -> None:
    play.context.actor.must_be_gm()
    state = play.state
    resolving_now = state.fight.active if state.fight.phase == "resolve" else None
    if not state.questions and resolving_now is None:
        raise Refusal("nothing_paused", say("Nothing is waiting to be resolved."))
    play.change(questions=())
    if resolving_now:
        strikes.conclude(play, resolving_now, "void")
    play.tell("abandoned", say("The GM abandons the action."), "override")


def _move(model: type[C], carry_out: Move[C]) -> Handler[Play]:
    def handle(play: Play, fields: Json, _: Context) -> Play:
        carry_out(play, read(model, fields))
        return play

    return handle


_MOVES: dict[str, Handler[Play]] = {
    "start": _move(Bare, rounds.start),
    "declare": _move(declaring.Declaration, resolving.declare),
    "resolve": _move(resolving.Resolve, resolving.resolve),
    "stance": _move(morale.Choice, morale.choose),
    "next_round": _move(Bare, rounds.next_round),
    "end_turn": _move(OneUnit, rounds.end_turn),
    "end_fight": _move(Bare, rounds.end_fight),
    "end_scene": _move(Bare, rounds.end_fight),
    "end_phase": _move(Bare, rounds.end_fight),
    "answer": _move(Answer, _answer),
    "abandon": _move(Bare, _abandon),
    "wound": _move(harm.Wound, harm.wound),
    "heal": _move(harm.Healing, harm.heal),
    "surgery": _move(harm.Surgery, harm.surgery),
    "pass_time": _move(harm.Time, harm.pass_time),
    "check": _move(heroics.Trial, heroics.check),
    "award": _move(OneUnit, heroics.award),
    "nerd_bonus": _move(heroics.NerdBonus, heroics.nerd_bonus),
    "visit": _move(searching.Visit, searching.visit),
    "research": _move(searching.Search, searching.search),
    "next_search": _move(searching.Later, searching.later),
    "library": _move(files.Edit, files.edit_library),
    "goal": _move(files.Edit, files.edit_goal),
    "set": _move(editing.Correction, editing.correct),
    "give": _move(editing.Give, editing.give),
    "cure": _move(editing.Cure, editing.cure),
    "edit": _move(Edit, editing.edit),
    "dress": _move(Dress, editing.dress),
    "add": _move(Add, editing.add),
    "duplicate": _move(Several, editing.duplicate),
    "remove": _move(Several, editing.remove),
    "settings": _move(Options, editing.settings),
}


def apply(state: State, command: Json, context: Context) -> State:
    if fold(str(command.get("do", ""))) != fold("hero_point"):
        return _play(Play(state, context), command)
    fields = {name: value for name, value in command.items() if name != "do"}
    before, moment = heroics.spend(state, read(heroics.HeroPoint, fields), context)
    if moment.in_chat:
        return chat_dice.roll_again(before, moment, context)
    again = replace(context, actor=moment.actor, force=moment.forced)
    return _play(Play(before, again, list(moment.rolls), list(moment.draws)), json.loads(moment.command))


def _play(play: Play, command: Json) -> State:
    before, context = play.state, play.context
    dispatch(_MOVES, play, command, context)
    rounds.advance(play)
    after = play.state
    if context.private and after == before:
        return before
    if context.private or not play.rolls or after.units.keys() != before.units.keys():
        kept = fold(str(command["do"])) in _KEEP_THE_MOMENT
        return after if kept or after.moment is None else replace(after, moment=None)
    moment = Moment(
        context.new_id(),
        json.dumps(command, default=str),
        context.actor,
        context.force,
        tuple(play.rolls),
        tuple(play.draws),
        tuple(unit for unit in before.units.values() if unit != after.units[unit.id]),
        before.fight,
        before.questions,
        None if before.research is after.research else before.research,
    )
    return replace(after, moment=moment)
