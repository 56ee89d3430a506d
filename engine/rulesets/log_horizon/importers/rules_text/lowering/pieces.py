"""One clause as effects: who receives them, under what condition, inside which trigger and for how long."""

import re
from dataclasses import dataclass, replace
from functools import partial, reduce

from engine.core.reading import Json
from engine.rulesets.log_horizon.importers.rules_text.lowering.conditions import (
    bearers_view,
    both,
    checks_of,
    conditions_of,
    near,
    of_action,
    side_of,
    users_view,
    whom,
    written,
)
from engine.rulesets.log_horizon.importers.rules_text.lowering.draft import Draft
from engine.rulesets.log_horizon.importers.rules_text.lowering.effects import effects_of, is_paid_for, reads_a_roll
from engine.rulesets.log_horizon.importers.rules_text.lowering.happenings import MOVE_WORDS, crossing, happening_of
from engine.rulesets.log_horizon.importers.rules_text.lowering.numbers import CHECKS, is_own
from engine.rulesets.log_horizon.importers.rules_text.lowering.spans import lasting, locks
from engine.rulesets.log_horizon.importers.rules_text.lowering.usage import aim_at_the_other
from engine.rulesets.log_horizon.importers.rules_text.passes.references import MOMENTS
from engine.rulesets.log_horizon.importers.rules_text.setting import missing, need, supported
from engine.rulesets.log_horizon.importers.rules_text.tree import statements as says
from engine.rulesets.log_horizon.importers.rules_text.tree.clauses import Clause
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import (
    ENDLESS,
    SOMEONE,
    Event,
    Party,
    Rider,
    Test,
    about,
    roles_in,
)
from engine.rulesets.log_horizon.model.block import Target
from engine.rulesets.log_horizon.model.effects import KINDS, Ongoing
from engine.rulesets.log_horizon.model.statuses import BAD, USED_UP

_MISPLACED = "does not suit the data block"
_WITHOUT_RECIPIENT = ("regain_use", "redirect", "outcome", "summon", "cancel", "also_at")
_DUE = ("Turn End", "Cleanup", "Setup")
_BONUS = Rider("Bonus")


@dataclass(frozen=True)
class Piece:
    """An effect, inside its `wrappers`, the outermost first: triggers, delays and choices of secondary targets."""

    fields: Json
    clause: Clause
    when: str = ""
    wrappers: tuple[Json, ...] = ()
    # It is meant to change only the skill's own action.
    own: bool = False

    @property
    def kind(self) -> str:
        return next(iter(self.fields))

    @property
    def ongoing(self) -> bool:
        return issubclass(KINDS[self.kind], Ongoing)

    @property
    def status(self) -> str:
        return str(self.fields.get("status", "")).partition(":")[0].partition(" (")[0]

    def but(self, **fields: object) -> "Piece":
        return replace(self, fields=self.fields | fields)

    def only(self, condition: str) -> "Piece":
        return self.but(only=both(self.fields.get("only", ""), condition))


def pieces_of(draft: Draft, clause: Clause, statement: says.Effect) -> list[Piece]:
    supported(clause.order != "before the check" or isinstance(statement, says.Move), "an effect ahead of the check")
    if clause.order in ("after the move", "with the move"):
        need(any(isinstance(one.says, says.Move) for one in draft.earlier), "refers to nothing that was read")
    own = is_own(draft, clause)
    pieces = [_placed(draft, Piece(fields, clause, own=own)) for fields in effects_of(draft, clause, statement)]
    if isinstance(statement, says.Status) and (lock := locks(clause.span, statement.name)):
        pieces.append(_placed(draft, Piece(lock, clause.but(span=ENDLESS))))
    return pieces


