"""One character's actions as buttons, each with the reason that it cannot be used, if there is one."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from engine.core.errors import Refusal
from engine.core.memo import by_identity, per_table
from engine.core.words import Wording, say, series, term
from engine.rulesets.log_horizon.campaign.characters import powers
from engine.rulesets.log_horizon.model.effects import Forbid
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.statuses import BAD, COMBAT
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.model.vocabulary import TURN_TIMINGS
from engine.rulesets.log_horizon.model.wording import lines
from engine.rulesets.log_horizon.rules.queries import timing
from engine.rulesets.log_horizon.rules.queries.basic_actions import against_hiding, objections
from engine.rulesets.log_horizon.rules.queries.cures import SHAKEN_OFF, objections_to_cure
from engine.rulesets.log_horizon.rules.queries.declaration import why_not
from engine.rulesets.log_horizon.rules.queries.figures import all_vitals
from engine.rulesets.log_horizon.rules.queries.profiles import passives
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.rulesets.log_horizon.rules.queries.sight import is_seen, public_prop
from engine.rulesets.log_horizon.rules.queries.usable import Usable, usables
from engine.ui.buttons import Act, Button, act

_TIMING_GLYPHS = {"Move": "run", "Minor": "hourglass", "Major": "crossed-swords", "Main Process": "crossed-swords"}
_NEEDS_ITEMS = ("change_equipment", "hand_over", "item_appraisal")
_FOR_PCS = ("finishing_blow", "prop_analyze", "prop_disable", "scout_enemies")
_ON_THE_BAR = 4
_WAITING = Refusal("waiting", say("Waiting for an answer"))


@dataclass(frozen=True, slots=True)
class Offers:
    first: tuple[Button, ...]
    more: tuple[Button, ...]


def summary(skill: Skill, left: int | None = None, timed: bool = True) -> Wording:
    reach = None if skill.target.kind == "Self" else lines.reach(skill.range)
    cost = lines.cost(skill.cost) if skill.cost.prices else None
    uses = None if left is None else say("{count} left", count=left)
    return series(term(skill.timing) if timed else None, reach, cost, uses, separator=" · ")


_summary = by_identity(2048)(summary)


@lru_cache(4096)
def _aiming(unit: str, action: str) -> Act:
    return act(open="aim", unit=unit, action=action)


def button(state: State, unit: Unit, usable: Usable, objection: Refusal | None) -> Button:
    skill = usable.skill
    left = timing.uses_left(Scope(state, unit, rank=usable.rank), skill)
    glyph = skill.glyph or _TIMING_GLYPHS.get(skill.timing, "scroll-unfurled")
    opens, why = _aiming(unit.id, usable.id), objection.reason if objection else None
    return Button(usable.name, opens, _summary(skill, left, True), glyph, why)


def _gimmick_known(state: State) -> bool:
    return any(
        "Gimmick" in unit.tags and unit.holds("Identified") and is_seen(state, unit) for unit in state.units.values()
    )


def _belongs_on_bar(state: State, unit: Unit, usable: Usable) -> bool:
    skill = usable.skill
    if usable.basic and not unit.is_pc and usable.id in _FOR_PCS[1:]:
        return False
    if usable.id in _NEEDS_ITEMS and next(objections(state, unit, usable), None):
        return False
    if usable.id in _FOR_PCS[1:3] and not any(p.placed and public_prop(state, p) for p in state.props.values()):
        return usable.id == "prop_disable" and state.round.active == unit.id and _gimmick_known(state)
    if skill.timing == "Refer":
        return not skill.on
    if state.round.process == "Briefing":
        return timing.timing_now(state, skill) == "Briefing"
    if state.fighting:
        return skill.timing in TURN_TIMINGS
    fights = skill.is_attack or "Movement" in skill.tags or usable.id in ("finishing_blow", "change_style", "hide")
    return not fights and skill.timing in (*TURN_TIMINGS, "Setup", *state.session.timings)


def _reads_the_table(usable: Usable) -> bool:
    skill = usable.skill
    priced = any(price.resource == "Fate" for price in skill.cost.prices)
    return not usable.basic and bool(skill.requires or priced or skill.limit.per)


def _waits(state: State, unit: Unit) -> bool:
    return state.round.active == unit.id and bool(state.flow.prompts)


def _objection(state: State, unit: Unit, usable: Usable) -> Refusal | None:
    if state.fighting and usable.skill.timing in TURN_TIMINGS and state.round.active != unit.id:
        return next(timing.objections_to_turn(state, unit))
    return _WAITING if _waits(state, unit) else why_not(state, unit, usable)


@dataclass(slots=True)
class _Remembered:
    buttons: dict[str, Button | None] = field(default_factory=dict)
    offers: Offers | None = None


@per_table
def _remembered(*circumstances: object) -> _Remembered:
    """A unit's buttons so far as they rest on these things alone. Most commands change none of them."""
    return _Remembered()


