"""CCFOLIA's clipboard character. Its labels are each exporter's own, and its checks and skills are in its palette."""

import re
from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from engine.core import limits
from engine.core.reading import Json, fold, read, tidy
from engine.core.words import say
from engine.rulesets.log_horizon.importers import terms
from engine.rulesets.log_horizon.importers.batch import Batch
from engine.rulesets.log_horizon.importers.readers import enemies, official
from engine.rulesets.log_horizon.importers.readers.drops import with_drops
from engine.rulesets.log_horizon.importers.readers.fields import Foreign, Name, Words
from engine.rulesets.log_horizon.importers.readers.official import Block, OfficialSkill
from engine.rulesets.log_horizon.model.vocabulary import ATTRIBUTES, NUMBERS

_LABELS = {fold(label): name for label, name in (terms.FIGURES | {name: name for name in NUMBERS}).items()}
_LABELS |= {"hp": "hp", "cr": "rank", "rank": "rank", "物防": "physical_defense", "魔防": "magic_defense"}
_LABELS |= {"因果力": "fate", "fate": "fate", "ヘイト": "hate", "hate": "hate", "識別難易度": "identification"}
_LABELS |= {"疲労": "Fatigue", "障壁": "Barrier", "再生": "Regen", "衰弱": "Decay", "所持金": "gold"}
_LABELS |= {status.lower(): status for status in ("Fatigue", "Barrier", "Regen", "Decay")}
_CHECKS = terms.ATTRIBUTES | {name: name for name in ATTRIBUTES}
_CHECK = re.compile(
    rf"(?i)(?:(?P<dice>\d{{1,2}})LH(?P<bonus>(?:[+-]\d{{1,4}})*)(?:>=\d+)?|(?P<sum>(?:[+-]?\d{{1,3}}(?:D6?)?){{1,4}})) "
    rf"[\[【]?(?P<name>{'|'.join(_CHECKS)})(?:値|判定)?(?![ァ-ヶ一-龠a-z])"
)
_LINE_NAMES = {
    "タイミング": "timing",
    "判定": "roll",
    "対象": "target",
    "射程": "range",
    "コスト": "cost",
    "制限": "limit",
}
_SKILL = re.compile(
    r"《(?P<name>[^《》]+)》(?P<tags>[^\n]*?)SR[:：](?P<rank>\d+)/(?P<most>\d+)(?P<block>.*?)効果[:：](?P<text>.*)"
)


class _Entry(Foreign):
    label: Words = ""
    value: Words = ""
    max: Words = ""


class _Character(Foreign):
    name: Name
    initiative: Annotated[float, Field(ge=-limits.NUMBER, le=limits.NUMBER)] = 0
    memo: Words = Field("", max_length=limits.PALETTE_LENGTH)
    commands: Words = ""
    status: Annotated[tuple[_Entry, ...], Field(max_length=200)] = ()
    params: Annotated[tuple[_Entry, ...], Field(max_length=200)] = ()
    icon_url: Words = ""


def read_ccfolia(batch: Batch, record: object) -> str:
    character = read(_Character, record)
    palette = character.commands[: limits.PALETTE_LENGTH]
    if palette != character.commands or len(character.memo) > limits.TEXT_LENGTH:
        batch.note(say("The palette or the memo is too long, and is cut short."), character.name)
    # Exporters settle ties with a tenth.
    unit: Json = {"name": character.name, "initiative": round(character.initiative)}
    unit |= _checks(palette) | _figures(batch, character) | {"palette": palette, "tags": _tags(character.memo)}
    unit["text"] = character.memo[: limits.TEXT_LENGTH]
    for wanted in ("hp", "speed", "evasion", "resistance"):
        if wanted not in unit:
            batch.note(say("“{name}” is missing, and takes its default.", name=wanted), character.name)
    if character.icon_url:
        batch.note(say("The picture is not fetched. Choose one on the sheet."))
    if unit.keys() & {"hate_multiplier", "identification"} or "<ドロップ品>" in character.memo:
        rows = re.findall(r"(?m)^ダイス: ?([^_\n]*)_アイテム名: ?([^_\n]+)(?:_解説: ?(.*))?$", character.memo)
        skills = _memo_skills(batch, character.memo)
        return enemies.add_enemy(batch, character.name, with_drops(batch, unit, rows), skills)
    ranks = {}
    for fields in _palette_skills(palette):
        with batch.reading(fields["name"]):
            skill = read(OfficialSkill, fields)
            ranks[official.add_skill(batch, skill, f"ccfolia:skill:{skill.name}")] = max(1, skill.skill_rank)
    unit |= {"side": "party", "totals": True, "skills": list(ranks), "tags": [terms.tag(tag) for tag in unit["tags"]]}
    unit["skill_ranks"] = {skill_id: rank for skill_id, rank in ranks.items() if rank > 1}
    batch.note(say("Equipment and items stay in the palette as text; the figures include them."), character.name)
    return batch.add("units", f"character:{character.name}", unit)


