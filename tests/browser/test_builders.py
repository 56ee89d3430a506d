import pytest
from playwright.sync_api import expect

from engine.core.registry import find
from tests.kit.browser import join, send


@pytest.mark.parametrize(
    ("name", "hp"), [("ranks", "Maximum Health"), ("fanwar", "Most hits"), ("speedy", "Maximum HP")]
)
def test_a_newcomer_builds_a_character_on_a_phone(server, visit, name, hp):
    table = server.create(find(name).demo())
    table.do("start")
    page = join(visit, table.invite_url, "Bo", "Build a character", phone=True)
    sheet = page.locator("#sheet")
    sheet.get_by_label("Name").first.fill("Bramble")
    sheet.get_by_label(hp, exact=True).fill("17")
    send(page, sheet.get_by_role("button", name="Join the scene"))
    assert table.view()["units"]["bramble"].items() >= {"side": "party", "hp": 17}.items()
    page.locator(".tabbar [data-own-sheet]").click()
    expect(sheet).to_contain_text("Bramble")
