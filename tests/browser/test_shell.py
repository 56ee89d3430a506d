"""The page around every game: joining, seats, the connection, and the GM's authority."""

import gzip
import re

import pytest
from playwright.sync_api import expect

from tests.kit.browser import join, live, menu, send, settled
from tests.kit.fights import SKIRMISH, open_first_turn, pause_on_cover


@pytest.fixture
def gm(server):
    return server.create(SKIRMISH)


def test_the_gm_manages_seats(visit, gm):
    page, player = visit(gm.url), join(visit, gm.invite_url, "Ana", "Knight", phone=True)
    assert "/seat/" not in player.url
    menu(player, "Your seat")
    other_device = visit(player.get_by_label("Personal link").input_value())

    page.get_by_role("button", name="2 at the table").click()
    with page.expect_response("**/commands"):
        page.get_by_role("combobox", name="Monk").select_option(label="Ana")
    expect(page.locator(".seats")).to_contain_text("Knight, Monk")
    send(page, page.get_by_role("button", name="View as"))
    expect(page.locator('[data-unit="lurker"]')).to_have_count(0)
    send(page, page.get_by_role("button", name="Back to the GM's view"))
    expect(page.locator('[data-unit="lurker"]')).to_be_visible()

    page.locator("#presence").click()
    send(page, page.locator(".seats").get_by_role("button", name="Remove"))
    for removed in (player, other_device):
        expect(removed.locator("#connection")).to_contain_text("You have no seat at this table")


def test_an_impatient_second_click_does_not_lose_the_new_seat(visit, server):
    build = {"class": "Guardian", "race": "Dwarf", "bonus": {"STR": 2, "INT": 3}}
    gm = server.create({"units": {"hild": {"side": "party", "at": "A1", "build": build}}})
    page = visit(gm.invite_url)
    page.get_by_label("Your name").fill("Ana")
    page.get_by_role("radio", name="hild Guardian · Dwarf").check()
    stopped = page.evaluate("""() => {
        const stopped = [], button = document.querySelector("form button.primary");
        addEventListener("submit", (event) => stopped.push(event.defaultPrevented));
        button.click(), button.click();
        return stopped;
    }""")
    assert stopped == [False, True]
    expect(page.locator("#actions")).to_contain_text("hild")


def test_an_upright_tablet_shows_everything_even_with_its_keyboard_up(visit, gm):
    page = visit(gm.url, phone=True, fresh=True, viewport={"width": 820, "height": 1180})
    for height in (1180, 700):
        page.set_viewport_size({"width": 820, "height": height})
        for part in ("#grid", "#initiative", "#hate", "#actions", "#say"):
            expect(page.locator(part)).to_be_in_viewport()


def test_a_page_says_when_it_is_cut_off_and_catches_up_keeping_what_was_typed(visit, start_server):
    server = start_server()
    gm = server.create(SKIRMISH)
    page = visit(gm.url)
    menu(page, "Table settings")
    page.get_by_label("Name of the table").fill("Half a na")
    page.get_by_role("textbox", name="Chat").fill("half a li")
    server.kill()
    expect(page.locator("#connection")).to_contain_text("cannot be reached")
    server.start()
    with page.expect_response("**/dialog"):
        gm.do("place", unit="ogre", at="F6")
    expect(page.locator('[data-unit="ogre"]')).to_have_attribute("data-at", "F6")
    expect(page.locator("#connection")).to_be_hidden()
    expect(page.get_by_label("Name of the table")).to_have_value("Half a na")
    expect(page.get_by_role("textbox", name="Chat")).to_have_value("half a li")


def test_a_socket_that_goes_silent_is_replaced_within_seconds_of_the_way_being_clear(visit, gm):
    page, wires, stuck, pongs = visit(gm.url), [], set(), []

    def relay(wire):
        number, server = len(wires), wire.connect_to_server()
        wires.append(wire)
        server.on_message(lambda text: number in stuck or (wire.send(text), pongs.append(text == "?")))

    def seconds_until(condition):
        """By the page's clock, with time between its ticks for requests to be answered."""
        for second in range(1, 41):
            page.clock.fast_forward(1000)
            page.wait_for_timeout(30)
            if condition():
                return second
        raise AssertionError("It never happened.")

    page.route_web_socket("**/live*", relay)
    page.clock.install()
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-live", "")
    # A table that is only quiet answers the page's pings, and keeps its socket.
    seconds_until(lambda: sum(pongs) == 3)
    assert len(wires) == 1

    # While nothing gets through, the page says so, and wastes no socket.
    stuck.update((0, 1))
    page.route("**/status", lambda route: route.abort())
    gm.do("place", unit="ogre", at="F6")
    assert seconds_until(page.locator("#connection").is_visible) < 30
    assert len(wires) == 1

    # The next socket opens and never brings the table.
    page.unroute("**/status")
    assert seconds_until(lambda: len(wires) == 3) < 30
    expect(page.locator('[data-unit="ogre"]')).to_have_attribute("data-at", "F6")
    expect(page.locator("#connection")).to_be_hidden()

    # Only the socket is dead.
    stuck.add(2)
    gm.do("place", unit="ogre", at="E5")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert seconds_until(lambda: len(wires) == 4) < 20
    expect(page.locator('[data-unit="ogre"]')).to_have_attribute("data-at", "E5")


def test_a_double_click_ends_one_turn(visit, gm):
    open_first_turn(gm)
    page, before = visit(gm.url), gm.view()["seq"]
    page.get_by_role("button", name="End turn").dblclick(delay=120)
    expect(page.locator("#heading")).to_contain_text("Knight")
    assert gm.view()["seq"] == before + 1


