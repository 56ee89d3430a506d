"""All the clauses of a text, as a skill's fields and effects."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

from pydantic import ValidationError

from engine.core.errors import Unreadable
from engine.core.reading import Json
from engine.rulesets.log_horizon.importers.rules_text.lowering.clauses import pieces_of
from engine.rulesets.log_horizon.importers.rules_text.lowering.conditions import both, users_view, written
from engine.rulesets.log_horizon.importers.rules_text.lowering.draft import Draft
from engine.rulesets.log_horizon.importers.rules_text.lowering.piece import Piece
from engine.rulesets.log_horizon.importers.rules_text.lowering.usage import ANYONE, lower_usage
from engine.rulesets.log_horizon.importers.rules_text.setting import DANGLING, Setting, blaming, missing, need
from engine.rulesets.log_horizon.importers.rules_text.tree import statements as says
from engine.rulesets.log_horizon.importers.rules_text.tree.clauses import Clause
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import Lacking
from engine.rulesets.log_horizon.model.effects import Effect, read_effect
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.rules.queries.duration import shapes_own_action
from engine.rulesets.log_horizon.rules.queries.options import harms

# Fields for which nothing, 0 or False is not the default.
_KEPT = ("acted", "farthest", "aura", "by", "damage", "hate")


@dataclass(frozen=True)
class Reading:
    # The data block as the text leaves it, with the skill's other fields.
    fields: Json
    tags: tuple[str, ...]
    effects: list[Json]
    # Fields of the unit that has the skill.
    bearer: Mapping[str, int] = field(default_factory=dict)
    # Why each sentence that is unread is so, with its words.
    causes: tuple[tuple[str, str], ...] = ()


def lower(clauses: list[Clause], setting: Setting) -> Reading:
    setting = _as_meant(clauses, setting)
    draft = Draft(setting, clauses, dict(setting.block), list(setting.tags))
    pieces: list[Piece] = []
    for index, clause in enumerate(clauses):
        draft.at = index
        with blaming(clause):
            pieces += _lowered(draft, clause)
    pieces = _as_the_engine_reads(draft, _leaving_last(_with_reaction(pieces)))
    return Reading(draft.fields, tuple(dict.fromkeys(draft.tags)), _nested(_joined(pieces), 0), draft.bearer)


def _as_meant(clauses: list[Clause], setting: Setting) -> Setting:
    """With a misprinted block put right. After Damage, nothing is left to lessen."""
    effects = [one for one in clauses if not isinstance(one.says, says.Price | says.Requires | says.Line)]
    lessens = effects and all(getattr(one.says, "stat", "") == "damage_taken" and not one.span for one in effects)
    if setting.timing == "After Damage" and lessens:
        return replace(setting, block={**setting.block, "timing": "Before Damage"})
    events = [one.says.event for one in effects if isinstance(one.says, says.UsedOn)]
    at_another = any(event.kind == "Deals Damage" or event.who.role == "anyone" for event in events)
    others = [one.who.role == "other" for one in effects if isinstance(one.says, says.Effect)]
    if setting.timing == "After Damage" and "target" not in setting.block and at_another and any(others):
        # The block has left out the one whom the text picks.
        return replace(setting, block={"range": "Refer", **setting.block, "target": "Single"})
    return setting


def _lowered(draft: Draft, clause: Clause) -> list[Piece]:
    statement = clause.says
    if isinstance(statement, says.Manual):
        return [
            Piece({"manual": statement.text}, clause, written(clause.riders, users_view(draft.setting), draft.setting))
        ]
    if isinstance(statement, Lacking):
        raise missing(statement.mechanism)
    if isinstance(statement, says.Usage):
        lower_usage(draft, clause, statement)
        _check(draft.fields)
        return []
    assert isinstance(statement, says.Effect)
    pieces = pieces_of(draft, clause, statement)
    for piece in pieces:
        _effect(piece)
        need("choose" in draft.fields or "Chosen" not in str(piece.fields), DANGLING)
    return pieces


def _check(fields: Json) -> None:
    try:
        Skill.model_validate(fields)
    except (Unreadable, ValidationError):
        raise missing("a value that formulas or conditions lack") from None


def _effect(piece: Piece) -> Effect:
    try:
        return read_effect(_nested([piece], 0)[0])
    except (Unreadable, ValidationError):
        raise missing("a value that formulas or conditions lack") from None


def _as_the_engine_reads(draft: Draft, pieces: list[Piece]) -> list[Piece]:
    """Whether an effect shapes its own action, and whom a reaction is aimed at, depend on the whole skill."""
    read = [piece for piece in pieces if piece.kind != "manual"]
    effects = list(map(_effect, read))
    lines = {line: draft.fields[line] for line in ("timing", "check", "target") if line in draft.fields}
    skill = Skill.model_validate(lines).but(tags=tuple(draft.tags), effects=tuple(effects))
    for piece, effect in zip(read, effects, strict=True):
        if (
            piece.ongoing
            and not (draft.setting.constant or piece.wrappers)
            and piece.own != shapes_own_action(skill, effect)
        ):
            with blaming(piece.clause):
                need(piece.own, "an effect with no end")
            piece.fields["until"] = "action"
    if draft.retaliates:
        if not harms(skill) and "on" in draft.fields and "watch" not in draft.fields:
            draft.fields |= {"watch": "Target: Self", "culprit": True}
        with blaming(draft.retaliates):
            need(harms(skill) or "culprit" in draft.fields, "a reaction that would miss its target")
    kinds = {f"no {piece.fields['cancel']}" if piece.kind == "cancel" else piece.kind for piece in pieces}
    if not draft.retaliates and kinds <= {"heal", "remove", "status"} and not harms(skill):
        # Help is for whoever was hurt.
        draft.fields.pop("culprit", None)
    open_to_all = draft.fields.get("watch") in (ANYONE, "not Target: Self") and draft.setting.target == "Single"
    if open_to_all and kinds.isdisjoint(("manual", "use", "no status")):
        # Nobody wants to be asked whether to heal an opponent.
        friends = "Target: Self, Ally" if draft.fields["watch"] == ANYONE else "Target: Ally"
        # Only PCs have Hate.
        stalls = any(piece.status == "Post-Action" and piece.clause.who.role != "self" for piece in pieces)
        hostile = (
            harms(skill)
            or stalls
            or kinds & {"no action", "no move"}
            or ("hate" in kinds and draft.setting.of_an_enemy)
        )
        draft.fields["watch"] = "Target: Opponent" if hostile else friends
    worsens = skill.timing == "Before Damage" and "bonus_damage" in kinds and not harms(skill)
    if worsens and draft.setting.target == "Single":
        # More damage helps whoever deals it, but here the target is the one who suffers it.
        draft.fields.setdefault("watch", "Target: Opponent")
    for clause in draft.clauses:
        if isinstance(clause.says, says.Line) and clause.says.name == "choose":
            with blaming(clause):
                need("Chosen" in f"{draft.tags}{[piece.fields for piece in read]}", DANGLING)
    return pieces


def _with_reaction(pieces: list[Piece]) -> list[Piece]:
    """Pre-Action with Initiative 0 for the round is what the engine calls Re-action."""
    for index, (first, second) in enumerate(pairwise(pieces)):
        alike = (first.when, first.wrappers, first.clause.who) == (second.when, second.wrappers, second.clause.who)
        slowed = {"modify": "initiative", "by": 0, "set": True, "until": "round"}
        if first.status == "Pre-Action" and alike and _tidied(second.fields | {"to": "", "when": ""}) == slowed:
            kept = {name: first.fields.get(name, "") for name in ("to", "when")}
            again = replace(first, fields={"act_again": True, **kept})
            return [*pieces[:index], again, *pieces[index + 2 :]]
    return pieces


def _leaving_last(pieces: list[Piece]) -> list[Piece]:
    """Nothing more reaches whoever has left the scene."""
    ordered = list(pieces)
    for index in range(len(ordered) - 1):
        first, second = ordered[index : index + 2]
        together = first.when == second.when and second.wrappers[: len(first.wrappers)] == first.wrappers
        if first.status == "Absent From Scene" and together:
            ordered[index : index + 2] = second, first
    return ordered


def _joined(pieces: list[Piece]) -> list[Piece]:
    """Unread sentences in a row are one note, and removals in a row one list."""
    joined: list[Piece] = []
    for piece in pieces:
        if joined and joined[-1].kind == "spend_power" and "spend_power" in (piece.wrappers or ({},))[-1]:
            # What happens for want of them holds the spending.
            joined.pop()
        last = joined[-1] if joined else None
        if last is None or (last.kind, last.clause.passage, last.when, last.wrappers) != (
            piece.kind,
            piece.clause.passage,
            piece.when,
            piece.wrappers,
        ):
            joined.append(piece)
        elif piece.kind == "manual":
            gap = " " if piece.fields["manual"][:1].isascii() and last.fields["manual"][-1:].isascii() else ""
            joined[-1] = last.but(manual=last.fields["manual"] + gap + piece.fields["manual"])
        elif (
            piece.kind in ("remove", "tag")
            and not piece.fields.get("count")
            and last.but(**{piece.kind: piece.fields[piece.kind]}).fields == piece.fields
        ):
            joined[-1] = last.but(**{piece.kind: last.fields[piece.kind] + piece.fields[piece.kind]})
        else:
            joined.append(piece)
    return joined


def _nested(pieces: list[Piece], depth: int) -> list[Json]:
    """Neighbours inside the same wrapper share it."""

    def wrapper(piece: Piece) -> object:
        return (
            (_tidied(piece.wrappers[depth]), piece.when, piece.clause.passage)
            if depth < len(piece.wrappers)
            else id(piece)
        )

    effects = []
    for _, grouped in groupby(pieces, wrapper):
        first, *others = grouped
        inside = depth < len(first.wrappers)
        fields: Json = (
            first.wrappers[depth] | {"effects": _nested([first, *others], depth + 1)} if inside else first.fields
        )
        effects.append(_tidied(fields | {"when": both("" if depth else first.when, fields.get("when", ""))}))
    return effects


def _tidied(fields: Json) -> Json:
    kept = {name: value for name, value in fields.items() if value or (value is not None and name in _KEPT)}
    return {name: _plain(value) for name, value in kept.items()}


def _plain(value: object) -> object:
    if isinstance(value, dict):
        return _tidied(value)
    if isinstance(value, list):
        return list(map(_plain, value))
    if isinstance(value, str):
        return int(value) if re.fullmatch(r"-?\d{1,7}", value) else str(value)
    return value
