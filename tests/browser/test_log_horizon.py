"""The pace of a Log Horizon fight, counted in clicks, and its reactions, forecasts and Golden Rules."""

import pytest
from playwright.sync_api import expect

from tests.engine.rulesets.log_horizon.rules.table import attack, document, skill
from tests.kit.browser import menu, send, settled, tap
from tests.kit.fights import SKIRMISH, finish, open_first_turn, pause_on_cover

SMITE = attack({"damage": "Attack + 2D"}, cost="Hate 3")
BRACE = skill("Before Damage", {"reduce_damage": 5}, cost="Hate 1")


class Table:
    """The API only sets the scene and loads the dice. Each page counts the presses that it really gets."""

    def __init__(self, server, visit, **cast):
        self.api = server.create({"ruleset": "log-horizon"} | document(**cast))
        self.gm = visit(self.api.url)
        self.ana = visit(self.api.join("Ana", "guardian").url)
        for page in (self.gm, self.ana):
            page.evaluate("window.presses = 0; addEventListener('pointerdown', () => window.presses++, true)")

    def view(self):
        settled(self.api, self.gm, self.ana)
        return self.api.view()

    def clicks(self):
        """The GM's and the player's, since the last count."""
        return tuple(page.evaluate("[window.presses, (window.presses = 0)][0]") for page in (self.gm, self.ana))

    def load(self, *faces):
        self.api.do("set_dice", faces=faces, secret=True)
        self.view()

    def press(self, page, within, name):
        self.view()
        send(page, button(page, within, name))

    def hp(self, unit):
        return self.view()["units"][unit]["hp"]


def button(page, within, name):
    return page.locator(within).get_by_role("button", name=name).first


def aim(page, action, target):
    button(page, "#actions", action).click()
    token = page.locator(f'#grid [data-unit="{target}"][data-pickable]')
    token.click()
    expect(token).to_have_attribute("data-chosen", "")


@pytest.fixture
def table(server, visit):
    return lambda **cast: Table(server, visit, **cast)


def test_a_round_of_plain_attacks_keeps_the_pace(table):
    game = table(guardian={"knows": {"smite": SMITE}}, monk={"initiative": 20}, ogre={"initiative": 1}, rat={})
    gm, ana = game.gm, game.ana
    open_first_turn(game.api)
    game.api.do("end_turn", unit="monk")

    game.load(4, 4, 3, 3, 3, 4)
    aim(ana, "smite", "ogre")
    expect(ana.locator("#card")).to_contain_text("guardian's Hate 0 → 3. Hate Top: guardian")
    expect(ana.locator('#hate [data-face="guardian"] [data-becomes="3"]')).to_be_visible()
    expect(ana.locator("#card")).not_to_contain_text("%")
    game.press(ana, "#card", "Attack")
    assert (game.hp("ogre"), game.view()["prompts"], game.clicks()) == (70, [], (0, 3))
    expect(ana.locator("#hate [data-becomes]")).to_have_count(0)
    game.press(ana, "#actions", "End turn")
    game.clicks()

    game.load(2, 3, 5, 5)
    expect(gm.locator("#actions .face.side-enemy")).to_be_visible()
    aim(gm, "club", "guardian")
    expect(gm.locator("#card")).to_contain_text("75.2% · avg 17.3 HP")
    game.press(gm, "#card", "Attack")
    expect(button(ana, "#prompt", "+1D")).to_contain_text("1 Fate")
    game.press(ana, "#prompt", "Roll")
    assert (game.hp("guardian"), game.view()["prompts"], game.clicks()) == (60, [], (3, 1))

    # The Initiative Processes, Cleanup and the next Setup add one click to the two that end these turns.
    game.press(gm, "#actions", "End turn")
    game.press(gm, "#actions", "End turn")
    game.press(gm, "#actions", "Begin the round")
    assert (game.view()["round"], game.view()["active"], game.clicks()) == (2, "monk", (3, 0))


