import io
import re
from itertools import combinations

import pytest
from PIL import Image

from app.features.map.dialogs import likely_grids
from app.features.map.files import guess_size
from app.features.map.glyphs import SHELVES
from app.rendering.map.geometry import crowd
from app.rendering.renderer import glyph_names
from engine.board import Board, Square, board_view
from engine.core.registry import find
from tests.kit.maps import FIGHT, exported, picture, universal_vtt
from tests.kit.server import HOST_KEY, bearer


def drop(gm, data, name=""):
    return gm.request("POST", "map/file", params={"name": name}, content=data)


def picture_shown_to(seat):
    address = re.search(r'<img src="(map/picture[^"]+)"', seat.request("GET", "").text)[1]
    return seat.request("GET", address).content


def socket(site, seat):
    return site.http.websocket_connect(f"/tables/{seat.table}/live", headers=bearer(seat.token))


@pytest.mark.parametrize("count", [1, 2, 3, 4, 5, 9, 10, 40])
def test_a_crowd_fits_its_square_and_no_token_covers_another(count):
    places = crowd(count)
    assert len(places) == count
    assert all(max(abs(x), abs(y)) + size / 2 <= 0.5 for x, y, size in places)
    assert all(max(abs(x1 - x2), abs(y1 - y2)) >= size for (x1, y1, size), (x2, y2, _) in combinations(places, 2))


@pytest.mark.parametrize(
    ("name", "size"),
    [("crypt 30x20.jpg", (30, 20)), ("Crypt [20 × 30]", (30, 20)), ("crypt-3000x2000.png", (12, 8)), ("", (12, 8))],
)
def test_a_pictures_grid_is_guessed_from_its_name_or_its_shape(name, size):
    assert guess_size(name, 3000, 2000, board_view(Board(), True)) == size


def test_the_grids_offered_fill_the_picture_exactly_and_fit_a_board():
    assert likely_grids(2100, 1400) == [(15, 10, 140), (21, 14, 100), (30, 20, 70), (42, 28, 50)]
    assert likely_grids(7070, 700) == likely_grids(2101, 1400) == []


def test_every_glyph_of_the_picker_is_vendored():
    assert {name for shelf in SHELVES.values() for name in shelf.names.split()} <= glyph_names()


def test_a_move_pushes_only_that_token(site):
    gm = site.create(FIGHT)
    with socket(site, gm.join("Ann")) as live:
        live.receive_text()
        gm.do("place", unit="mio", at="C3")
        push = live.receive_text()
    assert re.findall(r'data-at="(\w+)"', push) == ["C3"]
    assert "map-floor" not in push and "map-wall" not in push


def test_a_players_page_holds_nothing_from_under_the_fog(site):
    gm = site.create(FIGHT)
    player = gm.join("Ann", "mio")
    gm.do("board", fog="C1:H8", draw={"points": [[5, 5]], "text": "Pit trap"})
    secrets = ("Ogre", 'data-prop="embers"', "map-wall", "data-door", "Pit trap")
    assert [secret for secret in secrets if secret in player.request("GET", "").text] == []
    assert all(secret in gm.request("GET", "").text for secret in secrets)


def test_the_picture_under_the_fog_never_reaches_a_player(site):
    def seen(hidden_colour):
        image, packed = Image.new("RGB", (512, 512), "green"), io.BytesIO()
        image.paste(hidden_colour, (320, 0, 512, 512))
        image.save(packed, "PNG")
        gm = site.create(FIGHT)
        gm.do("board", fog="E1:H8")
        drop(gm, packed.getvalue())
        player = gm.join("Ann")
        covered = picture_shown_to(player)
        gm.do("board", reveal="E1:H8")
        return covered, Image.open(io.BytesIO(picture_shown_to(player))).getpixel((400, 100))

    (covered, revealed), (covered_too, _) = seen("red"), seen("blue")
    assert covered == covered_too
    assert Image.open(io.BytesIO(covered)).getpixel((100, 100)) == pytest.approx((0, 128, 0), abs=3)
    assert revealed == pytest.approx((255, 0, 0), abs=3)


def test_the_mask_follows_the_alignment_and_hides_the_margins(site):
    gm = site.create(FIGHT)
    drop(gm, picture((900, 800), "white"))
    upload = exported(gm)["board"]["picture"]["upload"]
    gm.do("board", size=[8, 8], picture={"upload": upload, "width": 900, "height": 800, "left": 100}, fog="H1")
    image = Image.open(io.BytesIO(picture_shown_to(gm.join("Ann")))).convert("L")
    assert [image.getpixel((x, 50)) > 128 for x in (95, 105, 795, 805)] == [False, True, True, False]


def test_a_universal_vtt_file_brings_its_walls_and_its_picture(site):
    gm = site.create(FIGHT)
    assert drop(gm, b"\xef\xbb\xbf" + universal_vtt()).status_code == 200
    board = exported(gm)["board"]
    assert (board["size"], board["walls"], board["doors"]) == ([6, 4], ["B1|C1"], ["B2|C2"])
    assert Image.open(io.BytesIO(picture_shown_to(gm.join("Ann")))).size == (300, 200)


