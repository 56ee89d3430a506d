"""The official database's character. Its figures are totals: equipment and Constant skills are in them already."""

import re
from typing import Annotated

from pydantic import Field

from engine.core import limits
from engine.core.reading import Json, read
from engine.core.words import say
from engine.rulesets.log_horizon.importers import terms
from engine.rulesets.log_horizon.importers.batch import Batch
from engine.rulesets.log_horizon.importers.readers import official
from engine.rulesets.log_horizon.importers.readers.fields import (
    Foreign,
    Name,
    Signed,
    TagList,
    Whole,
    Words,
    figure,
    name_of,
)
from engine.rulesets.log_horizon.importers.replacements import current
from engine.rulesets.log_horizon.model.formulas import Amount
from engine.rulesets.log_horizon.model.tables.build import HIGHEST_RANK
from engine.rulesets.log_horizon.model.tables.classes import CLASSES, RACES, STATS

_ATTRIBUTES = {
    "abl_motion": "athletics",
    "abl_durability": "endurance",
    "abl_dismantle": "disable",
    "abl_operate": "operate",
    "abl_sense": "perception",
    "abl_negotiate": "negotiation",
    "abl_knowledge": "knowledge",
    "abl_analyze": "analyze",
    "abl_avoid": "evasion",
    "abl_resist": "resistance",
    "abl_hit": "accuracy",
}
_FIGURES = {
    "character_rank": "rank",
    "effect": "fate",
    "action": "initiative",
    "move": "speed",
    "physical_attack": "attack",
    "magic_attack": "magic",
    "heal_power": "recovery",
    "physical_defense": "physical_defense",
    "magic_defense": "magic_defense",
    "item_slot_size": "inventory_slots",
    **{f"{stat.lower()}_value": stat for stat in STATS},
    **{f"{stat.lower()}_basic_value": f"base_{stat}" for stat in STATS},
}
_WORN = {"hand1": "hand", "hand2": "hand", "armor": "armor", "bag": "bag"}
_WORN |= {f"support_item{number}": "accessory" for number in (1, 2, 3)}
Records = Annotated[tuple[object, ...], Field(max_length=200)]


class _Tie(Foreign):
    name: Words = ""
    tags: TagList = ()
    detail: Words = ""


class _Character(Foreign):
    name: Name
    max_hitpoint: Whole
    level: Words = ""
    race: Words = ""
    main_job: Words = ""
    sub_job: Words = ""
    gender: Words = ""
    remarks: Words = ""
    range: Words = ""
    gold: Signed = 0
    tags: TagList = ()
    creed_name: Words = ""
    creed_tag: Words = ""
    creed: Words = ""
    creed_detail: Words = ""
    connections: tuple[_Tie | None, ...] = ()
    unions: tuple[_Tie | None, ...] = ()
    style_skill_name: Words = ""
    skills: Records = ()
    items: Records = ()
    sheet_url: Words = ""
    image_url: Words = ""


def read_character(batch: Batch, record: Json) -> str:
    character = read(_Character, record)
    unit: Json = {"name": character.name, "side": "party", "totals": True, "hp": character.max_hitpoint}
    for theirs, ours in (_FIGURES | _ATTRIBUTES).items():
        if record.get(theirs) is None:
            batch.note(say("“{name}” is missing, and takes its default.", name=theirs), character.name)
        elif theirs in _ATTRIBUTES:
            unit[ours] = record[theirs]
        else:
            unit[ours] = figure(record[theirs], theirs)
    unit |= {ours: Amount.of(unit[ours]).written() for ours in _ATTRIBUTES.values() if ours in unit}
    unit |= {
        "weapon_range": official.squares(batch, character.name, character.range),
        "gold": character.gold,
        "tags": [terms.tag(tag) for tag in (*character.tags, character.creed_tag) if tag],
        "text": _text(batch, character),
        "career": _career(character, unit),
    }
    if job := CLASSES.get(terms.tag(character.main_job)):
        unit["glyph"] = job.glyph
    unit |= _skills(batch, character, unit.get("rank", 1)) | _items(batch, character, record)
    if character.image_url:
        batch.note(say("The picture is not fetched. Choose one on the sheet."))
    number = re.search(r"(?:id=|/)([1-9][0-9]{0,9})(?:\.html)?$", character.sheet_url)
    known_as = f"pc_{number[1]}" if number else character.name
    return batch.add("units", f"character:{known_as}", unit, known_as)


