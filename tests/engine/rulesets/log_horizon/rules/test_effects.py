import pytest

from tests.engine.rulesets.log_horizon.rules.table import HIT, MISS, Fight, attack, duel, player, skill

FLAT = {"damage": 10}


@pytest.mark.parametrize(
    ("when", "dice", "holds"),
    [
        ("CR 2", HIT, False),
        ("SR 1", HIT, True),
        ("Hate Under", HIT, False),
        ("Self: PC and not Target: Mob, Boss", HIT, True),
        ("Target Max HP > 80 or Round = 2", HIT, False),
        ("Critical", HIT, False),
        ("Critical", [6, 6, 2, 2], True),
        ("Result 40", [6, 6, 2, 2], True),
        ("Fumble", [1, 1, 2, 2], True),
        ("Failure", MISS, True),
        ("Failure", HIT, False),
        ("Success", MISS, False),
        ("Effect", MISS, True),
        ("Extra: Knowledge", [*HIT, 2, 2], True),
        ("Extra: Knowledge", [*HIT, 1, 2], False),
        ("[2D: 10 or above]", [*HIT, 5, 5], True),
        ("1D: 6 or 1D: 1-2", [*HIT, 5], False),
    ],
)
def test_a_rider(when, dice, holds):
    fight = duel(FLAT, {"status": "Rigor", "when": when}).use("guardian", "it", "ogre", dice=dice)
    assert fight.has("ogre") == ["Rigor"] * holds


@pytest.mark.parametrize(("reading", "statuses"), [("english", []), ("japanese", ["Rigor"])])
def test_success_needs_damage_only_in_the_english_reading(reading, statuses):
    it = attack({"damage": 1}, {"status": "Rigor", "when": "Success"})
    assert (
        Fight(reading=reading, guardian={}, ogre={"knows": {"it": it}})
        .use("ogre", "it", "guardian", dice=HIT)
        .has("guardian")
        == statuses
    )


@pytest.mark.parametrize(("reading", "second"), [("english", []), ("japanese", ["Rigor"])])
def test_extra_reaches_one_target_or_all(reading, second):
    it = attack({"status": "Rigor", "when": "Extra"}, target="2 targets")
    fight = Fight(reading=reading, guardian={}, monk={}, ogre={"knows": {"it": it}})
    fight.use("ogre", "it", "guardian", "monk", dice=[*HIT, 1, 2, 5, 5])
    assert (fight.has("guardian"), fight.has("monk")) == (["Rigor"], second)


def _extra_sweep(**guardian):
    it = attack({"status": "Rigor", "when": "Extra"}, target="Area (All)", only="not Target: Self")
    return Fight(guardian={"knows": {"it": it}} | guardian, ogre={"initiative": 0}, rat={})


def test_the_user_picks_the_target_of_an_extra_check():
    fight = _extra_sweep().use("guardian", "it", dice=[*HIT, 4, 4], answers=[("guardian", "rat")])
    assert (fight.has("ogre"), fight.has("rat")) == ([], ["Rigor"])


@pytest.mark.parametrize(("hidden", "asked"), [([], {"guardian": ("ogre", "rat")}), (["Hidden"], {})])
def test_an_extra_check_offers_only_targets_that_the_player_sees(hidden, asked):
    fight = _extra_sweep(fate=0).do("set", unit="ogre", statuses=hidden)
    fight.send({"do": "use", "unit": "guardian", "action": "it"}, player("guardian"), HIT if asked else [*HIT, 4, 4])
    assert fight.asked == asked


def test_fate_rerolls_an_extra_check_that_falls_short_and_the_cost_is_paid_once():
    fight = duel(FLAT, {"status": "Rigor", "when": "Extra (Accuracy)"}, cost="Hate 2")
    attacking = {"do": "use", "unit": "guardian", "action": "it", "targets": ["ogre"], "brisk": True}
    fight.send(attacking, player("guardian"), [6, 5, 5, 6, 4, 4])
    fight.do("answer", prompt=fight.state.flow.prompts[0].id, choose="fate_reroll", dice=[5, 5])
    assert (fight.has("ogre"), fight["guardian"]["fate"], fight["guardian"]["hate"]) == (["Rigor"], 0, 2)


