import io
import re
import wave

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.kit.browser import live, send, settled, tap
from tests.kit.chat import ENCOUNTER
from tests.kit.long_log import fill_log


@pytest.fixture
def gm(server):
    return server.create(ENCOUNTER)


def say(page, text):
    page.get_by_role("textbox", name="Chat").fill(text)
    with page.expect_response("**/commands"):
        page.keyboard.press("Enter")


def log(page):
    return page.locator("#log .lines:visible")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def from_menu(page, name):
    page.locator("#menu > summary").click()
    button(page, name).click()


def test_talk_tabs_whispers_and_secret_rolls(gm, visit):
    ann, ben = visit(gm.join("Ann", "mio").url), visit(gm.join("Ben", "kaz").url)
    say(ann, "２ＬＨ＋６＞＝１ to hit")
    expect(log(ben)).to_contain_text("Mio ２ＬＨ＋６＞＝１ to hit")
    expect(log(ben).locator(".die")).to_have_count(2)

    say(ann, "S1D6 sneaking")
    expect(log(ben)).to_contain_text("a secret roll")
    assert "sneaking" not in ben.content()
    button(ann, "Reveal").click()
    expect(log(ben)).to_contain_text("S1D6 sneaking")
    expect(button(ann, "Reveal")).to_have_count(0)

    ann.get_by_label("Speak as").select_option(label="Ann")
    ann.get_by_label("Speak to").select_option(label="Whisper: GM")
    gm.join("Cal")
    settled(gm, ann)
    say(ann, "I pocket the gem")
    expect(log(ann)).to_contain_text("Ann whispers to GM I pocket the gem")

    ann.get_by_label("Speak to").select_option(label="To all")
    button(ann, "Side talk").click()
    say(ann, "Pizza?")
    button(ben, "Side talk (unread lines)").click()
    expect(log(ben)).to_have_text("Ann Pizza?")
    assert "gem" not in ben.content()


def test_enter_that_ends_a_composition_does_not_send(gm, visit):
    page = visit(gm.url)
    box, keyboard = page.get_by_role("textbox", name="Chat"), page.context.new_cdp_session(page)
    box.focus()
    keyboard.send("Input.imeSetComposition", {"text": "こうげき", "selectionStart": 4, "selectionEnd": 4})
    keyboard.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 13})
    keyboard.send("Input.insertText", {"text": "攻撃"})
    box.dispatch_event("keydown", {"key": "Enter", "keyCode": 229})
    expect(box).to_have_value("攻撃")
    page.keyboard.press("Enter")
    expect(log(page)).to_have_text("GM 攻撃")

    say(page, "999D6")
    expect(box).to_have_value("999D6")
    expect(page.locator("#toast")).to_contain_text("at most 200 dice")


def test_news_and_the_palette_on_a_phone(gm, visit):
    page = visit(gm.join("Ann", "mio").url, phone=True, fresh=True)
    page.clock.install()
    gm.do("say", text="Look out!")
    expect(page.locator("#peek")).to_have_text("GM Look out!")
    page.clock.fast_forward(10_000)
    expect(page.locator("#peek")).to_be_empty()
    expect(page.locator(".tabbar .unread")).to_be_visible()
    page.locator(".tabbar [data-tab=log]").tap()
    expect(page.locator(".tabbar .unread")).to_be_hidden()
    tap(button(page, "Palette"))
    tap(button(page, "Edit the palette"))
    page.get_by_label("One line to a command").fill("# Moves\n2D6+{攻撃力} Slash\n:HP-10")
    tap(button(page, "Save"))
    tap(button(page, "2D6+{攻撃力} Slash"))
    expect(log(page)).to_contain_text("2D6+7 Slash")
    tap(button(page, "Palette"))
    page.get_by_role("textbox", name="Chat").fill("hp")
    tap(button(page, ":HP-10"))
    expect(log(page)).to_contain_text("40 → 30")
    assert gm.view()["units"]["mio"]["hp"] == 30


