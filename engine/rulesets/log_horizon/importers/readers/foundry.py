"""Documents of Foundry's `loghorizontrpg` system. The data block is structured; the rules are English in HTML."""

import re
from collections.abc import Sequence
from typing import Annotated

from pydantic import AfterValidator, Field

from engine.core.errors import Refusal
from engine.core.reading import Json, fold, read
from engine.core.words import say
from engine.formats.markup import plain_text
from engine.rulesets.log_horizon.importers import terms
from engine.rulesets.log_horizon.importers.batch import Batch
from engine.rulesets.log_horizon.importers.blocks import is_blank
from engine.rulesets.log_horizon.importers.items import slot_for
from engine.rulesets.log_horizon.importers.readers.fields import Foreign, Name, TagList, Whole, Words, figure
from engine.rulesets.log_horizon.importers.readers.official import squares
from engine.rulesets.log_horizon.importers.readings import Lines, item_reading, names_for, skill_reading
from engine.rulesets.log_horizon.importers.rules_text.english.front_end import is_flavour

# A table pasted from a spreadsheet has a long style on every cell.
LONGEST_HTML = 100_000
# The source of one kind of a skill that is named for a choice.
_KIND = "foundry:kind:"
ITEM_TYPES = ("weapon", "equipment", "consumable", "item", "loot", "gear", "bag")
_WORKING = (
    *("effects", "action", "attack", "magic", "accuracy", "initiative"),
    *("physical_defense", "magic_defense", "inventory_slots"),
)
_LEARNERS = (*terms.CLASSES.values(), *terms.ARCHETYPES.values(), *terms.RACES.values())


class _Line(Foreign):
    """Any line of the data block. `addsr` is a flag, or in a limit the operator."""

    type: Words = ""
    value: Words = ""
    bonus: Words = ""
    addsr: bool | Words = False
    caster: Words = ""
    target: Words = ""
    targetbonus: Words = ""

    def with_rank(self, number: str) -> str:
        number = "0" if is_blank(number) else number
        if self.addsr in (False, "", "none"):
            return number
        return "SR" if number == "0" else f"SR {'x' if self.addsr in ('*', 'x', '×') else '+'} {number}"


class _Bonus(Foreign):
    bonus: Words = ""
    dice: Words = ""


class _Rank(Foreign):
    max: Whole = 1


class _Payload(Foreign):
    description: Words = Field("", max_length=LONGEST_HTML)
    tags: TagList = ()
    timing: Words = ""
    check: _Line = _Line()
    target: _Line = _Line()
    range: _Line = _Line()
    limit: _Line = _Line()
    hatecost: _Line = _Line()
    fatecost: _Line = _Line()
    sr: _Rank = _Rank()
    combatstats: dict[str, _Bonus | None] = Field(default_factory=dict)
    attributes: dict[str, _Bonus | None] = Field(default_factory=dict)
    weaponrange: Words = ""
    ir: Whole = 0
    price: Words = ""


class Document(Foreign):
    """Of any system. Foundry 10 renamed `data` to `system`."""

    key: Words = Field("", alias="_id")
    name: Name
    type: Annotated[Words, AfterValidator(fold)] = ""
    system: Json = Field(default_factory=dict)
    data: Json = Field(default_factory=dict)
    items: tuple[object, ...] = Field((), max_length=300)
    effects: tuple[object, ...] = ()
    sort: float = 0

    @property
    def fields(self) -> Json:
        return self.system or self.data

    @property
    def source(self) -> str:
        return f"foundry:{self.key or self.name}"


def is_shaped_so(fields: Json) -> bool:
    marks = {"timing", "hatecost", "fatecost", "sr", "combatstats", "weaponrange", "ir"}
    return not marks.isdisjoint(map(fold, fields))


def read_document(batch: Batch, document: Document, filename: str) -> None:
    payload = read(_Payload, document.fields)
    text = plain_text(payload.description)
    if document.type == "skill":
        add_skill(batch, document, _lines(payload), text, payload.tags, payload.sr.max, filename)
    else:
        add_item(batch, document, _item(batch, document, payload, text))


def skill_rules(text: str) -> str:
    """A skill's last paragraph is usually flavour."""
    *before, last = text.split("\n")
    return "\n".join(before) if before and is_flavour(last) else text


