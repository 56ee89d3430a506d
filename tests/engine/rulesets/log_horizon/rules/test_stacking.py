"""Lasting effects of one name."""

import pytest

from tests.engine.rulesets.log_horizon.rules.table import HIT, Fight, attack, player, skill


def twice(first=3, second=3, effect=None, **block):
    """The guardian's Attack after two uses of one name, less what it was."""
    uses = {
        timing.lower(): skill(
            timing, {"modify": "attack", "by": by, "until": "scene"} | (effect or {}), repeatable=True
        )
        | {"name": "Hone"}
        | block
        for timing, by in (("Minor", first), ("Major", second))
    }
    fight = Fight(guardian={"knows": uses}, ogre={"initiative": 0})
    before = fight["guardian"]["attack"]
    return fight.use("guardian", "minor").use("guardian", "major")["guardian"]["attack"] - before


def test_they_stack_unless_marked():
    assert (twice(), twice(stacks=False), twice(effect={"counts_as": "combat status"})) == (6, 3, 3)


@pytest.mark.parametrize(("first", "second", "kept"), [(5, 2, 5), (2, 5, 5), (-5, -2, -5)])
def test_the_stronger_use_stays(first, second, kept):
    assert twice(first, second, stacks=False) == kept


@pytest.mark.parametrize(
    "stored", [{"text": "It doesn't stack."}, {"text": "効果は累積しない。"}, {"name": "Whetstone"}]
)
def test_an_entry_that_does_not_say_goes_by_its_text_or_its_starter_namesake(stored):
    assert (twice(**stored), twice(**stored, stacks=True)) == (3, 6)


@pytest.mark.parametrize(("block", "gain"), [({}, 7), ({"stacks": False}, 5)])
def test_auras_of_one_name(block, gain):
    def singer(by):
        return {
            "knows": {f"song{by}": skill("Constant", {"modify": "attack", "by": by, "aura": 9}, name="Song", **block)}
        }

    bare = Fight(guardian={}, monk={})["guardian"]["attack"]
    assert Fight(guardian=singer(2), monk=singer(5))["guardian"]["attack"] == bare + gain


def test_one_use_spends_a_whole_family_of_charms():
    charms = {
        timing.lower(): skill(timing, {"bonus_damage": by, "until": "once", "unique": "charm"})
        for timing, by in (("Move", 2), ("Minor", 5))
    }
    fight = Fight(guardian={"knows": charms | {"it": attack({"damage": "20 + 1D"})}}, ogre={"initiative": 0})
    fight.use("guardian", "move").use("guardian", "minor").use("guardian", "it", "ogre", dice=[*HIT, 1])
    assert not fight.state.units["guardian"].lasting
    assert any("26" in line for line in fight.log(player("guardian")))
