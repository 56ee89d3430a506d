"""The small dialogs around a fight: reactions, surprise, and the end of a scene."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from engine.core.reading import Document, Id, read
from engine.core.ruleset import Query
from engine.core.words import Wording, say
from engine.rulesets.log_horizon.model.orders import Names
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.model.vocabulary import REACTION_TIMINGS
from engine.rulesets.log_horizon.rules.queries.knowledge import own_unit
from engine.rulesets.log_horizon.rules.queries.usable import usables
from engine.rulesets.log_horizon.rules.queries.windows import PROCESSES
from engine.rulesets.log_horizon.views.table import manual, rulings
from engine.rulesets.log_horizon.views.table.aiming import aim_card
from engine.rulesets.log_horizon.views.table.answers import answer_card
from engine.rulesets.log_horizon.views.table.bar import unit_bar
from engine.rulesets.log_horizon.views.table.drafts import toggled
from engine.rulesets.log_horizon.views.table.prompts import CHOICE_NAMES
from engine.ui.buttons import Button, Toggle, act
from engine.ui.cards import Card, Dialog, Field, Pick, Sheet


class _OfUnit(Document):
    unit: Id


class _OfAnyone(Document):
    unit: Id | None = None


class _Surprise(Document):
    surprised: Names = ()


@dataclass(frozen=True, slots=True)
class HabitRow:
    choice: str
    name: Wording
    mode: str


@dataclass(frozen=True, slots=True)
class Habits:
    unit: str
    rows: tuple[HabitRow, ...]
    switches: tuple[Toggle, ...]


def _askable(state: State, unit: Unit) -> Iterator[tuple[str, Wording]]:
    for usable in usables(state, unit):
        asked = usable.skill.timing in (*REACTION_TIMINGS, *PROCESSES) or usable.skill.on
        if asked and usable.id != "change_style" and (unit.is_pc or not usable.basic):
            yield usable.id, usable.name
    yield from CHOICE_NAMES.items()


def habits(state: State, query: Query) -> Sheet:
    unit = own_unit(state, query.viewer, read(_OfUnit, query.draft).unit)
    modes = dict(unit.habits) | dict.fromkeys(unit.muted, "mute")
    rows = tuple(HabitRow(choice, name, modes.get(choice, "ask")) for choice, name in _askable(state, unit))
    labels = {
        "auto_roll": say("Roll my checks for me"),
        "ask_every_roll": say("Offer Fate on every roll, good or bad"),
        "ask_consent": say("Ask before an ally's effect reaches me"),
    }
    switches = (
        Toggle(label, getattr(unit, name), act(do="habit", unit=unit.id, **{name: not getattr(unit, name)}))
        for name, label in labels.items()
        if unit.is_pc or name != "auto_roll"
    )
    return Sheet(say("{unit}'s reactions", unit=unit.name), "habits", Habits(unit.id, rows, tuple(switches)))


def act_for(state: State, query: Query) -> Card:
    viewer, asked = query.viewer, read(_OfAnyone, query.draft)
    if asked.unit is None:
        own = [unit for unit in state.units.values() if viewer.controls(unit.id) and unit.present]
        picks = tuple(Pick(unit.id, act(open="act_for", unit=unit.id)) for unit in own)
        listed = (Toggle(unit.named, False, pick.act, unit=unit.id) for unit, pick in zip(own, picks, strict=True))
        return Card(say("Act for whom?"), toggles=tuple(listed), picks=picks)
    unit = own_unit(state, viewer, asked.unit)
    bar = unit_bar(state, unit)
    return Card(unit.name, buttons=(*bar.offers, *bar.more, *bar.controls))


def surprise(state: State, query: Query) -> Card:
    query.viewer.must_be_gm()
    units = [unit for unit in state.units.values() if unit.standing]
    chosen = [unit.id for unit in units if unit.id in read(_Surprise, query.draft).surprised]
    toggles = []
    for side, label in (("party", say("The whole party")), ("enemy", say("Every enemy"))):
        members = [unit.id for unit in units if unit.side == side]
        all_in = set(members) <= set(chosen)
        others = [unit for unit in chosen if unit not in members]
        toggles += [Toggle(label, all_in, act(open="surprise", surprised=others if all_in else others + members))]
    picks = [Pick(u.id, act(open="surprise", surprised=toggled(chosen, u.id)), u.id in chosen) for u in units]
    toggles += (
        Toggle(unit.named, pick.chosen, pick.act, unit=unit.id) for unit, pick in zip(units, picks, strict=True)
    )
    return Card(
        say("Who is surprised?"),
        detail=say("They are Dazed, and lose their first turn."),
        toggles=tuple(toggles),
        picks=tuple(picks),
        buttons=(Button(say("Start the fight"), act(do="start", surprised=chosen), primary=True),),
    )


def end_scene(state: State, query: Query) -> Card:
    query.viewer.must_be_gm()
    return Card(
        say("End the scene"),
        detail=say("Bad and Combat Statuses end, and fallen Adventurers get up."),
        fields=(Field("recover", say("HP that the others recover (all, if empty)")),),
        buttons=(Button(say("End the scene"), act(do="end_scene"), primary=True, submits=True),),
    )


DIALOGS: dict[str, Callable[[State, Query], Dialog]] = {
    "aim": aim_card,
    "answer": answer_card,
    "habits": habits,
    "act_for": act_for,
    "surprise": surprise,
    "end_scene": end_scene,
    "effect": rulings.effect_card,
    "by_hand": rulings.amount_card,
    "move": rulings.move_card,
    "manual": manual.listing,
}
