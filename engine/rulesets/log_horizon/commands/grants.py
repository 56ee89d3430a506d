"""The GM gives a unit a skill or an item, or takes it away."""

from dataclasses import replace
from typing import Annotated, TypeVar

from engine.core import limits
from engine.core.errors import TooLarge
from engine.core.events import EVERYONE, GM_ONLY, Event
from engine.core.reading import Count, Document, Id, one_of, spelling
from engine.core.ruleset import Context
from engine.core.words import Wording, say, term
from engine.rulesets.log_horizon.campaign import shelves
from engine.rulesets.log_horizon.campaign.goods import belongings
from engine.rulesets.log_horizon.commands.ids import known_id
from engine.rulesets.log_horizon.commands.upkeep import settled
from engine.rulesets.log_horizon.model.items import Item
from engine.rulesets.log_horizon.model.skills import Entry, Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.encounter import files

E = TypeVar("E", bound=Entry)
MOST_SKILLS = 200


class Grant(Document):
    """One more item, or one more rank of a skill, from the library or else the table.

    With a `rank` the table's own entry comes first: that is the Skill Rank, and 0 takes the skill or one item away.
    """

    unit: Id
    kind: Annotated[str, one_of("skills", "items")]
    entry: Id
    rank: Count | None = None


def grant(state: State, command: Grant, context: Context) -> State:
    context.actor.must_be_gm()
    unit = state.units[known_id(state.units, command.unit)]
    if command.kind == "skills":
        skills, skill_id = _fetched(Skill, state.skills, command, context)
        name, state = skills[skill_id].name, _with_skill(replace(state, skills=skills), unit, skill_id, command.rank)
    else:
        items, item_id = _fetched(Item, state.items, command, context)
        name, state = items[item_id].name, replace(state, items=items)
        if command.rank == 0:
            state = state.with_unit(belongings.without(unit, belongings.carried(unit, item_id)))
        else:
            state = belongings.receive(state, unit.id, items[item_id], item_id)
    who: dict[str, Wording] = {"unit": unit.named, "name": term(name)}
    words = say("{unit} loses {name}.", **who) if command.rank == 0 else say("{unit} gains {name}.", **who)
    context.log(Event("granted", words, EVERYONE if unit.is_pc else GM_ONLY))
    return settled(state, context)


def _fetched(model: type[E], at_table: dict[str, E], command: Grant, context: Context) -> tuple[dict[str, E], str]:
    """The table's entries with this one among them, and its id there."""
    known = spelling(at_table, command.entry)
    if known and (command.rank is not None or not spelling(shelves.shelf(context.library, command.kind), known)):
        return at_table, known
    entry_id, entry = shelves.take(model, context.library, command.kind, command.entry)
    entries, ids = files.merged(at_table, {entry_id: entry})
    return entries, ids[entry_id]


def _with_skill(state: State, unit: Unit, skill_id: str, rank: int | None) -> State:
    ranks = dict(unit.skills) | {skill_id: min(unit.skill_rank(skill_id) + 1, limits.NUMBER) if rank is None else rank}
    if len(ranks) > MOST_SKILLS:
        raise TooLarge("too_many_skills", say("A character has at most {most} skills.", most=MOST_SKILLS))
    style = "" if unit.style == skill_id and rank == 0 else unit.style
    return state.with_unit(replace(unit, skills=tuple(known for known in ranks.items() if known[1]), style=style))
