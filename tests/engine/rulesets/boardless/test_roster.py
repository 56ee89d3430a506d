"""Ids, removal, what is known of a unit, and what undo leaves alone."""

import json

import pytest

from engine.core import saves
from engine.core.registry import find
from engine.core.viewer import GM, Viewer
from engine.simulation.fight import Fight
from tests.engine.rulesets.boardless.game import Game
from tests.engine.rulesets.boardless.test_choices import moves

both = pytest.mark.parametrize("name", ["ranks", "speedy"])
UNITS = {"ann": {"hp": 30}, "bob": {"hp": 30}, "orc": {"side": "enemy", "hp": 8317}}


@both
@pytest.mark.parametrize("again", [{"do": "add", "name": "Orc"}, {"do": "add", "sheet": {"name": "ＯＲＣ"}}])
def test_a_removed_units_id_is_not_used_again(name, again):
    game = Game(name, UNITS).do("remove", unit="orc").do(again["do"], **{k: v for k, v in again.items() if k != "do"})
    (added,) = game.state.units.keys() - UNITS.keys()
    game.do("duplicate", unit=added)
    (copy,) = game.state.units.keys() - {*UNITS, added}
    game.do("undo").do("duplicate", unit=added)
    assert len(game.state.units.keys() - {*UNITS, added, copy}) == 1
    assert "orc" not in game.state.units


@both
def test_nothing_points_at_a_unit_that_is_removed_at_any_moment(name):
    ruleset = find(name)
    fight = Fight.of(ruleset.demo(), 2)
    for _ in moves(fight, 2, limit=40):
        for unit in fight.state.units:
            rest = Fight(ruleset, fight.state, fight.random, fight.played)
            rest.play({"do": "remove", "unit": unit})
            assert json.dumps(unit) not in "".join(saves.dump(rest.state).values())
            rest.play(rest.random_command(fight.random))


@both
def test_an_enemy_is_read_by_the_gm_and_by_whoever_runs_it(name):
    ruleset, state = find(name), Game(name, UNITS).state
    for viewer, reads in (
        (GM, True),
        (Viewer(units=frozenset({"ann"})), False),
        (Viewer(units=frozenset({"orc"})), True),
    ):
        knowledge = ruleset.knowledge(state, viewer)
        assert (knowledge.reads("orc"), knowledge.sees("orc"), knowledge.reads("bob")) == (reads, True, True)
        assert ("8317" in repr(ruleset.project(state, viewer))) == reads
        assert ("8317" in repr(ruleset.report(state, viewer))) == reads


@both
@pytest.mark.parametrize(
    ("unit", "side", "told"),
    [("bob", "party", True), ("bob", "enemy", False), ("orc", "party", False), ("orc", "enemy", False)],
)
def test_players_hear_of_an_edit_only_to_a_sheet_that_they_read_before_and_after(name, unit, side, told):
    game = Game(name, UNITS).do("edit", unit=unit, sheet={"side": side, "armour": 2})
    assert bool(game.events("ann")) == told
    assert len(game.events()) == 1


@both
def test_an_edit_changes_only_the_fields_that_it_gives(name):
    game = Game(name, UNITS).do("edit", unit="ann", sheet={"armour": 3}).do("set", unit="ann", hp=7)
    game.do("edit", unit="ann", sheet={"name": "Anne"}, by="ann")
    assert (game["ann"]["name"], game["ann"]["hp"], game.state.units["ann"].armour) == ("Anne", 7, 3)


@pytest.mark.parametrize(("name", "setting"), [("ranks", {"auto_defend": True}), ("speedy", {"main_hand": "left"})])
def test_undo_passes_over_a_players_own_settings(name, setting):
    game = Game(name, UNITS).do("set", unit="ann", hp=7).do("check", 9, unit="ann", **CHECKS[name])
    game.do("set", unit="ann", by="ann", **setting).do("dress", unit="ann", by="ann", glyph="owl")
    ann = game.do("undo").do("undo").state.units["ann"]
    assert (ann.wounds, ann.look.glyph) == (0, "owl")
    assert {field: getattr(ann, field) for field in setting} == setting


CHECKS = {"ranks": {"stat": "agility"}, "speedy": {"check": "will"}}


def test_undoing_an_attack_keeps_always_roll_for_me():
    game = Game("ranks", UNITS).do("start", 1, 2, 6).do("attack", 85, unit="orc", targets="ann")
    assert game.answer("always_defend", 20, by="ann")["ann"]["hp"] == 24
    assert (game.do("undo")["ann"]["hp"], game.state.units["ann"].auto_defend) == (30, True)


@pytest.mark.parametrize(("name", "text", "dice"), [("ranks", "!init 4", []), ("speedy", "!check will", [9])])
def test_undo_passes_over_what_is_whispered_between_players(name, text, dice):
    game = Game(name, UNITS)
    if name == "speedy":
        game.do("nerd_bonus", unit="ann")
    before = game.do("set", unit="orc", hp=7).state.units["ann"]
    after = game.do("say", *dice, text=text, by="ann", to="seat-bob").state.units["ann"]
    assert after != before
    assert not game.events()
    assert (game.do("undo")["orc"]["hp"], game.state.units["ann"]) == (8317, after)


def test_the_log_has_an_enemys_wound_once_for_each_reader_and_its_figures_for_the_gm_alone():
    ranks = Game("ranks", UNITS).do("start", 6, 2, 1).do("attack", 85, 20, unit="ann", targets="orc")
    for game in (ranks, Game("speedy", UNITS).do("wound", unit="orc", damage=6)):
        assert ("8317 → 8311" in game.log(), "orc is hit" in game.log()) == (True, False)
        assert ("8317" in repr(game.events("ann")), "orc is hit" in game.log("ann")) == (False, True)
