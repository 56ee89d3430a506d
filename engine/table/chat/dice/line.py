"""A typed line: an optional repeat, an optional S, the command, and after a space a comment."""

import re
from collections.abc import Callable
from typing import NamedTuple

from engine.core.dice import Dice
from engine.core.errors import Refusal
from engine.core.words import say
from engine.table.chat.dice.choice import parse_choice
from engine.table.chat.dice.grammar import notation, parse
from engine.table.chat.dice.rerolls import parse_rerolls
from engine.table.chat.dice.results import Roll, Rolled
from engine.table.chat.dice.roller import Roller

MOST_REPEATS = 100

# A typed × has become * by now.
_REPEAT = re.compile(r"(S?)(?:REPEAT|REP|X|\*)([0-9]{1,9})")


class _Command(NamedTuple):
    roll: Callable[[Roller], Roll]
    secret: bool


class Repeat(NamedTuple):
    counts: tuple[int, ...]
    secret: bool

    @property
    def fault(self) -> Refusal | None:
        """To be raised only if a command follows, since "x0 chance" is talk."""
        if len(self.counts) > 1:
            return Refusal("nested_repeat", say("A repeat cannot be repeated."))
        if not 1 <= self.counts[0] <= MOST_REPEATS:
            return Refusal("too_many_repeats", say("A roll repeats from 1 to {most} times.", most=MOST_REPEATS))
        return None


def split_repeat(text: str) -> tuple[Repeat | None, str]:
    """The repeat that a line begins with, and the rest of it."""
    words = text.split()
    found: list[re.Match[str]] = []
    while len(found) < len(words) - 1 and (repeat := _REPEAT.fullmatch(notation(words[len(found)]))):
        found.append(repeat)
    if not found:
        return None, text.lstrip()
    return Repeat(tuple(int(one[2]) for one in found), any(one[1] for one in found)), text.split(None, len(found))[-1]


def roll_line(text: str, dice: Dice) -> Rolled | None:
    """Roll the line. None means that it is no dice command; one that is past a limit is refused."""
    repeat, rest = split_repeat(text)
    if not rest or (command := _command(rest)) is None:
        return None
    if repeat and repeat.fault:
        raise repeat.fault
    roller = Roller(dice)
    rolls = tuple(command.roll(roller) for _ in range(repeat.counts[0] if repeat else 1))
    return Rolled(rolls, command.secret or bool(repeat and repeat.secret))


def _command(text: str) -> _Command | None:
    if (choice := parse_choice(text)) is not None:
        return _Command(choice.roll, choice.secret)
    word = notation(text.split(maxsplit=1)[0])
    if (rerolls := parse_rerolls(word.removeprefix("S"))) is not None:
        return _Command(rerolls.roll, word.startswith("S"))
    tree = parse(word.removeprefix("S"))
    return None if tree is None else _Command(lambda roller: roller.roll(tree), word.startswith("S"))
