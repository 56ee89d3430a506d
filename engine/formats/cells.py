"""Rows of a spreadsheet, saved as CSV or TSV or pasted as cells, under a header that may not be the first line."""

import csv
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

from engine.core import bulk, limits
from engine.core.errors import Refusal, TooLarge
from engine.core.words import say

ROWS = 20_000
_DELIMITERS = ",\t;|"
_TITLE_ROWS = 30
_SEPARATOR_HINT = re.compile(r"\Asep=.\n", re.IGNORECASE)
_LINE = re.compile(r".*\n|.+")


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    cells: dict[str, str]
    # Cells to the right of the last column, as an unquoted separator leaves them.
    overflows: bool


@dataclass(frozen=True, slots=True)
class Cells:
    columns: tuple[str, ...]
    unknown: tuple[str, ...]
    rows: tuple[Row, ...]


def read_cells(text: str, column: Callable[[str], str | None]) -> Cells | None:
    """`column` names the column that a heading stands for. None unless some early row has two known headings."""
    text = _SEPARATOR_HINT.sub("", text).replace("\0", "")
    candidates = (
        (len({column(cell) for cell in row[:200]} - {None}), -index, delimiter)
        for delimiter in _DELIMITERS
        for index, row in enumerate(_early_rows(text, delimiter))
    )
    known, above, delimiter = max(candidates, default=(0, 0, ""))
    if known < 2:
        return None
    if text.count(delimiter) > limits.JSON_VALUES:
        raise bulk.too_many(limits.JSON_VALUES)
    try:
        header, *body = islice(_reader(text, delimiter), -above, ROWS + 2 - above)
    except csv.Error as error:
        raise Refusal("unreadable", say("This is not valid CSV: {cause}", cause=str(error))) from None
    if len(body) > ROWS:
        raise TooLarge("too_large", say("The sheet has more than {most} rows.", most=ROWS))
    names = [column(cell) for cell in header]
    columns = tuple(name for name in names if name)
    if repeated := next((cell for cell, name in zip(header, names, strict=True) if columns.count(name) > 1), None):
        raise Refusal("invalid", say("The column “{name}” is given twice.", name=repeated.strip()[:80]))
    unknown = tuple(cell.strip() for cell, name in zip(header, names, strict=True) if cell.strip() and not name)
    rows = (
        _row(number, names, row)
        for number, row in enumerate(body, 2 - above)
        if row != header and any(cell.strip() for cell in row)
    )
    return Cells(columns, unknown, tuple(rows))


def _row(number: int, names: list[str | None], row: list[str]) -> Row:
    cells = {name: cell.strip() for name, cell in zip(names, row, strict=False) if name and cell.strip()}
    return Row(number, cells, any(cell.strip() for cell in row[len(names) :]))


def _reader(text: str, delimiter: str) -> Iterator[list[str]]:
    # StringIO would copy the whole text, at four bytes to a character.
    lines = (line[0] for line in _LINE.finditer(text))
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != "\t")


def _early_rows(text: str, delimiter: str) -> list[list[str]]:
    try:
        return list(islice(_reader(text[:50_000], delimiter), _TITLE_ROWS))
    except csv.Error:
        return []
