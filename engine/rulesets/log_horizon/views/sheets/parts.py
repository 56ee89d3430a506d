"""The parts of a unit's sheet: its figures, its skills and what it carries."""

from collections import Counter
from dataclasses import dataclass, replace

from engine.core.knowledge import Knowledge
from engine.core.viewer import Viewer
from engine.core.words import Wording, say, series, term
from engine.rulesets.log_horizon.campaign.goods import belongings
from engine.rulesets.log_horizon.commands.editors.forms.units import COMBAT_CHECKS, OTHER_CHECKS
from engine.rulesets.log_horizon.model.items import SLOTS, Drop
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Lasting, Unit
from engine.rulesets.log_horizon.model.vocabulary import ABILITIES, REACTION_TIMINGS
from engine.rulesets.log_horizon.model.wording import entries, lines
from engine.rulesets.log_horizon.rules.queries.figures import attribute, figure
from engine.rulesets.log_horizon.rules.queries.knowledge import knowledge
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.rulesets.log_horizon.views import blocks
from engine.rulesets.log_horizon.views.table.bar import action_button
from engine.ui.buttons import Act, Button, act
from engine.ui.cards import Row

_NUMBERS = ("physical_defense", "magic_defense", "initiative", "speed")
_POWERS = ("attack", "magic", "recovery", "weapon_range")


@dataclass(frozen=True, slots=True)
class Tile:
    """A figure. `sources` says how it adds up, and `roll` makes a check with it."""

    label: Wording
    value: Wording
    sources: Wording = ""
    roll: Act | None = None


@dataclass(frozen=True, slots=True)
class Held:
    """A skill or an item. `place` is the slot that an item is in."""

    block: blocks.Block
    buttons: tuple[Button, ...] = ()
    place: Wording = ""
    count: int = 1
    # An item's figures in one line.
    gist: Wording = ""


@dataclass(frozen=True, slots=True)
class Pack:
    items: tuple[Held, ...]
    used: int
    slots: int
    gold: int


def _source(state: State, known: Knowledge, lasting: Lasting) -> Wording:
    """A Concealed prop or a Hidden enemy's aura may change a figure, and must not be named for it."""
    concealed = not lasting.giver and any(state.props[prop].name == lasting.source for prop in known.unseen_props)
    return "?" if concealed or not known.sees(lasting.giver) else term(lasting.source)


def _sources(state: State, unit: Unit, stat: str, known: Knowledge) -> Wording:
    added = [
        series(_source(state, known, lasting), amount.signed, separator=" ")
        for lasting, amount in Scope(state, unit).modifiers(stat)
    ]
    bare = say("Base {stat}", stat=str(getattr(unit.figures, stat)))
    return series(bare, *added, separator="\n") if added else ""


def _label(state: State, unit: Unit, stat: str) -> Wording:
    if stat in ABILITIES and unit.is_pc:
        return say("{ability} (base {base})", ability=stat, base=figure(state, unit, f"base_{stat}"))
    return lines.stat(stat)


def numbers(state: State, viewer: Viewer, unit: Unit) -> tuple[Tile, ...]:
    powers = [stat for stat in _POWERS if unit.is_pc or figure(state, unit, stat)]
    stats = (*_NUMBERS, *powers, *(() if unit.is_pc else ("hate_multiplier",)), *ABILITIES)
    mine, known = viewer.controls(unit.id), knowledge(state, viewer)
    return tuple(
        Tile(_label(state, unit, stat), figure(state, unit, stat), _sources(state, unit, stat, known) if mine else "")
        for stat in stats
    )


def attributes(state: State, unit: Unit, rollable: bool) -> tuple[Tile, ...]:
    return tuple(
        Tile(
            lines.stat(name),
            str(attribute(state, unit, name)),
            roll=act(do="check", unit=unit.id, attribute=name) if rollable else None,
        )
        for name in (*COMBAT_CHECKS, *OTHER_CHECKS)
    )


