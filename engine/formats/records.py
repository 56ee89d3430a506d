"""JSON as other tools hand it out: one document to a line, or zipped, also as LevelDB folders."""

import io
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from engine.core import bulk, limits
from engine.core.errors import Refusal, TooLarge
from engine.core.words import say
from engine.formats import leveldb
from engine.formats.folders import check_index
from engine.formats.text import decode, parse_json, unwrapped

ZIP_MEMBERS = 10_000


@dataclass(frozen=True, slots=True)
class Broken:
    """A line or a zipped file that could not be read. The others still can."""

    place: str
    error: Refusal


@dataclass(frozen=True, slots=True)
class Member:
    """The documents of one file or LevelDB folder in a zip."""

    path: str
    documents: list[object]


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def json_documents(text: str) -> list[object]:
    """The one document of a JSON file, or those of a file with one to a line."""
    bulk.check_json(text)
    try:
        return [parse_json(text)]
    except Refusal:
        lines = [(number, line.strip()) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
        whole = sum(line.startswith("{") and line.endswith("}") for _, line in lines)
        if len(lines) < 2 or whole * 2 < len(lines) or len(lines) > ZIP_MEMBERS or lines[0][1] in ("[", "{"):
            raise
        return [_parsed(line, f"#{number}") for number, line in lines]


def _parsed(text: str, place: str) -> object:
    try:
        return parse_json(text)
    except Refusal as error:
        return Broken(place, error)


def zipped_documents(data: bytes, most_bytes: int) -> list[object]:
    documents: list[object] = []
    values = 0
    packs: defaultdict[str, dict[str, bytes]] = defaultdict(dict)
    for name, content in _members(data, most_bytes):
        if leveldb.holds_data(name):
            packs[name.rpartition("/")[0]][name] = content
            continue
        if (values := values + sum(map(content.count, b"{[,:"))) > limits.JSON_VALUES:
            raise bulk.too_many(limits.JSON_VALUES)
        try:
            documents.append(Member(name, json_documents(unwrapped(decode(content)))))
        except Refusal as error:
            documents.append(Broken(name, error))
    allowance = leveldb.Allowance(most_bytes)
    for folder, files in packs.items():
        try:
            documents.append(Member(folder, leveldb.pack_documents(files, allowance)))
        except TooLarge:
            raise
        except Refusal as error:
            documents.append(Broken(folder, error))
    # Foundry leaves the old file beside the folder that it has made of it.
    stale = {f"{found.path}.db" for found in documents if isinstance(found, Member) and found.path in packs}
    return [found for found in documents if not (isinstance(found, Member) and found.path in stale)]


def zipped(files: Iterable[tuple[str, bytes]]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in dict(files).items():
            archive.writestr(zipfile.ZipInfo(name), data)
    return buffer.getvalue()


def _members(data: bytes, most_bytes: int) -> Iterator[tuple[str, bytes]]:
    check_index(io.BytesIO(data))
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            names = archive.namelist()
            if "xl/workbook.xml" in names or "content.xml" in names:
                raise Refusal("unreadable", say("Save the spreadsheet as CSV, or copy its cells and paste them."))
            if any(name.rpartition("/")[2].lower() == "scenario.toml" for name in names):
                raise Refusal("unreadable", say("That is a scenario. Open it in the lobby, or add it under Scenes."))
            members = [member for member in archive.infolist() if _holds_documents(member.filename.replace("\\", "/"))]
            if len(members) > ZIP_MEMBERS:
                raise TooLarge("too_large", say("The zip holds more than {most} files.", most=ZIP_MEMBERS))
            if sum(member.file_size for member in members) > most_bytes:
                most = most_bytes >> 20
                raise TooLarge("too_large", say("Unpacked, the zip is larger than {most} MB.", most=most))
            for member in members:
                # Only deflate unpacks in bounded steps; the other methods would expand a lying entry in full.
                if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise zipfile.BadZipFile
                with archive.open(member) as file:
                    yield member.filename.replace("\\", "/"), file.read(member.file_size)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError, OSError):
        raise Refusal("unreadable", say("The zip is damaged, has a password or uses an unusual method.")) from None


def _holds_documents(path: str) -> bool:
    name = path.rpartition("/")[2].lower()
    housekeeping = name.startswith(".") or name in ("module.json", "system.json", "package.json", "template.json")
    return (name.endswith((".json", ".db", ".jsonl")) or leveldb.holds_data(name)) and not housekeeping
