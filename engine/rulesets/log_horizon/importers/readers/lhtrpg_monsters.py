"""Monsters of Foundry's `lhtrpg` system. Their drops are a table that was pasted into the description."""

import re
from collections.abc import Iterable, Iterator
from typing import Annotated

from pydantic import BeforeValidator, Field

from engine.core import limits
from engine.core.errors import Refusal
from engine.core.reading import Json, fold, read, tidy
from engine.core.words import say
from engine.formats.markup import CELL, INLINE_ROLL, plain_text
from engine.rulesets.log_horizon.importers import blocks
from engine.rulesets.log_horizon.importers.batch import Batch, slug
from engine.rulesets.log_horizon.importers.readers import foundry, lhtrpg
from engine.rulesets.log_horizon.importers.readers.drops import with_drops
from engine.rulesets.log_horizon.importers.readers.enemies import add_enemy
from engine.rulesets.log_horizon.importers.readers.fields import Foreign, Words, name_of
from engine.rulesets.log_horizon.importers.readers.lhtrpg import Figure, Gauge, Gauged, Html, Tags
from engine.rulesets.log_horizon.importers.readers.official import Block
from engine.rulesets.log_horizon.model.formulas import Amount
from engine.rulesets.log_horizon.model.vocabulary import ABILITIES

_FACES = r"\(?(?:\d{1,2}(?: ?[~〜+–—-] ?\d{0,2})?|fixed|always|固定)\)?"
_ROW = re.compile(rf"(?i)({_FACES})(?: ?: ?| )(\D.*)")
_FIXED = re.compile(r"(?i) ?[(\[]fixed[)\]]")
_HEADING = re.compile(r"(?i)\W*(?:drop(?:s|ped)?(?: items?| table)*|items? drops?|loot|ドロップ品)\W*")
_COLUMNS = {"roll", "dice", "die", "1d", "1d6", "d6", "result", "item", "items", "name", "price"}
_PRICED = re.compile(r"\d ?G\b")
_NO_TEXT = re.compile(r"[\W_]*")


class _Score(Foreign):
    value: Words = ""
    mod: Words = ""


class _Check(Foreign):
    dice: Words = "2"
    mod: Words = ""


class _Defenses(Foreign):
    phys: Figure = ""
    magic: Figure = ""


class _Battle(Foreign):
    defense: _Defenses = _Defenses()
    speed: Figure = "2"
    initiative: Figure = ""


class _Checks(Foreign):
    evasion: _Check | Words = ""
    resistance: _Check | Words = ""


Scored = Annotated[_Score, BeforeValidator(lambda field: field if isinstance(field, dict) else {"mod": field})]


class _Monster(Foreign):
    health: Gauged = Gauge()
    fate: Gauged = Gauge()
    tags: Tags = ()
    race: Words = ""
    attributes: dict[str, Scored] = Field(default_factory=dict)
    battle_status: _Battle = _Battle()
    bad_status: Json = Field(default_factory=dict)
    rank: Figure = ""
    # The system spells it so.
    idendification: Figure = ""
    identification: Figure = ""
    hate_multiplier: Figure = ""
    checks: _Checks = _Checks()
    description: Html = ""
    biography: Html = ""


