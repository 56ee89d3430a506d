"""Adding effects and requirements to a draft, whatever the language."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from engine.core.reading import Json
from engine.rulesets.log_horizon.importers.grammar.draft import SELF, TARGET, Draft, both, ensure
from engine.rulesets.log_horizon.importers.grammar.revising import is_paid_for, origin, plus, revise
from engine.rulesets.log_horizon.model.statuses import BAD
from engine.rulesets.log_horizon.model.vocabulary import ELEMENTS

# The effect that a change to each of these shapes, in a skill that has one.
_SHAPED = {"damage": "damage", "healing": "heal", "move": "move"}
_AFTER_THE_CHECK = re.compile(r"Result|Success|Failure|Critical|Fumble|Extra")


def give(draft: Draft, to: str, thing: Json) -> None:
    """Damage, a status, a tag or Fate."""
    ensure(not draft.constant or draft.inside or "status" in thing or "tag" in thing)
    if thing.get("status") in BAD and not draft.states_duration:
        # A Bad Status has its own end: a duration stated for an earlier clause is not its.
        draft.until = ""
    if "damage" in thing and not (draft.rider or draft.inside or draft.does("damage")):
        _ahead_of_the_blow(draft)
    conditions = draft.conditions
    # It must wait for the move that it counts, which the Damage Roll would not.
    draft.conditions += ("Success",) * ("Target Squares Moved" in thing.get("damage", ""))
    draft.add(to, thing)
    draft.conditions = conditions


def _ahead_of_the_blow(draft: Draft) -> None:
    """The engine deals damage first. A move that the text puts before it is marked so."""
    for piece in draft.pieces:
        if piece.kind == "move" and piece.to == SELF and piece.inside is None:
            draft.swap(piece, piece.but(before=True))


def modify(draft: Draft, stats: Iterable[str], amount: str, set_to: bool = False) -> None:
    for stat in stats:
        if not set_to and stat in ("move", "healing") and _raise_own(draft, _SHAPED[stat], amount):
            continue
        if draft.until == "turn" and draft.does("damage") and draft.subject == SELF and not draft.inside:
            # What an attack gives its user for the rest of the turn is meant for that very attack.
            draft.until, draft.this_action = "", True
        if stat == "checks" and draft.this_action and draft.attacks:
            stat = "hit"
        shaping = draft.this_action or _shapes(draft, stat)
        to = SELF if shaping or (stat in ("damage", "hit", "checks") and not draft.subject) else draft.actor
        if draft.this_action and stat in _SHAPED:
            ensure(draft.does(_SHAPED[stat]) or draft.reacts)
        # With nobody named, these can only belong to a part of this skill that was not read.
        ensure(shaping or stat not in _SHAPED or draft.subject or draft.until or draft.reacts or draft.constant)
        ensure(not (set_to and stat in _SHAPED))
        if stat == "damage":
            draft.add(to, {"bonus_damage": amount}, shaping)
        else:
            draft.add(to, {"modify": stat, "by": amount} | ({"set": True} if set_to else {}), shaping)


def _raise_own(draft: Draft, kind: str, amount: str) -> bool:
    """A rider on this skill's own move or healing changes that effect, wherever it takes place."""
    own = [piece for piece in draft.pieces if piece.kind == kind and piece.passage < draft.passage]
    if not own or draft.named_subject or draft.until or draft.narrowing:
        return False
    ensure(len(set(map(origin, own))) == 1)
    revise(draft, own[-1], lambda variant: variant.but(**{kind: plus(variant.fields[kind], amount)}))
    return True


def _shapes(draft: Draft, stat: str) -> bool:
    plain = not (draft.named_subject or draft.until or draft.narrowing or draft.inside)
    if stat in ("hit", "range"):
        declared = not any(map(_AFTER_THE_CHECK.search, draft.rider))
        return (
            plain and draft.attacks and declared and draft.subject != TARGET and bool(draft.rider or draft.conditions)
        )
    return plain and stat in _SHAPED and draft.does(_SHAPED[stat])


def shape(draft: Draft, fields: Json) -> None:
    """Change this very action."""
    ensure(not (draft.constant or draft.inside or draft.until))
    draft.add(SELF, fields, shaping=True)


def shape_for_targets(draft: Draft, fields: Json) -> None:
    """Change how its targets fare against this very attack."""
    ensure(draft.attacks and not (draft.inside or draft.until or draft.reacts))
    ensure(not any(map(_AFTER_THE_CHECK.search, draft.rider)) and "Target" not in both(*draft.rider, *draft.conditions))
    draft.add(TARGET, fields, shaping=True)


def either(draft: Draft, label: str, usual: Callable[[], None], chosen: Callable[[], None]) -> None:
    """One of two things, as the user chooses on declaring the action."""
    ensure(not (draft.constant or draft.inside))
    conditions = draft.conditions
    for add, choice in ((usual, f"not Choice: {label}"), (chosen, f"Choice: {label}")):
        draft.conditions = (*conditions, choice)
        add()
    draft.conditions = conditions


