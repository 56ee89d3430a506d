"""What a character is, apart from how it stands: every ongoing effect that reaches it, and what follows from those.

A profile is made from the fields in `BUILD`, so a wound, a step or a point of Hate leaves it as it is. Whatever is
remembered in it was worked out from stand-ins for the unit and the state, on which reading anything else raises
`Varies`. So no rule needs to say what it depends on, and none can say it wrongly.
"""

from collections import Counter
from dataclasses import dataclass, fields
from operator import attrgetter
from typing import Any, NamedTuple, NoReturn, cast

from engine.core.copies import replace, with_fields
from engine.core.knowledge import Knowledge
from engine.core.memo import kept_with, per_table, table_memo
from engine.core.words import term
from engine.core.work import Exhausted, spend
from engine.rulesets.log_horizon.model.effects import Effect, GiveStatus, Modify, Ongoing
from engine.rulesets.log_horizon.model.formulas import Formula
from engine.rulesets.log_horizon.model.items import Item
from engine.rulesets.log_horizon.model.notation import per_record
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import Options, Reading, State
from engine.rulesets.log_horizon.model.units import Lasting, Unit
from engine.rulesets.log_horizon.rules.queries.passives import ignores, in_circle, innate_passives, radiates
from engine.rulesets.log_horizon.rules.queries.stacking import without_rivals

BUILD: tuple[str, ...] = (
    "id",
    "name",
    "side",
    "rank",
    "tags",
    "figures",
    "skills",
    "style",
    "equipment",
    "needs_equipment",
    "career",
)
_lifelong_of = attrgetter(*BUILD)
BUILD += ("statuses", "lasting")
_build_of = attrgetter(*BUILD)
_MOST_PROFILES_OF_A_UNIT = 16


class Varies(Exception):
    """The answer rests on more than the profile."""


def varies(*_: object) -> NoReturn:
    raise Varies


class _Build(Unit):
    pass


for _field in fields(Unit):
    if _field.name not in BUILD:
        setattr(_Build, _field.name, property(varies))


@dataclass(frozen=True, slots=True)
class _Stock:
    skills: dict[str, Skill]
    items: dict[str, Item]
    reading: Reading


class _Apart:
    """Stands in for the state."""

    def __init__(self, stock: _Stock) -> None:
        self.skills, self.items, self.reading = stock.skills, stock.items, stock.reading

    __getattr__ = varies


class Profile:
    __slots__ = ("build", "by_kind", "by_stat", "known", "last_with", "passives", "radiated", "stock")

    def __init__(self, build: Unit, stock: State, passives: tuple[Lasting, ...], radiated: tuple[Lasting, ...]) -> None:
        spend(len(passives))
        self.build, self.stock = build, stock
        # Their conditions are not yet tested.
        self.passives = passives
        # What it gives to those around it.
        self.radiated = radiated
        self.by_kind: dict[type, list[Lasting]] = {}
        self.by_stat: dict[str, list[Lasting]] = {}
        for lasting in passives:
            self.by_kind.setdefault(type(lasting.effect), []).append(lasting)
            if type(lasting.effect) is Modify:
                self.by_stat.setdefault(lasting.effect.modify, []).append(lasting)
        # None with the caches off.
        self.known: dict[object, Any] | None = {} if table_memo.get().keeps else None
        self.last_with: tuple[tuple[Lasting, ...], Profile] | None = None

    def among(self, around: tuple[Lasting, ...]) -> "Profile":
        """With the effects of auras and props."""
        if self.last_with is None or self.last_with[0] != around:
            kept = without_rivals((*self.passives, *around))
            self.last_with = around, Profile(self.build, self.stock, kept, self.radiated)
        return self.last_with[1]


# For a prop's scope, which has no Self.
NOBODY = Profile(Unit("", ""), State(), (), ())
NOBODY.known = None


def _own_profile(build: tuple[Any, ...], innate: tuple[Lasting, ...], stock: _Stock) -> Profile:
    unit = object.__new__(_Build)
    unit.__dict__.update(zip(BUILD, build, strict=True))
    held = (*innate, *unit.lasting)
    radiated = tuple([one if one.giver else replace(one, giver=unit.id) for one in held if radiates(one.effect)])
    own = tuple([one for one in held if not radiates(one.effect)]) if radiated else held
    return Profile(unit, cast(State, _Apart(stock)), own, radiated)


def _profiles_so_far(lifelong: tuple[Any, ...], stock: _Stock) -> dict[object, Profile]:
    return {}


