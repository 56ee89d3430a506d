"""Manual texts where they are wanted: on the cards that they may bear on, and in the GM's list before a fight."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from engine.core.looks import Face
from engine.core.memo import kept_with
from engine.core.ruleset import Query
from engine.core.words import Wording, say, series, term
from engine.rulesets.log_horizon.model import cues
from engine.rulesets.log_horizon.model.actions import Action
from engine.rulesets.log_horizon.model.effects import Manual
from engine.rulesets.log_horizon.model.skills import Entry, Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.model.vocabulary import REACTION_TIMINGS
from engine.rulesets.log_horizon.model.wording import riders
from engine.rulesets.log_horizon.model.wording.effects import in_a_line
from engine.rulesets.log_horizon.rules.queries import manual
from engine.rulesets.log_horizon.rules.queries.happenings import awaited_in_stock
from engine.rulesets.log_horizon.rules.queries.windows import PROCESSES
from engine.rulesets.log_horizon.views.table.pieces import face_of
from engine.ui.buttons import Button, Chip, act
from engine.ui.cards import Sheet


def _text(effect: Manual) -> Wording:
    rider = say("[{rider}]", rider=riders.condition(effect.when)) if effect.when else None
    return series(rider, effect.manual, separator=" ")


def _by_hand(words: Wording) -> Chip:
    return Chip(words, "hate", say("The table does not carry this out. Use Adjust, or leave it to the GM."), "hand")


def skill_notes(state: State, unit: Unit, skill: Skill, rank: int, name: Wording | None = None) -> list[Chip]:
    """What it does, and apart from that what is left to be done by hand."""
    unread = [one for one in cues.manual_effects(skill) if manual.within_reach(state, unit, rank, one)]
    rest = skill.text
    for effect in unread:
        rest = rest.replace(effect.manual, "").strip()
    told: Wording = term(rest)
    if not skill.text:
        told = in_a_line(one for one in skill.effects if not isinstance(one, Manual))
    whole = bool(unread) and skill.automated == "manual"
    notes = (
        [Chip(series(name, told, separator=": "))]
        if not whole and (rest or (name and skill.effects and not skill.text))
        else []
    )
    if unread:
        text = series(*map(_text, unread), separator=" ")
        notes.append(_by_hand(series(name, say("By hand: {text}", text=text), separator=" · ")))
    return notes


def _note(reminder: manual.Reminder) -> Chip:
    bearer, lasting, effect = reminder
    automatic = (one for one in bearer.lasting if one.source == lasting.source and one.effect.kind == "modify")
    text = _text(effect)
    if any(automatic):
        text = say("{text} (Its modifier is counted already.)", text=text)
    return _by_hand(say("{unit}'s {name}: {text}", unit=bearer.name, name=term(lasting.source), text=text))


def reminder_notes(state: State, action: Action, targets: Iterable[Unit], gm: bool, user: bool = True) -> list[Chip]:
    found = manual.of_user(state, action) if user else []
    found += (one for target in targets for one in manual.of_target(state, action, target))
    # Several of one kind of enemy share a text.
    known = {one.effect: one for one in reversed(found) if gm or manual.is_readable(state, one.lasting.giver)}
    return [_note(one) for one in reversed(known.values())]


@dataclass(frozen=True, slots=True)
class Task:
    name: Wording
    timing: Wording
    # Where the table will bring it up.
    prompt: Wording
    texts: tuple[Wording, ...]


def _brought_up(entry: Entry) -> Wording:
    if not isinstance(entry, Skill) or entry.timing == "Constant":
        return say("Shown on the cards that it may bear on")
    if entry.timing == "Refer" and not cues.with_occasion(entry).on:
        return say("Never offered: use it from the sheet when its moment comes")
    if entry.timing in ("Refer", *REACTION_TIMINGS, *PROCESSES):
        return say("Offered at its timing")
    return say("Shown in the log when it is used")


def _tasks(state: State, unit: Unit) -> Iterator[Task]:
    entries: list[tuple[str, Entry, int]] = [(state.skills[one].name, state.skills[one], sr) for one, sr in unit.skills]
    for item_id in dict.fromkeys((*unit.equipment, *unit.inventory)):
        item = state.items[item_id]
        entries += [(item.name, item, 1)] * (item_id in unit.equipment)
        entries += [(item.name, item.action, 1)] if item.action else []
    for name, entry, rank in entries:
        if unread := [one for one in cues.manual_effects(entry) if manual.within_reach(state, unit, rank, one)]:
            timing = term(entry.timing) if isinstance(entry, Skill) else say("Equipment")
            yield Task(term(name), timing, _brought_up(entry), tuple(map(_text, unread)))


def _groups(state: State) -> list[tuple[tuple[Face, ...], tuple[Task, ...]]]:
    """Enemies first. Those with the same tasks are listed together."""
    faces: dict[tuple[Task, ...], list[Face]] = {}
    for unit in sorted(state.units.values(), key=lambda unit: unit.is_pc):
        if not unit.down and (tasks := tuple(_tasks(state, unit))):
            faces.setdefault(tasks, []).append(face_of(unit))
    props = [
        Task(term(prop.name), say("Prop"), say("Shown in the log when it is set off") if prop.trigger else "", texts)
        for prop in state.props.values()
        if not prop.broken and (texts := tuple(map(_text, cues.manual_effects(prop))))
    ]
    return [(tuple(group), tasks) for tasks, group in faces.items()] + [((), tuple(props))] * bool(props)


def list_button(state: State) -> tuple[Button, ...]:
    """None if the table runs everything."""
    stock = kept_with(state, awaited_in_stock, (state.skills, state.items, state.props))
    count = sum(len(tasks) for _, tasks in _groups(state)) if "manual" in stock else 0
    return (Button(say("To run by hand: {count}", count=count), act(open="manual"), glyph="hand"),) if count else ()


def listing(state: State, query: Query) -> Sheet:
    query.viewer.must_be_gm()
    return Sheet(say("To run by hand"), "manual_list", _groups(state))
