"""How a ruleset's party moves between scenes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

S = TypeVar("S")


@dataclass(frozen=True, eq=False)
class PartyRules(Generic[S]):
    # The second state, with the party of the first brought in.
    carry: Callable[[S, S], S]
