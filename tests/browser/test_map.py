"""Tokens: seeing, dragging and aiming, by mouse, by touch and by keyboard."""

import re

import pytest
from playwright.sync_api import expect

from tests.kit.browser import settled
from tests.kit.maps import FIGHT, drag, middle, spot, token, touch


@pytest.fixture
def gm(server):
    return server.create(FIGHT)


def start_fight(gm):
    gm.do("start")
    gm.do("proceed")
    assert gm.view()["active"] == "mio"


def test_the_gm_drags_tokens_and_props_and_a_push_does_not_disturb_it(gm, visit):
    page = visit(gm.url)
    grid, view = page.locator("#grid").bounding_box(), page.locator(".map-view").bounding_box()
    assert grid["width"] == pytest.approx(grid["height"])
    assert view["y"] < grid["y"] and grid["y"] + grid["height"] < view["y"] + view["height"]

    drag(page, middle(token(page, "rat")), "G6", release=False)
    gm.do("place", unit="ogre", at="A8")
    gm.do("set", unit="rat", hp=3)
    settled(gm, page)
    page.mouse.up()
    expect(token(page, "rat", "G6")).to_be_visible()

    drag(page, "C6", "C7")
    expect(page.locator('#grid [data-prop="embers"][data-at="D7"]')).to_be_visible()

    page.mouse.move(*spot(page, "D2"))
    page.mouse.wheel(0, -300)
    expect(page.locator("#grid")).not_to_have_css("width", f"{grid['width']:g}px")
    drag(page, "D2", "E3")
    moved = page.locator("#grid").bounding_box()
    gm.do("board", walls="A1|B1")
    settled(gm, page)
    assert moved["width"] > grid["width"] and page.locator("#grid").bounding_box() == moved


def test_a_player_runs_straight_from_setup_and_cannot_drag_another_token(gm, visit):
    page = visit(gm.join("Ana", "mio").url)
    gm.do("start")
    settled(gm, page)
    before, grid = gm.view()["units"], page.locator("#grid").bounding_box()
    drag(page, middle(token(page, "rat")), "G6")
    expect(page.locator("#toast")).to_contain_text("You cannot move that character")
    assert page.locator("#grid").bounding_box() == grid

    drag(page, middle(token(page, "mio")), "B3")
    expect(token(page, "mio", "B3")).to_be_visible()
    assert (gm.view()["active"], gm.view()["units"]["rat"]) == ("mio", before["rat"])


def test_every_token_of_a_crowd_can_be_clicked(server, visit):
    rats = {f"rat{n}": {"name": f"Rat {n}", "side": "enemy", "at": "C3", "hp": 5} for n in range(7)}
    page = visit(server.create(FIGHT | {"units": rats}).url)
    for unit, fields in rats.items():
        token(page, unit, "C3").click()
        expect(page.locator("#sheet-title")).to_contain_text(fields["name"])
        page.keyboard.press("Escape")


def test_on_a_phone_a_tap_fans_out_a_crowd_to_be_picked_and_dragged(server, visit):
    rats = {f"rat{n}": {"name": f"Rat {n}", "side": "enemy", "at": "C3", "hp": 5} for n in range(7)}
    page = visit(server.create(FIGHT | {"units": rats}).url, phone=True)
    page.touchscreen.tap(*spot(page, "C3"))
    expect(page.locator(".map-fan span:not(.map-token *)")).to_have_text([rat["name"] for rat in rats.values()])
    (x, y), end = middle(page.locator('[data-fanned="rat2"]')), spot(page, "G7")
    touch(page, [(x, y)], [(x + 20, y + 20)], [end])
    expect(token(page, "rat2", "G7")).to_be_visible()

    page.touchscreen.tap(*spot(page, "C3"))
    page.locator('[data-fanned="rat5"]').tap()
    expect(page.locator("#sheet-title")).to_contain_text("Rat 5")
    expect(page.locator(".map-fan")).to_be_hidden()


