"""The demo, fought to its end: the GM by mouse, one player by touch on a phone, and one by keyboard alone."""

from playwright.sync_api import expect

from engine.board import Square
from tests.kit.browser import join, live, settled, tap
from tests.kit.server import Seat

COLUMNS, ROWS = 10, 8
DEFAULTS = ("roll", "pass", "accept", "keep")
ATTACKS = {"bram": "Rimshot", "sela": "Dawn Spear", "kaz": "Between the Ribs", "mio": "Icicle Dart"}


class Person:
    def __init__(self, page):
        self.page = page

    def button(self, name, within="body"):
        return self.page.locator(within).get_by_role("button", name=name).first

    def token(self, unit):
        return self.page.locator(f'#grid [data-unit="{unit}"]')

    def press(self, button):
        button.click()

    def point_at(self, unit):
        self.press(self.token(unit))

    def command(self, button):
        with self.page.expect_response("**/commands") as answered:
            self.press(button)
        assert answered.value.ok, answered.value.text()
        # Until the card is gone, the number keys are its own.
        expect(self.page.locator("#card")).to_be_empty()

    def attack(self, skill, target):
        self.press(self.button(skill, "#actions"))
        expect(self.token(target)).to_have_attribute("data-pickable", "")
        if self.token(target).get_attribute("data-chosen") is None:
            self.point_at(target)
        expect(self.token(target)).to_have_attribute("data-chosen", "")
        self.command(self.page.locator("#card .buttons > .primary"))

    def say_as(self, unit, text):
        self.page.locator("#say-as").select_option(unit)
        box = self.page.get_by_role("textbox", name="Chat")
        box.fill(text)
        with self.page.expect_response("**/commands"):
            box.press("Enter")
        expect(box).to_be_empty()

    def centre(self, square):
        grid, (column, row) = self.page.locator("#grid").bounding_box(), Square.parse(square)
        return grid["x"] + grid["width"] * (column + 0.5) / COLUMNS, grid["y"] + grid["height"] * (row + 0.5) / ROWS

    def drag(self, unit, square):
        self.token(unit).hover()
        self.page.mouse.down()
        self.page.mouse.move(*self.centre(square), steps=3)
        with self.page.expect_response("**/commands"):
            self.page.mouse.up()


class ByTouch(Person):
    def press(self, button):
        tap(button)

    def point_at(self, unit):
        self.page.locator("[data-map=fit]").tap()
        self.token(unit).tap()


class ByKeyboard(Person):
    def press(self, button):
        key = button.evaluate("b => b.closest('.controls') ? 'e' : `${[...b.parentNode.children].indexOf(b) + 1}`")
        self.page.keyboard.press(key)

    def point_at(self, unit):
        self.page.keyboard.press("m")
        for _ in range(12):
            if self.token(unit).get_attribute("data-cursor-on") is None:
                self.page.keyboard.press("n")
        self.page.keyboard.press("Enter")


class Table:
    """The API only reads the table and loads the dice. Every move is made in a page."""

    def __init__(self, api, gm, players):
        self.api, self.gm, self.players = api, gm, players
        self.pages = [person.page for person in (gm, *players.values())]

    def view(self):
        settled(self.api, *self.pages)
        return self.api.view()

    def load_dice(self):
        self.api.do("set_dice", faces=[4] * 200, secret=True)

    def who(self, unit):
        return self.players.get(unit, self.gm)

    def answer_until(self, choice=None):
        """Everyone rolls or passes, until a prompt offers the choice or none is open."""
        while (prompts := self.view()["prompts"]) and not any(choice in prompt["choices"] for prompt in prompts):
            prompt = prompts[0]
            buttons = (button for button in prompt["buttons"] if "do" in button["act"])
            label = next(button["label"] for button in buttons if button["act"].get("choose") in DEFAULTS)
            person = self.who(prompt["unit"])
            person.command(
                person.page.locator(
                    f'#prompt .card:has([data-act*="{prompt["id"]}"]) .buttons > button', has_text=label
                ).first
            )

    def play_turn(self):
        view = self.view()
        active, units = view["active"], view["units"]
        if active in ATTACKS:
            foe = next(name for name, unit in units.items() if unit["side"] == "enemy" and unit["hp"])
            # The archer needs a square between them.
            square = "E3" if active == "kaz" else units[active]["at"]
            if units[foe]["at"] != square:
                self.gm.drag(foe, square)
                self.view()
            self.who(active).attack(ATTACKS[active], foe)
            self.answer_until()
        self.end_turn(active)

    def end_turn(self, unit):
        self.view()
        self.who(unit).command(self.who(unit).button("End turn", "#actions"))
        self.answer_until()


def test_a_gm_and_two_players_fight_the_demo_to_its_end(start_server, visit):
    server = start_server()
    gm = Person(visit(server.host_link))
    gm.press(gm.button("Play the demo"))
    live(gm.page)
    gm.press(gm.button("Invite"))
    invite = gm.page.get_by_label("Invite link").input_value()
    gm.page.keyboard.press("Escape")
    ana = ByTouch(join(visit, invite, "Ana", "Bram", phone=True))
    bo = ByKeyboard(join(visit, invite, "Bo", "Mio"))
    token = next(cookie["value"] for cookie in gm.page.context.cookies() if cookie["name"] == "entaku_seat")
    table = Table(Seat(server, gm.page.url.rpartition("/")[2], token, ""), gm, {"bram": ana, "mio": bo})

    # This GM answers for the enemies too.
    table.api.do("autopilot", reactions=False)
    gm.drag("ogre", "E4")
    expect(ana.token("ogre")).to_have_attribute("data-at", "E4")
    table.load_dice()
    gm.command(gm.button("Start", "#actions"))
    gm.command(gm.button("Begin the round"))
    table.answer_until()
    bo.attack(ATTACKS["mio"], "goblin_b")
    table.answer_until()
    table.end_turn("mio")

    gm.press(gm.button("Run", "#actions"))
    expect(gm.page.locator(".map-lit-reach")).to_be_visible()
    gm.page.mouse.click(*gm.centre("E5"))
    gm.command(gm.button("May be Hindered", "#card"))
    ana.command(ana.button("Hinder", "#prompt"))
    assert table.view()["units"]["ogre"]["at"] == "E4"

    before = table.view()["units"]
    gm.attack(table.view()["offers"][0]["label"], "sela")
    table.answer_until("cover")
    expect(ana.page.locator("#prompt")).to_contain_text("Cover Sela?")
    server.kill()
    expect(ana.page.locator("#connection")).to_be_visible()
    server.start()
    for page in table.pages:
        live(page)
    ana.command(ana.button("Cover", "#prompt"))
    table.answer_until()
    after = table.view()["units"]
    assert after["sela"]["hp"] == before["sela"]["hp"]
    assert after["bram"]["hp"] < before["bram"]["hp"]
    table.end_turn("ogre")

    # One blow each now ends it, which keeps the test short.
    for foe in ("ogre", "goblin_a", "slinger"):
        gm.say_as(foe, ":HP=1")
    while any(unit["hp"] for unit in table.view()["units"].values() if unit["side"] == "enemy"):
        assert table.view()["round"] < 3
        table.load_dice()
        table.play_turn()
    gm.command(gm.button("End the fight"))
    expect(ana.page.locator("#heading")).to_contain_text("Between fights")
    expect(bo.page.locator("#log")).to_contain_text("Bram uses Cover on Sela")
