import json
from collections import Counter

import pytest

from app.paths import STATIC
from app.rendering.languages import catalogue
from engine.core.errors import Refusal
from engine.core.reading import read
from engine.core.shipped import reworded
from engine.rulesets.log_horizon.commands.editors.entries import KINDS
from engine.rulesets.log_horizon.content import starter
from engine.rulesets.log_horizon.content.demo import demo
from engine.rulesets.log_horizon.model.tables.classes import ARCHETYPES, CLASSES, RACES
from engine.rulesets.log_horizon.model.vocabulary import STATS, TAGS, TIMINGS
from engine.rulesets.log_horizon.model.wording import lines
from engine.rulesets.log_horizon.rules.queries.figures import has
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from tests.engine.rulesets.log_horizon.content.duel import PLAYS
from tests.engine.rulesets.log_horizon.content.skirmish import Skirmish, matters
from tests.engine.rulesets.log_horizon.desk import BRAM, Desk

SHELVES = starter()
ENEMY_SKILLS = {name: skill for enemy in SHELVES["enemies"].values() for name, skill in enemy["skills"].items()}
# What some skills need before they do anything.
SETTINGS = {
    "still_water_stance": {"evasion": "9+2D"},
    "paired_steel": {"statuses": ["Dual Wielding"]},
    "sandwich": {"statuses": ["Fatigue: 30"]},
}
# These act where the skirmish does not go, and have tests of their own.
ELSEWHERE = (
    "scavengers_luck",
    "old_campaigner",
    "nose_for_gold",
    "pot_on_the_fire",
    "parting_blessing",
    "boneless",
    "rooted",
    *(play[0] for play in PLAYS),
)


def values(document, *names):
    if isinstance(document, dict):
        for name, value in document.items():
            if name in names and not isinstance(value, dict):
                yield from value if isinstance(value, list) else [value]
            else:
                yield from values(value, *names)
    elif isinstance(document, list):
        for value in document:
            yield from values(value, *names)


def test_there_is_enough_to_play_every_class():
    learners = Counter(next(iter(skill.get("learners", ())), "") for skill in SHELVES["skills"].values())
    starting = Counter(skill["learners"][0] for skill in SHELVES["skills"].values() if skill.get("starting"))
    assert starting == dict.fromkeys(CLASSES, 3)
    assert all(learners[job] >= 10 for job in CLASSES)
    assert all(learners[name] for name in (*ARCHETYPES, *RACES))
    assert sum(learners[name] for name in (*ARCHETYPES, *RACES, "")) >= 24
    least = {"items": 40, "prefixes": 8, "enemies": 20, "props": 15}
    assert all(len(SHELVES[kind]) >= count for kind, count in least.items())


def test_all_of_it_is_automated():
    for sort in KINDS.values():
        assert {read(sort.model, entry).automated for entry in SHELVES[sort.shelf].values()} == {"full"}


def test_every_name_and_term_has_japanese_and_every_glyph_is_vendored():
    terms = {*values(reworded([SHELVES, demo()]), "name", "text", "recipe", "tags", "fits"), *TAGS, *TIMINGS}
    terms |= {getattr(lines.stat(stat), "key", "") for stat in STATS}
    untranslated = terms - catalogue("ja", "log_horizon").keys()
    assert untranslated <= {"", "M2", "M3", "M4"}
    assert all((STATIC / "vendor/glyphs" / f"{glyph}.svg").exists() for glyph in values([SHELVES, demo()], "glyph"))


@pytest.mark.parametrize("name", [name for name in SHELVES["skills"] if name not in ELSEWHERE])
def test_each_skill_makes_a_difference_in_a_fight(name):
    assert matters(SHELVES["skills"][name], **SETTINGS.get(name, {}))


@pytest.mark.parametrize("name", [name for name in ENEMY_SKILLS if name not in ELSEWHERE])
def test_each_enemy_skill_makes_a_difference_in_a_fight(name):
    assert matters(ENEMY_SKILLS[name], side="enemy")


@pytest.mark.parametrize("name", [name for name, item in SHELVES["items"].items() if "action" in item])
def test_each_consumable_makes_a_difference(name):
    assert matters(SHELVES["items"][name]["action"], **SETTINGS.get(name, {}))


@pytest.mark.parametrize(("name", "status"), [("boneless", "Rigor"), ("rooted", "Decay: 5")])
def test_an_enemys_immunity_holds(name, status):
    blow = {"check": "Automatic", "target": "Single", "effects": [{"status": status}]}
    units = {"pc": {"side": "party", "at": "A1", "skills": ["blow"]}, "it": {"at": "A1", "hp": 9, "skills": [name]}}
    desk = Desk({"units": units, "skills": {"blow": blow, name: ENEMY_SKILLS[name]}})
    desk.do("use", unit="pc", action="blow", targets=["it"])
    desk.settle()
    assert desk.state.units["it"].statuses == ()


