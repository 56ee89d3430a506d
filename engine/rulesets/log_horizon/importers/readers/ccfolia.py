"""CCFOLIA's clipboard character. Its labels are each exporter's own, and nothing in it says whether it is an enemy."""

import re
from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from engine.core import limits
from engine.core.errors import Refusal
from engine.core.reading import Json, fold, read, tidy
from engine.core.words import say
from engine.rulesets.log_horizon.importers import terms
from engine.rulesets.log_horizon.importers.batch import Batch
from engine.rulesets.log_horizon.importers.readers import ccfolia_figures, ccfolia_skills, enemies, official
from engine.rulesets.log_horizon.importers.readers.ccfolia_figures import LABELS, STATUSES, number
from engine.rulesets.log_horizon.importers.readers.drops import with_drops
from engine.rulesets.log_horizon.importers.readers.fields import Foreign, Name, Words
from engine.rulesets.log_horizon.importers.readers.official import Block, OfficialSkill
from engine.rulesets.log_horizon.model.own_values import MOST_OWN_VALUES, OwnValue
from engine.rulesets.log_horizon.model.vocabulary import ATTRIBUTES, keys

_ENEMY_TAGS = {"Mob", "Boss", "Raid", "Gimmick"}
# What kind of creature it is. A character has a race instead.
_CREATURES = keys(("Humanoid", "Nature", "Fairy", "Mythic", "Undead", "Construct", "Dragon", "Giant"))
_FIXED_RESULTS = {"Mob", "Gimmick"}
_ENEMY_WORDS = re.compile(r"(?m)ドロップ品|識別[前後済]|^[<【\[]?エネミー[>】\]]?(?:$|[ :])")
_TAG_LINE = re.compile(r"(?mi)^(?:[<【]?(?:タグ|tags)[>】]?:?\s*(\S.*)|((?:\[[^\[\]\n]+\] ?)+)$|\A(\[[^\[\]\n]+\]))")
_ORIGINS = {fold(word): name for pair in (terms.RACES | terms.CLASSES).items() for word in pair for name in pair[1:]}
_NEEDED = {"hp": say("HP"), "speed": say("Speed"), "evasion": say("Evasion"), "resistance": say("Resistance")}
# The most that a skill can have, for one whose own limit is not given.
_HIGHEST_SKILL_RANK = 5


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
    external_url: Words = ""
    secret: bool = False
    invisible: bool = False

    @property
    def entries(self) -> tuple[_Entry, ...]:
        return (*self.params, *self.status)


def read_ccfolia(batch: Batch, record: object) -> str:
    character = read(_Character, record)
    palette = character.commands[: limits.PALETTE_LENGTH]
    if palette != character.commands or len(character.memo) > limits.TEXT_LENGTH:
        batch.note(say("The palette or the memo is too long, and is cut short."), character.name)
    about, skills = _memo(batch, character.memo)
    skills |= {skill["name"]: skill for _, skill in ccfolia_skills.entries(palette) if skill}
    skills = {name: skill for name, skill in skills.items() if not _is_basic(skill)}
    # Exporters settle ties with a tenth.
    unit: Json = {"name": character.name, "initiative": round(character.initiative), "tags": _tags(about)}
    unit |= _figures(batch, character, about, palette, fixed=not _FIXED_RESULTS.isdisjoint(unit["tags"]))
    unit |= {"palette": palette, "text": character.memo[: limits.TEXT_LENGTH]}
    for wanted, label in _NEEDED.items():
        if wanted not in unit:
            batch.note(say("“{name}” is missing, and takes its default.", name=label), character.name)
    if character.icon_url:
        batch.note(say("The picture is not fetched. Choose one on the sheet."))
    enemy, hidden = _is_enemy(character, unit, about, skills.values()), character.secret or character.invisible
    if hidden and batch.by_its_player and not enemy:
        batch.note(say("It is marked secret or invisible, but here everyone sees the party’s sheets."), unit["name"])
        hidden = False
    if hidden:
        unit["statuses"].append("Hidden")
        batch.note(say("It is marked secret or invisible, so it is Hidden until the GM takes that off."), unit["name"])
    if enemy:
        return _add_enemy(batch, character, unit, list(skills.values()))
    if hidden:
        # The party's sheets lie open to everyone.
        batch.withheld = True
        batch.note(say("It comes as an enemy. To join the party, it must be imported by its player."), unit["name"])
    return _add_character(batch, unit | {"side": "enemy" if hidden else "party"}, about, list(skills.values()))


