import json

import pytest

from engine.core.errors import Forbidden
from engine.core.shipped import unmarked
from engine.rulesets.log_horizon.campaign.goods import belongings, recipes
from engine.rulesets.log_horizon.model.items import Item, Prefix
from engine.rulesets.log_horizon.rules.queries.figures import figure
from engine.rulesets.log_horizon.rules.queries.usable import lent_by

DROPS = [
    {"name": "Pelt", "least": 1, "most": 4, "price": 20},
    {"name": "Fang", "least": 5, "most": 6, "price": 50, "count": 2},
    {"name": "Heart", "fixed": True, "price": 30, "tags": ["Core Material"]},
]


@pytest.fixture
def hunt(new_group):
    """Hild stands over a fallen wolf."""
    group = new_group(units={"wolf": {"at": "H8", "hp": 5, "drops": DROPS, "statuses": ["Incapacitated"]}})
    group.ready()
    return group


def loot(group):
    return [item.name for item in group.state.session.loot]


def test_a_drop_roll_gives_its_row_and_the_fixed_drops_once(hunt):
    hunt.do("roll_drops", by="ann", unit="hild", dice=[5])
    assert loot(hunt) == ["Fang", "Fang", "Heart"]
    assert hunt.refused("roll_drops", by="ann", unit="hild") == "no_drops"


def test_a_drops_price_may_be_rolled(new_group):
    purse = {"name": "Purse", "fixed": True, "dice": 2, "per_pip": 6, "price": 10}
    hunt = new_group(units={"wolf": {"at": "H8", "hp": 5, "drops": [purse], "statuses": ["Incapacitated"]}})
    hunt.do("roll_drops", dice=[3, 4])
    assert [item.price for item in hunt.state.session.loot] == [52]


def test_the_gm_may_pay_drops_in_gold(hunt):
    assert hunt.refused("roll_drops", by="ann", unit="hild", as_gold=True) == "gm_only"
    hunt.do("roll_drops", as_gold=True, dice=[1])
    assert (loot(hunt), hunt.state.session.gold) == ([], 50)


@pytest.mark.parametrize("wolf", [{}, {"summoned": True, "statuses": ["Incapacitated"]}])
def test_the_standing_and_the_summoned_drop_nothing(new_group, wolf):
    assert new_group(units={"wolf": {"at": "H8", "hp": 5, "drops": DROPS} | wolf}).refused("roll_drops") == "no_drops"


def test_a_drop_table_stays_secret_until_it_is_rolled(hunt):
    assert "Fang" not in repr(hunt.open("loot", by="ann"))


def test_a_bonus_past_the_last_row_reads_the_last_row(hunt):
    hunt.do("grant", kind="skills", entry="scavengers_luck", unit="hild")
    hunt.do("roll_drops", by="ann", unit="hild", dice=[6])
    assert "Fang" in loot(hunt)


def test_loot_is_taken_sold_and_shared_out(hunt):
    hunt.ready("Bard", by="bo")
    hunt.do("roll_drops", dice=[6])
    hunt.do("take_loot", by="ann", unit="hild", item="Fang")
    hunt.do("sell_loot", by="bo")
    assert (loot(hunt), hunt.state.session.gold) == (["Heart"], 50)
    hunt.do("set_session", gold=51)
    before = hunt["lark"].gold
    hunt.do("share_gold", by="ann")
    assert (hunt["lark"].gold - before, hunt.state.session.gold, hunt.items("hild")[-1]) == (25, 1, "Fang")


def test_a_watcher_has_no_say_in_the_loot(hunt):
    hunt.do("roll_drops", dice=[6])
    assert hunt.refused("sell_loot", by="bo") == "not_your_unit"


def test_a_treasure_roll_is_two_dice_and_five_for_each_rank(group):
    group.do("roll_treasure", dice=[3, 4])
    group.do("roll_treasure", average=True, rank=3)
    assert (group.state.session.gold, group.state.session.prizes) == (46 + 70, 2)


