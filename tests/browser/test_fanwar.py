from playwright.sync_api import expect

from engine.rulesets.fanwar.ruleset import RULESET
from tests.kit.browser import join, menu, send
from tests.kit.maps import exported


def button(page, name, within="body"):
    return page.locator(within).get_by_role("button", name=name).first


def token(page, unit):
    return page.locator(f'#grid [data-unit="{unit}"]')


def attack(page, target, how="Attack"):
    button(page, how, "#actions .offers").click()
    expect(page.locator("#card .card")).to_be_visible()
    token(page, target).click()
    expect(page.locator("#card .eyebrow")).to_contain_text(
        token(page, target).get_attribute("aria-label").split(",")[0]
    )
    send(page, button(page, "Roll the d20", "#card"))


def drag(page, unit, square, size=(14, 9)):
    # Hovering waits for the map to come to rest, so it is measured afterwards.
    token(page, unit).hover()
    grid, column, row = page.locator("#grid").bounding_box(), ord(square[0]) - 64.5, int(square[1:]) - 0.5
    page.mouse.down()
    page.mouse.move(grid["x"] + grid["width"] * column / size[0], grid["y"] + grid["height"] * row / size[1], steps=4)
    expect(page.locator("#card .card")).to_contain_text("Free movement")
    page.mouse.up()


def test_a_gm_and_a_player_fight_the_demo_to_its_end(server, visit):
    table = server.create(RULESET.demo())
    gm = visit(table.url)
    player = join(visit, table.invite_url, "Ana", "Tov")
    table.do("set_dice", faces=[15, 16, 16, 17, 16, 20, 15, 14, 15, 3], secret=True)
    send(gm, button(gm, "Goodies go first"))

    button(player, "Draw cards", "#actions").click()
    send(player, button(player, "Draw", "#card"))
    expect(player.locator("#cards")).to_contain_text("5/5")

    attack(player, "raider_a")
    send(player, button(player, "16 · Chest", "#prompt"))
    expect(token(gm, "raider_a")).to_have_attribute("aria-label", "Raider A")
    expect(token(player, "raider_a")).to_have_attribute("aria-label", "Raider A, Damaged")
    attack(player, "raider_a")
    send(player, button(player, "16 · Chest", "#prompt"))

    # Stepping up to the second raider draws a perimeter attack, which still comes although the raider drops.
    drag(player, "tov", "G3")
    expect(player.locator("#card")).to_contain_text("Perimeter attacks with your next action: 1")
    send(player, button(player, "Move there"))
    attack(player, "raider_b")
    send(player, button(player, "16 · Chest", "#prompt"))
    expect(player.locator("#prompt")).to_contain_text("Defend?")
    expect(token(player, "raider_b")).to_have_attribute("aria-label", "Raider B")
    send(player, button(player, "Tumble", "#prompt"))
    expect(token(player, "raider_b")).to_have_attribute("aria-label", "Raider B, Down")
    send(player, button(player, "End turn"))

    button(gm, "Isolde", "#initiative").click()
    send(gm, button(gm, "Act with this unit"))
    attack(gm, "slinger", "Shoot or throw")
    attack(gm, "tollkeeper", "Shoot or throw")
    send(gm, button(gm, "Vitals", "#prompt"))
    for _ in range(2):
        attack(gm, "tollkeeper", "Shoot or throw")
    send(gm, button(gm, "End the team's turn"))
    expect(player.locator("#actions")).to_contain_text("The Baddies are acting")
    send(gm, button(gm, "End turn"))

    drag(player, "tov", "H5")
    send(player, button(player, "Move there"))
    attack(player, "tollkeeper")
    send(player, button(player, "15 · Thighs", "#prompt"))
    expect(player.locator("#initiative")).to_contain_text("0 of 4 standing")
    expect(player.locator("#log")).to_contain_text("Tollkeeper makes a perimeter attack on Tov")