def _is_basic(skill: Json) -> bool:
    return skill["name"] in terms.BASIC_ACTIONS or "基本動作" in skill.get("tags", "")


def _is_enemy(character: _Character, unit: Json, about: str, skills: Iterable[Json]) -> bool:
    if unit.keys() & {"hate_multiplier", "identification"} or not _ENEMY_TAGS.isdisjoint(unit["tags"]):
        return True
    has_hate = any(LABELS.get(fold(entry.label)) == "hate" for entry in character.entries)
    if has_hate or _origins(about) or "/lhz/pc" in character.external_url:
        return False
    # An enemy's check is printed with its own figure, and a character's names an attribute.
    if _CREATURES & keys(unit["tags"]) or any(re.search(r"[(（]\s*\d", skill.get("roll", "")) for skill in skills):
        return True
    words = "\n".join((about, *(entry.label for entry in character.entries)))
    return bool(_ENEMY_WORDS.search(words) or re.search(r"/lhz/ij?[?/]", character.external_url))


def _add_enemy(batch: Batch, character: _Character, unit: Json, skills: list[Json]) -> str:
    rows = re.findall(r"(?m)^ダイス: ?([^_\n]*)_アイテム名: ?([^_\n]+)(?:_解説: ?(.*))?$", character.memo)
    blocks = []
    for fields in skills:
        with batch.reading(fields["name"]):
            blocks.append(read(Block, fields))
    return enemies.add_enemy(batch, character.name, with_drops(batch, unit, rows), blocks)


def _add_character(batch: Batch, unit: Json, about: str, skills: list[Json]) -> str:
    ranks = {}
    for fields in skills:
        with batch.reading(fields["name"]):
            skill = read(OfficialSkill, fields)
            if not fields.get("skill_max_rank"):
                most = _HIGHEST_SKILL_RANK if "SR" in tidy(" ".join((skill.function, *skill.lines.values()))) else 1
                skill = skill.model_copy(update={"skill_max_rank": max(most, skill.skill_rank)})
            ranks[official.add_skill(batch, skill, f"ccfolia:skill:{skill.name}")] = max(1, skill.skill_rank)
    unit |= {"totals": True, "skills": list(ranks), "tags": list(dict.fromkeys((*unit["tags"], *_origins(about))))}
    unit["skill_ranks"] = {skill_id: rank for skill_id, rank in ranks.items() if rank > 1}
    batch.note(say("Equipment and items stay in the palette as text; the figures include them."), unit["name"])
    return batch.add("units", f"character:{unit['name']}", unit)


def _memo(batch: Batch, memo: str) -> tuple[str, dict[str, Json]]:
    """What it says of the piece itself, and its skills by name. Under <特技> a skill's text may go on over lines."""
    about: list[str] = []
    skills: dict[str, Json] = {}
    section, last = "", None
    for line, skill in ccfolia_skills.entries(memo):
        if skill:
            last = skills[skill["name"]] = skill
        elif heading := re.fullmatch(r"<(.+)>", tidy(line)):
            section, last = heading[1], None
            about.append(tidy(line))
        elif section not in ("特技", "解説"):
            about.append(tidy(line))
        elif section == "特技" and last and not re.match(r"[^_]+_\[", line):
            last["function"] += f"\n{line}"
        elif section == "特技" and line:
            batch.note(say("A skill in the memo is not understood, and stays there as text."), line.partition("_")[0])
    return "\n".join(about), skills


