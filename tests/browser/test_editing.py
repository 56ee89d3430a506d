"""The tray, the sheets and the editors of Log Horizon, as a GM and a player use them."""

import re

import pytest
from playwright.sync_api import expect

from engine.rulesets.log_horizon.content.demo import demo
from tests.kit.browser import menu, send, settled


@pytest.fixture
def gm(server):
    return server.create(demo())


def open_sheet(page, name):
    page.locator("#initiative").get_by_role("button", name=name, exact=True).click()
    return page.locator("#sheet")


def click_square(page, column, row):
    box = page.locator("#grid").bounding_box()
    page.mouse.click(box["x"] + box["width"] * (column - 0.5) / 10, box["y"] + box["height"] * (row - 0.5) / 8)


def test_the_gm_writes_a_skill_with_the_pickers(gm, visit):
    page = visit(gm.url)
    sheet = open_sheet(page, "Bram")
    sheet.get_by_role("button", name="Add a skill").click()
    sheet.get_by_role("button", name="From scratch").click()
    preview = sheet.get_by_role("region", name="Preview")

    sheet.get_by_label("Name", exact=True).fill("Bell Ringer")
    sheet.get_by_label("Cost", exact=True).select_option(label="Hate …")
    sheet.get_by_label("Cost: value").fill("3")
    sheet.get_by_role("button", name="Add an effect").click()
    second = sheet.locator(".form-row").nth(1)
    second.get_by_label("Kind of effect").select_option(label="Give a status")
    expect(preview).to_contain_text("Gives [Dazed].")
    second.get_by_label("Rider").select_option(label="Hate Top")
    expect(preview).to_contain_text("[Hate Top] Gives [Dazed].")

    second.get_by_text("More options").click()
    second.get_by_label("How many").fill("2")
    expect(preview).to_contain_text("Gives [Dazed] 2 times.")

    amount = sheet.get_by_label("Amount")
    amount.fill("Atack + 3D")
    expect(sheet.locator(".field", has=page.get_by_label("Amount")).get_by_role("alert")).to_contain_text(
        "not a formula"
    )
    gm.do("set", unit="ogre", hp=99)
    settled(gm, page)
    expect(amount).to_have_value("Atack + 3D")
    amount.fill("Attack + 3D")
    send(page, sheet.get_by_role("button", name="Save", exact=True))

    block = sheet.locator(".block", has_text="Bell Ringer")
    expect(block).to_contain_text("Hate 3")
    expect(block).to_contain_text("Deals [Attack Power + 3D] physical damage.")
    expect(block).to_contain_text("Fully automatic")


def test_an_editor_saves_only_what_was_changed_in_it(gm, visit):
    page = visit(gm.url)
    sheet = open_sheet(page, "Bram")
    sheet.locator(".sheet-foot").get_by_role("button", name="Edit").click()
    name, speed = sheet.get_by_label("Name", exact=True), sheet.get_by_label("Speed", exact=True)
    name.fill("Bramwell")
    expect(sheet.get_by_role("region", name="Preview")).to_contain_text("Bramwell")
    gm.do("edit", unit="bram", fields={"name": "Other", "speed": 5})
    expect(speed).to_have_value("5")
    expect(name).to_have_value("Bramwell")

    speed.fill("6")
    speed.fill("5")
    with page.expect_request("**/commands") as sent:
        send(page, sheet.get_by_role("button", name="Save", exact=True))
    assert sent.value.post_data_json["form"] == {"name": "Bramwell"}


def test_the_gm_places_changes_and_removes_an_enemy(gm, visit):
    page = visit(gm.url)
    page.get_by_role("button", name="Add", exact=True).click()
    sheet = page.locator("#sheet")
    sheet.get_by_label("Search").fill("wolf")
    expect(sheet.locator(".tray > li")).to_have_count(1)
    sheet.get_by_role("button", name="Thicket Wolf").click()
    click_square(page, 9, 6)
    wolf = page.locator('#grid [data-unit="thicket_wolf"]')
    expect(wolf).to_have_attribute("data-at", "I6")

    page.keyboard.press("Escape")
    wolf.click()
    sheet.get_by_label("HP of 36").fill("１２")
    sheet.get_by_text("Give a status").click()
    send(page, sheet.get_by_role("button", name="Rigor"))
    expect(sheet.locator(".lh-statuses")).to_contain_text("Rigor")
    shown = gm.view()["units"]["thicket_wolf"]
    assert (shown["hp"], shown["statuses"]) == (12, ["Rigor"])
    send(page, sheet.locator(".sheet-foot").get_by_role("button", name="Remove"))
    expect(wolf).to_have_count(0)


def test_a_player_on_a_phone_rolls_from_the_sheet_and_learns_little_of_the_boss(gm, visit):
    page = visit(gm.join("Player", "mio").url, phone=True)
    sheet = page.locator("#sheet")
    page.locator('#grid [data-unit="ogre"]').tap()
    expect(sheet).to_contain_text("Not identified")
    assert "110" not in sheet.inner_text()
    sheet.get_by_role("button", name="Close").tap()

    page.locator('#grid [data-unit="mio"]').tap()
    expect(sheet).to_contain_text("Cinder Bloom")
    assert sheet.locator(".sheet-body").evaluate("body => body.scrollWidth <= body.clientWidth")
    send(page, sheet.get_by_role("button", name="Knowledge"))
    expect(page.locator("#log")).to_contain_text("Knowledge")


def test_on_a_phone_a_late_verdict_shows_with_its_roll_and_a_long_name_is_whole(server, visit):
    fight = demo()
    fight["skills"]["cinder_bloom"]["name"] = "Sonorous Battle Hymn of the North"
    gm = server.create(fight)
    page = visit(gm.join("Player", "mio").url, phone=True)
    gm.do("set_dice", faces=[1, 2])
    gm.do("ask_check", units=["mio"], attribute="perception", difficulty=9)
    send(page, page.locator("#prompt .primary"))
    gm.do("proceed")
    expect(page.locator("#peek")).to_have_text(re.compile(r"Mio.*= 5.*Failure", re.S))

    gm.do("start")
    while gm.view()["prompts"]:
        gm.do("proceed")
    label = page.locator(".offer-list .label", has_text="Sonorous")
    assert label.evaluate("label => label.scrollWidth <= label.clientWidth && label.scrollHeight < 50")


def test_what_is_typed_outlasts_another_gms_change_to_the_same_form(gm, visit):
    gm.do("save_table", name="Weather", rows="Rain\nSun")
    page = visit(gm.url)
    menu(page, "The game")
    sheet = page.locator("#sheet")
    for _ in range(2):
        with page.expect_request("**/commands") as sent:
            send(page, sheet.get_by_label("Magic items are for sale"))
        assert sent.value.post_data_json.keys() == {"do", "command_id", "magic_for_sale"}

    sheet.get_by_role("button", name="Random tables").click()
    sheet.get_by_role("button", name="Edit").click()
    sheet.get_by_label("Results").fill("Fog\nHail")
    sheet.get_by_label("Dice").fill("1D2")
    gm.do("save_table", entry="weather", changes={"name": "Sky", "rows": "Snow\nWind"})
    expect(sheet.get_by_label("Name")).to_have_value("Sky")
    with page.expect_request("**/commands") as sent:
        send(page, sheet.get_by_role("button", name="Save"))
    assert sent.value.post_data_json["changes"] == {"rows": "Fog\nHail", "roll": "1D2"}