def test_a_fate_die_is_offered_on_an_extra_check_to_those_who_ask_on_every_roll():
    fight = duel(FLAT, {"status": "Rigor", "when": "Extra"}).do("habit", unit="guardian", ask_every_roll=True)
    attacking = {"do": "use", "unit": "guardian", "action": "it", "targets": ["ogre"], "brisk": True}
    fight.send(attacking, player("guardian"), HIT[:2])
    fight.send({"do": "answer", "prompt": fight.state.flow.prompts[0].id}, player("guardian"), HIT[2:])
    assert fight.asked == {"guardian": ("fate_die", "roll")}


def test_failure_needs_every_target_missed():
    it = attack({"status": "Rigor", "when": "Failure", "to": "self"}, target="2 targets")
    fight = Fight(guardian={}, monk={}, ogre={"knows": {"it": it}})
    assert fight.use("ogre", "it", "guardian", "monk", dice=[*HIT, 6, 6]).has("ogre") == []


def test_a_hate_rider_adds_to_the_cost():
    fight = duel(FLAT, {"bonus_damage": 4, "when": "Hate 2"}, cost="Hate 1").use(
        "guardian", "it", "ogre", dice=HIT, pay=["hate 2"]
    )
    assert (fight["ogre"]["hp"], fight["guardian"]["hate"]) == (71, 3)


def test_a_minor_rider_needs_the_minor():
    fight = duel(FLAT, {"bonus_damage": 4, "when": "Minor"}).use("guardian", "shift")
    assert fight.refusal("guardian", "it", "ogre", pay=["Minor"]) == "spent"


def test_a_paid_rider_buys_a_use_past_the_limit():
    it = skill("Minor", {"regain_use": True, "when": "Fate 1"}, limit="1/scene")
    fight = Fight(guardian={"knows": {"it": it}}).use("guardian", "it").end_turns("guardian")
    assert fight.refusal("guardian", "it") == "limit"
    assert fight.use("guardian", "it", pay=["Fate 1"])["guardian"]["fate"] == 0


def test_a_formula_reads_ranks_and_stats():
    fight = duel({"damage": "STR x CR + (SR + 1)D"}, guardian={"STR": 4, "rank": 3, "skill_ranks": {"it": 2}})
    assert fight.use("guardian", "it", "ogre", dice=[*HIT, 1, 2, 3])["ogre"]["hp"] == 80 - 18 + 5


def test_one_roll_serves_targets_that_are_due_different_damage():
    fight = Fight(
        guardian={
            "knows": {"it": attack({"damage": "10 + 1D"}, {"bonus_damage": "1D", "when": "Target: Mob"}, target="Area")}
        },
        ogre={"initiative": 0},
        rat={},
    )
    fight.use("guardian", "it", dice=[*HIT, 2, 3])
    assert (fight["ogre"]["hp"], fight["rat"]["hp"]) == (73, 5)


def test_a_base_stat_bonus_reaches_what_rests_on_it():
    guardian = Fight(guardian={"knows": {"it": skill("Constant", {"modify": "Base STR", "by": 3})}})["guardian"]
    assert (guardian["STR"], guardian["physical_defense"], guardian["initiative"], guardian["athletics"]) == (
        1,
        12,
        4,
        "1+2D",
    )


@pytest.mark.parametrize(("until", "turns"), [("turn", 1), ("round", 2), ("next turn", 2), ("scene", 9)])
def test_how_long_an_effect_lasts(until, turns):
    it = skill("Minor", {"modify": "attack", "by": "Attack", "until": until})
    fight, seen = Fight(guardian={"knows": {"it": it}}, monk={}).use("guardian", "it"), []
    for unit in ("guardian", "monk", "guardian"):
        seen.append(fight["guardian"]["attack"])
        fight.end_turns(unit)
    assert seen == [16 if turn < turns else 8 for turn in range(3)]


