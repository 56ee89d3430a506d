import pytest

from engine.core.viewer import GM
from engine.rulesets.fanwar.ruleset import RULESET
from tests.engine.rulesets.fanwar.arena import demo
from tests.kit.bot import rehearse, run, viewers


class Evening:
    """The demo at a table, with Tov's player."""

    def __init__(self):
        self.game = rehearse(demo())
        self.ana = next(viewer for viewer in viewers(self.game) if "tov" in viewer.units)

    def do(self, verb, by=GM, **fields):
        run(self.game, {"do": verb} | fields, by)
        return self

    def __getitem__(self, unit):
        return RULESET.report(self.game.state, GM)["units"][unit]


@pytest.mark.parametrize(
    "earlier",
    [
        {"verb": "set", "unit": "raider_a", "hp": 1},
        {"verb": "set", "unit": "tov", "hp": 1},
        {"verb": "end_turn", "unit": "tov"},
        {"verb": "draw", "attack": 1},
        {"verb": "draw", "unit": "tov", "attack": 1},
        {"verb": "battle_options", "turns": "in order"},
    ],
)
def test_undo_and_redo_leave_a_players_new_hand(earlier):
    evening = Evening().do("start").do("ready", unit="maren").do(**earlier)
    hand = evening.do("draw", evening.ana, unit="tov", attack=2, defence=2)["tov"]["hand"]
    assert len(hand) >= 4
    assert evening.do("undo")["tov"]["hand"] == hand
    assert evening.do("redo")["tov"]["hand"] == hand


def test_undo_passes_over_a_players_own_business_and_takes_back_the_correction():
    evening = Evening().do("start").do("set", unit="tov", hp=1)
    evening.do("draw", evening.ana, unit="tov", attack=5).do("select", evening.ana, unit="tov")
    evening.do("set", evening.ana, unit="tov", openings="never", notes="Owes Quill.")
    evening.do("dress", evening.ana, unit="tov", glyph="hood")
    tov = evening.do("undo").game.state.units["tov"]
    assert (tov.hp, tov.openings, tov.notes, tov.look.glyph) == (4, "never", "Owes Quill.", "hood")


def test_a_hand_outlasts_the_undoing_of_the_start():
    evening = Evening().do("start")
    hand = evening.do("draw", evening.ana, unit="tov", attack=3)["tov"]["hand"]
    assert evening.do("undo").do("start")["tov"]["hand"] == hand


def test_a_players_hand_for_their_baddies_outlasts_the_undoing_and_redoing_of_a_removal():
    evening = Evening().do("start")
    for baddie in ("raider_a", "raider_b"):
        evening.do("assign", unit=baddie, seat=evening.ana.seat)
    for drawn, step in enumerate([{"verb": "remove", "units": ["raider_a"]}, {"verb": "undo"}, {"verb": "redo"}], 1):
        evening.do("draw", evening.game.table.seats[evening.ana.seat].viewer, unit="raider_b", attack=1).do(**step)
        assert [len(hand.cards) for hand in evening.game.state.hands.values()] == [drawn]


def test_undoing_a_new_card_owes_a_draw_to_whoever_drew_it():
    evening = Evening().do("start")
    for card in [card.id for card in evening.game.state.cards.values() if card.deck == "defence"]:
        evening.do("remove_card", card=card)
    evening.do("save_card", name="Duck", deck="blue").do("draw", evening.ana, unit="tov", attack=3, defence=2)
    hand = evening["tov"]["hand"]
    assert (evening.do("undo")["tov"]["hand"], evening["tov"]["draws"]) == (hand[:3], 2)
    assert evening.do("redo")["tov"]["hand"] == hand


def test_the_party_takes_its_wounds_and_missiles_to_the_next_scene():
    evening = (
        Evening()
        .do("start")
        .do("set", unit="tov", hp=3)
        .do("attack", unit="isolde", targets="raider_a", arrows=1, sure=True, pick=2)
    )
    evening.do("add_scene", name="Road")
    evening.do("bring_party", id=list(evening.game.table.scenes)[-1])
    assert "raider_a" not in evening.game.state.units
    assert (evening["tov"]["hp"], evening["isolde"]["missiles"], evening["isolde"]["thrown"]) == (3, 10, [])
