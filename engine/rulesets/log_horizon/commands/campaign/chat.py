"""The tables in chat, as BCDice users type them: PCT3+1, CTRS5$, and the words of the GM's own tables."""

import re
from collections.abc import Callable
from functools import partial

from engine.core.errors import Refusal
from engine.core.events import EVERYONE, Event
from engine.core.reading import fold, tidy
from engine.core.ruleset import Context
from engine.core.words import Wording, say, series
from engine.rulesets.log_horizon.campaign.goods import loot
from engine.rulesets.log_horizon.campaign.play import exhaustion, printed_tables, random_tables
from engine.rulesets.log_horizon.campaign.play.printed_tables import Asked
from engine.rulesets.log_horizon.campaign.play.random_tables import RandomTable
from engine.rulesets.log_horizon.model.formulas import Amount
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.tables import treasure
from engine.rulesets.log_horizon.model.tables.printed import INVENTION_PARTS, PRINTED
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.threads import as_met_by, with_one_in_view
from engine.rulesets.log_horizon.rules.resolution.flow import finish
from engine.rulesets.log_horizon.rules.resolution.game import Game

_MODIFIERS = r"(?P<modifiers>(?:[+-][0-9]{1,6}){0,20})"
_RANKED = rf"(?P<rank>[0-9]{{1,4}})?{_MODIFIERS}"
_WITH_A_FACE = rf"{_RANKED}(?:\$(?P<face>[0-9]{{1,3}}))?"
# What may follow a word of each kind, and an example of it.
_FORMS = {
    "bare": (_RANKED, "3+1"),
    "exhaustion": (_WITH_A_FACE, "3+1"),
    "exploration": (_WITH_A_FACE, "3+1"),
    "treasure": (rf"{_RANKED}(?P<average>\$)?", "3+1"),
    "instrument": ("(?P<rank>[1-6])?", "3"),
    "invention": (f"(?P<parts>[{INVENTION_PARTS}]{{0,20}})", "ALT"),
    "d66": ("", ""),
    "parts": ("", ""),
    # MGR with no grade, or with one that has no table.
    "graded": ("(?!)", "1"),
}
_KINDS = {word: str(printed.kind) for word, printed in PRINTED.items()} | dict.fromkeys(exhaustion.WORDS, "exhaustion")
_KINDS |= {"CT": "bare", "TRS": "bare", "IAT": "invention", "MGR": "graded"}
_WORD = re.compile("|".join(sorted(_KINDS, key=len, reverse=True)))
# It goes on as a command would, and not as a sentence does.
_MEANT = re.compile(r"(?:[0-9+$*/{]|-[0-9{(]|-$)(?![^ぁ-ん]*[ぁ-ん?,.]$|[0-9]*[ぁ-ん])")
_SPACED_MODIFIER = re.compile(r" ?([+-]) ?(?=[0-9])")
# "PCT 3+1": a rank that is all the rest of the line is no comment.
_SPACED_RANK = re.compile(rf"(?i)^(S?(?:{_WORD.pattern})) (?=[0-9][-+$0-9]*$)")
_OWN = re.compile(rf"(?P<name>.+?){_MODIFIERS}")
# A word this short may be an ordinary one: "ect", "mgr".
_SHORT = 3

Roll = Callable[[State, Unit | None, Context], State]


def command(state: State, text: str, unit_id: str | None, context: Context) -> State | None:
    line = _SPACED_MODIFIER.sub(r"\1", re.sub("ー(?=[0-9])", "-", tidy(text[:400])))
    word, _, comment = _SPACED_RANK.sub(r"\1", line).partition(" ")
    own = [table for table in random_tables.of_library(context.library).values() if table.command]
    own = [table for table in own if not table.supplies]
    roll = _own_table(word, bool(comment), own) or _game_table(word, bool(comment))
    if roll is None and word[:1] in ("S", "s"):
        # Only a capital S makes a plain word secret, or a table called "now" would swallow "snow".
        plain = word.isascii() and word.isalpha() and word[0] == "s"
        roll = (None if plain else _own_table(word[1:], bool(comment), own)) or _game_table(word[1:], True)
        if roll is not None:
            context.secret = context.private = True
    return None if roll is None else roll(state, state.units.get(unit_id or ""), context)


def _sum(modifiers: str) -> int:
    return sum(map(int, re.findall(r"[+-][0-9]+", modifiers)))


def _misspelt(word: str, example: str) -> Refusal:
    if hole := re.search(r"\{([^{}]*)", word):
        words = say("“{label}” has no value. Speak as a character that has it.", label=hole[1][:80])
        return Refusal("unknown_label", words)
    words = say("“{text}” cannot be rolled. That table is typed as {example}.", text=word[:80], example=example)
    return Refusal("bad_table_roll", words)


