"""The GM's authority over time and dice: undo, redo, and setting or rerolling any roll."""

import json
from collections import deque
from dataclasses import replace
from typing import Annotated

from pydantic import BeforeValidator, Field

from engine.core import limits
from engine.core.errors import Refusal
from engine.core.events import EVERYONE, GM_ONLY, Event
from engine.core.reading import Count, Document, tidy
from engine.core.ruleset import Context, Handler, handler
from engine.core.words import Phrase, say
from engine.table import state as tables
from engine.table.actions import play_command
from engine.table.state import History, Table


def _typed_faces(value: object) -> object:
    return tidy(value).replace(",", " ").replace("、", " ").split() if isinstance(value, str) else value


Face = Annotated[Count, Field(ge=1)]
Faces = Annotated[tuple[Face, ...], Field(max_length=limits.DICE), BeforeValidator(_typed_faces)]
FaceOrBlank = Annotated[Face | None, BeforeValidator(lambda value: None if str(value).strip() == "" else value)]


class NoFields(Document):
    pass


class SetDice(Document):
    faces: Faces = ()
    secret: bool = False


class AmendRoll(Document):
    """`faces` follows the dice of the last roll. A die with no face is rolled again."""

    faces: Annotated[tuple[FaceOrBlank, ...], Field(max_length=limits.DICE)] = ()
    # The roll that the GM was looking at, so that a newer one is not changed by mistake.
    seq: Count | None = None


def _as_at(table: Table, seq: int, context: Context) -> Table:
    """The game as it was. Seats, chat and handouts stay as they are."""
    past = tables.load(context.journal.records_at(seq))
    return replace(table, scenes=past.scenes, states=past.states, live=past.live, last_roll=None)


def _rewind(table: Table, seq: int, history: History, words: Phrase, context: Context) -> Table:
    past = _as_at(table, seq, context)
    seen = past.live != table.live or past.states[past.live] != table.states[table.live]
    context.log(Event("rewound", words, EVERYONE if seen else GM_ONLY, "override"))
    return replace(past, history=history)


def _undo(table: Table, _: NoFields, context: Context) -> Table:
    context.actor.must_be_gm()
    undo, redo = table.history.undo, table.history.redo
    if not undo:
        raise Refusal("nothing_to_undo", say("There is nothing to undo."))
    history = History(undo[:-1], (*redo, context.seq - 1))
    return _rewind(table, undo[-1], history, say("The GM undoes the last action."), context)


def _redo(table: Table, _: NoFields, context: Context) -> Table:
    context.actor.must_be_gm()
    undo, redo = table.history.undo, table.history.redo
    if not redo:
        raise Refusal("nothing_to_redo", say("There is nothing to redo."))
    history = History((*undo, context.seq - 1), redo[:-1])
    return _rewind(table, redo[-1], history, say("The GM redoes the action."), context)


def log_set_faces(faces: tuple[int, ...], context: Context, secret: bool = False) -> None:
    words = say("The GM secretly sets the next dice.") if secret else say("The GM sets the next dice.")
    context.log(Event("set_dice", words, GM_ONLY if secret else EVERYONE, "override", faces))


def _set_dice(table: Table, command: SetDice, context: Context) -> Table:
    context.actor.must_be_gm()
    if command.faces:
        log_set_faces(command.faces, context, command.secret)
    else:
        context.log(Event("set_dice", say("The next dice roll freely."), GM_ONLY, "override"))
    context.dice.set_by_gm = deque(command.faces)
    return table


def _amend_roll(table: Table, command: AmendRoll, context: Context) -> Table:
    context.actor.must_be_gm()
    roll = table.last_roll
    if roll is None or command.seq not in (None, roll.seq):
        raise Refusal("no_roll", say("Play has moved on from that roll. Undo the action instead."))
    given = dict(enumerate(command.faces))
    faces = [given.get(index) or context.dice.draw(range(1, die.sides + 1)) for index, die in enumerate(roll.dice)]
    for face, die in zip(faces, roll.dice, strict=True):
        if face > die.sides:
            raise Refusal("impossible_face", say("A d{sides} cannot show {face}.", sides=die.sides, face=face))
    words = say("The GM changes the last roll.") if any(command.faces) else say("The GM rerolls the last roll.")
    context.log(Event("amend_roll", words, EVERYONE, "override"))
    context.dice.set_by_gm.extendleft(reversed(faces))
    again = replace(context, actor=roll.actor, force=roll.forced, joins_last_action=True)
    amended = play_command(_as_at(table, roll.before, context), roll.scene, json.loads(roll.command), again)
    # Other faces may roll fewer dice; the spare ones must not reach the next roll.
    context.dice.set_by_gm = deque(table.set_faces[max(0, len(context.dice.rolled) - len(faces)) :])
    return replace(amended, last_roll=amended.last_roll and replace(amended.last_roll, before=roll.before))


HANDLERS: dict[str, Handler[Table]] = {
    "undo": handler(NoFields, _undo),
    "redo": handler(NoFields, _redo),
    "set_dice": handler(SetDice, _set_dice),
    "amend_roll": handler(AmendRoll, _amend_roll),
}
