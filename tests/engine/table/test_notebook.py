import tomllib

import pytest
import tomli_w

from engine.core.errors import Refusal
from engine.core.registry import find
from engine.core.viewer import Viewer
from engine.formats.encounter import read_encounter
from engine.table.counters import counters_for
from engine.table.prepared_scenes import prepared_file, scene_file
from tests.engine.table.games import GAMES, in_every_game
from tests.kit.checks import check_secrecy, reloaded

PREPARED = tomllib.loads('''
gm_notes = """
    # The mill
    The miller **lies**.
"""
counters = [{ name = "Way", goal = 3, shown = true }, { name = "Alarm", start = 1 }]
extras = { miller = { name = "Old Tam" } }

[[cues]]
do = "Read Aloud"
text = "2D6 crows rise."
gm_notes = "Slowly."

[[cues]]
do = "read_aloud"
speaker = "miller"
label = "His greeting"
text = "Go away."

[[cues]]
do = "give_handout"
title = "A letter"
text = "Come at dusk."
''')


def notebook(game, scene=None):
    return game.table.scenes[scene or game.table.live].notebook


def enter(game):
    scene = game.prepare(encounter=PREPARED)
    game.do("bring_party", id=scene)
    return scene


def refused(game, do, **fields):
    with pytest.raises(Refusal) as refusal:
        game.do(do, **fields)
    return refusal.value.code


@in_every_game
def test_one_click_reads_aloud_or_gives_a_handout(game):
    enter(game)
    game.do("fire_cue", id="1")
    assert game.heard() == ["2D6 crows rise."]
    game.do("fire_cue", id="2")
    assert game.heard() == ["Old Tam: Go away."]
    assert not game.table.media.handouts
    game.do("fire_cue", id="3")
    game.do("fire_cue", id="3")
    assert [(one.text, one.everyone) for one in game.table.media.handouts] == [("Come at dusk.", True)]
    assert notebook(game).fired == ("1", "2", "3")
    assert reloaded(game.rehearsal).table == game.table


def test_a_cue_waits_for_the_party_and_is_the_gms_alone(game):
    scene = game.prepare(encounter=PREPARED)
    assert refused(game, "fire_cue", id="1") == "not_live"
    game.do("count", id="way")
    assert game.heard() == []
    game.do("bring_party", id=scene)
    for do in ("fire_cue", "remove_cue", "save_cue", "count", "save_counter", "remove_counter"):
        assert {refused(game, do, by=game.player, id=guess) for guess in ("1", "9")} == {"gm_only"}
    assert refused(game, "save_notes", by=game.player, text="Mine") == "gm_only"
    assert refused(game, "read_aloud", by=game.player, text="Mine") == "gm_only"


def test_cues_are_written_edited_and_ordered(game):
    enter(game)
    game.do("save_cue", command="read_aloud", text="Dusk falls.")
    new = notebook(game).cues[-1].id
    game.do("move_cue", id=new, to=1)
    game.do("save_cue", id="2", command="read_aloud", text="Come in.")
    game.do("save_cue", id="1", label="Crows")
    game.do("remove_cue", id="3")
    assert [(cue.label, cue.command["text"], cue.gm_notes) for cue in notebook(game).cues] == [
        ("", "Dusk falls.", ""),
        ("Crows", "2D6 crows rise.", "Slowly."),
        ("His greeting", "Come in.", ""),
    ]
    assert refused(game, "save_cue", command="remove_seat", seat="gm") == "invalid"


def test_players_hear_only_of_a_shown_counter_and_undo_keeps_later_writing(game):
    enter(game)
    game.do("count", id="Alarm", add=-5)
    assert game.heard() == []
    game.do("count", id="Way", add=2)
    assert (game.heard(), counters_for(notebook(game), Viewer())) == (["Way"], (("Way", 2, 3),))
    game.do("save_counter", name="Torches", start=4)
    game.do("save_notes", text="Written since.")
    game.do("undo")
    assert [count for _, count, _ in counters_for(notebook(game), Viewer(gm=True))] == [0, 0, 4]
    game.do("undo")
    assert (game.heard(), notebook(game).gm_notes) == ([], "Written since.")


@pytest.mark.parametrize("first", [True, False])
def test_a_reset_takes_back_play_and_keeps_the_writing(game, first):
    scene = game.table.live if first else enter(game)
    game.do("save_cue", command="read_aloud", text="Dusk falls.")
    game.do("save_counter", name="Torches", start=4)
    game.do("fire_cue", id=notebook(game).cues[-1].id)
    game.do("count", id="Torches")
    game.do("save_notes", text="Written in play.")
    played = notebook(game)
    game.do("reset_scene", id=scene)
    assert notebook(game) == played.as_prepared() != played
    game.do("undo")
    assert notebook(game) == played


@in_every_game
def test_a_scenes_file_carries_it_both_ways(game):
    scene = game.prepare(encounter=game.demo | PREPARED)
    game.do("save_notes", unit=game.enemy, text="It flees at half HP.")
    game.do("bring_party", id=scene)
    game.do("fire_cue", id="2")
    game.do("count", id="Way")
    written = scene_file(game.table, scene, game.table.live_state)
    assert written["units"][game.enemy]["gm_notes"] == "It flees at half HP."
    assert written["gm_notes"] == "# The mill\nThe miller **lies**."
    assert tomllib.loads(tomli_w.dumps({"cues": written["cues"]}))["cues"][1]["fired"]
    assert read_encounter(written).notebook == notebook(game)
    assert read_encounter(prepared_file(game.table, scene)).notebook == notebook(game).as_prepared()


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        ({"cues": [{"do": "undo"}]}, r"cues\[1\]: “undo” is not one of: read_aloud"),
        ({"cues": [{"do": "ask_check", "attribute": "luck"}]}, r"cues\[1\].attribute: “luck”"),
        ({"cues": [{"do": "open_inquiry"}]}, r"cues\[1\].topic: is missing"),
        ({"cues": [{"do": "hand_out", "name": "Wade", "limit": "often"}]}, r"cues\[1\]: limit"),
        ({"ruleset": "ranks", "cues": [{"do": "exhaust"}]}, "is not one of"),
        ({"counters": [{"goal": 3}]}, r"counters\[1\].name: is missing"),
        ({"units": {"rat": {"gm_notes": 3}}}, "units.rat.gm_notes: must be text"),
        ({"gm_notes": "x" * 20_001}, "longer than the limit"),
    ],
)
def test_a_mistake_in_a_file_is_named(document, cause):
    with pytest.raises(Refusal, match=cause):
        read_encounter(document)


@pytest.mark.parametrize("ruleset", GAMES)
def test_a_twin_with_notes_shows_the_players_the_same(ruleset):
    demo = {"ruleset": ruleset} | find(ruleset).demo()
    pieces = {
        holder: {name: piece | {"gm_notes": "Secret"} for name, piece in demo[holder].items()}
        for holder in ("units", "props")
        if holder in demo
    }
    check_secrecy(demo, demo | pieces | {"gm_notes": "Secret", "cues": PREPARED["cues"]}, seed=1, limit=4)
