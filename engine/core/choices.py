"""What can be done now, as data. Buttons are drawn from choices, bots pick among them, and `apply` agrees with them."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Generic, Literal, TypeAlias, TypeVar

from engine.core.knowledge import Knowledge
from engine.core.reading import Json
from engine.core.words import Wording

S = TypeVar("S")
# The side that is left standing.
Outcome: TypeAlias = Literal["party", "enemy", "draw"]


@dataclass(frozen=True, slots=True)
class Choice(ABC, Generic[S]):
    """One kind of thing to do, such as one skill. Each ruleset has its own subclasses."""

    # Whose choice it is; with None, the GM's.
    unit: str | None
    # The first thing that `apply` would say against it. A button shows this, and a bot passes the choice over.
    why_not: Wording | None = field(default=None, kw_only=True)

    @property
    def legal(self) -> bool:
        return self.why_not is None

    @abstractmethod
    def commands(self, state: S, knowledge: Knowledge) -> Iterator[Json]:
        """The ways to carry out a legal choice, one for each target, square or the like, worked out as they are read.

        `apply` accepts every one. With nothing in reach there are none.
        """


@dataclass(frozen=True, slots=True)
class Answer(Choice[S]):
    """One of the choices of an open prompt, which needs nothing more."""

    prompt: str
    choose: str

    def commands(self, state: S, knowledge: Knowledge) -> Iterator[Json]:
        yield {"do": "answer", "prompt": self.prompt, "choose": self.choose}
