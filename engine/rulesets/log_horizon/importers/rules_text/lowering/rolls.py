"""Dice that the text has someone roll, other than for a check or for damage."""

import re
from dataclasses import replace

from engine.rulesets.log_horizon.importers.rules_text.lowering.conditions import both, users_view, written
from engine.rulesets.log_horizon.importers.rules_text.lowering.draft import Draft
from engine.rulesets.log_horizon.importers.rules_text.lowering.effects import reads_a_roll
from engine.rulesets.log_horizon.importers.rules_text.lowering.piece import Piece
from engine.rulesets.log_horizon.importers.rules_text.setting import DANGLING, need, supported
from engine.rulesets.log_horizon.importers.rules_text.tree import statements as says
from engine.rulesets.log_horizon.importers.rules_text.tree.clauses import Clause
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import Compare, Joined, Rider, Test

_DICE = re.compile(r"\b\dD\b")


def _last_roll(draft: Draft) -> tuple[str, str]:
    """Who rolls, and what."""
    rolls = [(one.who.role, one.says.dice) for one in draft.earlier if isinstance(one.says, says.Rolls)]
    return rolls[-1] if rolls else ("", "")


def tests_of_rolls(draft: Draft, tests: list[Test]) -> tuple[list[Test], list[Test]]:
    """Those of the action as a whole, and those of a roll that each target makes."""
    roller, dice = _last_roll(draft)
    of_a_roll = [test for test in tests if reads_a_roll(Clause(says.Rolls(dice), tests=(test,)))]
    if roller == "target":
        return [test for test in tests if test not in of_a_roll], of_a_roll
    return [_as_a_rider(test, dice) for test in tests], []


def _as_a_rider(test: Test, dice: str) -> Test:
    """The user's roll is made once for the whole action, and only a rider reads it."""
    match test:
        case Joined(_, parts):
            return test.but(parts=tuple(_as_a_rider(part, dice) for part in parts))
        case Compare("Rolled", sign, face):
            need(dice, DANGLING)
            supported(isinstance(face, str) and face.isdecimal(), "the user's roll against a figure")
            number = int(str(face)) + (sign == ">") - (sign == "<")
            return Rider(f"{dice}: " + {">": f"{number}+", "<": f"1-{number}", "=": str(number)}[sign[0]])
    return test


def _as_rolled(draft: Draft, test: Test) -> str:
    if isinstance(test, Rider) and (found := re.fullmatch(r"\dD: (\d+)(\+|-(\d+))?", test.name)):
        return both(f"Rolled >= {found[1]}", "" if found[2] == "+" else f"Rolled <= {found[3] or found[1]}")
    return written((test,), users_view(draft.setting), draft.setting)


def rolled(draft: Draft, piece: Piece, tests: list[Test]) -> Piece:
    """Inside the roll that its tests or its amount read. A formula can neither multiply dice nor roll a distance."""
    role, (roller, dice) = piece.clause.who.role, _last_roll(draft)
    amount = str(piece.fields[piece.kind])
    multiplied = piece.kind in ("damage", "heal", "status") and re.search(r"D\)? [x/] ", amount)
    if (multiplied or piece.kind == "move") and len(found := _DICE.findall(amount)) == 1:
        # One roll for all the targets would have to be the user's.
        supported(not tests and (role == "self" or draft.setting.target == "Single"), "multiplying dice")
        roller, dice, piece = role, found[0], piece.but(**{piece.kind: _DICE.sub("Rolled", amount)})
    if not tests and "Rolled" not in str(piece.fields):
        return piece
    need(dice, DANGLING)
    fits = role == roller and (role == "self" or draft.setting.aims)
    supported(fits and not (piece.own or piece.clause.avoided_by), "a price or a roll for that party")
    supported(
        piece.kind != "damage" or piece.fields["type"] == "direct", "a Damage Roll that waits for a price or a roll"
    )
    piece = piece.but(when=both(piece.fields.get("when", ""), *(_as_rolled(draft, test) for test in tests)))
    # Only those whom the text had roll.
    rollers = [one.tests for one in draft.earlier if isinstance(one.says, says.Rolls)]
    whose = written(rollers[-1] if rollers else (), users_view(draft.setting), draft.setting)
    piece = replace(piece, when=both(piece.when, whose))
    gate = {"roll_each": dice, "to": "self" * (role == "self" and draft.setting.aims)}
    return replace(piece, wrappers=(*piece.wrappers, gate))
