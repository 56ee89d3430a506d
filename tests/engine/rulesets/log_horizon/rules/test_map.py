import pytest

from tests.engine.rulesets.log_horizon.rules.table import HIT, Fight, attack, duel, player, skill

BURN = [{"damage": 5, "type": "direct"}]


def run_past(hinderer, mover):
    fight = Fight(guardian=hinderer, ogre=mover)
    return fight.use("ogre", "run", square="C2", answers=[("guardian", "hinder")])


@pytest.mark.parametrize(
    ("hinderer", "mover", "held"),
    [
        (["Dazed"], [], False),
        (["Rigor"], [], False),
        (["Incapacitated"], [], False),
        (["Swimming"], [], False),
        (["Swimming"], ["Swimming"], True),
        ([], ["Flying"], False),
        (["Flying"], ["Flying"], True),
        ([], ["Hidden"], False),
    ],
)
def test_who_can_hinder_whom(hinderer, mover, held):
    assert run_past({"statuses": hinderer}, {"statuses": mover})["ogre"]["at"] == ("B2" if held else "C2")


def test_hindering_and_moving_end_hidden():
    assert run_past({"statuses": ["Hidden"]}, {}).has("guardian") == []
    assert run_past({}, {"statuses": ["Hidden"]}).has("ogre") == []


def test_a_teleport_passes_walls_hinder_and_props():
    blink = {"knows": {"blink": skill("Move", {"move": 2, "type": "teleport"})}, "statuses": ["Hidden"]}
    fight = Fight(
        guardian={},
        ogre=blink,
        props={
            "fire": {"kind": "Terrain", "at": "D2", "trigger": "Touch", "effects": BURN},
            "glass": {"kind": "Wall", "at": "C2", "blocks_sight": False},
        },
    )
    fight.use("ogre", "blink", square="D2", answers=[("guardian", "hinder")])
    assert (fight["ogre"]["at"], fight["ogre"]["hp"], fight.has("ogre")) == ("D2", 80, ["Hidden"])


def test_forced_movement_sets_off_props_and_ignores_rigor():
    shove = attack({"move": 1, "type": "safe", "forced": True})
    fight = Fight(
        guardian={"statuses": ["Rigor"]},
        ogre={"knows": {"shove": shove}},
        props={"fire": {"kind": "Terrain", "at": "C2", "trigger": "Touch", "effects": BURN}},
    )
    fight.use("ogre", "shove", "guardian", dice=HIT, answers=[("ogre", "move", {"square": "C2"})])
    assert (fight["guardian"]["at"], fight["guardian"]["hp"]) == ("C2", 55)


def test_a_charge_that_is_hindered_falls_short():
    charge = attack({"move": 2, "before": True, "toward": "target"}, {"damage": 20})
    fight = Fight(guardian={}, sorcerer={}, ogre={"knows": {"charge": charge}})
    assert fight.use("ogre", "charge", "sorcerer", answers=[("guardian", "hinder")])["sorcerer"]["hp"] == 40


def test_a_move_goes_round_a_known_hazard_when_it_costs_nothing():
    for hazard in ("C2", "B3"):
        fight = Fight(
            guardian={}, props={"fire": {"kind": "Terrain", "at": hazard, "trigger": "Touch", "effects": BURN}}
        )
        assert fight.use("guardian", "run", square="C3")["guardian"]["hp"] == 60


def test_a_pool_ends_a_move_and_makes_one_swim_unless_aquatic():
    pool = {
        "pool": {"kind": "Terrain", "at": "C2", "tags": ["Liquid"], "stops": True, "effects": [{"status": "Swimming"}]}
    }
    fight = (
        Fight(guardian={}, monk={"tags": ["Aquatic"]}, props=pool)
        .use("guardian", "run", square="D2")
        .end_turns("guardian")
    )
    assert (fight["guardian"]["at"], fight.has("guardian")) == ("C2", ["Swimming"])
    assert fight.use("monk", "run", square="D2")["monk"]["at"] == "D2"