def reaim(draft: Draft, target: str, reach: str, optional_as: str = "") -> None:
    """A new target or range: for this action, or for the ones that the sentence has named."""
    if optional_as and not (draft.narrowing or any(map(is_paid_for, draft.rider))):
        draft.conditions += (f"Choice: {optional_as}",)
    ensure("Refer" not in (target, reach) and reach != "Weapon")
    squares = reach.replace("Close", "0").removesuffix(" Sq")
    changes: list[Json] = [{"retarget": target}] if target else []
    for change in [*changes, *([{"modify": "range", "by": squares, "set": True}] if reach else [])]:
        if draft.narrowing:
            ensure(not draft.reacts)
            draft.add(draft.actor, change)
        else:
            shape(draft, change)


def move(
    draft: Draft, who: str, distance: str, how: str, forced: bool = False, toward: str = "", must: bool = False
) -> None:
    ensure(not draft.constant or draft.inside)
    flags = {"forced": forced, "toward": toward, "before": draft.before, "must": must}
    until, draft.until = draft.until, ""
    draft.add(who, {"move": distance, "type": how} | {name: value for name, value in flags.items() if value})
    draft.until = until


def change_hate(draft: Draft, amount: str, optional_as: str = "") -> None:
    """Less Hate is not always wanted. Where the target cannot simply refuse, the user is asked."""
    refusable = draft.block.get("check", "None") == "None" or any(map(is_paid_for, draft.rider))
    conditions = draft.conditions
    if optional_as and not refusable:
        draft.conditions += (f"Choice: {optional_as}",)
    draft.add(draft.actor, {"hate": amount})
    draft.conditions = conditions


def finish_off(draft: Draft, label: str) -> None:
    """Incapacitated or Dead, as the user chooses."""
    either(draft, label, *(partial(draft.add, TARGET, {"status": status}) for status in ("Incapacitated", "Dead")))


def regain_use(draft: Draft) -> None:
    ensure(draft.rider or draft.conditions)
    shape(draft, {"regain_use": True})


def only_if(draft: Draft, condition: str) -> None:
    """ "It takes effect only if..."."""
    ensure(not (draft.pieces or draft.about_target))
    if draft.constant:
        ensure("Target" not in condition)
        draft.require(condition)
    else:
        ensure(not (draft.sustained or draft.rider))
        draft.gate += (condition,)


def react_to(draft: Draft, happening: str, *conditions: str) -> None:
    ensure(draft.timing in ("Refer", "After Damage"))
    draft.amend(on=happening)
    for condition in filter(None, conditions):
        draft.require(condition)


def pick_secondary(draft: Draft, target: str, reach: str, only: str = "") -> None:
    ensure(not draft.constant and draft.inside is None and "Refer" not in (target, reach))
    draft.inside = {"secondary": target, "range": reach} | ({"only": only} if only else {})
    draft.name_subject(TARGET)


def on(draft: Draft, happening: str, only: str = "", until: str = "") -> None:
    """What follows in the sentence happens each time, or with `until` before that time is up."""
    ensure(draft.inside is None)
    until = until or draft.until
    draft.inside = {"on": happening, "only": both(*draft.narrowing, only), "until": until}
    draft.until, draft.narrowing = "", ()
    ensure(until or draft.constant or draft.sustained)


def repeat_last(draft: Draft, happening: str) -> None:
    """For a language that names the occasion after the effect."""
    mine = [piece for piece in draft.pieces if piece.sentence == draft.sentence]
    ensure(len(mine) == 1 and not draft.pending)
    on(draft, happening)
    draft.swap(mine[0], replace(mine[0], inside=draft.inside))


def redirect(draft: Draft) -> None:
    ensure(draft.timing == "Before Damage" and draft.aims)
    draft.require("not Target: Self", "only")
    draft.add(TARGET, {"redirect": True})


def target_the_hurt(draft: Draft) -> None:
    ensure(draft.timing == "After Damage" and draft.block.get("target") == "Single")
    draft.require("Damage Dealt > 0")


def at_check(draft: Draft, who: str, checks: Iterable[str]) -> None:
    ensure(draft.timing in ("Before Check", "After Check") and draft.aims == (who == TARGET))
    draft.require(f"Check: {', '.join(check.title() for check in checks)}")


def take_chosen_element(draft: Draft) -> None:
    """Of an action's several elements, its user picks one."""
    ensure(draft.offered and set(draft.offered) <= set(ELEMENTS) and not (draft.rider or draft.constant))
    draft.tags, draft.offered = (*draft.tags, *draft.offered), ()


def tag_boosted_damage(draft: Draft, tags: list[str]) -> None:
    bonus = draft.latest("bonus_damage")
    draft.add(
        bonus.to, {"action_tag": tags} | {name: value for name, value in bonus.fields.items() if name != bonus.kind}
    )
