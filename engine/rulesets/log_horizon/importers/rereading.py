"""Reading again the text of a skill or an item that an earlier release imported."""

import json
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple, Self

from engine.core import limits
from engine.core.errors import Refusal
from engine.core.reading import Json, fold, read
from engine.rulesets.log_horizon.content.shelves import starter
from engine.rulesets.log_horizon.importers import blocks
from engine.rulesets.log_horizon.importers.batch import MODELS, Batch
from engine.rulesets.log_horizon.importers.readers.foundry import skill_rules
from engine.rulesets.log_horizon.importers.readings import item_reading, prefix_reading, skill_reading
from engine.rulesets.log_horizon.importers.skills import tags_named
from engine.rulesets.log_horizon.model.effects import Manual, every_effect
from engine.rulesets.log_horizon.model.items import Item, Prefix, with_prefix
from engine.rulesets.log_horizon.model.origins import EDITION
from engine.rulesets.log_horizon.model.seals import rules_of, seal
from engine.rulesets.log_horizon.model.skills import Entry, Skill

# How the first release kept a line of the data block that it could not read.
_UNREAD_LINE = re.compile(rf"({'|'.join(line.title() for line in blocks.LINES)}): (.*)", re.DOTALL)
_STATED_IN_TEXT = {
    "cost": re.compile("コスト(?:として|は)|(?i:as a cost|cost is)"),
    "limit": re.compile("回(?:のみ|まで|だけ)?使用"),
}


class Owner(NamedTuple):
    """What the reading of an enemy's skill depends on: its tags, and those that any of its skills speaks of."""

    tags: tuple[str, ...] = ()
    spoken_of: tuple[str, ...] = ()

    @classmethod
    def enemy(cls, tags: Iterable[str], texts: Iterable[str]) -> Self:
        return cls((*tags, "Enemy"), tuple(sorted({tag for text in texts for tag in tags_named(text)})))


NOBODY = Owner()


class Rereading(NamedTuple):
    old: Entry
    new: Entry
    # Fields of the unit that has the skill.
    bearer: Mapping[str, int]

    @property
    def differs(self) -> bool:
        return (rules_of(self.old), self.old.tags) != (rules_of(self.new), self.new.tags) or (
            self.old.automated != self.new.automated
        )


def is_dated(document: Json) -> bool:
    """It was imported by an earlier release, or crafted from what was, and no editor has changed it since."""
    imported = document.get("source") or _is_crafted(document)
    # What an importer builds from figures, such as the count of an enemy's heads, was never read from a text.
    built = not document.get("text") and document.get("automation") == "full"
    return bool(imported) and not built and not document.get("edited") and _edition(document) < EDITION


def _is_crafted(document: Json) -> bool:
    """The first release kept no sign of where a prefix came from, but the starter ones are known."""
    if document.get("source") or not (prefix := document.get("prefix")):
        return False
    return all(prefix != own["name"] for own in starter()["prefixes"].values())


def _edition(document: Json) -> int:
    origin = document.get("origin")
    return int(origin.get("edition", 1)) if isinstance(origin, dict) else 1


def reread(kind: str, document: Json, owner: Owner = NOBODY) -> Rereading | None:
    """None if it cannot be read."""
    return _reread(kind, json.dumps(document, sort_keys=True), owner)


# Reading a whole library takes seconds, and is wanted for each page of the offer and again for the command.
@lru_cache(maxsize=2 * limits.SKILLS)
def _reread(kind: str, stored: str, owner: Owner) -> Rereading | None:
    try:
        old = read(MODELS[kind], json.loads(stored))
        fields, bearer = _reading(old, owner)
        kept = {name: value for name, value in old.export().items() if name not in rules_of(old)}
        new = read(MODELS[kind], kept | fields)
    except Refusal:
        return None
    assert new.origin
    return Rereading(old, new.but(origin=new.origin.but(seal=seal(new))), bearer)


