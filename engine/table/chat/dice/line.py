"""A typed line: an optional repeat, an optional S, the command, and after a space a comment."""

import re
from collections.abc import Callable
from typing import NamedTuple

from engine.core.dice import Dice
from engine.core.errors import Refusal
from engine.core.words import say
from engine.table.chat.dice.choice import parse_choice
from engine.table.chat.dice.grammar import notation, parse
from engine.table.chat.dice.results import Roll, Rolled
from engine.table.chat.dice.roller import Roller

MOST_REPEATS = 100

# A typed × has become * by now.
_REPEAT = re.compile(r"(S?)(?:REPEAT|REP|X|\*)([0-9]{1,9})")


class _Command(NamedTuple):
    roll: Callable[[Roller], Roll]
    secret: bool


def roll_line(text: str, dice: Dice) -> Rolled | None:
    """Roll the line. None means that it is no dice command; one that is past a limit is refused."""
    words = text.split()
    repeats: list[re.Match[str]] = []
    while len(repeats) < len(words) and (repeat := _REPEAT.fullmatch(notation(words[len(repeats)]))):
        repeats.append(repeat)
    if len(repeats) == len(words) or (command := _command(text.split(maxsplit=len(repeats))[-1])) is None:
        return None
    if len(repeats) > 1:
        raise Refusal("nested_repeat", say("A repeat cannot be repeated."))
    times = int(repeats[0][2]) if repeats else 1
    if not 1 <= times <= MOST_REPEATS:
        raise Refusal("too_many_repeats", say("A roll repeats from 1 to {most} times.", most=MOST_REPEATS))
    roller = Roller(dice)
    secret = command.secret or any(repeat[1] for repeat in repeats)
    return Rolled(tuple(command.roll(roller) for _ in range(times)), secret)


def _command(text: str) -> _Command | None:
    if (choice := parse_choice(text)) is not None:
        return _Command(choice.roll, choice.secret)
    word = notation(text.split(maxsplit=1)[0])
    tree = parse(word.removeprefix("S"))
    return None if tree is None else _Command(lambda roller: roller.roll(tree), word.startswith("S"))
