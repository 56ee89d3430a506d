from random import Random

import pytest

from engine.core.facts import Fact
from engine.core.registry import find
from engine.core.viewer import GM, Viewer
from engine.simulation.fight import Fight
from tests.kit.bot import told

PLAYER = Viewer(seat="ana", units=frozenset(["knight"]))
_SURE = {"timing": "Major", "check": "Automatic", "effects": [{"damage": "7", "type": "magic"}]}
SKILLS = {
    "blast": _SURE | {"target": "Wide 1 (All)", "range": "4 Sq", "tags": ["Magic Attack", "Flame"]},
    "dart": _SURE | {"target": "Single", "range": "6 Sq", "tags": ["Ranged Attack", "Cold"]},
}
KNIGHT = {"side": "party", "at": "B2", "hp": 60, "skills": ["blast", "dart"]}
OGRE = {"side": "enemy", "at": "E2", "hp": 50, "speed": 4, "skills": ["blast", "dart"]}


def play(command, fog=(), **units):
    """The facts of one forced action, as the GM and as a player get them."""
    units = {"knight": KNIGHT, "ogre": OGRE} | units
    units[command["unit"]] = units[command["unit"]] | {"initiative": 30}
    fight = Fight.of({"board": {"size": [8, 8], "fog": list(fog)}, "skills": SKILLS, "units": units}, seed=1)
    for step in {"do": "start"}, {"do": "use"} | command:
        events = fight.play(step)
        while prompts := fight.ruleset.prompts(fight.state):
            events += fight.play({"do": "answer", "prompt": prompts[0].id})
    return [[event.fact for event in told(events, viewer) if event.fact] for viewer in (GM, PLAYER)]


def test_an_area_has_its_squares_and_element_and_only_the_gm_has_an_enemys_loss():
    gm, player = play({"unit": "knight", "action": "blast", "square": "E2"})
    assert gm[0] == player[0] == Fact("spell", "knight", None, "flame", ("ogre",), ("E1", "D2", "E2", "F2", "E3"))
    assert Fact("hurt", "ogre", 7) in gm
    assert [fact for fact in player if fact.kind == "hurt"] == [Fact("hurt", "ogre")]


@pytest.mark.parametrize("hp", [7, 50])
def test_a_hidden_enemy_changes_nothing_that_a_player_gets(hp):
    blast, ogre = {"unit": "knight", "action": "blast", "square": "E2"}, OGRE | {"hp": hp}
    lurker = OGRE | {"at": "F2", "statuses": ["Hidden"]}
    alone = play(blast, ogre=ogre)[1]
    assert (Fact("victory", "ogre", targets=("knight",)) in alone) == (hp == 7)
    assert play(blast, ogre=ogre, lurker=lurker | {"at": "H8"})[1] == alone
    gm, player = play(blast, fog=["F2"], ogre=ogre, lurker=lurker)
    assert "lurker" in gm[0].targets
    assert player == play(blast, fog=["F2"], ogre=ogre)[1]


def test_a_shot_from_the_fog_has_no_shooter_and_no_element():
    gm, player = play({"unit": "ogre", "action": "dart", "targets": ["knight"]}, fog=["E2"])
    assert gm[0] == Fact("shot", "ogre", None, "cold", ("knight",))
    assert player[0] == Fact("strike", targets=("knight",))
    assert Fact("hurt", "knight", 7) in player


@pytest.mark.parametrize(
    ("fog", "statuses", "seen"),
    [([], [], ("E2", "D2", "C2")), (["E2"], [], ("D2", "C2")), (["D2"], [], ("C2",)), ([], ["Hidden"], ())],
)
def test_a_path_begins_where_the_walker_came_into_view(fog, statuses, seen):
    run = {"unit": "ogre", "action": "run", "path": ["D2", "C2"]}
    assert play(run, fog, ogre=OGRE | {"statuses": statuses})[1] == [Fact("walk", "ogre", squares=seen)]


@pytest.mark.parametrize("ruleset", ["log-horizon", "fanwar", "ranks", "speedy"])
def test_in_whole_fights_a_fact_names_only_whom_a_player_sees_and_counts_only_what_they_read(ruleset):
    document, kinds = find(ruleset).demo(), set()
    if ruleset == "fanwar":
        next(unit for unit in document["units"].values() if unit["side"] == "enemy")["hidden"] = True
    fight, random, viewer = Fight.of(document, seed=2), Random(2), Viewer(seat="ana")
    while fight.played < 120 and not fight.outcome():
        before = fight.ruleset.knowledge(fight.state, viewer)
        events = told(fight.play(fight.random_command(random)), viewer)
        after = fight.ruleset.knowledge(fight.state, viewer)
        for fact in filter(None, (event.fact for event in events)):
            kinds.add(fact.kind)
            assert (before.unseen & after.unseen).isdisjoint((fact.unit, *fact.targets))
            assert fact.kind not in ("hurt", "heal") or not fact.amount or after.reads(fact.unit)
    assert {"roll", "hurt"} <= kinds
