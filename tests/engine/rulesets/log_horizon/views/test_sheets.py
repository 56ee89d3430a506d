import json

import pytest

from engine.core.errors import Refusal
from engine.core.words import plain
from engine.rulesets.log_horizon.content.demo import demo
from tests.engine.rulesets.log_horizon.desk import BRAM, Desk


def figures(sheet):
    return {plain(tile.label): plain(tile.value) for tile in (*sheet.numbers, *sheet.attributes)}


def with_another_ogre(**changes):
    document = demo()
    document["units"]["ogre"] |= changes
    return Desk(document)


def test_an_enemy_shows_only_what_can_be_seen():
    sheet = Desk().open("sheet", BRAM, unit="ogre")
    assert (sheet.rank, sheet.tags, figures(sheet)) == (3, ("Boss", "Giant"), {"Initiative": "5"})
    other = with_another_ogre(hp=999, evasion=3, magic_defense=20, skills=[], drops=[], text="Secret", identification=2)
    assert other.open("sheet", BRAM, unit="ogre") == sheet


def test_identified_adds_the_lower_defense_the_multiplier_and_the_skills_but_no_numbers():
    sheet = with_another_ogre(statuses=["Identified"]).open("sheet", BRAM, unit="ogre")
    assert figures(sheet) == {"Initiative": "5", "Lower defense": "Magic Defense", "Hate Multiplier": "×2"}
    assert plain(sheet.skills[0].block.name) == "Gatebar Swing"
    assert (
        with_another_ogre(statuses=["Identified"], hp=999, physical_defense=30).open("sheet", BRAM, unit="ogre")
        == sheet
    )


def test_the_gm_may_show_an_enemys_numbers():
    desk = Desk()
    desk.do("edit", unit="ogre", fields={"shown": True})
    sheet = desk.open("sheet", BRAM, unit="ogre")
    assert (sheet.counters[0].value, figures(sheet)["Physical Defense"], sheet.skills) == (110, "8", ())


@pytest.mark.parametrize(("dialog", "field", "secret"), [("sheet", "unit", "ogre"), ("prop", "prop", "trap")])
def test_what_is_hidden_is_refused_like_what_is_not_there(dialog, field, secret):
    desk, refusals = with_another_ogre(statuses=["Hidden"]), []
    for _ in range(2):
        with pytest.raises(Refusal) as refused:
            desk.open(dialog, BRAM, **{field: secret})
        refusals.append((refused.value.code, refused.value.reason))
        desk = Desk()
        desk.do("remove", **{f"{field}s": [secret]})
    assert refusals[0] == refusals[1]


def test_a_companions_sheet_has_no_pockets_and_no_buttons():
    sheet = Desk().open("sheet", BRAM, unit="mio")
    assert (sheet.pack, sheet.buttons, sheet.gifts) == (None, (), ())
    assert not any(held.buttons for held in (*sheet.skills, *sheet.equipment))


def test_an_item_shows_only_its_name_until_it_is_appraised():
    desk = Desk()
    desk.do("edit", item="red_tonic", fields={"analyze": 9})
    tonic = desk.open("sheet", BRAM, unit="bram").pack.items[0].block
    assert (plain(tonic.name), tonic.lines, tonic.action) == ("Red Tonic", (), None)


def test_a_figure_says_how_it_adds_up():
    defense = Desk().open("sheet", BRAM, unit="bram").numbers[0]
    assert plain(defense.sources).split("\n") == ["Base 6", "Plank Buckler +2", "Patched Mail +7"]


def test_a_concealed_prop_is_not_among_the_sources():
    desk = Desk()
    curse = {"at": "E4", "trigger": [], "effects": [{"modify": "physical_defense", "by": -1}]}
    desk.do("edit", prop="trap", fields=curse)
    assert plain(desk.open("sheet", BRAM, unit="bram").numbers[0].sources).endswith("Patched Mail +7")
    assert plain(desk.open("sheet", unit="bram").numbers[0].sources).endswith(" -1")


def test_a_status_is_given_and_cured_from_the_sheet():
    desk = Desk()
    gifts = {plain(b.label): b for _, group in desk.open("sheet", unit="bram", rating="７").gifts for b in group}
    desk.do(**json.loads(gifts["Decay: 7"].act))
    desk.do("set", unit="bram", fate=1)
    (line,) = desk.open("sheet", BRAM, unit="bram").statuses
    assert line.chip.hint
    desk.do(viewer=BRAM, **json.loads(next(b for b in line.buttons if "Fate" in plain(b.detail)).act))
    assert (desk.state.units["bram"].statuses, desk.state.units["bram"].fate) == ((), 0)


def test_a_prop_keeps_its_workings_secret_until_it_is_analyzed():
    desk = Desk()
    assert not desk.open("prop", BRAM, prop="chest").block.sentences
    desk.do(**json.loads(desk.open("prop", prop="chest").toggles[0].act))
    assert plain(desk.open("prop", BRAM, prop="chest").block.sentences[1].text) == "Gives [Decay: 6]."