def _own_table(word: str, in_a_sentence: bool, tables: list[RandomTable]) -> Roll | None:
    """Before other words it must be spelt as the GM spelt it, or in capitals."""
    found = _OWN.fullmatch(word)
    for table in tables:
        name = tidy(table.command)
        whole = name.casefold() == word.casefold()
        if found and (whole or (fold(name) == fold(found["name"]) and not word.endswith("-"))):
            talk = in_a_sentence and word.isalpha() and word not in (name, name.upper())
            return None if talk else partial(_own, table, 0 if whole else _sum(found["modifiers"]))
    for table in tables:
        name = tidy(table.command)
        if word.casefold().startswith(name.casefold()) and re.match(r"[+$]|-[0-9{(]", word[len(name) :]):
            raise _misspelt(word, f"{name}+1")
    return None


def _game_table(typed: str, in_a_sentence: bool) -> Roll | None:
    start = _WORD.match(typed.upper())
    if start is None or (in_a_sentence and len(typed) <= _SHORT and typed.isalpha() and not typed.isupper()):
        return None
    word, rest, kind = start[0], typed.upper()[start.end() :], _KINDS[start[0]]
    form, example = _FORMS[kind]
    if (found := re.fullmatch(form, rest)) is None:
        if _MEANT.match(rest) or not (rest or in_a_sentence):
            raise _misspelt(typed, word + example)
        return None
    given = {name: value for name, value in found.groupdict().items() if value}
    rank, face = (int(given[name]) if name in given else None for name in ("rank", "face"))
    parts = tuple(INVENTION_PARTS.index(letter) + 1 for letter in given.get("parts", ""))
    fixed = treasure.AVERAGE_ROLL if "average" in given else face
    asked = Asked(word, rank, _sum(given.get("modifiers", "")), fixed, parts)
    if kind in ("treasure", "exploration") and rank is None and not asked.modifier and face is None:
        raise Refusal("no_rank", say("Add a rank, as in {example}.", example=word + "3"))
    return partial({"exhaustion": _exhaustion, "bare": _bare}.get(kind, _printed), asked)


def _report(context: Context, title: Wording, faces: tuple[int, ...], total: int | None, result: Wording) -> None:
    data = (*(() if total is None else (("total", total),)), ("critical", 0), ("fumble", 0))
    context.log(Event("table", title, EVERYONE, "title"))
    context.log(Event("roll", result, EVERYONE, "row", faces, "" if total is None else total, data=data))


def _exhaustion(asked: Asked, state: State, speaker: Unit | None, context: Context) -> State:
    """Typed as a PC, it is that PC's roll: its bonuses and the Exhaustion Counter count, and it takes the loss.

    A secret or whispered one takes nothing, since the sheet would give it away.
    """
    unit = speaker if speaker and speaker.is_pc else None
    rank = asked.rank if asked.rank is not None else unit.rank if unit else 1
    bonus = loot.roll_bonus(state, unit, "exhaustion_roll")
    faces = () if asked.fixed is not None else context.dice.roll(max(1, 1 + bonus.dice))
    total = sum(faces) + (asked.fixed or 0) + asked.modifier + bonus.flat
    total += state.session.exhaustion_counter if unit else 0
    if kind := exhaustion.WORDS.get(asked.word):
        title, (losses, words) = exhaustion.TITLES[kind], exhaustion.outcome(context.library, kind, rank, total)
    else:
        title, (losses, words) = PRINTED[asked.word].title, printed_tables.toll(context.library, asked, total)
    met = as_met_by(state, unit.id) if unit else state
    suffers = unit is not None and not (context.private or met.flow.prompts)
    result = series(unit.named if unit and suffers else None, words, separator=": ")
    _report(context, title, faces, total, result)
    if not (unit and suffers and any(losses)):
        return state
    game = Game(met, context)
    exhaustion.suffer(game, unit.id, losses)
    return with_one_in_view(finish(game))


def _printed(asked: Asked, state: State, _: Unit | None, context: Context) -> State:
    """It only looks the table up: the GM gives the Prizes."""
    faces, total, rows = printed_tables.roll(asked, context.dice)
    result = printed_tables.result(asked, rows, printed_tables.supplier(context.library, asked.word))
    _report(context, PRINTED[asked.word].title, faces, total, result)
    return state


def _bare(asked: Asked, state: State, _: Unit | None, context: Context) -> State:
    faces = context.dice.roll(1 if asked.word == "CT" else 2)
    if asked.word == "CT":
        _report(context, say("Exhaustion Roll"), faces, sum(faces) + asked.modifier, "1D")
    else:
        _report(context, say("Treasure Roll"), faces, treasure.index(sum(faces), asked.rank or 0, asked.modifier), "2D")
    return state


def _own(table: RandomTable, modifier: int, state: State, _: Unit | None, context: Context) -> State:
    roll = random_tables.roll(table, context.dice, Amount(modifier))
    _report(context, table.name, roll.faces, roll.total, roll.row.text)
    return state
