import io

import pytest
from PIL import Image

from engine.core.registry import every, find

SOUND = b"OggS" + bytes(60)


def uploaded(seat, kind):
    picture = io.BytesIO()
    Image.new("RGBA", (8, 8), "red").save(picture, "PNG")
    answer = seat.request("POST", f"uploads?kind={kind}", content=SOUND if kind == "music" else picture.getvalue())
    return answer.json()["id"]


@pytest.mark.parametrize("game", [ruleset.id for ruleset in every()])
def test_players_get_nothing_of_a_story_until_the_party_comes_and_a_file_carries_all_of_it(site, game):
    gm = site.create({"ruleset": game} | find(game).demo())
    ana = gm.join("Ana", next(iter(gm.view()["units"])))
    picture, music, portrait, smile = (uploaded(gm, kind) for kind in ("backdrop", "music", "portrait", "portrait"))
    gm.do("add_scene", name="Village")
    scene = str(gm.view()["seq"] + 1)
    gm.do("set_story", picture=picture, music=music, opening="Dusk <b>falls</b>.")
    gm.do("save_extra", name="Traitor", portrait=portrait)
    gm.do("save_extra", id="traitor", expression="smile", portrait=smile)

    def fetched(seat, *uploads):
        return {seat.request("GET", f"uploads/{upload}").status_code for upload in uploads}

    assert fetched(ana, picture, music) == {404}
    assert "Dusk" not in ana.request("GET", "").text
    assert ana.request("POST", "dialog", json={"open": "story"}).status_code == 403
    gm.do("bring_party", id=scene)
    assert fetched(ana, picture, music) == {200}
    page = ana.request("GET", "").text
    assert picture in page
    assert "Dusk &lt;b&gt;" in page
    assert not any(secret in page for secret in ("Traitor", portrait, smile))
    for draft in ({"open": "story"}, {"open": "extra", "id": "traitor"}):
        assert "Traitor" in gm.request("POST", "dialog", json=draft).text

    export = {"open": "export_scene", "id": scene, "format": "json", "pictures": True}
    other = site.create({"ruleset": game})
    added = other.request("POST", "map/scene", content=gm.request("POST", "dialog", json=export).content)
    assert added.json()["notes"] == []
    assert fetched(other, picture, music, portrait, smile) == {200}


def test_the_picture_makes_way_for_a_briefing_and_comes_back(site):
    gm = site.create(find("log-horizon").demo() | {"story": {"view": "picture"}})
    for command, told in (("briefing", False), ("start", False), ("end_fight", True)):
        gm.do(command)
        assert ("class=backdrop" in gm.request("GET", "").text) == told