def test_scavengers_luck_adds_to_the_drop_roll():
    state = Skirmish(SHELVES["skills"]["scavengers_luck"]).state
    assert Scope(state, state.units["hero"]).bonus("drop_roll").flat == 1


def test_a_guardian_steps_in_for_a_friend():
    fight = Skirmish(SHELVES["skills"]["step_in"])
    fight.play()
    assert fight.state.units["friend"].hp == 89
    assert fight.state.units["hero"].hp < 40


def test_a_bards_tune_reaches_a_friend():
    with_tune, without = Skirmish(SHELVES["skills"]["marching_tune"]), Skirmish({"timing": "Constant"})
    with_tune.play(), without.play()
    assert without.state.units["foe"].hp - with_tune.state.units["foe"].hp == 2 * 3


# Props


def walked_into(prop, to="B1"):
    """A PC with 20 of its 60 HP, which has run from A1 towards the prop at B1."""
    pc = {"side": "party", "at": "A1", "hp": 60, "current": {"hp": 20}}
    desk = Desk({"units": {"bram": pc, "foe": {"at": "H8", "hp": 9}}})
    desk.do("add", kind="props", entry=prop, at=[] if SHELVES["props"][prop]["kind"] == "Scene Effect" else "B1")
    desk.do("start")
    desk.settle()
    desk.do("use", unit="bram", action="run", path=["B1", "C1"][: 1 + (to == "C1")], dice=[2, 2])
    desk.settle()
    return desk


def at_cleanup(desk):
    for unit in ("bram", "foe"):
        desk.do("end_turn", unit=unit)
        desk.settle()
    return desk.state.units["bram"]


def test_the_presets_cover_every_kind_and_trigger():
    assert set(values(SHELVES["props"], "kind")) == {"Terrain", "Wall", "Space", "Object", "Scene Effect"}
    assert {trigger.split(":")[0] for trigger in values(SHELVES["props"], "trigger")} == {"Touch", "Stay", "Activate"}


@pytest.mark.parametrize(
    ("prop", "hp", "statuses"),
    [
        ("hot_coals", 10, []),
        ("mending_circle", 28, []),
        ("blizzard", 17, []),
        ("marsh_gas", 20, ["Decay: 10"]),
        ("jaw_trap", 10, ["Rigor"]),
        ("curtain_of_fire", 4, []),
    ],
)
def test_a_round_spent_in_a_prop(prop, hp, statuses):
    bram = at_cleanup(walked_into(prop))
    assert (bram.hp, list(map(str, bram.statuses))) == (hp, statuses)


@pytest.mark.parametrize("prop", ["brook", "deep_water", "jaw_trap"])
def test_a_prop_that_ends_a_move(prop):
    assert str(walked_into(prop, to="C1").state.units["bram"].at) == "B1"


@pytest.mark.parametrize("prop", ["palisade", "iron_grille", "crates"])
def test_a_prop_that_blocks_the_way(prop):
    with pytest.raises(Refusal):
        walked_into(prop)


@pytest.mark.parametrize(("prop", "status"), [("deep_water", "Swimming"), ("downpour", "Cancel")])
def test_a_prop_that_keeps_up_a_status(prop, status):
    state = walked_into(prop).state
    assert has(state, state.units["bram"], status)


@pytest.mark.parametrize(("face", "falls"), [(2, True), (5, False)])
def test_black_ice_asks_for_athletics(face, falls):
    desk = Desk({"units": {"bram": {"side": "party", "at": "A1", "hp": 9}}})
    desk.do("add", kind="props", entry="black_ice", at="B1")
    desk.do("start")
    desk.settle()
    desk.do("use", unit="bram", action="run", path=["B1"])
    desk.do("answer", prompt=desk.state.flow.prompts[0].id, dice=[face, face])
    desk.settle()
    assert desk.state.units["bram"].holds("Rigor") == falls


@pytest.mark.parametrize(("prop", "hp"), [("wayside_shrine", 34), ("needled_chest", 15)])
def test_an_object_is_handled_from_its_dialog(prop, hp):
    desk = walked_into(prop)
    ((_, (handle, *_)),) = desk.open("prop", BRAM, prop=prop).actions
    desk.do("use", BRAM, unit="bram", action=json.loads(handle.act)["action"], dice=[2, 2])
    desk.settle()
    assert desk.state.units["bram"].hp == hp


def test_darkness_hides_an_enemy():
    desk = walked_into("tall_grass")
    desk.do("add", kind="props", entry="darkness", at="H8")
    with pytest.raises(Refusal):
        desk.open("sheet", BRAM, unit="foe")
