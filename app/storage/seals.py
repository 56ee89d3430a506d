"""A checksum of a whole SQLite file, kept in its own header, so that it stays a file that any SQLite opens.

SQLite has no checksums: a flipped bit in a name or a picture reads as good. A sealed file has a CRC-32 as its
`user_version`, and a mark in both copies of its change counter. SQLite moves both on when it writes, so a file that
somebody has since edited or served is merely unsealed, while damage to one copy leaves the other.
"""

import zlib
from functools import partial
from pathlib import Path

_MARK = b"Enta"
_HEADER_BYTES = 100
# https://sqlite.org/fileformat.html#the_database_header
_PAGE_SIZE, _COUNTER, _USER_VERSION, _COUNTER_AGAIN = slice(16, 18), slice(24, 28), slice(60, 64), slice(92, 96)


def seal(file: Path) -> None:
    """No connection may have it open."""
    header = _header(file)
    header[_COUNTER] = header[_COUNTER_AGAIN] = _MARK
    header[_USER_VERSION] = _checksum(header, file)
    with file.open("r+b") as stream:
        stream.write(header)


def is_sealed(file: Path) -> bool:
    header = _header(file)
    return _MARK in (header[_COUNTER], header[_COUNTER_AGAIN])


def is_whole(file: Path) -> bool:
    """Of an unsealed file, only that it ends with a whole page: SQLite would take the missing bytes for zeros."""
    header = _header(file)
    if is_sealed(file):
        return header[_USER_VERSION] == _checksum(header, file)
    page = int.from_bytes(header[_PAGE_SIZE])
    return page > 0 and file.stat().st_size % (65536 if page == 1 else page) == 0


def _header(file: Path) -> bytearray:
    with file.open("rb") as stream:
        return bytearray(stream.read(_HEADER_BYTES))


def _checksum(header: bytearray, file: Path) -> bytes:
    total = zlib.crc32(header[: _USER_VERSION.start] + header[_USER_VERSION.stop :])
    with file.open("rb") as stream:
        stream.seek(_HEADER_BYTES)
        for block in iter(partial(stream.read, 1 << 20), b""):
            total = zlib.crc32(block, total)
    return total.to_bytes(4)
