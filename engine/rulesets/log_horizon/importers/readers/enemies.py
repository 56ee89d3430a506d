"""The official database's enemies, and the parts that every format's enemies share."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from engine.core import limits
from engine.core.reading import Json, read, tidy
from engine.core.words import say
from engine.rulesets.log_horizon.importers import terms
from engine.rulesets.log_horizon.importers.batch import Batch
from engine.rulesets.log_horizon.importers.readers.drops import with_drops
from engine.rulesets.log_horizon.importers.readers.fields import Foreign, Name, Signed, TagList, Whole, Words, name_of
from engine.rulesets.log_horizon.importers.readers.official import Block
from engine.rulesets.log_horizon.importers.readings import skill_reading
from engine.rulesets.log_horizon.importers.skills import tags_named
from engine.rulesets.log_horizon.model.block import Check
from engine.rulesets.log_horizon.model.formulas import Amount
from engine.rulesets.log_horizon.model.kinds import glyph_for

_RANKS = ("Mob", "Boss", "Raid", "Gimmick")
_FIGURES = {
    "character_rank": "rank",
    "strength": "STR",
    "dexterity": "DEX",
    "power": "POW",
    "intelligence": "INT",
    "physical_defense": "physical_defense",
    "magic_defense": "magic_defense",
    "hate": "hate_multiplier",
    "action": "initiative",
    "move": "speed",
    "fate": "fate",
}


class _Skill(Block):
    role: Words = ""


class _Drop(Foreign):
    dice: Words = ""
    item: Words = ""
    exp: Words = ""


class _Enemy(Foreign):
    id: Words = ""
    name: Name
    ruby: Words = ""
    rank: Words = ""
    hit_point: Whole
    character_rank: Whole = 0
    identification: Words = "7"
    strength: Signed = 0
    dexterity: Signed = 0
    power: Signed = 0
    intelligence: Signed = 0
    avoid: Signed = 0
    avoid_dice: Whole = 2
    resist: Signed = 0
    resist_dice: Whole = 2
    physical_defense: Signed = 0
    magic_defense: Signed = 0
    hate: Whole = 0
    action: Signed = 0
    move: Whole = 2
    fate: Whole = 0
    contents: Words = ""
    tags: TagList = ()
    skills: Annotated[tuple[object, ...], Field(max_length=100)] = ()
    items: Annotated[tuple[_Drop, ...], Field(max_length=40)] = ()


def read_enemy(batch: Batch, record: object) -> str:
    enemy = read(_Enemy, record)
    for missing in sorted({*_FIGURES, "avoid", "avoid_dice", "resist", "resist_dice"} - enemy.model_fields_set):
        batch.note(say("“{name}” is missing, and takes its default.", name=missing), enemy.name)
    reading = "" if enemy.ruby == "null" else enemy.ruby
    unit = {
        "name": enemy.name,
        "hp": enemy.hit_point,
        **{ours: getattr(enemy, theirs) for theirs, ours in _FIGURES.items()},
        "evasion": Amount(enemy.avoid, enemy.avoid_dice).written(),
        "resistance": Amount(enemy.resist, enemy.resist_dice).written(),
        "identification": identification(enemy.identification),
        "tags": [*([enemy.rank] if terms.tag(enemy.rank) in _RANKS else []), *enemy.tags],
        "text": "\n".join(part for part in (reading, enemy.contents) if part)[: limits.TEXT_LENGTH],
    }
    unit = with_drops(batch, unit, ((row.dice, row.item, row.exp) for row in enemy.items))
    skills = []
    for number, record in enumerate(enemy.skills, 1):
        with batch.reading(f"{enemy.name}: {name_of(record, f'#{number}')}"):
            skill = read(_Skill, record)
            skills.append(skill.model_copy(update={"roll": skill.role or skill.roll}))
    known_as = f"enemy_{enemy.id}" if enemy.id.isdecimal() and len(enemy.id) < 12 else enemy.name
    return add_enemy(batch, known_as, unit, skills)


def identification(text: str) -> int | str:
    text = tidy(text)
    if text in ("0", "自動", "自動成功"):
        return "Auto"
    return int(text) if re.fullmatch("[0-9]{1,6}", text) else {"不可": "Impossible"}.get(text, text)


def _counted(tags: Iterable[str]) -> Counter[str]:
    """A tag that skills count is printed so many times, or once with its number."""
    counts: Counter[str] = Counter()
    for tag in tags:
        found = re.fullmatch(r"(.+)[×x]([1-9][0-9]?)", tidy(tag))
        counts[terms.tag(found[1] if found else tag)] += int(found[2]) if found else 1
    return counts


def add_enemy(batch: Batch, known_as: str, unit: Json, skills: Iterable[Block]) -> str:
    counts = _counted(unit.get("tags", ()))
    tags = list(counts)
    unit = {"name": unit["name"], "side": "enemy"} | unit | {"tags": tags, "skills": []}
    unit["glyph"] = glyph_for(unit["name"], tuple(tags))
    names: list[str] = []
    skills = list(skills)
    spoken_of = {tag for skill in skills for tag in tags_named(skill.function[: limits.TEXT_LENGTH])}
    for skill in skills:
        names.append(skill.name)
        with batch.reading(f"{unit['name']}: {skill.name}"):
            compiled = skill_reading(
                skill.name, skill.lines, skill.function, skill.tags, (*tags, "Enemy"), known_tags=spoken_of
            )
            source = f"enemy:{known_as}:{skill.name}:{names.count(skill.name)}"
            unit["skills"].append(batch.add_skill(source, compiled, wanted_id=f"{known_as}_{skill.name}"))
            unit |= compiled.bearer
            if isinstance(roll := Check.of(compiled.skill.get("check", "")).roll, Amount):
                unit.setdefault("accuracy", roll.written())
    for tag, count in counts.items():
        if count > 1 and tag in spoken_of:
            start = {"name": f"{tag} ×{count}", "timing": "Constant", "effects": [{"counted_tag": tag, "by": count}]}
            unit["skills"].append(
                batch.add("skills", f"enemy:{known_as}:{tag}", start | {"automation": "full"}, f"{known_as}_{tag}")
            )
    return batch.add("units", f"enemy:{known_as}", unit, known_as)
