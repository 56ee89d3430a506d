"""A character's figures and statuses as they are now, with its equipment and every effect that reaches it."""

from engine.core.copies import frozen, replace
from engine.rulesets.log_horizon.model.effects import GiveStatus, Suspend
from engine.rulesets.log_horizon.model.formulas import Amount
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.statuses import Status
from engine.rulesets.log_horizon.model.units import Figures, Unit
from engine.rulesets.log_horizon.rules.queries.memo import per_situation
from engine.rulesets.log_horizon.rules.queries.profiles import Profile, profile, profiles
from engine.rulesets.log_horizon.rules.queries.rulings import ruling
from engine.rulesets.log_horizon.rules.queries.scope import Scope


@frozen(slots=True)
class Vitals:
    """What every list of units needs of each."""

    statuses: tuple[Status, ...]
    max_hp: int
    initiative: int
    counts: tuple[tuple[str, int], ...]
    acts_first: bool = False


def _vitals(scope: Scope) -> Vitals:
    return Vitals(
        scope.statuses(),
        scope.figure("max_hp"),
        scope.figure("initiative"),
        tuple(scope.counts().items()),
        bool(ruling(scope, "acts first")),
    )


def vitals(state: State, unit: Unit) -> Vitals:
    return _vitals_with(profile(state, unit), state, unit)


def _vitals_with(own: Profile, state: State, unit: Unit) -> Vitals:
    known = own.known
    # A long list of units asks this of each, so the usual answer is found without a scope.
    found = known and known.get((_vitals, 0))
    return found if isinstance(found, Vitals) else Scope(state, unit).remembered(_vitals)


@per_situation
def all_vitals(state: State) -> dict[str, Vitals]:
    everyone = profiles(state)
    return {name: _vitals_with(everyone[name], state, unit) for name, unit in state.units.items()}


def figure(state: State, unit: Unit, stat: str) -> int:
    """One of `vocabulary.NUMBERS`."""
    return Scope(state, unit).figure(stat)


def attribute(state: State, unit: Unit, name: str) -> Amount:
    """One of `vocabulary.ATTRIBUTES`, before the penalties of statuses."""
    return Scope(state, unit).value(name)


def breakdown(state: State, unit: Unit, stat: str) -> list[tuple[str, Amount]]:
    """What is added to the bare figure, by the name of its source."""
    return [(lasting.source, amount) for lasting, amount in Scope(state, unit).modifiers(stat)]


def max_hp(state: State, unit: Unit) -> int:
    """Less Fatigue."""
    return vitals(state, unit).max_hp


def statuses(state: State, unit: Unit) -> tuple[Status, ...]:
    held = profile(state, unit).by_kind
    return Scope(state, unit).statuses() if GiveStatus in held or Suspend in held else unit.statuses


def has(state: State, unit: Unit, status: str) -> bool:
    held = statuses(state, unit)
    return bool(held) and status in [one.name for one in held]


def bare_of_totals(state: State, unit: Unit) -> Figures:
    """The bare figures that come to the unit's present ones once its equipment and Constant skills are added."""
    totals, alone = unit.figures, replace(state, units={}, props={})
    # Figures rest on one another, so each pass settles one more layer.
    for _ in range(4):
        scope, changes = Scope(alone, unit), {}
        for stat in Figures.model_fields:
            wanted, bare, now = getattr(totals, stat), getattr(unit.figures, stat), scope.value(stat)
            if isinstance(bare, Amount):
                fitted = bare + wanted + -now
                changes[stat] = Amount(fitted.flat, max(min(1, wanted.dice), fitted.dice))
            elif stat != "weapon_range":
                changes[stat] = bare + wanted - now.flat
        unit = replace(unit, figures=unit.figures.but(**changes))
    return unit.figures