def _use(state: State, viewer: Viewer, unit: Unit, action: str, timing: str) -> list[Button]:
    """A reaction has no button: it is offered when its moment comes."""
    offer = None if timing in ("Constant", *REACTION_TIMINGS) else action_button(state, viewer, unit, action)
    return [Button(say("Use"), offer.act, why_not=offer.why_not, primary=True)] if offer else []


def skills(state: State, viewer: Viewer, unit: Unit) -> tuple[Held, ...]:
    held = []
    for skill_id, rank in unit.skills:
        skill = state.skills[skill_id]
        buttons = _use(state, viewer, unit, skill_id, skill.timing)
        if viewer.gm:
            buttons.append(Button(say("Edit"), act(open="edit_skill", skill=skill_id, unit=unit.id)))
            ranks = {"SR −1": rank - 1 if rank > 1 else 0, "SR +1": rank + 1 if rank < skill.max_rank else 0}
            grant = {"do": "grant", "unit": unit.id, "kind": "skills", "entry": skill_id}
            buttons += (Button(label, act(**grant, rank=to)) for label, to in ranks.items() if to)
            buttons.append(Button(say("Remove"), act(**grant, rank=0)))
        block = blocks.skill_block(skill, rank)
        if "Style" in skill.tags and unit.is_pc:
            block = replace(block, lines=(*block.lines, Row(term("Style"), _style_now(Scope(state, unit), skill))))
        held.append(Held(block, tuple(buttons)))
    return tuple(held)


def _style_now(scope: Scope, style: Skill) -> Wording:
    if scope.style() == style.name:
        return say("The active one")
    return say("Another is active") if scope.holds(style.requires) else say("Inactive: its requirement is not met")


def _item(state: State, viewer: Viewer, unit: Unit, item_id: str, place: Wording = "", count: int = 1) -> Held:
    item = state.items[item_id]
    if not belongings.is_known(item, knowledge(state, viewer)):
        return Held(blocks.Block(term(item.name), "help", text=say("Not appraised yet.")), (), place, count)
    buttons = _use(state, viewer, unit, f"item:{item_id}", item.action.timing) if item.action else []
    if viewer.gm:
        buttons.append(Button(say("Edit"), act(open="edit_item", item=item_id, unit=unit.id)))
        buttons.append(Button(say("Remove"), act(do="grant", unit=unit.id, kind="items", entry=item_id, rank=0)))
    gist = series(*(series(row.label, row.value, separator=" ") for row in blocks.item_figures(item)), separator=" · ")
    return Held(blocks.item_block(item), tuple(buttons), place, count, gist)


def equipment(state: State, viewer: Viewer, unit: Unit) -> tuple[Held, ...]:
    order = list(SLOTS)
    slots = {item: state.items[item].slot for item in unit.equipment}
    worn = sorted(unit.equipment, key=lambda item: order.index(slots[item]) if slots[item] else len(order))
    return tuple(_item(state, viewer, unit, item, entries.SLOT_NAMES.get(slots[item], "")) for item in worn)


def free_slots(state: State, unit: Unit) -> Wording:
    items = [state.items[item] for item in unit.equipment]
    free = {slot: room - sum(item.size for item in items if item.slot == slot) for slot, room in SLOTS.items()}
    listed = [series(entries.SLOT_NAMES[slot], room, separator=" ×") for slot, room in free.items() if room > 0]
    return say("Free slots: {slots}", slots=series(*listed)) if listed else ""


def pack(state: State, viewer: Viewer, unit: Unit) -> Pack:
    items = tuple(_item(state, viewer, unit, item, count=count) for item, count in Counter(unit.inventory).items())
    return Pack(items, len(unit.inventory), figure(state, unit, "inventory_slots"), unit.gold)


def drop(row: Drop) -> Row:
    faces = f"{row.least}+" if not row.most else str(row.least) if row.least == row.most else f"{row.least}–{row.most}"
    count = f"×{row.count}" if row.count > 1 else ""
    price = f"{row.dice}D×{row.per_pip}" + f"+{row.price}" * bool(row.price) if row.dice else row.price
    return Row(say("Always") if row.fixed else faces, series(term(row.name), count, f"({price} G)", separator=" "))