def _text(batch: Batch, character: _Character) -> str:
    text = "\n".join(part for part in (character.remarks, character.creed, character.creed_detail) if part)
    if len(text) > limits.TEXT_LENGTH:
        batch.note(say("The remarks are too long, and are cut short."), character.name)
    return text[: limits.TEXT_LENGTH]


def _skills(batch: Batch, character: _Character, rank: int) -> Json:
    ranks, style = {}, ""
    for number, record in enumerate(character.skills, 1):
        with batch.reading(name_of(record, f"{character.name} #{number}")):
            skill = read(official.OfficialSkill, record)
            ranks[skill_id := official.read_skill(batch, record)] = max(1, skill.skill_rank)
            style = skill_id if skill.name == character.style_skill_name else style
    listed, ranks = ranks, current(batch.records["skills"], ranks, rank)
    if left_out := [batch.records["skills"][skill]["name"] for skill in listed if skill not in ranks]:
        batch.note(say("At this rank the character has the other version of this skill."), *left_out)
    return {
        "skills": list(ranks),
        "skill_ranks": {id_: rank for id_, rank in ranks.items() if rank > 1},
        "style": style,
    }


def _items(batch: Batch, character: _Character, record: Json) -> Json:
    equipment: list[str] = []
    inventory: list[str] = []
    hands = 0
    worn = [(record.get(key), slot) for key, slot in _WORN.items()]
    for item, slot in [*worn, *((item, "") for item in character.items)]:
        if not item:
            continue
        with batch.reading(name_of(item, character.name)):
            item_id = official.read_item(batch, item, slot)
            size = 2 if "Two-Handed" in batch.records["items"][item_id].get("tags", ()) else 1
            if slot == "hand" and size == 2 and item_id in equipment:
                continue
            hands += size if slot == "hand" else 0
            (equipment if slot and (slot != "hand" or hands <= 2) else inventory).append(item_id)
    return {"equipment": equipment, "inventory": inventory, "needs_equipment": True}


def _career(character: _Character, unit: Json) -> Json:
    career: Json = {
        "sex": character.gender[: limits.NAME_LENGTH],
        "level": character.level[: limits.NAME_LENGTH],
        "creed": character.creed_name,
        "sub_class": character.sub_job,
        "sub_classes": [{"name": character.sub_job}] if character.sub_job else [],
        "connections": [_tie(tie) for tie in character.connections if tie and tie.name],
        "unions": [_tie(tie) for tie in character.unions if tie and tie.name],
    }
    job, race, rank = CLASSES.get(terms.tag(character.main_job)), RACES.get(terms.tag(character.race)), unit.get("rank")
    if job and race and rank and 1 <= rank <= HIGHEST_RANK:
        given = (own + born + rank - 1 for own, born in zip(job.stats, race.stats, strict=True))
        bonus = {stat: max(0, unit.get(f"base_{stat}", 0) - base) for stat, base in zip(STATS, given, strict=True)}
        career["build"] = {"class": job.name, "race": race.name, "rank": rank, "bonus": bonus, "allow": True}
    return {name: value for name, value in career.items() if value}


def _tie(tie: _Tie) -> Json:
    note = " ".join((*(f"[{tag}]" for tag in tie.tags), tie.detail)).strip()
    return {"name": tie.name[: limits.NAME_LENGTH], "note": note[: limits.TEXT_LENGTH]}
