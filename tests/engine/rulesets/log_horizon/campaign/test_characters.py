import json
from dataclasses import replace

import pytest

from engine.rulesets.log_horizon.campaign.characters import tickets
from engine.rulesets.log_horizon.campaign.characters.drafts import ready_characters
from engine.rulesets.log_horizon.model.tables.classes import CLASSES
from engine.rulesets.log_horizon.rules.encounter.files import start
from engine.rulesets.log_horizon.rules.queries.figures import attribute, figure

DWARF = {"name": "Brom", "class": "Guardian", "race": "Dwarf"}


def built(**build):
    state = start({"units": {"hero": {"build": build}}})
    return state, state.units["hero"]


def test_a_new_dwarf_guardian():
    state, hero = built(**{"class": "Guardian"}, race="Dwarf", bonus={"STR": 1, "DEX": 1, "INT": 3})
    stats = ("max_hp", "starting_fate", "physical_defense", "magic_defense", "initiative", "attack")
    assert [figure(state, hero, stat) for stat in stats] == [66, 0, 4, 4, 4, 2]
    assert [str(attribute(state, hero, name)) for name in ("accuracy", "evasion")] == ["2+2D", "1+2D"]


@pytest.mark.parametrize("main_class", CLASSES)
def test_each_class_has_a_legal_and_finished_ready_character(new_group, main_class):
    group = new_group()
    review = group.open("builder", by="ann", step="review", **ready_characters()[main_class].fields).data
    assert (review["warnings"], review["unfinished"], len(review["skills"])) == ([], [], 7)
    gear = group.open("builder", by="ann", step="gear", **ready_characters()[main_class].fields).data
    assert not any(ware.warning for ware in gear["basket"])


def test_a_new_character_is_its_players_with_the_kit_and_the_change(new_group):
    group = new_group()
    group.do("create_character", by="ann", **DWARF, items=["militia_sword"])
    assert group.viewer("ann").units == {"brom"}
    assert (group["brom"].gold, len(group["brom"].skills), len(group.items("brom"))) == (260, 3, 4)
    assert figure(group.state, group["brom"], "inventory_slots") == 7


@pytest.mark.parametrize(
    ("choices", "code"),
    [
        ({"bonus": {"STR": 3}}, "base_stat"),
        ({"rank": 2}, "rank"),
        ({"skills": ["set_the_shield", "haul_in", "gatepost_stance", "over_here"]}, "combat_skills"),
        ({"skills": ["road_legs", "bookworm"]}, "general_skills"),
        ({"skills": ["haul_in", "haul_in"]}, "skill_rank"),
        ({"skills": ["rimshot"]}, "skill_rank"),
        ({"skills": ["evensong"]}, "not_learnt"),
        ({"skills": ["far_sight"]}, "not_learnt"),
        ({"items": ["patched_mail"] * 3}, "gold"),
        ({"items": ["hunters_stew"]}, "item_rank"),
        ({"items": ["sandwich"] * 6}, "inventory_full"),
    ],
)
def test_an_illegal_build_is_refused(new_group, choices, code):
    assert new_group().refused("create_character", by="ann", **DWARF, **choices) == code


def test_a_new_character_has_at_most_two_training_skills(new_group):
    group = new_group()
    group.library = {
        "skills": {"drill": {"name": "Drill", "category": "general", "tags": ["訓練"], "timing": "Constant"}}
    }
    assert (
        group.refused("create_character", by="ann", **DWARF, skills=["thick_hide", "early_riser", "drill"])
        == "training"
    )


def test_a_player_cannot_allow_their_own_build(new_group):
    assert new_group().refused("create_character", by="ann", **DWARF, bonus={"STR": 3}, allow=True) == "base_stat"


def test_the_gm_may_allow_an_illegal_build(new_group):
    group = new_group()
    group.do("create_character", by="ann", **DWARF, bonus={"STR": 3}, ask=True)
    (request,) = group.open("requests").data["requests"]
    assert "STR would start at 8" in str(request.objections[0])
    assert not group.state.units
    assert not group.open("requests", by="bo").data["requests"]
    assert group.refused("decide", by="ann", request=request.id, allow=True) == "gm_only"
    group.decide()
    assert (group["brom"].figures.base_STR, group.viewer("ann").units) == (8, {"brom"})


