import pytest

from engine.core.errors import Forbidden, Illegal, Refusal
from engine.core.viewer import GM
from tests.engine.rulesets.boardless.game import Game

SWORD = {"name": "Sword", "damage": "1d8+2", "threat": 19}
BOW = {"name": "Bow", "kind": "ranged", "damage": "1d6", "hands": 2}
RAY = {"name": "Ray", "kind": "ranged", "damage": "1d6", "touch": True, "spell_level": 2}
FIGHTER = {"hp": 60, "hd": 2, "attacks": [SWORD, BOW, RAY]}
CALM = (4, 4, 4, 4)


def fight(ann=(), orc=(), **others):
    """Ann is fastest, then the orc, then the others in order."""
    units = {"ann": FIGHTER | dict(ann), "orc": FIGHTER | {"side": "enemy"} | dict(orc)}
    units |= {name: FIGHTER | fields for name, fields in others.items()}
    return Game("speedy", units).do("start", *(20, 10, 5, 1)[: len(units)])


def declare(game, unit, action, target=(), *dice, **fields):
    return game.do("declare", *dice, unit=unit, action=action, targets=target, **fields)


def ann_swings(*dice, ann=(), orc=(), **fields):
    """At an orc who has yet to try to Intimidate her."""
    game = declare(fight(ann, orc), "orc", "intimidate", "ann")
    return declare(game, "ann", fields.pop("action", "melee"), "orc", **fields).do("resolve", *dice)


def to_morale(game, *dice):
    return declare(declare(game, "orc", "wait"), "ann", "wait", (), *(dice or CALM))


def dug_in(ann=(), orc=()):
    game = to_morale(fight(ann, orc))
    game.do("stance", side="party", stance="dig in", by="ann").do("stance", side="enemy", stance="dig_in")
    return game.do("next_round", 20, 10)


def test_initiative_is_rolled_each_round_and_ties_go_to_the_modifier_then_a_roll_off():
    assert to_morale(fight()).do("next_round", 3, 9).report()["order"] == ["orc", "ann"]
    assert to_morale(fight(orc={"dex": 14})).do("next_round", 9, 7).report()["order"] == ["orc", "ann"]
    assert to_morale(fight()).do("next_round", 9, 9, 4, 4, 2, 3).report()["order"] == ["orc", "ann"]


def test_the_slowest_declares_first_for_all_to_see():
    game = fight()
    with pytest.raises(Illegal, match="turn"):
        declare(game, "ann", "wait")
    seen = declare(game, "orc", "ranged", "ann").report("ann")
    assert (seen["active"], seen["units"]["orc"]["declared"]["target"]) == ("ann", "ann")


def test_melee_brings_both_to_the_front_line_unless_the_target_backpedals():
    game = declare(fight(), "orc", "melee", "ann")
    assert (game["orc"]["position"], game["ann"]["position"]) == ("front", "mobile")
    assert declare(game, "ann", "intimidate", "orc")["ann"]["position"] == "front"


def test_a_faster_backpedal_eludes_with_no_roll():
    game = declare(declare(fight({"speed": 35}), "orc", "melee", "ann"), "ann", "backpedal").do("resolve", *CALM)
    assert (game["ann"]["position"], game["orc"]["declared"]["outcome"]) == ("mobile", "failure")


@pytest.mark.parametrize(("speed", "dc"), [(30, 10), (25, 15)])
def test_a_backpedal_that_is_no_faster_needs_acrobatics(speed, dc):
    def position(face, *morale):
        game = declare(declare(fight({"speed": speed}), "orc", "melee", "ann"), "ann", "backpedal")
        return game.do("resolve", face, *morale)["ann"]["position"]

    assert (position(dc, *CALM), position(dc - 1)) == ("mobile", "front")


def test_melee_waits_for_a_slower_backpedal():
    game = declare(declare(fight(), "orc", "backpedal"), "ann", "melee", "orc")
    assert game.report()["active"] == "orc"
    assert game.do("resolve", 9).report()["active"] == "ann"


def crowd():
    """The orc and the imp have declared on the Front Line; Ann is there and has yet to declare."""
    game = fight(imp={"side": "enemy"})
    for unit in ("ann", "orc", "imp"):
        game.do("set", unit=unit, front=True)
    return declare(declare(game, "imp", "backpedal"), "orc", "intimidate", "ann")


def test_one_opponent_may_switch_to_melee_against_a_front_line_shooter():
    game = declare(crowd(), "ann", "ranged", "orc")
    assert [prompt.unit for prompt in game.prompts] == ["orc", "imp"]
    assert not game.answer("switch").prompts
    assert (game["orc"]["declared"]["action"], game["imp"]["declared"]["action"]) == ("melee", "backpedal")


