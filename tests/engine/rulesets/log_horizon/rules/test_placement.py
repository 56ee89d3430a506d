"""Props and units that a skill describes, mounts, and a raid's EX Powers."""

import pytest

from engine.core.errors import Refusal
from engine.core.reading import read
from engine.rulesets.log_horizon.model.skills import Skill
from tests.engine.rulesets.log_horizon.rules.table import player, skill
from tests.engine.rulesets.log_horizon.rules.test_courses import HURT, SURE, answering, field

FUMES = {
    "place_prop": "Fumes",
    "prop_kind": "Space",
    "trigger": "Stay",
    "effects": [{"damage": "SR", "type": "direct"}],
}


def placing(*squares):
    return {"answers": [("hero", "place", {"square": square}) for square in squares]}


def only_prop(fight):
    (prop,) = fight.state.props.values()
    return prop


def test_a_described_prop_is_laid_on_connected_squares_and_lasts_its_time():
    fight = field(
        skill("Major", FUMES | {"count": 3, "rank": "CR + 2", "until": "round"}, range=4), {"rank": 5}, imp="F4"
    )
    assert fight.refusal("hero", "it", **placing("E4", "G4")) == "out_of_range"
    assert list(map(str, only_prop(fight.use("hero", "it", **placing("E4", "F4"))).at)) == ["E4", "F4"]
    assert (fight.end_turns("hero", "imp")["imp"]["hp"], fight.state.props) == (43, {})


def test_a_wall_is_laid_on_edges_that_join():
    fight = field(
        skill("Major", {"place_prop": "Ice", "prop_kind": "Wall", "on_edges": True, "count": 2}, range=4), imp="F4"
    )
    assert fight.refusal("hero", "it", **placing("E4", "F4", "E6", "F6")) == "out_of_range"
    fight.use("hero", "it", **placing("E4", "F4", "E5", "F5")).end_turns("hero")
    assert list(map(str, only_prop(fight).edges)) == ["E4|F4", "E5|F5"]
    assert fight.refusal("imp", "run", path=["E4"]) == "blocked"


def test_a_library_prop_fills_the_area_with_the_tags_given():
    gloom = skill(
        "Major", {"place_prop": "Darkness", "fill": True, "tags": ["Magical"]}, target="Wide 1 (Pick)", range=2
    )
    prop = only_prop(field(gloom).use("hero", "it", square="F4"))
    assert (len(prop.at), prop.tags) == (5, ("Magical", "Darkness"))


def test_a_mire_stops_the_willing_only_and_a_snare_hinders_from_afar():
    mire = {"place_prop": "Mire", "prop_kind": "Terrain", "stops": True, "spares_forced": True, "hinders": True}
    shove = {"shove": skill("Major", {"move": 2, "type": "safe", "forced": True}, **SURE)}
    fight = field(skill("Minor", mire, range=4), {"knows": shove}, imp="F4").use("hero", "it", square="G4")
    assert fight.use("hero", "shove", "imp", square="H4").end_turns("hero")["imp"]["at"] == "H4"
    assert fight.use("imp", "run", square="F4").end_turns("imp", "hero")["imp"]["at"] == "G4"
    assert fight.use("imp", "run", square="F4", answers=[("hero", "hinder")])["imp"]["at"] == "G4"


def test_a_light_lifts_the_darkness_for_its_time():
    dark = {"dark": {"kind": "Space", "at": "F4", "tags": ["Darkness"]}, "bush": {"kind": "Terrain", "at": "E4"}}
    light = skill("Major", {"change_prop": "stop", "named": ["Darkness"], "within": 20, "until": "round"})
    fight = field(light, imp="F4", props=dark).use("hero", "it")
    assert "imp" in fight.report(player("hero"))["units"] and not fight.state.props["bush"].broken
    assert "imp" not in fight.end_turns("hero", "imp").report(player("hero"))["units"]


@pytest.mark.parametrize(("disable", "broken"), [(9, True), (12, False), ("Impossible", False)])
def test_a_dispel_meets_a_props_disable_difficulty(disable, broken):
    dispel = skill("Major", {"change_prop": "stop"}, **SURE | {"check": "10 vs Resistance"})
    fight = field(dispel, props={"rune": {"at": "E4", "disable": disable}})
    assert only_prop(fight.use("hero", "it", "rune")).broken == broken


def test_an_eye_for_traps_finds_them_as_they_come_into_sight():
    props = {
        "spikes": {"at": "F4", "tags": ["Mechanical"], "detection": 20},
        "rune": {"at": "D5", "detection": 20},
    }
    board = {"walls": ["D4|E4", "D3|E3", "D5|E5"]}
    fight = field(skill("Constant", {"detect": ["Mechanical"]}), {"speed": 4}, props=props, board=board)
    assert fight.state.props["spikes"].concealed
    assert [prop.concealed for prop in fight.use("hero", "run", square="F2").state.props.values()] == [False, True]


