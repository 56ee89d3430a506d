import json
import tomllib
from contextlib import suppress
from itertools import islice
from random import Random

import pytest
import tomli_w

from engine.core.errors import Forbidden, Refusal
from engine.core.registry import find
from tests.engine.rulesets.boardless.game import Game
from tests.kit import bot
from tests.kit.checks import check_secrecy, check_twin, play_fight

both = pytest.mark.parametrize("name", ["ranks", "speedy"])
ODD_VALUES = [None, "", " ", "x" * 300, -1, 0, 10**9, 1.5, True, [], [None], {}, {"a": {}}, "ghost", "９"]


def demo(name):
    return find(name).demo()


@both
@pytest.mark.parametrize("seed", range(2))
def test_the_demo_is_finished_from_its_buttons(name, seed):
    assert bot.view(play_fight(demo(name), seed)).decided


@both
def test_a_reloaded_twin_stays_equal(name):
    check_twin(demo(name), 2, limit=60)


def test_players_see_nothing_of_a_clue_until_it_is_found():
    def hiding(text):
        document = demo("speedy")
        document["research"]["at"] = "archive"
        document["research"]["goals"]["wreck"]["clues"] = [{"dc": 99, "text": text}]
        return document

    check_secrecy(hiding("The butler"), hiding("The cook"), 1, limit=15)


@both
def test_an_export_reads_back_the_same(name):
    game = play_fight(demo(name), 3, limit=60, must_finish=False)
    ruleset = game.table.ruleset
    exported = ruleset.export(game.state)
    again = ruleset.start(tomllib.loads(tomli_w.dumps(exported)))
    assert ruleset.export(again) == json.loads(json.dumps(exported))


@both
def test_a_spoilt_command_or_draft_is_refused_and_never_crashes(name):
    game, random, refused = bot.rehearse(demo(name)), Random(0), 0
    for player, viewer, command in islice(bot.moves(game, 2), 80):
        for _, draft in player.opened:
            with suppress(Refusal):
                bot.dialog(game, draft | {random.choice([*draft.keys() - {"open"}, "x"]): random.choice(ODD_VALUES)})
        for key in command:
            try:
                bot.run(game, command | {key: random.choice(ODD_VALUES)}, viewer)
                game.entries.pop()
            except Refusal:
                refused += 1
    assert refused > 50


@both
def test_a_player_corrects_their_own_hp_and_nothing_else(name):
    game = Game(name, {"ann": {"hp": 30}, "bob": {"hp": 30}})
    assert game.do("say", text=":HP-10", by="ann")["ann"]["hp"] == 20
    for fields in ({"unit": "bob", "hp": 1}, {"unit": "ann", "initiative" if name == "ranks" else "hero_points": 3}):
        with pytest.raises(Forbidden):
            game.do("set", by="ann", **fields)


@both
def test_a_latecomer_builds_a_character_in_the_middle_of_a_fight(name):
    game = bot.rehearse(demo(name))
    bot.run(game, {"do": "start"})
    player = bot.viewers(game)[1]
    for sheet in ({"side": "enemy"}, {"wounds": 1}):
        with pytest.raises(Forbidden):
            bot.run(game, {"do": "add", "sheet": sheet}, player)
    bot.run(game, {"do": "add", "sheet": {"name": "Bo", "hp": "１７", "attacks": [{"name": ""}]}}, player)
    player = bot.viewers(game)[1]
    assert "bo" in player.units
    assert game.table.ruleset.report(game.state, player)["units"]["bo"]["hp"] == 17
    with pytest.raises(Forbidden, match="at most 2"):
        bot.run(game, {"do": "add"}, player)
