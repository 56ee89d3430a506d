"""What each character may do in a window."""

from collections.abc import Iterable, Iterator
from typing import Any

from engine.core.copies import replace
from engine.core.memo import kept_with
from engine.core.work import spend
from engine.rulesets.log_horizon.model import cues
from engine.rulesets.log_horizon.model.actions import Action, Roll
from engine.rulesets.log_horizon.model.effects import (
    Forbid,
    Retime,
    Secondary,
    UseAction,
)
from engine.rulesets.log_horizon.model.happenings import Occurrence
from engine.rulesets.log_horizon.model.items import Item
from engine.rulesets.log_horizon.model.orders import NO_ORDERS
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.steps import Moment, Window
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries import checks
from engine.rulesets.log_horizon.rules.queries.declaration import Occasion, prepared
from engine.rulesets.log_horizon.rules.queries.fate import fate_of
from engine.rulesets.log_horizon.rules.queries.figures import has
from engine.rulesets.log_horizon.rules.queries.grants import granted
from engine.rulesets.log_horizon.rules.queries.knowledge import common_knowledge, knowledge_for
from engine.rulesets.log_horizon.rules.queries.memo import per_situation
from engine.rulesets.log_horizon.rules.queries.movement import can_hinder, watchers
from engine.rulesets.log_horizon.rules.queries.options import Option, aimed_at, freely
from engine.rulesets.log_horizon.rules.queries.profiles import profile
from engine.rulesets.log_horizon.rules.queries.reactions import minds_others, on_happening, reaction_to
from engine.rulesets.log_horizon.rules.queries.rulings import sworn_to
from engine.rulesets.log_horizon.rules.queries.scope import Scope, acting
from engine.rulesets.log_horizon.rules.queries.secondary import further_aim
from engine.rulesets.log_horizon.rules.queries.sight import has_sight, hidden_from
from engine.rulesets.log_horizon.rules.queries.targeting import Aim
from engine.rulesets.log_horizon.rules.queries.triggers import answers_damage
from engine.rulesets.log_horizon.rules.queries.usable import (
    Usable,
    basic_actions,
    having,
    lent_by,
    repertoire,
    retimed,
)
from engine.rulesets.log_horizon.rules.queries.veils import as_offered

PROCESSES = (Moment.SETUP, Moment.INITIATIVE, Moment.CLEANUP)
_ROUTINE = ("detect_unusual", "enemy_identification")
_OF_THE_ROLLER = {Moment.ROLL: "Before Check", Moment.AFTER_CHECK: "After Check"}
_FOR_ONE = (Moment.ROLL, Moment.CONSENT, Moment.ACTION, Moment.GRANTED, Moment.SECONDARY, Moment.TARGETS)


def _moments_in_play(skills: dict[str, Skill], items: dict[str, Item], props: dict[str, Prop]) -> frozenset[str]:
    actions = (*skills.values(), *(item.action for item in items.values() if item.action), *_basic_skills())
    actions += tuple([skill for item in items.values() for skill in lent_by(item)])
    actions += tuple([variant for skill in actions for variant in retimed(skill)])
    handles = (trigger.removeprefix("Activate: ") for prop in props.values() for trigger in prop.trigger)
    answered = (
        f"on {skill.on}" for skill in map(cues.with_occasion, actions) if skill.on and not answers_damage(skill)
    )
    allowed = (e.timing for one in (*actions, *items.values()) for e in one.effects if isinstance(e, Retime))
    return frozenset((*answered, *(skill.timing for skill in actions), *handles, *allowed))


def _basic_skills() -> Iterator[Skill]:
    return (usable.skill for usable in basic_actions().values())


def in_play(state: State, title: str) -> bool:
    """Whether anything in the scene has this timing, or answers this happening."""
    return title in kept_with(state, _moments_in_play, (state.skills, state.items, state.props))


