from playwright.sync_api import expect

from engine.core.registry import find
from tests.browser.test_ranks import button
from tests.kit.browser import join, send


def aim(page, action, target):
    button(page, action).click()
    page.locator(f"#arena [data-face={target}][data-pickable]").click()
    expect(page.locator(f"#arena [data-face={target}][data-chosen]")).to_be_attached()


def test_a_gm_and_a_player_play_the_demo(server, visit):
    seat = server.create(find("speedy").demo())
    gm, player = visit(seat.url), join(visit, seat.invite_url, "Ann", "Odile", phone=True)
    seat.do("set_dice", faces=[20, 14, 12, 10, 5, 1])
    send(gm, button(gm, "Start the fight"))

    for unit in ("silverfish", "knifeman"):
        seat.do("declare", unit=unit, action="wait")
    aim(gm, "Maul", "odile")
    gm.get_by_label("Describe it").fill("Pay up!")
    send(gm, button(gm, "Declare", "#card"))
    expect(player.locator("#arena .front [data-face=bailiff]")).to_contain_text("Pay up!")
    for unit in ("quill", "fenn"):
        seat.do("declare", unit=unit, action="wait")
    aim(player, "Longsword", "bailiff")
    player.get_by_label("Called shot").select_option("left leg")
    expect(player.locator("#card .body .chosen")).to_be_attached()
    send(player, button(player, "Declare", "#card"))

    # A miss, which a Hero Point turns into a hit that injures the leg and disrupts the maul.
    seat.do("set_dice", faces=[5, 8, 20])
    send(player, button(player, "Resolve"))
    expect(player.locator("#arena [data-face=odile]")).to_contain_text("Failure")
    button(player, "Hero Point").click()
    send(player, button(player, "+8", "#card"))
    expect(gm.locator("#arena [data-face=bailiff]")).to_contain_text("Disrupted −5")
    expect(player.locator("#arena [data-face=bailiff]")).to_contain_text("Left leg · Injured")
    expect(player.locator("#arena [data-face=bailiff]")).not_to_contain_text("42")

    seat.do("set_dice", faces=[2, 4, 4, 4, 4])
    send(gm, button(gm, "Resolve"))
    send(player, button(player, "Dig In"))
    send(gm, button(gm, "Break and Run").filter(has_text="The enemy"))
    send(player, button(player, "Let them go"))
    send(gm, button(gm, "Next round"))
    send(gm, button(gm, "End the fight"))

    # A wound from the body diagram, and surgery on it.
    seat.do("set_dice", faces=[20, 15])
    gm.locator("#arena [data-face=odile]").click()
    gm.locator('#sheet .body [data-act*="chest"]').click()
    gm.locator("#card").get_by_label("Damage").fill("7")
    send(gm, button(gm, "Wound", "#card"))
    gm.locator("#initiative [data-face=odile]").click()
    expect(gm.locator("#sheet .body .injured")).to_have_count(1)
    button(gm, "Surgery", "#sheet").click()
    send(gm, button(gm, "Operate", "#card"))
    assert seat.view()["units"]["odile"].items() >= {"hp": 20, "injuries": {}}.items()

    button(gm, "Libraries").click()
    send(gm, button(gm, "Bring the party here", "#sheet"))
    # The GM rewords a clue, and the player finds it before that is saved.
    button(gm, "Libraries").click()
    gm.locator('#sheet [data-act*="goal"][data-act*="open"][data-act*="wreck"]').click()
    gm.locator('[name="clues.0.text"]').fill("She left port heavy, by night.")
    seat.do("set_dice", faces=[1])
    button(player, "History and Culture: d4", "#arena").click()
    send(player, button(player, "Investigate", "#card"))
    expect(player.locator("#arena")).to_contain_text("She left port heavy")
    send(gm, button(gm, "Save", "#sheet"))
    expect(player.locator("#arena")).to_contain_text("She left port heavy, by night.")
    expect(player.locator("#arena")).not_to_contain_text("Widow")
