"""Which entries of the log are undone. The journal is never rewritten, so later entries say so."""

from collections.abc import Iterable

from app.storage.journal import Journal, Logged

REWOUND = "rewound"


def marks(entries: Iterable[Logged]) -> dict[int, bool]:
    """For each entry that these undo or redo, oldest first: whether they leave it undone."""
    return {
        int(seq): way == "undone"
        for logged in entries
        for event in logged.events
        if event.code == REWOUND
        for way, seqs in event.data
        if way in ("undone", "redone")
        for seq in str(seqs).split()
    }


class Rewinds:
    """Read when first wanted, and from then on only what is new."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._known: tuple[int, frozenset[int]] = -1, frozenset()

    async def undone(self, upto: int) -> frozenset[int]:
        """`upto` is an entry that is on disk."""
        seq, undone = self._known
        if seq < upto:
            news = marks(await self._journal.database.read(self._journal.log_with, REWOUND, seq, upto))
            undone = frozenset(entry for entry in undone | news.keys() if news.get(entry, True))
            self._known = upto, undone
        return undone
