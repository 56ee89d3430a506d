"""The ways to be rid of a status."""

from collections.abc import Iterator

from engine.core.errors import Illegal, Refusal
from engine.core.words import say, term
from engine.rulesets.log_horizon.model.effects import Ongoing
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.statuses import BAD, COMBAT, STATUSES
from engine.rulesets.log_horizon.model.units import Lasting, Unit
from engine.rulesets.log_horizon.model.vocabulary import key
from engine.rulesets.log_horizon.rules.queries import timing
from engine.rulesets.log_horizon.rules.queries.fate import fate_of
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.rulesets.log_horizon.rules.queries.statuses import held_in_place, locked
from engine.rulesets.log_horizon.rules.queries.veils import as_offered

# The actions with which a Bad Status can be shaken off.
SHAKEN_OFF = {
    "Rigor": ("Minor", "Major"),
    "Afflicted": ("Minor", "Major"),
    "Confusion": ("Major",),
    "Decay": ("Major",),
}


def status_named(text: str) -> str | None:
    return next((name for name in STATUSES if key(name) == key(text.split(":")[0].split("(")[0])), None)


def keeper(bearer: Unit, lasting: Lasting) -> str:
    """Who can end it with their Instant: a mount's rider, or the giver of a Stance, a Harmony or the like."""
    return bearer.id if lasting.sustained == "Riding" else lasting.giver if lasting.sustained else ""


def endable(state: State, unit: Unit) -> list[str]:
    held = [(bearer, one) for bearer in state.units.values() for one in bearer.lasting if one.sustained]
    return list(dict.fromkeys([one.source for bearer, one in held if keeper(bearer, one) == unit.id]))


def seals(unit: Unit) -> dict[str, int]:
    """By its source, the Fate that lifts each seal that Fate can lift."""
    held = [(one.source, one.effect) for one in unit.lasting if one.group == "seal"]
    return {source: effect.release for source, effect in held if isinstance(effect, Ongoing) and effect.release}


def fate_to_cure(unit: Unit, name: str) -> int:
    return seals(unit).get(name, 1)


def objections_to_cure(state: State, unit: Unit, name: str, means: str) -> Iterator[Refusal]:
    """`name` is a status, "Combat Status" for all of those, or the source of a lasting effect that counts as one."""
    state = as_offered(state, unit)
    group = "combat status" if means == "Instant" else "bad status"
    statuses = [held.name for held in unit.statuses if held.name in (COMBAT if means == "Instant" else BAD)]
    curable = [*statuses, *(one.source for one in unit.lasting if one.group == group)]
    curable += endable(state, unit) if means == "Instant" and key(name) != key(group) else ()
    curable += seals(unit) if means == "Fate" else ()
    if name not in curable and not (curable and key(name) == key(group) == "combatstatus"):
        yield Refusal(
            "not_curable", say("{unit} has no {status} to be rid of this way.", unit=unit.named, status=term(name))
        )
    if unit.down and means != "Fate":
        yield Illegal("incapacitated", say("{unit} is Incapacitated.", unit=unit.named))
    if held_in_place(state, unit, name):
        yield Illegal("afflicted", say("Afflicted must be removed first"))
    left = [one for one in unit.lasting if one.source == name and one.group]
    if source := locked(Scope(state, unit), name, by_fate=means == "Fate", by_bearer=True, left=left):
        yield Illegal("locked", say("Held by {source}", source=term(source)))
    if means == "Fate":
        if fate_of(state, unit) < fate_to_cure(unit, name):
            yield Illegal("no_fate", say("{unit} has too little Fate.", unit=unit.named))
        return
    if means != "Instant" and means not in SHAKEN_OFF.get(name, ()):
        yield Illegal("wrong_means", say("A {timing} does not remove {status}.", timing=term(means), status=term(name)))
    if state.fighting:
        yield from timing.objections_to_spending(state, unit, means)
