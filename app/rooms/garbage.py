"""Collecting garbage in small steps. A collection stops every table while it walks the objects that it covers.

Play replaces many objects and makes few cycles. Python counts only the growth, so left alone it lets the replacements
pile up, and then walks them all, twice.
"""

import asyncio
import gc

_YOUNG_SECONDS = 0.25
_ALL_SECONDS = 900
_NEVER = 2**30


async def keep_collecting() -> None:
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
