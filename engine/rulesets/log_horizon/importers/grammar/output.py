"""A finished draft's pieces, as the effects of an encounter file."""

import re
from itertools import groupby, pairwise

from pydantic import ValidationError

from engine.core.errors import Unreadable
from engine.core.reading import Json
from engine.rulesets.log_horizon.importers.grammar.draft import SELF, TARGET, Draft, Piece, both
from engine.rulesets.log_horizon.model.effects import Effect, read_effect
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.statuses import BAD, USED_UP
from engine.rulesets.log_horizon.rules.queries.duration import shapes_own_action
from engine.rulesets.log_horizon.rules.queries.windows import harms

# A trigger on one of these has no other party: whoever it affects bears it.
_MOMENTS = ("Scene Start", "Setup", "Turn Start", "Turn End", "Cleanup")
_WITHOUT_RECIPIENT = ("manual", "regain_use", "redirect", "outcome")


def unsound(draft: Draft) -> set[int]:
    """The sentences with an effect that the engine would not carry out as the text means it."""
    effects = [(piece, _effect(draft, piece)) for piece in draft.pieces if piece.kind != "manual"]
    lines = {line: draft.block[line] for line in ("timing", "check", "target") if line in draft.block}
    skill = Skill.model_validate(lines).but(tags=draft.tags, effects=tuple(effect for _, effect in effects if effect))
    faulty = (piece for piece, effect in effects if effect is None or not _is_sound(draft, piece, skill, effect))
    misaimed = {draft.retaliates_in} if draft.retaliates_in >= 0 and not harms(skill) else set()
    return {piece.sentence for piece in faulty} | misaimed


def _effect(draft: Draft, piece: Piece) -> Effect | None:
    try:
        return read_effect(_written(draft, [piece]))
    except (Unreadable, ValidationError):
        return None


def _is_sound(draft: Draft, piece: Piece, skill: Skill, effect: Effect) -> bool:
    if "Bonus" in piece.when:
        return piece.ongoing and piece.to == SELF and not (piece.inside or "until" in piece.fields)
    earlier = draft.pieces[: draft.pieces.index(piece)]
    # A move ahead of the check would overtake a status that it is made in.
    if piece.fields.get("before") and any(o.sentence == piece.sentence and o.kind == "status" for o in earlier):
        return False
    if "Target Squares Moved" in str(piece.fields):
        movers = {other.to for other in earlier if other.kind == "move"}
        return piece.kind == "damage" and movers == {TARGET} and draft.timing in ("Major", "Main Process")
    if piece.ongoing and not draft.constant and piece.shaping != shapes_own_action(skill, effect):
        return False
    if draft.constant and piece.to == TARGET and not _meets_another(piece) and _aura(draft) is None:
        return False
    if draft.constant and piece.inside is None:
        return piece.ongoing and "until" not in piece.fields and piece.status not in USED_UP
    if not piece.ongoing or piece.kind == "status" or piece.shaping:
        return True
    if piece.inside is None and draft.reacts and "until" not in piece.fields:
        return piece.kind != "tag"
    # The text does not say whether a lasting effect's condition is tested once or each time.
    lasts = "until" in piece.fields or (draft.sustained and piece.inside is None) or piece.kind == "tag"
    return lasts and not (piece.conditional and draft.sustained)


def _meets_another(piece: Piece) -> bool:
    return piece.inside is not None and piece.inside.get("on") not in _MOMENTS


def _harms(piece: Piece) -> bool:
    """Those whom a Constant skill picks are its bearer's side, unless it is bad for them."""
    amount = str(piece.fields.get("by", piece.fields.get("bonus_damage", "")))
    worse = piece.kind in ("damage", "forbid") or piece.status in (*BAD, "Weakness")
    return worse or amount.startswith("-") != (piece.kind == "hate" or piece.fields.get("modify") == "hate_cost")


def _aura(draft: Draft) -> int | None:
    found = re.fullmatch(r"(?:Area|Wide (\d+)) \(Pick\)", str(draft.block.get("target")))
    return int(found[1] or 0) if found and draft.block.get("range", "Close") == "Close" else None


def effects_of(draft: Draft) -> list[Json]:
    pieces = _with_reaction(list(draft.pieces))
    groups = groupby(pieces, lambda piece: _group(piece) if piece.inside else id(piece))
    return [_ordered(_written(draft, list(group))) for _, group in groups]


def _ordered(effect: Json) -> Json:
    return {name: _number(value) for name, value in effect.items() if value not in ("", None)}


def _number(value: object) -> object:
    return int(value) if isinstance(value, str) and re.fullmatch(r"-?\d{1,7}", value) else value


def _group(piece: Piece) -> object:
    return id(piece.inside), piece.when, None if _meets_another(piece) else piece.to


def _with_reaction(pieces: list[Piece]) -> list[Piece]:
    """Pre-Action with Initiative 0 for the round is what the engine calls Re-action."""
    slowed = {"modify": "initiative", "by": "0", "set": True, "until": "round"}
    for index, (first, second) in enumerate(pairwise(pieces)):
        if first.status == "Pre-Action" and second.fields == slowed and _group(first) == _group(second):
            again = Piece({"act_again": True}, first.to, first.sentence, first.passage, first.when, first.inside)
            return [*pieces[:index], again, *pieces[index + 2 :]]
    return pieces


def _written(draft: Draft, pieces: list[Piece]) -> Json:
    first = pieces[0]
    when = {"when": both(*first.when)}
    if first.inside is None:
        return _fields(first) | _recipient(draft, first) | when
    if "secondary" in first.inside:
        # A move that is not forced is its user's own, unless it says otherwise.
        inner = [_fields(p) | ({"to": p.to} if p.to == SELF or p.kind == "move" else {}) for p in pieces]
        return first.inside | {"effects": list(map(_ordered, inner))} | when
    other = _meets_another(first)
    inner = [_fields(piece) | ({"to": TARGET} if other and piece.to == TARGET else {}) for piece in pieces]
    bearer = ({} if draft.constant else {"to": SELF}) if other else _recipient(draft, first, "on")
    return _ordered(first.inside) | {"effects": list(map(_ordered, inner))} | bearer | when


def _fields(piece: Piece) -> Json:
    fields = dict(piece.fields)
    if rating := fields.pop("rating", ""):
        fields["status"] = f"{fields['status']}: {rating}"
    return fields


def _recipient(draft: Draft, piece: Piece, kind: str = "") -> Json:
    kind = kind or piece.kind
    if kind in _WITHOUT_RECIPIENT or (piece.shaping and piece.to == SELF):
        return {}
    if draft.constant:
        side = "opponents" if _harms(piece) else "party"
        return {"to": side, "aura": _aura(draft)} if piece.to == TARGET else {}
    if piece.to == SELF:
        return {"to": SELF} if draft.aims or kind == "damage" else {}
    return {"to": TARGET} if kind in ("move", "on") or (piece.ongoing and kind != "status") else {}
