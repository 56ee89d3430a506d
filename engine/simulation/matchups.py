"""A scene of a table with a chosen party, as a worker is given it. The table's process only packs it."""

import pickle
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Any, Self

from engine.core import saves
from engine.core.autopilot import Fighter, FightRecord, Play
from engine.core.dice import Dice
from engine.core.errors import Refusal
from engine.core.looks import Face
from engine.core.matchups import Change, Lineup, Matchups
from engine.core.memo import by_identity
from engine.core.registry import find
from engine.core.ruleset import AnyRuleset, Context, Library
from engine.core.viewer import GM
from engine.core.words import say
from engine.simulation import runs
from engine.simulation.trials import Trial

UNCHANGED = Change()


def matchups_of(ruleset: AnyRuleset) -> Matchups[Any]:
    if ruleset.matchups is None:
        raise Refusal("no_autopilot", say("{game} has no autopilot, so it cannot be simulated.", game=ruleset.title))
    return ruleset.matchups


@by_identity(1)
def _packed(library: Library) -> bytes:
    return pickle.dumps(library)


@lru_cache(2)
def _unpacked(library: bytes) -> Library:
    found: Library = pickle.loads(library)
    return found


@dataclass(frozen=True, slots=True)
class Matchup:
    """Bytes, which cost next to nothing to send with every job, and by which a worker knows it again."""

    ruleset: str
    scene: bytes
    library: bytes
    lineup: Lineup

    @classmethod
    def of(cls, ruleset: AnyRuleset, state: object, library: Library, lineup: Lineup) -> Self:
        return cls(ruleset.id, pickle.dumps(saves.brief(state)), _packed(library), lineup)


@dataclass(frozen=True, slots=True)
class Cast:
    fighters: tuple[Fighter, ...]
    faces: dict[str, Face]
    # Those who were not on the map.
    placed: tuple[str, ...]


@lru_cache(8)
def _staged(matchup: Matchup, change: Change) -> tuple[Any, tuple[str, ...]]:
    """The change comes before the party, as it would if it were made at the table."""
    ruleset = find(matchup.ruleset)
    state = saves.load(ruleset.state_type, pickle.loads(matchup.scene))
    if change.size:
        context = Context(GM, Dice(Random(0)), 10**9 - 1, library=_unpacked(matchup.library))
        state = ruleset.apply(state, change.command, context)
    return matchups_of(ruleset).cast(state, matchup.lineup)


@lru_cache(8)
def trial_of(matchup: Matchup, party: Play, change: Change = UNCHANGED) -> Trial:
    if party != "skilled":
        return trial_of(matchup, "skilled", change).played(party)
    return Trial.of(find(matchup.ruleset), _staged(matchup, change)[0], party, _unpacked(matchup.library))


def warm(ruleset: str) -> None:
    """Most of what a new worker needs before its first fight."""
    saves.dump(find(ruleset).start({}))


def cast_of(matchup: Matchup) -> Cast:
    """Raises Refusal for a scene that cannot be fought."""
    state, placed = _staged(matchup, UNCHANGED)
    fighters = trial_of(matchup, "skilled", UNCHANGED).fighters
    return Cast(fighters, {face.id: face for face in find(matchup.ruleset).faces(state, GM)}, placed)


def fight(matchup: Matchup, party: Play, change: Change, seeds: Sequence[int]) -> list[FightRecord]:
    return runs.play(trial_of(matchup, party, change), seeds)