def test_a_declined_request_changes_nothing(group):
    group.do("create_character", by="ann", **DWARF, ask=True)
    group.decide(allow=False)
    assert (list(group.state.units), group.state.session.requests) == (["hild"], ())


def test_the_builders_figures_are_the_sum_of_their_sources(new_group):
    rows = new_group().open("builder", by="ann", **ready_characters()["Guardian"].fields).data["figures"]
    for row in (*rows["stats"], *rows["numbers"]):
        assert int(row.value) == sum(int(amount) for _, amount in row.sources), row.label
    assert [str(label) for label, _ in rows["numbers"][0].sources][:2] == ["Guardian", "Dwarf"]


def test_a_rank_up_takes_a_ticket(group):
    assert group.refused("rank_up", by="ann", unit="hild") == "no_ticket"
    group.do("give_tickets", rank_up=1)
    before = group["hild"]
    group.do("rank_up", by="ann", unit="hild", skills=["rimshot", "gatepost_stance", "bookworm"])
    after = group["hild"]
    assert (after.rank, after.hp - before.hp, after.skill_rank("rimshot"), len(after.skills)) == (2, 8, 2, 9)
    assert group.state.session.wallets == ()


def test_ranking_up_gives_the_figures_of_a_build_at_that_rank(new_group):
    elf = {"class": "Swashbuckler", "race": "Elf", "bonus": {"STR": 3, "DEX": 2}}
    group = new_group(units={"hero": {"build": elf}})
    for _ in range(3):
        group.do("rank_up", unit="hero", force=True)
    assert group["hero"].figures == built(**elf, rank=4)[1].figures
    assert (group["hero"].hp, group["hero"].figures.base_DEX) == (66, 10)


def test_a_skill_rank_never_passes_the_character_rank(group):
    group.do("give_tickets", rank_up=1)
    assert group.refused("rank_up", by="ann", unit="hild", skills=["rimshot", "rimshot"]) == "skill_rank"


def test_skills_that_were_not_chosen_can_be_learnt_later(group):
    group.do("give_tickets", rank_up=1)
    group.do("rank_up", by="ann", unit="hild", skills=["rimshot"])
    group.do("learn", by="ann", unit="hild", skills=["haul_in", "bookworm"])
    assert group.refused("learn", by="ann", unit="hild", skills=["over_here"]) == "combat_skills"


def test_a_character_given_by_numbers_ranks_up_once_it_has_a_class(new_group):
    group = new_group(units={"hero": {"side": "party", "hp": 40, "rank": 1}})
    assert group.refused("rank_up", unit="hero", force=True) == "no_class"
    group.do("rank_up", unit="hero", force=True, **{"class": "monk"})
    group.do("rank_up", unit="hero", force=True)
    assert group["hero"].hp == 58


def test_tickets_are_the_players_and_not_the_characters(group):
    group.do("give_tickets", rank_up=1)
    group.do("create_character", by="ann", **DWARF, ask=True)
    group.decide()
    group.do("rank_up", by="ann", unit="brom")
    assert group.refused("rank_up", by="ann", unit="hild") == "no_ticket"


def test_tickets_outlive_a_seat_that_is_removed(group):
    group.do("give_tickets", rank_up=1)
    group.do("assign", unit="hild", seat="bo")
    assert group.refused("rank_up", by="bo", unit="hild") == "no_ticket"
    group.do("remove_seat", seat="ann")
    group.do("rank_up", by="bo", unit="hild")
    assert (group["hild"].rank, group.state.session.wallets) == (2, ())


def test_the_gms_share_of_tickets(group):
    group.do("set_session", events=2)
    group.do("give_tickets", rank_up=1, gm_share=True)
    assert tickets.wallet(group.state, "gm").export() == {"rank_up": 1, "treasure": 1, "other": 4}


def test_a_fate_ticket_works_only_in_pre_play(group):
    group.do("give_tickets", fate=1)
    assert group.refused("use_ticket", by="ann", unit="hild", kind="fate") == "not_pre_play"
    group.do("begin_game")
    group.do("use_ticket", by="ann", unit="hild", kind="fate")
    assert group["hild"].fate == 1


