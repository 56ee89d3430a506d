import pytest

from engine.core import limits
from engine.rulesets.log_horizon.model.formulas import Amount, Formula

FIGURES = {("attack", False): 7, ("SR", False): 2, ("Hate", False): 0, ("Hate", True): 5}


def lookup(name, of_target):
    return FIGURES[name, of_target]


@pytest.mark.parametrize(
    ("text", "flat", "dice"),
    [
        ("Attack + (SR + 1)D", 7, 3),
        ("10 - SR - 2D + D", 8, -1),
        ("-(Attack + [SR]D6)", -7, -2),
        ("0 - SR + 0", -2, 0),
        ("(SR - Attack)D", 0, 0),
        ("7 + 0D", 7, 0),
        ("Attack / SR + Attack / Hate + 0 x SR", 3, 0),
        ("min(Target's Hate, 3) x max(1, SR)", 6, 0),
        ("9999999 x Attack", limits.NUMBER, 0),
    ],
)
def test_a_formula_comes_to_an_amount(text, flat, dice):
    formula = Formula.of(text)
    assert formula.amount(lookup) == Amount(flat, dice)
    assert formula.number(lookup) == flat + 3 * dice


@pytest.mark.parametrize(
    ("text", "reads", "reads_target"),
    [
        ("Attack Power + (sr)D", {("attack", False), ("SR", False)}, False),
        ("Targets x 2", {("Targets", False)}, False),
        ("Target STR", {("STR", True)}, True),
        ("Distance", {("Distance", False)}, True),
        ("Count(Scene: Target Dummy)", {("count(scene:targetdummy)", False)}, False),
        ("Target Cancel(Flame)", {("cancel(flame)", True)}, True),
    ],
)
def test_a_formula_knows_what_it_reads(text, reads, reads_target):
    formula = Formula.of(text)
    assert (formula.reads, formula.reads_target, formula.constant) == (reads, reads_target, None)


def test_a_constant_is_worked_out_once_and_stored_as_it_was_written():
    formula = Formula.of("2 x 3 + (1 + 1)D")
    assert formula.amount(lookup) is formula.constant
    assert formula.constant == Amount(6, 2)
    assert [Formula.of(text).written() for text in ("-5", "+5", "05", "2 + 3")] == [-5, "+5", "05", "2 + 3"]
