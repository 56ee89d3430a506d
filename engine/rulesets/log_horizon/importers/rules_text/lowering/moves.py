"""Moves, and what must happen before an attack's check."""

from engine.core.reading import Json
from engine.rulesets.log_horizon.importers.rules_text.lowering.conditions import near
from engine.rulesets.log_horizon.importers.rules_text.lowering.draft import Draft
from engine.rulesets.log_horizon.importers.rules_text.setting import MISPLACED, UNCLEAR, need, supported
from engine.rulesets.log_horizon.importers.rules_text.tree import statements as says
from engine.rulesets.log_horizon.importers.rules_text.tree.clauses import Clause
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import (
    Compare,
    On,
    Party,
    Place,
    Present,
    Span,
    Test,
    leaves,
)

# Further than any board is wide.
_ANY_DISTANCE = "40"


def moved(draft: Draft, clause: Clause, move: says.Move) -> list[Json]:
    supported(not move.diagonal, "diagonal moves")
    carries = any(one.order == "with the move" for one in draft.later)
    supported(carries or not move.unhindered, "a move that only its targets cannot Hinder")
    role, setting = clause.who.role, draft.setting
    toward = {"other": "target", "anyone": "target"}.get(move.toward, move.toward)
    need(toward != role and (toward != "target" or setting.aims or clause.event or role == "anyone"), UNCLEAR)
    need(move.toward != "anyone" or role == "anyone", UNCLEAR)
    before = _precedes_the_check(draft.clauses, draft.at) and not move.aims_after
    declared = role == "self" and not clause.event and (before or setting.timing == "Move")
    supported(not (move.exact and declared and not setting.of_an_enemy), "a declared move of a fixed length")
    if (before or move.aims_after) and not setting.attacks:
        # A status is given after the damage, and so after this move.
        ahead = [one for one in draft.earlier if isinstance(one.says, says.Status) and one.who.role == "self"]
        supported(all(one.span == Span("action") for one in ahead), "a status ahead of the check")
    need(not move.swaps or (role == "self" and setting.target == "Single"), MISPLACED)
    fields: Json = {"move": move.amount or "Distance", "type": move.type, "forced": move.forced, "toward": toward}
    fields |= {"direction": {"nearer": "closer", "farther": "away"}.get(move.direction), "straight": move.straight}
    fields |= {"over": f"Square: {move.over}" * bool(move.over), "carry": move.unhindered, "must": move.exact}
    fields |= {"before": before, "aim_after": move.aims_after, "steered_by": "mover" * move.self_steered}
    fields |= {"stay_hidden": move.stay_hidden, "change_places": move.swaps} | _destination(draft, clause, move)
    return [*_safe_start(draft, clause, move, before), fields]


def _destination(draft: Draft, clause: Clause, move: says.Move) -> Json:
    if move.toward == "anyone":
        return {"move": _ANY_DISTANCE}
    if move.returns:
        return {"move": _ANY_DISTANCE, "toward": "start"}
    if move.ends_on:
        need(not (move.onto or move.toward) and (move.amount or move.type == "teleport"), UNCLEAR)
        return {"move": move.amount or _ANY_DISTANCE, "onto": f"Square: {move.ends_on}"}
    if (place := move.onto) is None:
        return {}
    if place.centre == clause.who.role or (place.farthest is None and not place.nearest):
        need(not move.amount and move.type == "teleport", UNCLEAR)
        return {"move": _ANY_DISTANCE if place.farthest is None else place.farthest, "least": place.nearest}
    # The distance is that from the move's other party.
    need({place.centre, clause.who.role} == {"self", "target"} and draft.setting.aims, UNCLEAR)
    onto = near(Party(place=place.but(centre="self")))
    return {"move": move.amount or _ANY_DISTANCE, "onto": onto, "must": clause.order == "on its return"}


def _safe_start(draft: Draft, clause: Clause, move: says.Move, before: bool) -> list[Json]:
    """A Safe Move is one that nobody can Hinder."""
    if not move.safe_for:
        return []
    own = clause.who.role == "self" and not (clause.event or move.aims_after)
    supported(own and move.safe_for == 1 and move.type == "normal", "a move of which only a part is safe")
    if draft.setting.timing == "Move" and not before:
        return [{"immune": ["Hinder"], "only": "Times(Turn: Enters) = 0"}]
    return [
        {"on": "Acts", "until": "action", "effects": [{"immune": ["Hinder"], "until": "turn", "ends_on": "Enters"}]}
    ]


def _precedes_the_check(clauses: list[Clause], at: int) -> bool:
    """The engine deals damage first. What the text has its user do before that must be marked so."""
    clause = clauses[at]
    first = not any(isinstance(one.says, says.Damage) for one in clauses[:at])
    leads = clause.who.role == "self" and not clause.event and first and any(map(_is_the_blow, clauses[at + 1 :]))
    return leads or clause.order == "before the check"


def _is_the_blow(clause: Clause) -> bool:
    return isinstance(clause.says, says.Damage) and not (clause.riders or clause.event) and clause.who.role == "target"


def _softens(clause: Clause) -> bool:
    """It would change the damage, if it came first."""
    match clause.says:
        case says.Remove(words) if not clause.event:
            return clause.who.role == "target" and not {"Barrier", "Cancel", "Combat Status"}.isdisjoint(words)
    return False


def ahead_of_the_check(draft: Draft, clause: Clause) -> Json | None:
    """The trigger that carries out so early an effect which is no move."""
    if isinstance(clause.says, says.Move) or clause.span == Span("action"):
        return None
    moves = [
        one.says
        for at, one in enumerate(draft.clauses)
        if at > draft.at and isinstance(one.says, says.Move) and one.who.role == "self"
        if one.says.aims_after or _precedes_the_check(draft.clauses, at)
    ]
    if clause.order != "before the check":
        blow_follows = any(map(_is_the_blow, draft.later)) and not any(map(_is_the_blow, draft.earlier))
        supported(not (blow_follows and _softens(clause)), "an effect ahead of the check")
        own = isinstance(clause.says, says.Status) and clause.who.role == "self" and not clause.event
        if not (own and moves and draft.setting.attacks):
            return None
    supported(clause.who.role == "self" and draft.setting.attacks and not clause.event, "an effect ahead of the check")
    return {"on": "Starts Moving" if moves and moves[0].aims_after else "Acts", "until": "action"}


def after_a_move(draft: Draft, clause: Clause) -> list[Test]:
    """Those of its tests that a move of the skill's own, still to be made when conditions are read, may change."""
    late = (
        isinstance(one.says, says.Move)
        and not (one.event or one.says.aims_after or _precedes_the_check(draft.clauses, at))
        for at, one in enumerate(draft.earlier)
        if one.origin != clause.origin and not (clause.instead_of or clause.link == "else")
    )
    if clause.event or isinstance(clause.says, says.Happens) or not any(late):
        return []
    return [test for test in clause.tests if any(map(_is_of_a_place, leaves(test)))]


def _is_of_a_place(test: Test) -> bool:
    if isinstance(test, Compare):
        return getattr(test.left, "name", test.left) in ("Distance", "Squares Moved", "Height")
    return isinstance(test, On) or (isinstance(test, Present) and test.party.place != Place())