@pytest.mark.parametrize("table", ["Materials", "Valuables"])
def test_materials_and_valuables_are_worth_about_the_row(group, table):
    group.do("roll_treasure", table=table, average=True)
    session = group.state.session
    assert session.loot
    assert 46 <= session.gold + sum(map(belongings.sale_price, session.loot)) <= 50


def test_past_the_treasure_table_the_gm_names_the_value(group):
    assert group.refused("roll_treasure", average=True, rank=20) == "off_the_table"
    group.do("roll_treasure", value=900)
    assert group.state.session.gold == 900


@pytest.mark.parametrize(
    ("tags", "price"), [([], 11), (["Valuable"], 110), (["Core Material"], 110), (["魔触媒3"], 110), (["M2"], 110)]
)
def test_only_valuables_materials_and_magic_items_sell_for_their_full_price(tags, price):
    assert belongings.sale_price(Item(price=110, tags=tags)) == price


def test_buying_and_selling_change_the_purse(group):
    group.purse("hild", 100)
    group.do("buy", by="ann", unit="hild", item="bracers")
    assert (group["hild"].gold, group["hild"].equipment[-1]) == (40, "bracers")
    assert group.refused("buy", by="ann", unit="hild", item="bracers") == "gold"
    group.do("sell", by="ann", unit="hild", item="bracers")
    assert group["hild"].gold == 46


def test_magic_items_are_sold_only_if_the_gm_says_so(group):
    group.library = {"items": {"charm": {"name": "Charm", "tags": ["M1"], "price": 1}}}
    assert group.refused("buy", by="ann", unit="hild", item="charm") == "magic_item"
    group.do("set_session", magic_for_sale=True)
    group.do("buy", by="ann", unit="hild", item="charm")


def test_an_unappraised_prize_shows_a_player_only_its_name(group):
    group.library = {"items": {"ring": {"name": "Odd Ring", "text": "Cursed", "price": 777, "analyze": 9}}}
    group.do("add_prize", item="ring")
    shown = repr(group.open("loot", by="ann"))
    group.do("take_loot", by="ann", unit="hild", item="Odd Ring")
    shown += repr(
        (group.open("shop", by="ann", unit="hild", tab="sell"), group.open("export_character", by="ann", unit="hild"))
    )
    assert ("Odd Ring" in shown, "Cursed" in shown, "777" in shown) == (True, False, False)


def test_recovery_bracers_cost_150_gold(group):
    group.do("set_session", crafting=True)
    group.purse("hild", 150)
    before = [figure(group.state, group["hild"], stat) for stat in ("attack", "recovery")]
    group.do("craft", by="ann", unit="hild", item="bracers", prefix="recovery")
    hild = group["hild"]
    made = group.state.items[hild.equipment[-1]]
    assert (hild.gold, made.tags, made.price) == (0, ("Accessory", "Gloves", "M3"), 150)
    assert unmarked(made.name) == "Recovery Bracers"
    assert [figure(group.state, hild, stat) for stat in ("attack", "recovery")] == [before[0] + 1, before[1] + 5]


def test_crafting_uses_what_is_carried_before_it_buys(group):
    group.library = {"items": {"dust": {"name": "Glow Dust", "tags": ["Magic Catalyst 1"]}}}
    group.do("grant", kind="items", entry="dust", unit="hild")
    group.purse("hild", 45)
    group.do("craft", unit="hild", item="patched_mail", prefix="stout", name="Old Faithful")
    assert group["hild"].gold == 0
    assert {"Glow Dust", "Patched Mail", "Old Faithful"} & set(group.items("hild")) == {"Old Faithful"}


def test_a_prefix_fits_only_its_tags_and_crafting_needs_the_gms_leave(group):
    group.purse("hild", 500)
    assert group.refused("craft", unit="hild", item="patched_mail", prefix="recovery") == "prefix_tags"
    assert group.refused("craft", by="ann", unit="hild", item="bracers", prefix="recovery") == "crafting"


