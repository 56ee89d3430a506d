"""Which seats of one table are connected, here and at other processes."""

from time import monotonic

# Each process repeats its own list well within this time, so a silent one has died.
EXPIRY_SECONDS = 15


class Presence:
    def __init__(self) -> None:
        self.here: frozenset[str] = frozenset()
        self.seats: frozenset[str] = frozenset()
        self._elsewhere: dict[str, tuple[frozenset[str], float]] = {}

    def report(self, process: str, seats: frozenset[str]) -> None:
        self._elsewhere[process] = seats, monotonic()

    def refresh(self) -> bool:
        """Whether `seats` changed."""
        fresh = monotonic() - EXPIRY_SECONDS
        self._elsewhere = {process: heard for process, heard in self._elsewhere.items() if heard[1] > fresh}
        seats = self.here.union(*(seats for seats, _ in self._elsewhere.values()))
        if seats == self.seats:
            return False
        self.seats = seats
        return True
