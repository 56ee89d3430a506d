from playwright.sync_api import expect

from tests.kit.browser import live, send, settled
from tests.kit.fights import SKIRMISH, finish, open_first_turn

# Nothing ends, so whatever was begun can be looked at.
PAUSED = """{
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (...given) {
    const made = animate.apply(this, given);
    made.pause();
    return made;
  };
}"""


def after_the_ogres_run(visit, server):
    gm = server.create(SKIRMISH)
    open_first_turn(gm)
    gm.do("use", unit="ogre", action="run", square="C2")
    finish(gm)
    page = visit("about:blank", fresh=True, reduced_motion="no-preference")
    page.add_init_script(PAUSED)
    page.goto(gm.url)
    live(page)
    return gm, page


def test_a_blow_is_acted_out_once_and_its_trail_stays(visit, server):
    gm, page = after_the_ogres_run(visit, server)
    expect(page.locator(".show-trail .way")).to_have_attribute("d", "M1.5,1.5 2.5,1.5")
    assert page.locator(".show-layer").count() == 0

    gm.do("use", unit="ogre", action="club", targets=["knight"], dice=[5, 3], force=True)
    lost = 60 - finish(gm)["knight"]["hp"]
    settled(gm, page)
    expect(page.locator(f'.show-float[data-text="−{lost}"]')).to_have_count(1)
    expect(page.locator(".show-drain")).to_have_count(1)
    expect(page.locator(".show-result")).to_have_attribute("data-text", f"−{lost}")

    page.locator('[data-unit="monk"]').dispatch_event("keydown", {"key": "Shift"})
    assert page.locator(".show-layer, .show-tray").count() == 0
    gm.do("undo")
    expect(page.locator(".show-result")).to_have_count(0)
    assert page.locator(".show-layer").count() == 0


def test_on_a_phone_a_tap_lists_statuses_another_offers_the_attack_and_its_gist_stays(visit, server):
    gm = server.create(SKIRMISH)
    open_first_turn(gm)
    while (active := gm.view()["active"]) != "knight":
        gm.do("end_turn", unit=active)
        finish(gm)
    gm.do("give", unit="ogre", status="Dazed")
    gm.do("place", unit="ogre", at="D2")
    page = visit(gm.join("Ann", "knight").url, phone=True, fresh=True, reduced_motion="no-preference")
    page.clock.install()
    page.locator('[data-unit="ogre"]').tap()
    expect(page.locator("#hint")).to_contain_text("Dazed")
    expect(page.locator("#hint")).to_be_visible()
    page.locator('[data-unit="ogre"]').tap()
    expect(page.locator("#card .primary")).to_contain_text("and attack")

    send(page, page.locator("#card .primary"))
    finish(gm)
    settled(gm, page)
    page.clock.fast_forward(10_000)
    expect(page.locator("#peek .line-title")).to_contain_text("Knight uses")
    expect(page.locator("#peek .line-row")).to_have_count(0)
    expect(visit(gm.url).locator("#undo")).to_contain_text("on Ogre")

    gm.do("say", text="Well struck.")
    expect(page.locator("#peek")).to_contain_text("Well struck.")
    page.clock.fast_forward(10_000)
    expect(page.locator("#peek .line-chat")).to_have_count(0)
    expect(page.locator("#peek .line-title")).to_contain_text("Knight uses")
    page.reload()
    expect(page.locator("#peek .line-title")).to_contain_text("Knight uses")


def test_a_puppet_gives_up_the_turn_with_its_unit(visit, server):
    gm, page = after_the_ogres_run(visit, server)
    expect(page.locator(".show-trail .way")).to_have_count(1)
    gm.do("use", unit="ogre", action="club", targets=["knight"], dice=[5, 3], force=True)
    finish(gm)
    ogre = page.locator(".show-layer .map-token.side-enemy").first
    expect(ogre).to_contain_class("active")
    gm.do("end_turn", unit="ogre")
    finish(gm)
    settled(gm, page)
    expect(ogre).not_to_contain_class("active")
