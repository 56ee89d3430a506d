"""Several files that are dropped together. Their order does not matter, and a bad one does not lose the others."""

import io
from collections.abc import Iterable
from dataclasses import dataclass, replace
from posixpath import commonpath
from typing import NamedTuple

from engine.core import bulk, limits
from engine.core.errors import Refusal, TooLarge
from engine.core.ruleset import Library
from engine.core.words import Wording, say
from engine.formats import embedded, leveldb
from engine.formats.convert import Finding, examine
from engine.formats.records import zipped


class Dropped(NamedTuple):
    name: str
    # Of a map alone, whose picture is yet to be read. Closing it frees the memory for that.
    data: io.BytesIO
    finding: Finding

    @classmethod
    def of(cls, name: str, data: bytes, finding: Finding) -> "Dropped":
        return cls(name, io.BytesIO(data if finding.kind == "map" else b""), finding)


@dataclass(frozen=True, slots=True)
class Drop:
    """`records` is what goes in as one import. Each of `singles` (a scene, a map, an exported character) follows it."""

    records: Finding | None
    singles: tuple[Dropped, ...]
    # Every file that was read, with its format.
    formats: tuple[tuple[str, Wording], ...]
    unread: tuple[tuple[str, Wording], ...]
    # Of all the files, each under its file's name.
    notes: tuple[Wording, ...]
    rejected: tuple[tuple[str, Wording], ...]


def _is_listed(finding: Finding) -> bool:
    return finding.source is not None and not finding.source[1].alone


def _merged(files: list[Dropped]) -> Finding | None:
    sources = [(file.name, file.finding.source) for file in files if file.finding.source and _is_listed(file.finding)]
    if not sources:
        return None
    importer = sources[0][1][0]
    intake = importer.merged([(name, own) for name, (_, own) in sources])
    return Finding("records", intake.format, intake.records, intake.notes, intake.rejected, (importer, intake))


def _with_packs_whole(files: list[tuple[str, bytes]]) -> list[tuple[str, bytes]]:
    """The files of Foundry's LevelDB folders become one zip. A `.db` that such a folder has replaced is left out."""
    folders = {name.rpartition("/")[0] for name, _ in files if leveldb.holds_data(name)}
    if not folders:
        return files
    stale = {f"{folder}.db" for folder in folders}
    others = [(name, data) for name, data in files if not (leveldb.is_part(name) or name in stale)]
    whole = zipped(file for file in files if leveldb.holds_data(file[0]))
    return [*others, (commonpath([folder.strip("/") for folder in folders]) or "LevelDB", whole)]


def _check_bulk(files: list[bytes]) -> None:
    """What is found in each is kept until all are read, so together they may hold as much as one."""
    texts = [data for data in files if b"\0\0" not in data[:1024]]
    if sum(map(embedded.text_bytes, texts)) > limits.TEXT_BYTES:
        words = say("Those files hold more than {most} MB of text. Drop fewer at once.", most=limits.TEXT_BYTES >> 20)
        raise TooLarge("too_large", words)
    if sum(data.count(mark) for data in texts for mark in b"{[,:") > limits.JSON_VALUES:
        raise bulk.too_many(limits.JSON_VALUES)


def examine_all(files: Iterable[tuple[str, bytes]], library: Library) -> Drop:
    ordered = sorted(_with_packs_whole(sorted(set(files))))
    _check_bulk([data for _, data in ordered if not data.startswith(b"PK")])
    # Zips share one allowance, so that many small ones cannot unpack to more than one large one.
    share = limits.TEXT_BYTES // max(1, sum(data.startswith(b"PK") for _, data in ordered))
    found: list[Dropped] = []
    waiting: list[tuple[str, bytes, Refusal]] = []
    for name, data in ordered:
        try:
            found.append(Dropped.of(name, data, examine(data, name, share, library)))
        except Refusal as refusal:
            waiting.append((name, data, refusal))
    records, unread = _merged(found), []
    # An encounter file may name an enemy or a skill that comes with it.
    after = records.source[0].shelved(records.document, library) if waiting and records and records.source else None
    for name, data, fault in waiting:
        try:
            if after is None:
                raise fault
            found.append(Dropped.of(name, data, examine(data, name, share, after)))
        except Refusal as refusal:
            unread.append((name, refusal.reason))
    if len(maps := [file for file in found if file.finding.kind == "map"]) > 1:
        unread += [(file.name, say("A scene has one map. Import each in its own scene.")) for file in maps]
        found = [file for file in found if file.finding.kind != "map"]
    unread += records.rejected if records else ()
    found = sorted((file for file in found if file.name not in dict(records.rejected if records else ())), key=_name)
    return Drop(
        records and replace(records, rejected=()),
        tuple(file for file in found if not _is_listed(file.finding)),
        tuple((file.name, file.finding.format) for file in found),
        tuple(unread),
        (
            *(about(file.name, note) for file in found for note in file.finding.notes),
            *(records.notes if records else ()),
        ),
        tuple((f"{file.name}: {name}", cause) for file in found for name, cause in file.finding.rejected),
    )


def _name(file: Dropped) -> str:
    return file.name


def about(name: str, note: Wording) -> Wording:
    return say("{place}: {cause}", place=name, cause=note)
