"""The log's line for an edit at the table: what changed, as far as each reader may know it."""

from engine.core.changes import Unquoted, Values, changes, corrected
from engine.core.copies import replace
from engine.core.events import EVERYONE, GM_ONLY, Audience, Event
from engine.core.knowledge import witnesses
from engine.core.ruleset import Context
from engine.core.words import Wording, say, series, term
from engine.rulesets.log_horizon.campaign.goods.belongings import appraised
from engine.rulesets.log_horizon.commands.editors.forms.form import Form, Heading
from engine.rulesets.log_horizon.model.block import Check, Cost, Limit, Range, Target
from engine.rulesets.log_horizon.model.formulas import Amount
from engine.rulesets.log_horizon.model.items import Item
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.skills import Entry, Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.model.wording import lines
from engine.rulesets.log_horizon.rules.queries.knowledge import common_knowledge, is_open_book, named


def _outside(unit: Unit) -> Values:
    return {
        say("Name"): unit.name,
        say("Side"): say("Party") if unit.is_pc else say("Enemy"),
        say("Rank"): unit.rank,
        say("Tags"): series(*map(lines.word, unit.tags)),
    }


def _sheet(state: State, unit: Unit) -> Values:
    figures = {name: value for name, value in unit.figures if not name.startswith("base_")}
    return {
        **_outside(unit),
        **{lines.stat(name): str(one) if isinstance(one, Amount) else one for name, one in figures.items()},
        **{term(state.skills[skill].name): rank for skill, rank in unit.skills},
        say("Equipment"): series(*(term(state.items[item].name) for item in unit.equipment)),
    }


def _whole(state: State, unit: Unit) -> Values:
    return {
        **_sheet(state, unit),
        say("Gold"): unit.gold,
        say("Inventory"): Unquoted(unit.inventory),
        lines.stat("identification"): lines.difficulty(unit.identification),
        lines.stat("disable_difficulty"): lines.difficulty(unit.disable_difficulty),
        say("showing its numbers"): unit.shown,
        say("The autopilot goes for"): Unquoted(unit.tactic),
        say("Drops"): Unquoted(unit.drops),
        say("Text"): Unquoted(unit.text),
    }


def _figures(state: State, unit: Unit) -> Values:
    """An enemy whose numbers are shown still keeps its skills until it is Identified."""
    return _sheet(state, unit if unit.is_pc else replace(unit, skills=(), equipment=()))


def log_edit(before: State, after: State, unit_id: str, context: Context) -> None:
    old, new, name = before.units[unit_id], after.units[unit_id], context.actor.name
    if (whole := changes(_whole(before, old), _whole(after, new))) is None:
        return
    seen = None
    if witnesses(common_knowledge(before), common_knowledge(after), unit_id).players:
        readable = is_open_book(old) and is_open_book(new) and old.is_pc == new.is_pc
        known = (_figures(before, old), _figures(after, new)) if readable else (_outside(old), _outside(new))
        seen = changes(*known)
    lesser = Event("edited", corrected(name, new.named, seen), EVERYONE, "override") if seen else None
    audience = Audience(units=(unit_id,)) if old.is_pc and new.is_pc else GM_ONLY
    line = Event("edited", corrected(name, new.named, whole), audience, "override", otherwise=lesser)
    context.log(lesser if lesser and seen == whole else line)


def _fields(entry: Entry, form: Form) -> Values:
    """By the labels of its editor. Only a name, a number or a line of a data block is short enough to quote."""
    asks = (ask for ask in form.asks if not isinstance(ask, Heading))
    return {ask.label: _quoted(ask.name, getattr(entry, ask.name, None)) for ask in asks}


def _quoted(name: str, value: object) -> Wording | bool | Unquoted:
    match value:
        case int():
            return value
        case str() if name in ("name", "timing", "kind"):
            return term(value)
        case tuple() if name == "tags":
            return lines.words(value)
        case Check():
            return lines.check(value)
        case Target():
            return lines.target(value)
        case Range():
            return lines.reach(value)
        case Cost():
            return lines.cost(value)
        case Limit():
            return lines.limit(value)
    return Unquoted(value)


def log_entry_edit(state: State, entry_id: str, old: Entry, new: Entry, form: Form, context: Context) -> None:
    """Players read it of what their own character has, unless that is still to be appraised."""
    changed = changes(_fields(old, form), _fields(new, form))
    if changed is None and old != new:
        changed = series(say("Squares") if isinstance(new, Prop) else say("Effects"))
    if changed is None:
        return
    owners: list[Unit] = []
    if isinstance(new, Skill):
        owners = [unit for unit in state.party if unit.skill_rank(entry_id)]
    elif isinstance(old, Item) and isinstance(new, Item) and appraised(old) and appraised(new):
        owners = [unit for unit in state.party if entry_id in (*unit.equipment, *unit.inventory)]
    audience = Audience(units=tuple(unit.id for unit in owners)) if owners else GM_ONLY
    name = named(new) if isinstance(new, Prop) else term(new.name)
    context.log(Event("edited", corrected(context.actor.name, name, changed), audience, "override"))