def read_monster(batch: Batch, document: foundry.Document) -> None:
    monster, name = read(_Monster, document.fields), document.name

    def number(*texts: str) -> int:
        return next(filter(None, (foundry.lenient_figure(batch, name, text) for text in texts)), 0)

    if (hp := number(monster.health.max, monster.health.value)) <= 0:
        raise Refusal("unreadable", say("It has no HP."))
    lines = plain_text(f"{monster.description}<p>{monster.biography}", rolls=True, cells=True).split("\n")
    buttons = {fold(label).strip("[]"): roll for line in lines for roll, label in INLINE_ROLL.findall(line)}
    # A line of buttons only repeats the figures.
    table, prose = _drop_table(line for line in lines if not _NO_TEXT.fullmatch(INLINE_ROLL.sub("", line)))
    battle, scores = monster.battle_status, {key.upper(): score for key, score in monster.attributes.items()}
    unit = {
        "name": name,
        "hp": hp,
        "rank": number(re.sub(r"(?i)^(?:cr|rank)", "", monster.rank)),
        "fate": number(monster.fate.max, monster.fate.value),
        **{key: number(scores[key].mod) or number(scores[key].value) // 3 for key in ABILITIES if key in scores},
        "physical_defense": number(battle.defense.phys),
        "magic_defense": number(battle.defense.magic),
        "speed": number(battle.speed),
        "initiative": number(battle.initiative),
        "hate_multiplier": number(monster.hate_multiplier),
        "identification": _identification(batch, name, monster.idendification or monster.identification),
        "tags": list(dict.fromkeys(tag for tag in (*monster.tags, monster.race) if not blocks.is_blank(tag))),
        "text": INLINE_ROLL.sub(lhtrpg.spelt_out, "\n".join(prose)).strip()[: limits.TEXT_LENGTH],
    }
    for check in ("evasion", "resistance"):
        unit[check] = _check(batch, name, check, getattr(monster.checks, check), buttons.get(check, ""))
    if any(held is True for held in monster.bad_status.values()):
        batch.note(say("The statuses that it had in Foundry are left out."), name)
    # A bestiary may have one name twice, at two ranks.
    known_as = f"{name[:50]} {document.key}" if slug(name) in batch.records["units"] else name
    add_enemy(batch, known_as, with_drops(batch, unit, table), _skills(batch, document))


def _skills(batch: Batch, monster: foundry.Document) -> list[Block]:
    skills, documents = [], [monster]
    for number, record in enumerate(monster.items, 1):
        with batch.reading(f"{monster.name}: {name_of(record, f'#{number}')}"):
            documents.append(document := read(foundry.Document, record))
            if document.type == "skill":
                skills.append((document.sort, lhtrpg.skill_block(document)))
            else:
                batch.note(say("Of what a monster carries, only its skills are taken."), monster.name)
    lhtrpg.note_active_effects(batch, monster.name, documents)
    return [block for _, block in sorted(skills, key=lambda skill: skill[0])]


def _identification(batch: Batch, name: str, text: str) -> int | str:
    word = fold(text)
    if word == "0" or word.startswith(("auto", "自動")):
        return "Auto"
    if word in ("impossible", "不可"):
        return "Impossible"
    if re.fullmatch("[0-9]{1,6}", word):
        return int(word)
    batch.note(say("“{name}” is missing, and takes its default.", name=say("Identification Difficulty")), name)
    return ""


def _check(batch: Batch, name: str, check: str, given: _Check | str, button: str) -> int | str:
    amount: Amount | None
    if isinstance(given, _Check):
        flat, dice = (foundry.lenient_figure(batch, name, text) for text in (given.mod, given.dice))
        amount = Amount(flat, dice)
    else:
        amount = None if blocks.is_blank(given) else lhtrpg.dice(given)
    # A sheet that was never filled in has 2D and nothing added.
    if amount in (None, Amount(0, 0), Amount(0, 2)) and button:
        amount = lhtrpg.dice(button) or amount
    if amount is None:
        label = say("Evasion") if check == "evasion" else say("Resistance")
        batch.note(say("“{name}” is missing, and takes its default.", name=label), name)
    return "" if amount is None else amount.written()


def _drop_table(lines: Iterable[str]) -> tuple[list[tuple[str, str, str]], list[str]]:
    """Its rows, and the other lines."""
    rows: list[tuple[str, str, str]] = []
    prose, inside = [], False
    for line in lines:
        cells = [cell.strip() for cell in line.split(CELL) if cell.strip()]
        if _HEADING.fullmatch(cells[0]):
            inside, cells = True, cells[1:]
        if inside and _COLUMNS.issuperset(map(fold, cells)):
            continue
        priced = _PRICED.search(line) is not None
        found = list(_rows(cells)) if inside or priced else []
        if not found and (inside or rows) and (priced or _FIXED.search(line)):
            # A cell that spans rows leaves the later ones without their faces.
            found = [(rows[-1][0] if rows else "", _thing(cells))]
        for faces, thing in found:
            if not _is_nothing(thing):
                rows.append(("fixed" if _FIXED.search(thing) else faces, _FIXED.sub("", thing), ""))
        if not found:
            prose.append(" ".join(cells))
    return rows, prose


def _is_nothing(thing: str) -> bool:
    return blocks.is_blank(thing) or fold(thing) == "nothing"


def _rows(cells: list[str]) -> Iterator[tuple[str, str]]:
    """A row of the table may hold several side by side."""
    starts = [index for index, cell in enumerate(cells) if re.fullmatch(f"(?i){_FACES}", tidy(cell))]
    if starts[:1] == [0]:
        for start, end in zip(starts, [*starts[1:], len(cells)], strict=True):
            yield _faces(cells[start]), _thing(cells[start + 1 : end])
    elif len(cells) == 1 and (row := _ROW.fullmatch(tidy(cells[0]))):
        yield _faces(row[1]), row[2]
    elif len(cells) > 1 and _PRICED.search(" ".join(cells[1:])) and not re.fullmatch(r"[\d,]+ ?G", cells[1]):
        yield cells[0], _thing(cells[1:])


def _faces(cell: str) -> str:
    return re.sub("[–—]", "-", tidy(cell).strip("()"))


def _thing(cells: list[str]) -> str:
    """A price may have a column of its own."""
    return " ".join(
        f"({cell})" if index and re.fullmatch(r"[\d,]+ ?G", cell) else cell for index, cell in enumerate(cells)
    )