def _tags(about: str) -> list[str]:
    found = _TAG_LINE.search(about)
    listed = found[found.lastindex or 0] if found and not found[0].endswith(">") else ""
    parts = re.findall(r"\[([^\[\]]+)\](×[0-9]+)?", listed) or [(re.sub(r"(?<=[^\x00-\x7f]) ", ",", listed), "")]
    tags = (tag.strip(" '\"")[:40] + count for part, count in parts for tag in re.split("[,、/]", part))
    return [terms.tag(tag) for tag in tags if tag][:40]


def _origins(about: str) -> list[str]:
    """The race and the class, where the memo's first lines name them by themselves."""
    words = re.split(r"[\s/|,、:・\[\]()〈〉《》【】'\"]+", "\n".join(about.splitlines()[:8]))
    found = [_ORIGINS[fold(word)] for word in words if fold(word) in _ORIGINS]
    return [tag for kind in (terms.RACES, terms.CLASSES) for tag in [one for one in found if one in kind.values()][:1]]


def _figures(batch: Batch, character: _Character, about: str, palette: str, fixed: bool) -> Json:
    """A status or a param outranks the memo. A check comes from the palette if it can, which has its dice too."""
    figures: Json = {"current": {}, "statuses": []}
    own: dict[str, Json] = {}
    remarks = [entry.value for entry in character.entries if fold(entry.label) not in LABELS]
    for name, text in ccfolia_figures.stated("\n".join((about, *remarks))).items():
        if name not in (*STATUSES, "hate"):
            _take(figures, name, _Entry(value=text), fixed)
    rolled = ccfolia_figures.in_palette(palette, {entry.label: entry.value for entry in character.entries}, fixed)
    for entry in character.entries:
        name = LABELS.get(fold(entry.label), "")
        taken = name and _take(figures, name, entry, fixed)
        if not taken or (name in ATTRIBUTES and _stands_alone(entry, rolled.get(name), palette)):
            _keep(batch, own, entry)
    figures |= {name: value for name, value in rolled.items() if name in ATTRIBUTES or name not in figures}
    return figures | {"own_values": list(own.values())}


def _stands_alone(entry: _Entry, rolled: object, palette: str) -> bool:
    """Whether the palette needs the bare number of a check, which the sheet's figure, with its dice, is not."""
    if (bare := number(entry.value)) is None:
        return False
    if rolled not in (None, bare, f"{bare}+2D"):
        return True
    hole = f"{{{tidy(entry.label)}}}"
    commands = (tidy(line).partition(" ")[0] for line in palette.splitlines())
    return any(hole in word and not re.match(rf"(?i)S?[0-9]+LH\+{re.escape(hole)}", word) for word in commands)


def _keep(batch: Batch, own: dict[str, Json], entry: _Entry) -> None:
    if not (entry.label or entry.value):
        return
    value = entry.value if number(entry.value) is None else number(entry.value)
    try:
        kept = read(OwnValue, {"label": entry.label, "value": value, "max": max(0, number(entry.max) or 0)})
    except Refusal:
        kept = None
    if kept is None or len(own) >= MOST_OWN_VALUES:
        batch.note(say("This value has no place on the sheet."), f"{entry.label} {entry.value}")
    else:
        own[fold(kept.label)] = kept.export()


def _take(figures: Json, name: str, entry: _Entry, fixed: bool) -> bool:
    """False if the value is none that this figure can have."""
    value, most = number(entry.value), number(entry.max)
    if name in ATTRIBUTES:
        check = ccfolia_figures.check(entry.value, fixed)
        figures |= {} if check is None else {name: check}
        return check is not None
    if name == "identification" and (value is not None or entry.value in ("自動", "不可")):
        figures[name] = enemies.identification(entry.value)
    elif value is None:
        return False
    elif name in ("hp", "fate"):
        # A maximum of 0 means that none was set.
        figures[name] = most or max(0, value)
        figures["current"] |= {name: max(0, value)} if value != figures[name] else {}
    elif name == "hate":
        figures["current"] |= {name: value} if value > 0 else {}
    elif name in STATUSES:
        figures["statuses"] += [f"{name}: {value}"] if value > 0 else []
    else:
        figures[{"max_hp": "hp", "starting_fate": "fate"}.get(name, name)] = value
    return True
