"""The tables in chat, as BCDice users type them: PCT3+1, CTRS5$, and the words of the GM's own tables."""

import re
from dataclasses import dataclass
from itertools import product

from engine.core.errors import Refusal
from engine.core.events import EVERYONE, Audience, Event
from engine.core.reading import fold, tidy
from engine.core.ruleset import Context
from engine.core.words import Wording, say, series
from engine.rulesets.log_horizon.campaign.goods import loot
from engine.rulesets.log_horizon.campaign.play import exhaustion, random_tables
from engine.rulesets.log_horizon.commands.campaign.random_tables import RollTable, rolled
from engine.rulesets.log_horizon.model.formulas import Amount
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.tables import exhaustion as tables
from engine.rulesets.log_horizon.model.tables import treasure
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.threads import as_met_by, with_one_in_view
from engine.rulesets.log_horizon.rules.resolution.flow import finish
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.table.chat.dice.line import MOST_REPEATS

EXHAUSTION = dict(zip(("PCT", "ECT", "GCT", "CCT"), tables.KINDS, strict=True))
TREASURE = dict(zip(("CTRS", "MTRS", "ITRS"), loot.TABLES, strict=True))
_MODIFIERS = r"(?:[+-][0-9]{1,6}){0,20}"
_COMMAND = re.compile(rf"(S?)([PEGC]?CT|[CMI]?TRS)([0-9]{{1,4}})?({_MODIFIERS})(?:(\$)([0-9]{{1,3}})?)?")
_SPACED_MODIFIER = re.compile(r" ?([+-]) ?(?=[0-9])")
_REPEAT = re.compile(r"(?i)(?:repeat|rep|[x×])([0-9]{1,9}) ")
_OWN = re.compile(rf"(.+?)({_MODIFIERS})")


@dataclass(frozen=True, slots=True)
class Typed:
    word: str
    rank: int | None
    modifier: int
    # After a dollar sign nothing is rolled: the die shows `face`, or a Treasure Roll is 7.
    fixed: bool
    face: int | None
    audience: Audience


def _sum(modifiers: str) -> int:
    return sum(map(int, re.findall(r"[+-][0-9]+", modifiers)))


def _report(
    context: Context, typed: Typed, title: Wording, faces: tuple[int, ...], total: int, result: Wording
) -> None:
    context.log(Event("table", title, typed.audience, "title", aside=context.actor.name))
    data = (("total", total), ("critical", 0), ("fumble", 0))
    context.log(Event("roll", result, typed.audience, "row", faces, total, data=data))


def _needs_rank(typed: Typed) -> Refusal:
    return Refusal("no_rank", say("Add a rank, as in {example}.", example=typed.word + "3"))


def _exhaustion(state: State, typed: Typed, unit: Unit | None, context: Context) -> State:
    """Typed as a PC, it is that PC's roll: its bonuses and the Exhaustion Counter count, and it takes the loss.

    A secret or whispered one takes nothing, since the sheet would give it away.
    """
    kind, rank = EXHAUSTION[typed.word], typed.rank if typed.rank is not None else unit.rank if unit else 1
    bonus = loot.roll_bonus(state, unit, "exhaustion_roll")
    faces = () if typed.face is not None else context.dice.roll(max(1, 1 + bonus.dice))
    total = sum(faces) + (typed.face or 0) + typed.modifier + bonus.flat
    total += state.session.exhaustion_counter if unit else 0
    losses, words = exhaustion.outcome(context.library, kind, rank, total)
    met = as_met_by(state, unit.id) if unit else state
    suffers = unit is not None and typed.audience == EVERYONE and not (context.private or met.flow.prompts)
    result = series(unit.named if unit and suffers else None, words, separator=": ")
    _report(context, typed, exhaustion.TITLES[kind], faces, total, result)
    if not (unit and suffers and any(losses)):
        return state
    game = Game(met, context)
    exhaustion.suffer(game, unit.id, losses)
    return with_one_in_view(finish(game))


def _treasure(typed: Typed, context: Context) -> None:
    """With no rank, the modifier is the row itself. It only looks the table up: the GM gives the Prizes."""
    if typed.rank is None and not typed.modifier:
        raise _needs_rank(typed)
    faces = () if typed.fixed or typed.rank is None else context.dice.roll(2)
    roll = treasure.AVERAGE_ROLL if typed.fixed else sum(faces)
    row, table = treasure.index(roll, typed.rank or 0, typed.modifier), TREASURE[typed.word]
    value = treasure.gold(row)
    if value is None:
        result: Wording = say("Off the table: the GM names the value.")
    else:
        items, coins = loot.treasure_worth(table, value, typed.rank or max(1, (row - treasure.AVERAGE_ROLL) // 5))
        result = series(loot.listed(items, coins), say("worth {value} G", value=value) if items else None)
    _report(context, typed, loot.table_title(table), faces, row, result)


def _bare(typed: Typed, context: Context) -> None:
    faces = context.dice.roll(1 if typed.word == "CT" else 2)
    if typed.word == "CT":
        _report(context, typed, say("Exhaustion Roll"), faces, sum(faces) + typed.modifier, "1D")
    else:
        row = treasure.index(sum(faces), typed.rank or 0, typed.modifier)
        _report(context, typed, say("Treasure Roll"), faces, row, "2D")


def _own_table(state: State, word: str, context: Context) -> State | None:
    found = _OWN.fullmatch(word)
    if found is None:
        return None
    own = [(entry, table) for entry, table in random_tables.of_library(context.library).items() if table.command]
    # Only a capital S makes it secret, or a table called "now" would swallow the word "snow".
    readings = [(found[1], EVERYONE), (found[1].removeprefix("S"), Audience(seats=(context.actor.seat,)))]
    for (name, audience), (entry, table) in product(readings, own):
        if fold(table.command) == fold(name):
            command = RollTable.model_construct(entry=entry, modifier=Amount(_sum(found[2])))
            return rolled(state, table, command, audience, context)
    return None


def command(state: State, text: str, unit_id: str | None, context: Context) -> State | None:
    line = _SPACED_MODIFIER.sub(r"\1", tidy(text[:400]))
    repeat = _REPEAT.match(line)
    times = int(repeat[1]) if repeat else 1
    if not 1 <= times <= MOST_REPEATS:
        return None
    for _ in range(times):
        after = _once(state, line[repeat.end() :] if repeat else line, unit_id, context)
        if after is None:
            return None
        state = after
    return state


def _once(state: State, line: str, unit_id: str | None, context: Context) -> State | None:
    word, _, comment = line.partition(" ")
    found = _COMMAND.fullmatch(word.upper().replace("ー", "-"))
    # "sect" and "ect." open sentences too.
    if found is None or (word.isalpha() and not word.isupper() and (comment or found[1])):
        return None if comment else _own_table(state, word, context)
    private = Audience(seats=(context.actor.seat,))
    rank, face = (None if number is None else int(number) for number in (found[3], found[6]))
    typed = Typed(found[2], rank, _sum(found[4]), bool(found[5]), face, private if found[1] else EVERYONE)
    if typed.word in EXHAUSTION:
        unit = state.units.get(unit_id or "")
        return _exhaustion(state, typed, unit if unit and unit.is_pc else None, context)
    if typed.word in TREASURE:
        _treasure(typed, context)
    else:
        _bare(typed, context)
    return state
