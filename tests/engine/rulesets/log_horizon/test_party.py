"""The party, its loot and its tickets exist once for the table, whichever scene the GM looks at."""

import json
from dataclasses import replace

import pytest

from engine.board import Square
from engine.core.words import plain
from engine.rulesets.log_horizon.campaign.characters import tickets

WOLF = {"name": "Wolf", "side": "enemy", "at": "C3", "hp": 9, "drops": [{"name": "Pelt", "price": 20, "fixed": True}]}


def prepare(group, **encounter):
    """Add a scene, and leave the GM looking at it."""
    group.do("add_scene", name="Cave", encounter=encounter)
    return group.game.table.scene_of(group.viewer("gm"))


def loot(group):
    return [item.name for item in group.state.session.loot]


@pytest.fixture
def hunt(new_group):
    group = new_group(units={"wolf": WOLF})
    group.ready()
    group.do("set", unit="wolf", hp=0)
    return group


def test_treasure_prizes_and_tickets_given_in_another_scene_arrive(group):
    prepare(group)
    group.do("roll_treasure", value=70)
    group.do("add_prize", item="backpack")
    group.do("give_tickets", rank_up=1)
    assert (group.state.session.gold, loot(group)) == (70, ["Backpack"])
    assert tickets.wallet(group.state, "seat:ann").rank_up == 1
    group.do("take_loot", by="ann", unit="hild", item="Backpack")
    group.do("rank_up", by="ann", unit="hild")
    assert group["hild"].rank == 2


def test_drops_rolled_in_another_scene_arrive(group):
    scene = prepare(group, units={"wolf": WOLF})
    group.do("set", unit="wolf", hp=0)
    group.do("roll_drops")
    assert loot(group) == ["Pelt"]
    group.do("bring_party", id=scene)
    assert (loot(group), group.refused("roll_drops")) == (["Pelt"], "no_drops")


def test_unrolled_drops_go_with_the_party_and_are_rolled_once(hunt):
    first = hunt.game.table.live
    hunt.do("bring_party", id=prepare(hunt))
    assert hunt.open("loot", by="ann").data["fallen"] == ["Wolf"]
    hunt.do("roll_drops", by="ann", unit="hild")
    hunt.do("bring_party", id=first)
    assert (loot(hunt), hunt.refused("roll_drops")) == (["Pelt"], "no_drops")


def test_namesakes_who_fell_in_two_scenes_each_drop(hunt):
    hunt.do("bring_party", id=prepare(hunt, units={"wolf": WOLF}))
    hunt.do("set", unit="wolf", hp=0)
    hunt.do("roll_drops")
    assert loot(hunt) == ["Pelt", "Pelt"]


def test_a_removed_character_does_not_return_with_an_old_scene(group):
    first = group.game.table.live
    group.do("bring_party", id=prepare(group))
    group.do("remove", units=["hild"])
    group.do("bring_party", id=first)
    assert not group.state.party
    group.ready()
    assert group.viewer("ann").units == {"hild_2"}


def test_removal_reaches_the_session(group):
    group.do("add", kind="characters", entry="Cleric")
    cleric = group.state.party[1].id
    group.do("give_tickets", other=1)
    group.do("open_inquiry", topic="The bell", units=[cleric])
    group.do("remove", units=[cleric])
    assert (group.state.session.inquiries[0].units, [wallet.holder for wallet in group.state.session.wallets]) == (
        (),
        ["seat:ann"],
    )


def test_a_prepared_scenes_budget_weighs_the_party_as_it_is_now(group):
    prepare(group, units={"wolf": WOLF})
    group.do("rank_up", unit="hild", force=True)
    group.ready("Cleric", by="bo")
    group.do("set", unit=group.state.party[1].id, rank=2)
    budget = group.open("budget").data["budget"]
    assert (budget.pcs, budget.rank, budget.total) == (2, 2, 1)


def test_the_gm_places_the_party_on_a_prepared_map(group):
    stood, scene = group["hild"].at, prepare(group)
    (offer,) = group.open("tray", kind="characters").data.unplaced
    group.do(**offer.command, at="D5")
    assert group["hild"].at == stood
    off = next(one for one in group.open("sheet", unit="hild").data.buttons if plain(one.label) == "Take off the map")
    group.do(**json.loads(off.act))
    assert group.open("tray", kind="characters").data.unplaced == (offer,)
    group.do("undo")
    group.do("bring_party", id=scene)
    assert group["hild"].at == Square.parse("D5")


def test_deleting_a_library_entry_is_undone_and_redone(group):
    group.do("build_enemy", type="Fencer", rank=1, name="Duellist", shelve=True)
    kept = group.library
    group.do("unshelve", kind="enemies", entry="duellist")
    assert "Duellist is removed from the library" in group.do("undo")
    assert json.dumps(group.library) == json.dumps(kept)
    group.do("redo")
    assert not group.library["enemies"]


@pytest.mark.parametrize(
    "setting",
    [
        {"do": "habit", "auto_roll": True},
        {"do": "habit", "ask_consent": True},
        {"do": "habit", "choice": "fate_die", "mode": "never"},
        {"do": "dress", "palette": "2d6"},
        {"do": "describe", "level": "90"},
    ],
)
def test_undo_passes_over_a_players_own_settings(group, setting):
    before = group["hild"]
    group.do("set", unit="hild", hp=1)
    group.do(**setting, by="ann", unit="hild")
    chosen = group["hild"]
    group.do("undo")
    assert group["hild"] == replace(chosen, hp=before.hp) != before
