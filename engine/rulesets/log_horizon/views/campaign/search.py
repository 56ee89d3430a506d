"""A search of the library, and its pages."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Generic, TypeVar

from pydantic import Field

from engine.core.reading import Count, Document, Label
from engine.core.words import Wording
from engine.ui.buttons import Act, act

T = TypeVar("T")
PAGE_SIZE = 24


class Search(Document):
    search: Label = ""
    page: Annotated[Count, Field(le=10_000)] = 0

    def again(self, dialog: str, **changes: object) -> Act:
        """The same dialog with these changes. None drops a field."""
        return act(**{"open": dialog} | self.model_dump(exclude_defaults=True, by_alias=True) | changes)


@dataclass(frozen=True, slots=True)
class Page(Generic[T]):
    entries: tuple[T, ...]
    number: int
    pages: int
    total: int
    # Why there is nothing to list, where the search is not the cause.
    shortage: Wording | None = None


def page_of(entries: Sequence[T], number: int, shortage: Wording | None = None) -> Page[T]:
    pages = max(1, -(-len(entries) // PAGE_SIZE))
    number = min(number, pages - 1)
    return Page(tuple(entries[number * PAGE_SIZE :][:PAGE_SIZE]), number, pages, len(entries), shortage)