def test_casting_defensively_leaves_no_opening_but_needs_concentration():
    game = declare(crowd(), "ann", "ranged", "orc", attack="Ray", defensively=True)
    assert not game.prompts
    assert game.do("resolve", 16)["ann"]["declared"]["outcome"] == "failure"


@pytest.mark.parametrize(("die", "penalty"), [(1, 2), (7, 4)])
def test_a_hit_disrupts_by_hd_or_half_the_damage(die, penalty):
    game = ann_swings(10, die)
    assert game["orc"]["disruption"] == penalty
    assert game.do("resolve", 11 + penalty, *CALM)["orc"]["declared"]["outcome"] == "failure"


def test_disruption_adds_up_and_spares_an_action_already_resolved():
    game = Game("speedy", {"a": FIGHTER, "b": FIGHTER, "orc": FIGHTER | {"side": "enemy"}}).do("start", 9, 8, 7)
    declare(declare(declare(game, "orc", "melee", "a"), "b", "melee", "orc"), "a", "melee", "orc")
    game.do("resolve", 10, 8).do("resolve", 10, 1).do("resolve", 17, 8, *CALM)
    assert (game["orc"]["disruption"], game["a"]["hp"], game["a"]["disruption"]) == (7, 50, 0)


@pytest.mark.parametrize(("dice", "outcome"), [((15,), "pending"), ((14, *CALM), "failure")])
def test_damage_forces_a_caster_to_concentrate_instead(dice, outcome):
    game = declare(declare(fight(), "orc", "ranged", "ann", attack="Ray"), "ann", "melee", "orc")
    orc = game.do("resolve", 10, 3, *dice)["orc"]
    assert (orc["declared"]["outcome"], orc["disruption"]) == (outcome, 0)


def test_intimidate_disrupts_by_hd_without_shaking():
    assert ann_swings(11, action="intimidate")["orc"]["disruption"] == 0
    orc = ann_swings(8, action="intimidate", orc={"size": "small"})["orc"]
    assert (orc["disruption"], orc["statuses"]) == (2, [])


def test_a_trip_disrupts_and_floors():
    orc = ann_swings(10, manoeuvre="trip")["orc"]
    assert (orc["statuses"], orc["disruption"]) == (["Prone"], 2)


def test_a_called_shot_takes_its_penalty_and_injures_its_part():
    assert ann_swings(14, part="left arm")["orc"]["hp"] == 60
    assert ann_swings(15, 5, 20, part="left arm", orc={"hp": 30})["orc"]["injuries"] == {"left arm": "injured"}


def test_a_weak_spot_suspends_armour_and_plating_resists_injury():
    weak = {"ac": 16, "dr": 3, "guards": {"neck": {"ac": 6, "dr": 3}}}
    assert ann_swings(16, 2, part="neck", orc=weak)["orc"]["hp"] == 56
    plated = ann_swings(14, 8, part="chest", orc={"hp": 30, "guards": {"chest": {"plating": 4}}})["orc"]
    assert (plated["hp"], plated["injuries"]) == (20, {})


def test_a_critical_doubles_and_rolls_its_location_again_for_a_missing_part():
    orc = ann_swings(19, 10, 10, 4, 5, 5, 20)["orc"]
    assert (orc["hp"], orc["injuries"]) == (46, {"chest": "injured"})


def test_an_unconfirmed_critical_still_has_a_location():
    assert ann_swings(20, 2, 5, 5, 20, orc={"hp": 30})["orc"]["injuries"] == {"stomach": "injured"}


def test_an_injured_arm_and_hand_hamper_the_weapon_until_hands_are_switched():
    assert ann_swings(13, ann={"injuries": {"right arm": "injured"}})["orc"]["hp"] == 60
    game = declare(fight({"injuries": {"right hand": "injured"}}), "orc", "wait")
    with pytest.raises(Illegal, match="hand"):
        declare(game, "ann", "melee", "orc", attack="Sword")
    game.do("set", unit="ann", main_hand="left", by="ann")
    assert declare(game, "ann", "melee", "orc", attack="Sword").report()["phase"] == "resolve"


def test_the_blinded_miss_half_the_time():
    assert ann_swings(15, 50, ann={"conditions": {"blinded": 0}})["orc"]["hp"] == 60


def test_shooting_into_a_melee_is_at_minus_4():
    game = declare(declare(fight(bob={}), "bob", "melee", "orc"), "orc", "wait")
    assert declare(game, "ann", "ranged", "orc").do("resolve", 13)["ann"]["declared"]["outcome"] == "failure"


def test_an_action_whose_target_is_gone_counts_as_neither():
    game = declare(declare(fight(orc={"hp": 2}, bob={}), "bob", "melee", "orc"), "orc", "wait")
    game = declare(game, "ann", "melee", "orc").do("resolve", 10, 8, 4, 4)
    assert game["bob"]["declared"]["outcome"] == "void"