def add_skill(
    batch: Batch, document: Document, lines: Lines, text: str, printed: Sequence[str], max_rank: int, filename: str
) -> None:
    name, source = document.name, document.source
    tags = [tag for tag in printed if tag not in ("Combat", "General", "Basic", "Auto")]
    # Only the name of its pack, which is a file or a folder, says whose skill it is.
    packs = {fold(re.sub(r"(?i)[-_ ]*(skills?)?(\.\w+)?$", "", part)) for part in filename.split("/")[-3:]}
    more = {
        "category": next((tag.lower() for tag in printed if tag in ("Combat", "General", "Basic")), ""),
        "max_rank": max_rank,
        "learners": [learner for learner in _LEARNERS if fold(learner) in packs],
        "starting": "Auto" in printed or None,
    }
    kinds = {f"{_KIND}{kind}": kind for kind in names_for(name, text)}
    for own_source, own_name in (kinds or {source: name}).items():
        batch.add_skill(own_source, skill_reading(own_name, lines, text, tags, rules=skill_rules(text)), more)


def drop_spare_kinds(batch: Batch) -> None:
    """Those that the pack has also printed under their own names."""
    skills = batch.records["skills"]
    printed = {fold(skill["name"]) for skill in skills.values() if not skill["source"].startswith(_KIND)}
    for skill_id, skill in list(skills.items()):
        if skill["source"].startswith(_KIND) and fold(skill["name"]) in printed:
            del skills[skill_id]


def add_item(batch: Batch, document: Document, fields: Json) -> None:
    """One that has no figure and no rule is the GM's to make something of. An Instrument works by its tag."""
    if not any(fields.get(name) for name in _WORKING) and "Instrument" not in fields["tags"]:
        fields = fields | {"effects": [{"manual": fields["text"] or document.name}], "automation": "manual"}
    batch.add("items", document.source, fields)


def _item(batch: Batch, document: Document, payload: _Payload, text: str) -> Json:
    stats = {name: found for name, found in (payload.combatstats | payload.attributes).items() if found}
    names = {"patk": "attack", "matk": "magic", "pdef": "physical_defense", "mdef": "magic_defense"}
    names |= {"initiative": "initiative", "accuracy": "accuracy"}
    others = (found.dice if name in names else found.dice + found.bonus for name, found in stats.items())
    if any(amount.strip("0") for amount in others):
        batch.note(say("A bonus outside the item’s own figures is read only from its text."), document.name)
    fields = item_reading(batch, document.name, _lines(payload), text, payload.tags)
    fields |= {
        ours: lenient_figure(batch, document.name, stats[theirs].bonus)
        for theirs, ours in names.items()
        if theirs in stats
    }
    return fields | {
        "slot": slot_for(payload.tags) or {"weapon": "hand", "equipment": "accessory"}.get(document.type, ""),
        "rank": payload.ir,
        "price": lenient_figure(batch, document.name, payload.price),
        "range": squares(batch, document.name, payload.weaponrange),
    }


def lenient_figure(batch: Batch, name: str, text: str) -> int:
    """These fields take any text in Foundry, such as "Not for sale"."""
    try:
        return figure(text)
    except Refusal:
        batch.note(say("“{value}” is not a number, and is read as 0.", value=text[:80]), name)
        return 0


def _lines(payload: _Payload) -> dict[str, str]:
    prices = {"Hate": payload.hatecost, "Fate": payload.fatecost}
    cost = [f"{name} {amount}" for name, line in prices.items() if (amount := line.with_rank(line.value)) != "0"]
    limit, per = payload.limit, payload.limit.type.lower()
    return {
        "timing": payload.timing,
        "check": _check(payload.check),
        "target": _target(payload.target),
        "range": payload.range.value,
        "cost": "Refer" if any("refer" in price.lower() for price in cost) else ", ".join(cost),
        "limit": f"{limit.with_rank(limit.bonus)}/{per}" if per in ("round", "scene", "scenario") else per,
    }


def _check(line: _Line) -> str:
    if line.type not in ("opposed", "basic"):
        return line.type
    extra = line.with_rank(line.bonus)
    roll = "+".join(part for part in (line.caster, extra) if part not in ("", "0", "none"))
    against = "+".join(part for part in (line.target, line.targetbonus) if part not in ("", "0", "none"))
    return f"{roll} vs {against}" if against else roll


def _target(line: _Line) -> str:
    size = line.with_rank(line.value)
    if area := re.fullmatch("(area|wide|line)([pa])", line.type):
        return f"{area[1]} {'' if area[1] == 'area' else size} ({area[2]})"
    return f"{size} targets" if line.type == "multiple" else line.type
