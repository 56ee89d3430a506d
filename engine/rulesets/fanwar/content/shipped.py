"""The data that ships with the ruleset."""

import tomllib
from functools import cache
from pathlib import Path

from engine.core.reading import Json
from engine.core.shipped import marked
from engine.core.words import Wording, term

_FOLDER = Path(__file__).parent
RESPONSES = ("Tumble", "Avoid", "Defy Death", "Dispel Magic", "Spelltrigger")


def shipped(name: str) -> Json:
    return tomllib.loads((_FOLDER / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def shipped_words() -> frozenset[str]:
    entries = (*shipped("chart")["rows"], *shipped("cards").values())
    return frozenset(entry[key] for entry in entries for key in ("name", "text") if key in entry).union(RESPONSES)


def worded(text: str) -> Wording:
    """Editable text: translated while it is still ours, and left alone once a GM has written their own."""
    return term(text) if text in shipped_words() else text


@cache
def presets() -> dict[str, Json]:
    return {preset: marked(fields) for preset, fields in shipped("tray").items()}
