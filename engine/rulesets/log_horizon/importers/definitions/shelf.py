"""The definitions under data/, read when the first text is looked up."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from engine.core.reading import Json
from engine.rulesets.log_horizon.importers.definitions.fingerprints import Fingerprint

DATA = Path(__file__).with_name("data")
PLACEHOLDER = re.compile(r"\{([^{}]+)\}")
_JAPANESE = re.compile("[ぁ-んァ-ヶ【〔]")


@dataclass(frozen=True, slots=True)
class Definition:
    # Its file and its key there: "classes/guardian.standout".
    id: str
    # "skills", or "items" for a prefix too.
    kind: str
    texts: tuple[Fingerprint, ...]
    fields: Json

    def written(self, values: Mapping[str, str]) -> Json:
        """Its fields, with each {letter} or {Name} filled in. A name with no value is its own."""
        filled: Json = _filled(self.fields, values)
        return filled


@dataclass(slots=True)
class Shelf:
    definitions: dict[str, Definition] = field(default_factory=dict)
    # What Japanese texts call each skill, tag, summon or choice that the definitions name in English.
    names: dict[str, str] = field(default_factory=dict)
    _by_wording: dict[tuple[str, str], list[tuple[Fingerprint, Definition]]] = field(default_factory=dict)

    def add(self, file: str, document: Json) -> None:
        self.names |= document.get("names", {})
        for kind in ("skills", "items"):
            for key, entry in document.get(kind, {}).items():
                fields = {name: value for name, value in entry.items() if name != "texts"}
                definition = Definition(f"{file}.{key}", kind, tuple(map(Fingerprint.parse, entry["texts"])), fields)
                self.definitions[definition.id] = definition
                for text in definition.texts:
                    self._by_wording.setdefault((kind, text.wording), []).append((text, definition))

    def match(self, kind: str, text: str) -> tuple[Definition, dict[str, str]] | None:
        """The definition that leaves the fewest of its figures open, and the values of those."""
        wanted = Fingerprint.of(text)
        candidates = self._by_wording.get((kind, wanted.wording), ())
        found = [(one, values) for own, one in candidates if (values := own.filled_by(wanted)) is not None]
        return min(found, key=lambda pair: len(pair[1]), default=None)


def _filled(value: Any, values: Mapping[str, str]) -> Any:
    if isinstance(value, dict):
        return {name: _filled(part, values) for name, part in value.items()}
    if isinstance(value, list):
        return [_filled(part, values) for part in value]
    if not isinstance(value, str):
        return value
    text = PLACEHOLDER.sub(lambda found: values.get(found[1], found[1]), value)
    return int(text) if text != value and re.fullmatch("-?[0-9]+", text) else text


def files(folder: Path) -> dict[str, Json]:
    paths = sorted(folder.rglob("*.toml"))
    return {p.relative_to(folder).with_suffix("").as_posix(): tomllib.loads(p.read_text("utf-8")) for p in paths}


@cache
def shelf() -> Shelf:
    found = Shelf()
    for name, document in files(DATA).items():
        found.add(name, document)
    return found


def defined(kind: str, text: str) -> Json | None:
    """The fields that a definition gives this text, with its figures and the names of its language."""
    if (found := shelf().match(kind, text)) is None:
        return None
    definition, figures = found
    return definition.written((shelf().names if _JAPANESE.search(text) else {}) | figures)
