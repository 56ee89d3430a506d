"""How much longer a table with 20,000 lines of log takes to open than one with 100.

Usage: python -m benchmarks.long_log

Each figure is the median time from asking for the page until Chromium shows the log's last line.
"""

import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any

from tests.kit.browser import Visitors, chromium
from tests.kit.chat import ENCOUNTER
from tests.kit.long_log import fill_log
from tests.kit.server import Server

LENGTHS = (100, 20_000)
ROUNDS = 9


def time_to_open(page: Any, lines: int) -> float:
    start = perf_counter()
    page.reload(wait_until="commit")
    page.wait_for_function("line => document.getElementById('log')?.textContent.includes(line)", arg=f"Line {lines}")
    return perf_counter() - start


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        server = Server(Path(folder) / "data")
        try:
            seats = {lines: server.create(ENCOUNTER) for lines in LENGTHS}
            server.kill()
            for lines, seat in seats.items():
                fill_log(server.data_dir, seat.table, lines)
            server.start()
            visit = Visitors(browser)
            pages = {lines: visit(seat.url) for lines, seat in seats.items()}
            # Taking turns gives both the same share of whatever else the machine is doing.
            rounds = [[time_to_open(page, lines) for lines, page in pages.items()] for _ in range(ROUNDS)]
        finally:
            server.stop()
    short, long = map(median, zip(*rounds, strict=True))
    print(
        f"{LENGTHS[0]} lines: {short * 1000:.0f} ms; {LENGTHS[1]} lines: {long * 1000:.0f} ms; ratio {long / short:.2f}"
    )


if __name__ == "__main__":
    main()
