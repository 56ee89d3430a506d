"""The dice bot's commands: !r incredible, !roll excellent good, !r 3d6 and !init Wick 8."""

import re
from dataclasses import replace

from engine.core.errors import Refusal
from engine.core.events import EVERYONE, Event
from engine.core.reading import Document, Id, Label, Number, read, spelling, tidy
from engine.core.ruleset import Context
from engine.core.words import Wording, say, series
from engine.rulesets.boardless.notation import parse
from engine.rulesets.boardless.roster import controlled, look_up, may_bring
from engine.rulesets.ranks.model.chart import RANKS, not_a_rank, rank_named
from engine.rulesets.ranks.model.encounter import StatName
from engine.rulesets.ranks.model.state import State
from engine.rulesets.ranks.model.units import STATS, Unit
from engine.rulesets.ranks.rules import initiative, rolls, roster, turns

_COMMAND = re.compile(r"[!！]\s*(\w+)(?:\s+(.*))?", re.DOTALL)
_ENTRY = re.compile(r"(.*?)[\s,:]*(?:(?<![^\s,:])([-−]?\d+))?", re.DOTALL)


class Check(Document):
    unit: Id
    stat: StatName


class Entry(Document):
    name: Label
    number: Number | None = None


def command(state: State, text: str, speaker: str | None, context: Context) -> State | None:
    match = _COMMAND.fullmatch(text.strip())
    if match is None:
        return None
    word, rest = tidy(match[1]).lower(), match[2] or ""
    unit = state.units.get(speaker or "")
    if word in ("r", "roll"):
        return _roll(state, rest, unit, context)
    if word == "init":
        return turns.keep_going(_enter(state, rest, unit, context), context)
    return None


def check(state: State, command: Check, context: Context) -> State:
    return _roll(state, command.stat, controlled(state.units, command.unit, context.actor), context)


def _roll(state: State, text: str, unit: Unit | None, context: Context) -> State:
    heading = Event("rolls", say("{unit} rolls", unit=rolls.roller(unit, context)), EVERYONE, "title")
    if (throw := parse(text)) is not None and throw.sides:
        faces = throw.roll(context.dice)
        context.log(heading, Event("dice", tidy(text), EVERYONE, "row", faces, sum(faces) + throw.bonus))
        return state
    words = re.findall(r"shift[ -]?(?:0|zero)|[^\s,、]+", tidy(text).lower())
    if not 1 <= len(words) <= len(RANKS):
        raise Refusal("invalid", say("Name from 1 to {most} ranks, as in: !roll excellent good", most=len(RANKS)))
    context.log(heading)
    for word in words:
        rank, label = _rank(word, unit)
        state, rolled = rolls.roll(state, unit, "check", rank, context)
        context.log(rolls.line(state, rolled, label))
    return state


def _rank(word: str, unit: Unit | None) -> tuple[int, Wording]:
    stat = next((stat for stat in STATS if spelling((stat,), word)), None)
    if stat and unit:
        return unit.rank(stat), STATS[stat]
    if stat:
        raise Refusal("no_speaker", say("Speak as a character to roll one of their stats."))
    if (rank := rank_named(word)) is None:
        raise Refusal("invalid", not_a_rank(word))
    return rank, "d100"


def _enter(state: State, text: str, speaker: Unit | None, context: Context) -> State:
    if not text.strip():
        listed = [series(unit.label, unit.initiative, separator=" ") for unit in initiative.order(state)]
        context.log(Event("initiative", say("Initiative: {units}", units=series(*listed)), EVERYONE))
        return state
    match, names = _ENTRY.fullmatch(text.strip()[:200]), [unit.name for unit in state.units.values()]
    # A name may itself end in a number, as "Guard 2" does.
    whole_name = match is None or look_up(state.units, context.meant(names, text)) is not None
    fields = {"name": text} if whole_name or match is None else {"name": match[1], "number": match[2]}
    entry = read(Entry, fields)
    name = context.meant(names, entry.name) or (speaker.id if speaker else "")
    if look_up(state.units, name) is None:
        if not name or entry.number is None:
            raise Refusal("invalid", say("Give a name and a number, as in: !init Wick 8"))
        may_bring(context.actor, state.characters_each)
        state, unit = roster.join(state, Unit(id="", name=name, side="party", initiative=entry.number), context)
    else:
        unit = controlled(state.units, name, context.actor)
        if not context.actor.gm:
            context.uphold(initiative.initiative_objections(unit))
    if entry.number is None:
        return initiative.break_ties(initiative.roll_initiative(state, unit, context), context)
    context.log(
        Event("initiative", say("{unit} is on the list at {number}.", unit=unit.label, number=entry.number), EVERYONE)
    )
    return initiative.break_ties(state.put(replace(unit, initiative=entry.number, roll_offs=())), context)