def concerned(state: State, window: Window) -> Iterable[Unit]:
    """Those who could have an option at all."""
    title = window.title
    if title in _FOR_ONE:
        return (state.units[window.chooser or window.unit],)
    if title == "Hinder":
        mover = state.units[window.unit]
        afar = watchers(state, mover.at)
        return [u for u in state.units.values() if (u.at == mover.at or u.id in afar) and u.side != mover.side]
    roller = window.unit if title == "After Check" else None
    if not in_play(state, title):
        return (state.units[roller],) if roller else ()
    units = state.units.values()
    if title == "Setup" and not any(pc.holds("Hidden") for pc in state.party):
        # Of the basic actions, an enemy is offered only Detect Unusual, and only with someone to find.
        return _setting_up(state)
    if title == "Before Damage":
        victim = state.units[window.unit]
        sworn = sworn_to(state, victim) if victim.lasting else ()
        own = having(state, title, basic=False)
        return [u for u in units if (u.at == victim.at and u.is_pc) or u.id in sworn or u.id in own]
    able = having(state, title)
    if window.happening:
        return [u for u in units if u.id in able and (u.id == window.unit or _looks_on(state, u, title))]
    return [unit for unit in units if unit.id == roller or unit.id in able] if able or roller else ()


def _looks_on(state: State, unit: Unit, title: str) -> bool:
    return any(minds_others(usable.skill) for usable in repertoire(state, unit).by_moment.get(title, ()))


@per_situation
def _setting_up(state: State) -> list[Unit]:
    return [unit for unit in state.units.values() if unit.is_pc or _sets_up(state, unit)]


def _sets_up(state: State, enemy: Unit) -> bool:
    return "Setup" in repertoire(state, enemy).own_moments or _styles(state, enemy) > 1


def _styles(state: State, unit: Unit) -> int:
    return kept_with(unit, _count_styles, (unit.skills, state.skills))


def _count_styles(learnt: tuple[tuple[str, int], ...], skills: dict[str, Skill]) -> int:
    return sum("Style" in skills[skill].tags for skill, _ in learnt)


def options(state: State, window: Window, unit: Unit) -> list[Option]:
    if unit.id in window.passed or not unit.present:
        return []
    timing = _OF_THE_ROLLER.get(window.moment)
    if timing and timing not in repertoire(state, unit).by_moment:
        # Every roll comes here twice, and Fate alone is quicker to work out than to remember.
        fated = _own_choices(as_offered(state, unit), window, unit)
        return [option for option in fated if unit.habit(option.id) != "never"]
    done = (unit.id,) if unit.id in window.done else ()
    return _options(
        state,
        unit.id,
        window.cause,
        window.moment,
        window.unit,
        window.other,
        window.slot,
        window.happening,
        window.effect,
        done,
    )


@per_situation
def _options(state: State, unit_id: str, cause: Occurrence | None, *about: Any) -> list[Option]:
    unit, window = state.units[unit_id], replace(Window(*about), cause=cause) if cause else Window(*about)
    state = as_offered(state, unit)
    found = list(_own_choices(state, window, unit))
    if unit.id not in window.done and window.moment not in (Moment.HINDER, Moment.CONSENT):
        found += _actions(state, window, unit)
    if len(found) > 2:
        spend(60 * len(found))
    return [option for option in found if unit.habit(option.id) != "never"]


def compelled(state: State, unit: Unit, found: list[Option]) -> list[str]:
    """The ids of those on offer of which one must be taken."""
    skills = ((option.id, option.usable) for option in found if option.usable and option.usable.skill.compulsory.text)
    return [
        name for name, one in skills if Scope(as_offered(state, unit), unit, rank=one.rank).holds(one.skill.compulsory)
    ]


def _own_choices(state: State, window: Window, unit: Unit) -> Iterator[Option]:
    if window.moment == Moment.HINDER and can_hinder(state, unit, state.units[window.unit]):
        yield Option("hinder")
    if unit.id != window.unit:
        return
    if window.moment == Moment.CONSENT:
        friendly = unit.side == state.units[state.actions[-1].user].side
        yield from () if friendly and not unit.ask_consent else (Option("refuse"),)
    if window.moment not in (Moment.ROLL, Moment.AFTER_CHECK) or not fate_of(state, unit):
        return
    action = state.actions[-1]
    if window.moment == Moment.ROLL:
        # The button that declared the action offered the die already, and an enemy's dodge has no button.
        pressed = window.slot == checks.OWN and action.pressed
        unasked = action.one_click and (pressed or not (unit.is_pc or unit.ask_every_roll))
        yield from () if unasked and unit.habit("fate_die") != "always" else (Option("fate_die"),)
    elif (roll := checks.roll_in(action, window.slot)) and roll.faces:
        tempted = unit.is_pc or _tempts_the_gm(action, unit, window.slot)
        wanted = tempted and checks.went_badly(state, action, window.slot)
        if wanted or (unit.habit("fate_reroll") != "always" and (unit.ask_every_roll or not action.one_click)):
            yield Option("fate_reroll")


