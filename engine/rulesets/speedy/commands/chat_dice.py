"""Ordinary dice rolled in the chat, kept so that a Hero Point can change them too."""

import re
from dataclasses import replace
from random import Random

from engine.core.dice import Dice
from engine.core.events import EVERYONE, Event
from engine.core.reading import tidy
from engine.core.ruleset import Context
from engine.core.words import Name, say
from engine.rulesets.speedy.model.state import Moment, State, Thrown
from engine.table.chat import lines
from engine.table.chat.dice.line import roll_line

_MOST_DICE = 40
_CHECK = re.compile(r"1?d20(?![0-9a-z])", re.IGNORECASE)


def keep(state: State, text: str, speaker: str | None, context: Context) -> State | None:
    if not 1 <= len(context.dice.rolled) <= _MOST_DICE:
        return None
    sides, faces, _ = zip(*context.dice.rolled, strict=True)
    who = state.units[speaker].label if speaker else Name(context.actor.name, "seat")
    roll = Thrown(who, say("Roll"), sides, faces, check=len(sides) == 1 and bool(_CHECK.match(tidy(text))))
    moment = Moment(context.new_id(), text, context.actor, False, (roll,), (), (), state.fight, state.questions, None)
    return replace(state, moment=replace(moment, in_chat=True))


def roll_again(state: State, moment: Moment, context: Context) -> State:
    """The same line with the moment's faces. Any further dice that those call for are new."""
    (roll,) = moment.rolls
    text = _CHECK.sub(rf"\g<0>{roll.shift:+}", tidy(moment.command), count=1) if roll.shift else moment.command
    rolled = roll_line(text, Dice(Random(context.dice.draw(range(2**32))), roll.faces))
    context.log(Event("rolls", say("{unit} rolls", unit=roll.who), EVERYONE, "title", aside=moment.command))
    for result in rolled.rolls if rolled else ():
        context.log(replace(lines.roll_line(result, EVERYONE), code="dice", style="row", data=()))
    return replace(state, moment=replace(moment, id=context.new_id()))