def test_an_effect_for_one_use_is_used_up():
    knows = {"it": attack({"damage": "10 + 1D"}), "aim": skill("Minor", {"bonus_damage": 5, "until": "once"})}
    fight = duel(guardian={"knows": knows}).use("guardian", "aim").use("guardian", "it", "ogre", dice=[*HIT, 1])
    assert (fight["ogre"]["hp"], fight["guardian"]["effects"]) == (69, [])


def test_a_status_given_for_a_time_ends_with_it():
    fight = duel({"status": "Rigor", "until": "turn"}).use("guardian", "it", "ogre", dice=HIT)
    assert (fight.has("ogre"), fight.end_turns("guardian").has("ogre")) == (["Rigor"], [])


def test_an_aura_reaches_the_party_nearby():
    fight = Fight(
        guardian={"knows": {"it": skill("Constant", {"status": "Cancel: 3", "aura": 1})}}, monk={}, sorcerer={}, ogre={}
    )
    assert [fight.has(unit) for unit in ("monk", "sorcerer", "ogre")] == [["Cancel: 3"], [], []]


def test_one_style_is_active_and_changes_at_setup():
    styles = {name: skill("Constant", {"modify": name, "by": 5}, tags=["Style"]) for name in ("attack", "speed")}
    fight = Fight(guardian={"knows": styles})
    assert (fight["guardian"]["attack"], fight["guardian"]["speed"]) == (13, 2)
    fight.end_turns("guardian", answers=[("guardian", "change_style", {"style": "speed"})])
    assert (fight["guardian"]["attack"], fight["guardian"]["speed"]) == (8, 7)


@pytest.mark.parametrize(
    ("tag", "kept"), [("Stance", ["c"]), ("Harmony", ["c"]), ("Servant Summon", ["c"]), ("Enchantment", ["a", "c"])]
)
def test_how_many_can_be_kept_up(tag, kept):
    timings = {"a": "Move", "b": "Minor", "c": "Major"}
    fight = Fight(
        guardian={
            "knows": {name: skill(timing, {"modify": "magic", "by": 1}, tags=[tag]) for name, timing in timings.items()}
        }
    )
    fight.use("guardian", "a").use("guardian", "b").use("guardian", "c", ending="b")
    assert fight.end_turns("guardian")["guardian"]["effects"] == kept


def test_a_triggered_effect_fires_on_its_happening():
    scorch = skill("Constant", {"on": "Damaged", "only": "Damage: Flame", "effects": [{"status": "Dazed"}]})
    assert duel(FLAT, tags=["Flame"], ogre={"knows": {"scorch": scorch}}).use("guardian", "it", "ogre", dice=HIT).has(
        "ogre"
    ) == ["Dazed"]


def test_effects_that_set_each_other_off_stop():
    thorns = {
        "thorns": skill("Constant", {"on": "Damaged", "effects": [{"damage": 1, "type": "direct", "to": "target"}]})
    }
    fight = Fight(guardian={"knows": thorns}, ogre={"knows": thorns}).use("ogre", "club", "guardian", dice=[*HIT, 1, 1])
    assert (fight["guardian"]["hp"], fight["ogre"]["hp"]) == (47, 79)


def test_an_action_skill_changes_the_action_that_it_goes_with():
    knows = {"it": attack(FLAT), "wide": skill("Action", {"retarget": "2 targets"}, cost="Hate 1")}
    fight = Fight(guardian={"knows": knows}, ogre={"initiative": 0}, rat={})
    assert fight.refusal("guardian", "it", "ogre", "rat") == "too_many_targets"
    fight.use("guardian", "it", "ogre", "rat", along=["wide"], dice=HIT)
    assert (fight["rat"]["hp"], fight["guardian"]["hate"]) == (10, 1)