def _alone(unit: Unit, stock: _Stock) -> Profile:
    """Statuses and effects come and go, so a unit is often again just what it has been."""
    earlier = kept_with(unit, _profiles_so_far, (_lifelong_of(unit), stock))
    # Effects are slow to hash, and quick to compare.
    label = (unit.statuses, *[one.source for one in unit.lasting]) if unit.lasting else unit.statuses
    if (found := earlier.get(label)) is None or found.build.lasting != unit.lasting:
        own = unit.id, unit.rank, unit.needs_equipment, unit.equipment, unit.skills
        innate = kept_with(unit, innate_passives, (*own, stock.skills, stock.items, stock.reading))
        if len(earlier) >= _MOST_PROFILES_OF_A_UNIT:
            earlier.clear()
        found = earlier[label] = _own_profile(_build_of(unit), innate, stock)
    return found


class _Scenery(NamedTuple):
    ambient: tuple[tuple[Prop, tuple[Lasting, ...]], ...]
    darkness: tuple[Prop, ...]


@per_table
def _scenery(props: dict[str, Prop]) -> _Scenery:
    working = [prop for prop in props.values() if not prop.broken]
    ambient = tuple(
        (prop, tuple(Lasting(one, prop.name, rank=prop.rank) for one in prop.effects if isinstance(one, Ongoing)))
        for prop in working
        if prop.effects and not prop.trigger
    )
    return _Scenery(ambient, tuple(prop for prop in working if "Darkness" in prop.tags))


@dataclass(init=False, eq=False)
class _Survey:
    """Everyone's profile, for as long as the units, props, skills, items and options are the very same."""

    units: dict[str, Unit]

    def __init__(self, state: State, last: "_Survey | None") -> None:
        self.units = state.units
        self.props: dict[str, Prop] = state.props
        self.options: Options = state.options
        if last and last.skills is state.skills and last.items is state.items and last.options is state.options:
            stock, same, known = last.stock, last.units, last.alone
        else:
            stock, same, known = _Stock(state.skills, state.items, state.reading), {}, {}
        self.stock: _Stock = stock
        self.skills: dict[str, Skill] = state.skills
        self.items: dict[str, Item] = state.items
        self.scenery: _Scenery = last.scenery if last and last.props is state.props else _scenery(state.props)
        self.alone: dict[str, Profile] = {
            name: known[name] if same.get(name) is unit else _alone(unit, stock) for name, unit in self.units.items()
        }
        sources = [(self.units[name], own.radiated) for name, own in self.alone.items() if own.radiated]
        # What was cast runs its time, even if whoever it spreads from has fallen.
        self.auras = [
            (centre, lasting)
            for centre, radiated in sources
            for lasting in radiated
            if (centre.present if lasting.until else centre.standing)
        ]
        # What it leaves out rests on this.
        self.veil = state.veil
        if self.veil and not self.veil.felt:
            self._mask(self.veil.known)
        self.profiles: dict[str, Profile] = self.alone
        if self.auras or self.scenery.ambient:
            # With no auras, only a unit's own change can bring other effects around it.
            kept = last.profiles if last and last.scenery is self.scenery and not (self.auras or last.auras) else {}
            self.profiles = {name: one for name, one in kept.items() if same.get(name, self) is self.units.get(name)}

    def _mask(self, known: Knowledge) -> None:
        self.auras = [one for one in self.auras if known.sees(one[0].id)]
        if self._unseen_ambient(known):
            seen = _scenery({name: prop for name, prop in self.props.items() if known.sees_prop(name)})
            self.scenery = self.scenery._replace(ambient=seen.ambient)

    def _unseen_ambient(self, known: Knowledge) -> bool:
        unseen = [self.props.get(name) for name in known.unseen_props]
        return any(prop is one for prop, _ in self.scenery.ambient for one in unseen)

    def reaches_from_the_unseen(self, known: Knowledge) -> bool:
        return any(not known.sees(centre.id) for centre, _ in self.auras) or self._unseen_ambient(known)

    def outlasts(self, units: dict[str, Unit]) -> bool:
        """Whether they differ from its own only in how they stand, and nobody has moved. Most changes are so."""
        known = self.units
        if units.keys() != known.keys():
            return False
        for name, unit in units.items():
            if (old := known[name]) is not unit and (old.at != unit.at or _build_of(old) != _build_of(unit)):
                return False
        return True

    def surrounded(self, unit: Unit, own: Profile) -> Profile:
        try:
            spend(2 * len(self.auras) + len(self.scenery.ambient))
            return self._surrounded(unit, own)
        except Exhausted as exhausted:
            ambient = (lasting for _, effects in self.scenery.ambient for lasting in effects)
            sources = Counter(lasting.source for lasting in (*(one for _, one in self.auras), *ambient))
            for source, _ in sources.most_common(1):
                exhausted.blame(term(source), public=False)
            raise

    def _surrounded(self, unit: Unit, own: Profile) -> Profile:
        around = tuple([lasting for centre, lasting in self.auras if _reaches(centre, lasting.effect, unit)])
        for prop, effects in self.scenery.ambient:
            if prop.covers(unit.at) and not ignores(unit, (*own.passives, *around), prop):
                around += effects
        return own.among(around) if around else own


