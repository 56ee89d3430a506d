"""The GM's authority over the dice: setting or rerolling any roll."""

import json
from collections import deque
from typing import Annotated

from pydantic import BeforeValidator, Field

from engine.core import limits
from engine.core.copies import replace
from engine.core.dice import Cast
from engine.core.errors import Refusal
from engine.core.events import EVERYONE, GM_ONLY, Event
from engine.core.reading import Count, Document, tidy
from engine.core.ruleset import Context, Handler, handler
from engine.core.words import say
from engine.table.actions import joining, play_command
from engine.table.state import Table
from engine.table.undo import taken_back


def _typed_faces(value: object) -> object:
    return tidy(value).replace(",", " ").replace("、", " ").split() if isinstance(value, str) else value


Face = Annotated[Count, Field(ge=1)]
Faces = Annotated[tuple[Face, ...], Field(max_length=limits.DICE), BeforeValidator(_typed_faces)]
FaceOrBlank = Annotated[Face | None, BeforeValidator(lambda value: None if str(value).strip() == "" else value)]


class SetDice(Document):
    faces: Faces = ()
    secret: bool = False
    # If it is given, a face that such a die cannot show is refused.
    sides: Face | None = None


class AmendRoll(Document):
    """`faces` follows the dice of the last roll. A die with no face is rolled again."""

    faces: Annotated[tuple[FaceOrBlank, ...], Field(max_length=limits.DICE)] = ()
    # The roll that the GM was looking at, so that a newer one is not changed by mistake.
    seq: Count | None = None


def log_set_faces(faces: tuple[int, ...], context: Context, secret: bool = False) -> None:
    words = say("The GM secretly sets the next dice.") if secret else say("The GM sets the next dice.")
    context.log(Event("set_dice", words, GM_ONLY if secret else EVERYONE, "override", faces))


def _must_show(sides: int, face: int) -> None:
    if face > sides:
        raise Refusal("impossible_face", say("A d{sides} cannot show {face}.", sides=sides, face=face))


def _set_dice(table: Table, command: SetDice, context: Context) -> Table:
    context.actor.must_be_gm()
    if command.faces:
        if command.sides:
            _must_show(command.sides, max(command.faces))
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
        _must_show(die.sides, face)
    words = say("The GM changes the last roll.") if any(command.faces) else say("The GM rerolls the last roll.")
    action = table.history_of(roll.scene).undo
    spans = [(max(start, roll.before), end) for start, end in (action.spans if action else ()) if end > roll.before]
    context.log(Event("amend_roll", words, EVERYONE, "override"))
    changed = zip(roll.dice, faces, roll.purposes or [""] * len(faces), strict=True)
    context.dice.kept = [Cast(die.sides, face, purpose) for die, face, purpose in changed]
    context.dice.kept += roll.draws if any(command.faces) else ()
    context.dice.amending, context.dice.drawn = True, []
    again = replace(context, actor=roll.actor, force=roll.forced, joins_last_action=True)
    # If a cue rolled them, it stays fired.
    past = replace(taken_back(table, spans, roll.scene, context), scenes=table.scenes, prepared=table.prepared)
    amended = play_command(past, roll.scene, json.loads(roll.command), again)
    if action and spans:
        # Even if it now changes nothing, since the first outcome has been taken back.
        amended = joining(amended, roll.scene, action, context)
    context.dice.amending = False
    return replace(amended, last_roll=amended.last_roll and replace(amended.last_roll, before=roll.before))


HANDLERS: dict[str, Handler[Table]] = {
    "set_dice": handler(SetDice, _set_dice),
    "amend_roll": handler(AmendRoll, _amend_roll),
}