def _placed(draft: Draft, piece: Piece) -> Piece:
    clause, setting = piece.clause, draft.setting
    tests, span = [*(() if _BONUS in clause.riders else draft.gate), *clause.riders, *clause.tests], clause.span
    rolled = any(isinstance(one.says, says.Rolls) and one.who.role == "target" for one in draft.earlier)
    inner = [
        test for test in tests if test == says.UNSPENT or (rolled and reads_a_roll(Clause(clause.says, tests=(test,))))
    ]
    tests = [test for test in tests if test not in inner]
    if piece.own:
        span = ENDLESS
    elif setting.constant and span.during and span == ENDLESS.but(during=span.during) and not clause.event:
        tests, span = [*tests, about(span.during, "self")], ENDLESS
    elif setting.sustained and piece.ongoing and clause.tests and not clause.event:
        # What a Stance does in some state, it does whenever that state holds.
        supported(set(map(tuple, map(roles_in, clause.tests))) <= {(clause.who.role,), ()}, "a lasting test of another")
        tests = [test for test in tests if test not in clause.tests]
        piece = piece.only(written(clause.tests, bearers_view(clause.who.role), setting))
    if "Target Squares Moved" in str(piece.fields):
        # It must wait for the move that it counts, which the Damage Roll would not.
        movers = {one.who.role for one in draft.earlier if isinstance(one.says, says.Move)}
        need(piece.kind == "damage" and movers == {"target"}, "refers to nothing that was read")
        tests.append(Rider("Success"))
    when = both(written(tests, users_view(setting), setting), piece.fields.pop("when", ""), _choice(draft, piece))
    piece = replace(piece, when=when).but(**{"unique": clause.unique} if piece.ongoing and clause.unique else {})
    event = clause.event
    if event and (narrowed := _narrowed(draft, piece, event)):
        piece, event = narrowed, None
    if span and (piece.ongoing or piece.kind == "counted_tag"):
        piece = piece.but(**lasting(span, clause.who.role, piece.status, setting))
    elif piece.kind == "extra_action":
        need(span == ENDLESS.but(until=span.until), _MISPLACED)
        piece = piece.but(
            until="scene" if setting.sustained else "" if span.until in ("turn", "their turn") else span.until
        )
    else:
        need(not span or event, "a duration for what does not last")
    piece = _addressed(draft, piece) if event is None else _triggered(draft, piece, event)
    _check_duration(draft, piece)
    return _gated(draft, piece, inner)


def _gated(draft: Draft, piece: Piece, tests: list[Test]) -> Piece:
    """Inside whatever its recipient must first roll, pay or be asked."""
    clause, gate = piece.clause, None
    if clause.avoided_by:
        gate = {"avoid": f"Fate {clause.avoided_by}"}
    elif says.UNSPENT in tests:
        spent = [one for one in draft.earlier if isinstance(one.says, says.Benefit)]
        need(spent and spent[-1].passage == clause.passage and not spent[-1].tests, "refers to nothing that was read")
        gate = effects_of(draft, spent[-1], spent[-1].says)[0] if isinstance(spent[-1].says, says.Benefit) else None
    elif tests:
        dice = [one.says.dice for one in draft.earlier if isinstance(one.says, says.Rolls)]
        gate = {"roll_each": dice[-1]}
        piece = piece.but(when=both(piece.fields.get("when", ""), *map(partial(_as_rolled, draft), tests)))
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
    return replace(piece, wrappers=(*piece.wrappers, gate))


def _as_rolled(draft: Draft, test: Test) -> str:
    if isinstance(test, Rider) and (found := re.fullmatch(r"\dD: (\d+)(\+|-(\d+))?", test.name)):
        return both(f"Rolled >= {found[1]}", "" if found[2] == "+" else f"Rolled <= {found[3] or found[1]}")
    return written((test,), users_view(draft.setting), draft.setting)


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


def _narrowed(draft: Draft, piece: Piece, event: Event) -> Piece | None:
    """ "When it takes Cold damage its Defense is 0" is no trigger, but a modifier with a condition."""
    clause, setting = piece.clause, draft.setting
    if not piece.ongoing or piece.kind in ("status", "tag") or event.who.role != clause.who.role or event.late:
        return None
    view, stat = bearers_view(clause.who.role), getattr(clause.says, "stat", "")
    tested = written((event.test,), {"target": "Target", **view}, setting)
    match event.kind:
        case "Suffers" if stat in ("physical_defense", "magic_defense", "damage_taken"):
            return piece.only(both(of_action(event.act, view, setting, "Damage"), tested))
        case "Checks" if stat in CHECKS:
            return piece.only(both(checks_of(event), of_action(event.act, view, setting), tested))
        case "Rolls Damage" if stat == "damage":
            return piece.only(both(of_action(event.act, view, setting), tested))
        case "Critical" if stat == "damage" and event.words == ("hit",):
            return piece.only(both("Critical", of_action(event.act, view, setting), tested))
        case "Gains" if str(piece.fields.get("modify")).endswith("_taken"):
            return piece.only(tested)
        case "Exhaustion Roll" if stat.startswith("exhaustion"):
            return piece.only(f"Check: {', '.join(event.words)}")
        case "Acts" if stat in (*CHECKS, "damage", "move", "range", "healing", "hate_cost") and not clause.span:
            return piece.only(both(of_action(event.act, view, setting), tested))
        case "Moves" if piece.kind == "immune" or stat == "move":
            kinds = ", ".join(MOVE_WORDS[word] for word in event.words)
            return piece.only(both(f"Self: {kinds}" * bool(kinds), tested))
    return None


