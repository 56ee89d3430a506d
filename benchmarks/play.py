"""How much good play is worth, over a spread of even encounters: python -m benchmarks.play [ENCOUNTERS [FIGHTS]]"""

import sys
from collections.abc import Iterator
from itertools import count, islice

from engine.simulation.runs import run, seeds
from engine.simulation.trials import Trial
from tests.kit.encounters import against_random_enemies, encounter, trial


def wins(one: Trial, fights: int, seed: int) -> float:
    return sum(record.outcome == "party" for record in run(one, fights, seed)) / fights


def even(fights: int) -> Iterator[tuple[int, int]]:
    """The seed and size of those that the simple party wins 30 to 70% of the time."""
    for seed in count():
        for size in range(2, 7):
            document, library = encounter(seed, size)
            simple = trial(document, "simple", library)
            if (rough := wins(simple, 6, 2 * seed + 1)) < 1:
                if rough and 0.3 <= wins(simple, fights, 2 * seed + 1) <= 0.7:
                    yield seed, size
                break


def main(encounters: int = 20, fights: int = 60) -> None:
    """Each has dice of its own, and is measured with others than those that picked it."""
    print("seed size  simple skilled  simple, against random enemies")
    rows = []
    for seed, size in islice(even(fights), encounters):
        document, library = encounter(seed, size)
        simple, skilled = (trial(document, party, library) for party in ("simple", "skilled"))
        easy = [against_random_enemies(simple, one) == "party" for one in seeds(2 * seed, fights // 4)]
        rows.append((wins(simple, fights, 2 * seed), wins(skilled, fights, 2 * seed), sum(easy) / len(easy)))
        print(f"{seed:4} {size:4}", *(f"{share:7.0%}" for share in rows[-1]), flush=True)
    print("     mean", *(f"{sum(column) / len(rows):7.0%}" for column in zip(*rows, strict=True)))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
