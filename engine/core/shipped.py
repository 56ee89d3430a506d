"""Shipped words: names and texts of our own content, which each viewer reads in their own language.

They are English between two invisible marks. The marks are part of the string, so they go wherever it goes: into a
copy's name, a log line, the journal, another process. What a person types has none, and is never looked up;
if one is pasted in all the same, it is dropped as the text is shown.
"""

import re
from collections.abc import Callable
from typing import Any

OPEN, CLOSE = "\u2063", "\u2064"
COPY_MARK = re.compile(r" ([A-Z]{1,2}|\d{1,3})$")
_SHIPPED = re.compile(f"{OPEN}([^{OPEN}{CLOSE}]*){CLOSE}")
# Escaped text has none of these, so a pair of marks round one was typed in two places, and has markup between.
_SHIPPED_IN_HTML = re.compile(f"{OPEN}([^{OPEN}{CLOSE}<>\"']*){CLOSE}")
# The rules know these by their names, so those stay bare, and are shown as terms.
_ENTRIES = ("skills", "items", "drops", "responses")


def ours(text: str) -> str:
    return text if not text or OPEN in text else f"{OPEN}{text}{CLOSE}"


def our_name(name: str) -> str:
    """The B of "Raider B" stays outside, where it is found and replaced as any copy's is."""
    stem = COPY_MARK.sub("", name)
    return ours(stem) + name[len(stem) :]


def as_typed(text: str) -> str:
    """It looks the same, but is no catalogue's key."""
    return text + CLOSE


def unmarked(text: str) -> str:
    """In English."""
    return text.replace(OPEN, "").replace(CLOSE, "")


def has_marks(text: str) -> bool:
    return CLOSE in text or OPEN in text


def localised(text: str, translate: Callable[[str], str], html: bool = False) -> str:
    if not has_marks(text):
        return text
    return unmarked((_SHIPPED_IN_HTML if html else _SHIPPED).sub(lambda found: translate(found[1]), text))


def marked(value: Any, key: str = "") -> Any:
    """A document of our own writing, with its names and texts marked."""
    if isinstance(value, dict):
        return {name: inner if name in _ENTRIES else marked(inner, name) for name, inner in value.items()}
    if isinstance(value, list):
        return [marked(inner, key) for inner in value]
    if isinstance(value, str) and key in ("name", "text", "librarians"):
        return our_name(value) if key == "name" else ours(value)
    return value


def reworded(value: Any, word: Callable[[str], str] = unmarked) -> Any:
    """A document for a file or a program, which is given no marks."""
    if isinstance(value, dict):
        return {reworded(name, word): reworded(inner, word) for name, inner in value.items()}
    if isinstance(value, list | tuple):
        return [reworded(inner, word) for inner in value]
    return word(value) if isinstance(value, str) else value


def escaped_in_json(text: str) -> str:
    """For JSON that a page sends back: drawing the page passes over marks that are written so."""
    return text.replace(OPEN, r"\u2063").replace(CLOSE, r"\u2064") if has_marks(text) else text
