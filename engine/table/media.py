"""Handouts and music."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from engine.ruleset import Handler

if TYPE_CHECKING:
    from engine.table.state import Table


@dataclass(frozen=True, slots=True)
class Media:
    pass


HANDLERS: dict[str, Handler["Table"]] = {}
