"""Official-only tables, and the source that a list shows."""

import pytest

from engine.core.errors import Illegal
from engine.core.reading import read
from engine.core.words import plain
from engine.rulesets.log_horizon.campaign.characters.drafts import Draft, make
from engine.rulesets.log_horizon.content import starter
from tests.engine.rulesets.log_horizon.desk import Desk

_SKILL = {"category": "combat", "learners": ["Guardian"]}
LIBRARY = {
    "skills": {
        "roar": _SKILL | {"name": "Roar", "source": "foundry:1", "starting": True},
        "hoe": _SKILL | {"name": "Hoeru", "source": "official:skill:1", "starting": True},
        "mine": _SKILL | {"name": "Mine"},
        "dent_for_dent": starter()["skills"]["dent_for_dent"] | {"edited": True},
    },
    "items": {"pack": {"name": "Pack", "slot": "bag", "price": 5, "inventory_slots": 5, "source": "official:item:703"}},
    "enemies": {"imported_rat": {"unit": {"name": "Rat", "hp": 5}}},
}
GUARDIAN = {"class": "Guardian", "race": "Elf"}


def table(official_only=True, library=LIBRARY):
    desk = Desk()
    desk.library = library
    desk.do("set_session", official_only=official_only)
    return desk


def skills(data):
    return {option.skill.name: str(option.source) for option in data["page"].entries}


def test_each_entry_says_where_it_is_from():
    desk = table(official_only=False)
    listed = skills(desk.open("builder", step="skills", **GUARDIAN))
    assert [listed[name] for name in ("Hoeru", "Mine", "Haul In")] == ["Official database", "Home-made", "Starter"]
    wares = desk.open("shop", unit="bram", aisle="bag")["wares"]
    assert {str(ware.source) for ware in wares} == {"Starter", "Official database"}
    assert {plain(offer.detail).partition(" · ")[0] for offer in desk.open("tray").offers} == {
        "Starter",
        "From an import",
    }


def test_the_lists_leave_out_the_starter_content():
    desk = table()
    assert skills(desk.open("builder", step="skills", **GUARDIAN)).keys() == {"Roar", "Hoeru", "Mine"}
    assert desk.open("builder")["ready"] == {}
    learnt = {desk.state.skills[skill].name for skill, _ in desk.state.units["bram"].skills}
    assert skills(desk.open("rank_up", unit="bram")).keys() - learnt == {"Roar", "Hoeru", "Mine"}
    for dialog, fields in (("shop", {"unit": "bram"}), ("treasure_ticket", {"unit": "bram"})):
        assert [ware.item.name for ware in desk.open(dialog, **fields)["wares"]] == ["Pack"]
    assert [ware.item.name for ware in desk.open("builder", step="gear", **GUARDIAN)["wares"]] == ["Pack"]
    assert desk.open("crafting", unit="bram", named=True)["choices"] == {}
    assert [str(offer.name) for offer in desk.open("tray").offers] == ["Rat"]
    assert [str(offer.name) for offer in desk.open("grant", unit="bram", kind="item").offers] == ["Pack"]
    assert [listing.id for listing in desk.open("library")["listings"]] == ["roar", "hoe", "mine"]
    assert desk.open("library", whose="starter")["listings"]


@pytest.mark.parametrize(("language", "names"), [("en", ["Mine", "Hoeru", "Roar"]), ("ja", ["Mine", "Roar", "Hoeru"])])
def test_the_other_languages_skills_are_offered_last(language, names):
    assert list(skills(table().open("builder", step="skills", language=language, **GUARDIAN))) == names


def test_with_nothing_imported_the_lists_say_so():
    desk = table(library={})
    pages = [desk.open("builder", step=step, **GUARDIAN) for step in ("skills", "gear")]
    pages += [desk.open(dialog, unit="bram") for dialog in ("shop", "rank_up", "treasure_ticket", "library")]
    words = [data["page"].shortage for data in pages] + [desk.open("crafting", unit="bram")["problem"]]
    words += [desk.open("tray", kind=kind).shortage for kind in ("enemies", "characters", "props")]
    assert all("official-only" in str(word) for word in words)
    assert (pages[0]["skills"], pages[0]["left"].combat) == ([], 6)


@pytest.mark.parametrize(
    "command",
    [
        {"do": "buy", "unit": "bram", "item": "sandwich"},
        {"do": "create_character", "name": "Ann", "skills": ["haul_in"], **GUARDIAN},
        {"do": "create_character", "name": "Ann", "items": ["sandwich"], **GUARDIAN},
    ],
)
def test_starter_content_needs_the_gms_leave(command):
    table(official_only=False).do(**command)
    with pytest.raises(Illegal, match="official-only"):
        table().do(**command)


@pytest.mark.parametrize(("language", "skill"), [("en", "roar"), ("ja", "hoe")])
def test_a_new_character_has_the_imported_kit_and_the_starting_skills_of_its_language(language, skill):
    made = make(table().state, read(Draft, GUARDIAN | {"language": language}), LIBRARY)
    assert (list(made.student.skills), made.unit.equipment) == ([skill], ("pack",))
