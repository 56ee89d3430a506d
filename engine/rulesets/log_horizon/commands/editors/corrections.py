"""The log's line for an edit at the table: what changed, as far as each reader may know it."""

from engine.core.changes import Unquoted, Values, changes, corrected
from engine.core.copies import replace
from engine.core.events import EVERYONE, GM_ONLY, Audience, Event
from engine.core.knowledge import witnesses
from engine.core.ruleset import Context
from engine.core.words import say, series, term
from engine.rulesets.log_horizon.model.formulas import Amount
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.model.wording import lines
from engine.rulesets.log_horizon.rules.queries.knowledge import common_knowledge, is_open_book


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
