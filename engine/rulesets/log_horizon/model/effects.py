"""The closed set of effects. In a file, an effect's kind is the key that it has: { heal = "Recovery + 2D" }."""

from typing import Annotated, Literal

from pydantic import Field, PlainSerializer, PlainValidator

from engine.core.errors import Unreadable
from engine.core.reading import Count, Id, Json, Label, Text, fold, one_of
from engine.core.words import say, series
from engine.rulesets.log_horizon.model.block import Range, Target
from engine.rulesets.log_horizon.model.conditions import ALWAYS, Condition
from engine.rulesets.log_horizon.model.formulas import ONE, ZERO, Formula
from engine.rulesets.log_horizon.model.notation import Record
from engine.rulesets.log_horizon.model.statuses import StatusFormula
from engine.rulesets.log_horizon.model.vocabulary import (
    DamageTypeField,
    DurationField,
    HappeningField,
    MoveTypeField,
    Stat,
    Tags,
)

_RECIPIENTS = ("", "target", "self", "party", "allies", "opponents")
_DEEPEST = 4


class Effect(Record):
    when: Condition = ALWAYS
    # Empty means the action's targets; for what only shapes an action, and for a move, it means the user.
    to: Annotated[Literal["", "target", "self", "party", "allies", "opponents"], one_of(*_RECIPIENTS)] = ""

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
    given = {fold(str(name)) for name in data}
    for kind, model in KINDS.items():
        if fold(kind) in given:
            return model.model_validate(data)
    found = series(*(str(name)[:40] for name in list(data)[:5]))
    raise Unreadable(say("“{value}” is not one of: {words}", value=found, words=series(*KINDS)))


def _write_effect(effect: Effect) -> Json:
    written = effect.export()
    return {effect.kind: written.pop(effect.kind)} | written


AnyEffect = Annotated[Effect, PlainValidator(read_effect), PlainSerializer(_write_effect)]
Effects = Annotated[tuple[AnyEffect, ...], Field(max_length=40)]


class Ongoing(Effect):
    """Holds for a time, and applies whenever `only` is true. With `aura` it reaches others within that distance."""

    until: DurationField | None = None
    only: Condition = ALWAYS
    aura: Count | None = None
    # It ends for good once this is false, with the bearer as Self and the giver as Target.
    during: Condition = ALWAYS
    # It is cured as a status of that group is, if `until` has not ended it first.
    counts_as: Annotated[Literal["", "bad status", "combat status"], one_of("", "bad status", "combat status")] = ""
    # Of the bonuses with one label, only the largest counts.
    unique: Label = ""


class Damage(Effect):
    """With `weakness` or `pursuit` it sets that off as a failed dodge would, or with "all" every stack of Pursuit."""

    damage: Formula
    type: DamageTypeField = "physical"
    weakness: bool = False
    pursuit: Annotated[Literal["", "one", "all", "none"], one_of("", "one", "all", "none")] = ""
    # The stacks of Pursuit that it sets off are not used up.
    keeps_pursuit: bool = False


class Heal(Effect):
    heal: Formula


class GiveStatus(Ongoing):
    status: StatusFormula
    count: Formula = ONE


class Remove(Effect):
    """Statuses, groups of them ("Bad Status") or given tags. With a `count`, the user chooses that many."""

    remove: Tags
    count: Formula = ZERO


class ChangeHate(Effect):
    hate: Formula
    set: bool = False


class ChangeFate(Effect):
    fate: Formula


class Move(Effect):
    """The user steers a `forced` move. With `toward`, it goes to that unit's square. `before` precedes the check."""

    move: Formula
    type: MoveTypeField = "normal"
    forced: bool = False
    toward: Annotated[Literal["", "target", "self"], one_of("", "target", "self")] = ""
    before: bool = False
    stay_hidden: bool = False
    # Where the move is asked about: it goes as far as it can, and cannot be declined.
    must: bool = False


class Modify(Ongoing):
    modify: Stat
    by: Formula
    set: bool = False


class BonusDamage(Ongoing):
    bonus_damage: Formula


class ReduceDamage(Ongoing):
    reduce_damage: Formula


class Retarget(Ongoing):
    retarget: Target


class ChangeDamageType(Ongoing):
    damage_type: DamageTypeField


class ActionTag(Ongoing):
    action_tag: Tags


class UnitTag(Ongoing):
    tag: Tags


class Immune(Ongoing):
    """To statuses, groups of them, damage with a tag, props with a tag, "Hinder", "Forced Movement", "Hate Damage"."""

    immune: Tags


class Forbid(Ongoing):
    """Actions by their name, tag or timing; also "Hinder" and "Fate"."""

    forbid: Tags


class Trigger(Ongoing):
    """Whenever that happens to the bearer. The other party, if there is one, is the Target of `only` and `effects`."""

    on: HappeningField
    effects: Effects


class Secondary(Effect):
    """The user picks secondary targets, among those for whom `only` holds."""

    secondary: Target
    range: Range = Range()
    only: Condition = ALWAYS
    effects: Effects


class Redirect(Effect):
    """Before Damage: the user takes the damage due to the target, as with Cover."""

    redirect: Literal[True]


class Outcome(Effect):
    """After Check: changes the check that it answers."""

    outcome: Annotated[Literal["reroll", "critical", "fumble"], one_of("reroll", "critical", "fumble")]


class ActAgain(Effect):
    """Re-action: back to Pre-Action, with Initiative 0 for the round."""

    act_again: Literal[True]


class ExtraAction(Effect):
    extra_action: Annotated[Literal["Move", "Minor", "Major", "Instant"], one_of("Move", "Minor", "Major", "Instant")]


class UseAction(Effect):
    """The recipient may at once use one action with this name, tag or timing."""

    use: Tags


class RegainUse(Effect):
    """This use does not count towards the limit."""

    regain_use: Literal[True]


class Summon(Effect):
    """Copies of a unit of the table, or of an enemy of the library, by its id or name."""

    summon: Id
    count: Formula = ONE
    acted: bool = True
    # The bounds of its distance from the user.
    nearest: Count = 0
    farthest: Count | None = None
    extra_hp: Count = 0
    # The user may place so many of this other enemy in the stead of each copy.
    instead: Label = ""
    instead_count: Count = 1


class PlaceProp(Effect):
    """A copy of a prop of the table or of the library, by its id or name."""

    place_prop: Id


class Manual(Effect):
    manual: Text


KINDS: dict[str, type[Effect]] = {
    "damage": Damage,
    "bonus_damage": BonusDamage,
    "reduce_damage": ReduceDamage,
    "heal": Heal,
    "status": GiveStatus,
    "remove": Remove,
    "hate": ChangeHate,
    "fate": ChangeFate,
    "move": Move,
    "modify": Modify,
    "retarget": Retarget,
    "damage_type": ChangeDamageType,
    "action_tag": ActionTag,
    "tag": UnitTag,
    "immune": Immune,
    "forbid": Forbid,
    "on": Trigger,
    "secondary": Secondary,
    "redirect": Redirect,
    "outcome": Outcome,
    "act_again": ActAgain,
    "extra_action": ExtraAction,
    "use": UseAction,
    "regain_use": RegainUse,
    "summon": Summon,
    "place_prop": PlaceProp,
    "manual": Manual,
}
_KIND_OF = {model: kind for kind, model in KINDS.items()}


def every_effect(effects: tuple[Effect, ...]) -> list[Effect]:
    """These and the ones nested in them."""
    found = list(effects)
    for effect in effects:
        if isinstance(effect, Trigger | Secondary):
            found += every_effect(effect.effects)
    return found
