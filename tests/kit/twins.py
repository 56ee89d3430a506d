"""Which English skill translates which Japanese one. Most names are English words in katakana, and the blocks agree."""

import re
import unicodedata
from collections import Counter
from difflib import SequenceMatcher

from engine.core.reading import fold, tidy

_SOUNDS = (
    ("ph", "f"),
    ("[st]ion", "sn"),
    ("c(?=[eiy])|th|sh|z|j|g(?=e)|si|zi", "s"),
    ("ch|ti(?=[aou])", "t"),
    ("x", "ks"),
    ("[cq]", "k"),
    ("(?<=[aeiou])r(?![aeiouy])|gh", ""),
    ("l", "r"),
    ("v", "b"),
    ("hu", "f"),
    ("[^a-z]|[aeiouywh]", ""),
    (r"(.)\1", r"\1"),
)
_LINES = {"timing": 3, "check": 1, "target": 1, "range": 1, "cost": 1, "limit": 1, "max_rank": 1, "category": 1}
_LEAST = 1.9


def _consonants(name):
    # The Unicode name of a kana ends in its sound.
    kana = (unicodedata.name(c, "").split()[-1].replace("TU", "T") if "ァ" <= c <= "ヶ" else c for c in tidy(name))
    sounds = "".join(kana).lower()
    for spelling, sound in _SOUNDS:
        sounds = re.sub(spelling, sound, sounds)
    return sounds


def _likeness(japanese, english, sounds):
    first, second = (Counter(filter(str.isdecimal, one.fingerprint.figures)) for one in (japanese, english))
    figures = ((first & second).total() + 1) / ((first | second).total() + 1)
    sequel = tidy(japanese.name).endswith("II") == tidy(english.name).endswith("II")
    names = SequenceMatcher(None, sounds[japanese.name], sounds[english.name]).ratio()
    ours, theirs = japanese.printed, english.printed
    block = sum(weight for line, weight in _LINES.items() if ours.get(line) == theirs.get(line)) / sum(_LINES.values())
    tags = [set(one.get("tags", ())) for one in (ours, theirs)]
    tagged = (len(tags[0] & tags[1]) + 1) / (len(tags[0] | tags[1]) + 1)
    return 1.5 * names**2 + 1.5 * block + 0.8 * figures + 0.3 * tagged + 0.25 * sequel


def twins(samples, classes):
    """Pairs of a Japanese and an English skill of one of these classes. They are guesses, for a reader to confirm."""
    skills = [one for one in samples if "pc" in one.groups and (not one.english or fold(one.groups[1]) in classes)]
    sounds = {one.name: _consonants(one.name) for one in skills}
    japanese = [(one, set(map(fold, one.groups))) for one in skills if not one.english]
    scored = [
        (_likeness(one, english, sounds), one, english)
        for english in skills
        for one, groups in (japanese if english.english else ())
        if fold(english.groups[1]) in groups
    ]
    taken = set()
    for score, one, english in sorted(scored, key=lambda found: -found[0]):
        if score >= _LEAST and taken.isdisjoint((id(one), id(english))):
            taken |= {id(one), id(english)}
            yield one, english
