"""The GM's authority, which is the same in every game."""

import pytest

from engine.core.errors import Forbidden, Illegal, Refusal
from engine.core.viewer import GM
from tests.kit.bot import rehearse, run, told
from tests.kit.fights import SKIRMISH

CLUB = {"do": "use", "unit": "ogre", "action": "club", "targets": ["knight"]}
OUT_OF_TURN = {"do": "use", "unit": "knight", "action": "run", "square": "B3"}


@pytest.fixture
def game():
    game = rehearse(SKIRMISH)
    game.step({"do": "start"})
    return game


def hp(game, unit):
    return game.table.ruleset.report(game.state, GM)["units"][unit]["hp"]


def player(game):
    return game.table.seats["seat-knight"].viewer


def heard(game, viewer):
    return [event.code for event in told(game.entries[-1][1], viewer)]


def test_undo_takes_back_a_whole_action_with_its_prompts_and_redo_restores_it(game):
    before = game.state
    game.step(CLUB | {"dice": [5, 5], "answers": [{"unit": "monk", "choose": "cover"}]})
    after = game.state
    assert hp(game, "monk") == 40
    run(game, {"do": "undo"})
    assert game.state == before
    assert "rewound" in heard(game, player(game))
    run(game, {"do": "redo"})
    assert game.state == after


def test_undo_skips_chat_and_leaves_seats_alone(game):
    run(game, {"do": "set", "unit": "knight", "hp": 5})
    run(game, {"do": "say", "text": "ouch"})
    run(game, {"do": "assign", "unit": "knight"})
    run(game, {"do": "undo"})
    assert hp(game, "knight") == 60
    assert not player(game).units


def test_a_new_action_ends_redo(game):
    run(game, {"do": "set", "unit": "knight", "hp": 5})
    run(game, {"do": "undo"})
    run(game, {"do": "set", "unit": "knight", "hp": 6})
    with pytest.raises(Refusal, match="nothing to redo"):
        run(game, {"do": "redo"})


@pytest.mark.parametrize("secret", [False, True])
def test_the_gm_sets_the_next_dice_and_the_log_says_so_unless_in_secret(game, secret):
    run(game, {"do": "set_dice", "faces": "６、6", "secret": secret})
    assert ("set_dice" in heard(game, player(game))) is not secret
    game.step(CLUB)
    assert hp(game, "knight") == 28
    assert game.table.set_faces == ()


def test_the_gm_changes_the_last_roll_as_often_as_needed(game):
    game.step(CLUB | {"dice": [5, 5]})
    for faces, left in (([1, 2], 37), ([6, 6], 28)):
        game.step({"do": "amend_roll", "faces": faces})
        assert hp(game, "knight") == left
    run(game, {"do": "undo"})
    assert hp(game, "knight") == 60


def test_a_die_with_no_face_is_rolled_again(game):
    game.step(CLUB | {"dice": [1, 1]})
    results = set()
    for _ in range(8):
        game.step({"do": "amend_roll", "faces": [6, ""]})
        results.add(hp(game, "knight"))
    assert len(results) > 1
    assert results <= set(range(28, 34))


def test_a_roll_cannot_be_changed_once_play_has_moved_on(game):
    game.step(CLUB)
    run(game, {"do": "set", "unit": "monk", "hp": 5})
    with pytest.raises(Refusal, match="moved on"):
        run(game, {"do": "amend_roll"})


def test_the_gm_forces_a_refused_action_and_the_log_says_so(game):
    with pytest.raises(Illegal):
        run(game, OUT_OF_TURN)
    run(game, OUT_OF_TURN | {"force": True})
    assert "forced" in heard(game, player(game))


def test_players_force_only_where_the_table_allows_it(game):
    with pytest.raises(Forbidden):
        run(game, OUT_OF_TURN | {"force": True}, player(game))
    run(game, {"do": "configure_table", "players_may_force": True})
    with pytest.raises(Forbidden):
        run(game, CLUB | {"force": True}, player(game))
    run(game, OUT_OF_TURN | {"force": True}, player(game))
    assert "forced" in heard(game, GM)


def test_proceed_passes_only_the_prompts_that_were_seen(game):
    run(game, CLUB)
    with pytest.raises(Refusal, match="no longer open"):
        run(game, {"do": "proceed", "prompts": ["0-0"]})
    run(game, {"do": "proceed"})
    assert hp(game, "knight") < 60


@pytest.mark.parametrize("rerolls", [False, True])
def test_the_dice_that_the_gm_left_alone_wait_for_a_prompt_that_the_change_opens(rerolls):
    knight = SKIRMISH["units"]["knight"] | {"initiative": 20, "fate": 1}
    game = rehearse(SKIRMISH | {"units": SKIRMISH["units"] | {"knight": knight}})
    game.step({"do": "start"})
    strike = {"do": "use", "unit": "knight", "action": "basic_weapon_attack", "targets": ["ogre"]}
    game.step(strike | {"brisk": True, "dice": [6, 6, 1, 2, 5]})
    before = hp(game, "ogre")
    run(game, {"do": "amend_roll", "faces": [1, 2, 1, 2, 5]})
    (prompt,) = game.state.flow.prompts
    answer = {"choose": "fate_reroll", "dice": [4, 4]} if rerolls else {"dice": []}
    game.step({"do": "answer", "prompt": prompt.id} | answer)
    assert (hp(game, "ogre"), game.table.kept_dice) == (before, None)
    assert before == 8317 - 8 - 5