@pytest.mark.parametrize("at", ["C2", "B2|C2"])
def test_a_wall_prop_blocks_until_it_is_destroyed(at):
    fight = Fight(
        guardian={"weapon_range": 1}, monk={}, props={"wall": {"kind": "Wall", "at": at, "hp": 5, "defense": 4}}
    )
    assert fight.refusal("guardian", "run", path=["C2"]) == "blocked"
    fight.use("guardian", "basic_weapon_attack", "wall", dice=[1, 2, 1]).end_turns("guardian")
    assert fight.use("monk", "run", path=["C2"])["monk"]["at"] == "C2"


def test_a_passable_wall_is_touched_on_the_way_through():
    wall = {"kind": "Wall", "at": "B2|C2", "tags": ["Passable"], "trigger": "Touch", "effects": BURN}
    assert Fight(guardian={}, props={"wall": wall}).use("guardian", "run", square="C2")["guardian"]["hp"] == 55


def test_a_trap_is_detected_analyzed_and_disabled_in_that_order():
    trap = {
        "kind": "Terrain",
        "at": "C2",
        "trigger": "Touch",
        "effects": BURN,
        "detection": 6,
        "analyze": 6,
        "disable": 6,
    }
    fight = Fight(guardian={}, props={"trap": trap})
    assert fight.report(player("guardian"))["props"] == {}
    fight.end_turns("guardian", dice=[3, 4], answers=[("guardian", "detect_unusual")])
    assert fight.refusal("guardian", "prop_disable", "trap") == "not_analyzed"
    fight.use("guardian", "prop_analyze", "trap", dice=[3, 4]).end_turns("guardian")
    fight.use("guardian", "prop_disable", "trap", dice=[3, 4]).end_turns("guardian")
    assert fight.use("guardian", "run", square="C2")["guardian"]["hp"] == 60


def test_a_sprung_trap_is_seen_and_its_victim_rolls_to_avoid_it():
    trap = {
        "kind": "Terrain",
        "at": ["C2", "D2"],
        "trigger": "Touch",
        "effects": BURN,
        "detection": 9,
        "check": "Athletics vs 7",
    }
    fight = Fight(guardian={}, props={"trap": trap}).use("guardian", "run", square="D2", dice=[4, 4, 3, 4])
    assert fight["guardian"]["hp"] == 55 and "trap" in fight.report(player("guardian"))["props"]


def test_activating_a_prop_takes_the_action_of_its_timing():
    font = {"at": "B2", "trigger": "Activate: Minor", "effects": [{"status": "Regen: 2"}]}
    fight = Fight(guardian={}, props={"font": font}).use("guardian", "font")
    assert (fight.has("guardian"), fight.state.round.left) == (["Regen: 2"], ("Major", "Instant"))


@pytest.mark.parametrize(
    ("action", "left"),
    [
        ("prop:font", ("Major", "Instant")),
        ("prop_instant:font", ("Move", "Minor", "Major")),
        ("prop_refer:font", ("Move", "Minor", "Major", "Instant")),
    ],
)
def test_each_way_to_set_off_a_prop_is_an_action(action, left):
    font = {"at": "B2", "trigger": ["Touch", "Activate: Minor", "Activate: Instant"], "effects": BURN}
    fight = Fight(guardian={}, props={"font": font}).use("guardian", action)
    assert (fight["guardian"]["hp"], fight.state.round.left) == (55, left)


def test_a_scene_effect_reaches_everyone():
    fight = Fight(
        guardian={}, sorcerer={}, props={"hail": {"kind": "Scene Effect", "trigger": "Stay", "effects": BURN}}
    )
    fight.end_turns("sorcerer", "guardian")
    assert (fight["sorcerer"]["hp"], fight["guardian"]["hp"]) == (35, 55)


def test_an_identified_gimmick_can_be_disabled():
    fight = Fight(guardian={}, rat={"tags": ["Gimmick"], "disable_difficulty": 6})
    assert fight.refusal("guardian", "prop_disable", "rat") == "not_identified"
    fight.do("give", unit="rat", status="Identified").use("guardian", "prop_disable", "rat", dice=[3, 4])
    assert fight.has("rat") == ["Identified", "Incapacitated"]


