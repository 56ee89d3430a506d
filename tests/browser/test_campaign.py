"""A new player's first game, from the invite link to rank 2."""

import re

from playwright.sync_api import expect

from tests.kit.browser import join, live, send, settled

# It stands where a first character arrives, and acts last.
RAT = {"name": "Marsh Rat", "at": "A5", "hp": 1, "evasion": 3, "drops": [{"name": "Rat Pearl", "price": 40}]}


def button(page, name, within="#sheet"):
    return page.locator(within).get_by_role("button", name=name).first


def build_a_guardian(page):
    button(page, "Guardian").click()
    button(page, "Dwarf").click()
    for left, stat in zip(range(4, -1, -1), ("STR", "DEX", "INT", "INT", "INT"), strict=True):
        button(page, f"Raise {stat}").click()
        expect(page.locator(".sheet-foot")).to_contain_text(f"Points left: {left}")
    page.reload()
    live(page)
    button(page, "Build a character", "#actions").click()
    button(page, "Go back to your last draft").click()
    expect(page.locator(".sheet-foot")).to_contain_text("Points left: 0")
    button(page, "Next: Skills").click()
    for skill in ("Haul In", "Thick Hide", "Gatepost Stance"):
        button(page, f"Learn {skill}").click()
        expect(button(page, f"Remove {skill}")).to_be_visible()
    expect(page.locator(".cg-numbers > div").first).to_have_text(re.compile(r"Max HP\s*72.*\+6 Thick Hide", re.S))
    button(page, "Next: General").click()
    button(page, "Learn Road Legs").click()
    expect(button(page, "Remove Road Legs")).to_be_visible()
    button(page, "Next: Gear").click()
    page.locator(".cg-ware", has_text="Militia Sword").get_by_role("button", name="Buy").click()
    expect(page.locator(".sheet-foot")).to_contain_text("260 G left")
    button(page, "Next: About you").click()
    page.get_by_label("Character’s name").fill("Brom")
    button(page, "Next: Review").click()
    send(page, button(page, "Join the party"))


def test_a_new_player_goes_from_the_invite_to_rank_two(server, visit):
    seat = server.create({"ruleset": "log-horizon", "name": "The Ferry", "units": {"rat": RAT}})
    gm, ann = visit(seat.url), join(visit, seat.invite_url, "Ann", "Build a character", phone=True)
    build_a_guardian(ann)
    expect(gm.locator('[data-unit="brom"]')).to_be_visible()

    send(gm, button(gm, "Start a game", "#actions"))
    send(gm, button(gm, "Begin the Opening Phase", "#actions"))

    button(gm, "Ask for a check", "#actions").click()
    gm.get_by_label("Attribute").select_option("athletics")
    send(gm, button(gm, "Average"))
    seat.do("set_dice", faces=[4, 5])
    send(ann, button(ann, "Roll", "#prompt"))
    expect(gm.locator("#log")).to_contain_text("Success")

    seat.do("start")
    while seat.view()["prompts"]:
        seat.do("proceed")
    seat.do("set_dice", faces=[4, 4, 3, 3])
    settled(seat, ann)
    button(ann, "Rimshot", "#actions").click()
    expect(ann.locator("#card")).to_contain_text("Marsh Rat")
    send(ann, ann.locator("#card button.primary"))
    assert seat.view()["units"]["rat"]["hp"] == 0
    seat.do("end_scene")

    button(ann, "Loot", "#actions").click()
    for step in ("Roll for drops", "Sell for 40 G", "Share out: 40 G each"):
        send(ann, button(ann, step))
    ann.keyboard.press("Escape")

    for step in ("End the phase", "End the phase", "End the phase", "Go to After Play"):
        send(gm, button(gm, step, "#actions"))
    button(gm, "Hand out Log Tickets", "#actions").click()
    send(gm, button(gm, "Hand out"))

    button(ann, "Rank up", "#actions").click()
    expect(ann.locator(".cg-gains")).to_contain_text("72 → 80")
    button(ann, "Raise Thick Hide").click()
    expect(ann.locator(".cg-gains")).to_contain_text("72 → 86")
    send(ann, ann.locator(".sheet-foot").get_by_role("button", name="Rank up"))
    brom = seat.view()["units"]["brom"]
    assert (brom["rank"], brom["hp"], brom["gold"]) == (2, 86, 300)

    ann.locator("[data-own-sheet]:visible").click()
    expect(button(ann, "Print")).to_be_visible()
    assert len(re.findall(rb"/Type /Page\b", ann.pdf(format="A4"))) == 1