def _figures(batch: Batch, character: _Character) -> Json:
    figures: Json = {"current": {}, "statuses": []}
    for entry in (*character.params, *character.status):
        name, value, most = _LABELS.get(fold(entry.label)), _number(entry.value), _number(entry.max)
        if name is None or value is None:
            batch.note(say("This value has no place on the sheet."), f"{entry.label} {entry.value}")
        elif name in ("hp", "fate"):
            # A maximum of 0 means that none was set.
            figures[name] = most or max(0, value)
            figures["current"] |= {name: max(0, value)} if value != figures[name] else {}
        elif name == "hate":
            figures["current"] |= {name: value} if value > 0 else {}
        elif name in ("Fatigue", "Barrier", "Regen", "Decay"):
            figures["statuses"] += [f"{name}: {value}"] if value > 0 else []
        else:
            figures[{"max_hp": "hp", "starting_fate": "fate"}.get(name, name)] = value
    return figures


def _number(text: str) -> int | None:
    found = re.fullmatch(r"[x×]?([+-]?[0-9]{1,6})(?:\.0+)?", tidy(text))
    return int(found[1]) if found else None


def _checks(palette: str) -> Json:
    """The first line for each attribute. The dodge for Hate Under has its +2 in it, which the table adds itself."""
    checks: Json = {}
    for line in map(tidy, palette.splitlines()):
        if (found := _CHECK.match(line)) and not re.search("(?i)アンダー|under", line):
            bonus = sum(map(int, re.findall(r"[+-]\d+", found["bonus"] or "")))
            checks.setdefault(_CHECKS[found["name"].lower()], found["sum"] or f"{bonus}+{found['dice']}D")
    return checks


def _tags(memo: str) -> list[str]:
    found = re.match(r"(?:<タグ>\s*)?\[([^\[\]\n]{1,400})\]", memo)
    return [tag for part in found[1].split(",") if (tag := part.strip(" '\"")[:40])][:40] if found else []


def _palette_skills(palette: str) -> Iterator[Json]:
    for line in palette.splitlines():
        if len(line) <= limits.TEXT_LENGTH and (found := _SKILL.match(line)):
            _, *parts = re.split(rf" ({'|'.join(_LINE_NAMES)})[:：]?", found["block"])
            block: Json = {}
            for label, value in zip(parts[::2], parts[1::2], strict=True):
                block[_LINE_NAMES[label]] = value
            ranks = {"skill_rank": found["rank"], "skill_max_rank": found["most"]}
            yield block | ranks | {"name": found["name"], "tags": found["tags"], "function": found["text"]}


def _memo_skills(batch: Batch, memo: str) -> list[Block]:
    skills = []
    names = ("name", "tags", "timing", "roll", "target", "range", "limit", "function")
    for entry in re.split(r"\n(?=[^_\n]+_\[)", memo.partition("<特技>")[2]):
        if len(parts := entry.strip().split("_", len(names) - 1)) == len(names):
            with batch.reading(parts[0]):
                skills.append(read(Block, dict(zip(names, parts, strict=True))))
        elif entry.strip():
            batch.note(say("A skill in the memo is not understood, and stays there as text."), parts[0])
    return skills