def test_a_universal_vtt_file_with_a_bad_picture_still_brings_its_walls(site):
    gm = site.create(FIGHT)
    assert "picture was left out" in drop(gm, universal_vtt(b"no picture")).json()["notes"][-1]
    assert exported(gm)["board"]["walls"] == ["B1|C1"]


@pytest.mark.parametrize("data", [b"", b"{", b'{"units": {}}', b"plain words"])
def test_a_file_that_is_no_map_changes_nothing(site, data):
    gm = site.create(FIGHT)
    before = gm.view()["seq"]
    assert drop(gm, data).status_code == 422
    assert gm.view()["seq"] == before


@pytest.mark.parametrize("format", ["toml", "json"])
def test_an_exported_scene_imports_as_it_was(site, format):
    gm = site.create(FIGHT)
    gm.do("board", fog="A1:C3", open="F2|G2", draw={"points": [[1, 1], [2, 2]]})
    file = gm.request("POST", "dialog", json={"open": "export_scene", "id": "1", "format": format}).content
    scene = str(gm.request("POST", "map/scene", content=file).json()["seq"] + 1)
    assert exported(gm, scene) == exported(gm)


@pytest.mark.parametrize("game", [FIGHT, find("fanwar").demo() | {"ruleset": "fanwar"}], ids=["log-horizon", "fanwar"])
def test_a_board_of_solid_rock_exports_a_scene_that_imports(site, game):
    gm = site.create(game)
    columns, rows = exported(gm)["board"]["size"]
    gm.do("board", solid=f"A1:{Square(columns - 1, rows - 1)}")
    scene = str(gm.request("POST", "map/scene", json=exported(gm)).raise_for_status().json()["seq"] + 1)
    assert len(exported(gm, scene)["board"]["solid"]) == columns * rows


def test_a_scene_from_another_table_comes_without_its_pictures(site):
    author, gm = site.create(FIGHT), site.create(FIGHT)
    drop(author, picture())
    answer = gm.request("POST", "map/scene", json=exported(author)).json()
    assert "left out" in answer["notes"][0]
    assert "picture" not in exported(gm, str(answer["seq"] + 1))["board"]
    assert author.request("POST", "map/scene", json=exported(author)).json()["notes"] == []


def with_pictures(site):
    author = site.create(FIGHT)
    drop(author, picture((300, 200), "red"))
    token = author.request("POST", "uploads", params={"kind": "token"}, content=picture((40, 40))).json()["id"]
    for unit in FIGHT["units"]:
        author.do("dress", unit=unit, picture=token)
    draft = {"open": "export_scene", "id": "1", "format": "json", "pictures": True}
    return author.request("POST", "dialog", json=draft).json(), token


def test_a_scene_exported_with_pictures_shows_them_at_another_table(site):
    (file, token), gm = with_pictures(site), site.create(FIGHT)
    for _ in range(2):
        answer = gm.request("POST", "map/scene", json=file).json()
        assert answer["notes"] == []
    gm.do("bring_party", id=str(answer["seq"] + 1))
    ann = gm.join("Ann")
    assert Image.open(io.BytesIO(picture_shown_to(ann))).getpixel((5, 5)) == pytest.approx((255, 0, 0), abs=3)
    assert Image.open(io.BytesIO(ann.request("GET", f"uploads/{token}").content)).size == (40, 40)


def test_a_table_made_from_a_scene_has_its_pictures(site):
    file, token = with_pictures(site)
    made = site.http.post("/tables/from-file", json=file, headers=bearer(HOST_KEY))
    picture = site.http.get(f"{made.url.path.rstrip('/')}/uploads/{token}")
    assert Image.open(io.BytesIO(picture.content)).size == (40, 40)


def test_the_import_dialog_says_that_a_scenes_pictures_were_left_out(site):
    (file, _), gm = with_pictures(site), site.create(FIGHT)
    del file["pictures"]
    assert "Export with pictures" in gm.request("POST", "import", json=file).text


@pytest.mark.parametrize(("text", "cause"), [("é", "damaged"), ("AAAA", "not a PNG"), (7, "does not hold")])
def test_a_bad_picture_in_a_scene_is_named_once_and_the_rest_arrives(site, text, cause):
    (file, token), gm = with_pictures(site), site.create(FIGHT)
    file["pictures"][token] = text
    answer = gm.request("POST", "map/scene", json=file).json()
    assert [cause in note for note in answer["notes"]] == [True]
    assert exported(gm, str(answer["seq"] + 1))["board"]["picture"] == file["board"]["picture"]


@pytest.mark.parametrize("draft", [{"open": "map"}, {"open": "scenes"}, {"open": "export_scene", "id": "1"}])
def test_the_gms_dialogs_are_refused_to_a_player(site, draft):
    assert site.create(FIGHT).join("Ann").request("POST", "dialog", json=draft).status_code == 403


def test_a_ping_is_not_stored_and_stays_on_the_board(site):
    gm = site.create(FIGHT)
    player = gm.join("Ann")
    before = gm.view()["seq"]
    with socket(site, gm) as live:
        live.receive_text()
        assert player.request("POST", "map/ping", json={"at": "Z9"}).status_code == 422
        player.request("POST", "map/ping", json={"at": "c3"})
        assert "Ann points at C3." in live.receive_text()
    assert gm.view()["seq"] == before