def _reading(old: Entry, owner: Owner) -> tuple[Json, Mapping[str, int]]:
    if old.origin:
        return _from_block(old, old.origin.block, owner)
    lines = _stored_block(old)
    # The first release kept the block only as the text had amended it. A line that the text gives was not printed.
    for line, sign in _STATED_IN_TEXT.items():
        for printed in ("", "Refer") if lines.get(line) and sign.search(old.text) else ():
            fields, _ = _from_block(old, lines | {line: printed}, owner)
            if fields.get("action", fields).get(line) == lines[line]:
                lines[line] = printed
                break
    return _from_block(old, lines, owner)


def _from_block(old: Entry, lines: dict[str, str], owner: Owner) -> tuple[Json, Mapping[str, int]]:
    if isinstance(old, Skill):
        rules = skill_rules(old.text) if old.source.startswith("foundry:") else None
        compiled = skill_reading(old.name, lines, old.text, old.tags, owner.tags, rules, owner.spoken_of)
        return compiled.skill, compiled.bearer
    if isinstance(old, Item) and not old.source:
        return _crafted(old, lines), {}
    if isinstance(old, Item):
        text, _, prefix = old.text.rpartition("\n") if old.prefix else (old.text, "", "")
        return item_reading(Batch(), old.name, lines, text, old.tags, prefix), {}
    return prefix_reading(Batch(), old.name, old.text), {}


def _crafted(old: Item, lines: dict[str, str]) -> Json:
    """Its text is its prefix's line, and then its base's."""
    added, _, text = old.text.partition("\n")
    prefix = read(Prefix, prefix_reading(Batch(), old.prefix, added))
    # With no origin the block is that of its action, which is the prefix's if that has one.
    lines = lines if old.origin or not prefix.action else {}
    ours = next((item for item in starter()["items"].values() if text and item.get("text") == text), None)
    base = read(Item, ours or item_reading(Batch(), old.name, lines, text, old.tags))
    made = with_prefix(base.but(name=old.name.removeprefix(old.prefix).strip() or old.name, slot=old.slot), prefix)
    assert prefix.origin
    origin = prefix.origin.but(block=lines).export()
    return rules_of(made) | {"tags": list(dict.fromkeys((*old.tags, *made.tags))), "origin": origin}


def _stored_block(old: Entry) -> dict[str, str]:
    skill = old if isinstance(old, Skill) else getattr(old, "action", None)
    if skill is None:
        return {}
    lines = {line: str(getattr(skill, line)) for line in blocks.LINES}
    if lines["target"] == "Self" and (old.source.startswith("enemy:") or "〔起動" in old.text):
        # An enemy's block and an item's activation leave that line empty.
        del lines["target"]
    unread = (_UNREAD_LINE.fullmatch(effect.manual) for effect in skill.effects if isinstance(effect, Manual))
    return lines | {found[1].lower(): found[2] for found in unread if found}


def is_untouched(rereading: Rereading, shelved: bool) -> bool:
    """Whether it is known that the new reading would overwrite nobody's work.

    Every editor sets `edited`, but a file is changed by hand without it. The seal shows that. The first release made
    none, so its entry has to be as in the library, where imports put it, or have nothing that the new one lacks.
    """
    old = rereading.old
    if old.origin:
        return old.origin.seal == seal(old)
    parts = [old, *filter(None, [getattr(old, "action", None)])]
    return all(_quotes_its_text(part, old) for part in parts) and (
        shelved or _is_within(rules_of(old), rules_of(rereading.new))
    )


def _quotes_its_text(part: Entry, whole: Entry) -> bool:
    """An import's manual effects are made of the text's own sentences."""
    text = fold(whole.name + whole.text)
    said = (effect.manual for effect in every_effect(part.effects) if isinstance(effect, Manual))
    sentences = (one for words in said if not _UNREAD_LINE.match(words) for one in re.split(r"[。.\n〕):]", words))
    return all(fold(sentence) in text for sentence in sentences)


def _is_within(old: Json, new: Json) -> bool:
    automatic = (effect for effect in old.get("effects", ()) if "manual" not in effect)
    # The lines of the block are read again from what they are now, so a change to one of them stays.
    others = old.keys() - {"effects", "action", *blocks.LINES}
    return (
        all(effect in new.get("effects", ()) for effect in automatic)
        and all(old[name] == new.get(name) for name in others)
        and ("action" not in old or _is_within(old["action"], new.get("action", {})))
    )
