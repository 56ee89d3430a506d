"""One character's actions as buttons, each with the reason that it cannot be used, if there is one."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import islice
from typing import TypeAlias

from engine.core.choices import Choice
from engine.core.knowledge import EVERYTHING
from engine.core.memo import kept_with, per_table
from engine.core.words import Wording, say, series, term
from engine.rulesets.log_horizon.campaign.characters import powers
from engine.rulesets.log_horizon.model.notation import per_record
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.model.vocabulary import TURN_TIMINGS
from engine.rulesets.log_horizon.model.wording import lines, riders
from engine.rulesets.log_horizon.rules.queries import timing
from engine.rulesets.log_horizon.rules.queries.basic_actions import objections
from engine.rulesets.log_horizon.rules.queries.choices import UseAction, cures, out_of_turn, use_of
from engine.rulesets.log_horizon.rules.queries.costs import required_riders
from engine.rulesets.log_horizon.rules.queries.cures import fate_to_cure
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.rulesets.log_horizon.rules.queries.sight import is_seen, public_prop
from engine.rulesets.log_horizon.rules.queries.usable import Usable, usables
from engine.ui.buttons import Act, Button, act

Choices: TypeAlias = tuple[UseAction, ...]

_TIMING_GLYPHS = {"Move": "run", "Minor": "hourglass", "Major": "crossed-swords", "Main Process": "crossed-swords"}
_NEEDS_ITEMS = ("change_equipment", "hand_over", "item_appraisal")
_FOR_PCS = ("finishing_blow", "prop_analyze", "prop_disable", "scout_enemies")
_SOMETIMES = frozenset((*_NEEDS_ITEMS, *_FOR_PCS))
_ON_THE_BAR = 4


def summary(skill: Skill, left: int | None = None, timed: bool = True) -> Wording:
    reach = None if skill.target.kind == "Self" else lines.reach(skill.range)
    cost = lines.cost(skill.cost) if skill.cost.prices else None
    needed = (riders.rider(rider) for rider in required_riders(skill) if rider.name in ("Hate", "Fate"))
    uses = None if left is None else say("{count} left", count=left)
    return series(term(skill.timing) if timed else None, reach, cost, *needed, uses, separator=" · ")


def button(state: State, choice: UseAction) -> Button:
    return _saying(_plain_button(choice.usable, choice.unit, _uses_left(state, choice)), choice.why_not)


def _is_counted(usable: Usable) -> bool:
    return bool(usable.skill.limit.per) or usable.skill.timing == "Pre-Play"


def _uses_left(state: State, choice: UseAction) -> int | None:
    usable = choice.usable
    if not _is_counted(usable):
        return None
    return timing.uses_left(Scope(state, state.units[choice.unit], rank=usable.rank), usable.skill)


@per_table
def _plain_button(usable: Usable, unit: str, left: int | None) -> Button:
    skill = usable.skill
    glyph = skill.glyph or _TIMING_GLYPHS.get(skill.timing, "scroll-unfurled")
    detail = _summary(skill) if left is None else summary(skill, left)
    return Button(usable.name, _aiming(unit, usable.id), detail, glyph)


@per_record
def _summary(skill: Skill) -> Wording:
    return summary(skill)


@lru_cache(1024)
def _aiming(unit: str, action: str) -> Act:
    return act(open="aim", unit=unit, action=action)


def _saying(plain: Button, why_not: Wording | None) -> Button:
    return plain if why_not is None else Button(plain.label, plain.act, plain.detail, plain.glyph, why_not)


def _gimmick_known(state: State) -> bool:
    return any(
        "Gimmick" in unit.tags and unit.holds("Identified") and is_seen(state, unit) for unit in state.units.values()
    )


def _is_for_every_turn(usable: Usable) -> bool:
    return usable.skill.timing in TURN_TIMINGS and usable.id not in _SOMETIMES


def _belongs_on_bar(state: State, unit: Unit, usable: Usable) -> bool:
    skill = usable.skill
    if state.round.number and _is_for_every_turn(usable):
        return True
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


def cure_buttons(state: State, unit: Unit) -> Iterator[Button]:
    for cure in cures(state, unit):
        if cure.legal or not (cure.means == "Fate" or state.flow.prompts):
            status, dropped = lines.word(cure.status), cure.means == "Instant"
            label = say("Drop {status}", status=status) if dropped else say("Shake off {status}", status=status)
            price = say("{count} Fate", count=fate_to_cure(unit, cure.status))
            detail = price if cure.means == "Fate" else term(cure.means)
            yield Button(label, sent(state, cure), detail, "anticlockwise-rotation", cure.why_not)


def sent(state: State, choice: Choice[State]) -> Act:
    """For a choice that needs no aiming."""
    return act(**next(choice.commands(state, EVERYTHING)))


def _by_prominence(found: tuple[Usable, ...], favourite: str, called_for: Collection[str] | None) -> list[Usable]:
    """The character's own attacks come first, with Run. Between fights, what the moment or the scenario calls for."""

    def prominence(usable: Usable) -> int:
        skill = usable.skill
        if usable.id == "run":
            return 0
        if called_for is not None and (skill.timing in called_for or {*skill.tags} & {*powers.KINDS}):
            return 0
        if not usable.basic:
            spare = usable.id.startswith("item:") or usable.variant_of
            return 4 if spare else 1 if skill.timing in ("Major", "Main Process") else 2
        return 3 if usable.id == favourite else 5 if usable.id in ("dash", "shift") else 6

    return sorted(found, key=prominence)