def test_a_treasure_ticket_gives_an_item_two_consumables_or_a_roll(group):
    group.do("give_tickets", treasure=3)
    use, gold = {"by": "ann", "unit": "hild", "kind": "treasure"}, group["hild"].gold
    assert group.refused("use_ticket", **use, item="horn_bow") == "item_rank"
    group.do("use_ticket", **use, item="bracers")
    group.do("use_ticket", **use, item="red_tonic")
    group.do("use_ticket", **use, dice=[3, 4])
    assert group["hild"].inventory[-3:] == ("bracers", "red_tonic", "red_tonic")
    assert group["hild"].gold - gold == 70


def test_the_first_connection_is_free_and_the_next_takes_a_ticket(group):
    tie = {"by": "ann", "unit": "hild", "kind": "connections"}
    group.do("add_tie", **tie, name="Lark")
    assert group.refused("add_tie", **tie, name="Pell") == "no_ticket"
    group.do("give_tickets", other=1)
    group.do("add_tie", **tie, name="Pell")
    assert [tie.name for tie in group["hild"].career.connections] == ["Lark", "Pell"]


def test_temporary_ties_are_lost_after_the_game_unless_a_ticket_keeps_them(group):
    group.do("begin_game")
    group.do("end_phase")
    group.do("add_tie", by="ann", unit="hild", kind="sub_classes", name="Chef", temporary=True, ask=True)
    group.decide()
    group.do("add_tie", unit="hild", kind="unions", name="Ferry Guild", temporary=True)
    assert group["hild"].career.sub_class == "Chef"
    assert group.refused("equip_sub_class", by="ann", unit="hild", name="Blacksmith") == "not_pre_play"
    for _ in range(4):
        group.do("end_phase")
    group.do("give_tickets", other=1)
    group.do("add_tie", by="ann", unit="hild", kind="unions", name="ferry guild")
    group.do("end_phase")
    career = group["hild"].career
    assert (career.sub_class, len(career.sub_classes), career.unions[0].name) == ("Blacksmith", 1, "Ferry Guild")


def test_a_creed_is_rolled_with_two_dice(group):
    group.do("describe", by="ann", unit="hild", roll_creed=True, dice=[4, 3])
    assert (group["hild"].career.creed, "Merchant" in group["hild"].career.tags) == ("Give-and-Take", True)


def test_a_character_exports_and_joins_another_table_with_its_players_tickets(group, new_group):
    group.do("give_tickets", rank_up=2)
    group.do("rank_up", by="ann", unit="hild", skills=["rimshot"])
    file, other = group.open("export_character", by="ann", unit="hild"), new_group()
    other.do("bring_character", by="bo", file="\ufeff" + file.text.replace("\n", "\r\n"), ask=True)
    other.decide()
    assert other["hild"] == replace(group["hild"], name="Hild")
    assert other.open("export_character", by="bo", unit="hild") == file
    other.do("rank_up", by="bo", unit="hild")


def test_an_exported_character_leaves_this_games_loans_and_wear_behind(group, new_group):
    fresh, other = group["hild"], new_group()
    group.do("hand_out", units=["hild"], name="Swing on the Rope")
    group.do("add_tie", unit="hild", kind="unions", name="Ferrymen", temporary=True)
    group.do("give", unit="hild", status="Fatigue: 30")
    group.do("set", unit="hild", fate=5)
    other.do("bring_character", by="bo", file=group.open("export_character", by="ann", unit="hild").text)
    assert other["hild"] == replace(fresh, name="Hild")
    assert "Militia Sword" in other.log("gm")


@pytest.mark.parametrize(
    "file", ["{", "[]", '{"units": {}}', json.dumps({"entaku": "log-horizon-character", "unit": {"side": "enemy"}})]
)
def test_a_file_that_is_no_character_is_refused(group, file):
    assert group.refused("bring_character", by="bo", file=file, ask=True)
    assert not group.state.session.requests


@pytest.mark.parametrize("do", ["rank_up", "learn", "describe"])
def test_only_its_player_advances_a_character(group, do):
    assert group.refused(do, by="bo", unit="hild") == "not_your_unit"
