from contextlib import suppress
from statistics import median

from engine.board import shortest_path
from engine.core.errors import Illegal
from engine.core.viewer import GM
from engine.rulesets.log_horizon.rules.queries.hate import hate_top
from engine.rulesets.log_horizon.ruleset import RULESET
from tests.engine.rulesets.log_horizon.desk import Desk


def take_turn(desk, unit):
    """As a newcomer would: walk up if need be, and use the first attack on the sheet."""
    state = desk.state
    opponents = [other for other in state.units.values() if other.side != unit.side and other.standing]
    top = hate_top(state.units)
    attack = unit.skills[0][0]
    melee = "Melee Attack" in state.skills[attack].tags

    def appeal(other):
        distance = unit.at.distance(other.at)
        return distance > (2 if melee else 3), other.id not in top, distance, -other.hp

    target = min(opponents, key=appeal)
    if (melee or appeal(target)[0]) and unit.at != target.at:
        desk.do(
            "use", unit=unit.id, action="run", path=list(map(str, shortest_path(state.board, unit.at, target.at)[:2]))
        )
        desk.settle()
    aim = {"square": str(target.at)} if state.skills[attack].target.is_area else {"targets": [target.id]}
    with suppress(Illegal):
        desk.do("use", unit=unit.id, action=attack, **aim)
        desk.settle(sela="answered_prayer", kaz="find_the_seam", mio="overdraw")
    if desk.state.round.active == unit.id:
        desk.do("end_turn", unit=unit.id)
    desk.settle(ogre="second_wind")


def fight(seed):
    desk = Desk(seed=seed)
    desk.do("start")
    desk.settle()
    while not RULESET.project(desk.state, GM).decided and desk.state.round.number < 10:
        take_turn(desk, desk.state.units[desk.state.round.active])
    return desk.state


def test_the_first_turn_is_a_pcs_with_three_enemies_in_one_blast():
    desk = Desk()
    desk.do("start")
    desk.do("use", unit="mio", action="cinder_bloom", square="F4")
    assert [blow.target for blow in desk.state.actions[0].blows] == ["ogre", "goblin_a", "goblin_b"]


def test_the_party_wins_the_demo_in_about_three_rounds():
    ends = [fight(seed) for seed in range(5)]
    assert all(state.units["ogre"].down for state in ends)
    assert 3 <= median(state.round.number for state in ends) <= 4
