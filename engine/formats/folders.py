"""The files of a zip or of a folder, found by their paths however those are spelt."""

import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, BinaryIO

from engine.core import limits
from engine.core.errors import Refusal, TooLarge
from engine.core.words import say

_UTF8_NAMES = 0x800
_MOST_ENTRIES = 100_000


class Folder:
    def __init__(self, readers: Iterable[tuple[str, Callable[[], bytes]]]) -> None:
        self._readers = {_key(path): reader for path, reader in readers}

    def __contains__(self, path: str) -> bool:
        return _key(path) in self._readers

    def read(self, path: str) -> bytes:
        if path not in self:
            raise Refusal("missing_file", say("It has no file “{path}”.", path=path[:200]))
        return self._readers[_key(path)]()

    def around(self, name: str) -> "Folder | None":
        """The folder that has a file of this name. People zip a folder as often as they zip what is in it."""
        found = [path for path in self._readers if path.rpartition("/")[2] == name]
        if not found:
            return None
        top = min(found, key=len).removesuffix(name)
        return Folder((path.removeprefix(top), read) for path, read in self._readers.items() if path.startswith(top))


def _key(path: str) -> str:
    parts = unicodedata.normalize("NFKC", path).casefold().replace("\\", "/").split("/")
    return "/".join(part.strip() for part in parts if part.strip() not in ("", "."))


def on_disk(folder: Path) -> Folder:
    files = (file for file in folder.rglob("*") if file.is_file())
    return Folder((file.relative_to(folder).as_posix(), file.read_bytes) for file in files)


def _damaged() -> Refusal:
    return Refusal("unreadable", say("The zip is damaged, has a password or uses an unusual method."))


_FAULTS = (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError, OSError)


def check_index(stream: BinaryIO) -> None:
    """zipfile loads a zip's whole index before anything can be asked of it, at ten times the size."""
    stream.seek(0)
    if sum(block.count(b"PK\x01\x02") for block in iter(partial(stream.read, 1 << 20), b"")) > _MOST_ENTRIES:
        raise TooLarge("too_large", say("The zip holds more than {most} files.", most=_MOST_ENTRIES))


def unzipped(stream: BinaryIO, most_files: int, most_bytes: int) -> Folder:
    """Nothing is unpacked until it is read, so the stream has to stay open."""
    check_index(stream)
    try:
        archive = zipfile.ZipFile(stream)
    except _FAULTS:
        raise _damaged() from None
    members = archive.infolist()
    if len(members) > most_files:
        raise TooLarge("too_large", say("The zip holds more than {most} files.", most=most_files))
    if sum(member.file_size for member in members) > most_bytes:
        raise TooLarge("too_large", say("Unpacked, the zip is larger than {most} MB.", most=most_bytes >> 20))
    return Folder((_name(member), partial(_unpacked, archive, member)) for member in members)


def _name(member: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 and Japanese Windows in Shift_JIS, and neither says so."""
    for encoding in () if member.flag_bits & _UTF8_NAMES else ("utf-8", "cp932"):
        with suppress(UnicodeError):
            return member.orig_filename.encode("cp437").decode(encoding)
    return member.filename


def _unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.file_size > limits.FILE_BYTES:
        raise TooLarge("too_large", say("The file is larger than {most} MB.", most=limits.FILE_BYTES >> 20))
    # Only deflate unpacks in bounded steps; the other methods would expand a lying entry in full.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise _damaged()
    try:
        with archive.open(member) as file:
            return file.read(member.file_size)
    except _FAULTS:
        raise _damaged() from None


def write_zip(stream: IO[bytes], files: Iterable[tuple[str, str | bytes]]) -> None:
    """With no dates, so that the same files give the same bytes. Pictures and music are packed already."""
    with zipfile.ZipFile(stream, "w") as archive:
        for path, content in files:
            member = zipfile.ZipInfo(path)
            member.external_attr = 0o644 << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED if isinstance(content, str) else zipfile.ZIP_STORED)
