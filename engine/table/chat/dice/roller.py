"""Rolling a parsed dice word. Where arithmetic could go either way, it goes BCDice's way."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

from engine.core import limits
from engine.core.dice import Dice
from engine.core.errors import Refusal
from engine.core.words import say
from engine.table.chat.dice.grammar import Node
from engine.table.chat.dice.results import Pool, Roll, Working

MOST_SIDES = 10_000
MOST_DICE_IN_A_LINE = 2_000
MOST_DIGITS = 15

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    **dict.fromkeys((">=", "=>"), operator.ge),
    **dict.fromkeys(("<=", "=<"), operator.le),
    **dict.fromkeys(("<>", "!=", "=!"), operator.ne),
    **dict.fromkeys(("=", "=="), operator.eq),
    ">": operator.gt,
    "<": operator.lt,
}


class Value(NamedTuple):
    number: int
    working: Working


class Roller:
    """Rolls the commands of one line, keeping count of its dice."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._spent = 0
        self._forgives_zero = False

    def roll(self, command: Node) -> Roll:
        parts: list[Any] = command.children
        self._forgives_zero = command.data == "added"
        match command.data:
            case "added":
                return self._added(*parts)
            case "check":
                return self._check(*parts)
            case "scattered":
                return self._scattered(*parts)
            case "d66":
                return self._d66(parts[0][-1])
            case _:
                return Roll(total=self._number(parts[0]))

    def faces(self, count: int, sides: int) -> tuple[int, ...]:
        self.must_fit(count, sides)
        self._spent += max(count, 0)
        return self._dice.roll(count, sides) if sides > 0 else (0,) * count

    def must_fit(self, count: int, sides: int) -> None:
        if count > limits.DICE:
            raise Refusal("too_many_dice", say("A roll has at most {most} dice.", most=limits.DICE))
        if self._spent + max(count, 0) > MOST_DICE_IN_A_LINE:
            raise Refusal("too_many_dice", say("One line rolls at most {most} dice.", most=MOST_DICE_IN_A_LINE))
        if sides > MOST_SIDES:
            raise Refusal("too_many_sides", say("A die has at most {most} sides.", most=MOST_SIDES))

    def _added(self, formula: Node, comparison: str | None, target: Node | None) -> Roll:
        total, working = self._value(formula)
        if comparison is None or target is None or target.data == "unknown":
            return Roll(working, total)
        return Roll(working, total, COMPARISONS[comparison](total, self._number(target)))

    def _check(self, count: Node, modifier: Node, _comparison: str | None, target: Node | None) -> Roll:
        """Log Horizon's check: two sixes are a critical, and nothing but ones is a fumble."""
        terms: list[Any] = modifier.children
        pairs = zip(terms[::2], terms[1::2], strict=True)
        bonus = sum(_signed(sign, self._number(term)) for sign, term in pairs)
        needed = None if target is None else self._number(target)
        pool = Pool(self.faces(self._number(count), 6))
        total = pool.total + bonus
        critical, fumble = pool.faces.count(6) >= 2, all(face == 1 for face in pool.faces)
        success = None if needed is None else critical or (not fumble and total >= needed)
        return Roll((pool, f"{bonus:+}") if bonus else (pool,), total, success, critical, fumble)

    def _scattered(self, scatter: Node, comparison: str | None, target: Node | None) -> Roll:
        """Dice that are not added up. With a target number, those that meet it are counted."""
        handfuls: list[Any] = scatter.children[::2]
        faces = tuple(face for handful in handfuls for face in self.faces(*map(self._number, handful.children)))
        if comparison is None or target is None:
            return Roll((Pool(faces),))
        needed, meets = self._number(target), COMPARISONS[comparison]
        missed = frozenset(place for place, face in enumerate(faces) if not meets(face, needed))
        return Roll((Pool(faces, missed),), len(faces) - len(missed), counted=True)

    def _d66(self, order: str) -> Roll:
        faces = self.faces(2, 6)
        tens, ones = faces if order == "N" else sorted(faces, reverse=order == "D")
        return Roll((Pool((tens, ones)),), tens * 10 + ones)

    def _number(self, node: Node) -> int:
        return self._value(node).number

    def _value(self, node: Node) -> Value:
        value = self._evaluate(node)
        if abs(value.number) >= 10**MOST_DIGITS:
            raise Refusal("number_too_large", say("A number has at most {most} digits.", most=MOST_DIGITS))
        return value

    def _evaluate(self, node: Node) -> Value:
        parts: list[Any] = node.children
        match node.data:
            case "number":
                return Value(int(parts[0]), (str(parts[0]),))
            case "bracket":
                inner = self._value(parts[0])
                return Value(inner.number, ("(", *inner.working, ")"))
            case "sign":
                inner = self._value(parts[1])
                return Value(_signed(parts[0], inner.number), (str(parts[0]), *inner.working))
            case "add":
                left, sign, right = self._value(parts[0]), str(parts[1]), self._value(parts[2])
                return Value(left.number + _signed(sign, right.number), (*left.working, sign, *right.working))
            case "multiply":
                left, right = map(self._value, parts)
                return Value(left.number * right.number, (*left.working, "×", *right.working))
            case "divide":
                left, right, rounding = self._value(parts[0]), self._value(parts[1]), str(parts[2] or "")
                quotient = self._quotient(left.number, right.number, rounding)
                return Value(quotient, (*left.working, "/", *right.working, rounding))
            case "die":
                return self._pool(1, *parts)
            case _:
                return self._pool(self._number(parts[0]), *parts[1:])

    def _quotient(self, dividend: int, divisor: int, rounding: str) -> int:
        if divisor == 0:
            # In a roll BCDice counts a division by zero as 1, and anywhere else as an error.
            if self._forgives_zero:
                return 1
            raise Refusal("division_by_zero", say("That divides by zero."))
        exact = Fraction(dividend, divisor)
        match rounding:
            case "U" | "C":
                return math.ceil(exact)
            case "R":
                return _signed("-" if exact < 0 else "+", math.floor(abs(exact) + Fraction(1, 2)))
            case _:
                return math.floor(exact)

    def _pool(self, count: int, die: Node | None, selection: Node | None) -> Value:
        sides = 6 if die is None else self._number(die)
        if sides == 66:
            digits = self.faces(count, 6) + self.faces(count, 6)
            faces = tuple(tens * 10 + ones for tens, ones in zip(digits[::2], digits[1::2], strict=True))
        else:
            faces = self.faces(count, sides)
        pool = Pool(faces, frozenset() if selection is None else self._dropped(faces, *selection.children))
        return Value(pool.total, (pool,))

    def _dropped(self, faces: tuple[int, ...], rule: Any, count: Any = None) -> frozenset[int]:
        named = 1 if count is None else max(self._number(count), 0)
        places = sorted(range(len(faces)), key=faces.__getitem__, reverse=rule in ("KH", "DH", "MAX"))
        return frozenset(places[:named] if rule in ("DH", "DL") else places[named:])


def _signed(sign: str, number: int) -> int:
    return -number if sign == "-" else number