def test_a_player_reacts_and_chooses_how_to_be_asked(table):
    game = table(guardian={"knows": {"brace": BRACE}}, sorcerer={"at": "B2"}, ogre={})
    ana = game.ana
    open_first_turn(game.api)

    def club(target, *faces):
        game.load(*faces)
        game.api.do("use", unit="ogre", action="club", targets=[target], force=True, brisk=True)

    club("guardian", 4, 4, 1, 2, 2, 2, 5, 5)
    game.press(ana, "#prompt", "Roll")
    game.press(ana, "#prompt", "Reroll")
    expect(ana.locator("#prompt")).to_contain_text("20 of 60 HP")
    # The failed dodge takes back the 1 that it costs.
    expect(ana.locator("#prompt")).to_contain_text("brace · guardian's Hate 0 → 0")
    game.press(ana, "#prompt", "brace")
    assert finish(game.api)["guardian"]["hp"] == 45

    game.api.do("habit", unit="sorcerer", auto_roll=True)
    club("sorcerer", 5, 5, 1, 2, 5, 5)
    expect(ana.locator("#prompt .row", has_text="sorcerer would lose")).to_contain_text("28 of 40 HP")
    expect(ana.locator("#prompt .row", has_text="You would lose")).to_contain_text("20 of 45 HP")
    send(ana, ana.get_by_role("checkbox", name="Don't ask me about Cover this round"))
    assert (game.hp("sorcerer"), game.view()["prompts"]) == (12, [])

    ana.locator("#more > summary").click()
    button(ana, "#more", "Reactions").click()
    send(ana, ana.get_by_role("group", name="Cover").get_by_role("button", name="Always"))
    club("sorcerer", 5, 5, 1, 2, 1, 1)
    assert (game.hp("sorcerer"), game.hp("guardian"), game.view()["prompts"]) == (12, 33, [])


def test_the_gm_overrules_and_sees_what_a_player_sees(table):
    game = table(guardian={"knows": {"smite": SMITE}, "fate": 0}, ogre={"at": "E2", "initiative": 0})
    gm, ana = game.gm, game.ana
    open_first_turn(game.api)

    game.api.do("give", unit="ogre", status="Decay: 3")
    game.view()
    ana.locator('#grid [data-unit="ogre"]').hover()
    expect(ana.locator("#hint")).to_contain_text("Decay: 3 — Takes this much direct damage")

    gm.locator("#dice-button").click()
    gm.get_by_label("Faces").fill("5 5 1 2 6 6")
    gm.get_by_label("In secret").check()
    send(gm, gm.get_by_role("button", name="Set the next dice"))
    button(gm, "#actions", "smite").click()
    gm.get_by_role("checkbox", name="List illegal targets too").click()
    expect(gm.get_by_role("checkbox", name="List illegal targets too")).to_be_checked()
    gm.locator("#card").get_by_role("checkbox", name="ogre").click()
    expect(button(gm, "#card", "Attack")).to_contain_text("ogre is 3 Sq away")
    button(gm, "#card", "Attack").click(force=True)
    game.press(gm, "#toast", "Do it anyway")
    assert (game.hp("ogre"), game.view()["units"]["guardian"]["hate"]) == (65, 3)
    expect(ana.locator("#log")).to_contain_text("overrules the rules")
    expect(ana.locator("#log")).not_to_contain_text("sets the next dice")

    game.press(gm, "#history", "Undo")
    assert (game.hp("ogre"), game.view()["units"]["guardian"]["hate"]) == (80, 0)
    game.press(gm, "#history", "Redo")
    assert game.hp("ogre") == 65

    gm.locator("#presence").click()
    send(gm, gm.get_by_role("button", name="View as"))
    expect(gm.locator("#actions")).to_contain_text("Your turn")
    expect(gm.locator("#initiative")).not_to_contain_text("65/80")
    expect(gm.locator("#log")).not_to_contain_text("loses 15 HP")
    send(gm, gm.get_by_role("button", name="Back to the GM's view"))
    expect(gm.locator("#initiative")).to_contain_text("65/80")

    menu(gm, "Table settings")
    gm.get_by_label("Players may force").check()
    send(gm, gm.get_by_role("button", name="Save", exact=True))
    game.api.do("place", unit="ogre", at="B2")
    game.view()
    button(ana, "#actions", "smite").click(force=True)
    expect(ana.locator("#toast [data-force-warning]")).to_be_visible()
    button(ana, "#toast", "Do it anyway").click()
    game.load(5, 5, 1, 2, 1, 1)
    button(ana, "#card", "Attack").click(force=True)
    game.press(ana, "#toast", "Do it anyway")
    assert game.hp("ogre") == 60
    expect(gm.locator("#log")).to_contain_text("Ana overrules the rules")

    game.press(ana, "#actions", "End turn")
    game.api.do("use", unit="ogre", action="club", targets=["guardian"])
    expect(ana.locator("#prompt")).to_contain_text("Dodge club")
    menu(gm, "Abandon the action")
    expect(ana.locator("#log")).to_contain_text("The GM abandons")
    assert (game.hp("guardian"), game.view()["prompts"]) == (60, [])


