"""Outside a fight, one player's open question holds up nobody else."""

import pytest

from engine.rulesets.log_horizon.ruleset import RULESET

FAILS, PASSES = [1, 2], [6, 6]


@pytest.fixture
def pair(group):
    group.ready("Sorcerer", by="bo")
    for unit in ("hild", "ysolde"):
        group.do("set", unit=unit, fate=1)
    return group


def asked(group):
    return sorted((prompt.unit, prompt.default) for prompt in RULESET.prompts(group.state))


def answer(group, by, choose, **fields):
    prompt = next(one for one in RULESET.project(group.state, group.viewer(by)).prompts if choose in one.choices)
    return group.do("answer", by=by, prompt=prompt.id, choose=choose, **fields)


def ponder(group):
    group.do("check", by="ann", unit="hild", attribute="knowledge", difficulty=12, dice=FAILS)
    assert asked(group) == [("hild", "pass")]


def test_the_others_roll_a_called_check_while_one_ponders_a_reroll(pair):
    pair.do("ask_check", units=["hild", "ysolde"], attribute="athletics", difficulty=12)
    waiting = RULESET.project(pair.state, pair.viewer("bo")).prompts
    answer(pair, "ann", "roll", dice=FAILS)
    assert RULESET.project(pair.state, pair.viewer("bo")).prompts == waiting
    answer(pair, "bo", "roll", dice=FAILS)
    assert asked(pair) == [("hild", "pass"), ("ysolde", "pass")]
    assert answer(pair, "ann", "fate_reroll", dice=PASSES).startswith("Hild: Athletics")
    assert answer(pair, "bo", "pass").startswith("Ysolde: Athletics")
    assert (asked(pair), pair["hild"].fate, pair["ysolde"].fate, pair.state.aside) == ([], 0, 1, ())


@pytest.mark.parametrize(
    ("do", "fields", "told"),
    [
        ("check", {"by": "bo", "unit": "ysolde", "attribute": "operate", "dice": PASSES}, "Critical"),
        ("gather", {"by": "bo", "unit": "ysolde", "attribute": "operate", "dice": PASSES}, "Bells"),
        ("use", {"by": "bo", "unit": "ysolde", "action": "sing"}, "Ysolde uses Sing"),
        ("say", {"by": "bo", "text": "PCT1", "dice": [6]}, "Ysolde: Fatigue"),
        ("exhaust", {"table": "Stamina", "units": ["ysolde"], "dice": [6]}, "Ysolde: Fatigue"),
        ("build_enemy", {"type": "Spear"}, "is on the board"),
    ],
)
def test_play_goes_on_beside_an_open_question(pair, do, fields, told):
    pair.do("open_inquiry", topic="The beast", units=["ysolde"], findings=[{"text": "Bells"}])
    pair.do("hand_out", units=["hild", "ysolde"], name="Sing")
    ponder(pair)
    assert told in pair.do(do, **fields)
    assert [prompt.unit for prompt in pair.state.flow.prompts] == ["hild"]
    assert "Critical" in answer(pair, "ann", "fate_reroll", dice=PASSES)


def test_ones_own_question_comes_first_and_the_buttons_say_so(pair):
    pair.do("hand_out", units=["hild", "ysolde"], name="Sing")
    ponder(pair)
    assert pair.refused("use", by="ann", unit="hild", action="sing") == "question_open"
    assert pair.refused("check", by="ann", unit="hild", attribute="operate") == "question_open"
    bars = (RULESET.project(pair.state, pair.viewer(seat)).bar for seat in ("ann", "bo"))
    sing = [next(one for one in (*bar.offers, *bar.more) if '"sing"' in one.act) for bar in bars]
    assert [button.why_not is None for button in sing] == [False, True]


def test_a_fate_point_is_not_spent_on_two_rolls(pair):
    pair.do("set", unit="hild", fate=2)
    pair.do("check", by="ann", unit="hild", attribute="knowledge", difficulty=20, fate_dice=1, dice=[1, 2, 3])
    pair.do("ask_check", units=["hild"], attribute="athletics", difficulty=20)
    answer(pair, "ann", "fate_die", dice=[1, 2, 3])
    assert (asked(pair), pair["hild"].fate) == ([], 0)


@pytest.mark.parametrize(
    ("do", "fields", "left"), [("abandon", {}, []), ("remove", {"units": ["hild"]}, [("ysolde", "pass")])]
)
def test_the_gm_can_drop_what_is_paused(pair, do, fields, left):
    ponder(pair)
    pair.do("check", by="bo", unit="ysolde", attribute="knowledge", difficulty=12, dice=FAILS)
    pair.do(do, **fields)
    assert asked(pair) == left
