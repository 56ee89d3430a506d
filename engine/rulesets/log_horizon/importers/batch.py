"""What one file brought: its good records in this table's format, its bad ones by name, and notes."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from engine.core import limits
from engine.core.errors import Refusal, TooLarge, Unreadable
from engine.core.reading import Json, fold, read
from engine.core.words import Wording, say, series
from engine.rulesets.log_horizon.importers.skills import Compiled
from engine.rulesets.log_horizon.model.items import Item, Prefix
from engine.rulesets.log_horizon.model.seals import seal
from engine.rulesets.log_horizon.model.skills import Entry, Skill
from engine.rulesets.log_horizon.rules.encounter import files

MODELS: dict[str, type[Entry]] = {"skills": Skill, "items": Item, "prefixes": Prefix}
_NAMES_IN_A_NOTE = 12


def slug(name: str) -> str:
    return re.sub(r"\W+", "_", name.casefold()).strip("_")[: limits.ID_LENGTH - 8] or "entry"


@dataclass
class Batch:
    formats: dict[Wording, None] = field(default_factory=dict)
    # By kind ("units", "skills", "items", "prefixes") and id.
    records: dict[str, dict[str, Json]] = field(default_factory=lambda: {kind: {} for kind in ("units", *MODELS)})
    rejected: list[tuple[str, Wording]] = field(default_factory=list)
    # A player brings it. Otherwise a character that is marked secret is `withheld` from the party.
    by_its_player: bool = False
    withheld: bool = False
    # Why the parser left each sentence manual, with its words.
    causes: list[tuple[str, str]] = field(default_factory=list)
    # Each note, with the names of the records that it is about.
    _notes: dict[Wording, dict[str, None]] = field(default_factory=dict)
    _ids: dict[tuple[str, str], str] = field(default_factory=dict)
    _folded_ids: set[tuple[str, str]] = field(default_factory=set)
    _added: list[tuple[str, str]] = field(default_factory=list)

    def note(self, text: Wording, *names: str) -> None:
        self._notes.setdefault(text, {}).update(dict.fromkeys(name[: limits.NAME_LENGTH] for name in names))

    @property
    def notes(self) -> list[Wording]:
        return [_about(text, list(names)) for text, names in self._notes.items()]

    @contextmanager
    def reading(self, name: str) -> Iterator[None]:
        """A fault inside leaves this record out, with all that it had brought, and the others go on."""
        mark = len(self._added)
        try:
            yield
        except (Refusal, Unreadable) as fault:
            for kind, source in self._added[mark:]:
                del self.records[kind][self._ids.pop((kind, source))]
            del self._added[mark:]
            self.rejected.append((name[: limits.NAME_LENGTH], fault.reason))

    def add(self, kind: str, source: str, document: Json, wanted_id: str = "") -> str:
        """`source` is what makes it the same record in a later import."""
        source = source[:200]
        document = {name: value for name, value in document.items() if value not in ("", None, [], {})}
        if kind == "units":
            self._check_unit(document)
        else:
            document["source"] = source
            entry = read(MODELS[kind], document)
            if entry.origin:
                document["origin"] = entry.origin.but(seal=seal(entry)).export()
        record_id = self._ids.get((kind, source)) or self._new_id(kind, source, wanted_id or document["name"])
        if self.records[kind].get(record_id, document) != document:
            self.note(say("Given twice; the later one is used."), document["name"])
        self.records[kind][record_id] = document
        return record_id

    def add_skill(self, source: str, compiled: Compiled, more: Json | None = None, wanted_id: str = "") -> str:
        self.note_unread(compiled)
        return self.add("skills", source, compiled.skill | (more or {}), wanted_id)

    def note_unread(self, compiled: Compiled) -> None:
        self.causes += compiled.causes
        for value in compiled.unread.values():
            text = say("“{value}” in the data block is not understood, and is left to the GM.", value=value[:80])
            self.note(text, compiled.skill["name"])

    def _new_id(self, kind: str, source: str, name: str) -> str:
        most = limits.UNITS if kind == "units" else limits.SKILLS
        if len(self.records[kind]) >= most:
            raise TooLarge("too_large", say("One import holds at most {most} of these. Split the file.", most=most))
        stem = candidate = slug(name)
        number = 1
        while (kind, fold(candidate)) in self._folded_ids:
            number += 1
            candidate = f"{stem}_{number}"
        self._folded_ids.add((kind, fold(candidate)))
        self._ids[kind, source] = candidate
        self._added.append((kind, source))
        return candidate

    def _check_unit(self, unit: Json) -> None:
        skills = {skill: self.records["skills"][skill] for skill in unit.get("skills", ())}
        carried = (*unit.get("equipment", ()), *unit.get("inventory", ()))
        items = {item: self.records["items"][item] for item in carried}
        files.start({"units": {slug(unit["name"]): unit}, "skills": skills, "items": items})


def _about(text: Wording, names: list[str]) -> Wording:
    if not names:
        return text
    more = len(names) - _NAMES_IN_A_NOTE
    listed = series(*names[:_NAMES_IN_A_NOTE], say("{count} more", count=more) if more > 0 else None)
    return say("{place}: {cause}", place=listed, cause=text)