def _reaches(centre: Unit, effect: Effect, unit: Unit) -> bool:
    assert isinstance(effect, Ongoing)
    near = effect.aura is None or bool(centre.at and unit.at and centre.at.distance(unit.at) <= effect.aura)
    return near and in_circle(centre, effect.to, unit)


def _survey(state: State) -> _Survey:
    # Copies of a state inherit its survey, as with `kept_with`. This one is mended, not made anew.
    last: _Survey | None = state.__dict__.get("_survey")
    if (
        last is not None
        and last.props is state.props
        and last.skills is state.skills
        and last.items is state.items
        and last.options is state.options
    ):
        if last.units is state.units:
            return last
        if last.outlasts(state.units):
            survey = state.__dict__["_survey"] = with_fields(last, {"units": state.units})
            return survey
    survey = _Survey(state, last)
    if table_memo.get().keeps:
        state.__dict__["_survey"] = survey
    return survey


def forget_for_a_veil(state: State) -> None:
    """Of a copy whose veil has just changed: drop the survey that it inherited, unless that holds all the same."""
    last: _Survey | None = state.__dict__.get("_survey")
    if last and (last.veil or (state.veil and last.reaches_from_the_unseen(state.veil.known))):
        del state.__dict__["_survey"]


def an_enemy_radiates(state: State) -> bool:
    return any(own.radiated and own.build.side != "party" for own in _survey(state).alone.values())


def has_secret_auras(state: State, known: Knowledge) -> bool:
    """Whether an aura or a prop's effect comes from the unseen, or rests on a figure that is not known."""
    survey = _survey(state)
    if survey.reaches_from_the_unseen(known):
        return True
    return any(not known.reads(centre.id) and _is_worked_out(lasting) for centre, lasting in survey.auras)


def _is_worked_out(lasting: Lasting) -> bool:
    return bool(lasting.requires.text) or _may_vary(lasting.effect)


@per_record
def _may_vary(effect: Effect) -> bool:
    rating = (effect.status.rating,) if isinstance(effect, GiveStatus) else ()
    formulas = (*rating, *(value for _, value in effect if isinstance(value, Formula)))
    return bool(effect.when.text) or any(name not in ("SR", "CR") for one in formulas for name, _ in one.reads)


def profile(state: State, unit: Unit) -> Profile:
    # No query is commoner, so the test that `_survey` begins with is made without a call.
    survey: _Survey | None = state.__dict__.get("_survey")
    if not (
        survey
        and survey.units is state.units
        and survey.props is state.props
        and survey.skills is state.skills
        and survey.items is state.items
        and survey.options is state.options
    ):
        survey = _survey(state)
    if survey.units.get(unit.id) is not unit:
        return survey.surrounded(unit, _alone(unit, survey.stock))
    if (found := survey.profiles.get(unit.id)) is None:
        found = survey.profiles[unit.id] = survey.surrounded(unit, survey.alone[unit.id])
    return found


def profiles(state: State) -> dict[str, Profile]:
    """Everyone's."""
    survey = _survey(state)
    if len(survey.profiles) < len(state.units):
        return {name: profile(state, unit) for name, unit in state.units.items()}
    return survey.profiles


def passives(state: State, unit: Unit) -> tuple[Lasting, ...]:
    return profile(state, unit).passives


def may_be_hidden(state: State, unit: Unit) -> bool:
    """False if it neither has the status, nor could be given it by an effect or by darkness. Mostly it is so."""
    survey = _survey(state)
    if survey.scenery.darkness or (unit.statuses and unit.holds("Hidden")):
        return True
    known = survey.profiles.get(unit.id) if survey.units.get(unit.id) is unit else None
    return GiveStatus in (known or profile(state, unit)).by_kind


def in_the_dark(state: State, unit: Unit) -> bool:
    darkness = _survey(state).scenery.darkness
    return bool(darkness) and any(prop.covers(unit.at) for prop in darkness)
