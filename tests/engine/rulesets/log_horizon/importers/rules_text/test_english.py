"""English texts are compiled and then played."""

from pathlib import Path

import pytest

from engine.rulesets.log_horizon.importers.batch import Batch
from engine.rulesets.log_horizon.importers.readings import item_reading
from engine.rulesets.log_horizon.importers.skills import compile_skill
from tests.engine.rulesets.log_horizon.importers.test_compiled_skills import (
    answer,
    fight,
    foes_turn,
    skill,
    strike,
    use,
)

BLOCKS = {
    "attack": {"timing": "Major", "check": "Accuracy vs Evasion", "target": "Single", "range": "Close"},
    "trait": {"timing": "Constant", "target": "Self"},
    "minor": {"timing": "Minor", "target": "Self"},
    "aid": {"timing": "Major", "target": "Single", "range": "2 Sq"},
    "guard": {"timing": "Before Damage", "target": "Self"},
    "counter": {"timing": "After Damage", "check": "Automatic", "target": "Single"},
}
TRAIT, MINOR = BLOCKS["trait"], BLOCKS["minor"]
BITE = "Deal 10+1d6 physical damage."
END_OF_ROUND = foes_turn({"do": "end_turn", "unit": "foe"})


def test_all_but_the_marked_homebrew_is_fully_automatic():
    lines = Path(__file__).with_name("homebrew.txt").read_text("utf-8").splitlines()[1:]

    def is_full(line):
        kind, text = line.lstrip("!").split(" | ")
        return compile_skill("it", BLOCKS[kind], text, (), ["Enemy"]).skill["automation"] == "full"

    assert [line for line in lines if not is_full(line)] == [line for line in lines if line.startswith("!")]
    assert sum(map(is_full, lines)) >= 75


@pytest.mark.parametrize(
    "text",
    [
        "Deal [10 + 1D] physical damage to the target, and the target takes [Decay: 4].",
        "deals 10+1d6 physical dmg and inflicts decay 4",
        "10+1D physical damage. On hit, the target suffers Decay (4).",
        "The target takes physical damage equal to [(Attack Power) + 1D] and [Decay] with a rating of [POW Mod].",
        "On hit: deal １０＋１Ｄ physical damage and give the target Decay: 4!",
    ],
)
def test_one_attack_in_many_hands(text):
    foe = fight([strike()], it=skill(text))["foe"]
    assert (foe["hp"], foe["statuses"]) == (87, ["Decay: 4"])


@pytest.mark.parametrize(
    ("more", "foe", "hp"),
    [
        ("If the target is Rigor, deal an additional 7 damage.", {"statuses": ["Rigor"]}, 80),
        ("If the target is Rigor, deal an additional 7 damage.", {}, 87),
        ("+7 damage against Undead targets.", {"tags": ["Undead"]}, 80),
        ("+7 damage against Undead targets.", {}, 87),
        ("Increase the damage by 7 unless the target has the [Boss] tag.", {"tags": ["Boss"]}, 87),
        ("[Result 10] This attack deals 7 more damage.", {}, 80),
        ("Result 12: This attack deals 7 more damage.", {}, 87),
    ],
)
def test_a_condition_in_any_place(more, foe, hp):
    assert fight([strike()], foe=foe, it=skill(f"{BITE} {more}"))["foe"]["hp"] == hp


@pytest.mark.parametrize("more", ["Deal 10+1D physical damage and recover 5 HP.", f"{BITE} This enemy heals 5 HP."])
def test_an_attacker_heals_itself(more):
    units = fight([strike()], {"current": {"hp": 50}}, it=skill(more))
    assert (units["hero"]["hp"], units["foe"]["hp"]) == (55, 87)


def test_a_trailing_condition_stops_at_its_clause():
    it = skill(f"{BITE} The target takes Dazed if it is Flying, and you gain Barrier 3.")
    units = fight([strike()], it=it)
    assert (units["foe"]["statuses"], units["hero"]["statuses"]) == ([], ["Barrier: 3"])


def test_thorns_prick_only_melee_attackers():
    thorns = skill("When this enemy is hit by a melee attack, the attacker takes 5 direct damage.", TRAIT)
    for tag, hp in (("Melee Attack", 95), ("Magic Attack", 100)):
        assert fight([strike()], it=skill(BITE, tags=[tag]), foe_thorns=thorns)["hero"]["hp"] == hp