def test_a_secondary_target_is_picked_afterwards():
    fight = duel(FLAT, {"secondary": "Single", "only": "Target: Ally", "effects": [{"status": "Regen: SR"}]})
    fight.use("guardian", "it", "ogre", dice=HIT, answers=[("guardian", "secondary", {"targets": ["monk"]})])
    assert fight.has("monk") == ["Regen: 1"]


def test_a_granted_action_is_used_at_once():
    order = skill("Minor", {"use": "basic_weapon_attack"}, target="Single")
    fight = Fight(guardian={"knows": {"order": order}}, monk={}, rat={})
    fight.use(
        "guardian", "order", "monk", dice=[5, 5, 1], answers=[("monk", "basic_weapon_attack", {"targets": ["rat"]})]
    )
    assert (fight["rat"]["hp"], fight["monk"]["stage"]) == (13, "Pre-Action")


def test_the_user_picks_which_status_to_remove():
    fight = Fight(
        guardian={"statuses": ["Dazed", "Rigor"], "knows": {"it": skill("Minor", {"remove": "BS", "count": 1})}}
    )
    assert fight.use("guardian", "it", answers=[("guardian", "Rigor")]).has("guardian") == ["Dazed"]


def test_an_effect_forbids_actions():
    assert (
        Fight(guardian={"knows": {"it": skill("Constant", {"forbid": "Dash"})}}).refusal("guardian", "dash")
        == "forbidden"
    )


def test_a_summoned_enemy_has_acted_and_drops_nothing():
    call = skill("Minor", {"summon": "rat"}, {"place_prop": "fire"})
    fight = Fight(ogre={"knows": {"call": call}}, rat={"at": ""}, props={"fire": {"kind": "Terrain"}})
    fight.use("ogre", "call", answers=[("ogre", "place", {"square": "C2"})])
    newcomer = fight.state.units["rat_b"]
    assert (str(newcomer.at), newcomer.stage, newcomer.summoned) == ("C2", "Post-Action", True)
    assert fight.report()["props"]["fire_2"]["at"] == ["B2"]


def test_a_manual_effect_goes_to_the_log_with_its_cost_paid():
    fight = Fight(guardian={"knows": {"it": skill("Minor", {"manual": "Sing."}, cost="Hate 2")}}).use("guardian", "it")
    assert "For the GM to carry out: Sing." in fight.log() and fight["guardian"]["hate"] == 2


@pytest.mark.parametrize("status", ["Pursuit: 3", "Barrier: 1", "Overconfident"])
def test_a_rider_sees_a_status_that_the_blow_itself_used_up(status):
    fight = duel(
        {"damage": 10}, {"status": "Rigor", "when": f"Target: {status.split(':')[0]}"}, ogre={"statuses": [status]}
    )
    assert fight.use("guardian", "it", "ogre", dice=[5, 5, 2, 2]).has("ogre") == ["Rigor"]


def test_a_rider_reads_each_targets_hate_as_it_was_hit():
    it = attack({"damage": 20}, {"status": "Rigor", "when": "Target: Hate Top"}, target="2 targets")
    fight = Fight(guardian={}, monk={}, ogre={"knows": {"it": it}})
    fight.do("set", unit="guardian", hate=3).do("set", unit="monk", hate=2)
    fight.use("ogre", "it", "guardian", "monk", dice=[*HIT, 2, 1])
    assert (fight.has("guardian"), fight.has("monk")) == (["Rigor"], [])


def test_a_condition_knows_a_copy_by_its_originals_name():
    fight = duel({"damage": 10, "type": "direct"}, only="Target: Hill Ogre", ogre={"name": "Hill Ogre B"})
    assert fight.use("guardian", "it", "ogre", dice=HIT)["ogre"]["hp"] == 70
