import pytest

from tests.engine.rulesets.log_horizon.rules.table import HIT, Fight, attack, duel, player, skill

SHIELD = {"status": "Barrier: 1"}


def alone(**knows):
    return Fight(guardian={"knows": knows})


def test_a_minor_passes_the_move_by():
    assert alone(it=skill("Minor")).use("guardian", "it").refusal("guardian", "run", square="B3") == "spent"


def test_an_instant_comes_at_any_point_but_once():
    fight = alone(it=skill("Major"), a=skill("Instant"), b=skill("Instant")).use("guardian", "it").use("guardian", "a")
    assert fight.refusal("guardian", "b") == "spent"


@pytest.mark.parametrize("move", ["dash", "shift"])
def test_dash_and_shift_take_the_minor(move):
    assert alone(it=skill("Minor")).use("guardian", move, square="B3").refusal("guardian", "it") == "spent"


def test_a_main_process_action_needs_the_whole_turn():
    assert alone(it=skill("Main Process")).use("guardian", "run").refusal("guardian", "it") == "spent"


def test_an_action_is_not_repeated_in_a_process():
    fight = alone(it=skill("Minor"), other=skill("Minor"), haste=skill("Instant", {"extra_action": "Minor"}))
    assert fight.use("guardian", "haste").use("guardian", "it").refusal("guardian", "it") == "repeated"
    assert fight.use("guardian", "other").state.round.left == ("Major",)


def test_one_swift_action_in_a_process():
    fight = alone(a=skill("Instant", tags=["Swift"]), b=skill("Minor", tags=["Swift"]))
    assert fight.use("guardian", "a").refusal("guardian", "b") == "swift"


def test_standby_comes_before_any_action():
    assert alone().use("guardian", "run").refused("standby", unit="guardian") == "has_acted"


def test_a_side_chooses_who_goes_first_in_a_tie():
    fight = Fight(guardian={}, monk={"initiative": 3}, ogre={"initiative": 3})
    assert fight.refused("go_first", unit="ogre") == "not_tied"
    assert fight.do("go_first", unit="monk").end_turns("monk").report()["active"] == "guardian"


def test_confusion_adds_hate_once_a_turn_even_with_standby():
    fight = Fight(guardian={"statuses": ["Confusion"]}, monk={})
    assert fight.do("standby", unit="guardian").end_turns("monk")["guardian"]["hate"] == 1


def test_re_action_gives_one_more_turn_at_initiative_0():
    again = skill("Refer", {"act_again": True}, on="Post-Action", limit="1/round")
    fight = Fight(guardian={}, ogre={"knows": {"again": again}}).end_turns("ogre", answers=[("ogre", "again")])
    assert (fight.report()["active"], fight["ogre"]["initiative"]) == ("guardian", 0)
    fight.end_turns("guardian", "ogre", answers=[("ogre", "again")])
    assert (fight.report()["round"], fight["ogre"]["initiative"]) == (2, 9)


@pytest.mark.parametrize("timing", ["Setup", "Initiative", "Cleanup"])
def test_each_process_offers_its_actions_and_a_turn_does_not(timing):
    fight = alone(it=skill(timing, SHIELD))
    assert fight.refusal("guardian", "it") == "wrong_timing"
    assert fight.end_turns("guardian", answers=[("guardian", "it")]).has("guardian") == ["Barrier: 1"]


def test_one_action_in_each_window():
    fight = alone(a=skill("Setup", SHIELD), b=skill("Setup", {"status": "Regen: 1"}))
    assert fight.end_turns("guardian", answers=[("guardian", "a"), ("guardian", "b")]).has("guardian") == ["Barrier: 1"]


def test_the_surprised_take_no_setup_action():
    fight = Fight(start=False, guardian={}, ogre={"knows": {"it": skill("Setup", SHIELD)}})
    assert fight.do("start", surprised=["ogre"], answers=[("ogre", "it")]).has("ogre") == ["Dazed"]


def test_a_turn_ends_when_its_unit_falls():
    assert Fight(guardian={}, ogre={}).do("set", unit="ogre", hp=0).report()["active"] == "guardian"


def test_a_fight_with_nobody_standing_waits():
    fight = Fight(guardian={}).do("set", unit="guardian", hp=0)
    assert fight.report()["active"] is None
    assert fight.do("set", unit="guardian", hp=9).report()["active"] == "guardian"