def test_a_dodge_bonus_is_against_a_kind_of_attack():
    nimble = skill("You gain a +20 bonus to Dodge Checks against Magic Attacks.", TRAIT)
    for tag, dice, hp in (("Melee Attack", [5, 4, 3], 87), ("Magic Attack", [5, 4], 100)):
        assert fight([strike(dice=dice)], it=skill(BITE, tags=[tag]), foe_nimble=nimble)["foe"]["hp"] == hp


def test_a_splash_spares_the_first_target():
    it = skill(f"{BITE} All other enemies within 1 Sq of the target take 5 direct damage.")
    units = fight([strike()], others={"rat": {"at": "C2"}}, it=it)
    assert [units[name]["hp"] for name in ("hero", "foe", "rat")] == [100, 87, 95]


def test_the_next_attack_alone_is_stronger():
    skills = {"it": skill(BITE, tags=["Melee Attack"]), "focus": skill("Your next attack deals +10 damage.", MINOR)}
    assert fight([use("focus", dice=[]), strike(), *END_OF_ROUND, strike()], **skills)["foe"]["hp"] == 100 - 23 - 13


@pytest.mark.parametrize(("pay", "status"), [([], "Incapacitated"), (["Choice: Dead"], "Dead")])
def test_a_choice_holds_for_a_delayed_effect(pay, status):
    text = "During the Cleanup Process of this round, the target becomes [Incapacitated] or [Dead] (your choice)."
    steps = [strike(dice=[], pay=pay), *END_OF_ROUND, {"do": "end_turn", "unit": "rat"}]
    statuses = fight(steps, others={"rat": {"initiative": 1}}, it=skill(text, check="Automatic"))["foe"]["statuses"]
    assert (status in statuses, "Dead" in statuses) == (True, bool(pay))


@pytest.mark.parametrize(("rank", "hp"), [(1, 92), (21, 95)])
def test_a_reduction_is_quoted_without_its_sign(rank, hp):
    guard = skill(
        "Reduce the damage you would take by - [SR x 5].\n(CR 21): Change [SR x 5] to [SR x 8].", BLOCKS["guard"]
    )
    steps = foes_turn(use("foe_it", "foe", targets=["hero"], answers=answer("hero", "it")))
    assert fight(steps, {"rank": rank}, it=guard, foe_it=skill(BITE))["hero"]["hp"] == hp


def test_a_rider_aims_a_skill_at_another():
    calm = skill(
        "The target gains Barrier 3. (Fate 1): This skill may be used with [Target: Single / Range: 2 Sq].", MINOR
    )
    steps = [use(dice=[], targets=["friend"], pay=["Fate 1"])]
    units = fight(steps, others={"friend": {"side": "party", "at": "C2"}}, it=calm)
    assert (units["hero"]["statuses"], units["friend"]["statuses"]) == ([], ["Barrier: 3"])


def test_a_mount_lends_its_powers_and_its_price_is_paid_once():
    text = "(Fate 1): You enter the [Riding: Elk] state. You can use EX power «Leap» and «Gore», and gain +1 Speed."
    whistle = skill(text, timing="Instant", check="", target="Self", cost="Fate 1")
    hero = fight([use(dice=[])], it=whistle)["hero"]
    assert (hero["fate"], hero["speed"], whistle["effects"][1]["lend"]) == (1, 3, ["Leap", "Gore"])


@pytest.mark.parametrize(("rating", "left"), [(20, []), (21, ["Decay: 21"])])
def test_a_cure_has_its_limit(rating, left):
    cure = skill("You remove a Decay with a rating of 20 or less.", MINOR)
    assert fight([use(dice=[])], {"statuses": [f"Decay: {rating}"]}, it=cure)["hero"]["statuses"] == left


def test_an_item_is_worn_and_activated():
    text = "+2 Magic Power.\n[Activate: Setup] You gain [Barrier: 9]. Once per scene.\nIt hums in the rain."
    ring = item_reading(Batch(), "Ring", {}, text, ["Accessory"])
    assert (ring["automation"], ring["effects"]) == ("full", [{"modify": "magic", "by": 2}])
    assert {"timing": "Setup", "limit": "1/scene", "effects": [{"status": "Barrier: 9"}]}.items() <= ring[
        "action"
    ].items()
