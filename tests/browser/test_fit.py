"""What is wanted of someone can be read and pressed, however little room there is."""

from playwright.sync_api import expect

from engine.core.registry import DEFAULT, find
from tests.kit.browser import settled
from tests.kit.fights import finish, open_first_turn

SIDEWAYS = {"width": 844, "height": 390}
UNCOVERED = """element => {
  const { left, top, width, height } = element.getBoundingClientRect();
  const found = share => document.elementFromPoint(left + width * share, top + height * share);
  return [0.2, 0.8].every(share => element.contains(found(share)));
}"""


def test_a_gm_with_a_phone_on_its_side_sees_the_question_the_plan_and_what_happened(server, visit):
    gm = server.create(find(DEFAULT).demo())
    gm.join("Ana", "bram")
    page = visit(gm.url, phone=True, viewport=SIDEWAYS)
    gm.do("start")
    assert page.locator("#prompt .prompt h2").first.evaluate(UNCOVERED)

    finish(gm)
    gm.do("auto")
    finish(gm)
    settled(gm, page)
    assert page.locator("#plan .primary").evaluate(UNCOVERED)
    expect(page.locator("#peek .line-result").last).to_be_in_viewport(ratio=0.9)


def test_a_tools_bar_leaves_the_map_clear_and_namesakes_keep_their_numbers_in_lists(server, visit):
    rats = {name: {"name": "Rat", "side": "enemy", "at": "B2", "hp": 5} for name in ("first", "second")}
    gm = server.create({"units": {"hero": {"side": "party", "at": "B2", "hp": 9, "initiative": 9}, **rats}})
    page = visit(gm.url, phone=True, viewport=SIDEWAYS)
    page.get_by_role("button", name="Fog", exact=True).tap()
    bar = page.locator("[data-options=fog]").bounding_box()
    assert bar["y"] + bar["height"] <= page.locator(".map-view").bounding_box()["y"]

    open_first_turn(gm)
    page.locator("#actions").get_by_role("button", name="Basic Weapon Attack").tap()
    expect(page.locator("[data-unit=second] > b")).to_have_text("2")
    for name in ("#card [data-names=second]", "#initiative [data-face=second] .unit-name"):
        expect(page.locator(name)).to_have_attribute("data-number", "2")


def test_the_gist_stays_on_an_upright_phone_with_no_map(server, visit):
    gm = server.create(find("ranks").demo())
    page = visit(gm.url, phone=True, fresh=True)
    page.clock.install()
    open_first_turn(gm)
    view = gm.view()
    side = view["units"][view["active"]]["side"]
    target = next(name for name, unit in view["units"].items() if unit["side"] != side)
    gm.do("attack", unit=view["active"], attack=view["offers"][0]["act"]["attack"], targets=[target], force=True)
    finish(gm)
    settled(gm, page)
    page.clock.fast_forward(10_000)
    expect(page.locator("#peek .line-row")).to_have_count(0)
    expect(page.locator("#peek .line-result").last).to_be_in_viewport()
