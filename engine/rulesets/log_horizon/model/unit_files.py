"""A unit as a file writes it."""

from typing import Annotated, get_args

from pydantic import BeforeValidator, Field

from engine.board import Square
from engine.core.looks import LookFields, Side
from engine.core.reading import Count, Document, Id, Json, Label, Many, Number, Text, fold, one_of
from engine.rulesets.log_horizon.model.block import Difficulty
from engine.rulesets.log_horizon.model.career import Career
from engine.rulesets.log_horizon.model.formulas import Amount
from engine.rulesets.log_horizon.model.items import Drop
from engine.rulesets.log_horizon.model.own_values import OwnValues
from engine.rulesets.log_horizon.model.statuses import Status
from engine.rulesets.log_horizon.model.units import Figures, Tactic, Unit
from engine.rulesets.log_horizon.model.vocabulary import ABILITIES, ABILITY_OF, Tags

_FILE_NAMES = {"hp": "max_hp", "fate": "starting_fate", "magicaldefense": "magic_defense"}
_FIGURES = {fold(name): name for name in Figures.model_fields} | _FILE_NAMES
Ids = Annotated[Many[Id], Field(max_length=200)]


class Current(Document):
    """Values that differ from those at the start."""

    hp: Count | None = None
    fate: Count | None = None
    hate: Count = 0


def _blank_is_none(value: object) -> object:
    return None if value == "" else value


class UnitFields(LookFields):
    """A unit's fields other than its figures, `build` and `generate`."""

    name: Label = ""
    side: Side = "enemy"
    at: Annotated[Square | None, BeforeValidator(_blank_is_none)] = None
    text: Text = ""
    rank: Count = 0
    tags: Tags = ()
    statuses: Annotated[Many[Status], Field(max_length=100)] = ()
    skills: Ids = ()
    skill_ranks: dict[Id, Count] = Field(default_factory=dict, max_length=200)
    style: Label = ""
    equipment: Ids = ()
    inventory: Ids = ()
    gold: Number = 0
    needs_equipment: bool = False
    # The figures already include the equipment and the Constant skills.
    totals: bool = False
    identification: Difficulty = 7
    disable_difficulty: Difficulty = "Auto"
    drops: Annotated[tuple[Drop, ...], Field(max_length=40)] = ()
    summoned: bool = False
    shown: bool = False
    tactic: Annotated[Tactic, one_of(*get_args(Tactic))] = "hate"
    current: Current = Current()
    career: Career | None = None
    own_values: OwnValues = ()


class FigureFields(Figures):
    """In a file the maximum HP is `hp` and the starting Fate is `fate`. Omitted figures follow the ability scores."""

    hp: Count = 0
    fate: Count = 0

    def figures(self) -> Figures:
        given = {_FILE_NAMES.get(name, name): getattr(self, name) for name in self.model_fields_set}
        for ability in ABILITIES:
            given.setdefault(ability, given.get(f"base_{ability}", 0) // 3)
            given.setdefault(f"base_{ability}", given[ability] * 3)
        for attribute, ability in ABILITY_OF.items():
            given.setdefault(attribute, Amount(given[ability], 2))
        given.setdefault("accuracy", Amount(max(given[ability] for ability in ABILITIES), 2))
        return Figures().but(**given)


def split_figures(fields: Json) -> tuple[Json, Json]:
    """A unit's figures, and its other fields."""
    figures = {name: value for name, value in fields.items() if fold(name) in _FIGURES}
    others = {name: value for name, value in fields.items() if name not in figures}
    return {"magic_defense" if fold(name) == "magicaldefense" else name: v for name, v in figures.items()}, others


def export_figures(figures: Figures) -> Json:
    """Leaves out the figures that follow from the ability scores."""
    implied = FigureFields.model_validate({ability: getattr(figures, ability) for ability in ABILITIES}).figures()
    names = {"max_hp": "hp", "starting_fate": "fate"}
    written: Json = {}
    for name in Figures.model_fields:
        value = getattr(figures, name)
        stated_ability = name in ABILITIES and (value or getattr(figures, f"base_{name}"))
        if stated_ability or value != getattr(implied, name):
            written[names.get(name, name)] = value.written() if isinstance(value, Amount) else value
    return written


def export_unit(unit: Unit) -> Json:
    """The unit's table in an encounter file, with its bare figures."""
    current = {"hp": unit.hp, "fate": unit.fate, "hate": unit.hate}
    fields: Json = {
        "at": str(unit.at or ""),
        "text": unit.text,
        "rank": unit.rank,
        "tags": list(unit.tags),
        "statuses": [str(status) for status in unit.statuses],
        "skills": [skill for skill, _ in unit.skills],
        "skill_ranks": {skill: rank for skill, rank in unit.skills if rank != 1},
        "style": unit.style,
        "equipment": list(unit.equipment),
        "inventory": list(unit.inventory),
        "gold": unit.gold,
        "needs_equipment": unit.needs_equipment,
        "drops": [drop.export() for drop in unit.drops],
        "own_values": [own.export() for own in unit.own_values],
        "summoned": unit.summoned,
        "shown": unit.shown,
        "tactic": unit.tactic != "hate" and unit.tactic,
    }
    written = {"name": unit.name, "side": unit.side} | unit.look.export() | export_figures(unit.figures)
    written |= {name: value for name, value in fields.items() if value}
    if unit.identification != 7:
        written["identification"] = unit.identification
    if unit.disable_difficulty != "Auto":
        written["disable_difficulty"] = unit.disable_difficulty
    if unit.career is not None:
        written["career"] = unit.career.model_dump(mode="json", by_alias=True)
    return written | {"current": current}
