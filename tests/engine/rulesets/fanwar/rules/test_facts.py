from engine.core.facts import Fact
from tests.engine.rulesets.fanwar.arena import Arena, player
from tests.kit.bot import told

FOG = {"board": {"size": [30, 8], "fog": ["G2"]}}


def facts(arena):
    return [event.fact for event in told(arena.events, player("goodie")) if event.fact]


def test_a_walk_is_shown_from_where_it_leaves_the_fog_and_not_if_it_ends_there():
    def walked(*path):
        return facts(Arena("enemy", FOG, baddie={"at": "H2"}).do("move", unit="baddie", path=path))

    assert walked("G2", "F2", "E2") == [Fact("walk", "baddie", squares=("F2", "E2"))]
    assert walked("G2") == []


def test_an_attack_from_the_fog_has_no_attacker():
    arena = Arena("enemy", FOG, baddie={"at": "G2"}, goodie={"at": "F2"}).attack(1, unit="baddie", target="goodie")
    assert facts(arena) == [Fact("strike", targets=("goodie",)), Fact("fumble", amount=20), Fact("miss", "goodie")]
