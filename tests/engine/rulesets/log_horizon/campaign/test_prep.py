import pytest

from engine.core.errors import Forbidden, Refusal
from engine.rulesets.log_horizon.campaign import shelves
from engine.rulesets.log_horizon.campaign.prep.enemies import Design, bundle
from engine.rulesets.log_horizon.model.tables import enemies
from engine.rulesets.log_horizon.rules.encounter.files import add_bundle, export, start
from engine.rulesets.log_horizon.views.campaign import search
from tests.kit.checks import play_fight


def test_a_generated_enemy_of_a_file_has_its_attack_and_drops():
    state = start({"units": {"foe": {"generate": {"type": "armorer", "rank": 1}}}})
    foe = state.units["foe"]
    assert (foe.hp, str(state.skills[foe.skills[0][0]].effects[0].damage), len(foe.drops)) == (56, "12 + 2D", 2)


@pytest.mark.parametrize(
    ("fields", "hp", "tags"),
    [
        ({"generate": {"type": "Spear", "rank": 3}, "tags": ["boss"]}, 192, ("Boss",)),
        ({"generate": {"type": "Spear", "rank": 3, "grade": "Mob"}, "Tags": ["Goblin"]}, 24, ("Mob", "Goblin")),
        ({"generate": {"type": "Spear"}, "rank": 5}, 60, ()),
        ({"generate": {"type": "Spear"}, "max_hp": 7}, 7, ()),
        ({"build": {"class": "Monk", "race": "Elf"}, "rank": 3, "career": {"creed": "Trust"}}, 81, ()),
    ],
)
def test_what_a_unit_states_beside_its_table_agrees_with_it(fields, hp, tags):
    unit = start({"units": {"it": fields}}).units["it"]
    assert (unit.hp, unit.tags) == (hp, tags)
    assert not unit.career or (unit.career.build.rank, unit.career.creed) == (3, "Trust")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"build": {"class": "Monk", "race": "Elf"}, "generate": {"type": "Spear"}}, "keep one"),
        ({"build": {"class": "Monk", "race": "Elf", "bonus": {"STR": 4, "DEX": 3}}}, "bonus points.*STR.*DEX"),
        ({"generate": {"type": "Spear"}, "rank": 31}, "at most 30"),
    ],
)
def test_a_faulty_table_names_every_cause(fields, cause):
    with pytest.raises(Refusal, match=cause):
        start({"units": {"it": fields}})


@pytest.mark.parametrize("rank", [1, 30])
@pytest.mark.parametrize("grade", enemies.GRADES)
def test_every_type_builds_at_every_grade(grade, rank):
    for kind in enemies.TYPES:
        design = Design(type=kind, grade=grade, rank=rank)
        state, unit = add_bundle(start({}), bundle(design), None)
        assert state.skills[unit.skills[0][0]].is_attack
        assert ("re_action" in state.skills) == design.leader


def test_drops_average_the_drop_value():
    common, fine = enemies.drop_rows(enemies.Generate(type="Fencer", rank=1))
    assert (4 * common["price"] + 2 * fine["price"]) / 6 == 23


def test_ready_characters_and_built_enemies_are_playable(group):
    group.ready("Sorcerer", by="bo")
    for kind in ("Healer", "Bomber"):
        group.do("build_enemy", type=kind, at="B5")
    play_fight({"ruleset": "log-horizon"} | export(group.state), seed=1, limit=60, must_finish=False)


def test_the_budget_weighs_enemies_and_props_against_the_party(new_group):
    traps = {name: {"kind": "Terrain", "at": "H1", "tags": ["Trap"]} for name in "abcd"}
    group = new_group(props=traps | {"wall": {"kind": "Wall", "at": "H2"}})
    group.ready()
    for _ in range(2):
        group.do("build_enemy", type="Archer", grade="Mob")
    budget = group.open("budget").data["budget"]
    assert (budget.total, str(budget.verdict.label), len(budget.props), len(budget.advice)) == (1, "Hard fight", 4, 1)
    group.do("build_enemy", type="Armorer", grade="Boss", minions=True)
    assert group.open("budget").data["budget"].total == 3


def names(group, **draft):
    return [listing.name for listing in group.open("library", **draft).data["listings"]]


def test_the_library_is_searched_by_name_tag_and_text_in_any_spelling(group):
    assert names(group, search="ＲＩＭＳＨＯＴ") == ["Rimshot"]
    assert "Rimshot" in names(group, search="guardian major")
    assert names(group, search="訓練") == names(group, search="training") != []


def test_starter_entries_are_found_by_the_name_that_the_viewer_reads():
    entries = {"a": {"name": "Rimshot"}, "b": {"name": "Fade"}}
    assert shelves.matching(entries, "盾打", lambda word: {"Rimshot": "盾打ち"}.get(word, word)) == [
        ("a", entries["a"])
    ]


def test_a_large_library_parses_only_the_page_that_it_shows(group, monkeypatch):
    group.library = {"skills": {f"s{number}": {"name": f"Skill {number}"} for number in range(2000)}}
    parsed, parse = [], shelves.parsed
    monkeypatch.setattr(shelves, "parsed", lambda *entry: parsed.append(entry) or parse(*entry))
    assert names(group, whose="own", page=2)[0] == "Skill 48"
    assert len(parsed) == search.PAGE_SIZE


def test_changing_the_library_leaves_the_table_alone(group):
    group.library = {"skills": {"zap": {"name": "Zap", "effects": [{"damage": 5}]}}}
    group.do("grant", kind="skills", entry="zap", unit="hild")
    before = group.state
    group.do("unshelve", kind="skills", entry="zap")
    assert (group.state, names(group, search="zap")) == (before, [])
    assert group.refused("unshelve", kind="skills", entry="rimshot") == "starter_entry"


def test_a_built_enemy_can_be_kept_in_the_library(group):
    group.do("build_enemy", type="Spear", rank=4, name="Marsh Lancer", shelve=True)
    assert (names(group, kind="enemies", whose="own"), list(group.state.units)) == (["Marsh Lancer"], ["hild"])


@pytest.mark.parametrize(
    "dialog",
    ["library", "budget", "enemy_builder", "game", "ask_check", "powers", "exhaustion", "tickets", "random_table"],
)
def test_the_gms_pages_are_closed_to_players(group, dialog):
    with pytest.raises(Forbidden):
        group.open(dialog, by="ann")
