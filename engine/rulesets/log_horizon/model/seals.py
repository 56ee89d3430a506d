"""The part of an entry that is read from its text, and a digest of that."""

import json
from hashlib import sha256

from engine.core.reading import Json
from engine.rulesets.log_horizon.model.skills import Entry, Skill

# What an entry has from elsewhere than its data block and its text. Play and crafting add to tags.
_DESCRIPTION = {
    *("name", "text", "glyph", "tags", "automation", "source", "edited", "origin", "meta"),
    *("category", "max_rank", "learners", "starting"),
}


def rules_of(entry: Entry) -> Json:
    written = entry.export()
    if isinstance(entry, Skill):
        return {name: value for name, value in written.items() if name not in _DESCRIPTION}
    read_from_text = {*Entry.model_fields, "requires"} - _DESCRIPTION
    rules = {name: value for name, value in written.items() if name in read_from_text}
    action = getattr(entry, "action", None)
    return rules | ({"action": rules_of(action)} if action else {})


def digest(document: object) -> str:
    return sha256(json.dumps(document, sort_keys=True).encode()).hexdigest()[:12]


def seal(entry: Entry) -> str:
    return digest(rules_of(entry))
