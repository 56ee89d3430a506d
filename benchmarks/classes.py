"""The odds of a standard party with each class in its role's place: python -m benchmarks.classes [FIGHTS [CLASS...]]"""

import sys
from collections.abc import Sequence
from statistics import fmean

from engine.board import Square
from engine.core.autopilot import FightRecord
from engine.rulesets.log_horizon.campaign.characters.drafts import Draft, make
from engine.rulesets.log_horizon.campaign.characters.veterans import veteran
from engine.rulesets.log_horizon.content import starter
from engine.rulesets.log_horizon.rules.encounter.files import add_bundle
from engine.rulesets.log_horizon.ruleset import RULESET
from engine.simulation.runs import run
from engine.simulation.trials import Trial

# The first of each role makes the standard party.
ROLES = {
    "C4": ("Guardian", "Samurai", "Monk"),
    "B4": ("Cleric", "Druid", "Kannagi"),
    "C5": ("Assassin", "Swashbuckler", "Bard"),
    "B5": ("Sorcerer", "Summoner", "Enchanter"),
}
FOES = (("Fencer", "F4"), ("Spear", "F5"), ("Archer", "G3"), ("Shooter", "G6"))
# By the party's rank. The standard party must lose some fights, or a weak class would not show.
FOE_RANKS = {1: (1, 1, 1), 3: (3, 3, 3, 3), 5: (4, 4, 4, 4)}
FIGHTS = 16


def other_build(main_class: str, rank: int) -> Draft:
    """The ready character, with the last four skills of its class's list in place of its own choices."""
    ready, skills = veteran(main_class, rank), starter()["skills"]
    own = [name for name, skill in skills.items() if main_class in skill.get("learners", ())]
    first, second, *later = own[-4:]
    chief = next(name for name in own if skills[name]["timing"] == "Major")
    picks = [first, second, *veteran(main_class, 1).skills[2:]]
    for pick in (*later, first, second)[: rank - 1]:
        picks += [chief, pick]
    return ready.model_copy(update={"skills": tuple(picks)})


def records(place: str, newcomer: Draft | None, rank: int, fights: int) -> list[FightRecord]:
    foes = {
        f"foe_{number}": {"at": at, "generate": {"type": kind, "rank": own}}
        for number, ((kind, at), own) in enumerate(zip(FOES, FOE_RANKS[rank], strict=False))
    }
    state = RULESET.start({"board": {"size": [8, 8]}, "units": foes})
    for at, classes in ROLES.items():
        if draft := newcomer if at == place else veteran(classes[0], rank):
            state, _ = add_bundle(state, make(state, draft, {}).bundle, Square.parse(at))
    return list(run(Trial.of(RULESET, state), fights, seed=rank))


def _cell(some: Sequence[FightRecord]) -> str:
    assert not any(record.stuck for record in some)
    return f"{fmean(one.outcome == 'party' for one in some):4.0%} ({fmean(one.hp_left for one in some):3.0%})"


def _row(label: str, by_rank: list[list[FightRecord]]) -> None:
    every = [record for some in by_rank for record in some]
    print(f"{label:<22}", *map(_cell, (*by_rank, every)), sep="  ", flush=True)


def main(fights: int, wanted: Sequence[str]) -> None:
    print(f"Wins (and HP left) in {fights} fights at ranks {', '.join(map(str, FOE_RANKS))}, and in all of them")
    standard = None
    for place, classes in ROLES.items():
        for name in (name for name in classes if not wanted or name in wanted):
            if name != classes[0] or not standard:
                found = [records(place, veteran(name, rank), rank, fights) for rank in FOE_RANKS]
                standard = found if name == classes[0] else standard
            _row(f"{name}, ready", standard if standard and name == classes[0] else found)
            _row(f"{name}, other", [records(place, other_build(name, rank), rank, fights) for rank in FOE_RANKS])
        if not wanted:
            _row("nobody there", [records(place, None, rank, fights) for rank in FOE_RANKS])


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else FIGHTS, sys.argv[2:])
