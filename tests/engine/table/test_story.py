import pytest

from engine.core.errors import Refusal
from engine.core.viewer import GM
from engine.formats.encounter import read_encounter
from engine.formats.uploads import uploads_in
from engine.table.prepared_scenes import prepared_file, scene_file
from tests.engine.table.games import in_every_game
from tests.kit.bot import told

STORY = {"picture": "square", "music": "waltz", "music_name": "Waltz", "opening": "Dusk falls."}
ELDER = {"name": "Elder", "portrait": "calm", "expressions": {"Smile": "smiling", "怒り": "angry"}}
VILLAGE = {"name": "Village", "story": STORY, "extras": {"elder": ELDER}}


def village(game):
    game.do("bring_party", id=game.prepare(encounter=VILLAGE))
    return game.table.live


def lines(game):
    events = told(game.rehearsal.entries[-1][1], game.table.seats[game.player].viewer)
    return [dict(event.data) for event in events]


@in_every_game
def test_one_command_brings_the_picture_the_music_and_the_opening_and_undo_takes_them_back(game):
    scene = village(game)
    assert game.heard() == ["Village", "Dusk falls."]
    assert (game.table.scenes[scene].story.view, game.table.media.playing) == ("picture", "waltz")
    assert set(game.units()) == set(game.table.party.units)
    game.do("undo")
    assert (game.table.live, game.table.media.playing) == ("1", "")


def test_a_scene_leaves_the_music_alone_or_stops_it(game):
    village(game)
    game.do("bring_party", id="1")
    assert game.table.media.playing == "waltz"
    quiet = game.prepare(encounter={"story": {"silence": True}})
    assert game.table.media.playing == "waltz"
    game.do("bring_party", id=quiet)
    assert game.table.media.playing == ""


@in_every_game
def test_a_file_carries_the_story_and_everyones_portraits_both_ways(game):
    scene = village(game)
    assert prepared_file(game.table, scene).items() >= VILLAGE.items()
    game.do("dress", by=game.player, unit=game.pc, portrait="standing")
    game.do("dress", by=game.player, unit=game.pc, expression="@grin", portrait="grinning")
    file = scene_file(game.table, scene, game.table.live_state)
    assert read_encounter(file).state.units[game.pc].look == game.table.live_state.units[game.pc].look
    named = {use.upload for use in uploads_in(file)}
    assert named == {"square", "waltz", "calm", "smiling", "angry", "standing", "grinning"}


@pytest.mark.parametrize(
    ("fields", "said", "portrait"),
    [
        ({"text": "Welcome."}, "Welcome.", "calm"),
        ({"text": "Welcome. @smile"}, "Welcome.", "smiling"),
        ({"text": "出ていけ！＠怒り", "expression": "smile"}, "出ていけ！", "angry"),
        ({"text": "Welcome.", "expression": "ＳＭＩＬＥ"}, "Welcome.", "smiling"),
        ({"text": "Write to me@home"}, "Write to me@home", "calm"),
        ({"text": "@smile"}, "…", "smiling"),
    ],
)
def test_an_extra_speaks_with_an_expression(game, fields, said, portrait):
    scene = village(game)
    game.do("say", extra="Elder", **fields)
    [line] = lines(game)
    assert (line["speaker"].name, line["said"], line["portrait"], line["stage"]) == ("Elder", said, portrait, scene)


def test_whispers_side_talk_and_secrets_are_never_for_the_stage(game):
    village(game)
    for fields in ({"text": "Psst", "to": game.player}, {"text": "Pizza?", "tab": "side"}, {"text": "S2D6"}):
        game.do("say", extra="elder", **fields)
        assert not any("stage" in dict(event.data) for event in game.rehearsal.entries[-1][1])
    game.do("bring_party", id="1")
    game.do("say", unit=game.enemy, text="I have {HP} left")
    assert not any("stage" in dict(event.data) for event in told(game.rehearsal.entries[-1][1], GM))


def test_an_extra_of_another_scene_shows_neither_name_nor_face(game):
    game.prepare(encounter=VILLAGE)
    game.do("say", extra="elder", text="Who is there? @smile")
    assert game.heard() == ["An unseen voice: Who is there?"]
    assert lines(game)[0].keys().isdisjoint({"portrait", "glyph"})


def test_extras_are_made_changed_copied_and_removed_by_the_gm_alone(game):
    scene = village(game)
    game.do("save_extra", id="elder", expression="smile", rename="grin")
    game.do("save_extra", id="elder", expression="怒り", portrait="")
    game.do("copy_extra", scene="1", from_scene=scene, id="elder")
    game.do("remove_extra", id="elder")
    assert prepared_file(game.table, "1")["extras"] == {"elder": ELDER | {"expressions": {"grin": "smiling"}}}
    assert not game.table.scenes[scene].story.extras
    game.do("undo")
    for do, fields in (("say", {"extra": "elder", "text": "Hi"}), ("save_extra", {"name": "Me"}), ("set_story", {})):
        with pytest.raises(Refusal, match="Only the GM"):
            game.do(do, by=game.player, **fields)
    with pytest.raises(Refusal, match="no expression “frown”"):
        game.do("say", extra="elder", text="Hm.", expression="frown")


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ({"extras": {"elder": {"hp": 5}}}, "extras.elder.hp: is not a known field"),
        ({"extras": {"a": {"expressions": {"Sad": "x", "sad": "y"}}}}, "given twice"),
        ({"extras": {"a": {}, "A": {}}}, "given twice"),
        ({"story": {"music": "x", "silence": True}}, "not both"),
    ],
)
def test_a_fault_in_a_story_is_named(file, cause):
    with pytest.raises(Refusal, match=cause):
        read_encounter(file)
