"""An item's text: what holds while it is equipped, what using it does, and flavour."""

import re
from collections.abc import Iterable, Mapping

from engine.core.reading import Json, read, tidy
from engine.rulesets.log_horizon.importers import blocks, terms
from engine.rulesets.log_horizon.importers.batch import Batch
from engine.rulesets.log_horizon.importers.rules_text.english import front_end as english
from engine.rulesets.log_horizon.importers.rules_text.japanese import front_end as japanese
from engine.rulesets.log_horizon.importers.rules_text.japanese.lexer import sentences
from engine.rulesets.log_horizon.importers.skills import compile_skill, is_japanese
from engine.rulesets.log_horizon.model.items import Item
from engine.rulesets.log_horizon.model.vocabulary import WEAPON_TYPES

_ACTIVATION = re.compile(r"(〔起動[：:][^〔〕]*〕|(?i:[\[(]Activ(?:e|ate|ation) ?:[^\[\]()]*[\])]:?))")
_SLOT_TAGS = {
    "accessory": ("Accessory",),
    "armor": ("Light Armor", "Medium Armor", "Heavy Armor"),
    "bag": ("Bag",),
    "hand": ("One-Handed", "Two-Handed", "Shield", *WEAPON_TYPES),
}


def slot_for(tags: Iterable[str]) -> str:
    known = set(map(terms.tag, tags))
    return next((slot for slot, marks in _SLOT_TAGS.items() if not known.isdisjoint(marks)), "")


def without_flavour(text: str) -> str:
    """Items mix the two. Flavour comes first or last, and has none of the game's notation."""
    if is_japanese(text):
        lines = enumerate(text.splitlines())
        parts = [(one, japanese.is_flavour(one, row > 0)) for row, line in lines for one in sentences(line)]
    else:
        parts = [(f"{line}\n", english.is_flavour(line)) for line in text.splitlines()]
    rules = [index for index, (_, flavour) in enumerate(parts) if not flavour]
    return "".join(part for part, _ in parts[rules[0] : rules[-1] + 1]).strip() if rules else ""


def item_rules(batch: Batch, name: str, text: str, tags: Iterable[str], lines: Mapping[str, str], rules: str) -> Json:
    """`lines` is the data block of an item that is used, and `rules` is its text without the flavour."""
    known = read(Item, {"name": name, "text": text, "tags": [terms.tag(tag) for tag in tags]})
    held, *activations = _ACTIVATION.split(rules)
    used = ""
    if activations:
        heading, used, *others = activations
        lines = {**lines, **_activation(heading)}
        held_after = "".join(others)
    else:
        held_after = ""
        if not blocks.is_blank(lines.get("timing", "")) and tidy(lines["timing"]).lower() not in ("常時", "constant"):
            # An item that is used does something, even if its text reads like a description.
            held, used = "", held or text
    fields: Json = {"name": known.name, "text": known.text, "tags": list(known.tags), "effects": []}
    marks = []
    if held:
        compiled = compile_skill(name, {"timing": "Constant", "target": "Self"}, held, known.tags)
        batch.note_unread(compiled)
        passive = compiled.skill
        fields |= {"effects": _while_equipped(passive), "tags": passive["tags"]}
        marks.append(passive["automation"])
    if used:
        action = compile_skill(name, lines, used, known.tags)
        batch.note_unread(action)
        fields["action"] = {key: value for key, value in action.skill.items() if value}
        marks.append(action.skill["automation"])
    if held_after:
        # An item has one action.
        fields["effects"].append({"manual": held_after})
        marks.append("manual")
    return fields | {"automation": "partial" if len(set(marks)) > 1 else marks[0] if marks else "full"}


def _activation(heading: str) -> dict[str, str]:
    timing, _, cost = tidy(heading).rstrip(":")[:-1].partition(":")[2].partition("&")
    return {"timing": timing.strip()} | ({"cost": cost.strip()} if cost else {})


def _while_equipped(passive: Json) -> list[Json]:
    """An item has no `requires`, so each effect carries it."""
    needed = passive.get("requires")
    if not needed:
        return list(passive["effects"])
    joined = (
        " and ".join(f"({part})" for part in (needed, effect.get("when")) if part) for effect in passive["effects"]
    )
    return [effect | {"when": when} for effect, when in zip(passive["effects"], joined, strict=True)]