def test_a_player_pays_to_avoid_one_effect_and_chooses_another(table):
    ways = {"ask": "target", "effects": [{"status": "Dazed"}, {"damage": 10, "type": "direct"}]}
    bargain = attack({"avoid": "Fate 1", "effects": [{"status": "Incapacitated"}]}, ways, check="Automatic")
    game = table(guardian={}, ogre={"knows": {"bargain": bargain}})
    open_first_turn(game.api)
    game.api.do("use", unit="ogre", action="bargain", targets=["guardian"])
    expect(game.ana.locator("#prompt")).to_contain_text("Gives [Incapacitated].")
    game.press(game.ana, "#prompt", "Pay Fate 1")
    game.press(game.ana, "#prompt", "direct damage")
    assert (game.hp("guardian"), game.view()["units"]["guardian"]["fate"]) == (50, 0)


def test_a_manual_skill_takes_two_clicks_more(table):
    drum = skill("Minor", {"manual": "You have +4 to damage rolls until the end of the round."})
    game = table(guardian={"knows": {"smite": SMITE, "drum": drum}, "initiative": 20}, ogre={"initiative": 1})
    gm, ana = game.gm, game.ana
    open_first_turn(game.api)
    game.api.do("use", unit="guardian", action="drum")
    button(gm, "#log", "Add an effect").click()
    game.press(gm, "#card", "Add")
    expect(ana.locator('#initiative [data-face="guardian"]')).to_contain_text("drum")
    expect(ana.locator("#log button")).to_have_count(0)

    game.load(4, 4, 3, 3, 3, 4)
    aim(ana, "smite", "ogre")
    ana.get_by_role("checkbox", name="Adjust").click()
    # The click comes before the card has caught up with the typing.
    ana.locator("#card").get_by_label("Damage").fill("＋１０")
    send(ana, button(ana, "#card", "Attack"))
    assert (game.hp("ogre"), game.clicks()) == (56, (2, 4))
    expect(gm.locator("#log")).to_contain_text("Adjusted by Ana: Damage +10")


def test_on_a_phone_a_question_displaces_an_open_card_and_undo_can_be_read_in_full(server, visit):
    api = server.create(SKIRMISH)
    gm, monk = (visit(seat.url, phone=True) for seat in (api, api.join("Mo", "monk")))
    tap(monk.locator("#actions button.offer[data-act*=open]:not([data-why-not])").first)
    expect(monk.locator("#card > .card")).to_be_visible()
    pause_on_cover(api)
    expect(button(monk, "#prompt", "Cover")).to_be_visible()

    name = "The long and winding road to the far side of the mountains, where none return"
    seq = api.do("rename_scene", id="1", name=name)
    settled(api, gm)
    tap(button(gm, "#history", "in full"))
    expect(gm.locator("#hint")).to_be_in_viewport(ratio=1)
    expect(gm.locator("#hint")).to_contain_text(name)
    assert api.view()["seq"] == seq
