"""A prop's dialog. Until it is Analyzed, players know only what they can see."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.core import absences
from engine.core.absences import Absent
from engine.core.reading import Document, Id, read, spelling
from engine.core.ruleset import Query
from engine.core.viewer import Viewer
from engine.core.words import say, term
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.knowledge import WORKINGS, knowledge
from engine.rulesets.log_horizon.rules.queries.usable import handles
from engine.rulesets.log_horizon.views.blocks import Block, prop_block
from engine.rulesets.log_horizon.views.table.bar import action_button
from engine.ui.buttons import Button, Chip, Toggle, act
from engine.ui.cards import Row, Sheet


class _Opened(Document):
    prop: Id


@dataclass(frozen=True, slots=True)
class PropSheet:
    id: str
    block: Block
    chips: tuple[Chip, ...]
    # What each of the viewer's characters can do about it.
    actions: tuple[tuple[str, tuple[Button, ...]], ...]
    gm: bool
    toggles: tuple[Toggle, ...] = ()


def sheet(state: State, query: Query) -> Sheet:
    viewer, wanted = query.viewer, read(_Opened, query.draft).prop
    prop_id, known = spelling(state.props, wanted), knowledge(state, viewer)
    if prop_id is None or not known.sees_prop(prop_id):
        raise Absent("not_found", absences.PROP, say("There is no “{name}” here.", name=wanted))
    prop = state.props[prop_id]
    block = prop_block(prop) if prop.understood or known.knows(WORKINGS) else _outward_block(prop)
    actions = ((unit.name, tuple(_actions(state, viewer, unit, prop_id))) for unit in _actors(state, viewer, prop))
    toggles = tuple(_toggles(prop_id, prop)) if viewer.gm else ()
    data = PropSheet(
        prop_id, block, tuple(_chips(prop)), tuple(pair for pair in actions if pair[1]), viewer.gm, toggles
    )
    return Sheet(term(prop.name), "editing/prop", data)


def _outward_block(prop: Prop) -> Block:
    hint = say("Not analyzed. Prop Analyze shows what it does.")
    return Block(term(prop.name), prop.glyph or "barrel", lines=(Row(say("Kind"), term(prop.kind)),), text=hint)


def _chips(prop: Prop) -> Iterator[Chip]:
    if prop.concealed:
        yield Chip(say("Concealed"), "hate", say("The players do not see it."))
    if prop.analyzed:
        yield Chip(say("Analyzed"), "good")
    if prop.broken:
        yield Chip(say("Out of action"), "bad", say("It was destroyed, disabled or used up, and does nothing."))


def _actors(state: State, viewer: Viewer, prop: Prop) -> list[Unit]:
    """For the GM, who controls everyone, only whoever's turn it is, or outside a fight the PCs next to it."""
    standing = [unit for unit in state.units.values() if unit.standing and viewer.controls(unit.id)]
    if not viewer.gm:
        return standing
    if state.fighting:
        return [unit for unit in standing if unit.id == state.round.active]
    return [
        unit for unit in standing if unit.is_pc and unit.at and any(unit.at.distance(at) <= 1 for at in prop.squares)
    ]


def _actions(state: State, viewer: Viewer, unit: Unit, prop_id: str) -> Iterator[Button]:
    prop = state.props[prop_id]
    if prop.broken or prop.concealed:
        return
    for handle in handles(prop_id, prop):
        if offer := action_button(state, viewer, unit, handle.id):
            yield offer._replace(label=say("Touch it") if handle.skill.timing == "Refer" else say("Activate it"))
    if not prop.understood or prop.disable != "Impossible":
        action = "prop_disable" if prop.understood else "prop_analyze"
        if offer := action_button(state, viewer, unit, action):
            yield offer._replace(act=act(open="aim", unit=unit.id, action=action, targets=[f"prop:{prop_id}"]))


def _toggles(prop_id: str, prop: Prop) -> Iterator[Toggle]:
    flags = (
        ("detected", say("The players have found it"), prop.detection != "Auto"),
        ("analyzed", say("Analyzed"), prop.analyze != "Auto"),
        ("broken", say("Out of action"), True),
    )
    for name, label, matters in flags:
        if matters:
            changes = {name: not getattr(prop, name)} | ({"wounds": 0} if name == "broken" and prop.broken else {})
            yield Toggle(label, getattr(prop, name), act(do="edit", prop=prop_id, fields=changes))
