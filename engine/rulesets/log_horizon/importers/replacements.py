"""Skills that take over from another at some rank. That is a rule of building, and no effect."""

import re
from collections.abc import Mapping

from engine.core.reading import Json, fold, tidy

_SENTENCES = (
    re.compile(r"[CＣ][RＲ](?P<rank>\d{1,2})以上で《(?P<name>[^《》]{1,80})》をこの特技に置き換える。?"),
    re.compile(r"(?i)replace \"?(?P<name>[^\".\n]{1,80})\"? with this skill at CR ?(?P<rank>\d{1,2}) or higher\.?"),
)


def replacement(rules: str) -> tuple[Json, str]:
    """The fields that say what the text's skill replaces, and the rest of the text."""
    for sentence in _SENTENCES:
        if found := sentence.search(rules):
            fields = {"replaces": tidy(found["name"]), "min_rank": int(found["rank"])}
            return fields, (rules[: found.start()] + rules[found.end() :]).strip()
    return {}, rules


def current(skills: Mapping[str, Json], ranks: dict[str, int], rank: int) -> dict[str, int]:
    """Of a skill and its replacement, a character has the one that its rank calls for, at the higher Skill Rank."""
    kept, by_name = dict(ranks), {fold(skills[skill]["name"]): skill for skill in ranks}
    for new in (skill for skill in ranks if skills[skill].get("replaces")):
        old = by_name.get(fold(skills[new]["replaces"]), "")
        stays, goes = (new, old) if rank >= skills[new].get("min_rank", 0) else (old, new)
        dropped = kept.pop(goes, 0)
        if stays in kept:
            kept[stays] = max(kept[stays], dropped)
    return kept
