"""Every command by its name, and the keeping of the last one's dice for a Hero Point."""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import TypeAlias, TypeVar

from engine.core.looks import Dress
from engine.core.reading import Document, Json, NoFields, fold, read
from engine.core.ruleset import Context, Handler, dispatch
from engine.rulesets.boardless.commands import Add, Edit, OneUnit, Several
from engine.rulesets.speedy.commands import answers, chat_dice, fight, heroics, libraries, overrides, roster, wounds
from engine.rulesets.speedy.model.encounter import Options
from engine.rulesets.speedy.model.state import State
from engine.rulesets.speedy.rules import hero_points
from engine.rulesets.speedy.rules.combat import rounds
from engine.rulesets.speedy.rules.play import Play

C = TypeVar("C", bound=Document)
Move: TypeAlias = Callable[[Play, C], None]


def _move(model: type[C], carry_out: Move[C]) -> Handler[Play]:
    def handle(play: Play, fields: Json, _: Context) -> Play:
        carry_out(play, read(model, fields))
        return play

    return handle


_MOVES: dict[str, Handler[Play]] = {
    "start": _move(NoFields, fight.start),
    "declare": _move(fight.Declaration, fight.declare),
    "resolve": _move(fight.Resolution, fight.resolve),
    "stance": _move(fight.Decision, fight.stance),
    "next_round": _move(NoFields, fight.next_round),
    "end_turn": _move(OneUnit, fight.end_turn),
    "end_fight": _move(NoFields, fight.end_fight),
    "end_scene": _move(NoFields, fight.end_fight),
    "end_phase": _move(NoFields, fight.end_fight),
    "answer": _move(answers.Reply, answers.answer),
    "abandon": _move(NoFields, overrides.abandon),
    "wound": _move(wounds.Wound, wounds.wound),
    "heal": _move(wounds.Healing, wounds.heal),
    "surgery": _move(wounds.Surgery, wounds.operate),
    "pass_time": _move(wounds.Time, wounds.pass_time),
    "check": _move(heroics.Trial, heroics.check),
    "award": _move(OneUnit, heroics.award),
    "nerd_bonus": _move(heroics.NerdBonus, heroics.nerd_bonus),
    "visit": _move(libraries.Destination, libraries.visit),
    "research": _move(libraries.SearchFields, libraries.search),
    "next_search": _move(libraries.Later, libraries.next_search),
    "library": _move(libraries.LibraryEdit, libraries.edit_library),
    "goal": _move(libraries.GoalEdit, libraries.edit_goal),
    "set": _move(overrides.Correction, overrides.correct),
    "give": _move(overrides.Give, overrides.give),
    "cure": _move(overrides.Cure, overrides.cure),
    "edit": _move(Edit, roster.edit),
    "dress": _move(Dress, roster.dress),
    "add": _move(Add, roster.add),
    "duplicate": _move(Several, roster.duplicate),
    "remove": _move(Several, roster.remove),
    "settings": _move(Options, overrides.settings),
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
    before, private = play.state, play.context.private
    dispatch(_MOVES, play, command, play.context)
    rounds.advance(play)
    after = play.state
    if play.rolls and not private and after.units.keys() == before.units.keys():
        return replace(after, moment=hero_points.moment_of(play, before, json.dumps(command, default=str)))
    if after == before:
        return before
    return after if hero_points.keeps_the_moment(before, after) else replace(after, moment=None)
