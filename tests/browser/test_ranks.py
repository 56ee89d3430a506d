from playwright.sync_api import expect

from engine.core.registry import find
from engine.core.shipped import marked
from tests.kit.browser import join, send, settled


def button(page, name, within="#actions"):
    return page.locator(within).get_by_role("button", name=name)


def test_a_gm_and_a_player_fight_the_demo(server, visit):
    seat = server.create(find("ranks").demo())
    gm, player = visit(seat.url), join(visit, seat.invite_url, "Ann", "Kestrel", phone=True)

    seat.do("set_dice", faces=[20, 1, 2, 6, 3, 4])
    send(player, button(player, "Roll initiative"))
    send(gm, button(gm, "Start the fight"))

    # Two attacks on two enemies, picked on the stage: perfect strikes, so both fall.
    seat.do("set_dice", faces=[100, 20, 10, 10, 10, 10, 10] * 2)
    button(player, "Heron Blade").click()
    player.get_by_label("Number of attacks").select_option("2")
    expect(player.locator('#card [role=checkbox][data-act*="\\"count\\":2"]')).to_have_count(2)
    for enemy in ("tollkeeper", "cutpurse"):
        player.locator(f"#arena [data-face={enemy}]").click()
        expect(player.locator(f"#arena [data-face={enemy}][data-chosen]")).to_be_visible()
    send(player, button(player, "Attack", "#card"))
    expect(gm.locator("#arena .standee.out")).to_have_count(2)
    expect(player.locator("#arena .band.blind:visible")).to_have_count(1)
    expect(player.locator("#arena [data-face=lookout]")).not_to_contain_text("36")
    send(player, button(player, "End turn"))

    # The lookout closes in and swings; Kestrel's red defence earns a counter that ends the fight.
    gm.locator("#arena [data-face=lookout]").click()
    send(gm, gm.get_by_role("checkbox", name="Out of melee range"))
    button(gm, "Close", "#sheet").click()
    seat.do("set_dice", faces=[50, 96, 97, 20, 6, 6, 6])
    button(gm, "Melee").click()
    gm.locator("#card").get_by_role("checkbox", name="Kestrel").click()
    expect(gm.locator("#card")).to_contain_text("to hit")
    send(gm, button(gm, "Attack", "#card"))
    send(player, button(player, "Defend", "#prompt"))
    send(player, button(player, "Counter: Heron Blade", "#prompt"))
    send(gm, button(gm, "End the fight"))
    assert [unit["hp"] for unit in seat.view()["units"].values() if unit["side"] == "enemy"] == [0, 0, 0]

    seat.do("set_dice", faces=[61])
    gm.locator(".say-box textarea").fill("!r incredible")
    gm.locator(".say-box textarea").press("Enter")
    expect(gm.locator("#log .line").last).to_contain_text("Incredible")
    expect(gm.locator("#log .line").last.locator(".pin.yellow")).to_have_text("61")

    settled(seat, player)
    player.locator("#arena [data-face=kestrel]").click()
    button(player, "Edit", "#sheet").click()
    player.locator('[name="sheet.agility"]').select_option("Amazing")
    player.locator('[name="sheet.attacks.1.name"]').fill("Pommel")
    # What the GM changes while the editor is open is not saved over.
    seat.do("edit", unit="kestrel", sheet={"armour": 9})
    send(player, button(player, "Save", "#sheet"))
    kestrel = seat.view()["units"]["kestrel"]
    assert (kestrel["max_hp"], [attack["name"] for attack in kestrel["attacks"]]) == (110, ["Heron Blade", "Pommel"])
    assert kestrel["armour"] == 9


def test_a_shipped_name_follows_each_viewer_until_it_is_changed(server, visit):
    seat = server.create(marked(find("ranks").demo()))
    gm, player = visit(seat.url, language="ja"), join(visit, seat.invite_url, "Ann", "Kestrel")

    def save(field, typed):
        gm.locator("#arena [data-face=kestrel]").click()
        gm.locator('#sheet [data-act*=\'"open":"edit"\']').click()
        gm.locator(f"#sheet [name='sheet.{field}']").fill(typed)
        send(gm, gm.locator("#sheet [type=submit].primary"))
        gm.keyboard.press("Escape")
        settled(seat, player)

    # A list is sent whole, with the name that was shown in Japanese.
    save("attacks.0.knockdown", "20")
    assert "Heron Blade" in seat.request("POST", "dialog", json={"open": "sheet", "unit": "kestrel"}).text
    save("name", "隼")
    expect(player.locator("#arena [data-face=kestrel]")).to_contain_text("隼")
