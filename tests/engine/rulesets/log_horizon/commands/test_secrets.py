"""Twins: at one table the GM does something to what the players cannot see, and at the other nothing."""

import pytest

from engine.rulesets.log_horizon.content.demo import demo
from tests.kit.bot import rehearse, run, told, viewers
from tests.kit.checks import shown_to

WARD = {"name": "Ward", "timing": "Constant", "effects": [{"on": "Scene Start", "effects": [{"status": "Barrier: 5"}]}]}
LURKER = {"name": "Lurker", "side": "enemy", "hp": 30, "skills": ["ward"]}
TRAP = {"name": "Snare", "kind": "Terrain", "tags": ["Trap"]}
DRAFTS = [{"open": "sheet", "unit": "lurker"}, {"open": "prop", "prop": "snare"}, {"open": "loot"}]
SECRETS = {
    "hidden": ({"at": "I7", "statuses": ["Hidden"]}, {"at": "I6", "detection": 9}),
    "fogged": ({"at": "J8"}, {"at": "I8"}),
}
COMMANDS = [
    {"do": "give", "unit": "lurker", "status": "Rigor"},
    {"do": "set", "unit": "lurker", "hp": 3, "rank": 4, "barrier": 2},
    {"do": "edit", "unit": "lurker", "fields": {"name": "Stalker", "hp": 5}},
    {"do": "edit", "skill": "ward", "fields": {"name": "Veil"}},
    {"do": "edit", "prop": "snare", "fields": {"name": "Pit"}},
    {"do": "edit", "kind": "unit", "fields": {"name": "Imp", "statuses": ["Hidden"]}},
    {"do": "edit", "kind": "prop", "fields": {"name": "Pit", "at": "A8", "detection": 9}},
    {"do": "grant", "unit": "lurker", "kind": "items", "entry": "backpack"},
    {"do": "grant", "unit": "lurker", "kind": "skills", "entry": "ward", "rank": 0},
    {"do": "add", "kind": "enemies", "entry": "thicket_wolf", "at": "J8"},
    {"do": "add", "kind": "props", "entry": "black_ice", "at": "J8"},
    {"do": "build_enemy", "type": "Fencer", "rank": 1, "at": "J8"},
    {"do": "duplicate", "units": ["lurker"]},
    {"do": "duplicate", "props": ["snare"]},
    {"do": "place", "unit": "lurker", "at": "I8"},
    {"do": "place", "unit": "lurker", "at": []},
    {"do": "place", "prop": "snare", "at": "J8"},
    {"do": "remove", "units": ["lurker"], "props": ["snare"]},
]


def fight(lurker, trap):
    document = demo()
    document["board"]["fog"] = ["I8", "J8"]
    document["skills"]["ward"] = WARD
    document["units"]["lurker"], document["props"]["snare"] = LURKER | lurker, TRAP | trap
    game = rehearse(document)
    run(game, {"do": "start"})
    while game.state.flow.prompts:
        run(game, {"do": "proceed"})
    return game


def player_of(game):
    return next(viewer for viewer in viewers(game) if not viewer.gm)


def sight(game):
    """All that a player is shown but the log, and whichever dialogs they can open."""
    page, report, _, dialogs = shown_to(game, player_of(game), DRAFTS)
    return page, report, dialogs[: len(DRAFTS)], [one for one in dialogs if not isinstance(one, tuple)]


def heard(game):
    return told(game.entries[-1][1], player_of(game))


@pytest.mark.parametrize("secret", SECRETS)
def test_what_the_gm_does_to_the_unseen_tells_the_players_nothing(secret):
    game = fight(*SECRETS[secret])
    twin = sight(game)
    for command in COMMANDS:
        before = game.state
        run(game, command)
        assert game.state != before, command
        assert (heard(game), sight(game)) == ([], twin), command
        run(game, {"do": "undo"})
        assert (heard(game), game.state) == ([], before), command


@pytest.mark.parametrize(
    "command",
    [
        {"do": "give", "unit": "lurker", "status": "Hidden"},
        {"do": "give", "unit": "lurker", "status": "Absent From Scene"},
        {"do": "set", "unit": "lurker", "statuses": ["Hidden"]},
        {"do": "place", "unit": "lurker", "at": "J8"},
        {"do": "place", "unit": "lurker", "at": []},
    ],
)
def test_hiding_a_unit_looks_like_removing_it(command):
    game, twin = (fight({"at": "I7"}, {"at": "I8"}) for _ in range(2))
    run(game, command)
    run(twin, {"do": "remove", "units": ["lurker"]})
    assert (heard(game), sight(game)) == ([], sight(twin))


def test_an_edit_is_told_only_if_the_unit_is_seen_before_and_after():
    game = fight({"at": "J8", "side": "party"}, {"at": "I8"})
    run(game, {"do": "edit", "unit": "lurker", "fields": {"speed": 3}})
    assert [event.code for event in heard(game)] == ["edited"]
    run(game, {"do": "edit", "unit": "lurker", "fields": {"side": "enemy"}})
    assert heard(game) == []
