"""A unit's chat palette: lines to send, headings among them, and values of its own."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from engine.core.memo import per_table
from engine.core.ruleset import AnyRuleset
from engine.table.chat.labels import meaning

_DEFINITION = re.compile(r"[/／]{2}([^=＝]+)[=＝](.*)")
_HEADING_MARKS = "#＃○●■□◆◇▼▽"


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    heading: bool = False


@per_table
def palettes(ruleset: AnyRuleset, state: Any) -> dict[str, str]:
    """Every unit's palette. One is shown only to whoever controls its unit."""
    units = ruleset.export(state).get("units", {})
    return {unit: fields.get("palette", "") for unit, fields in units.items()}


def lines(palette: str) -> Iterator[Line]:
    for text in filter(None, map(str.strip, palette.splitlines())):
        if text[0] in _HEADING_MARKS:
            yield Line(text.strip(_HEADING_MARKS + " 　"), heading=True)
        elif not _DEFINITION.fullmatch(text):
            yield Line(text)


def definitions(palette: str) -> dict[str, str]:
    """The values set by lines such as //Sword=2D6+4."""
    found = (_DEFINITION.fullmatch(text.strip()) for text in palette.splitlines())
    return {meaning(line[1]): line[2].strip() for line in found if line}