def test_the_tabs_title_and_a_chime_say_when_i_am_wanted(visit, gm):
    page = visit(gm.join("Ana", "monk").url, fresh=True)
    page.clock.install()
    page.evaluate("OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => { window.chimed = true }; 0")
    page.keyboard.press("Shift")
    page.clock.fast_forward(5000)
    prompt = pause_on_cover(gm)
    expect(page).to_have_title("● Your answer is wanted · Skirmish")
    assert page.evaluate("window.chimed")
    gm.do("answer", prompt=prompt["id"])
    expect(page).to_have_title("Skirmish")


def test_the_gm_changes_a_roll_and_undoes_the_action(visit, gm):
    gm.do("answer", prompt=pause_on_cover(gm)["id"])
    page = visit(gm.url)
    page.locator("#dice-button").click()
    for die in range(2):
        page.locator(".face-input").nth(die).fill("1")
    send(page, page.get_by_role("button", name="Use these dice"))
    send(page, page.locator("#prompt").get_by_role("button", name="Pass", exact=True))
    assert gm.view()["units"]["knight"]["hp"] == 38
    expect(page.locator("#log")).to_contain_text("The GM changes the last roll.")
    send(page, page.get_by_role("button", name="Undo"))
    assert gm.view()["units"]["knight"]["hp"] == 60


def test_each_viewer_reads_their_own_language(visit, gm):
    english, japanese = visit(gm.url), visit(gm.join("Ana").url, language="ja")
    gm.join("Bo")
    settled(gm, english, japanese)
    expect(english.locator("#log")).to_contain_text("Bo joins the table.")
    expect(japanese.locator("#log")).to_contain_text("Boが参加しました。")
    with english.expect_navigation():
        menu(english, "日本語")
    live(english)
    expect(english.locator("#log")).to_contain_text("Boが参加しました。")


def test_a_table_is_exported_opened_from_the_lobby_and_deleted(visit, server, gm):
    page = visit(gm.url)
    menu(page, "Table settings")
    with page.expect_download() as download:
        page.get_by_role("link", name="Export the table").click()
    assert download.value.suggested_filename == "Skirmish.entaku"
    with page.expect_navigation():
        page.get_by_role("button", name="Delete the table").click()
    assert gm.post(do="start").status_code == 404

    page.goto(server.host_link)
    page.locator("[data-upload]").set_input_files({"name": "a.toml", "mimeType": "text/plain", "buffer": b"colour = 1"})
    expect(page.locator("#upload-problem")).to_have_text("colour: is not a known field")
    page.locator("[data-upload]").set_input_files(download.value.path())
    expect(page.locator('[data-unit="lurker"]')).to_be_visible()


def test_a_phone_on_its_side_has_the_actions_beside_the_map(visit, gm):
    page = visit(gm.join("Ana", "knight").url, phone=True, viewport={"width": 844, "height": 390})
    board, actions = (page.locator(part).bounding_box() for part in ("#grid", "#actions"))
    assert board["height"] > 280
    assert board["x"] + board["width"] <= actions["x"]


@pytest.mark.parametrize("as_gm", [False, True])
def test_the_first_load_is_under_120_kb_of_script_and_style(visit, gm, as_gm):
    page, responses = visit("about:blank", fresh=True), []
    page.on("response", lambda response: responses.append(response))
    page.goto(gm.url if as_gm else gm.join("Ana", "knight").url)
    # The fight's effects are asked for last, and begin by laying an empty trail.
    page.locator(".show-trail").wait_for(state="attached")
    # By what was sent and not by who asked, so that imports and preloads count too.
    code = [response for response in responses if re.search("javascript|css", response.headers.get("content-type", ""))]
    assert page.locator("script:not([src]), style").count() == 0
    size = sum(len(gzip.compress(response.body())) for response in code)
    print(f"{len(code)} files, {size / 1000:.0f} KB gzipped")
    assert 20_000 < size < 120_000
    assert all(response.url.startswith(gm.site.url) for response in responses)


def test_two_tabs_keep_their_own_scenes_and_undo(visit, gm):
    playing, preparing = visit(gm.url), visit(gm.url, phone=True)
    wound = gm.do("set", unit="knight", hp=17)
    menu(preparing, re.compile("^Scenes"))
    preparing.get_by_label("New scene").fill("The Cave")
    preparing.locator("#sheet").get_by_role("button", name="Add", exact=True).click()
    expect(preparing.locator("#undo")).to_have_text("Undo This scene is added")
    preparing.reload()
    expect(preparing.locator("#title h1")).to_have_text("The Cave")
    expect(playing.locator("#undo")).to_contain_text("Knight")

    line = playing.locator(f'#log .line[data-seq="{wound}"]').first
    send(playing, playing.locator("#undo"))
    expect(line).to_have_css("text-decoration-line", "line-through")
    playing.reload()
    expect(line).to_have_css("text-decoration-line", "line-through")
    send(playing, playing.locator("#redo"))
    expect(line).to_have_css("text-decoration-line", "none")

    send(preparing, preparing.locator("#notice").get_by_role("button", name="Bring the party"))
    expect(playing.locator("#title h1")).to_have_text("The Cave")
    send(playing, playing.locator("#undo"))
    expect(preparing.locator('[data-unit="ogre"]')).to_be_attached()


def test_a_player_whose_character_is_removed_claims_another(visit, gm):
    page = visit(gm.join("Ana", "knight").url, phone=True)
    gm.do("remove", units=["knight"])
    page.get_by_role("button", name="Choose a character").click()
    send(page, page.get_by_role("button", name="Play Monk"))
    expect(page.locator("#vacancy")).to_be_empty()
    expect(page.locator("#actions")).to_contain_text("Monk")