@pytest.mark.parametrize(("reading", "last_rank"), [("english", 5), ("japanese", 6)])
def test_a_prefix_stops_working_as_the_character_outgrows_it(new_group, reading, last_rank):
    group = new_group(options={"reading": reading})
    group.ready()
    group.do("craft", unit="hild", item="bracers", prefix="recovery", force=True)
    while figure(group.state, group["hild"], "recovery"):
        group.do("rank_up", unit="hild", force=True)
    assert group["hild"].rank == last_rank + 1


def test_a_named_item_needs_its_core_material_and_is_soulbound(group):
    recipe = "Ember Heart [Core Material] (60 G) + Belt Knife + [Magic Catalyst 2] (20 G) x4 + Construction (1,080 G)"
    group.library = {
        "items": {"fang": {"name": "Emberfang", "recipe": recipe, "tags": ["M4"]}, "heart": {"name": "Ember Heart"}}
    }
    group.purse("hild", 1200)
    assert group.refused("craft", unit="hild", item="fang") == "missing_part"
    group.do("grant", kind="items", entry="heart", unit="hild")
    group.do("craft", unit="hild", item="fang")
    assert (group["hild"].gold, group.state.items[group["hild"].inventory[-1]].tags) == (10, ("M4", "Soulbound"))
    assert "Ember Heart" not in group.items("hild")


def test_a_recipe_is_read_in_japanese():
    item = Item(recipe="赤い石［コア素材］（３０Ｇ）＋短剣（５０Ｇ）＋［魔触媒１］（１５Ｇ）×５＋製作費（７５Ｇ）")
    recipe = recipes.of_named(item, {})
    assert [(part.name, part.count, part.price) for part in recipe.parts] == [
        ("赤い石", 1, None),
        ("短剣", 1, 50),
        ("Magic Catalyst 1", 5, 15),
    ]
    assert recipe.fee == 75


def test_a_prefixed_item_is_given_as_a_prize(group):
    offer = group.open("crafting", item="bracers", prefix="recovery").data["button"]
    group.do(**json.loads(offer.act))
    (item,) = group.state.session.loot
    assert (unmarked(item.name), item.price, group.state.session.prizes) == ("Recovery Bracers", 150, 2)
    with pytest.raises(Forbidden):
        group.open("crafting", by="ann")


def test_only_the_fallen_that_were_looted_are_offered_for_clearing(hunt):
    assert hunt.open("loot").data["picked_clean"] == []
    hunt.do("roll_drops", dice=[1])
    assert hunt.open("loot").data["picked_clean"] == ["wolf"]


def test_the_shop_opens_with_weapons(group):
    wares = group.open("shop", by="ann", unit="hild").data["wares"]
    assert [ware.item.name for ware in wares[:2]] == ["Belt Knife", "Militia Sword"]


def test_a_drop_roll_is_adjusted_in_points_and_dice_and_the_log_says_so(hunt):
    assert "+2+1D" in hunt.do("roll_drops", by="ann", unit="hild", modifier="２＋１Ｄ", dice=[1, 2])
    assert loot(hunt) == ["Fang", "Fang", "Heart"]


def test_treasure_and_exhaustion_rolls_are_adjusted_in_dice(group):
    assert "Adjusted by" in group.do("roll_treasure", modifier="1D - 1", dice=[3, 4, 1])
    assert group.state.session.gold == 46
    assert "Fatigue 18" in group.do("exhaust", table="Stamina", units=["hild"], modifier="+1D", dice=[4, 2])


def test_a_crafted_item_keeps_the_actions_of_both_its_parts():
    base = Item(name="Rod", slot="hand", rank=1, action={"timing": "Minor", "effects": [{"heal": 3}]})
    made = recipes.prefixed(base, Prefix(name="Keen", action={"timing": "Move", "effects": [{"hate": -1}]}), "")
    assert [action.timing for action in (made.action, *lent_by(made))] == ["Move", "Minor"]
