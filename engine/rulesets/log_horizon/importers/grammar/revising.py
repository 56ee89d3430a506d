"""Changing an effect that was read earlier, whatever the language."""

import re
from collections.abc import Callable
from dataclasses import replace

from engine.rulesets.log_horizon.importers.grammar.draft import TARGET, Draft, Piece, both, ensure, negated
from engine.rulesets.log_horizon.model.formulas import RATED
from engine.rulesets.log_horizon.model.statuses import BAD, STAGES, USED_UP

_AMOUNTS = ("by", "bonus_damage", "reduce_damage", "rating", "heal", "hate", "move", "damage")
_LASTING = ("status", "modify", "bonus_damage", "reduce_damage", "tag", "immune", "forbid", "action_tag", "retarget")


def plus(formula: str, amount: str) -> str:
    if formula.isdecimal() and re.fullmatch(r"-?\d+", amount):
        return str(int(formula) + int(amount))
    return f"{formula} - {amount[1:]}" if amount.startswith("-") else f"{formula} + {amount}"


def is_paid_for(condition: str) -> bool:
    return re.fullmatch(r"(Fate|Hate) \d+|Minor", condition) is not None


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
            draft.swap(piece, _lasting(piece, until))


def _lasting(piece: Piece, until: str) -> Piece:
    """A group of statuses and an end may both be stated, in either order."""
    earlier = piece.fields.get("until")
    if earlier in (None, until):
        return piece.but(until=until)
    if until.endswith("status") == earlier.endswith("status"):
        ensure((earlier, until) == ("turn", "once"))
        return piece
    group, end = (until, earlier) if until.endswith("status") else (earlier, until)
    return piece.but(until=group) if end == "scene" else piece.but(until=end, counts_as=group)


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
    family = [other for other in draft.pieces if origin(other) == origin(piece)]
    ensure(len(family) <= 8)
    for variant in family:
        new = [condition for condition in conditions if condition not in variant.when]
        changed = replace(change(variant), when=_simplest((*variant.when, *new)))
        unchanged = [replace(variant, when=_simplest((*variant.when, negated(both(*new)))))] if new else []
        draft.swap(variant, *(kept for kept in (*unchanged, changed) if _possible(kept.when)))


def withdraw(draft: Draft, status: str, count: str) -> None:
    """Under the rider in hand, something else takes the place of a status given earlier."""
    piece = draft.latest("status", status=status)
    ensure(draft.rider and piece.passage < draft.passage and not piece.when and "until" not in piece.fields)
    ensure(piece.fields.get("count", "1") == (count or "1") and not {"Effect", "Failure", "Fumble"} & set(draft.rider))
    draft.swap(piece, replace(piece, when=(negated(both(*draft.rider)),)))


def origin(piece: Piece) -> tuple[object, ...]:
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


def recount(draft: Draft, old: str, new: str) -> None:
    piece = draft.latest("status", status="Pursuit")
    ensure(old in ("", piece.fields.get("count", "1")))
    revise(draft, piece, lambda variant: variant.but(count=new))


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
        origins = [origin(piece) for piece, _ in revised]
        places = [place for place in revised if origins.count(origin(place[0])) > 1] or places
    ensure(places and len({(piece.sentence, name) for piece, name in places}) == 1)
    name = places[0][1]
    ensure(
        name == "reduce_damage" or all(str(p.fields[name]).startswith("-") == new.startswith("-") for p, _ in places)
    )
    amount = new.removeprefix("-") if name == "reduce_damage" else new
    for piece in {origin(piece): piece for piece, _ in places}.values():
        revise(draft, piece, lambda variant: variant.but(**{name: amount}))


def raise_amount(draft: Draft, name: str, amount: str, status: str = "") -> None:
    """More of a status's `rating` or `count`."""
    piece = draft.latest("status", status=status)
    ensure(name == "count" or name in piece.fields)
    kin = {origin(other) for other in draft.pieces if "rating" in other.fields}
    ensure(status or len(kin) == 1)
    revise(draft, piece, lambda variant: variant.but(**{name: plus(variant.fields.get(name, "1"), amount)}))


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


def set_off_weakness(draft: Draft) -> None:
    piece = draft.latest("damage")
    ensure(piece.passage == draft.passage)
    draft.swap(piece, piece.but(weakness=True))


def change_move(draft: Draft, how: str, old: str = "") -> None:
    piece = draft.latest("move")
    ensure(piece.fields["type"] != how and old in ("", piece.fields["type"]))
    revise(draft, piece, lambda variant: variant.but(type=how))


def last_during(draft: Draft, condition: str, status: str = "", until: str = "", curable: bool = True) -> None:
    """The effect just given ends when the condition, of its bearer and its giver, stops holding."""
    ensure(not draft.constant)
    last_for(draft, until or "scene", status)
    given = [piece for piece in draft.pieces if piece.passage == draft.passage and "until" in piece.fields]
    for piece in given:
        if piece.sentence == given[-1].sentence and status in ("", piece.status):
            ensure(piece.to == TARGET and piece.status not in USED_UP)
            ensure(not (curable and piece.status in BAD))
            draft.swap(piece, piece.but(during=condition) if curable else piece.but(during=condition, until="scene"))


def change_the_blow(draft: Draft, **fields: object) -> None:
    """Change the Damage Roll's effect, always or under the rider in hand."""
    piece = draft.latest("damage")
    ensure(origin(piece) == origin(next(other for other in draft.pieces if other.kind == "damage")))
    ensure(piece.to == TARGET and not piece.inside and not {"Success", "Extra"} & {*draft.rider, *draft.conditions})
    if draft.rider or draft.conditions:
        revise(draft, piece, lambda variant: variant.but(**fields))
    else:
        for variant in [other for other in draft.pieces if origin(other) == origin(piece)]:
            draft.swap(variant, variant.but(**fields))


def change_last(draft: Draft, kind: str, **fields: object) -> None:
    """ "This move...": the effect that the passage has just given, or under a rider the skill's own."""
    piece = draft.latest(kind)
    ensure(not draft.follows_unread)
    if piece.passage == draft.passage and not draft.conditions:
        draft.swap(piece, piece.but(**fields))
    else:
        revise(draft, piece, lambda variant: variant.but(**fields))


def add_to_held(draft: Draft, status: str) -> None:
    """The higher rating stands, so the sum takes the place of the one held."""
    piece = draft.latest("status", status=status)
    ensure(status in ("Barrier", "Decay", "Regen") and "rating" in piece.fields and not piece.inside)
    held = f"Target {status}" if piece.to == TARGET else status
    draft.swap(piece, piece.but(rating=plus(piece.fields["rating"], held)))
