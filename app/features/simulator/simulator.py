"""The tries that this process has in memory: the latest of each scene."""

import asyncio
from collections import OrderedDict

from starlette.requests import HTTPConnection

from app.access import limits
from app.features.simulator.pool import Pool
from app.features.simulator.tries import Try
from engine.core.errors import Refusal
from engine.core.words import say

_MOST_SCENES = 20
# Fewer fights than this say too little to compare with.
_WORTH_COMPARING = 10


class Simulator:
    def __init__(self, workers: int) -> None:
        self.pool = Pool(workers)
        self._tries: OrderedDict[tuple[str, str], Try] = OrderedDict()

    def latest(self, table: str, scene: str) -> Try | None:
        return self._tries.get((table, scene))

    def make_room(self, table: str, keep: Try | None = None) -> None:
        """A table runs one try at a time, so its others stop."""
        others = {key[0] for key, one in self._tries.items() if one.going} - {table}
        if len(others) >= limits.TRIALS_AT_ONCE:
            words = say(
                "{most} other tables are trying fights, which is the most at once. Try again in a minute.",
                most=limits.TRIALS_AT_ONCE,
            )
            raise Refusal("simulator_busy", words)
        for key, one in self._tries.items():
            if key[0] == table and one is not keep:
                one.stop()

    def start(self, table: str, scene: str, new: Try) -> None:
        self.make_room(table)
        if last := self._tries.pop((table, scene), None):
            new.earlier = last.as_earlier() if last.fought >= _WORTH_COMPARING else last.earlier
        self._tries[table, scene] = new
        new.start()
        if len(self._tries) > _MOST_SCENES:
            del self._tries[next(key for key, one in self._tries.items() if not one.going)]

    async def close(self) -> None:
        for one in self._tries.values():
            one.stop()
        # So that no work sees its worker die.
        await asyncio.sleep(0)
        await self.pool.close()


def simulator_of(connection: HTTPConnection) -> Simulator:
    simulator: Simulator = connection.app.state.simulator
    return simulator