@pytest.mark.parametrize(("per", "after_round", "after_scene"), [("round", 1, 1), ("scene", 0, 1), ("scenario", 0, 0)])
def test_a_limit_returns_with_its_period(per, after_round, after_scene):
    def usable():
        return next(offer for offer in fight.view().bar.offers if '"it"' in offer.act).why_not is None

    fight = alone(it=skill("Minor", limit=f"1/{per}")).use("guardian", "it").end_turns("guardian")
    assert usable() == after_round
    fight.do("end_scene").do("start")
    assert usable() == after_scene


def test_a_party_limit_is_shared():
    knows = {"it": skill("Minor", limit="[Party]")}
    fight = Fight(guardian={"knows": knows}, monk={"knows": knows}).use("guardian", "it").end_turns("guardian")
    assert fight.refusal("monk", "it") == "limit"


@pytest.mark.parametrize(("cost", "hate"), [("Hate 1 (Party)", [1, 1]), ("Hate SR + 1 (Allies)", [0, 2])])
def test_who_pays_a_shared_cost(cost, hate):
    fight = duel(cost=cost).use("guardian", "it")
    assert [fight[unit]["hate"] for unit in ("guardian", "monk")] == hate


def test_a_fate_cost_must_be_payable_by_all():
    assert duel(cost="Fate 1 (Party)").refusal("guardian", "it", "ogre") == "no_fate"


def test_hate_resets_at_both_ends_of_a_fight():
    fight = Fight(guardian={"current": {"hate": 4}})
    assert fight["guardian"]["hate"] == 0
    assert fight.do("set", unit="guardian", hate=3).do("end_fight")["guardian"]["hate"] == 0


def test_a_briefing_takes_preparations_freely_and_without_hate():
    ward = skill("Minor", SHIELD, tags=["Preparation"], cost="Hate 2", limit="1/scene")
    fight = Fight(start=False, guardian={"knows": {"ward": ward, "plain": skill("Minor")}}).do("briefing")
    fight.use("guardian", "ward").use("guardian", "scout_enemies", dice=[2, 2])
    assert [fight.refusal("guardian", action) for action in ("ward", "plain", "scout_enemies")] == [
        "repeated",
        "wrong_timing",
        "spent",
    ]
    assert (fight["guardian"]["hate"], fight.do("start").has("guardian")) == (0, ["Barrier: 1"])
    assert fight.use("guardian", "ward")["guardian"]["hate"] == 2


def test_a_scouting_fumble_starts_every_pc_with_3_hate():
    fight = Fight(start=False, guardian={}, monk={}).do("briefing").use("guardian", "scout_enemies", dice=[1, 1])
    assert fight.do("start")["monk"]["hate"] == 3


def test_scouting_counts_the_enemy_and_names_the_lowest():
    fight = Fight(start=False, guardian={}, ogre={"rank": 3}, rat={"statuses": ["Hidden"]}).do("briefing")
    fight.use("guardian", "scout_enemies", dice=[6, 6])
    assert fight.log(player("guardian"))[-2:] == ["Enemies ahead 2", "Lowest in rank rat Mob"]


def test_outside_a_fight_one_can_heal_but_not_attack():
    knows = {"mend": skill("Major", {"heal": 5}, cost="Hate 2"), "it": attack()}
    fight = Fight(start=False, guardian={"knows": knows, "current": {"hp": 9}}, ogre={}).use("guardian", "mend")
    assert (fight["guardian"]["hp"], fight["guardian"]["hate"]) == (14, 0)
    assert fight.refusal("guardian", "it", "ogre") == "no_fight"


@pytest.mark.parametrize(
    ("status", "means", "cured"),
    [
        ("Decay: 5", "Minor", False),
        ("Decay: 5", "Major", True),
        ("Dazed", "Major", False),
        ("Afflicted", "Minor", True),
    ],
)
def test_what_shakes_off_a_bad_status(status, means, cured):
    fight, cure = Fight(guardian={"statuses": [status]}), {"unit": "guardian", "status": status, "with": means}
    assert fight.do("cure", **cure).has("guardian") == [] if cured else fight.refused("cure", **cure) == "wrong_means"


def test_fate_cures_at_any_moment_even_mid_attack():
    fight = Fight(guardian={"statuses": ["Dazed"]}, ogre={})
    fight.send({"do": "use", "unit": "ogre", "action": "club", "targets": ["guardian"]}, dice=[4, 4])
    fight.send({"do": "cure", "unit": "guardian", "status": "Dazed", "with": "Fate"}, player("guardian"))
    assert (fight.has("guardian"), fight.asked) == ([], {"guardian": ("roll",)})


@pytest.mark.parametrize(("reading", "held"), [("english", False), ("japanese", True)])
def test_afflicted_holds_decay_in_the_japanese_reading(reading, held):
    purge = skill("Minor", {"remove": "Decay"})
    fight = Fight(reading=reading, guardian={"statuses": ["Afflicted", "Decay: 3"], "knows": {"purge": purge}})
    assert ("Decay: 3" in fight.use("guardian", "purge").has("guardian")) == held


