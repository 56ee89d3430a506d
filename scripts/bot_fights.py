"""Let the random bot fight seeded Log Horizon battles, and list any effect kind or status that never came up.

uv run python scripts/bot_fights.py [COUNT [FIRST_SEED]]
"""

import sys
import traceback
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.engine.rulesets.log_horizon.rules.arena import EVERYTHING, fight


def main(count: int = 1000, first: int = 0) -> int:
    seen: Counter[str] = Counter()
    commands, failed = 0, []
    for seed in range(first, first + count):
        try:
            used, length = fight(seed)
        except Exception:
            failed.append(seed)
            print(f"Seed {seed}: {traceback.format_exc()}", flush=True)
            continue
        seen.update(used)
        commands += length
    missing = sorted(EVERYTHING - seen.keys())
    print(f"{count - len(failed)} of {count} fights finished, in {commands} commands.")
    print(f"Never came up: {', '.join(missing) or 'nothing'}.")
    print("Rarest, in fights:", ", ".join(f"{name} {fights}" for name, fights in seen.most_common()[:-6:-1]))
    return 1 if missing or failed else 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
