"""Collecting garbage in small steps. A collection stops every table while it walks the objects that it covers.

Play replaces many objects and makes few cycles. Python counts only the growth, so left alone it lets the replacements
pile up, and then walks them all, twice.
"""

import asyncio
import ctypes
import gc
import platform
from collections.abc import Iterator
from contextlib import contextmanager

import psutil

_YOUNG_SECONDS = 0.25
_ALL_SECONDS = 900
_NEVER = 2**30
_WORTH_SWEEPING = 24 << 20
# glibc keeps what each thread has freed for that thread alone, so four files in turn would cost as much as at once.
_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3


@contextmanager
def swept() -> Iterator[None]:
    """Give back to the system what a large file took, before the next one comes."""
    process = psutil.Process()
    before = process.memory_info().rss
    yield
    if process.memory_info().rss - before > _WORTH_SWEEPING:
        # A refusal's traceback holds the file in a cycle. The old generation is the tables, which take long to walk.
        gc.collect(1)
    if _GLIBC:
        _GLIBC.malloc_trim(0)


async def keep_collecting() -> None:
    if _GLIBC:
        _GLIBC.mallopt(_M_MMAP_THRESHOLD, 1 << 20)
        _GLIBC.mallopt(_M_TRIM_THRESHOLD, 4 << 20)
    usual = gc.get_threshold()
    # What start-up made lives for good.
    gc.freeze()
    gc.set_threshold(usual[0], _NEVER, _NEVER)
    try:
        while True:
            for _ in range(round(_ALL_SECONDS / _YOUNG_SECONDS)):
                await asyncio.sleep(_YOUNG_SECONDS)
                gc.collect(0)
            gc.collect()
    finally:
        gc.set_threshold(*usual)
        gc.unfreeze()
