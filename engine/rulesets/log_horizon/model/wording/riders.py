"""Riders and conditions, in the book's short terms."""

from engine.core import limits
from engine.core.words import Wording, say, series, term
from engine.rulesets.log_horizon.model.conditions import (
    NUMBERED_RIDERS,
    Clause,
    Comparison,
    Condition,
    DiceRider,
    Has,
    Joined,
    Rider,
)
from engine.rulesets.log_horizon.model.wording import lines


def condition(written: Condition) -> Wording:
    return _clause(written.clause) if written else ""


def rider(taken: Rider) -> Wording:
    if taken.name in NUMBERED_RIDERS:
        return series(term(taken.name), taken.number, f"#{taken.ordinal}" if taken.ordinal > 1 else None, separator=" ")
    word = lines.stat(taken.word) if taken.name == "Extra" and taken.word else taken.word and lines.word(taken.word)
    return series(term(taken.name), word, separator=": ")


def _part(clause: Clause) -> Wording:
    bracketed = isinstance(clause, Joined) and clause.word != "not"
    return series("(", _clause(clause), ")", separator="") if bracketed else _clause(clause)


def _clause(clause: Clause) -> Wording:
    match clause:
        case Joined("not", (part,)):
            return say("not {condition}", condition=_part(part))
        case Joined(word, parts):
            joined, *others = map(_part, parts)
            for other in others:
                pair = {"first": joined, "second": other}
                joined = say("{first} or {second}", **pair) if word == "or" else say("{first} and {second}", **pair)
            return joined
        case Has(subject, words):
            return series(term(subject), series(*map(lines.word, words), separator=" / "), separator=": ")
        case Comparison(left, sign, right):
            return series(lines.formula(left), sign, lines.formula(right), separator=" ")
        case DiceRider(dice, least, most):
            return f"{dice}D: {least}" + ("" if most == least else "+" if most == limits.NUMBER else f"–{most}")
        case Rider():
            return rider(clause)
