"""What undo and redo would take back in a scene.

Only the nearest of each is kept. The one before it is in the journal, in the table as it was just before.
"""

from dataclasses import dataclass
from typing import TypeAlias

from engine.core.copies import replace
from engine.core.words import Wording

# The entries after the first sequence number, up to the second.
Span: TypeAlias = tuple[int, int]


@dataclass(frozen=True)
class Action:
    """One command, with the answers to its prompts. Whatever came between them, such as talk, is not in its spans."""

    spans: tuple[Span, ...]
    # Those whose lines in the log tell of it. Once it is redone, they lie before its spans.
    entries: tuple[int, ...]
    title: Wording
    # What the players were told of it; empty if that says nothing of what it was, and None if they were told nothing.
    told: Wording | None = None
    # The library's entries that it deleted: kind, id and the document as JSON.
    deleted: tuple[tuple[str, str, str], ...] = ()
    # Those that it replaced, each with a checksum of what took its place. Undo and redo swap the two.
    replaced: tuple[tuple[str, str, str, int], ...] = ()

    @classmethod
    def at(cls, seq: int, title: Wording, told: Wording | None = None) -> "Action":
        return cls(((seq - 1, seq),), (seq,), title, told)

    def joined_by(self, seq: int) -> "Action":
        start, end = self.spans[-1]
        last = ((start, seq),) if end == seq - 1 else ((start, end), (seq - 1, seq))
        return replace(self, spans=(*self.spans[:-1], *last), entries=(*self.entries, seq))


@dataclass(frozen=True, slots=True)
class Undone:
    action: Action
    # The entry that undid it, and the scene that it belonged to.
    seq: int
    scene: str


@dataclass(frozen=True, slots=True)
class History:
    undo: Action | None = None
    redo: Undone | None = None


NO_HISTORY = History()
