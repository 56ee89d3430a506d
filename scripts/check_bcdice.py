"""Play BCDice test files through the chat's dice, and count the cases with the same totals and verdicts.

Usage: python scripts/check_bcdice.py FILE.toml...

Cases of other game systems, and of Log Horizon's random tables, are skipped. The exit status is 1 if any case differs.
"""

import re
import sys
import tomllib
from pathlib import Path
from random import Random
from typing import Any

from engine.core.dice import ScriptedDice, WrongDice
from engine.core.errors import Refusal
from engine.table.chat.dice.line import roll_line
from engine.table.chat.dice.results import Pool, Roll
from engine.table.chat.dice.spacing import closed_up

FLAGS = ("secret", "success", "failure", "critical", "fumble")


def applies(case: dict[str, Any]) -> bool:
    system = case.get("game_system", "DiceBot")
    return system == "DiceBot" or (system == "LogHorizon" and bool(re.match(r"\S*LH", case["input"], re.IGNORECASE)))


def difference(case: dict[str, Any]) -> str | None:
    script = [(die["sides"], die["value"]) for die in case.get("rands", [])]
    dice = ScriptedDice(Random(0), [face for _, face in script])
    try:
        rolled = roll_line(closed_up(case["input"]), dice)
    except Refusal:
        rolled = None
    except WrongDice as error:
        return str(error)
    # BCDice answers talk with nothing, and a command that it cannot carry out with a sentence.
    results = [line.split(" ＞ ")[1:] for line in case["output"].splitlines() if " ＞ " in line]
    results = [steps for steps in results if "ゼロ除算" not in steps[-1]]
    rolls = rolled.rolls if rolled else ()
    if len(rolls) != len(results):
        return f"{len(rolls)} results, not {len(results)}"
    if rolled is None:
        return None
    if (cast := [(die.sides, die.face) for die in dice.rolled]) != script:
        return f"rolled {cast}"
    for roll, steps in zip(rolls, results, strict=True):
        if not agrees(roll, steps):
            return f"{roll}, not {' > '.join(steps)}"
    ours = ({"secret"} if rolled.secret else set()) | (verdicts(rolls[0]) if len(rolls) == 1 else set())
    theirs = {flag for flag in (FLAGS if len(rolls) == 1 else FLAGS[:1]) if case.get(flag)}
    return None if ours == theirs else f"{sorted(ours)}, not {sorted(theirs)}"


def verdicts(roll: Roll) -> set[str]:
    success, failure = roll.success or roll.critical, roll.success is False or roll.fumble
    return {flag for flag, on in zip(FLAGS[1:], (success, failure, roll.critical, roll.fumble), strict=True) if on}


def agrees(roll: Roll, steps: list[str]) -> bool:
    if roll.chosen:
        return steps[-1] in (", ".join(roll.chosen), " ".join(roll.chosen))
    if roll.counted:
        return steps[-1] == f"成功数{roll.total}"
    if roll.highest is not None:
        return steps[-1].startswith(f"{roll.highest}/{roll.total}(")
    if roll.total is None:
        faces = [str(face) for part in roll.working if isinstance(part, Pool) for face in part.faces]
        return sorted(faces) == sorted(steps[-1].split(","))
    totals = [int(step) for step in steps if re.fullmatch(r"-?\d+", step)]
    verdict = {"成功": True, "失敗": False}.get(steps[-1])
    return totals[-1:] == [roll.total] and (roll.critical or roll.fumble or verdict == roll.success)


def main(paths: list[str]) -> int:
    differing = 0
    for path in map(Path, paths):
        cases = tomllib.loads(path.read_text(encoding="utf-8-sig"))["test"]
        tried = [case for case in cases if applies(case)]
        faults = [(case["input"], fault) for case in tried if (fault := difference(case))]
        print(f"{path.name}: {len(tried) - len(faults)} of {len(tried)} agree, {len(cases) - len(tried)} skipped")
        for text, fault in faults:
            print(f"  {text}: {fault}")
        differing += len(faults)
    return 1 if differing else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]) if sys.argv[1:] else __doc__)
