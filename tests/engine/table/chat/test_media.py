import pytest

from engine.core.errors import Forbidden, Refusal
from engine.table import state as tables


@pytest.fixture
def letter(chat):
    chat.do(chat.gm, do="save_handout", title="A letter", text="Meet me at dusk.", picture="seal")
    return chat.game.table.media.handouts[0].id


def uploads(chat, viewer):
    return chat.game.table.media.uploads_for(viewer)


def test_a_new_handout_is_the_gms_alone(chat, letter):
    assert (chat.read(chat.mio), uploads(chat, chat.mio)) == ([], set())
    with pytest.raises(Refusal, match="no such handout"):
        chat.game.table.media.handout(letter, chat.mio)


def test_a_handout_and_its_picture_go_to_the_chosen(chat, letter):
    chat.do(chat.gm, do="show_handout", id=letter, seats=[chat.mio.seat])
    assert (chat.read(chat.mio), uploads(chat, chat.mio)) == (["Handout: A letter"], {"seal"})
    assert (chat.read(chat.kaz), uploads(chat, chat.kaz)) == ([], set())


def test_a_handout_is_shown_to_all_and_taken_back(chat, letter):
    chat.do(chat.gm, do="show_handout", id=letter, everyone=True)
    assert uploads(chat, chat.kaz) == {"seal"}
    chat.do(chat.gm, do="show_handout", id=letter)
    assert uploads(chat, chat.kaz) == set()


def test_an_edit_keeps_what_it_does_not_name(chat, letter):
    chat.do(chat.gm, do="save_handout", id=letter, picture="")
    (handout,) = chat.game.table.media.handouts
    assert (handout.text, handout.picture) == ("Meet me at dusk.", "")


def test_players_get_only_the_track_that_plays(chat):
    chat.do(chat.gm, do="play_music", upload="boss", name="The last boss")
    chat.do(chat.gm, do="play_music", upload="inn")
    assert (uploads(chat, chat.mio), uploads(chat, chat.gm)) == ({"inn"}, {"boss", "inn"})
    chat.do(chat.gm, do="remove_track", upload="inn")
    assert chat.game.table.media.playing == ""


def test_media_is_saved_and_outside_undo(chat):
    chat.say(chat.mio, ":HP-1")
    chat.do(chat.gm, do="save_handout", title="A map")
    chat.do(chat.gm, do="undo")
    assert tables.load(tables.dump(chat.game.table)).media.handouts[0].title == "A map"


@pytest.mark.parametrize(
    "command",
    [
        {"do": "save_handout", "title": "Mine"},
        {"do": "show_handout", "id": "h1"},
        {"do": "remove_handout", "id": "h1"},
        {"do": "play_music"},
        {"do": "remove_track", "upload": "inn"},
    ],
)
def test_media_is_the_gms_to_change(chat, letter, command):
    with pytest.raises(Forbidden):
        chat.do(chat.mio, **command)
