"""What all effects share, and how they are read and written."""

from typing import Annotated, Any, Literal, get_args

from pydantic import Field, PlainSerializer, PlainValidator

from engine.core.errors import Unreadable
from engine.core.reading import Count, Json, Label, Text, fold, one_of
from engine.core.words import say, series
from engine.rulesets.log_horizon.model.conditions import ALWAYS, Condition
from engine.rulesets.log_horizon.model.notation import Record
from engine.rulesets.log_horizon.model.vocabulary import (
    DurationField,
    HappeningField,
    among,
)

_RECIPIENTS = ("", "target", "self", "party", "allies", "opponents", "attacker")
_DEEPEST = 4
Group = Literal["", "bad status", "combat status", "seal"]
KINDS: dict[str, type["Effect"]] = {}
_BY_KEY: dict[str, type["Effect"]] = {}
_KIND_OF: dict[type["Effect"], str] = {}


class Effect(Record):
    when: Condition = ALWAYS
    # Empty means the action's targets; for what only shapes an action, and for a move, it means the user.
    to: Annotated[Literal["", "target", "self", "party", "allies", "opponents", "attacker"], one_of(*_RECIPIENTS)] = ""

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        """A subclass whose first field of its own has no default is a kind, named for that field."""
        super().__pydantic_init_subclass__(**options)
        first = next(iter(cls.__annotations__))
        if cls.model_fields[first].is_required():
            KINDS[first], _BY_KEY[fold(first)], _KIND_OF[cls] = cls, cls, first

    @property
    def kind(self) -> str:
        return _KIND_OF[type(self)]


def _depth(data: object) -> int:
    inner = data.get("effects") if isinstance(data, dict) else None
    return 1 + max(map(_depth, inner), default=0) if isinstance(inner, list) else 0


def read_effect(data: object) -> Effect:
    if isinstance(data, Effect):
        return data
    if not isinstance(data, dict):
        raise Unreadable(say("must be a table of fields"))
    if _depth(data) > _DEEPEST:
        raise Unreadable(say("Effects nest at most {most} deep.", most=_DEEPEST))
    named = [_BY_KEY[name] for name in map(fold, map(str, data)) if name in _BY_KEY]
    if len(named) > 1:
        # One kind's key may be a field of another.
        named.sort(key=lambda model: len(set(map(fold, map(str, data))) - set(map(fold, model.model_fields))))
    if named:
        return named[0].model_validate(data)
    found = series(*(str(name)[:40] for name in list(data)[:5]))
    raise Unreadable(say("“{value}” is not one of: {words}", value=found, words=series(*KINDS)))


def _write_effect(effect: Effect) -> Json:
    written = effect.export()
    return {effect.kind: written.pop(effect.kind)} | written


AnyEffect = Annotated[Effect, PlainValidator(read_effect), PlainSerializer(_write_effect)]
MOST_EFFECTS = 40
Effects = Annotated[tuple[AnyEffect, ...], Field(max_length=MOST_EFFECTS)]


class Ongoing(Effect):
    """Holds for a time, and applies whenever `only` is true. With `aura` it reaches others within that distance."""

    until: DurationField | None = None
    only: Condition = ALWAYS
    aura: Count | None = None
    # It ends for good once this is false, with the bearer as Self and the giver as Target.
    during: Condition = ALWAYS
    # It ends when that happens to its bearer, or to its giver.
    ends_on: HappeningField | None = None
    ends_on_giver: HappeningField | None = None
    # It is cured as a status of that group is, if `until` has not ended it first.
    counts_as: Annotated[Group, among(*get_args(Group))] = ""
    # The Fate with which its bearer can be rid of a seal. With 0 it cannot.
    release: Count = 0
    # Of the bonuses with one label, only the largest counts.
    unique: Label = ""


class Manual(Effect):
    """With `until` it leaves a chip for that long. Without, its text says whether it lasts: see `cues`."""

    manual: Text
    until: DurationField | None = None


def every_effect(effects: tuple[Effect, ...]) -> list[Effect]:
    """These and the ones nested in them."""
    found = list(effects)
    for effect in effects:
        if "effects" in effect.__dict__:
            found += every_effect(effect.__dict__["effects"])
    return found