def test_a_long_log_is_paged_and_keeps_the_readers_place(site, start_server, visit):
    gm = site.create(ENCOUNTER)
    fill_log(site.data_dir, gm.table, 20_000)
    gm.site = server = start_server(site.data_dir)
    page = visit(gm.url.replace("http://testserver", server.url))
    lines = log(page).locator(".line")
    expect(lines.last).to_have_text("Mio Line 20000")
    expect(lines.last).to_be_in_viewport()

    to_top = """log => {
      log.scrollTop = 0;
      const first = log.querySelector(".line");
      return [first.dataset.seq, first.getBoundingClientRect().y];
    }"""
    for _ in range(7):
        seq, place = page.locator("#log").evaluate(to_top)
        expect(lines.first).not_to_have_attribute("data-seq", seq)
        held = page.locator(f'#log [data-seq="{seq}"]')
        assert held.bounding_box()["y"] == pytest.approx(place, abs=2)
    assert lines.count() <= 401

    gm.do("say", text="News")
    settled(gm, page)
    server.restart()
    gm.do("say", text="More news")
    settled(gm, page)
    live(page)
    assert held.bounding_box()["y"] == pytest.approx(place, abs=2)

    newest = lines.last.get_attribute("data-seq")
    page.locator("#log").evaluate("log => log.scrollTop = log.scrollHeight")
    expect(lines.last).not_to_have_attribute("data-seq", newest)
    numbers = [int(number) for number in re.findall(r"Line (\d+)", log(page).inner_text())]
    assert numbers == list(range(numbers[0], numbers[-1] + 1))
    page.locator("#log-latest").click()
    expect(lines.last).to_have_text("GM More news")
    expect(lines.last).to_be_in_viewport()


def test_the_log_is_saved_and_a_fight_replayed(gm, visit):
    ann = gm.join("Ann", "mio")
    gm.do("start")
    gm.do("say", text="Roar!", unit="ogre")
    gm.do("place", unit="ogre", at="E5")
    gm.do("end_scene")
    page = visit(ann.url)
    from_menu(page, "Log and replays")
    with page.expect_download() as saved:
        page.get_by_role("link", name="As plain text").click()
    assert "Ogre: Roar!" in saved.value.path().read_text(encoding="utf-8")

    page.get_by_role("button", name="Fight 1").click()
    expect(page.locator(".replay output")).to_have_text("1 / 3")
    board = page.locator(".replay .map-still")
    before = board.inner_html()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".replay output")).to_have_text("2 / 3")
    assert board.inner_html() != before
    expect(page.locator(".replay .lines")).to_contain_text("Ogre Roar!")
    button(page, "Play").click()
    expect(page.locator(".replay output")).to_have_text("3 / 3")


def test_a_handout_opens_for_the_chosen_player_only(gm, visit):
    ben = gm.join("Ben", "kaz")
    host, ann = visit(gm.url), visit(gm.join("Ann", "mio").url)
    picture = io.BytesIO()
    Image.new("RGB", (60, 40), "tan").save(picture, "PNG")
    from_menu(host, "Handouts")
    button(host, "New handout").click()
    host.get_by_label("Title").fill("A torn letter")
    host.get_by_label("Text", exact=True).fill("Meet me at dusk.")
    host.locator("#sheet [type=file]").set_input_files(
        {"name": "a.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    )
    expect(host.locator("#sheet img")).to_be_visible()
    send(host, button(host, "Save"))
    host.get_by_role("button", name="A torn letter").click()
    send(host, host.get_by_role("checkbox", name="Ann"))

    expect(ann.locator("#sheet")).to_contain_text("Meet me at dusk.")
    expect(ann.locator("#sheet img")).to_have_js_property("naturalWidth", 60)
    assert ben.request("GET", ann.locator("#sheet img").get_attribute("src")).status_code == 404
    assert "letter" not in ben.request("GET", "log.txt").text
    send(host, host.get_by_role("checkbox", name="Ann"))
    expect(ann.locator("#sheet")).to_be_hidden()


def test_music_loops_at_each_listeners_own_volume(gm, visit):
    host, ann = visit(gm.url), visit(gm.join("Ann", "mio").url)
    sound = io.BytesIO()
    with wave.open(sound, "wb") as track:
        track.setparams((1, 2, 8000, 0, "NONE", ""))
        track.writeframes(bytes(16_000))
    from_menu(host, "Music")
    host.locator("#new-track").set_input_files({"name": "Inn.wav", "mimeType": "audio/wav", "buffer": sound.getvalue()})
    ann.get_by_label("Music volume").fill("20")
    ann.reload()
    live(ann)
    ann.locator("#log").click()
    expect(ann.locator("#player[loop]")).to_have_js_property("paused", False)
    expect(ann.locator("#player")).to_have_js_property("duration", 1)
    assert [round(page.locator("#player").evaluate("player => player.volume"), 2) for page in (ann, host)] == [
        0.04,
        0.25,
    ]
    button(host, "Stop").click()
    expect(ann.locator("#player")).to_have_js_property("paused", True)
