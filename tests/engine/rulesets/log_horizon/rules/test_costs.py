import pytest

from engine.core.errors import Unreadable
from engine.core.words import plain
from engine.rulesets.log_horizon.model.block import Cost
from tests.engine.rulesets.log_horizon.rules.table import HIT, MISS, Fight, attack, duel, player, skill
from tests.kit.checks import reloaded

ALL_IN = skill("Damage Roll", {"bonus_damage": "(Spent + SR) x 7"}, cost="Hate 1, Fate 0-3")


def knowing(*effects, timing="Minor", guardian=None, items=None, others=None, **block):
    knows = {"it": skill(timing, *effects, **block)} | (others or {})
    return Fight(guardian={"knows": knows} | (guardian or {}), monk={}, ogre={"initiative": 0}, items=items)


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("ｆａｔｅ ０～３ & hate 1", "Fate 0 to 3, Hate 1"),
        ("Hate 3 - 1", "Hate 3 - 1"),
        ("Hate min(2, HP) + HP / 10, hp CR x 3", "Hate min(2, HP) + HP / 10, HP CR x 3"),
        ("item (Poison, Scroll) and tags 0 or more (Spark)", "Item 1 (Poison, Scroll), Tag 0 or more (Spark)"),
    ],
)
def test_costs_as_they_are_typed(typed, written):
    assert str(Cost.of(typed)) == written
    assert Cost.of(written) == Cost.of(typed)


@pytest.mark.parametrize("typed", ["Fate 3 to 1", "Fate 0 to 1, Hate 0 to 2", "Item 1", "Tag 1 ( )", "HP -3"])
def test_costs_that_mean_nothing_are_refused(typed):
    with pytest.raises(Unreadable):
        Cost.of(typed)


@pytest.mark.parametrize(("spend", "dealt", "fate"), [({}, 12, 2), ({"spend": 2}, 26, 0)])
def test_fate_that_is_spent_goes_into_the_formula(spend, dealt, fate):
    fight = duel(guardian={"fate": 2, "knows": {"it": attack({"damage": "8 + 1D"}), "all_in": ALL_IN}})
    fight.use("guardian", "it", "ogre", dice=[*HIT, 2], answers=[("guardian", "all_in", spend)])
    assert (fight["ogre"]["hp"], fight["guardian"]["fate"], fight["guardian"]["hate"]) == (80 - dealt, fate, 1)


def test_the_card_offers_what_can_be_afforded_and_says_what_it_buys():
    fight = knowing({"heal": "(Spent + 1) x 5"}, cost="Fate 0 to 3", guardian={"fate": 2})
    card = fight.card(player("guardian"), unit="guardian", action="it", spend=1)
    assert [(plain(one.label), one.checked, plain(one.aside)) for one in card.toggles] == [
        (f"Spend Fate {fate}", fate == 1, f"Restores [{hp}] HP.") for fate, hp in enumerate((5, 10, 15))
    ]
    assert (fight.refusal("guardian", "it", spend=3), fight.refusal("guardian", "it", spend=4)) == ("no_fate", "spend")


def test_what_was_spent_reaches_a_trigger_that_fires_later():
    later = {"on": "Turn End", "effects": [{"status": "Barrier: Spent x 3", "when": "Spent >= 2"}]}
    fight = knowing(later, cost="Hate 0 to 4").use("guardian", "it", spend=2).end_turns("guardian")
    assert (fight.has("guardian"), fight["guardian"]["hate"]) == (["Barrier: 6"], 2)


def test_hp_is_paid_past_a_barrier_but_never_the_last():
    fight = knowing(
        {"fate": 1}, cost="HP 30, Fatigue 4", repeatable=True, guardian={"statuses": ["Barrier: 9"]}, timing="Refer"
    )
    fight.use("guardian", "it")
    assert (fight["guardian"]["hp"], fight.has("guardian")) == (30, ["Barrier: 9", "Fatigue: 4"])
    assert fight.refusal("guardian", "it") == "cannot_pay"


def test_an_item_is_paid_and_lends_its_effects():
    items = {
        name: {"price": price, "tags": ["Venom"], "action": skill("Major", {"status": status})}
        for name, price, status in (("dear", 9, "Rigor"), ("cheap", 1, "Dazed"))
    }
    block = {"cost": "Item 1 (Venom)", "target": "Single", "timing": "Refer", "repeatable": True}
    fight = knowing({"item_effects": True}, items=items, guardian={"inventory": ["dear", "cheap", "dear"]}, **block)
    fight.use("guardian", "it", "ogre", items=["dear"])
    assert fight.has("ogre") == ["Rigor"]
    fight.use("guardian", "it", "ogre")
    assert (fight.has("ogre"), fight.state.units["guardian"].inventory) == (["Dazed", "Rigor"], ("dear",))
    assert fight.use("guardian", "it", "ogre").refusal("guardian", "it", "ogre") == "cannot_pay"


