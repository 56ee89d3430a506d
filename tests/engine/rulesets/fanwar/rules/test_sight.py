import pytest

from engine.core.errors import Refusal
from engine.core.viewer import GM
from tests.engine.rulesets.fanwar.arena import Arena, ally, demo, enemy, player
from tests.kit.bot import rehearse, run, viewers
from tests.kit.checks import shown_to


def test_a_unit_under_fog_is_refused_like_one_that_does_not_exist():
    def refusal(arena):
        with pytest.raises(Refusal) as caught:
            arena.attack(arrows=1, by=player("goodie"))
        return str(caught.value)

    assert refusal(Arena(file={"board": {"fog": "C2"}})) == refusal(Arena().do("remove", units="baddie"))


def test_an_attack_from_the_fog_names_neither_the_attacker_nor_its_range():
    arena = Arena(
        "enemy", {"board": {"size": [12, 8], "fog": "L2"}}, baddie={"at": "L2"}, goodie={"responses": "Avoid"}
    )
    arena.attack(16, unit="baddie", target="goodie", arrows=1)
    shown = repr((arena.log(player("goodie")), arena.view(player("goodie")), arena.report(player("goodie"))))
    assert "Someone unseen shoots at goodie" in shown
    assert "baddie" not in shown and "Range" not in shown


def test_an_unseen_enemys_opening_holds_up_nobody():
    def seen_by_a_player(**lurker):
        me, far = player("goodie"), {"at": "F2", "openings": "ask"}
        arena = Arena(baddie=far, **lurker).do("move", unit="goodie", path=["C2", "D2", "E2"], by=me)
        views = [arena.do("end_turn", unit="goodie", by=me).view(me)]
        asked = next(prompt for prompt in arena.prompts if prompt.unit == "baddie")
        arena.do("answer", prompt=asked.id)
        return arena, (asked.id, views, arena.view(me), arena.log(me), arena.report(me))

    arena, seen = seen_by_a_player(lurker={"side": "enemy", "at": "D3", "hidden": True})
    assert seen == seen_by_a_player()[1]
    assert arena.asked == [("lurker", "opening")]
    arena.answer("attack", 16).answer("pick", pick=12).answer().answer()
    assert (arena["goodie"]["hits"], arena.asked) == (["zone 1, upper"], [])


def ambush(**lurker):
    document = demo()
    document["board"]["fog"] = ["N1:N9"]
    document["units"]["lurker"] = enemy("A9", name="Troll", missiles=2) | lurker
    game = rehearse(document)
    run(game, {"do": "start", "first": "enemy"})
    return game


@pytest.mark.parametrize("lurker", [{"hidden": True}, {"at": "N9"}])
def test_nothing_done_with_an_unseen_unit_tells_the_players_anything(lurker):
    game = ambush(**lurker)
    me = next(viewer for viewer in viewers(game) if "isolde" in viewer.units)
    nearby = "B7" if "hidden" in lurker else "N7"
    run(game, {"do": "select", "unit": "lurker"})
    before = shown_to(game, me, [{"open": "move", "unit": "isolde"}, {"open": "attack", "unit": "isolde"}])
    for command in (
        {"do": "add", "preset": "brute", "hidden": True},
        {"do": "duplicate", "units": "brute"},
        {"do": "set", "unit": "lurker", "name": "Ogre", "hp": 3, "av": 2},
        {"do": "give", "unit": "lurker", "status": "Burning"},
        {"do": "give", "unit": "isolde", "status": "duel", "rival": "lurker"},
        {"do": "clear", "unit": "isolde", "status": "duel"},
        {"do": "give", "unit": "lurker", "status": "duel", "rival": "isolde"},
        {"do": "move", "unit": "lurker", "square": nearby},
        {"do": "undo"},
        {"do": "redo"},
        {"do": "ready", "unit": "lurker"},
        {"do": "end_turn", "unit": "lurker"},
        {"do": "use", "unit": "lurker", "force": True},
        {"do": "check", "unit": "lurker"},
        {"do": "set", "unit": "lurker", "hp": 0},
        {"do": "remove", "units": ["lurker", "brute"]},
    ):
        run(game, command)
        now = shown_to(game, me, [{"open": "move", "unit": "isolde"}, {"open": "attack", "unit": "isolde"}])
        assert now[:3] == before[:3] and now[3][:2] == before[3][:2], command


@pytest.mark.parametrize("hidden", [True, False])
def test_a_change_made_while_hiding_or_showing_a_unit_is_not_told(hidden):
    arena = Arena(None, second=ally("B5", hidden=not hidden)).do("set", unit="second", hidden=hidden, hp=0, av=2)
    assert arena.log(player("goodie")) == []
    assert len(arena.log(player("second"))) == len(arena.log()) == 3


def test_each_reader_gets_the_names_of_those_that_they_see():
    arena = Arena("enemy", {"board": {"fog": "C2"}}, goodie={"hidden": True}).attack(3, unit="baddie", target="goodie")
    titles = [arena.log(viewer)[1:2] for viewer in (GM, player("baddie"), player("goodie"), player())]
    assert titles == [
        ["baddie attacks goodie"],
        ["baddie attacks Someone unseen"],
        ["Someone unseen attacks goodie"],
        [],
    ]


def test_a_perimeter_attack_waits_for_a_hidden_unit_to_show_itself():
    def stepped_up():
        return Arena("enemy", baddie={"at": "D2", "hidden": True}).do("move", unit="baddie", square="C2")

    assert stepped_up().do("ready", unit="baddie").asked == []
    assert stepped_up().attack(3, unit="baddie", target="goodie", pick=3).asked == [("goodie", "opening")]


def test_a_players_new_name_shows_no_hidden_namesake():
    arena = Arena(None, baddie={"name": "Troll", "hidden": True}).do("add", name="Troll", by=player())
    assert arena["troll"]["name"] == "Troll"