def _tempts_the_gm(action: Action, enemy: Unit, slot: int) -> bool:
    """Most attacks on a Boss hit. The table waits for its reroll only if fours on the dice would turn the blow."""
    if not (enemy.fate or "Boss" in enemy.tags):
        return False
    dodge = checks.roll_in(action, slot)
    if slot == checks.OWN or not (action.roll and dodge):
        return True
    return not checks.beats(action.roll, Roll((4,) * len(dodge.faces), dodge.bonus))


def _actions(state: State, window: Window, unit: Unit) -> Iterator[Option]:
    if isinstance(window.effect, Secondary) or window.moment == Moment.TARGETS:
        yield from _further_targets(state, window, unit) if unit.id == window.unit else ()
        return
    known = repertoire(state, unit)
    if isinstance(window.effect, UseAction):
        yield from _granted(state, window, window.effect, unit)
    elif window.happening:
        for usable in known.by_moment.get(window.title, ()):
            if not answers_damage(usable.skill):
                yield from on_happening(state, window, unit, usable)
    else:
        timing = "Before Check" if window.moment == Moment.ROLL else window.moment
        for usable in known.by_moment.get(timing, ()):
            if timing not in PROCESSES:
                yield from reaction_to(state, window, unit, usable)
            elif not _may_set_up(state, unit, usable):
                continue
            elif usable.id in _ROUTINE and usable.basic and Forbid not in profile(state, unit).by_kind:
                yield from _routine(state, unit, usable)
            else:
                yield from freely(state, unit, usable, Occasion())


def _granted(state: State, window: Window, grant: UseAction, asked: Unit) -> Iterator[Option]:
    unit = state.units[window.unit]
    occasion = Occasion(granted=True, payer=state.actions[-1].user if grant.giver_pays else "")
    for usable in granted(state, grant, unit) if unit.present and (grant.giver_chooses or asked is unit) else ():
        aimed = window.other and usable.skill.target.kind == "Count"
        found = (
            aimed_at(state, unit, usable, occasion, window.other) if aimed else freely(state, unit, usable, occasion)
        )
        yield from (replace(option, user=unit.id) if asked is not unit else option for option in found)


def _routine(state: State, unit: Unit, usable: Usable) -> Iterator[Option]:
    """`freely`, cut short for the two actions that every PC is offered in every round."""
    assert unit.at
    if unit.down:
        return
    if usable.id == "detect_unusual":
        yield Option(usable.id, usable, Occasion(), NO_ORDERS)
        return
    reach = Scope(state, unit).number(usable.skill.range.squares)
    for other in _unidentified(state):
        assert other.at
        near = unit.at.distance(other.at) <= reach and not hidden_from(state, other, unit)
        if near and has_sight(state, unit.at, other.at, common_knowledge(state)):
            yield Option(usable.id, usable, Occasion())
            return


@per_situation
def _unidentified(state: State) -> list[Unit]:
    known = common_knowledge(state)
    seen = (unit for unit in state.units.values() if not unit.is_pc and known.sees(unit.id))
    return [unit for unit in seen if not (unit.holds("Dead") or has(state, unit, "Identified"))]


def _may_set_up(state: State, unit: Unit, usable: Usable) -> bool:
    if state.round.process == "Setup" and unit.id in state.round.surprised:
        return False
    if usable.id == "change_style" and _styles(state, unit) < 2:
        return False
    if unit.is_pc or usable.id not in _ROUTINE:
        return True
    return usable.id == "detect_unusual" and any(pc.holds("Hidden") for pc in state.party)


def _further_targets(state: State, window: Window, unit: Unit) -> Iterator[Option]:
    """An area that takes all, and can lie in only one place, leaves nothing to ask."""
    usable, occasion = further_aim(state, window)
    for option in freely(state, unit, usable, occasion):
        action = prepared(state, unit, usable, NO_ORDERS, occasion)
        aim = Aim.of(acting(state, action), action, knowledge_for(state, unit))
        settled = aim.target.kind in ("Area", "Wide") and not (aim.target.pick or aim.range)
        yield replace(option, orders=NO_ORDERS) if settled else option


def only_basics_left(state: State) -> bool:
    """Setup is open only because anyone may always Detect or Identify."""
    prompts = state.flow.prompts
    routine = {"detect_unusual", "enemy_identification", "change_style", "pass"}
    return bool(prompts) and all(p.kind in PROCESSES and routine.issuperset(p.choices) for p in prompts)