def test_a_full_action_takes_two_rounds_and_the_gm_rules_on_it():
    game = declare(declare(fight(), "orc", "wait"), "ann", "other", "orc", *CALM, full=True, note="Topple the shelf")
    declare(game.do("next_round", 20, 10), "orc", "wait").do("resolve", by="ann")
    assert not game.view("ann").prompts
    assert game.answer("success", *CALM, damage=9)["orc"]["hp"] == 51


def test_morale_fails_below_the_factor_and_costs_2_for_one_round():
    def rattled(*dice):
        game = fight({"wounds": 30})
        return to_morale(game, *dice, 1, 1).do("next_round", 20, 10)

    assert rattled(2, 2)["ann"]["melee"] == 0
    game = rattled(1, 2)
    assert (game["ann"]["melee"], game["orc"]["melee"]) == (-2, 0)
    assert to_morale(game).do("next_round", 20, 10)["ann"]["melee"] == 0


def test_the_factor_counts_failures_and_the_fallen_against_the_starting_size():
    game = fight(imp={"side": "enemy"}).do("wound", unit="imp", damage=99).do("remove", units="imp")
    declare(declare(game, "orc", "ranged", "ann"), "ann", "wait").do("resolve", 2, *CALM)
    assert "Morale factor 5" in game.log()
    assert "Morale factor 5" not in game.log("ann")


def test_a_round_of_a_condition_is_two_speedy_rounds():
    game = fight().do("wound", 2, unit="ann", part="left leg", damage=13)
    assert to_morale(game).do("next_round", 20, 10)["ann"]["statuses"] == ["Shaken"]
    assert to_morale(game).do("next_round", 20, 10)["ann"]["statuses"] == []


def test_bleeding_ticks_every_second_round():
    game = fight().do("give", unit="ann", status="Bleed: 3")
    assert [to_morale(game).do("next_round", 20, 10)["ann"]["hp"] for _ in range(4)] == [60, 57, 57, 54]


def test_the_staggered_act_every_second_round():
    game = ann_swings(2, ann={"injuries": {"chest": "crippled"}}).do("resolve", 2, *CALM).do("next_round", 20, 10)
    declare(game, "orc", "wait", (), *CALM).do("next_round", 20, 10)
    assert declare(game, "orc", "wait").report()["active"] == "ann"


def test_the_nauseated_only_move():
    game = declare(fight({"injuries": {"stomach": "crippled"}}), "orc", "wait")
    with pytest.raises(Illegal, match="nauseated"):
        declare(game, "ann", "melee", "orc")


def test_a_standard_action_costs_the_disabled_1_hp():
    assert ann_swings(2, 4, 4, ann={"wounds": 60})["ann"]["statuses"] == ["Dying"]


def test_break_and_run_needs_everyone_mobile_unless_the_other_side_lets_go():
    def runners(front, stance):
        game = to_morale(fight().do("set", unit="ann", front=front))
        return game.do("stance", side="party", stance="run").do("stance", side="enemy", stance=stance)

    assert runners(True, "fight").do("next_round", 20, 10).report()["phase"] == "declare"
    assert "Chase" in runners(False, "fight").do("next_round").log()
    assert runners(True, "let_go").do("next_round")["ann"]["position"] == "fled"


def test_a_player_speaks_only_for_their_own_side():
    with pytest.raises(Forbidden):
        to_morale(fight()).do("stance", side="enemy", stance="run", by="ann")


def test_dig_in_needs_both_sides_and_hands_over_to_a_plain_order():
    alone = to_morale(fight()).do("stance", side="party", stance="dig_in").do("next_round", 20, 10)
    assert alone.report()["phase"] == "declare"
    game = declare(dug_in(), "ann", "melee", "orc", 10, 3).do("end_turn", unit="ann").do("end_turn", unit="orc")
    assert game.report().items() >= {"phase": "regular", "round": 3, "active": "ann"}.items()
    assert game["orc"]["hp"] == 55


def test_a_full_attack_adds_up_its_damage_to_one_part():
    game = declare(dug_in({"bab": 6}), "ann", "melee", "orc", 10, 5, 14, 5, 20, full=True, part="left leg")
    assert game["orc"]["injuries"] == {"left leg": "injured"}


def test_a_full_attack_is_summed_up_and_only_the_gm_is_told_an_enemys_loss():
    game = declare(dug_in({"bab": 6}), "ann", "melee", "orc", 15, 5, 2, full=True)
    told = [
        str(event.text).lower()
        for by in (game.viewer("ann"), GM)
        for event in game.events(by)
        if event.code == "summary"
    ]
    assert told == ["ann lands 1 of 2 attacks", "ann lands 1 of 2 attacks: orc loses 7 hp"]


