"""Who receives an effect: the user, the targets, secondary targets or those in an aura."""

from dataclasses import replace
from functools import reduce

from engine.core.reading import Json
from engine.rulesets.log_horizon.importers.rules_text.lowering.conditions import (
    bearers_view,
    both,
    near,
    side_of,
    whom,
    written,
)
from engine.rulesets.log_horizon.importers.rules_text.lowering.draft import Draft
from engine.rulesets.log_horizon.importers.rules_text.lowering.piece import Piece
from engine.rulesets.log_horizon.importers.rules_text.lowering.usage import aim_at_the_other
from engine.rulesets.log_horizon.importers.rules_text.setting import (
    DANGLING,
    MISPLACED,
    UNCLEAR,
    need,
    supported,
)
from engine.rulesets.log_horizon.importers.rules_text.tree import statements as says
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import (
    Party,
    Place,
)
from engine.rulesets.log_horizon.model.block import Target
from engine.rulesets.log_horizon.model.statuses import BAD

WITHOUT_RECIPIENT = ("regain_use", "redirect", "outcome", "summon", "cancel", "also_at")

_BETTER_LOW = ("hate_cost", "exhaustion_roll", "damage_taken")


def addressed(draft: Draft, piece: Piece) -> Piece:
    """For an effect of the skill itself."""
    clause, setting, who = piece.clause, draft.setting, piece.clause.who
    if piece.kind in WITHOUT_RECIPIENT:
        return piece
    if piece.own:
        theirs = isinstance(clause.says, says.Change) and clause.says.against
        need(theirs or who.role == "self", UNCLEAR)
        return piece.but(to="target") if theirs else piece
    if who.role == "anyone" and not setting.constant:
        return replace(piece.but(to="target" * is_of_the_picked(piece)), wrappers=(secondary(draft, who),))
    if setting.constant:
        return piece if who.role == "self" or (who.role == "target" and is_self(draft)) else aura(draft, piece)
    struck = who.role == "other" or (who.role == "target" and "target" not in setting.block)
    if struck and setting.timing == "Damage Roll" and not setting.aims:
        # It adds to the attack that it answers.
        trigger = {"on": "Deals Damage", "until": "action", "only": both("Event: Main Damage", whom(who, setting))}
        return replace(piece.but(to="target"), wrappers=(trigger,))
    if who.role == "other" and setting.reacts and not setting.aims and setting.timing != "Damage Roll":
        suffered = [one.says.event.kind for one in draft.earlier if isinstance(one.says, says.UsedOn)]
        need(suffered and set(suffered) <= {"Hit", "Suffers", "Damaged"}, UNCLEAR)
        return piece.but(to="attacker")
    if who.role == "other" and not setting.attacks:
        aim_at_the_other(draft, clause)
    if who.role == "self" or is_self(draft):
        need(who.role == "self" or "target" in setting.block, "no target to speak of")
        return piece.but(to="self") if setting.aims or piece.kind == "damage" else piece
    need(not who.count or setting.target in ("Single", f"{who.count} targets"), UNCLEAR)
    piece = replace(piece, when=both(piece.when, whom(who, setting), near(who)))
    return piece.but(to="target") if piece.kind == "move" or (piece.ongoing and piece.kind != "status") else piece


def is_of_the_picked(piece: Piece) -> bool:
    """A move is the user's unless it says otherwise, and the user's is the one that goes to a secondary target."""
    toward = getattr(piece.clause.says, "toward", "")
    supported(toward not in ("target", "other"), "a secondary target that goes to the first")
    return piece.kind == "move" and toward != "anyone"


def is_self(draft: Draft) -> bool:
    need(draft.setting.aims or "target" in draft.setting.block, "no target to speak of")
    return not draft.setting.aims


def secondary(draft: Draft, who: Party) -> Json:
    centre = who.place.centre if who.place else who.centre
    need(centre == "self" or (centre == "target" and draft.setting.aims), UNCLEAR)
    need(not draft.setting.reacts or "Primary" not in str(who.test), UNCLEAR)
    return _picked(draft, who) | {"around": "target" * (centre == "target")}


def _picked(draft: Draft, who: Party) -> Json:
    if who.besides == "target":
        others = both(whom(who.but(besides="self"), draft.setting), "not Target: Primary")
        return _picked(draft, who.but(besides="")) | {"only": others}
    only = whom(who, draft.setting)
    if who.aim and who.met:
        need(any(isinstance(one.says, says.Move) for one in draft.clauses), DANGLING)
        passed = who.met == "on the way"
        shape = who.aim.target.replace("Area", "Wide 20") if passed else who.aim.target
        reach = "20 Sq" if shape == "Single" and passed else "Close"
        return {"secondary": shape, "range": reach, "only": both("Target: Passed" * passed, only)}
    if who.aim:
        need(who.aim.target and who.aim.range and who.place is None, MISPLACED)
        return {"secondary": who.aim.target, "range": who.aim.range, "only": only}
    # In a skill with targets, "an opponent" may well be one of those.
    need(who.place or ((who.side or who.test) and not draft.setting.aims), UNCLEAR)
    only = both(only, "Target: Summoned" * (who.side == "minion" and not who.count))
    place = who.place or Place()
    squares = 20 if place.farthest is None else place.farthest
    only = both(only or "not Target: Self", f"Distance >= {place.nearest}" * bool(place.nearest))
    if who.count:
        return {"secondary": f"{who.count} targets", "range": f"{squares} Sq", "only": only}
    return {"secondary": f"Wide {squares} (All)", "range": "Close", "only": only}


def _harms(piece: Piece) -> bool:
    amount = str(piece.fields.get("by", piece.fields.get("bonus_damage", "")))
    worse = piece.kind in ("damage", "forbid") or piece.status in (*BAD, "Weakness")
    worse |= not {"Flying", "Hidden", "Regen", "Barrier", "Cancel"}.isdisjoint(piece.fields.get("immune", ()))
    return worse or amount.startswith("-") != (piece.kind == "hate" or piece.fields.get("modify") in _BETTER_LOW)


def aura(draft: Draft, piece: Piece) -> Piece:
    """Those whom a Constant skill picks are its bearer's side, unless it is bad for them."""
    who, setting = piece.clause.who, draft.setting
    if who.role == "target":
        shape = Target.of(setting.target)
        need(shape.kind in ("Area", "Wide") and setting.target.endswith("(Pick)"), MISPLACED)
        need(setting.block.get("range", "Close") == "Close", MISPLACED)
        reach = int(str(shape.size)) if shape.kind == "Wide" else 0
        parties = [who, *draft.reaches]
    else:
        place = who.place or Place()
        need((who.place or who.side) and place.centre == "self", MISPLACED)
        need(not (who.aim or who.count or place.nearest), MISPLACED)
        reach, parties = 99 if place.farthest is None else place.farthest, [who]
    piece = piece.only("Self: Summoned") if any(party.side == "minion" for party in parties) else piece
    need(setting.of_an_enemy or all(party.side not in ("pc", "enemy") for party in parties), UNCLEAR)
    side = next((side for party in parties if (side := side_of(party, setting))), "foe" if _harms(piece) else "friend")
    to = "opponents" if side == "foe" else "allies" if any(party.besides for party in parties) else "party"
    tests = (written((party.test,), bearers_view(""), setting) for party in parties)
    return reduce(Piece.only, tests, piece).but(to=to, aura=reach)