def test_a_described_summon_has_its_figures_and_its_attack():
    wisp = {"summon": "Wisp", "figures": ["Max HP: CR x 4", "Accuracy: 30"], "acted": False, "effects": [HURT]}
    fight = field(skill("Major", wisp), {"rank": 3}, imp={"at": "D4", "evasion": 1}).use("hero", "it").end_turns("hero")
    ((unit_id, made),) = [(unit.id, unit) for unit in fight.state.units.values() if unit.summoned]
    assert (made.name, made.side, made.hp) == ("Wisp", "party", 12)
    assert fight.use(unit_id, "Strike", "imp")["imp"]["hp"] == 45


def test_minions_are_picked_from_those_that_fit_or_else_built():
    call = {"summon": "Retainer", "pick": True, "tags": ["Clockwork"], "rank": 3, "instead": "Mob", "instead_count": 2}
    stock = {name: {"at": None, "rank": rank, "tags": ["Clockwork"]} for name, rank in (("cog", 2), ("titan", 4))}
    fight = field(skill("Major", call | {"count": 2}), **stock).send({"do": "use", "unit": "hero", "action": "it"})
    assert fight.asked == {"hero": ("cog", "instead", "skip")}
    fight.do("answer", prompt=fight.state.flow.prompts[0].id, choose="cog", **answering("instead"))
    made = [unit for unit in fight.state.units.values() if unit.summoned]
    assert [(unit.rank, "Mob" in unit.tags) for unit in made] == [(2, False), (3, True), (3, True)]


def test_a_mount_lends_its_powers_until_the_next_one_or_the_instant():
    def mount(timing, name, *lent):
        return skill(timing, {"tag": ["Riding", name]}, {"lend": list(lent)}, {"modify": "speed", "by": len(lent)})

    stable = {"at": None, "knows": {"trot": skill("Move", {"move": 4}, name="Trot")}}
    fight = field(
        mount("Instant", "Horse", "Trot", "Kick"), {"knows": {"wolf": mount("Major", "Wolf", "Howl")}}, stable=stable
    )
    assert fight.refusal("hero", "Trot", square="H4") == "unknown_action"
    fight.use("hero", "it").use("hero", "Trot", square="H4").use("hero", "Kick")
    assert fight["hero"]["speed"] == 4 and "For the GM to carry out: Kick" in fight.log()
    assert fight.use("hero", "wolf").end_turns("hero").refusal("hero", "Trot") == "unknown_action"
    assert (
        fight["hero"]["speed"],
        fight.do("cure", unit="hero", status="wolf", **{"with": "Instant"})["hero"]["speed"],
    ) == (3, 2)


@pytest.mark.parametrize(("strength", "left", "hp"), [(2, 1, 50), (3, 0, 50), (4, 2, 45)])
def test_a_raid_takes_troops_or_its_toll(strength, left, hp):
    troops = {
        name: skill("Minor", limit="2/scene", tags=[tag]) for name, tag in (("bows", "Troop"), ("pikes", "部隊:2"))
    }
    wave = {"spend_power": ["Troop"], "strength": strength, "effects": [HURT]}
    count = {"count": skill("Minor", {"fate": "Powers(Troop)"})}
    fight = field(skill("Major", wave, **SURE), imp={"at": "F4", "knows": troops | count})
    fight.use("hero", "it", "imp", answers=[("imp", "pikes")]).end_turns("hero").use("imp", "count")
    assert (fight["imp"]["fate"], fight["imp"]["hp"]) == (left, hp)


@pytest.mark.parametrize(
    ("effect", "cause"),
    [
        ({"place_prop": "Fog", "trigger": "Stay"}, "needs its kind"),
        ({"summon": "Wisp", "figures": ["30"]}, "not a figure"),
        ({"move": 1, "forced": True, "aim_after": True}, "own choosing"),
    ],
)
def test_what_cannot_work_is_refused_on_reading(effect, cause):
    with pytest.raises(Refusal, match=cause):
        read(Skill, {"effects": [effect]})


def test_an_orb_reveals_props_and_makes_them_easier():
    orb = skill("Major", {"change_prop": "reveal", "named": ["Natural"], "within": 20, "easier": 2})
    vines = {"vines": {"at": "F4", "tags": ["Natural"], "detection": 9, "analyze": 8, "disable": "Impossible"}}
    prop = only_prop(field(orb, props=vines).use("hero", "it"))
    assert (prop.concealed, prop.analyze, prop.disable) == (False, 6, "Impossible")
