"""Lists of skills, items or enemies from a spreadsheet. The columns tell which it is."""

import re

from engine.core import limits
from engine.core.errors import Refusal
from engine.core.reading import Json, fold, read
from engine.core.words import say
from engine.formats.cells import Cells, Row
from engine.rulesets.log_horizon.importers import blocks
from engine.rulesets.log_horizon.importers.batch import Batch
from engine.rulesets.log_horizon.importers.readers import enemies, official
from engine.rulesets.log_horizon.importers.readers.columns import COLUMNS, HEADINGS
from engine.rulesets.log_horizon.importers.readers.drops import with_drops
from engine.rulesets.log_horizon.importers.readers.fields import Foreign, Name, Signed, TagList, Whole, Words
from engine.rulesets.log_horizon.importers.readers.official import Block, OfficialItem, OfficialSkill

_ITEM_COLUMNS = {"price", "attack", "magic", "physical_defense", "magic_defense", "slot_size", "recipe"}
_ITEM_FIELDS = {"rank": "item_rank", "attack": "physical_attack", "magic": "magic_attack"}
_ITEM_FIELDS |= {"accuracy": "hit", "initiative": "action"}
_SLOTS = {"weapon": "hand", "shield": "hand", "hand": "hand", "armor": "armor", "armour": "armor"}
_SLOTS |= {"accessory": "accessory", "補助装備": "accessory", "bag": "bag", "鞄": "bag"}
_TOTALS = ("total", "totals", "sum", "合計", "計")


class _Enemy(Foreign):
    name: Name
    hp: Whole
    rank: Whole = 0
    tags: TagList = ()
    initiative: Signed = 0
    speed: Whole = 2
    accuracy: Words = ""
    evasion: Words = ""
    resistance: Words = ""
    physical_defense: Signed = 0
    magic_defense: Signed = 0
    hate_multiplier: Whole = 0
    identification: Words = ""
    fate: Whole = 0
    STR: Signed = 0
    DEX: Signed = 0
    POW: Signed = 0
    INT: Signed = 0


def read_spreadsheet(batch: Batch, cells: Cells) -> None:
    columns = set(cells.columns)
    kind = "enemies" if "hp" in columns else "items" if columns & _ITEM_COLUMNS else "skills"
    if kind != "enemies" and columns & {"evasion", "resistance", "identification"}:
        raise Refusal("invalid", say("The sheet needs a column “{name}”.", name="HP"))
    if "name" not in columns and not (kind == "skills" and "skill" in columns):
        raise Refusal("invalid", say("The sheet needs a column “{name}”.", name="Name"))
    taken = {*COLUMNS[kind], *(("skill", "rank") if kind == "skills" else ())}
    if unused := [*cells.unknown, *(HEADINGS[name].partition("|")[0] for name in cells.columns if name not in taken)]:
        batch.note(say("This column is not carried over."), *unused)
    rows = [row for row in cells.rows if fold(next(iter(row.cells.values()), "total")) not in _TOTALS]
    if kind == "enemies":
        for group in _by_enemy(rows):
            with batch.reading(_label(group[0])):
                _add_enemy(batch, group)
        return
    for row in rows:
        with batch.reading(_label(row)):
            fields = _fields(row)
            # A sheet with a single column of text keeps its rules there, whatever the heading.
            if "function" not in columns:
                fields["function"] = fields.pop("explain", "")
            (_add_item if kind == "items" else _add_skill)(batch, fields)


def _label(row: Row) -> str:
    return row.cells.get("name") or row.cells.get("skill") or f"#{row.number}"


def _fields(row: Row) -> Json:
    if row.overflows:
        raise Refusal("invalid", say("The row has more cells than the header. Put quotes around text with commas."))
    return dict(row.cells)


def _add_skill(batch: Batch, fields: Json) -> None:
    fields = {"name": fields.get("skill"), "skill_max_rank": fields.get("rank")} | fields
    fields["type"] = "" if blocks.is_blank(fields.get("type", "")) else fields["type"]
    if fields["type"] and not official.category(fields["type"]):
        fields["tags"] = f"{fields.get('tags', '')},{fields.pop('type')}"
    if fields.get("cost", "").isdecimal():
        fields["cost"] = f"Hate {fields['cost']}"
    skill = read(OfficialSkill, fields)
    official.add_skill(batch, skill, f"sheet:skill:{fold(skill.name)}")


def _add_item(batch: Batch, fields: Json) -> None:
    flavour = fields.pop("explain", "")
    item = read(OfficialItem, {_ITEM_FIELDS.get(name, name): value for name, value in fields.items()})
    item_id = official.add_item(batch, item, f"sheet:item:{fold(item.name)}", _SLOTS.get(fold(item.type), ""))
    if flavour:
        added = batch.records["items"][item_id]
        added["text"] = f"{added.get('text', '')}\n{flavour}".strip()[: limits.TEXT_LENGTH]


def _by_enemy(rows: list[Row]) -> list[list[Row]]:
    """A row with a skill, and no name or the same one, belongs to the enemy above it."""
    groups: list[list[Row]] = []
    for row in rows:
        same = groups and row.cells.get("name") in (None, groups[-1][0].cells.get("name"))
        if same and "skill" in row.cells and ("name" in row.cells or "hp" not in row.cells):
            groups[-1].append(row)
        else:
            groups.append([row])
    return groups


def _add_enemy(batch: Batch, rows: list[Row]) -> None:
    first = _fields(rows[0])
    enemy = read(_Enemy, first)
    unit = enemy.model_dump(mode="json", exclude_unset=True)
    if enemy.identification:
        unit["identification"] = enemies.identification(enemy.identification)
    for name in ("accuracy", "evasion", "resistance"):
        if name in unit:
            unit[name] = blocks.check_value(unit[name])
    unit["text"] = first.get("explain", "")
    drops = (
        re.split("[:：]", part, maxsplit=1) for part in re.split("[;；\n]", first.get("drops", "")) if part.strip()
    )
    unit = with_drops(batch, unit, ((parts[0] if len(parts) > 1 else "", parts[-1], "") for parts in drops))
    skills = [
        read(Block, fields | {"name": fields.get("skill", enemy.name), "tags": fields.get("skill_tags")})
        for fields in map(_fields, rows)
        if fields.keys() & {"skill", "function"}
    ]
    enemies.add_enemy(batch, enemy.name, unit, skills)
