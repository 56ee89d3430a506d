from engine.core.words import plain
from tests.engine.rulesets.fanwar.arena import Arena, ally, player


def test_a_player_who_can_act_waits_for_no_other_pair():
    arena = Arena(friend={"side": "party", "at": "A8"}).attack(16, bonus=1)
    assert [bool(arena.view(player(unit)).waiting) for unit in ("goodie", "friend", "baddie")] == [True, False, True]


def test_av_is_a_coloured_ring():
    tokens = Arena(goodie={"av": 2}).view(player("goodie")).tokens
    assert [token.ring for token in tokens] == ["#f2d43d", ""]


def test_each_player_sees_their_own_unit_lit():
    arena = Arena(second=ally("B5"))
    assert [token.face.id for token in arena.view(player("second")).tokens if token.active] == ["second"]


def test_a_duel_is_a_line_between_two_who_are_seen_standing():
    arena = Arena(baddie={"at": "F4"}).do("give", unit="goodie", status="duel", rival="baddie")
    assert arena.view(player("goodie")).links == (("B2", "F4"),)
    assert arena.do("set", unit="baddie", hidden=True).view(player("goodie")).links == ()
    assert arena.view().links == (("B2", "F4"),)
    assert arena.do("give", unit="baddie", status="Down").view().links == ()


def test_a_button_gives_the_reason_of_its_choice():
    arena = Arena(file={"board": {"walls": "B2|C2"}}, goodie={"statuses": "Snared"})
    attack = arena.view().bar.offers[0]
    assert attack.why_not == arena.choices("goodie")[0].why_not
    assert plain(attack.why_not) == "Something stands between you and baddie."


def test_an_archers_red_card_is_aimed_as_a_shot_when_nobody_is_in_reach():
    def button(**goodie):
        arena = Arena(file={"cards": {"aim": {"deck": "red", "bonus": 2}}}, goodie=goodie, baddie={"at": "H2"})
        return arena.do("draw", unit="goodie", attack=1).open("play", unit="goodie").buttons[0]

    assert '"arrows":1' in button(missiles=2).act
    assert plain(button().why_not) == "Nobody is in reach."
