"""Building a map, and what a table does on it besides fighting."""

import base64
import re

import pytest
from playwright.sync_api import expect

from tests.kit.browser import send
from tests.kit.maps import FIGHT, drag, exported, middle, picture, spot, token, universal_vtt


@pytest.fixture
def gm(server):
    return server.create(FIGHT)


def choose(page, *names):
    for name in names:
        page.locator("#map").get_by_role("button", name=name, exact=True).click()


def stroke(page, start, end=None):
    with page.expect_response("**/commands") as answer:
        drag(page, start, end or start)
    assert answer.value.ok


def file(name, data):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


def test_the_gm_builds_walls_doors_and_solid_squares(gm, visit):
    page = visit(gm.url)
    choose(page, "Walls")
    stroke(page, "A7|A8", "C7|C8")
    choose(page, "Door")
    stroke(page, "B7|B8")
    choose(page, "Solid")
    stroke(page, "H6", "H8")
    choose(page, "Eraser")
    stroke(page, "H7")
    stroke(page, "C7|C8")
    choose(page, "Point")
    send(page, page.locator('[data-door="B7|B8"]'))
    board = exported(gm)["board"]
    assert (board["walls"], board["open_doors"], board["solid"]) == (["A7|A8", "F1|G1"], ["B7|B8"], ["H6", "H8"])


def test_fog_is_laid_and_lifted(gm, visit):
    page, player = visit(gm.url), visit(gm.join("Ann", "mio").url)
    choose(page, "Fog", "Lay fog")
    stroke(page, "D3", "H8")
    expect(token(player, "ogre")).to_have_count(0)
    expect(token(page, "ogre")).to_be_visible()
    choose(page, "Lift fog")
    stroke(page, "E4")
    expect(token(player, "ogre", "E4")).to_be_visible()


def test_a_player_measures_pings_draws_and_labels(gm, visit):
    page, watcher = visit(gm.join("Ann", "mio").url), visit(gm.url)
    choose(page, "Ruler")
    drag(page, "B2", "E4")
    expect(page.locator(".map-tag")).to_have_text("5 Sq")
    choose(page, "Ping")
    page.mouse.click(*spot(page, "G7"))
    expect(watcher.locator('[data-ping="G7"]')).to_have_text("Ann")
    choose(page, "Sketch")
    stroke(page, "A7", "C8")
    choose(page, "Label")
    page.keyboard.type("<b>Exit</b>")
    stroke(page, "G5")
    expect(watcher.locator(".map-label")).to_have_text("<b>Exit</b>")
    expect(watcher.locator("#map-drawings .map-stroke")).to_have_count(1)
    choose(page, "Eraser")
    stroke(page, "A8", "C7")
    expect(watcher.locator("#map-drawings .map-stroke")).to_have_count(0)


def test_several_pieces_are_selected_moved_duplicated_and_deleted(gm, visit):
    page = visit(gm.url)
    choose(page, "Select")
    drag(page, "A1", "C5")
    drag(page, "B2", "C2")
    expect(token(page, "bram", "C4")).to_be_visible()
    expect(token(page, "mio", "C2")).to_be_visible()
    drag(page, "F3", "D5")
    choose(page, "Duplicate")
    expect(page.locator("#grid [data-unit]")).to_have_count(6)
    drag(page, "H1", "D7")
    choose(page, "Delete")
    expect(page.locator("#grid [data-unit]")).to_have_count(2)
    expect(page.locator("#grid [data-prop]")).to_have_count(0)


def test_a_picture_is_uploaded_and_aligned_without_drift(gm, visit):
    page = visit(gm.url)
    choose(page, "Map")
    page.get_by_label("Choose a map file").set_input_files(file("keep.png", picture((1430, 720))))
    for label, value in {"Left edge": "30", "Top edge": "20", "Columns": "100", "Rows": "50"}.items():
        page.get_by_label(label).fill(value)
    send(page, page.get_by_role("button", name="Apply"))
    grid, image = (page.locator(selector).bounding_box() for selector in ("#grid", "#grid img"))
    pixel = grid["width"] / 1400
    assert (grid["x"] - image["x"], grid["y"] - image["y"]) == pytest.approx((30 * pixel, 20 * pixel), abs=0.1)
    assert (image["width"], image["height"]) == pytest.approx((1430 * pixel, 720 * pixel), abs=0.1)


def test_a_universal_vtt_file_is_dropped_on_the_map(gm, visit):
    page, player = visit(gm.url), visit(gm.join("Ann", "mio").url)
    files = page.evaluate_handle(
        """text => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([atob(text)], "hall.dd2vtt"));
            return transfer;
        }""",
        base64.b64encode(universal_vtt()).decode(),
    )
    page.locator("#map").dispatch_event("drop", {"dataTransfer": files})
    expect(player.locator('[data-door="B2|C2"]')).to_be_visible()
    expect(player.locator("#map-floor img")).to_have_js_property("naturalWidth", 300)


def test_a_scene_is_prepared_unseen_and_then_entered(gm, visit):
    page, player = visit(gm.url), visit(gm.join("Ann", "mio").url)
    page.locator("#menu summary").click()
    page.locator("#menu").get_by_role("button", name="Scenes", exact=True).click()
    cave = b'name = "The Cave"\n[board]\nground = "cave"\n[units.bat]\nside = "enemy"\nat = "G7"\nhp = 5'
    page.get_by_label("Import an encounter file").set_input_files(file("cave.toml", cave))
    expect(token(page, "bat")).to_be_visible()
    expect(token(player, "bat")).to_have_count(0)
    page.locator("#notice").get_by_role("button", name="Bring the party").click()
    expect(token(player, "bat")).to_be_visible()
    expect(token(player, "mio")).to_be_visible()
    expect(token(player, "ogre")).to_have_count(0)


def test_a_player_gives_their_token_a_glyph_or_a_picture(gm, visit):
    page = visit(gm.join("Ann", "mio").url)
    token(page, "mio").click()
    page.locator('#sheet [data-act*=\'"open":"look"\']').first.click()
    page.get_by_label("Find a glyph").fill("fox")
    page.get_by_role("button", name="fox head").click()
    expect(token(page, "mio").locator("use").first).to_have_attribute("href", re.compile("fox-head"))
    page.get_by_label("Choose a picture").set_input_files(file("me.png", picture((64, 64))))
    expect(token(page, "mio").locator("img")).to_have_js_property("naturalWidth", 64)


def test_things_from_the_tray_are_dragged_or_clicked_into_place(gm, visit):
    page = visit(gm.url)
    choose(page, "Add")
    item = page.locator("#sheet [data-place]").first
    item.hover()
    drag(page, middle(item), "G7")
    expect(page.locator('#grid [data-at="G7"]')).to_be_visible()
    item.click()
    page.mouse.click(*spot(page, "A8"))
    expect(page.locator('#grid [data-at="A8"]')).to_be_visible()
