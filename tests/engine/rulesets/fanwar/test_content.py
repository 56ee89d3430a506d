from app.rendering.languages import catalogue
from engine.rulesets.fanwar.content.shipped import shipped_words


def test_the_shipped_chart_cards_and_units_are_translated():
    assert shipped_words() <= catalogue("ja", "fanwar").keys()