def test_in_a_fight_a_drag_shows_the_reach_and_the_path(gm, visit):
    page = visit(gm.join("Ann", "mio").url)
    drag(page, "B4", "C4")
    start_fight(gm)
    settled(gm, page)
    expect(token(page, "bram", "B4")).to_be_visible()

    drag(page, "B2", "H8")
    expect(page.locator("#toast")).to_contain_text("out of reach")
    drag(page, "B2", "C3", release=False)
    expect(page.locator(".map-lit-reach")).to_have_attribute("d", re.compile("M2,2h"))
    expect(page.locator(".map-route")).to_have_attribute("d", re.compile(r"^M2.5,2.5 \S+ 1.5,1.5$"))
    page.mouse.up()
    expect(token(page, "mio", "C3")).to_be_visible()
    expect(page.locator(".map-lit-reach")).to_have_attribute("d", "")


def test_the_gm_moves_the_acting_unit_by_the_rules_unless_a_free_drag_is_asked_for(gm, visit):
    start_fight(gm)
    page = visit(gm.url)
    drag(page, "B2", "H8")
    expect(page.locator("#toast")).to_contain_text("hold Alt")
    drag(page, "B2", "C3")
    expect(page.locator("#actions .chip.spent")).to_have_text("Move")
    page.keyboard.down("Alt")
    drag(page, "C3", "H8")
    page.keyboard.up("Alt")
    expect(token(page, "mio", "H8")).to_be_visible()
    page.get_by_role("button", name="Free").click()
    drag(page, "H8", "A8", release=False)
    expect(page.locator(".map-ghost.free")).to_be_attached()
    page.mouse.up()
    expect(token(page, "mio", "A8")).to_be_visible()


def test_a_phone_drags_pinches_and_follows_the_active_unit(server, visit):
    units = FIGHT["units"] | {"bram": FIGHT["units"]["bram"] | {"at": "T20"}}
    gm = server.create(FIGHT | {"board": {"size": [20, 20]}, "units": units})
    page = visit(gm.join("Ann", "mio").url, phone=True)
    fitted = page.locator("#grid").bounding_box()["width"]
    assert fitted < 390

    touch(page, [spot(page, "B2")], [spot(page, "C3")], [spot(page, "E5")])
    expect(token(page, "mio", "E5")).to_be_visible()
    x, y = spot(page, "E5")
    touch(page, [(x - 30, y), (x + 30, y)], [(x - 50, y), (x + 50, y)], [(x - 75, y), (x + 75, y)])
    expect(token(page, "bram")).not_to_be_in_viewport()

    start_fight(gm)
    gm.do("end_turn", unit="mio")
    expect(token(page, "bram")).to_be_in_viewport()


def test_a_turn_is_moved_and_aimed_by_keyboard_alone(gm, visit):
    page = visit(gm.join("Ann", "mio").url)
    start_fight(gm)
    settled(gm, page)
    for key in ("m", "g", "ArrowRight", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(token(page, "mio", "C3")).to_be_visible()

    page.locator('#actions [data-act*="basic_weapon_attack"]').first.press("Enter")
    expect(token(page, "rat")).to_have_attribute("data-pickable", "")
    for unit in ("ogre", "rat", "ogre", "rat"):
        page.keyboard.press("n")
        expect(token(page, unit)).to_have_attribute("data-cursor-on", "")
    expect(page.locator(".map-status")).to_contain_text(re.compile("E4.*Rat"))
    page.keyboard.press("Enter")
    expect(token(page, "rat")).to_have_attribute("data-chosen", "")
    page.keyboard.press("Enter")
    expect(page.locator("#log")).to_contain_text("Rat")


def test_a_hex_board_takes_drags_and_walls(server, visit):
    units = {"kit": {"name": "Kit", "side": "party", "at": "A1"}}
    gm = server.create({"ruleset": "fanwar", "board": {"size": [6, 6], "grid": "hex"}, "units": units})
    page = visit(gm.url)
    box = page.locator("#grid").bounding_box()
    cell = box["width"] / 6.5
    c2 = box["x"] + 3 * cell, box["y"] + 1.44 * cell
    drag(page, middle(token(page, "kit")), c2)
    expect(token(page, "kit", "C2")).to_be_visible()
    page.get_by_role("button", name="Walls").click()
    page.get_by_role("button", name="Door").click()
    page.mouse.click(c2[0] + cell / 4, c2[1] + cell * 0.43)
    expect(page.locator('[data-door="C2|D3"]')).to_be_visible()
