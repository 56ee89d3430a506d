"""An import of somebody who is at the table already: whom it would replace, and what they would lose."""

from collections import Counter
from collections.abc import Iterator

from engine.core.looks import without_copy_mark
from engine.core.shipped import unmarked
from engine.core.viewer import Viewer
from engine.core.words import Wording, say, series, term
from engine.rulesets.log_horizon.campaign.amounts import gold
from engine.rulesets.log_horizon.campaign.members import career_of
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit


def earlier_import(state: State, unit: Unit, viewer: Viewer) -> Unit | None:
    """The same unit on this table: by its id, or by its name if it is a character or that id was used up.

    One that was added beside a namesake has a mark after its name. The viewer's own come first, and then the closest.
    """

    def likeness(other: Unit) -> tuple[bool, ...]:
        renumbered, name, theirs = other.id.rpartition("_")[0] == unit.id, unmarked(unit.name), unmarked(other.name)
        return (
            other.id == unit.id,
            renumbered and name in (theirs, unit.is_pc and without_copy_mark(theirs)),
            unit.is_pc and name == theirs,
        )

    same = [other for other in state.units.values() if other.is_pc == unit.is_pc and any(likeness(other))]
    return max(same, key=lambda other: (viewer.controls(other.id), likeness(other)), default=None)


def _gear(state: State, unit: Unit) -> Counter[str]:
    return Counter(unmarked(state.items[item].name) for item in (*unit.equipment, *unit.inventory))


def _skill_ranks(state: State, unit: Unit) -> dict[str, int]:
    return {unmarked(state.skills[skill].name): rank for skill, rank in unit.skills}


def _ties(unit: Unit) -> list[str]:
    career = career_of(unit)
    return [unmarked(tie.name) for tie in (*career.sub_classes, *career.connections, *career.unions)]


def _fall(before: Wording, after: Wording) -> Wording:
    return series(before, after, separator=" → ")


def losses(state: State, old: Unit, own: State, new: Unit) -> Iterator[Wording]:
    """What `old` has at the table, and `new` lacks in its `own` state."""
    ranks = _skill_ranks(own, new)
    skills = [
        series(term(name), _fall(rank, ranks[name]) if name in ranks else None, separator=" ")
        for name, rank in _skill_ranks(state, old).items()
        if ranks.get(name, 0) < rank
    ]
    gear = [
        series(term(name), f"×{count}" if count > 1 else None, separator=" ")
        for name, count in (_gear(state, old) - _gear(own, new)).items()
    ]
    found: dict[Wording, list[Wording]] = {
        say("Rank"): [_fall(old.rank, new.rank)] * (new.rank < old.rank),
        say("Gold"): [_fall(gold(old.gold), gold(new.gold))] * (new.gold < old.gold),
        say("Gear"): [*gear],
        say("Skills"): [*skills],
        say("Sub classes, Connections and Unions"): [term(name) for name in _ties(old) if name not in _ties(new)],
    }
    return (series(label, series(*lost), separator=": ") for label, lost in found.items() if lost)
