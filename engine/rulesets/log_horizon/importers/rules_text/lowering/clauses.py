"""One clause as effects: who receives them, under what condition, inside which trigger and for how long."""

import re
from dataclasses import replace

from engine.rulesets.log_horizon.importers.rules_text.lowering.conditions import (
    bearers_view,
    both,
    users_view,
    written,
)
from engine.rulesets.log_horizon.importers.rules_text.lowering.draft import Draft
from engine.rulesets.log_horizon.importers.rules_text.lowering.effects import effects_of, is_paid_for
from engine.rulesets.log_horizon.importers.rules_text.lowering.moves import after_a_move, ahead_of_the_check
from engine.rulesets.log_horizon.importers.rules_text.lowering.numbers import is_own
from engine.rulesets.log_horizon.importers.rules_text.lowering.piece import Piece
from engine.rulesets.log_horizon.importers.rules_text.lowering.recipients import addressed
from engine.rulesets.log_horizon.importers.rules_text.lowering.rolls import rolled, tests_of_rolls
from engine.rulesets.log_horizon.importers.rules_text.lowering.spans import companions, lasting, locks
from engine.rulesets.log_horizon.importers.rules_text.lowering.triggers import narrowed, triggered
from engine.rulesets.log_horizon.importers.rules_text.setting import DANGLING, MISPLACED, need, supported
from engine.rulesets.log_horizon.importers.rules_text.tree import statements as says
from engine.rulesets.log_horizon.importers.rules_text.tree.clauses import Clause
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import (
    ENDLESS,
    USER,
    Event,
    Has,
    Rider,
    Span,
    about,
    negated,
    roles_in,
)
from engine.rulesets.log_horizon.model.statuses import BAD, USED_UP

_BONUS = Rider("Bonus")


def pieces_of(draft: Draft, clause: Clause, statement: says.Effect) -> list[Piece]:
    if clause.order in ("after the move", "with the move"):
        need(any(isinstance(one.says, says.Move | says.Use) for one in draft.earlier), DANGLING)
    if isinstance(statement, says.Status) and clause.span == Span("action"):
        need(draft.does(says.Move) or clause.event, DANGLING)
        if clause.event or clause.who.role != "self":
            # That move is no part of an action of the mover's.
            clause = clause.but(span=Span("turn", ends=(Event("Moved"),)))
    need(not (draft.setting.constant and any(getattr(one, "name", "") == "Fate" for one in clause.tests)), MISPLACED)
    need(not clause.limit or (clause.event and draft.setting.constant), MISPLACED)
    own = is_own(draft, clause)
    if isinstance(statement, says.Change) and statement.against and statement.act.by == "self" and not own:
        # It is the user who has it, though the dodges are the others'.
        clause = clause.but(who=USER, span=clause.span or statement.act.span)
    pieces = []
    for fields in effects_of(draft, clause, statement):
        shapes_the_move = isinstance(statement, says.Move) and "move" not in fields
        pieces.append(_placed(draft, Piece(fields, clause, own=own or shapes_the_move)))
    status = statement.name if isinstance(statement, says.Status) else ""
    lock = locks(clause.span, status, clause.who.role, draft.setting)
    for more in filter(None, (companions(clause.span, status), lock)):
        pieces.append(_placed(draft, Piece(more, clause.but(span=ENDLESS))))
    if trigger := ahead_of_the_check(draft, clause):
        supported(not any(piece.wrappers or piece.own for piece in pieces), "an effect ahead of the check")
        return [replace(piece.but(to=""), wrappers=(trigger,)) for piece in pieces]
    return pieces


