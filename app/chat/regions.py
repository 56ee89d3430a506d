from collections.abc import Iterable
from typing import TYPE_CHECKING

from app.web.regions import Region

if TYPE_CHECKING:
    from app.web.screen import Screen


def regions(screen: "Screen") -> Iterable[Region]:
    return ()