def test_the_gm_edits_a_unit_the_chart_the_decks_and_the_options(server, visit):
    table = server.create(RULESET.demo())
    gm = visit(table.url)

    button(gm, "Tov", "#initiative").click()
    send(gm, button(gm, "Burning", "#sheet"))
    button(gm, "Edit", "#sheet").click()
    gm.get_by_label("Most hits").fill("６")
    gm.get_by_label("Off hand").select_option("buckler")
    send(gm, button(gm, "Save"))
    expect(gm.locator("#sheet")).to_contain_text("Hits left: 6 of 6")

    menu(gm, "Card decks")
    button(gm, "A new blue card").click()
    gm.locator("#sheet").get_by_label("Name").fill("Duck")
    send(gm, button(gm, "Save"))
    expect(gm.locator("#sheet .fw-card.defence").last).to_contain_text("Duck")

    menu(gm, "Battle options")
    gm.get_by_label("Within a team").select_option("in order")
    send(gm, button(gm, "Save"))

    menu(gm, "Add units")
    send(gm, button(gm, "Add Brute at the edge"))

    menu(gm, "To-hit chart")
    gm.get_by_label("Name of row 5", exact=True).fill("Tail")
    gm.get_by_label("What 5 strikes").select_option("back")
    send(gm, button(gm, "Save"))

    table.do("start")
    table.do("attack", unit="maren", targets="raider_a", pick=5, dice=[5])
    view = table.view()
    tov, raider = view["units"]["tov"], view["units"]["raider_a"]
    assert (tov["shield"], tov["statuses"], raider["hits"]) == ([16, 16], ["Burning"], ["tail"])
    assert view["acting"] == ["maren"] and "brute" in view["units"]


def test_thirty_units_fit_one_screen_and_no_marker_covers_a_neighbour(server, visit):
    units = {
        f"u{n}": {
            "name": f"Fighter {n}",
            "side": "party" if n < 15 else "enemy",
            "at": f"{'CDEFGH'[n // 5]}{3 + n % 5}",
        }
        | {"hp": 3, "av": n % 4, "statuses": ["Burning: 2", "Snared", "Poisoned", "Hacked"][: n % 5]}
        for n in range(30)
    }
    table = server.create({"ruleset": "fanwar", "board": {"size": [14, 9]}, "units": units})
    table.do("give", unit="u0", status="duel", rival="u25")
    table.do("start")
    player = visit(table.join("Ana", "u7").url)
    expect(player.locator("#initiative [data-face]")).to_have_count(30)
    expect(player.locator("#initiative [data-face]").last).to_be_in_viewport(ratio=1)
    expect(player.locator("#map-links path")).to_have_attribute("d", "M2.5 2.5 7.5 2.5")
    markers, below = token(player, "u3").locator(".map-chips").bounding_box(), token(player, "u4").bounding_box()
    assert markers["y"] + markers["height"] <= below["y"]


def test_each_editor_keeps_what_was_changed_while_it_was_open(server, visit):
    table = server.create(RULESET.demo() | {"cards": {"lunge": {"deck": "red", "name": "Lunge", "bonus": 2}}})
    gm = visit(table.url)

    def save(label, text, **meanwhile):
        gm.locator("#sheet").get_by_label(label, exact=True).fill(text)
        table.do(**meanwhile)
        send(gm, button(gm, "Save", "#sheet"))

    button(gm, "Tov", "#initiative").click()
    button(gm, "Edit", "#sheet").click()
    save("Name", "Tovald", do="set", unit="tov", av=3, responses="Avoid")
    expect(gm.locator("#sheet")).to_contain_text("Hits left")
    gm.keyboard.press("Escape")

    menu(gm, "To-hit chart")
    save("Name of row 5", "Tail", do="chart", rows=[{"roll": 4, "name": "Horn", "lands": "vitals"}])
    menu(gm, "Battle options")
    save("AV1", "#123456", do="battle_options", turns="in order")
    menu(gm, "Card decks")
    button(gm, "Edit", "#sheet").click()
    save("Name", "Thrust", do="save_card", card="lunge", copies=4, keep=True)

    scene = exported(table)
    tov, options = scene["units"]["tov"], scene["options"]
    assert (tov["name"], tov["av"], tov["responses"][0]["name"]) == ("Tovald", 3, "Avoid")
    assert {"Tail", "Horn"} <= {row["name"] for row in scene["chart"]}
    assert (options["av_colours"][0], options["turns"]) == ("#123456", "in order")
    assert scene["cards"]["lunge"].items() >= {"name": "Thrust", "copies": 4, "bonus": 2}.items()
