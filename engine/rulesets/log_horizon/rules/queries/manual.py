"""The texts that the GM carries out: whose they are, who may read them, and what they may bear on."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.core.memo import kept_with
from engine.core.reading import fold
from engine.core.viewer import Viewer
from engine.rulesets.log_horizon.model import cues
from engine.rulesets.log_horizon.model.actions import Action
from engine.rulesets.log_horizon.model.effects import Heal, Manual, Move
from engine.rulesets.log_horizon.model.items import Item
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Lasting, Unit
from engine.rulesets.log_horizon.rules.queries.duration import sustained_tag
from engine.rulesets.log_horizon.rules.queries.figures import has
from engine.rulesets.log_horizon.rules.queries.knowledge import is_open_book, is_public
from engine.rulesets.log_horizon.rules.queries.scope import Scope

# A text that is about none of these may bear on any attack.
_KNOWN_TOPICS = {"offence", "defence", "check", "hate", "healing", "move", "campaign", "Setup", "Turn Start", "Cleanup"}


class Reminder(NamedTuple):
    """A manual text that holds for its bearer: a Constant skill's, an item's, or one that a skill has left."""

    bearer: Unit
    lasting: Lasting
    effect: Manual


def is_readable(state: State, giver_id: str) -> bool:
    """Whether the players may read this unit's skills."""
    giver = state.units.get(giver_id)
    return bool(giver and is_public(state, giver) and (is_open_book(giver) or has(state, giver, "Identified")))


def kept_from_players(state: State, unit: Unit) -> frozenset[str]:
    """The sources of its chips whose text is a secret."""
    notes = (one for one in unit.lasting if type(one.effect) is Manual)
    return frozenset([one.source for one in notes if not is_readable(state, one.giver)])


def may_end(viewer: Viewer, unit: Unit, source: str) -> bool:
    """Besides the GM, whoever plays its giver may take away a chip that is only the text of their own skill."""
    held = [one for one in unit.lasting if one.source == source]
    # What the GM adds has no Skill Rank.
    own = (isinstance(one.effect, Manual) and one.rank > 0 and viewer.controls(one.giver) for one in held)
    return bool(held) and all(own)


def lasts(skill: Skill, effect: Manual) -> str:
    """For how long it leaves a chip, if it does."""
    cued = effect.until or cues.duration(effect.manual)
    if sustained_tag(skill) and cued in ("", cues.UNTIL_REMOVED):
        return "scene"
    # Nothing that the table does would use these up.
    return {"once": cues.UNTIL_REMOVED, "action": ""}.get(cued, cued)


def is_about_its_user(effect: Manual) -> bool:
    about = cues.topics(effect.manual)
    return effect.to == "self" or (not effect.to and "own" in about and "target" not in about)


def _innate(
    unit: str,
    learnt: tuple[tuple[str, int], ...],
    equipment: tuple[str, ...],
    skills: dict[str, Skill],
    items: dict[str, Item],
) -> tuple[Lasting, ...]:
    found = [
        Lasting(effect, items[item].name, unit)
        for item in dict.fromkeys(equipment)
        for effect in items[item].effects
        if isinstance(effect, Manual)
    ]
    for skill_id, rank in learnt:
        skill = skills[skill_id]
        # Nothing offers a Refer skill whose moment is unknown, so it has to be kept in mind.
        always = skill.timing == "Constant" or (skill.timing == "Refer" and not cues.with_occasion(skill).on)
        style = "Style" if "Style" in skill.tags else ""
        held = (one for one in skill.effects if isinstance(one, Manual) and (always or one.when.mentions("Bonus")))
        found += (Lasting(effect, skill.name, unit, rank, "", style) for effect in held)
    return tuple(found)


def within_reach(state: State, unit: Unit, rank: int, effect: Manual) -> bool:
    """False if it asks for a rank that the unit lacks. Any other condition is left to the reader."""
    riders = effect.when.riders()
    if len(riders) < len(effect.when.leaves()) or any(rider.name not in ("CR", "SR", "Bonus") for rider in riders):
        return True
    return Scope(state, unit, rank=rank).holds(effect.when)


def reminders(state: State, unit: Unit) -> Iterator[Reminder]:
    innate = kept_with(unit, _innate, (unit.id, unit.skills, unit.equipment, state.skills, state.items))
    for lasting in (*innate, *unit.lasting):
        if not (isinstance(effect := lasting.effect, Manual) and effect.manual):
            continue
        idle = lasting.sustained == "Style" and lasting.source != Scope(state, unit).style()
        if not idle and within_reach(state, unit, lasting.rank, effect):
            yield Reminder(unit, lasting, effect)


def _bears_on_user(text: str, action: Action) -> bool:
    skill, about = action.skill, cues.topics(text)
    doing = {
        "offence": skill.is_attack,
        "check": skill.check.rolled and (not skill.is_attack or "defence" not in about),
        "hate": bool(skill.cost.prices),
        "healing": any(isinstance(effect, Heal) for effect in skill.effects),
        "move": any(isinstance(effect, Move) for effect in skill.effects),
    }
    named = [f"[{tag}]" for tag in skill.tags] + [skill.name] * (skill.category != "basic")
    vague = skill.is_attack and about.isdisjoint(_KNOWN_TOPICS)
    return vague or any(doing.get(topic) for topic in about) or any(fold(word) in fold(text) for word in named if word)


def _bears_on_target(text: str, action: Action) -> bool:
    about = cues.topics(text)
    if action.skill.is_attack or action.skill.check.dodged:
        return "defence" in about or about.isdisjoint(_KNOWN_TOPICS)
    return "healing" in about and any(isinstance(effect, Heal) for effect in action.skill.effects)


def of_user(state: State, action: Action) -> list[Reminder]:
    user = state.units.get(action.user)
    held = reminders(state, user) if user else ()
    return [
        one for one in held if one.lasting.source != action.skill.name and _bears_on_user(one.effect.manual, action)
    ]


def of_target(state: State, action: Action, target: Unit) -> list[Reminder]:
    held = reminders(state, target) if target.id != action.user else ()
    return [one for one in held if _bears_on_target(one.effect.manual, action)]