@pytest.mark.parametrize(
    ("pay", "statuses", "fate"),
    [
        (["Fate 1"], ["Flying", "Regen: 1"], 2),
        (["Fate 1", "fate 1"], ["Barrier: 1", "Flying", "Regen: 1"], 1),
        (["Fate 1 #2"], ["Barrier: 1"], 2),
    ],
)
def test_each_entry_of_pay_takes_the_next_rider_of_its_price(pay, statuses, fate):
    riders = (("Flying", "Fate 1"), ("Regen: 1", "Fate 1"), ("Barrier: 1", "Fate 1 #2"))
    fight = knowing(*({"status": status, "when": when} for status, when in riders), guardian={"fate": 3})
    fight.use("guardian", "it", pay=pay)
    assert (fight.has("guardian"), fight["guardian"]["fate"]) == (statuses, fate)


@pytest.mark.parametrize(("cost", "orders", "hate"), [(2, {}, 2), (3, {}, 2), (3, {"full_hate": True}, 3)])
def test_a_discount_on_dear_skills_can_be_forgone(cost, orders, hate):
    thrift = skill("Constant", {"modify": "hate_cost", "by": -1, "only": "Hate Cost >= 3", "optional": True})
    fight = knowing({"heal": 1}, cost=f"Hate {cost}", others={"thrift": thrift}).use("guardian", "it", **orders)
    assert fight["guardian"]["hate"] == hate


def test_an_action_skill_pays_for_a_rider():
    gift = skill("Action", {"modify": "fate_cost", "by": -1})
    fight = knowing({"status": "Flying", "when": "Fate 1"}, others={"gift": gift}, guardian={"fate": 0})
    assert fight.use("guardian", "it", pay=["Fate 1"], along=["gift"]).has("guardian") == ["Flying"]


@pytest.mark.parametrize(("dice", "hate"), [(HIT, 3), (MISS, 0)])
def test_a_refund_rests_on_the_outcome(dice, hate):
    fight = duel({"refund": "Hate Cost", "when": "Failure", "to": "self"}, cost="Hate 3")
    assert fight.use("guardian", "it", "ogre", dice=dice)["guardian"]["hate"] == hate


def test_one_word_is_chosen():
    fight = knowing({"status": "Cancel (Chosen): 5"}, {"fate": 1, "when": "Choice: Cold"}, choose=["Flame", "Cold"])
    assert fight.refusal("guardian", "it", pay=["Choice: Cold", "Choice: Flame"]) == "one_choice"
    fight.use("guardian", "it", pay=["Choice: 冷気"])
    assert (fight.has("guardian"), fight["guardian"]["fate"]) == (["Cancel (Cold): 5"], 2)


def test_one_of_the_users_skills_is_chosen():
    cheaper = {"modify": "hate_cost", "by": -2, "only": "Action: Chosen", "until": "scene"}
    song = skill("Major", {"heal": 1}, name="Hue and Cry", cost="Hate 3", tags=["Song"])
    fight = knowing(cheaper, choose=["Skill: Song"], others={"song": song}).use("guardian", "it")
    assert fight.use("guardian", "song")["guardian"]["hate"] == 1


def test_counted_tags_are_gained_read_and_spent():
    others = {
        "shell": skill("Constant", {"counted_tag": "Spark", "by": 2}, {"modify": "attack", "by": "Tags(Spark) x 10"}),
        "vent": skill("Major", {"status": "Barrier: Spent"}, cost="Tag 1 or more (Spark)"),
        "glow": skill("Instant", {"heal": 1}, requires="Self: Spark"),
    }
    fight = knowing({"counted_tag": "spark", "by": 5, "most": 4}, others=others)
    assert fight["guardian"]["attack"] == 28
    assert fight.use("guardian", "it")["guardian"]["attack"] == 48
    assert fight.refusal("guardian", "vent", spend=5) == "cannot_pay"
    fight.use("guardian", "vent", spend=4)
    assert (fight["guardian"]["attack"], fight.has("guardian")) == (8, ["Barrier: 4"])
    assert fight.refusal("guardian", "glow") == "requires"


def test_a_tag_of_the_sheet_counts_as_one_and_can_be_lost():
    fight = knowing(
        {"heal": 1}, timing="Refer", repeatable=True, cost="Tag 1 (Wall, Spark)", guardian={"tags": ["Spark"]}
    )
    assert fight.use("guardian", "it").refusal("guardian", "it") == "cannot_pay"


@pytest.mark.parametrize("added", [1, 40])
def test_a_paused_action_keeps_what_was_chosen_through_a_save(added):
    it = attack({"damage": "Spent x 10", "when": "Target: Chosen"}, cost="Fate 0 to 1, HP 5", choose=["Enemy"])
    more = skill("Constant", {"add_to": "Major", "effects": [{"heal": 0}] * added})
    fight = duel(guardian={"knows": {"it": it, "more": more}, "fate": 2})
    fight.send({"do": "use", "unit": "guardian", "action": "it", "targets": ["ogre"], "spend": 1})
    assert fight.state.actions[-1].spent == 1
    assert reloaded(fight.game).state == fight.state