def _buttons(state: State, unit: Unit, known: dict[str, Button | None]) -> tuple[list[tuple[Usable, Button]], bool]:
    """And whether they will keep, while what they are remembered by stays the same."""
    idle = state.fighting and state.round.active != unit.id
    barred = any(isinstance(lasting.effect, Forbid) for lasting in passives(state, unit))
    found, keeps = [], True
    for usable in usables(state, unit):
        volatile = (barred or _reads_the_table(usable)) and not (idle and usable.skill.timing in TURN_TIMINGS)
        if usable.id not in known or (volatile and known[usable.id]):
            belongs = _belongs_on_bar(state, unit, usable)
            known[usable.id] = button(state, unit, usable, _objection(state, unit, usable)) if belongs else None
        if made := known[usable.id]:
            found.append((usable, made))
            keeps &= not volatile
    return found, keeps


def cures(state: State, unit: Unit) -> Iterator[Button]:
    held = dict.fromkeys(status.name for status in unit.statuses)
    bad = [
        *(name for name in held if name in BAD),
        *{one.source: 0 for one in unit.lasting if one.group == "bad status"},
    ]
    ways = [(name, means) for name in bad for means in (*SHAKEN_OFF.get(name, ()), "Fate")]
    ways += [(name, "Instant") for name in held if name in COMBAT]
    ways += dict.fromkeys((one.source, "Instant") for one in unit.lasting if one.group == "combat status")
    if sum(means == "Instant" for _, means in ways) > 1:
        ways.append(("Combat Status", "Instant"))
    for name, means in ways:
        objection = next(objections_to_cure(state, unit, name, means), None)
        if (means == "Fate" and not objection) or (means != "Fate" and not state.flow.prompts):
            status = lines.word(name)
            label = (
                say("Drop {status}", status=status) if means == "Instant" else say("Shake off {status}", status=status)
            )
            command = act(do="cure", unit=unit.id, status=name, **{"with": means})
            detail = say("1 Fate") if means == "Fate" else term(means)
            yield Button(label, command, detail, "anticlockwise-rotation", objection.reason if objection else None)


def _prominence(state: State, unit: Unit, usable: Usable) -> int:
    """The character's own attacks come first, with Run. Between fights, what the moment or the scenario calls for."""
    if usable.id == "run":
        return 0
    if not state.fighting and (usable.skill.timing in state.session.timings or {*usable.skill.tags} & {*powers.KINDS}):
        return 0
    if not usable.basic:
        return 4 if usable.id.startswith("item:") else 1 if usable.skill.timing in ("Major", "Main Process") else 2
    by_magic = unit.figures.magic > unit.figures.attack or "Staff" in unit.tags
    favourite = "basic_magic_attack" if by_magic else "basic_weapon_attack"
    return 3 if usable.id == favourite and unit.is_pc else 5 if usable.id in ("dash", "shift") else 6


@per_table
def offers(state: State, unit: Unit) -> Offers:
    moment = None if state.fighting and state.round.active != unit.id else state.round
    stock = state.skills, state.items, state.props, state.ground, state.session
    # Of the basic actions only Hide rests on the other units.
    exposed = moment and next((objection.code for objection in against_hiding(state, unit)), None)
    known = _remembered(
        unit, all_vitals(state)[unit.id], passives(state, unit), moment, exposed, _waits(state, unit), *stock
    )
    if known.offers:
        return known.offers
    made, keeps = _buttons(state, unit, known.buttons)
    ranked = sorted(made, key=lambda pair: _prominence(state, unit, pair[0]))
    first = sorted(ranked[:_ON_THE_BAR], key=lambda pair: pair[0].id == "run")
    rest = (*cures(state, unit), *(made for _, made in ranked[_ON_THE_BAR:]))
    found = Offers(tuple(made for _, made in first), tuple(sorted(rest, key=lambda made: made.why_not is not None)))
    known.offers = found if keeps and not (unit.statuses or unit.lasting) else None
    return found
