"""Templates are strict about names, so drawing each one in each state finds a misspelt field."""

import pytest

from app.rendering.renderer import renderer_for
from engine.core.errors import Forbidden
from engine.core.registry import find
from engine.ui.cards import Sheet
from tests.kit import bot

SHEETS = {
    "ranks": [{"open": "tray"}, {"open": "builder"}, {"open": "chart"}],
    "speedy": [
        *({"open": name} for name in ("tray", "builder", "settings", "libraries", "library", "goal")),
        {"open": "library", "id": "archive"},
        {"open": "goal", "id": "wreck"},
    ],
}
MARKUP = "<script>{x}"


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("name", SHEETS)
def test_every_panel_and_sheet_is_drawn_and_names_stay_text(name, language):
    document = find(name).demo()
    for unit in document["units"].values():
        unit["name"] = MARKUP
    game, renderer = bot.rehearse(document, 3), renderer_for("", language, name)
    for _ in bot.moves(game, 3, limit=50):
        pass
    drafts = SHEETS[name] + [{"open": page, "unit": unit} for page in ("sheet", "edit") for unit in document["units"]]
    drawn = []
    for viewer in bot.viewers(game)[:2]:
        drawn += (renderer.fragment(panel.part.template, panel.part.data) for panel in bot.view(game, viewer).panels)
        for draft in drafts:
            try:
                sheet = bot.dialog(game, draft, viewer)
            except Forbidden:
                assert not viewer.gm
                continue
            assert isinstance(sheet, Sheet)
            drawn.append(renderer.sheet(sheet, draft["open"]))
    assert "&lt;script&gt;{x}" in drawn[0]
    assert not any("<script" in html for html in drawn)
