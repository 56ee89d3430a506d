"""The statuses, and how they are written: "Dazed", "Pursuit: 10", "Cancel (Flame): 5"."""

import re
from dataclasses import dataclass
from typing import Self

from engine.core.copies import frozen
from engine.core.errors import Unreadable
from engine.core.words import say
from engine.rulesets.log_horizon.model.formulas import RATED, ZERO, Amount, Formula
from engine.rulesets.log_horizon.model.notation import Notation
from engine.rulesets.log_horizon.model.vocabulary import tag_spelt, word_in

FALLEN = ("Incapacitated", "Dead")
LIFE = ("Fatigue", "Weakness", *FALLEN)
BAD = ("Staggered", "Dazed", "Rigor", "Confusion", "Decay", "Pursuit", "Afflicted", "Overconfident")
COMBAT = ("Regen", "Cancel", "Barrier")
OTHER = ("Swimming", "Flying", "Dual Wielding", "Hidden", "Identified", "Absent From Scene")
# A unit holds these as its `stage`, but an effect can give them like any other.
STAGES = ("Pre-Action", "Standby", "Post-Action")
STATUSES = (*LIFE, *BAD, *COMBAT, *OTHER)
GROUPS = {"Life Status": LIFE, "Bad Status": BAD, "Combat Status": COMBAT}
# No effect can keep these up. A Constant skill gives them once, as the scene starts.
USED_UP = ("Barrier", "Pursuit", "Incapacitated", "Dead", *STAGES)
CONDITIONAL = ("Weakness", "Cancel")


def _parts(text: str) -> tuple[str, tuple[str, ...], str]:
    found = re.fullmatch(r"([^(:0-9]*)(?:\(([^)]*)\))? ?:? ?(.*)", re.sub(r"^\[(.*)\]$", r"\1", text).strip())
    assert found
    name = word_in((*STATUSES, *STAGES), found[1].strip() or text)
    tags = tuple(tag_spelt(tag) for tag in re.split("[,、]", found[2] or "") if tag.strip())
    if name in RATED and not found[3]:
        raise Unreadable(say("{status} needs a rating, such as “{status}: 5”", status=name))
    if (found[3] and name not in RATED) or (tags and name not in CONDITIONAL):
        raise Unreadable(say("“{value}” has a rating or a condition that this status does not take", value=text))
    return name, tags, found[3]


def _written(name: str, tags: tuple[str, ...], rating: object) -> str:
    return name + (f" ({', '.join(tags)})" if tags else "") + (f": {rating}" if name in RATED else "")


@frozen(slots=True)
class Status(Notation):
    """A Weakness or a Cancel with `tags` applies to damage that has any one of them."""

    name: str
    rating: int = 0
    tags: tuple[str, ...] = ()

    @classmethod
    def parse(cls, text: str) -> Self:
        name, tags, rating = _parts(text)
        amount = Amount.parse(rating or "0")
        if amount.dice or amount.flat < 0:
            raise Unreadable(say("“{value}” is not a whole number", value=rating))
        return cls(name, amount.flat, tags)

    def __str__(self) -> str:
        return _written(self.name, self.tags, self.rating)


@dataclass(frozen=True, slots=True)
class StatusFormula(Notation):
    """A status as a skill gives it: "Barrier: Magic + SR x 5"."""

    name: str
    rating: Formula = ZERO
    tags: tuple[str, ...] = ()

    @classmethod
    def parse(cls, text: str) -> Self:
        name, tags, rating = _parts(text)
        return cls(name, Formula.parse(rating or "0"), tags)

    def __str__(self) -> str:
        return _written(self.name, self.tags, self.rating)