def _ranked(state: State, unit: Unit) -> list[Usable]:
    by_magic = unit.figures.magic > unit.figures.attack or "Staff" in unit.tags
    favourite = "" if not unit.is_pc else "basic_magic_attack" if by_magic else "basic_weapon_attack"
    called_for = None if state.fighting else state.session.timings
    return kept_with(unit, _by_prominence, (usables(state, unit), favourite, called_for))


def _on_offer(state: State, unit: Unit) -> Iterator[Usable]:
    return (usable for usable in _ranked(state, unit) if _belongs_on_bar(state, unit, usable))


def ready_attacks(state: State, unit: Unit) -> list[Usable]:
    """Its own attacks that it could make now, and the basic one that suits it, in the order of the bar."""
    listed = [usable for usable in _on_offer(state, unit) if usable.skill.is_attack and usable.skill.timing == "Major"]
    own = [usable for usable in listed if not (usable.basic or usable.id.startswith("item:") or usable.variant_of)]
    basic = [usable for usable in listed if usable.basic]
    return [usable for usable in (*own, *basic[:1]) if use_of(state, unit, usable).why_not is None]


def offers(state: State, unit: Unit) -> tuple[Button, ...]:
    """The few that are always in view."""
    first: Choices = ()
    if state.round.active != unit.id and state.fighting:
        first, counted = kept_with(unit, _awaiting_turn, (_ranked(state, unit), unit.id, unit.name, unit.side))
    if not first:
        first = tuple([use_of(state, unit, usable) for usable in islice(_on_offer(state, unit), _ON_THE_BAR)])
        counted = first
    return kept_with(unit, _first_buttons, (first, {one.usable.id: _uses_left(state, one) for one in counted}))


def _awaiting_turn(ranked: list[Usable], unit: str, name: str, side: str) -> tuple[Choices, Choices]:
    """The offers during others' turns, unless the scene has a say in them, and those whose uses are counted."""
    possible = [one for one in ranked if one.skill.timing in (*TURN_TIMINGS, "Refer") or one.id in _SOMETIMES]
    if not all(map(_is_for_every_turn, possible[:_ON_THE_BAR])):
        return (), ()
    first = tuple([out_of_turn(unit, name, side, usable) for usable in possible[:_ON_THE_BAR]])
    return first, tuple([one for one in first if _is_counted(one.usable)])


def _first_buttons(first: Choices, uses_left: dict[str, int | None]) -> tuple[Button, ...]:
    ordered = sorted(first, key=lambda one: one.usable.id == "run")
    plain = (_plain_button(one.usable, one.unit, uses_left.get(one.usable.id)) for one in ordered)
    return tuple(map(_saying, plain, [one.why_not for one in ordered]))


def further_offers(state: State, unit: Unit) -> list[Button]:
    rest = (button(state, use_of(state, unit, usable)) for usable in islice(_on_offer(state, unit), _ON_THE_BAR, None))
    return sorted((*cure_buttons(state, unit), *rest), key=lambda made: made.why_not is not None)
