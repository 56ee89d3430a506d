"""The figures of a try, as its dialog draws them. Each row and column has one value for each way of playing."""

from collections.abc import Callable, Iterator, Sequence
from math import ceil, hypot
from typing import NamedTuple

from app.features.simulator.tries import PLAYS, Try
from engine.core.autopilot import Play
from engine.core.looks import Face
from engine.core.matchups import Foe
from engine.core.words import Wording, say, series
from engine.simulation.matchups import Cast
from engine.simulation.statistics import Statistics
from engine.simulation.suggestions import difficulty_of

_MOST_COLUMNS = 10


class Odds(NamedTuple):
    play: Play
    now: Statistics
    difficulty: str
    before: Statistics | None
    # In points, as the two chances are shown, and whether that is more than luck.
    gain: int
    is_clear: bool


class Bars(NamedTuple):
    label: Wording
    values: tuple[float, ...]
    face: Face | None = None


def _odds(play: Play, one: Try) -> Odds:
    now, before = one.results[play], one.earlier.results[play] if one.earlier else None
    gain = round(100 * now.chance) - round(100 * before.chance) if before else 0
    is_clear = before is not None and abs(now.chance - before.chance) > hypot(now.margin, before.margin)
    return Odds(play, now, difficulty_of(now.chance), before, gain, is_clear)


def _means(results: Sequence[Statistics], total: Callable[[Statistics], float]) -> tuple[float, ...]:
    return tuple(total(one) / one.fights for one in results)


def _rounds(results: Sequence[Statistics]) -> Iterator[Bars]:
    """A long tail shares the last column, and a wide spread has several rounds to a column."""
    least, longest = min(min(one.rounds) for one in results), max(max(one.rounds) for one in results)
    first = max(1, least - 1)
    last = max(first + 4, *(one.rounds_within(0.98) for one in results))
    width = ceil((last - first + 1) / _MOST_COLUMNS)
    for start in range(first, last + 1, width):
        tail = start + width > last and longest >= start + width
        rounds = range(start, longest + 1 if tail else start + width)
        label = f"{start}+" if tail else f"{start}–{rounds[-1]}" if width > 1 else str(start)
        yield Bars(label, tuple(sum(one.rounds[count] for count in rounds) / one.fights for one in results))


def _hp_left(results: Sequence[Statistics]) -> Iterator[Bars]:
    yield Bars("0%", _means(results, lambda one: one.hp_left[0]))
    for top in range(2, 11, 2):
        shares = tuple((one.hp_left[top - 1] + one.hp_left[top]) / one.fights for one in results)
        yield Bars(f"≤{10 * top}%", shares)


def _by_unit(
    results: Sequence[Statistics], cast: Cast, units: Sequence[str], totals: str, zeros: bool = True
) -> list[Bars]:
    rows = (
        Bars(cast.faces[unit].name, tuple(getattr(one, totals)[unit] / one.fights for one in results), cast.faces[unit])
        for unit in units
    )
    return [row for row in rows if zeros or any(row.values)]


def _harm(results: Sequence[Statistics], cast: Cast, enemies: Sequence[str]) -> list[Bars]:
    listed = {*enemies, ""}
    others = _means(results, lambda one: sum(hp for unit, hp in one.harm.items() if unit not in listed))
    rest = (
        Bars(say("Statuses and props"), _means(results, lambda one: one.harm[""])),
        Bars(say("Summoned and others"), others),
    )
    rows = *_by_unit(results, cast, enemies, "harm"), *(row for row in rest if any(row.values))
    return sorted(rows, key=lambda row: -sum(row.values))


def _differences(before: tuple[Foe, ...], after: tuple[Foe, ...]) -> Iterator[Wording]:
    old, new = ({foe.face.id: foe for foe in foes} for foes in (before, after))
    if added := [foe.named for unit, foe in new.items() if unit not in old]:
        yield say("New: {units}", units=series(*added))
    if gone := [foe.named for unit, foe in old.items() if unit not in new]:
        yield say("Gone: {units}", units=series(*gone))
    for unit, foe in new.items():
        if unit in old and old[unit].rank != foe.rank:
            yield say("{unit}: rank {before} → {after}", unit=foe.named, before=old[unit].rank, after=foe.rank)


def _since(one: Try) -> list[Wording]:
    if one.earlier is None:
        return []
    found = list(_differences(one.earlier.foes, one.foes))
    if not found and one.earlier.state != one.state:
        found.append(say("The scene has changed"))
    if one.matchup.lineup != one.earlier.matchup.lineup:
        found.append(say("Another party"))
    return found or [say("Nothing has changed")]


def report(one: Try) -> dict[str, object] | None:
    """None until each way of playing has had a fight."""
    if one.cast is None or not one.fought:
        return None
    cast, results = one.cast, [one.results[play] for play in PLAYS]
    shown = [fighter for fighter in cast.fighters if fighter.id in cast.faces]
    party = [fighter.id for fighter in shown if fighter.side == "party"]
    enemies = [fighter.id for fighter in shown if fighter.side != "party"]
    return {
        "odds": [_odds(play, one) for play in PLAYS],
        "since": _since(one),
        "rounds": list(_rounds(results)),
        "hp_left": list(_hp_left(results)),
        "falls": _by_unit(results, cast, party, "fell"),
        "fate": _by_unit(results, cast, party, "fate_spent") + _by_unit(results, cast, enemies, "fate_spent", False),
        "harm": _harm(results, cast, enemies),
        "unplayed": [(cast.faces[fighter.id], fighter.unplayed) for fighter in shown if fighter.unplayed],
        "placed": series(*(cast.faces[unit].name for unit in cast.placed)) if cast.placed else "",
    }
