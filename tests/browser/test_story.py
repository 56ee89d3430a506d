from playwright.sync_api import expect

from tests.kit.browser import live, settled
from tests.kit.fights import SKIRMISH

ELDER = {"name": "Elder", "portrait": "calm", "expressions": {"smile": "smiling"}}
VILLAGE = {"name": "Village", "story": {"view": "picture", "opening": "Dusk falls."}, "extras": {"elder": ELDER}}


def say(page, text):
    page.locator("#say textarea").fill(text)
    page.locator("#say textarea").press("Enter")


def test_a_story_is_told_on_a_picture_that_makes_way_for_a_fight(server, visit):
    gm = server.create(SKIRMISH)
    ana = gm.join("Ana", "knight")
    gm.do("add_scene", encounter=VILLAGE)
    gm.do("open_scene", id="1")
    teller, phone = visit(gm.url, reduced_motion="no-preference"), visit(ana.url, phone=True)
    words, figure = phone.locator("#speech .words"), phone.locator("#speech .speaking")

    teller.get_by_role("button", name="Next: Village").click()
    expect(words).to_have_text("Dusk falls.")
    for part in ("#grid", "#initiative", "#hate"):
        expect(teller.locator(part)).to_be_hidden()
    teller.get_by_role("button", name="Speak as Elder").click()
    say(teller, "Welcome. @smile")
    expect(words).to_have_text("Welcome.")
    expect(figure).to_have_attribute("data-shows", "smiling")
    expect(teller.locator("#say-expression")).to_have_value("smile")

    gm.do("say", extra="elder", text="Psst.", to="Ana")
    gm.do("say", extra="elder", text="Pizza?", tab="side")
    settled(gm, phone)
    phone.reload()
    live(phone)
    expect(words).to_have_text("Welcome.")

    gm.do("start")
    gm.do("proceed")
    expect(teller.locator("#grid")).to_be_visible()
    gm.do("say", extra="elder", text="Run!")
    expect(teller.locator("#speech .words")).to_have_text("Run!")
    speech, log, board = (teller.locator(part).bounding_box() for part in ("#speech", "#log", "#map"))
    assert speech["y"] + speech["height"] <= log["y"]
    assert speech["x"] >= board["x"] + board["width"]