def _placed(draft: Draft, piece: Piece) -> Piece:
    clause, setting = piece.clause, draft.setting
    tests, span = [*(() if _BONUS in clause.riders else draft.gate), *clause.riders, *clause.tests], clause.span
    unspent = says.UNSPENT in tests
    tests, of_its_roll = tests_of_rolls(draft, [test for test in tests if test != says.UNSPENT])
    if setting.constant and span == Span(ends=(Event("Gains", words=("Identified",)),)):
        span = Span(during=negated(Has("", ("Identified",))))
    if piece.own:
        span = ENDLESS
    elif setting.constant and span.during and span == ENDLESS.but(during=span.during) and not clause.event:
        tests, span = [*tests, about(span.during, "self")], ENDLESS
    elif setting.sustained and piece.ongoing and clause.tests and not clause.event:
        # What a Stance does in some state, it does whenever that state holds.
        supported(set(map(tuple, map(roles_in, clause.tests))) <= {(clause.who.role,), ()}, "a lasting test of another")
        tests = [test for test in tests if test not in clause.tests]
        piece = piece.only(written(clause.tests, bearers_view(clause.who.role), setting))
    if setting.constant and setting.aims and piece.ongoing and clause.who.role == "target" and not clause.event:
        # Each of those in an aura is tested as its bearer.
        theirs = [test for test in tests if "target" in roles_in(test)]
        tests = [test for test in tests if test not in theirs]
        piece = piece.only(written(theirs, bearers_view("target"), setting))
    if span and piece.ongoing and not (setting.attacks or setting.reacts or setting.constant or clause.event):
        # The other party is that of each later action.
        later = [test for test in tests if "other" in roles_in(test)]
        tests = [test for test in tests if test not in later]
        piece = piece.only(written(later, bearers_view(clause.who.role), setting)) if later else piece
    if _only_sets_off_pursuit(draft) and piece.kind != "damage" and not (clause.event or piece.own):
        # It is written as damage of 0, which the other effects would wait on in vain.
        tests.append(Rider("Effect"))
    caused = clause.event or (setting.timing == "Refer" and draft.fields.get("on") == "Damaged")
    supported(caused or "Event Amount" not in str(piece.fields), "the damage taken, in its window")
    if "Target Squares Moved" in str(piece.fields):
        # It must wait for the move that it counts, which the Damage Roll would not.
        movers = {one.who.role for one in draft.earlier if isinstance(one.says, says.Move)}
        need(piece.kind == "damage" and movers == {"target"}, DANGLING)
        tests.append(Rider("Success"))
    placed = [] if piece.own else after_a_move(draft, clause)
    tests = [test for test in tests if test not in placed]
    when = both(written(tests, users_view(setting), setting), piece.fields.pop("when", ""), _choice(draft, piece))
    piece = replace(piece, when=when).but(**{"unique": clause.unique} if piece.ongoing and clause.unique else {})
    event = clause.event
    if event and (modifier := narrowed(draft, piece, event)):
        piece, event = modifier, None
    if span and (piece.ongoing or piece.kind == "counted_tag"):
        piece = piece.but(**lasting(span, clause.who.role, piece.status, setting))
    elif piece.kind == "extra_action":
        need(span == ENDLESS.but(until=span.until), MISPLACED)
        piece = piece.but(
            until="scene" if setting.sustained else "" if span.until in ("turn", "their turn") else span.until
        )
    else:
        need(not span or event, "a duration for what does not last")
    piece = addressed(draft, piece) if event is None else triggered(draft, piece, event)
    _check_duration(draft, piece)
    piece = _gated(draft, rolled(draft, piece, of_its_roll), unspent)
    return _read_late(draft, piece, written(placed, users_view(setting), setting)) if placed else piece


def _read_late(draft: Draft, piece: Piece, condition: str) -> Piece:
    """A skill's conditions are read before any of its effects, but for those of an effect that another holds."""
    setting, mine = draft.setting, piece.clause.who.role != "target"
    theirs = setting.aims and re.search(r"Target|Distance", condition)
    supported(not (mine and theirs) or setting.target == "Single", "a condition on several after a move")
    supported(piece.kind != "damage" or piece.fields["type"] == "direct", "a Damage Roll that waits for a move")
    outer = {"repeat": 1, "to": "self" * bool(mine and setting.aims and not theirs)}
    if piece.wrappers:
        first, *others = piece.wrappers
        return replace(piece, wrappers=(outer, first | {"when": condition}, *others))
    return replace(piece.but(when=both(piece.fields.get("when", ""), condition)), wrappers=(outer,))