def test_a_hero_point_rerolls_one_die_and_the_others_stand():
    game = ann_swings(10, 1).do("hero_point", 8, unit="ann", roll=2, by="ann")
    assert (game["orc"]["hp"], game["orc"]["disruption"], game["ann"]["hero_points"]) == (50, 5, 0)


def test_a_hero_point_turns_a_miss_into_a_hit_but_not_a_natural_1():
    assert ann_swings(2).do("hero_point", 4, unit="ann", use="raise")["orc"]["hp"] == 54
    assert ann_swings(1, ann={"bab": 9}).do("hero_point", unit="ann", use="raise")["orc"]["hp"] == 60


def test_a_hero_point_works_on_anyones_roll_once():
    game = declare(declare(fight({"hero_points": 2}), "orc", "melee", "ann"), "ann", "wait").do("resolve", 17, 8, *CALM)
    assert game.do("hero_point", unit="ann", use="lower", by="ann")["ann"]["hp"] == 60
    with pytest.raises(Illegal, match="already"):
        game.do("hero_point", unit="ann", by="ann")


def test_a_hero_point_comes_too_late_once_play_has_moved_on():
    with pytest.raises(Refusal, match="just been thrown"):
        declare(fight(), "orc", "wait").do("hero_point", unit="ann")


def test_hero_points_start_at_1_and_stop_at_3():
    game = ann_swings(2).do("award", unit="ann").do("award", unit="ann")
    with pytest.raises(Refusal, match="more than 3"):
        game.do("award", unit="ann")
    assert game.do("hero_point", 3, unit="ann")["ann"]["hero_points"] == 2


def test_a_nerd_bonus_helps_one_roll_and_an_idea_earns_it_once():
    game = fight().do("nerd_bonus", unit="ann", bonus=2, idea="Oil the stairs")
    assert "Success" in game.do("check", 8, unit="ann", check="stealth", dc=10).log()
    assert "Failure" in game.do("check", 8, unit="ann", check="stealth", dc=10).log()
    with pytest.raises(Illegal, match="idea"):
        game.do("nerd_bonus", unit="ann", idea="oil the  stairs.")


def test_a_check_in_the_chat_applies_the_speakers_penalties():
    game = fight({"injuries": {"left leg": "injured"}})
    assert "Failure" in game.do("say", 13, text="!Check Stealth DC 10", by="ann").log("ann")


def test_a_declaration_that_the_gm_forced_is_carried_out():
    game = declare(fight({"injuries": {"right hand": "injured"}}), "orc", "intimidate", "ann")
    assert declare(game, "ann", "melee", "orc", attack="Sword", force=True).do("resolve", 10, 1)["orc"]["hp"] == 57


def test_an_action_is_lost_to_an_injury_that_comes_first():
    game = declare(declare(fight(orc={"hp": 30}), "orc", "melee", "ann"), "ann", "melee", "orc", part="right hand")
    assert game.do("resolve", 16, 5, 20, *CALM)["orc"]["declared"]["outcome"] == "void"


@pytest.mark.parametrize("shown", [False, True])
def test_players_get_an_enemys_total_and_its_dice_only_if_the_table_chooses(shown):
    game = fight().do("configure_table", show_enemy_dice=shown)
    declare(declare(game, "orc", "melee", "ann"), "ann", "wait").do("resolve", 15, 7, *CALM)
    lines = {event.code: (event.dice, event.value) for event in game.events("ann")}
    assert (lines["check"], lines["damage"]) == (((15,) * shown, 15), ((7,) * shown, 9))
    card = game.open("hero_point", "ann", unit="ann", roll=2)
    assert ("'7'" in repr(card.fields), "(7,)" in repr(game.view("ann"))) == (shown, shown)


def _sent_of_a_swing(bonus, *dice):
    game = declare(declare(fight(orc={"melee": bonus}), "orc", "melee", "ann"), "ann", "wait")
    game.do("resolve", *dice, *CALM)
    return game.events("ann"), game.view("ann"), game.open("hero_point", "ann", unit="ann", roll=1)


def test_one_total_looks_the_same_whatever_the_enemys_bonus():
    assert _sent_of_a_swing(3, 15, 2) == _sent_of_a_swing(8, 10, 2)


@pytest.mark.parametrize("dice", [(1,), (20, 1, 4, 2)])
def test_an_enemys_natural_is_told_in_place_of_its_total(dice):
    one, other = (_sent_of_a_swing(bonus, *dice)[0] for bonus in (3, 8))
    first, second = (next(event for event in events if event.code == "check") for events in (one, other))
    assert (first, str(first.value)) == (second, f"Natural {dice[0]}")
