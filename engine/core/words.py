"""Words are keys: the engine says what happened, and the app words it in each viewer's language.

A phrase's key is its English text, so a stored log line still reads after its translation is gone.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from engine.core.copies import frozen
from engine.core.shipped import has_marks, unmarked


@dataclass(frozen=True, slots=True)
class Name:
    """A unit's name, which the page colours by its side."""

    name: str
    side: str


@frozen(slots=True)
class Phrase:
    key: str
    data: tuple[tuple[str, "Wording"], ...] = ()

    def __str__(self) -> str:
        return plain(self)


@frozen(slots=True)
class Series:
    """Several things in a row. With no separator they are joined as the viewer's language joins a list."""

    items: tuple["Wording", ...]
    separator: str | None = None


# A bare string is a user's own text, or notation such as "2+2D": only shipped words in it are translated.
Wording: TypeAlias = str | int | Name | Phrase | Series
# Finding a frozen value again is several times as fast as making it.
_bare = lru_cache(2048)(Phrase)


def say(key: str, /, **data: Wording) -> Phrase:
    """The key must be a literal, so that it can be found for translation: say("{unit} is hit", unit=name)."""
    return Phrase(key, tuple(data.items())) if data else _bare(key)


def term(key: str) -> Phrase:
    """A game term known only at run time, such as a tag. It is translated where a catalogue has it."""
    return _bare(key)


def series(*items: Wording | None, separator: str | None = None) -> Series:
    """Join the items, leaving out the empty ones."""
    return Series(tuple(item for item in items if item is not None and item != ""), separator)


def plain(wording: Wording, translate: Callable[[str], str] = unmarked, comma: str = ", ") -> str:
    """The wording as plain text, by default in English. `translate` is given keys, and text with shipped words."""
    match wording:
        case Phrase(key, ()):
            return translate(key)
        case Phrase(key, data):
            return translate(key).format_map({name: plain(value, translate, comma) for name, value in data})
        case Name(text) | str(text):
            return translate(text) if has_marks(text) else text
        case Series(items, separator):
            return (comma if separator is None else separator).join(plain(item, translate, comma) for item in items)
        case _:
            return str(wording)
