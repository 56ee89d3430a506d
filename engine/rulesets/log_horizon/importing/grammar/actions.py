"""What clauses do to a draft, whatever their language."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from engine.reading import Json
from engine.rulesets.log_horizon.importing.grammar.draft import SELF, TARGET, Draft, Piece, both, ensure, negated
from engine.rulesets.log_horizon.model.formulas import RATED
from engine.rulesets.log_horizon.model.statuses import STAGES
from engine.rulesets.log_horizon.model.vocabulary import ELEMENTS

# The effect that a change to each of these shapes, in a skill that has one.
_SHAPED = {"damage": "damage", "healing": "heal", "move": "move"}
_AMOUNTS = ("by", "bonus_damage", "reduce_damage", "rating", "heal", "hate", "move", "damage")
_LASTING = ("status", "modify", "bonus_damage", "reduce_damage", "tag", "immune", "forbid", "action_tag", "retarget")


def give(draft: Draft, to: str, thing: Json) -> None:
    """Damage, a status, a tag or Fate."""
    ensure(not draft.constant or draft.inside or "status" in thing or "tag" in thing)
    if "damage" in thing and not (draft.rider or draft.inside or draft.does("damage")):
        _ahead_of_the_blow(draft)
    draft.add(to, thing)


def _ahead_of_the_blow(draft: Draft) -> None:
    """The engine deals damage first. A move that the text puts before it is marked so."""
    for piece in draft.pieces:
        if piece.kind == "move" and piece.to == SELF and piece.inside is None:
            draft.swap(piece, piece.but(before=True))


def modify(draft: Draft, stats: Iterable[str], amount: str, set_to: bool = False) -> None:
    for stat in stats:
        if not set_to and stat in ("move", "healing") and _raise_own(draft, _SHAPED[stat], amount):
            continue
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
    ensure(len(set(map(_origin, own))) == 1)
    revise(draft, own[-1], lambda variant: variant.but(**{kind: _plus(variant.fields[kind], amount)}))
    return True


def _plus(formula: str, amount: str) -> str:
    if formula.isdecimal() and re.fullmatch(r"-?\d+", amount):
        return str(int(formula) + int(amount))
    return f"{formula} - {amount[1:]}" if amount.startswith("-") else f"{formula} + {amount}"


def _shapes(draft: Draft, stat: str) -> bool:
    plain = not (draft.named_subject or draft.until or draft.narrowing or draft.inside)
    return plain and stat in _SHAPED and draft.does(_SHAPED[stat])


def shape(draft: Draft, fields: Json) -> None:
    """Change this very action."""
    ensure(not (draft.constant or draft.inside or draft.until))
    draft.add(SELF, fields, shaping=True)


def reaim(draft: Draft, target: str, reach: str) -> None:
    """A new target or range: for this action, or for the ones that the sentence has named."""
    ensure("Refer" not in (target, reach) and reach != "Weapon")
    squares = reach.replace("Close", "0").removesuffix(" Sq")
    changes: list[Json] = [{"retarget": target}] if target else []
    for change in [*changes, *([{"modify": "range", "by": squares, "set": True}] if reach else [])]:
        if draft.narrowing:
            ensure(not draft.reacts)
            draft.add(draft.actor, change)
        else:
            shape(draft, change)


def move(draft: Draft, who: str, distance: str, how: str, forced: bool = False, toward: str = "") -> None:
    ensure(not draft.constant or draft.inside)
    flags = {"forced": forced, "toward": toward, "before": draft.before}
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


def is_paid_for(condition: str) -> bool:
    return re.fullmatch(r"(Fate|Hate) \d+|Minor", condition) is not None


def finish_off(draft: Draft, label: str) -> None:
    """Incapacitated or Dead, as the user chooses."""
    conditions = draft.conditions
    for status, choice in (("Incapacitated", f"not Choice: {label}"), ("Dead", f"Choice: {label}")):
        draft.conditions = (*conditions, choice)
        draft.add(TARGET, {"status": status})
    draft.conditions = conditions


def regain_use(draft: Draft) -> None:
    ensure(draft.rider or draft.conditions)
    shape(draft, {"regain_use": True})


def last_for(draft: Draft, until: str, status: str = "") -> None:
    """ "This effect lasts...": the ongoing effects just given, or the named status among them."""
    ensure(not (draft.constant and draft.earlier[1] is None and draft.inside is None))
    ensure(not draft.follows_unread)
    mine = [piece for piece in draft.pieces if piece.passage == draft.passage and piece.kind in _LASTING]
    mine = [piece for piece in mine if not piece.shaping and status in ("", piece.status)]
    ensure(mine and (status or mine[-1].sentence >= draft.sentence - 1))
    for piece in mine:
        # An earlier sentence's effect shares the duration only if it could not stand without one.
        open_ended = piece.kind != "status" and "until" not in piece.fields
        if piece.sentence == mine[-1].sentence or open_ended:
            ensure(piece.status not in STAGES)
            earlier = piece.fields.get("until")
            if not (earlier and until.endswith("status")):
                ensure(earlier in (None, until) or earlier.endswith("status") or (earlier, until) == ("turn", "once"))
                draft.swap(piece, piece.but(until=earlier if earlier == "turn" else until))


def rate(draft: Draft, rating: str, status: str = "") -> None:
    """ "Its rating is...": for the statuses just given without one."""
    unrated = [piece for piece in draft.pieces if piece.status in RATED and "rating" not in piece.fields]
    ensure(unrated and all(status in ("", piece.status) for piece in unrated) and not draft.conditions)
    for piece in unrated:
        ensure(piece.passage == draft.passage)
        draft.swap(piece, piece.but(rating=rating))


def revise(draft: Draft, piece: Piece, change: Callable[[Piece], Piece]) -> None:
    """Under the rider in hand, an earlier effect is different. Every variant of it is split in two."""
    conditions = (*draft.rider, *draft.conditions)
    ensure(conditions and not {"Effect", "Failure", "Fumble"} & set(conditions))
    family = [other for other in draft.pieces if _origin(other) == _origin(piece)]
    ensure(len(family) <= 8)
    for variant in family:
        new = [condition for condition in conditions if condition not in variant.when]
        changed = replace(change(variant), when=_simplest((*variant.when, *new)))
        unchanged = [replace(variant, when=_simplest((*variant.when, negated(both(*new)))))] if new else []
        draft.swap(variant, *(kept for kept in (*unchanged, changed) if _possible(kept.when)))


def _origin(piece: Piece) -> tuple[object, ...]:
    return piece.sentence, piece.kind, piece.to, piece.fields.get("modify"), piece.status in RATED and piece.status


def _ranks(when: tuple[str, ...], prefix: str) -> list[int]:
    return [int(found[1]) for condition in when if (found := re.fullmatch(rf"{prefix} (\d+)", condition))]


def _possible(when: tuple[str, ...]) -> bool:
    if any(negated(condition) in when for condition in when):
        return False
    return all(low < high for r in ("CR", "SR") for low in _ranks(when, r) for high in _ranks(when, f"not {r}"))


def _simplest(when: tuple[str, ...]) -> tuple[str, ...]:
    """ "CR 11 and CR 21" is "CR 21"."""
    implied = {f"{rank} {n}" for rank in ("CR", "SR") for n in sorted(_ranks(when, rank))[:-1]}
    implied |= {f"{rank} {n}" for rank in ("not CR", "not SR") for n in sorted(_ranks(when, rank))[1:]}
    return tuple(condition for condition in when if condition not in implied)


def _same(one: object, other: object) -> bool:
    return re.sub(r"[\s()+]", "", str(one)) == re.sub(r"[\s()+]", "", str(other))


def replace_amount(draft: Draft, old: str, new: str, fields: tuple[str, ...] = _AMOUNTS, stat: str = "") -> None:
    """ "+8 instead of +4". With no old amount, it is the one that the rider before changed, or the only one."""
    places = [
        (piece, name)
        for piece in draft.pieces
        for name in fields
        if name in piece.fields and stat in ("", piece.fields.get("modify", piece.status or piece.kind))
    ]
    if old:
        places = [(piece, name) for piece, name in places if _same(piece.fields[name], old)]
    elif revised := [place for place in places if place[0].when and place[0].passage < draft.passage]:
        origins = [_origin(piece) for piece, _ in revised]
        places = [place for place in revised if origins.count(_origin(place[0])) > 1] or places
    ensure(places and len({(piece.sentence, name) for piece, name in places}) == 1)
    name = places[0][1]
    ensure(
        name == "reduce_damage" or all(str(p.fields[name]).startswith("-") == new.startswith("-") for p, _ in places)
    )
    amount = new.removeprefix("-") if name == "reduce_damage" else new
    for piece in {_origin(piece): piece for piece, _ in places}.values():
        revise(draft, piece, lambda variant: variant.but(**{name: amount}))


def raise_amount(draft: Draft, name: str, amount: str, status: str = "") -> None:
    """More of a status's `rating` or `count`."""
    piece = draft.latest("status", status=status)
    ensure(name == "count" or name in piece.fields)
    kin = {_origin(other) for other in draft.pieces if "rating" in other.fields}
    ensure(status or len(kin) == 1)
    revise(draft, piece, lambda variant: variant.but(**{name: _plus(variant.fields.get(name, "1"), amount)}))


