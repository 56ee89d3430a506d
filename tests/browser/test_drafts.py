from playwright.sync_api import expect

from engine.core.registry import find
from tests.browser.test_ranks import button
from tests.kit.browser import join, menu, send, settled


def test_nothing_that_is_typed_into_an_editor_is_lost(server, visit):
    seat = server.create(find("speedy").demo())
    ann = join(visit, seat.invite_url, "Ann", "Odile")
    sheet = ann.locator("#sheet")
    ann.locator("#arena [data-face=odile]").click()
    button(ann, "Edit", "#sheet").click()
    sheet.get_by_label("Notes").fill("Owes the bailiff.")
    sheet.locator("[name='sheet.wisdom']").fill("30")
    expect(sheet.locator("[name='sheet.perception']")).to_have_attribute("placeholder", "10")

    ann.keyboard.press("Escape")
    expect(sheet).to_be_hidden()
    button(ann, "Go on editing", "#drafts").click()
    expect(sheet.get_by_label("Notes")).to_have_value("Owes the bailiff.")

    seat.do("give_handout", title="A writ", text="Pay up.")
    expect(sheet).to_contain_text("Pay up.")
    ann.keyboard.press("Escape")
    expect(sheet.get_by_label("Notes")).to_have_value("Owes the bailiff.")

    questions = []
    ann.on("dialog", lambda question: questions.append(question.message))
    sheet.get_by_label("Maximum HP").fill("lots")
    button(ann, "Save", "#sheet").click()
    expect(ann.locator("#toast")).to_contain_text("Maximum HP: “lots” is not a whole number")
    sheet.get_by_label("Maximum HP").fill("40")
    assert not questions
    sheet.get_by_label("Damage", exact=True).last.fill("1d4")
    send(ann, button(ann, "Save", "#sheet"))
    assert "no name" in questions[0]
    expect(sheet.locator(".notes")).to_have_text("Owes the bailiff.")
    expect(ann.locator("#drafts .banner")).to_have_count(0)


def test_a_signed_number_counts_from_the_present_value(server, visit):
    seat = server.create({"units": {"hero": {"name": "Hero", "side": "party", "at": "A1", "hp": 30}}})
    gm = visit(seat.url)
    gm.locator(".unit-name", has_text="Hero").first.click()
    box = gm.get_by_label("Current HP")
    for typed, hp in (("ー１０", 20), ("+5", 25), ("+99", 30), ("7", 7), ("-10", 0)):
        box.fill(typed)
        with gm.expect_response("**/commands"):
            box.press("Enter")
        settled(seat, gm)
        assert seat.view()["units"]["hero"]["hp"] == hp
        expect(box).to_have_value(str(hp))


def test_a_fault_in_a_list_or_a_row_is_named_by_its_own_box(server, visit):
    gm = visit(server.create(find("fanwar").demo()).url)
    for entry, label, typed, fault in (
        ("To-hit chart", "Name of row 7", "x" * 99, "Name of row 7: is longer"),
        ("Dice", "Faces", "3 six", "Faces: “six” is not a whole number"),
    ):
        menu(gm, entry)
        box = gm.locator("#sheet").get_by_label(label)
        box.fill(typed)
        box.press("Enter")
        expect(gm.locator("#toast")).to_contain_text(fault)
        expect(box).to_be_focused()
        gm.keyboard.press("Escape")
