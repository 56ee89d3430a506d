"""In every game: the log says what a correction changed, and a decided fight can be ended from the bar."""

import json

import pytest

from engine.core.errors import Forbidden
from engine.core.shipped import unmarked
from engine.core.viewer import GM
from tests.engine.table.games import in_every_game
from tests.kit.bot import view


@in_every_game
@pytest.mark.parametrize("by_player", [False, True])
def test_a_correction_is_logged_with_both_values(game, by_player):
    before = game.hp()
    game.do("set", game.player if by_player else "gm", unit=game.pc, hp=before - 1)
    for seat in ("gm", f"seat-{game.friend}"):
        assert f"{before} → {before - 1}" in game.heard(seat)[0]


@in_every_game
def test_players_are_not_told_an_enemys_figures(game):
    before = game.hp(game.enemy)
    game.do("set", unit=game.enemy, hp=before - 1)
    assert f"{before} → {before - 1}" in game.heard("gm")[0]
    assert not any(map(str.isdigit, "".join(game.heard())))


@pytest.mark.parametrize(
    ("game", "do", "fields"),
    [
        ("log-horizon", "edit", {"fields": {"name": "Grub", "hp": 77}}),
        ("ranks", "edit", {"sheet": {"name": "Grub", "hp": 77}}),
        ("speedy", "edit", {"sheet": {"name": "Grub", "hp": 77}}),
        ("fanwar", "set", {"name": "Grub", "max_hp": 77}),
    ],
    indirect=["game"],
)
def test_of_an_enemys_edit_players_read_what_they_can_see(game, do, fields):
    game.do(do, unit=game.enemy, **fields)
    assert "→ 77" in game.heard("gm")[0]
    assert "→ Grub" in game.heard()[0]
    assert "77" not in game.heard()[0]


@in_every_game
def test_a_removal_is_logged(game):
    name = game.units()[game.enemy]["name"]
    game.do("remove", units=[game.enemy])
    assert unmarked(name) in game.heard()[0]


@pytest.mark.parametrize(
    ("game", "hiding"), [("log-horizon", {"statuses": ["Hidden"]}), ("fanwar", {"hidden": True})], indirect=["game"]
)
def test_players_hear_nothing_of_the_unseen(game, hiding):
    game.do("set", unit=game.enemy, **hiding)
    for do, fields in (("set", {"unit": game.enemy, "hp": 1}), ("remove", {"units": [game.enemy]})):
        game.do(do, **fields)
        assert game.heard("gm")
        assert not game.heard()


def test_a_log_horizon_player_sets_their_own_counters_and_no_more(game):
    game.do("set", game.player, unit=game.pc, hate=3, fate=4, barrier=5)
    unit = game.units()[game.pc]
    assert (unit["hate"], unit["fate"], len(game.heard("gm"))) == (3, 4, 3)
    assert "Barrier: 5" in unit["statuses"]
    for fields in ({"attack": 9}, {"rank": 9}, {"statuses": []}, {"at": "A1"}, {"gm_fate": 9}, {"unit": game.friend}):
        with pytest.raises(Forbidden):
            game.do("set", game.player, **{"unit": game.pc, "hp": 1} | fields)


@in_every_game
@pytest.mark.parametrize("side", ["party", "enemy"])
def test_end_the_fight_is_on_the_gms_bar_once_a_side_is_down(game, side):
    def offered(viewer):
        return "end_fight" in [json.loads(button.act).get("do") for button in view(game.rehearsal, viewer).bar.controls]

    game.rehearsal.step({"do": "start"})
    assert not offered(GM)
    for name, unit in game.units().items():
        if unit["side"] == side:
            game.rehearsal.step({"do": "set", "unit": name, "hp": -30 if game.demo["ruleset"] == "speedy" else 0})
    assert offered(GM)
    assert not offered(game.table.seats[game.player].viewer)