def _addressed(draft: Draft, piece: Piece) -> Piece:
    """For an effect of the skill itself."""
    clause, setting, who = piece.clause, draft.setting, piece.clause.who
    if piece.kind in _WITHOUT_RECIPIENT:
        return piece
    if piece.own:
        theirs = isinstance(clause.says, says.Change) and clause.says.against
        need(theirs or who.role == "self", "an unclear subject")
        return piece.but(to="target") if theirs else piece
    if who.role == "anyone" and not setting.constant:
        return replace(piece.but(to="target" * (piece.kind == "move")), wrappers=(_secondary(draft, who),))
    if setting.constant:
        return piece if who.role == "self" or (who.role == "target" and _is_self(draft)) else _aura(draft, piece)
    if who.role == "other" and setting.reacts and not setting.aims and setting.timing != "Damage Roll":
        suffered = [one.says.event.kind for one in draft.earlier if isinstance(one.says, says.UsedOn)]
        need(suffered and set(suffered) <= {"Hit", "Suffers", "Damaged"}, "an unclear subject")
        return piece.but(to="attacker")
    if who.role == "other" and not setting.attacks:
        aim_at_the_other(draft, clause)
    if who.role == "self" or _is_self(draft):
        need(who.role == "self" or "target" in setting.block, "no target to speak of")
        return piece.but(to="self") if setting.aims or piece.kind == "damage" else piece
    piece = replace(piece, when=both(piece.when, whom(who, setting), near(who)))
    return piece.but(to="target") if piece.kind == "move" or (piece.ongoing and piece.kind != "status") else piece


def _is_self(draft: Draft) -> bool:
    need(draft.setting.aims or "target" in draft.setting.block, "no target to speak of")
    return not draft.setting.aims


def _secondary(draft: Draft, who: Party) -> Json:
    centre = who.place.centre if who.place else who.centre
    need(centre == "self" or (centre == "target" and draft.setting.aims), "an unclear subject")
    need(not draft.setting.reacts or "Primary" not in str(who.test), "an unclear subject")
    return _picked(draft, who) | {"around": "target" * (centre == "target")}


def _picked(draft: Draft, who: Party) -> Json:
    only = whom(who, draft.setting)
    if who.aim and who.met:
        need(any(isinstance(one.says, says.Move) for one in draft.clauses), "refers to nothing that was read")
        passed = who.met == "on the way"
        shape = who.aim.target.replace("Area", "Wide 20") if passed else who.aim.target
        reach = "20 Sq" if shape == "Single" and passed else "Close"
        return {"secondary": shape, "range": reach, "only": both("Target: Passed" * passed, only)}
    if who.aim:
        need(who.aim.target and who.aim.range and who.place is None, _MISPLACED)
        return {"secondary": who.aim.target, "range": who.aim.range, "only": only}
    need(who.place and who.place.farthest is not None, "an unclear subject")
    assert who.place
    only = both(only or "not Target: Self", f"Distance >= {who.place.nearest}" * bool(who.place.nearest))
    if who.count:
        return {"secondary": f"{who.count} targets", "range": f"{who.place.farthest} Sq", "only": only}
    return {"secondary": f"Wide {who.place.farthest} (All)", "range": "Close", "only": only}


def _harms(piece: Piece) -> bool:
    amount = str(piece.fields.get("by", piece.fields.get("bonus_damage", "")))
    worse = piece.kind in ("damage", "forbid") or piece.status in (*BAD, "Weakness")
    return worse or amount.startswith("-") != (piece.kind == "hate" or piece.fields.get("modify") == "hate_cost")


def _aura(draft: Draft, piece: Piece) -> Piece:
    """Those whom a Constant skill picks are its bearer's side, unless it is bad for them."""
    who, setting = piece.clause.who, draft.setting
    if who.role == "target":
        shape = Target.of(setting.target)
        need(shape.kind in ("Area", "Wide") and setting.target.endswith("(Pick)"), _MISPLACED)
        need(setting.block.get("range", "Close") == "Close", _MISPLACED)
        reach = int(str(shape.size)) if shape.kind == "Wide" else 0
        parties = [who, *draft.reaches]
    else:
        need(who.place and who.place.centre == "self" and not (who.aim or who.count or who.place.nearest), _MISPLACED)
        assert who.place
        reach, parties = 99 if who.place.farthest is None else who.place.farthest, [who]
    need(setting.of_an_enemy or all(party.side not in ("pc", "enemy") for party in parties), "an unclear subject")
    side = next((side for party in parties if (side := side_of(party, setting))), "foe" if _harms(piece) else "friend")
    to = "opponents" if side == "foe" else "allies" if any(party.besides for party in parties) else "party"
    tests = (written((party.test,), bearers_view(""), setting) for party in parties)
    return reduce(Piece.only, tests, piece).but(to=to, aura=reach)


