"""A character's own values and counters. The rules never read them; its chat palette does."""

import re
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints

from engine.core import limits
from engine.core.errors import Unreadable
from engine.core.reading import Count, Label, Number, fold, tidy
from engine.core.words import say
from engine.rulesets.log_horizon.model.notation import Record

MOST_OWN_VALUES = 100


def _number_if_it_is_one(value: object) -> object:
    return int(tidy(value)) if isinstance(value, str) and re.fullmatch(r"[+-]?[0-9]{1,6}", tidy(value)) else value


def _usable(label: str) -> str:
    if not fold(label) or re.search(r"[{}｛｝\n]", label):
        raise Unreadable(say("A value needs a name, with no braces in it."))
    return label


OwnLabel = Annotated[Label, AfterValidator(_usable)]
Worth = Annotated[
    Number | Annotated[str, StringConstraints(strip_whitespace=True, max_length=limits.FORMULA_LENGTH)],
    BeforeValidator(_number_if_it_is_one),
]


class OwnValue(Record):
    """A number, or text such as "2D6+3". A `max` of 0 is none."""

    label: OwnLabel
    value: Worth = 0
    max: Count = 0


def _distinct(values: tuple[OwnValue, ...]) -> tuple[OwnValue, ...]:
    seen: set[str] = set()
    for own in values:
        if fold(own.label) in seen:
            raise Unreadable(say("“{key}” is given twice", key=own.label))
        seen.add(fold(own.label))
    return values


OwnValues = Annotated[tuple[OwnValue, ...], Field(max_length=MOST_OWN_VALUES), AfterValidator(_distinct)]
