import pytest

from engine.board import Square
from engine.core.errors import Refusal
from engine.core.shipped import ours
from engine.core.words import plain
from engine.rulesets.log_horizon.rules.queries.figures import figure
from engine.rulesets.log_horizon.views.menu import table_menu
from tests.engine.rulesets.log_horizon.desk import BRAM, Desk


def names(listing):
    return [plain(offer.name) for offer in listing.offers]


def test_the_tray_searches_by_name_tag_rank_and_translated_name():
    desk = Desk({})
    assert names(desk.open("tray", search="ｇｏｂｌｉｎ mob")) == ["Ditch Goblin", "Goblin Slinger"]
    assert names(desk.open("tray", search="boss 6")) == ["Kiln Drake"]
    japanese = {ours("Brook"): "小川"}
    assert names(desk.open("tray", kind="props", search="小川", translate=lambda w: japanese.get(w, w))) == ["Brook"]


def test_everything_in_the_tray_can_be_placed():
    desk = Desk({})
    enemies, characters, props = (desk.open("tray", kind=kind).offers for kind in ("enemies", "characters", "props"))
    for offer in (*enemies, *characters, *props):
        desk.do(**offer.command, **({"at": "B2"} if offer.placed else {}))
    assert len(desk.state.units) == len(enemies) + len(characters) > 30
    assert len(desk.state.props) == len(props) >= 15


def test_a_wall_goes_on_an_edge():
    desk = Desk({})
    desk.do("add", kind="props", entry="Palisade", at="C2|D2")
    assert [str(edge) for edge in desk.state.props["palisade"].edges] == ["C2|D2"]


@pytest.mark.parametrize("at", ["Z9", "J7", "C2|D2", "nowhere"])
def test_an_enemy_is_added_only_where_it_can_stand(at):
    with pytest.raises(Refusal):
        Desk().do("add", kind="enemies", entry="granary_rat", at=at)


def test_a_copy_is_unhurt_and_has_a_name_of_its_own():
    desk = Desk()
    desk.do("set", unit="goblin_b", hp=3)
    desk.do("give", unit="goblin_b", status="Dazed")
    desk.do("duplicate", units=["goblin_b"], props=["trap"])
    copy = desk.state.units["goblin_c"]
    assert (copy.name, copy.hp, copy.holds("Dazed"), str(copy.at)) == ("Goblin C", 20, False, "F5")
    assert desk.state.props["jaw_trap"] == desk.state.props["trap"].but(at=(Square.parse("H5"),))


@pytest.mark.parametrize("gone", ["ogre", "bram", "sela"])
def test_removing_a_unit_mid_attack_leaves_a_fight_that_goes_on(gone):
    desk = Desk()
    desk.do("start")
    desk.settle()
    desk.do("end_turn", unit="mio")
    desk.settle()
    desk.do("place", unit="ogre", at="E4")
    desk.do("use", unit="ogre", action="gatebar_swing", targets=["bram"])
    assert desk.state.flow.prompts
    desk.do("remove", units=[gone])
    assert all(prompt.unit != gone for prompt in desk.state.flow.prompts)
    desk.settle()
    assert desk.state.round.active in desk.state.units
    assert not desk.state.actions


def test_removing_a_prop_that_is_being_attacked_leaves_no_prompt():
    desk = Desk()
    desk.do("start")
    desk.settle()
    desk.do("place", unit="mio", at="J5")
    desk.do("use", unit="mio", action="icicle_dart", targets=["crates"])
    desk.do("remove", props=["crates"])
    desk.settle()
    assert (desk.state.round.active, desk.state.actions) == ("mio", ())


def test_the_gm_gives_and_takes_skills_and_items():
    desk = Desk()
    desk.do("grant", unit="kaz", kind="skills", entry="Early Riser", rank=3)
    assert figure(desk.state, desk.state.units["kaz"], "initiative") == 9
    desk.do("grant", unit="kaz", kind="items", entry="fire_pot")
    desk.do("grant", unit="kaz", kind="items", entry="horn_bow", rank=0)
    kaz = desk.state.units["kaz"]
    assert ("fire_pot" in kaz.inventory, "horn_bow" in kaz.equipment) == (True, False)
    desk.do("grant", unit="bram", kind="skills", entry="thick_hide", rank=0)
    assert desk.state.units["bram"].hp == 82


def test_a_scene_effect_is_in_everyones_menu_unless_it_is_concealed():
    desk = Desk()
    desk.do("add", kind="props", entry="downpour")
    assert plain(table_menu(desk.state, BRAM)[0].label) == "Downpour"
    desk.do("edit", prop="downpour", fields={"detection": 9})
    assert table_menu(desk.state, BRAM) == table_menu(Desk().state, BRAM)


def test_the_gm_chooses_the_reading():
    desk = Desk()
    desk.do("options", reading="Japanese")
    assert desk.state.reading.margin == 0


def test_a_boss_that_is_added_to_a_fight_makes_an_entrance_unless_it_is_in_the_fog():
    desk = Desk({"board": {"size": [4, 4], "fog": ["D4"]}, "units": {"ann": {"side": "party", "at": "A1", "hp": 9}}})

    def entrances(entry, at):
        desk.events.clear()
        desk.do("add", kind="enemies", entry=entry, at=at)
        return [event.fact.unit for event in desk.events if event.fact and event.fact.kind == "boss"]

    assert entrances("kiln_drake", "B2") == []
    desk.do("start")
    desk.settle()
    assert entrances("granary_rat", "B3") == entrances("kiln_drake", "D4") == []
    assert entrances("kiln_drake", "C2") == [[*desk.state.units][-1]]
