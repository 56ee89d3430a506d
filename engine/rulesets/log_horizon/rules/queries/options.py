"""What each character may do in a window."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from engine.core.errors import Refusal
from engine.core.memo import per_table
from engine.core.viewer import Viewer
from engine.rulesets.log_horizon.model.actions import Action, Roll, Step
from engine.rulesets.log_horizon.model.block import Check
from engine.rulesets.log_horizon.model.effects import (
    BonusDamage,
    Forbid,
    GiveStatus,
    Modify,
    Outcome,
    Secondary,
    UseAction,
)
from engine.rulesets.log_horizon.model.items import Item
from engine.rulesets.log_horizon.model.orders import Orders
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.statuses import BAD
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.model.vocabulary import keys
from engine.rulesets.log_horizon.rules.queries import checks
from engine.rulesets.log_horizon.rules.queries.declaration import Occasion, declare, opening_orders, prepared, why_not
from engine.rulesets.log_horizon.rules.queries.fate import fate_of
from engine.rulesets.log_horizon.rules.queries.figures import has
from engine.rulesets.log_horizon.rules.queries.scope import Scope, acting
from engine.rulesets.log_horizon.rules.queries.sight import has_sight, hidden_from, is_seen
from engine.rulesets.log_horizon.rules.queries.targeting import Aim
from engine.rulesets.log_horizon.rules.queries.usable import Usable, usables
from engine.rulesets.log_horizon.rules.resolution.movement import can_hinder
from engine.rulesets.log_horizon.rules.resolution.triggers import answers_damage

PROCESSES = ("Setup", "Initiative", "Cleanup")
# In the Roll window the roller alone is asked, after the others have had their Before Check.
CHECK_WINDOWS = ("Before Check", "Roll", "After Check")
_ROUTINE = ("detect_unusual", "enemy_identification")
_FOR_ONE = ("Roll", "Consent", "Action", "Granted", "Secondary")
_AS_IT_IS = Orders()


@dataclass(frozen=True, slots=True)
class Option:
    """An action, or with no `usable`: fate_die, fate_reroll, hinder or refuse. With no `orders` it needs aiming."""

    id: str
    usable: Usable | None = None
    occasion: Occasion | None = None
    orders: Orders | None = None


def eyes_of(unit: Unit) -> Viewer:
    """What is offered to a PC must not depend on what its player cannot see."""
    return Viewer(gm=not unit.is_pc, units=frozenset((unit.id,)))


def harms(skill: Skill) -> bool:
    return skill.is_attack or any(
        (isinstance(effect, GiveStatus) and effect.status.name in (*BAD, "Weakness"))
        or (isinstance(effect, Modify) and str(effect.by).startswith("-") != (effect.modify == "damage_taken"))
        or (isinstance(effect, BonusDamage) and str(effect.bonus_damage).startswith("-"))
        or (isinstance(effect, Outcome) and effect.outcome == "fumble")
        for effect in skill.effects
        if effect.to != "self" and effect.kind != "hate" and getattr(effect, "modify", "") != "hate_cost"
    )


@per_table
def _timings_in_play(skills: dict[str, Skill], items: dict[str, Item], props: dict[str, Prop]) -> frozenset[str]:
    actions = (*skills.values(), *(item.action for item in items.values() if item.action))
    handles = (trigger.removeprefix("Activate: ") for prop in props.values() for trigger in prop.trigger)
    styles = ("Setup" for skill in actions if "Style" in skill.tags)
    return frozenset((*(f"on {s.on}" for s in actions if s.on), *(s.timing for s in actions), *handles, *styles))


def concerned(state: State, window: Step) -> Iterable[Unit]:
    """Those who could have an option at all."""
    if window.word in _FOR_ONE:
        return (state.units[window.unit],)
    if window.word == "Hinder" or window.word in _timings_in_play(state.skills, state.items, state.props):
        return state.units.values()
    if window.word == "Setup" and any(pc.holds("Hidden") for pc in state.party):
        return state.units.values()
    if window.word in ("Setup", "Before Damage"):
        return state.party
    return (state.units[window.unit],) if window.word == "After Check" else ()


def options(state: State, window: Step, unit: Unit) -> list[Option]:
    if unit.id in window.passed or not unit.present:
        return []
    found = list(_own_choices(state, window, unit))
    if unit.id not in window.done and window.word not in ("Hinder", "Consent"):
        found += _actions(state, window, unit)
    return [option for option in found if unit.habit(option.id) != "never"]


def _own_choices(state: State, window: Step, unit: Unit) -> Iterator[Option]:
    if window.word == "Hinder" and can_hinder(state, unit, state.units[window.unit]):
        yield Option("hinder")
    if unit.id != window.unit:
        return
    if window.word == "Consent":
        friendly = unit.side == state.units[state.actions[-1].user].side
        yield from () if friendly and not unit.ask_consent else (Option("refuse"),)
    if window.word not in ("Roll", "After Check") or not fate_of(state, unit):
        return
    action = state.actions[-1]
    if window.word == "Roll":
        # The button that declared the action offered the die already, and an enemy's dodge has no button.
        pressed = window.number == checks.OWN and action.pressed
        unasked = action.brisk and (pressed or not (unit.is_pc or unit.ask_every_roll))
        yield from () if unasked and unit.habit("fate_die") != "always" else (Option("fate_die"),)
    elif (roll := checks.roll_in(action, window.number)) and roll.faces:
        tempted = unit.is_pc or _tempts_the_gm(action, unit, window.number)
        wanted = tempted and checks.went_badly(state, action, window.number)
        if wanted or (unit.habit("fate_reroll") != "always" and (unit.ask_every_roll or not action.brisk)):
            yield Option("fate_reroll")


def _tempts_the_gm(action: Action, enemy: Unit, slot: int) -> bool:
    """Most attacks on a Boss hit. The table waits for its reroll only if fours on the dice would turn the blow."""
    if not (enemy.fate or "Boss" in enemy.tags):
        return False
    dodge = checks.roll_in(action, slot)
    if slot == checks.OWN or not (action.roll and dodge):
        return True
    return not checks.beats(action.roll, Roll((4,) * len(dodge.faces), dodge.bonus))


def _actions(state: State, window: Step, unit: Unit) -> Iterator[Option]:
    if isinstance(window.effect, Secondary):
        yield from _secondary(state, window.effect, unit) if unit.id == window.unit else ()
        return
    known = usables(state, unit)
    if isinstance(window.effect, UseAction):
        granted = keys(window.effect.use)
        for usable in known if unit.id == window.unit else ():
            skill = usable.skill
            if not granted.isdisjoint(keys((usable.id, skill.name, skill.timing, *skill.tags))):
                yield from _freely(state, unit, usable, Occasion(granted=True))
    elif window.word.startswith("on "):
        for usable in known:
            if usable.skill.on == window.word[3:] and not answers_damage(usable.skill):
                yield from _on_happening(state, window, unit, usable)
    else:
        timing = "Before Check" if window.word == "Roll" else window.word
        for usable in [usable for usable in known if usable.skill.timing == timing]:
            if timing not in PROCESSES:
                yield from _reaction(state, window, unit, usable)
            elif not _may_set_up(state, unit, usable):
                continue
            elif usable.id in _ROUTINE and usable.basic and not Scope(state, unit).held(Forbid):
                yield from _routine(state, unit, usable)
            else:
                yield from _freely(state, unit, usable, Occasion())


def _routine(state: State, unit: Unit, usable: Usable) -> Iterator[Option]:
    """`_freely`, cut short for the two actions that every PC is offered in every round."""
    assert unit.at
    if unit.down:
        return
    if usable.id == "detect_unusual":
        yield Option(usable.id, usable, Occasion(), _AS_IT_IS)
        return
    reach = Scope(state, unit).number(usable.skill.range.squares)
    for other in state.units.values():
        if other.is_pc or not other.at or unit.at.distance(other.at) > reach or not is_seen(state, other):
            continue
        unknown = not (other.holds("Dead") or has(state, other, "Identified") or hidden_from(state, other, unit))
        if unknown and has_sight(state, unit.at, other.at, gm=False):
            yield Option(usable.id, usable, Occasion())
            return


def _may_set_up(state: State, unit: Unit, usable: Usable) -> bool:
    if state.round.process == "Setup" and unit.id in state.round.surprised:
        return False
    if usable.id == "change_style" and len(unit.skills) < 2:
        return False
    if unit.is_pc or usable.id not in _ROUTINE:
        return True
    return usable.id == "detect_unusual" and any(pc.holds("Hidden") for pc in state.party)


def _freely(state: State, unit: Unit, usable: Usable, occasion: Occasion) -> Iterator[Option]:
    """It is offered if it can be used, and has somebody to be used on."""
    if why_not(state, unit, usable, occasion):
        return
    orders = opening_orders(state, unit, usable)
    if usable.skill.target.kind == "Self" or usable.id == "detect_unusual":
        plain = not any(effect.kind == "move" for effect in usable.skill.effects) and usable.id != "change_style"
        yield Option(usable.id, usable, occasion, orders if plain else None)
        return
    action = prepared(state, unit, usable, orders, occasion)
    aim = Aim.of(acting(state, action), action, eyes_of(unit))
    legal = (blow for blow in aim.everything() if aim.knows(blow) and not next(aim.objections_to(blow), None))
    if aim.target.is_area or any(legal):
        yield Option(usable.id, usable, occasion)


def _secondary(state: State, effect: Secondary, unit: Unit) -> Iterator[Option]:
    first = state.actions[-1]
    block = {"target": effect.secondary, "range": effect.range, "only": effect.only, "effects": effect.effects}
    skill = Skill(name=first.skill.name, check=Check("Automatic"), timing="Refer").but(**block)
    yield from _freely(state, unit, Usable("secondary", skill, first.rank), Occasion(quiet=True))


def _aimed_at(state: State, unit: Unit, usable: Usable, occasion: Occasion, target: str | None) -> Iterator[Option]:
    orders = opening_orders(state, unit, usable).model_copy(update={"targets": None if target is None else (target,)})
    try:
        _, faults = declare(state, eyes_of(unit), unit, usable, orders, occasion)
    except Refusal:
        return
    if not faults:
        yield Option(usable.id, usable, occasion, orders)


def _on_happening(state: State, window: Step, unit: Unit, usable: Usable) -> Iterator[Option]:
    skill, occasion = usable.skill, Occasion(other=window.other)
    watching = replace(occasion, other=window.unit)
    if skill.on == "Acts" and (unit.id == window.unit or hidden_from(state, state.units[window.unit], unit)):
        return
    if skill.on in ("Post-Action", "Acts") and skill.target.kind == "Count":
        yield from _aimed_at(state, unit, usable, watching, window.unit)
    elif skill.on == "Acts":
        yield from _freely(state, unit, usable, watching) if is_seen(state, state.units[window.unit]) else ()
    elif unit.id == window.unit and skill.target.kind == "Count" and window.other and harms(skill):
        yield from _aimed_at(state, unit, usable, occasion, window.other)
    elif unit.id == window.unit:
        yield from _freely(state, unit, usable, occasion)


def _reaction(state: State, window: Step, unit: Unit, usable: Usable) -> Iterator[Option]:
    action, skill, slot = state.actions[-1], usable.skill, window.number
    subject, other = window.unit, window.other
    on_damage = window.word in ("Before Damage", "After Damage")
    check = checks.check_words(action, slot) if window.word in CHECK_WINDOWS else ()
    if window.word == "After Check" and slot != checks.OWN and checks.succeeds(state, action, action.blows[slot]):
        check += ("Failed",)
    if on_damage:
        blow = action.blows[slot]
        subject = blow.bearer
        if usable.basic and not (unit.is_pc and unit.id != subject and unit.at == state.units[subject].at):
            return
        if (blow.coverer and any(effect.kind == "redirect" for effect in skill.effects)) or (
            window.word == "After Damage" and skill.on in ("Damaged", "Deals Damage") and not blow.dealt
        ):
            return
    if window.word in ("Before Check", "Roll", "Action") and (unit.id == subject) == (window.word == "Before Check"):
        return
    if check and slot != checks.OWN and unit.id == subject and has(state, unit, "Dazed"):
        return
    occasion = Occasion(True, slot, other if unit.id == subject else subject, check)
    inflicting = skill.on == "Deals Damage" or (not skill.on and any(e.kind == "bonus_damage" for e in skill.effects))
    if skill.target.kind == "Self" or (on_damage and skill.on):
        if unit.id != (other if on_damage and inflicting else subject):
            return
        if skill.target.kind == "Self" or skill.target.is_area or not harms(skill):
            yield from _freely(state, unit, usable, occasion)
        else:
            yield from _aimed_at(state, unit, usable, occasion, occasion.other)
        return
    # What helps is for the user's own side, and what harms is for the other.
    parties = [state.units[party] for party in (subject, other if on_damage and harms(skill) else "") if party]
    fitting = [party for party in parties if (party.side != unit.side) == harms(skill)]
    unknown_intent = not usable.basic and (skill.only or skill.automated == "manual")
    for party in (fitting or (parties if unknown_intent else []))[:1]:
        yield from _aimed_at(state, unit, usable, occasion, party.id)
