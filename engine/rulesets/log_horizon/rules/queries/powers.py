"""The EX Powers that a character can still use up, such as a raid's troops."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from engine.rulesets.log_horizon.model.units import Unit, Use
from engine.rulesets.log_horizon.model.vocabulary import key
from engine.rulesets.log_horizon.rules.queries.moment import Moment

_MOST_USES = 99


class Power(NamedTuple):
    name: str
    strength: int
    # Those that are left.
    uses: tuple[Use, ...]


def _numbered(tag: str) -> tuple[str, int]:
    found = re.fullmatch(r"(.*?)[ :]*([0-9]{0,4})", tag, re.DOTALL)
    assert found
    return key(found[1]), int(found[2] or 1)


def powers(scope: Moment, unit: Unit, tags: Sequence[str]) -> dict[str, Power]:
    """By their ids, the weakest first. Their strength is the number of the first of the tags."""
    found = {}
    for skill_id, rank in unit.skills:
        skill = scope.state.skills[skill_id]
        own, use = dict(map(_numbered, skill.tags)), Use(skill.name, skill.limit.per)
        if tags and all(key(tag) in own for tag in tags) and use.per in ("round", "scene", "scenario", "party"):
            most = scope.of(unit).at_rank(rank, skill.limit.count)
            if (left := min(_MOST_USES, most - unit.uses.count(use))) > 0:
                found[skill_id] = Power(skill.name, own[key(tags[0])], (use,) * left)
    return dict(sorted(found.items(), key=lambda pair: pair[1].strength))
