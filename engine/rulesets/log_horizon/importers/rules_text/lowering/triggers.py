"""An effect with an event: a trigger, a delay, or a modifier that holds only then."""

from dataclasses import replace

from engine.core.reading import Json
from engine.rulesets.log_horizon.importers.rules_text.lowering.conditions import (
    bearers_view,
    both,
    checks_of,
    conditions_of,
    near,
    of_action,
    users_view,
    whom,
    written,
)
from engine.rulesets.log_horizon.importers.rules_text.lowering.draft import Draft
from engine.rulesets.log_horizon.importers.rules_text.lowering.happenings import (
    DODGES,
    MOVE_WORDS,
    crossing,
    happening_of,
)
from engine.rulesets.log_horizon.importers.rules_text.lowering.numbers import CHECKS
from engine.rulesets.log_horizon.importers.rules_text.lowering.piece import Piece
from engine.rulesets.log_horizon.importers.rules_text.lowering.recipients import (
    WITHOUT_RECIPIENT,
    addressed,
    aura,
    is_of_the_picked,
    is_self,
    secondary,
)
from engine.rulesets.log_horizon.importers.rules_text.lowering.spans import lasting
from engine.rulesets.log_horizon.importers.rules_text.lowering.usage import aim_at_the_other
from engine.rulesets.log_horizon.importers.rules_text.passes.references import MOMENTS
from engine.rulesets.log_horizon.importers.rules_text.setting import MISPLACED, UNCLEAR, missing, need, supported
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import (
    SOMEONE,
    USER,
    Event,
    Happened,
    Party,
    Rider,
    all_of,
    is_a_blow,
    negated,
)
from engine.rulesets.log_horizon.importers.rules_text.tree.statements import UsedOn

_DUE = ("Turn End", "Cleanup", "Setup")
_UNDONE = (("status", "Gains"), ("move", "Moves"))
_OF_A_SKILL = ("regain_use", "outcome", "redirect", "cancel", "also_at")


def narrowed(draft: Draft, piece: Piece, event: Event) -> Piece | None:
    """ "When it takes Cold damage its Defense is 0" is no trigger, but a modifier with a condition."""
    clause, setting = piece.clause, draft.setting
    if not piece.ongoing or piece.kind in ("status", "tag") or event.who.role != clause.who.role or event.late:
        return None
    if clause.limit or clause.later:
        return None
    view, stat = bearers_view(clause.who.role), getattr(clause.says, "stat", "")
    tested = written((event.test,), {"target": "Target", **view}, setting)
    match event.kind:
        case "Suffers" if stat in ("physical_defense", "magic_defense", "damage_taken"):
            return piece.only(both(of_action(event.act, view, setting, "Damage"), tested))
        case "Hit" | "Targeted" if stat in DODGES and not (clause.span or event.words):
            return piece.only(both(of_action(event.act, view, setting), tested))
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


