"""The book-style data block of a skill, an item or a prop. The template editing/block draws it."""

from dataclasses import dataclass

from engine.core.words import Wording, say, series, term
from engine.rulesets.log_horizon.model.items import Item, Prefix
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.skills import Entry, Skill
from engine.rulesets.log_horizon.model.wording import lines, riders
from engine.rulesets.log_horizon.model.wording.effects import Sentence, sentence
from engine.rulesets.log_horizon.model.wording.entries import ITEM_FIGURES, SLOT_NAMES, trigger
from engine.rulesets.log_horizon.model.wording.responses import HAPPENINGS
from engine.ui.buttons import Chip
from engine.ui.cards import Row

AUTOMATION = {
    "full": Chip(say("Fully automatic"), "good", say("The table carries out all of this.")),
    "partial": Chip(say("Partly automatic"), "hate", say("The GM carries out the part that is marked as manual.")),
    "manual": Chip(say("Manual"), "quiet", say("The table enforces the data block, and the GM applies the effect.")),
}


@dataclass(frozen=True, slots=True)
class Block:
    name: Wording
    glyph: str
    rank: Wording = ""
    tags: tuple[str, ...] = ()
    lines: tuple[Row, ...] = ()
    text: Wording = ""
    sentences: tuple[Sentence, ...] = ()
    automation: Chip | None = None
    # What using an item does.
    action: "Block | None" = None


def _block(entry: Entry, glyph: str, rank: Wording, rows: list[Row], action: Skill | None = None) -> Block:
    return Block(
        term(entry.name) if entry.name else "",
        entry.glyph or glyph,
        rank,
        entry.tags,
        tuple(row for row in rows if row.value != ""),
        term(entry.text) if entry.text else "",
        tuple(map(sentence, entry.effects)),
        AUTOMATION[entry.automated] if entry.effects or isinstance(entry, Skill) else None,
        skill_block(action) if action else None,
    )


def skill_block(skill: Skill, rank: int = 0) -> Block:
    rows = [Row(say("Timing"), HAPPENINGS[skill.on] if skill.on else term(skill.timing))]
    if skill.timing != "Constant":
        rows += [
            Row(say("Check"), lines.check(skill.check)),
            Row(say("Target"), lines.target(skill.target)),
            Row(say("Range"), lines.reach(skill.range)),
            Row(say("Cost"), lines.cost(skill.cost)),
            Row(say("Limit"), lines.limit(skill.limit)),
        ]
    if skill.watch:
        culprit = say("Aimed at whoever caused it") if skill.culprit else None
        rows.append(Row(say("When it happens to"), series(riders.condition(skill.watch), culprit, separator=" · ")))
    rows += [Row(say("Requires"), riders.condition(skill.requires)), Row(say("Only"), riders.condition(skill.only))]
    rows += [Row(say("An item pays only if"), riders.condition(skill.item_only))]
    rows += [Row(say("Stands for"), skill.stands_for and term(skill.stands_for))]
    rows.append(Row(say("Must be used if"), riders.condition(skill.compulsory)))
    ranked: Wording = ""
    if rank > 1 or skill.max_rank > 1:
        ranked = f"SR {rank}/{max(rank, skill.max_rank)}" if rank else say("Max SR {rank}", rank=skill.max_rank)
    return _block(skill, "crossed-swords" if skill.is_attack else "open-book", ranked, rows)


def item_figures(item: Item) -> list[Row]:
    rows = [Row(lines.stat(name), f"{number:+}") for name in ITEM_FIGURES if (number := getattr(item, name))]
    if item.is_weapon:
        rows.append(Row(say("Range"), say("{squares} Sq", squares=item.range) if item.range else lines.word("Close")))
    return rows


def item_block(item: Item) -> Block:
    rows = [
        Row(say("Slot"), SLOT_NAMES.get(item.slot, "")),
        Row(say("Price"), f"{item.price} G"),
        *item_figures(item),
        Row(say("Requires"), riders.condition(item.requires)),
        Row(say("Recipe"), term(item.recipe) if item.recipe else ""),
    ]
    return _block(item, "backpack", _rank(item.rank), rows, item.action)


def prefix_block(prefix: Prefix) -> Block:
    rows = [Row(say("Fits"), lines.words(prefix.fits) if prefix.fits else "")]
    return _block(prefix, "magic-swirl", f"M{prefix.grade}", rows, prefix.action)


def prop_block(prop: Prop) -> Block:
    traits = (
        (prop.blocks(prop.blocks_movement), say("Blocks movement")),
        (prop.blocks(prop.blocks_sight), say("Blocks sight")),
        (prop.stops, say("Entering it ends a move")),
        (prop.once, say("Works only once")),
    )
    held = [trait for holds, trait in traits if holds]
    rows = [
        Row(say("Kind"), term(prop.kind)),
        Row(say("Set off by"), series(*map(trigger, prop.trigger)) if prop.trigger else ""),
        Row(say("Check"), lines.check(prop.check) if prop.check.rolled else ""),
        Row(lines.stat("detection"), lines.difficulty(prop.detection)),
        Row(lines.stat("analyze_difficulty"), lines.difficulty(prop.analyze)),
        Row(lines.stat("disable_difficulty"), lines.difficulty(prop.disable)),
        Row("HP", f"{max(0, prop.hp - prop.wounds)}/{prop.hp}" if prop.hp else ""),
        Row(say("Defense"), prop.defense if prop.hp else ""),
        Row(say("Traits"), series(*held) if held else ""),
    ]
    return _block(prop, "barrel", _rank(prop.rank), rows)


def _rank(rank: int) -> Wording:
    return say("Rank {rank}", rank=rank) if rank else ""


def block_of(entry: Entry, rank: int = 0) -> Block:
    match entry:
        case Skill():
            return skill_block(entry, rank)
        case Item():
            return item_block(entry)
        case Prefix():
            return prefix_block(entry)
        case Prop():
            return prop_block(entry)
    return Block(entry.name, "rolling-dices", text=entry.text)
