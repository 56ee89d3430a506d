from engine.core import saves
from tests.engine.rulesets.fanwar.arena import Arena, enemy, player


def test_nothing_points_at_a_removed_unit():
    horde = player("baddie", "other")
    arena = Arena("enemy", {"options": {"turns": "in order"}}, [horde], other=enemy("F5"))
    arena.do("draw", unit="baddie", attack=5, by=horde).do("give", unit="goodie", status="duel", rival="baddie")
    arena.attack(3, unit="baddie", target="goodie").do("standby", unit="baddie")
    arena.do("move", unit="goodie", path=["C3", "D2"], force=True).do("select", unit="baddie")
    hand = arena["baddie"]["hand"]
    arena.do("remove", units="baddie")
    assert "baddie" not in repr(saves.dump(arena.state))
    assert (arena.asked, arena["goodie"]["at"], arena["other"]["hand"]) == ([], "D2", hand)


def test_a_blow_still_lands_when_an_onlooker_with_an_opening_is_removed():
    arena = Arena(baddie={"at": "D2", "openings": "never"}, other=enemy("D3")).do("move", unit="goodie", square="C2")
    assert arena.attack(16).asked == [("other", "opening")]
    assert (arena.do("remove", units="other").asked, arena["baddie"]["hp"]) == ([], 8)


def test_an_opening_passes_to_the_next_enemy():
    arena = Arena(other=enemy("C3")).attack(1)
    assert arena.do("remove", units="baddie").asked == [("other", "opening")]


def test_another_question_stays_open():
    arena = Arena(baddie={"responses": "Tumble"}, other=enemy("H8")).attack(16)
    assert arena.prompts == arena.do("remove", units="other").prompts != []


def test_removing_a_unit_drops_the_exchanges_that_it_is_in():
    assert Arena(baddie={"responses": "Tumble"}).attack(16).do("remove", units="baddie").asked == []
