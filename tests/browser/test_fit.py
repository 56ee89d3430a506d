"""What is wanted of someone can be read and pressed, however little room there is."""

from playwright.sync_api import expect

from engine.core.registry import DEFAULT, find
from tests.kit.browser import settled
from tests.kit.fights import finish

SIDEWAYS = {"width": 844, "height": 390}
UNCOVERED = """element => {
  const { left, top, width, height } = element.getBoundingClientRect();
  const found = share => document.elementFromPoint(left + width * share, top + height * share);
  return [0.2, 0.8].every(share => element.contains(found(share)));
}"""


def test_a_gm_with_a_phone_on_its_side_sees_the_question_the_plan_and_what_happened(server, visit):
    gm = server.create(find(DEFAULT).demo())
    gm.join("Ana", "bram")
    page = visit(gm.url, phone=True, viewport=SIDEWAYS)
    gm.do("start")
    assert page.locator("#prompt .prompt h2").first.evaluate(UNCOVERED)

    finish(gm)
    gm.do("auto")
    finish(gm)
    settled(gm, page)
    assert page.locator("#plan .primary").evaluate(UNCOVERED)
    expect(page.locator("#peek .line-result").last).to_be_in_viewport(ratio=0.9)
