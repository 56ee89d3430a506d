import pickle

import pytest

from engine.core import limits
from engine.core.errors import Unreadable
from engine.rulesets.log_horizon.model.conditions import Comparison, Condition, DiceRider, Has, Joined, Rider
from engine.rulesets.log_horizon.model.formulas import Formula

TOP, MINOR, FATE = Rider("Hate Top"), Rider("Minor"), Rider("Fate", 12)


@pytest.mark.parametrize(
    ("text", "clause"),
    [
        ("Hate Top or Minor and Fate 12", Joined("or", (TOP, Joined("and", (MINOR, FATE))))),
        ("（hate_top OR minor）＆ Ｆａｔｅ:12", Joined("and", (Joined("or", (TOP, MINOR)), FATE))),
        ("not Hate Top and Minor", Joined("and", (Joined("not", (TOP,)), MINOR))),
        ("not〔Hate Top & [ Minor ]〕", Joined("not", (Joined("and", (TOP, MINOR)),))),
        ("(" * 96 + "Hate Top" + ")" * 96, TOP),
        ("Target: Orc, Sand Worm, not Knot", Has("Target", ("Orc", "Sand Worm", "not Knot"))),
        ("Choice: Blast (hot or cold) or Minor", Joined("or", (Rider("Choice", word="Blast (hot or cold)"), MINOR))),
        ("Minor and Choice: a) salt and ash", Joined("and", (MINOR, Rider("Choice", word="a) salt and ash")))),
        ("Extra (Accuracy", Rider("Extra", word="accuracy")),
        ("(Fate 12", FATE),
        ("[Hate Top}", TOP),
        ("2D: 10 or above or 1D: 3 or below", Joined("or", (DiceRider(2, 10, limits.NUMBER), DiceRider(1, 1, 3)))),
        ("(SR + 1) x 2 >= (Hate)", Comparison(Formula.of("(SR + 1) x 2"), ">=", Formula.of("(Hate)"))),
    ],
)
def test_a_condition_is_read(text, clause):
    assert Condition.of(text).clause == clause


@pytest.mark.parametrize(
    ("text", "blamed"),
    [
        ("Minor and (Hat Top or Fate 1)", "Hat Top"),
        ("Minor and", "Minor and"),
        ("not", "not"),
        ("(", "("),
        ("Minor)", "Minor)"),
        ("(Minor) Fate 1", "(Minor) Fate 1"),
        ("Minor or Hat > 2", "Hat"),
    ],
)
def test_a_refusal_names_the_part_at_fault(text, blamed):
    with pytest.raises(Unreadable) as refused:
        Condition.of(text)
    assert str(refused.value).startswith(f"“{blamed}” is not a")


def test_a_condition_knows_its_riders_and_whether_it_reads_the_target():
    condition = Condition.of("Fate 12 and not (Minor or Count(Scene: Target Dummy) > 0)")
    assert condition.riders() == (FATE, MINOR)
    assert condition.mentions("Bonus", "Minor") and not condition.mentions("Bonus")
    assert not condition.reads_target
    assert Condition.of("Minor or 2 < Target Hate").reads_target


def test_a_text_is_read_once_and_can_be_sent_to_another_process():
    condition = Condition.of("Target Hate >= SR + 1")
    assert Condition.of("Target Hate >= SR + 1") is condition
    assert pickle.loads(pickle.dumps(condition)).clause == condition.clause


@pytest.mark.parametrize(
    ("written", "rewarded"),
    [
        ("Fate 1", True),
        ("not CR 11 and Fate 1", True),
        ("not Fate 1", False),
        ("SR 2 and not (Fate 1 or CR 11)", False),
    ],
)
def test_only_what_needs_a_rider_is_its_reward(written, rewarded):
    (rider,) = Condition.of("Fate 1").riders()
    assert Condition.of(written).rewards(rider) == rewarded