def _triggered(draft: Draft, piece: Piece, event: Event) -> Piece:
    clause, setting, who = piece.clause, draft.setting, piece.clause.who
    standing = setting.constant or setting.sustained or event.which == "each"
    if event.kind in MOMENTS and (not standing or event.which == "this"):
        return _delayed(draft, piece, event)
    supported(not event.late, "an answer at the end of the Main Process")
    need(who.role != "anyone" or not setting.constant or event.kind not in MOMENTS, _MISPLACED)
    bearer = event.who if event.who != SOMEONE else who if who.role in ("self", "target") else Party("self")
    supported(bearer in (Party("self"), Party("target")), "a trigger on a third party")
    trigger: Json = {"on": happening_of(event)[0], "only": conditions_of(event, bearers_view(bearer.role), setting)}
    trigger["only"] = both(trigger["only"], crossing(event))
    wrappers: tuple[Json, ...] = ()
    if clause.later:
        need(who.role == bearer.role, "an unclear subject")
        supported(clause.later.kind in _DUE, f"an effect at the next {clause.later.kind}")
        wrappers = ({"later": clause.later.kind},)
    elif who.role == "anyone":
        wrappers = (_secondary(draft, who),)
    elif who.role != bearer.role:
        need(
            who.role == "other" or (who.role == "target" and not setting.aims and event.kind == "Deals Damage"),
            "an unclear subject",
        )
        piece = piece.but(to="target")
    if event.act.span or not piece.ongoing:
        trigger |= lasting(event.act.span or clause.span, bearer.role, "", setting)
    if setting.timing == "Before Check" and event.kind in ("Passed", "Failed"):
        trigger["until"] = "action"
    need(setting.constant or setting.sustained or trigger.get("until"), "an effect with no end")
    need(piece.kind not in ("regain_use", "outcome", "redirect", "cancel", "also_at"), _MISPLACED)
    outer = _addressed(draft, Piece(trigger, clause.but(who=bearer), piece.when))
    outer = _aura(draft, replace(piece, clause=clause.but(who=bearer))) if "aura" in outer.fields else outer
    trigger |= {name: outer.fields[name] for name in ("to", "aura") if name in outer.fields}
    return replace(piece, wrappers=(trigger, *wrappers))


def _delayed(draft: Draft, piece: Piece, event: Event) -> Piece:
    setting, who = draft.setting, piece.clause.who
    need(not setting.constant, _MISPLACED)
    if event.kind not in _DUE or setting.timing == event.kind:
        raise missing(f"an effect at the next {event.kind}")
    on_target = setting.aims and (who.role in ("target", "other") or piece.fields.get("toward") == "target")
    if who.role == "other":
        aim_at_the_other(draft, piece.clause)
    need(on_target or who.role in ("self", "anyone") or _is_self(draft), "an unclear subject")
    later = {"later": event.kind, "to": "" if on_target or not setting.aims else "self"}
    piece = piece.but(when=written((event.test,), users_view(setting), setting))
    if who.role == "anyone":
        return replace(piece, wrappers=(later, _secondary(draft, who)))
    to = "" if piece.kind in _WITHOUT_RECIPIENT else "self" if who.role == "self" or not setting.aims else "target"
    return replace(piece.but(to=to), wrappers=(later,))


def _check_duration(draft: Draft, piece: Piece) -> None:
    """The notation has a default for how long anything lasts, but it need not be what the text means."""
    clause, setting = piece.clause, draft.setting
    bound = bool(piece.fields.get("until"))
    if _BONUS in clause.riders:
        need(piece.ongoing and clause.who.role == "self" and not (piece.wrappers or bound), _MISPLACED)
    elif setting.constant and not piece.wrappers:
        need(piece.ongoing and not bound and piece.status not in USED_UP, _MISPLACED)
    elif piece.ongoing and piece.kind not in ("status", "tag", "counted_tag") and not (bound or piece.own):
        # A boss's Hate Multiplier, once raised, stays so.
        enraged = piece.fields.get("modify") == "hate_multiplier" and clause.who.role == "self"
        rides = any(isinstance(one.says, says.Mark) and one.says.mount for one in draft.clauses)
        enraged |= rides
        piece.fields.update({"until": "scene"} if enraged else {})
        need(enraged or (not piece.wrappers and (setting.sustained or setting.reacts)), "an effect with no end")