def test_darkness_hides_even_the_hate_top_except_from_night_vision():
    dark = {"dark": {"kind": "Space", "at": "B2", "tags": ["Darkness"]}}
    assert Fight(guardian={}, ogre={}, props=dark).refusal("ogre", "club", "guardian") == "hidden"
    fight = Fight(guardian={}, ogre={"tags": ["Night Vision"]}, props=dark)
    assert fight.use("ogre", "club", "guardian", dice=[*HIT, 1, 1])["guardian"]["hp"] == 48


@pytest.mark.parametrize(
    ("reading", "athletics", "statuses"),
    [
        ("english", [3, 3], []),
        ("english", [3, 4], ["Hidden"]),
        ("japanese", [3, 4], []),
        ("japanese", [4, 4], ["Hidden"]),
    ],
)
def test_detect_unusual_must_beat_the_hiders_athletics(reading, athletics, statuses):
    hidden = {"statuses": ["Hidden"]}
    fight = Fight(start=False, reading=reading, guardian={}, monk=hidden, rat=hidden)
    fight.do("start", dice=[3, 4, *athletics], answers=[("guardian", "detect_unusual")])
    assert (fight.has("rat"), fight.has("monk")) == (statuses, ["Hidden"])


def test_what_bars_hiding():
    assert Fight(guardian={}, monk={}).refusal("guardian", "hide") == "hate_top"
    assert Fight(ogre={"statuses": ["Rigor"]}).refusal("ogre", "hide") == "bad_status"
    assert Fight(ogre={}, guardian={}).refusal("ogre", "hide") == "hindered"


def test_hidden_lasts_until_one_becomes_hate_top():
    fight = Fight(guardian={}, monk={}).do("set", unit="monk", hate=1).use("guardian", "hide")
    assert fight.has("guardian") == ["Hidden"]
    assert fight.do("set", unit="monk", hate=0).has("guardian") == []


def test_an_attack_from_hiding_gets_its_rider_and_then_ends_it():
    fight = duel({"damage": 10}, {"bonus_damage": 5, "when": "Self: Hidden"}, guardian={"statuses": ["Hidden"]})
    assert (fight.use("guardian", "it", "ogre", dice=HIT)["ogre"]["hp"], fight.has("guardian")) == (70, [])


def test_targets_are_all_different():
    assert duel(target="2 targets").refusal("guardian", "it", "ogre", "ogre") == "same_target"


def test_an_area_spares_those_out_of_sight():
    fight = Fight(guardian={"at": "C2"}, monk={"at": "B3"}, ogre={"skills": ["quake"]}, board={"walls": ["B2|C2"]})
    fight.use("ogre", "quake", square="B2")
    assert [fight[unit]["hp"] for unit in ("guardian", "monk", "ogre")] == [60, 65, 75]


def test_the_absent_are_neither_targets_nor_in_the_queue():
    fight = Fight(ogre={"statuses": ["Absent From Scene"]}, guardian={})
    assert fight.refusal("guardian", "basic_weapon_attack", "ogre") == "absent"


def test_darkness_counts_as_hidden_for_a_rider():
    stab = attack({"damage": 10, "type": "direct"}, {"bonus_damage": 5, "when": "Self: Hidden"}, range=1)
    gloom = {"kind": "Space", "at": "B2", "tags": ["Darkness"]}
    fight = Fight(guardian={"knows": {"stab": stab}}, ogre={"at": "C2", "initiative": 0}, props={"gloom": gloom})
    assert fight.use("guardian", "stab", "ogre", dice=HIT)["ogre"]["hp"] == 65


def test_pick_without_targets_takes_every_opponent_even_the_fallen():
    fight = Fight(guardian={"statuses": ["Incapacitated"]}, monk={}, rat={}, ogre={"skills": ["beam"]})
    fight.use("ogre", "finishing_blow").use("ogre", "beam", direction="east")
    assert (fight.has("guardian"), fight["monk"]["hp"], fight["rat"]["hp"]) == (["Dead"], 65, 20)
