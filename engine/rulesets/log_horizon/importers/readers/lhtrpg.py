"""Skills and items of Foundry's `lhtrpg` system. Its data blocks are free English text, and its rules are HTML."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated

from pydantic import BeforeValidator, Field

from engine.core.errors import Unreadable
from engine.core.reading import Json, read, tidy
from engine.core.words import say
from engine.formats.markup import INLINE_ROLL, plain_text
from engine.rulesets.log_horizon.importers import blocks
from engine.rulesets.log_horizon.importers.batch import Batch
from engine.rulesets.log_horizon.importers.items import slot_for
from engine.rulesets.log_horizon.importers.readers import foundry
from engine.rulesets.log_horizon.importers.readers.fields import Foreign, TagList, Words
from engine.rulesets.log_horizon.importers.readers.official import Block, squares
from engine.rulesets.log_horizon.importers.readings import item_reading
from engine.rulesets.log_horizon.model.formulas import Amount

SLOTS = {"weapon": "hand", "shield": "hand", "armor": "armor", "accessory": "accessory", "bag": "bag"}
ITEM_TYPES = (*SLOTS, "gear")
_FIGURES = {
    "attack": "attack",
    "magic": "magic",
    "accuracy": "accuracy",
    "initiative": "initiative",
    "pdef": "physical_defense",
    "mdef": "magic_defense",
    "rank": "rank",
    "price": "price",
    "bagspace": "inventory_slots",
}
_SLIP = 3
_NAMES_A_CHECK = re.compile(r"(?i)(?:[\W\d]|d|accuracy|hit|attack|check|roll|to|fixed|vs|evasion|resistance)*+")


def _value(field: object) -> object:
    """Later versions keep a figure in an object, beside the parts that it is made of."""
    if not isinstance(field, dict):
        return field
    return next((field[key] for key in ("total", "value", "base", "mod") if field.get(key)), "")


def _tag_words(tags: object) -> object:
    listed = list(tags.values()) if isinstance(tags, dict) else tags
    return list(map(_value, listed)) if isinstance(listed, list) else listed


Figure = Annotated[Words, BeforeValidator(_value)]
Html = Annotated[Words, Field(max_length=foundry.LONGEST_HTML), BeforeValidator(_value)]
Tags = Annotated[TagList, BeforeValidator(_tag_words)]


class Gauge(Foreign):
    value: Words = ""
    max: Words = ""


Gauged = Annotated[Gauge, BeforeValidator(lambda field: field if isinstance(field, dict) else {"max": field})]


class _Payload(Foreign):
    description: Html = ""
    tags: Tags = ()
    timing: Figure = ""
    check_type: Figure = ""
    target: Figure = ""
    range: Figure = ""
    cost: Figure = ""
    limit: Figure = ""
    subtype: Words = ""
    skill_rank: Gauged = Gauge()
    attack: Figure = ""
    magic: Figure = ""
    accuracy: Figure = ""
    initiative: Figure = ""
    pdef: Figure = ""
    mdef: Figure = ""
    rank: Figure = ""
    price: Figure = ""
    bagspace: Figure = ""


def _block(document: foundry.Document, payload: _Payload) -> Block:
    check, text = _without_buttons(payload.check_type, payload.description)
    lines = {line: getattr(payload, line) for line in ("timing", "target", "range", "cost", "limit")}
    # The sheet's box is for Hate, unless it says otherwise.
    cost = f"Hate {payload.cost}" if payload.cost.isdecimal() and payload.cost != "0" else payload.cost
    fields = lines | {"cost": cost, "roll": check, "function": text, "tags": list(payload.tags)}
    return read(Block, fields | {"name": document.name})


def skill_block(document: foundry.Document) -> Block:
    return _block(document, read(_Payload, document.fields))


def read_skill(batch: Batch, document: foundry.Document, filename: str) -> None:
    payload = read(_Payload, document.fields)
    block = _block(document, payload)
    most = foundry.lenient_figure(batch, document.name, payload.skill_rank.max)
    # Every new skill starts as "Basic" there, so that word tells nothing.
    kind = [word for word in ("Combat", "General") if word == payload.subtype.title()]
    foundry.add_skill(batch, document, block.lines, block.function, (*block.tags, *kind), max(1, most), filename)


def read_item(batch: Batch, document: foundry.Document) -> None:
    payload, name = read(_Payload, document.fields), document.name
    block = _block(document, payload)
    lines, text, tags = block.lines, block.function, list(block.tags)
    if document.type == "shield" and "Shield" not in tags:
        tags.append("Shield")
    # A bag's limit is on what it may hold.
    only = "" if document.type != "bag" or blocks.is_blank(payload.limit) else f"Limit: {payload.limit}"
    fields = item_reading(batch, name, lines | {"limit": ""} if only else lines, text, tags)
    if only:
        automation = "manual" if fields["automation"] == "manual" else "partial"
        fields |= {"effects": [*fields["effects"], {"manual": only}], "automation": automation}
    fields |= {ours: foundry.lenient_figure(batch, name, getattr(payload, theirs)) for theirs, ours in _FIGURES.items()}
    fields["slot"] = SLOTS.get(document.type) or slot_for(tags)
    fields["range"] = squares(batch, name, payload.range) if document.type == "weapon" else 0
    foundry.add_item(batch, document, fields)


def dice(text: str) -> Amount | None:
    """Of "[2d6 + 3]", "3+2D" or "8 (Fixed)"."""
    with suppress(Unreadable):
        return Amount.of(re.sub(r"(?i)fixed|固定|[\[\]()]", "", tidy(text.partition("#")[0])).strip())
    return None


def _without_buttons(check: str, html: str) -> tuple[str, str]:
    """The check, and the rules. A description has buttons that roll the check and the damage."""
    lines = re.sub(r"(?<=\}) ?(?=\[\[)", "\n", plain_text(html, rolls=True)).split("\n")
    kept = []
    for place, line in enumerate(lines):
        button = INLINE_ROLL.fullmatch(line)
        if button and (own := _rolling(check, button, first=not place)):
            check = own
        else:
            kept.append(INLINE_ROLL.sub(spelt_out, line))
    return check, "\n".join(kept)


def _rolling(check: str, button: re.Match[str], first: bool) -> str:
    """The check that the button rolls, if it is for that. The data block may leave its dice to the button."""
    label, against = button[2] or "", re.search(r"(?i)(eva|dodge)|resist", check)
    if not (against and _NAMES_A_CHECK.fullmatch(label) and (rolled := dice(button[1]))):
        return ""
    if not (printed := re.search(r"\d[\d +Dd-]*", tidy(check))):
        return f"{rolled} vs {'Evasion' if against[1] else 'Resistance'}" if first else ""
    # The two were typed apart, and may differ by a slip. A damage roll is far larger.
    own = dice(printed[0])
    slipped = first and own is not None and abs(own.flat - rolled.flat) <= _SLIP
    return check if own == rolled or slipped else ""


def spelt_out(button: re.Match[str]) -> str:
    """What its label prints. One that prints no figure gets its formula's."""
    formula, label = button[1].partition("#")[0].strip(), (button[2] or "").strip()
    if not re.search(r"\d", label):
        return f"[{formula}] {label.strip('[]')}".strip()
    return label if label.count("[") == label.count("]") else re.sub(r"[\[\]]", "", label)


def note_active_effects(batch: Batch, name: str, documents: Sequence[foundry.Document]) -> None:
    if any(document.effects for document in documents):
        batch.note(say("Active Effects are left out; only the rules text is read."), name)


def is_shaped_so(fields: Json) -> bool:
    keys = {key.lower() for key in fields}
    marks = {"checktype", "skillrank", "pdef", "mdef", "bagspace", "battle-status", "idendification", "hatemultiplier"}
    pairs = ({"attack", "accuracy"}, {"rank", "price"}, {"subtype", "timing"})
    written = isinstance(fields.get("range"), str) and "timing" in keys
    return bool(keys & marks) or any(pair <= keys for pair in pairs) or written
