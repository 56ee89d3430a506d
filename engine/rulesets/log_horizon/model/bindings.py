"""A skill with what its user chose written into it, so that whatever it leaves behind needs no memory of the choice."""

import re
from collections.abc import Callable
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

from engine.core.errors import Refusal
from engine.core.reading import read
from engine.rulesets.log_horizon.model.block import Cost
from engine.rulesets.log_horizon.model.conditions import Comparison, Condition
from engine.rulesets.log_horizon.model.effects import Effect, GiveStatus, ItemEffects, Ongoing, every_effect
from engine.rulesets.log_horizon.model.formulas import Formula, Name
from engine.rulesets.log_horizon.model.notation import Record
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.statuses import BAD
from engine.rulesets.log_horizon.model.vocabulary import key

T = TypeVar("T")


def _rewritten(value: Any, leaf: Callable[[Any], Any]) -> Any:
    """`leaf` is given every formula, condition and list of words within it."""
    if isinstance(value, Formula | Condition) or (isinstance(value, tuple) and value and isinstance(value[0], str)):
        return leaf(value)
    if isinstance(value, tuple):
        return tuple(_rewritten(part, leaf) for part in value)
    if isinstance(value, Record):
        return value.but(**{name: _rewritten(getattr(value, name), leaf) for name in type(value).model_fields})
    if is_dataclass(value) and not isinstance(value, type | Cost):
        return replace(value, **{field.name: _rewritten(getattr(value, field.name), leaf) for field in fields(value)})
    return value


def with_number(value: T, name: str, number: int) -> T:
    """With that name of its formulas replaced. One with brackets, or a rider such as "SR 2", is something else."""
    wanted, spelt = Name(name, False), re.compile(rf"(?i){name}(?! ?[(:0-9])")

    def reads(part: object) -> bool:
        if isinstance(part, Condition):
            return any(isinstance(one, Comparison) and (reads(one.left) or reads(one.right)) for one in part.leaves())
        return isinstance(part, Formula) and wanted in part.reads

    found: T = _rewritten(value, lambda part: part.parse(spelt.sub(str(number), part.text)) if reads(part) else part)
    return found


def without_names(value: T, is_barred: Callable[[str], bool]) -> T:
    """A formula that reads such a name of Self's comes to 0, and a condition that does never holds."""

    def reads(part: object) -> bool:
        if isinstance(part, Condition):
            return any(isinstance(one, Comparison) and (reads(one.left) or reads(one.right)) for one in part.leaves())
        return isinstance(part, Formula) and any(is_barred(name) for name, of_target in part.reads if not of_target)

    def leaf(part: Any) -> Any:
        return part.parse("0" if isinstance(part, Formula) else "0 > 1") if reads(part) else part

    found: T = _rewritten(value, leaf)
    return found


def with_chosen(skill: Skill, word: str) -> Skill:
    # In a condition, a name must not read as several words or clauses.
    whole = re.sub(r"[\s,、&()\[\]〔〕]", "", word) if re.search(r"(?i)\b(and|or)\b|[,、&()\[\]〔〕]", word) else word

    def leaf(part: Any) -> Any:
        if isinstance(part, Condition):
            return Condition.parse(re.sub(r"(?i)\bchosen\b", lambda _: whole, part.text))
        return tuple(word if key(one) == "chosen" else one for one in part) if isinstance(part, tuple) else part

    found: Skill = _rewritten(skill, leaf)
    return found


def gives_bad_status(effect: Effect) -> bool:
    return any(
        (isinstance(one, GiveStatus) and one.status.name in BAD)
        or (isinstance(one, Ongoing) and "bad status" in (one.until, one.counts_as))
        for one in every_effect((effect,))
    )


def with_item_effects(effects: tuple[Effect, ...], given: tuple[Effect, ...]) -> tuple[Effect, ...]:
    found: list[Effect] = []
    for effect in effects:
        if isinstance(effect, ItemEffects):
            taken = filter(gives_bad_status, given) if effect.bad_statuses else given
            found += (one.but(to=one.to or effect.to, when=one.when & effect.when) for one in taken)
        elif inner := getattr(effect, "effects", ()):
            found.append(effect.but(effects=with_item_effects(inner, given)))
        else:
            found.append(effect)
    return tuple(found)


def within_limits(changed: Skill, original: Skill) -> Skill:
    """A paused action is saved with its skill, so one that has outgrown the notation's limits is left as it was."""
    try:
        return changed if changed is original else read(Skill, changed.export())
    except Refusal:
        return original
