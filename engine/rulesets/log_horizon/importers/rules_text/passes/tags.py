"""A tag is one that something can have: a word of the game's, or one that the skill's bearer or its texts know."""

from collections.abc import Iterator
from dataclasses import fields

from engine.rulesets.log_horizon.importers import terms
from engine.rulesets.log_horizon.importers.rules_text.setting import Setting, Unread
from engine.rulesets.log_horizon.importers.rules_text.tree.clauses import Clause
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import Has, Node, Tag
from engine.rulesets.log_horizon.model.vocabulary import TAGS, WEAPON_TYPES, key, keys

_KNOWN = keys(("Chosen", "Prop", "Riding", *TAGS, *terms.TAGS.values(), *terms.UNTRANSLATED_TAGS))
# A character does not have the tags of its weapon.
_OF_WEAPONS = keys((*WEAPON_TYPES, "One-Handed", "Two-Handed", "Light"))


def _tags(value: object, of_a_character: bool = False) -> Iterator[tuple[Tag, bool]]:
    if isinstance(value, Tag):
        yield value, of_a_character
    elif isinstance(value, tuple):
        for part in value:
            yield from _tags(part, of_a_character)
    elif isinstance(value, Node):
        for field in fields(value):
            yield from _tags(getattr(value, field.name), isinstance(value, Has))


def unknown_tags(value: object, setting: Setting) -> list[str]:
    own = keys((*setting.known_tags, *setting.bearer_tags))
    return [
        tag
        for tag, of_a_character in _tags(value)
        if key(tag) not in own and (key(tag) not in _KNOWN or (of_a_character and key(tag) in _OF_WEAPONS))
    ]


def check_tags(clauses: list[Clause], setting: Setting) -> list[Clause]:
    for clause in clauses:
        if unknown_tags(clause, setting):
            raise Unread("a word that is no tag", clause.sentence)
    return clauses