def _only_sets_off_pursuit(draft: Draft) -> bool:
    sets_off = any(getattr(one.says, "name", "") == "set off pursuit" and not one.event for one in draft.clauses)
    return sets_off and not (draft.setting.attacks or draft.does(says.Damage))


def _gated(draft: Draft, piece: Piece, unspent: bool) -> Piece:
    """Inside whatever its recipient must first pay or be asked."""
    clause, gate = piece.clause, None
    if clause.avoided_by:
        gate = {"avoid": f"Fate {clause.avoided_by}"}
    elif unspent:
        spent = [one for one in draft.earlier if isinstance(one.says, says.Benefit)]
        need(spent and spent[-1].passage == clause.passage, DANGLING)
        same = written((*spent[-1].riders, *spent[-1].tests), users_view(draft.setting), draft.setting)
        need(not spent[-1].tests or set(clause.tests) <= {says.UNSPENT, *spent[-1].tests}, DANGLING)
        piece = replace(piece, when=same) if spent[-1].tests else piece
        gate = effects_of(draft, spent[-1], spent[-1].says)[0] if isinstance(spent[-1].says, says.Benefit) else None
    elif clause.link == "or":
        supported(not piece.own and piece.kind != "damage", "a choice that must be made on declaring")
        return replace(piece, wrappers=(*piece.wrappers, {"ask": "user", "to": "self" * (clause.who.role == "self")}))
    elif _may_be_unwanted(piece) and clause.event:
        return replace(
            piece, wrappers=(*piece.wrappers, {"ask": "user", "may": True, "to": piece.fields.get("to") or "self"})
        )
    if gate is None:
        return piece
    supported(clause.who.role == "target" and draft.setting.aims and not piece.own, "a price or a roll for that party")
    supported(
        piece.kind != "damage" or piece.fields["type"] == "direct", "a Damage Roll that waits for a price or a roll"
    )
    first = clause.order == "on its return"
    return replace(piece, wrappers=(gate, *piece.wrappers) if first else (*piece.wrappers, gate))


def _may_be_unwanted(piece: Piece) -> bool:
    return piece.clause.optional and (piece.kind in ("hate", "damage", "counted_tag") or piece.status in BAD)


def _choice(draft: Draft, piece: Piece) -> str:
    """What the text only allows, and may not be wanted, is a rider, unless the engine asks anyway."""
    clause, setting = piece.clause, draft.setting
    retargets = piece.own and isinstance(clause.says, says.Reshape)
    if not (clause.optional and (retargets or _may_be_unwanted(piece))) or is_paid_for(clause) or clause.event:
        return ""
    need(not setting.constant, "a choice in a Constant skill")
    refusable = setting.block.get("check", "None") == "None" and not retargets
    return "" if refusable else f"Choice: {clause.label}"


def _check_duration(draft: Draft, piece: Piece) -> None:
    """The notation has a default for how long anything lasts, but it need not be what the text means."""
    clause, setting = piece.clause, draft.setting
    bound = bool(piece.fields.get("until"))
    if _BONUS in clause.riders:
        stands = clause.event or (piece.ongoing and not (piece.wrappers or bound))
        need(stands and clause.who.role == "self" and not any("later" in one for one in piece.wrappers[:1]), MISPLACED)
    elif setting.constant and not piece.wrappers:
        need(piece.ongoing and not bound and piece.status not in USED_UP, MISPLACED)
        # "Inflicts Dazed on a hit" is said of the bearer's attacks, and not of the bearer.
        inflicts = piece.status in BAD and (clause.who.role != "self" or clause.implied) and not setting.aims
        need(not inflicts and {Rider("Success"), Rider("Failure")}.isdisjoint(clause.tests), MISPLACED)
    elif piece.ongoing and piece.kind not in ("status", "tag", "counted_tag") and not (bound or piece.own):
        # A boss's Hate Multiplier, once raised, stays so.
        enraged = piece.fields.get("modify") == "hate_multiplier" and clause.who.role == "self"
        rides = any(isinstance(one.says, says.Mark) and one.says.mount for one in draft.clauses)
        enraged |= rides
        piece.fields.update({"until": "scene"} if enraged else {})
        need(enraged or (not piece.wrappers and (setting.sustained or setting.reacts)), "an effect with no end")
