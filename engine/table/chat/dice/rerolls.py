"""Dice that roll again: 2R6>=5 adds a die for each that meets its mark, and 2U6[6] adds to the same die."""

import re
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from engine.core import limits
from engine.core.errors import Refusal
from engine.core.words import say
from engine.table.chat.dice.grammar import parse
from engine.table.chat.dice.results import Pool, Roll, Working
from engine.table.chat.dice.roller import COMPARISONS, Roller

_TERM = r"[0-9]+|\([-+*/0-9()]+\)"
_SUM = r"[-+*/0-9()]+"
_COMPARISON = "|".join(sorted(COMPARISONS, key=len, reverse=True))
_HANDFUL = re.compile(rf"\+?({_TERM})([RU])({_TERM})")
_REST = re.compile(
    rf"(?:\[(?P<when>{_COMPARISON})?(?P<mark>{_SUM})\])?(?P<bonus>[+-]{_SUM})?"
    rf"(?:(?P<comparison>{_COMPARISON})(?P<target>{_SUM}))?(?:@(?P<late_when>{_COMPARISON})?(?P<late_mark>{_SUM}))?"
)


def _number(roller: Roller, text: str) -> int:
    tree = parse(f"C({text})")
    if tree is None:
        raise Refusal("bad_amount", say("“{text}” is not a number or a roll.", text=text[:80]))
    return roller.roll(tree).total or 0


def _test(roller: Roller, comparison: str, text: str) -> Callable[[int], bool]:
    meets, number = COMPARISONS[comparison], _number(roller, text)
    return lambda face: meets(face, number)


@dataclass(frozen=True, slots=True)
class Rerolls:
    """Its parts as they were typed. A die rolls again when its face compares with `mark` as `when` says."""

    letter: str
    handfuls: tuple[tuple[str, str], ...]
    when: str
    mark: str
    bonus: str
    comparison: str
    target: str

    def roll(self, roller: Roller) -> Roll:
        if not self.mark:
            example = "2R6>=5" if self.letter == "R" else "2U6[6]"
            raise Refusal("no_threshold", say("Say which faces roll again, as in {example}.", example=example))
        again = _test(roller, self.when, self.mark)
        hits = _test(roller, self.comparison, self.target) if self.target else None
        handfuls = [(_number(roller, count), _number(roller, sides)) for count, sides in self.handfuls]
        for count, sides in handfuls:
            roller.must_fit(count, sides)
            if all(map(again, range(1, sides + 1))):
                raise Refusal("endless_roll", say("Every face would roll again, so the roll would never end."))
        if self.letter == "R":
            return _more_dice(roller, handfuls, again, hits)
        return _higher_dice(roller, handfuls, again, hits, _number(roller, self.bonus or "0"))


def _more_dice(
    roller: Roller, handfuls: list[tuple[int, int]], again: Callable[[int], bool], hits: Callable[[int], bool] | None
) -> Roll:
    waiting, pools = deque(handfuls), []
    while waiting:
        count, sides = waiting.popleft()
        faces = roller.faces(count, sides)
        pools.append(Pool(faces, frozenset(place for place, face in enumerate(faces) if hits and not hits(face))))
        if more := sum(map(again, faces)):
            waiting.append((more, sides))
    if hits is None:
        return Roll(_joined(pools, "+"))
    return Roll(_joined(pools, "+"), sum(len(pool.faces) - len(pool.dropped) for pool in pools), counted=True)


def _higher_dice(
    roller: Roller,
    handfuls: list[tuple[int, int]],
    again: Callable[[int], bool],
    hits: Callable[[int], bool] | None,
    bonus: int,
) -> Roll:
    """The bonus counts for each die against a target, and once in the total."""
    pools = []
    for sides in (sides for count, sides in handfuls for _ in range(count)):
        faces = list(roller.faces(1, sides))
        while again(faces[-1]):
            faces += roller.faces(1, sides)
        pools.append(Pool(tuple(faces)))
    sums = [pool.total for pool in pools]
    working = _joined(pools, ",") + ((f"{bonus:+}",) if bonus else ())
    if hits is not None:
        return Roll(working, sum(hits(one + bonus) for one in sums), counted=True)
    return Roll(working, sum(sums) + bonus, highest=max(sums, default=0) + bonus)


def _joined(pools: list[Pool], separator: str) -> Working:
    parts: list[str | Pool] = []
    for pool in pools:
        parts += (separator, pool)
    return tuple(parts[1:])


def parse_rerolls(word: str) -> Rerolls | None:
    """`word` is in the dice's notation."""
    if len(word) > limits.FORMULA_LENGTH or word.startswith("+"):
        return None
    handfuls: list[re.Match[str]] = []
    position = 0
    while (found := _HANDFUL.match(word, position)) and (not handfuls or word[position] == "+"):
        handfuls.append(found)
        position = found.end()
    rest, letters = _REST.fullmatch(word, position), {found[2] for found in handfuls}
    if rest is None or len(letters) != 1 or (rest["mark"] and rest["late_mark"]):
        return None
    letter, when, mark = letters.pop(), rest["when"] or rest["late_when"], rest["mark"] or rest["late_mark"]
    if rest["bonus"] if letter == "R" else when:
        return None
    if letter == "R":
        when, mark = when or rest["comparison"], mark or rest["target"]
    dice = tuple((found[1], found[3]) for found in handfuls)
    return Rerolls(
        letter, dice, when or ">=", mark or "", *(rest[part] or "" for part in ("bonus", "comparison", "target"))
    )
