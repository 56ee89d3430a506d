import json

from playwright.sync_api import expect

from tests.engine.rulesets.log_horizon.importers.samples import CHARACTER, ENEMY
from tests.kit.browser import live, menu, send

TABLE = {"units": {"mio": {"side": "party", "at": "A1", "hp": 10}}}


def test_the_gm_previews_a_file_and_puts_its_enemy_on_the_table(server, visit):
    page = visit(server.create(TABLE).url)
    live(page)
    menu(page, "Import")
    file = {"name": "newt.json", "mimeType": "application/json", "buffer": json.dumps(ENEMY).encode()}
    page.locator("[data-importer] input[type=file]").set_input_files(file)
    expect(page.locator(".import-lines .import-lines > li", has_text="ぬめり")).to_contain_text("Partly automatic")
    page.get_by_role("button", name="Import and put on the table").click()
    page.get_by_role("button", name="Done").click()
    expect(page.locator('#grid [data-unit="enemy_9301"]')).to_be_visible()


def test_a_player_pastes_a_character_on_a_phone_after_a_mistake(server, visit):
    page = visit(server.create(TABLE).join("Aki").url, phone=True)
    live(page)
    menu(page, "Import a character")
    box = page.get_by_label("Or paste")
    box.fill('{"name": ')
    page.get_by_role("button", name="Preview").click()
    expect(page.locator("[data-importer] [role=alert]")).to_contain_text("not valid JSON")
    expect(box).to_have_value('{"name": ')
    box.fill(json.dumps(CHARACTER | {"character_rank": 1}))
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("button", name="Put on the table").click()
    page.get_by_role("button", name="Done").click()
    expect(page.locator('#grid [data-unit="pc_4242"]')).to_be_visible()


def test_a_skill_corrected_on_the_sheet_survives_the_next_import(server, visit):
    page = visit(server.create(TABLE).url)
    live(page)
    sheet = page.locator("#sheet")

    def import_and_open(enemy):
        menu(page, "Import")
        page.get_by_label("Or paste").fill(json.dumps(enemy))
        for name in ("Preview", "Import and put on the table", "Done"):
            page.get_by_role("button", name=name).click()
        page.locator("#initiative").get_by_role("button", name=enemy["name"], exact=True).click()

    import_and_open(ENEMY)
    sheet.locator(".block", has_text="噛みつき").get_by_role("button", name="Edit").click()
    sheet.get_by_label("Amount").first.fill("77 + 2D")
    send(page, sheet.get_by_role("button", name="Save", exact=True))
    expect(sheet).to_contain_text("Deals [77 + 2D]")
    page.keyboard.press("Escape")
    import_and_open(ENEMY | {"hit_point": 987})
    expect(sheet).to_contain_text("987")
    expect(sheet).to_contain_text("Deals [77 + 2D]")