def test_the_instant_drops_combat_statuses():
    fight = Fight(guardian={"statuses": ["Regen: 1", "Cancel: 2", "Dazed"]})
    assert fight.do("cure", unit="guardian", status="Combat Status", **{"with": "Instant"}).has("guardian") == ["Dazed"]


def test_the_gm_forces_what_is_illegal_and_the_log_says_so():
    fight = Fight(guardian={"at": "H8", "fate": 0}, ogre={})
    fight.send(
        {"do": "use", "unit": "guardian", "action": "basic_weapon_attack", "targets": ["ogre"]},
        dice=[*HIT, 4],
        force=True,
    )
    assert fight["ogre"]["hp"] == 73 and "GM overrules the rules." in fight.log(player("guardian"))


def test_undo_takes_back_an_action_with_its_costs():
    fight = duel({"damage": 20}, cost="Hate 2, Fate 1", limit="1/scene")
    before = fight.state
    assert fight.use("guardian", "it", "ogre", dice=HIT).do("undo").state == before


def test_abandoning_an_attack_leaves_the_turn_open():
    fight = Fight(guardian={}, ogre={}).send(
        {"do": "use", "unit": "ogre", "action": "club", "targets": ["guardian"]}, dice=[4, 4]
    )
    assert (fight.do("abandon").asked, fight.report()["active"], fight["guardian"]["hp"]) == ({}, "ogre", 60)


def test_taking_a_target_off_the_map_abandons_the_attack():
    fight = Fight(guardian={}, ogre={}).send(
        {"do": "use", "unit": "ogre", "action": "club", "targets": ["guardian"]}, dice=[4, 4]
    )
    assert fight.send({"do": "place", "unit": "guardian", "at": ""}).state.actions == ()


def test_set_makes_a_figure_come_to_that_with_its_modifiers():
    fight = alone(tough=skill("Constant", {"modify": "max_hp", "by": 10})).do(
        "set", unit="guardian", max_hp=30, evasion="2+3D"
    )
    assert (fight["guardian"]["max_hp"], fight["guardian"]["hp"], fight["guardian"]["evasion"]) == (30, 30, "2+3D")


@pytest.mark.parametrize(
    "command",
    [
        {"do": "set", "unit": "guardian", "attack": 99},
        {"do": "set", "unit": "ogre", "hp": 1},
        {"do": "give", "unit": "guardian", "status": "Regen: 9"},
        {"do": "place", "unit": "guardian", "at": "A1"},
        {"do": "end_turn", "unit": "ogre"},
        {"do": "end_fight"},
    ],
)
def test_a_player_cannot_direct_the_fight(command):
    assert type(Fight(guardian={}, ogre={}).denied(command, player("guardian"))).__name__ == "Forbidden"


def test_fate_cures_the_named_stack_of_pursuit_even_of_the_incapacitated():
    fight = Fight(guardian={"statuses": ["Pursuit: 5", "Pursuit: 10", "Incapacitated"]}, monk={})
    fight.do("cure", unit="guardian", status="pursuit:5", **{"with": "Fate"})
    assert fight.has("guardian") == ["Incapacitated", "Pursuit: 10"]


def test_standby_takes_back_only_the_hate_that_confusion_gave():
    fight = (
        Fight(guardian={}, monk={}).do("set", unit="guardian", hate=2).do("give", unit="guardian", status="Confusion")
    )
    assert fight.do("standby", unit="guardian")["guardian"]["hate"] == 2


def test_the_log_shows_each_value_that_the_gm_sets():
    fight = Fight(guardian={"statuses": ["Dazed"]}).do("set", unit="guardian", rank=2, statuses=["Rigor"])
    assert [line.partition("guardian's ")[2] for line in fight.log(player("guardian")) if "sets" in line] == [
        "Rank: 0 → 2",
        "Statuses: Dazed → Rigor",
    ]


def test_undo_takes_back_a_setup_action_by_itself():
    fight = Fight(start=False, guardian={}, monk={}, ogre={}).send({"do": "start"})
    identify = {"do": "answer", "choose": "enemy_identification", "targets": ["ogre"], "brisk": True}
    assert fight.send(identify | {"prompt": fight.state.flow.prompts[0].id}, dice=[5, 5]).has("ogre") == ["Identified"]
    fight.send({"do": "undo"})
    assert (fight.has("ogre"), fight.report()["process"], list(fight.asked)) == ([], "Setup", ["guardian", "monk"])