def triggered(draft: Draft, piece: Piece, event: Event) -> Piece:
    clause, setting, who = piece.clause, draft.setting, piece.clause.who
    standing = setting.constant or setting.sustained or event.which == "each"
    if event.kind in MOMENTS and (not standing or event.which == "this"):
        return _delayed(draft, piece, event)
    if event.late:
        plain = event.who == USER and event.kind not in (*MOMENTS, "Falls To") and not clause.later
        supported(plain, "an answer at the end of the Main Process")
        again = Happened("self", event.but(test=None, late=False), "turn", 2)
        event, clause = event.but(test=all_of(event.test, negated(again))), clause.but(later=Event("Turn End"))
    # "At the end of the Main Process" would be each one's own.
    anyones = who.role == "anyone" and event.who.role != "anyone"
    need(not (anyones and setting.constant) or event.kind not in ("Turn Start", "Turn End"), MISPLACED)
    if event.who.role == "anyone":
        return _watching(draft, piece, event)
    bearer = event.who if event.who != SOMEONE else who if who.role in ("self", "target") else Party("self")
    supported(bearer in (Party("self"), Party("target")), "a trigger on a third party")
    trigger: Json = {"on": happening_of(event)[0], "only": conditions_of(event, bearers_view(bearer.role), setting)}
    trigger |= {"only": both(trigger["only"], crossing(event)), "limit": clause.limit}
    wrappers: tuple[Json, ...] = ()
    if clause.later:
        need(who.role in (bearer.role, "other"), UNCLEAR)
        supported(clause.later.kind in _DUE, f"an effect at the next {clause.later.kind}")
        to = "target" * (who.role == "other")
        wrappers, piece = ({"later": clause.later.kind, "to": to},), piece.but(**{"to": to} if to else {})
    elif who.role == "anyone":
        wrappers = (secondary(draft, who),)
        if event.kind == "Moves" and piece.fields.get("toward") == "self":
            # Those who are taken along follow from where the move began.
            trigger["on"], wrappers, piece = "Moved", (wrappers[0] | {"around": "start"},), piece.but(forced=True)
        piece = piece.but(to="target") if is_of_the_picked(piece) else piece
    elif who.role != bearer.role:
        need(
            who.role == "other" or (who.role == "target" and not setting.aims and is_a_blow(event)),
            UNCLEAR,
        )
        piece = piece.but(to="target")
    if event.act.span or not piece.ongoing:
        trigger |= lasting(event.act.span or clause.span, bearer.role, "", setting)
    if setting.timing == "Before Check" and event.kind in ("Passed", "Failed"):
        trigger["until"] = "action"
    always = setting.constant or Rider("Bonus") in clause.riders
    need(always or setting.sustained or trigger.get("until"), "an effect with no end")
    need(piece.kind not in _OF_A_SKILL or (piece.fields.get("cancel"), event.kind) in _UNDONE, MISPLACED)
    outer = addressed(draft, Piece(trigger, clause.but(who=bearer), piece.when))
    outer = aura(draft, replace(piece, clause=clause.but(who=bearer))) if "aura" in outer.fields else outer
    trigger |= {name: outer.fields[name] for name in ("to", "aura") if name in outer.fields}
    return replace(piece, wrappers=(trigger, *wrappers))


def _watching(draft: Draft, piece: Piece, event: Event) -> Piece:
    """A Constant skill's answer to what happens to others. The Target is that one, or else its other party."""
    clause, setting, who, watched = piece.clause, draft.setting, piece.clause.who, event.who
    described = not (watched.aim or watched.count or event.act.test or event.act.span or clause.later)
    supported(setting.constant and described and event.kind != "Falls To", "a trigger on a third party")
    need(who in (USER, watched, Party("other")) and piece.kind not in _OF_A_SKILL, UNCLEAR)
    need(piece.ongoing or not clause.span, MISPLACED)
    others = watched if watched.side else watched.but(besides=watched.besides or "self")
    trigger = {"on": happening_of(event)[0], "watch": both(whom(others, setting), near(watched))}
    trigger["watch"] = both(trigger["watch"], "Target: Summoned" * (watched.side == "minion"))
    only = conditions_of(event, {"self": "Self", "anyone": "Target"}, setting)
    fields = {"only": only, "culprit": who.role == "other", "limit": clause.limit}
    return replace(piece.but(to="target" * (who != USER)), wrappers=(trigger | fields,))


def _delayed(draft: Draft, piece: Piece, event: Event) -> Piece:
    setting, who = draft.setting, piece.clause.who
    need(not setting.constant, MISPLACED)
    moment: str = event.kind
    if event.words == ("next",):
        need(event.who.role in ("self", who.role), UNCLEAR)
        moment = "Next Turn" if event.who.role == "self" else "Their Turn"
    elif event.kind not in _DUE or setting.timing == event.kind:
        raise missing(f"an effect at the next {event.kind}")
    if who.role == "other" and setting.timing in ("Before Check", "After Check") and not setting.aims:
        used = [one.says.event.words for one in draft.earlier if isinstance(one.says, UsedOn)]
        need(used and used[0] and set(used[0]) <= DODGES and not event.test, UNCLEAR)
        return replace(piece, wrappers=({"later": moment, "to": "attacker"},))
    on_target = setting.aims and (who.role in ("target", "other") or piece.fields.get("toward") == "target")
    if who.role == "other":
        aim_at_the_other(draft, piece.clause)
    need(on_target or who.role in ("self", "anyone") or is_self(draft), UNCLEAR)
    later = {"later": moment, "to": "" if on_target or not setting.aims else "self"}
    piece = piece.but(when=written((event.test,), users_view(setting), setting))
    if who.role == "anyone":
        return replace(piece, wrappers=(later, secondary(draft, who)))
    to = "" if piece.kind in WITHOUT_RECIPIENT else "self" if who.role == "self" or not setting.aims else "target"
    return replace(piece.but(to=to), wrappers=(later,))
