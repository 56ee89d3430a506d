from engine.core.viewer import GM
from tests.kit.bot import rehearse, run, told

LURK = {"timing": "Constant", "effects": [{"on": "Scene Start", "effects": [{"status": "Hidden"}]}]}
AMBUSH = {
    "skills": {"lurk": LURK},
    "units": {
        "scout": {"side": "party", "at": "A1", "hp": 30, "initiative": 9},
        "wolf": {"side": "enemy", "at": "B1", "hp": 9},
        "stalker": {"name": "Stalker", "side": "enemy", "at": "A2", "hp": 9, "skills": ["lurk"]},
    },
}


def test_an_enemy_that_enters_hidden_is_never_seen_before_the_fight_starts():
    game = rehearse(AMBUSH)
    player, ruleset = game.table.seats["seat-scout"].viewer, game.table.ruleset
    for command in ({"do": "duplicate", "units": ["stalker"]}, {"do": "briefing"}, {"do": "start"}):
        run(game, command, GM)
        assert {face.id for face in ruleset.project(game.state, player).faces} == {"scout", "wolf"}
        assert set(ruleset.report(game.state, player)["units"]) == {"scout", "wolf"}
        assert "stalker" not in repr(told(game.entries[-1][1], player)).lower()
    assert game.state.units["stalker"].holds("Hidden")
    run(game, {"do": "take", "unit": "stalker", "status": "Hidden"}, GM)
    assert "stalker" in ruleset.report(game.state, player)["units"]


def test_ending_the_scene_before_its_fight_does_not_show_an_enemy_that_was_hidden_by_hand():
    game = rehearse(AMBUSH)
    player = game.table.seats["seat-scout"].viewer
    run(game, {"do": "give", "unit": "wolf", "status": "Hidden"}, GM)
    run(game, {"do": "end_scene"}, GM)
    assert set(game.table.ruleset.report(game.state, player)["units"]) == {"scout"}