def bar_rider(draft: Draft, condition: str) -> None:
    """ "This additional effect cannot be used while..."."""
    mine = [piece for piece in draft.pieces if piece.passage == draft.passage]
    ensure(draft.rider and mine)
    for piece in mine:
        draft.swap(piece, replace(piece, when=(*piece.when, negated(condition))))


def void(draft: Draft) -> None:
    """Under this rider the skill or the item does nothing."""
    ensure(draft.rider and draft.pieces and not any(map(is_paid_for, draft.rider)))
    for piece in draft.pieces:
        if "Effect" not in piece.when:
            draft.swap(piece, replace(piece, when=(*piece.when, negated(both(*draft.rider)))))


def only_if(draft: Draft, condition: str) -> None:
    """ "It takes effect only if..."."""
    ensure(not draft.pieces)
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


def set_off_weakness(draft: Draft) -> None:
    piece = draft.latest("damage")
    ensure(piece.passage == draft.passage)
    draft.swap(piece, piece.but(weakness=True))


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


def make_move_safe(draft: Draft) -> None:
    piece = draft.latest("move")
    ensure(piece.fields["type"] == "normal")
    revise(draft, piece, lambda variant: variant.but(type="safe"))


def tag_boosted_damage(draft: Draft, tags: list[str]) -> None:
    bonus = draft.latest("bonus_damage")
    draft.add(
        bonus.to, {"action_tag": tags} | {name: value for name, value in bonus.fields.items() if name != bonus.kind}
    )
