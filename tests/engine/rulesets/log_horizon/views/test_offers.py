from random import Random

import pytest

from engine.rulesets.log_horizon.rules.queries.choices import use_of
from engine.rulesets.log_horizon.ruleset import RULESET
from engine.rulesets.log_horizon.views.table.offers import _on_offer, button, offers
from engine.simulation.fight import Fight
from tests.engine.rulesets.log_horizon.rules.arena import arena


@pytest.mark.parametrize("document", [RULESET.demo(), arena(1)], ids=["demo", "arena"])
def test_the_offers_kept_for_others_turns_are_those_that_the_rules_give(document):
    fight, random = Fight.of(document, 1), Random(1)
    for _ in range(15):
        fight.play(fight.random_command(random))
        state = fight.state
        for unit in state.units.values():
            first = sorted([*_on_offer(state, unit)][:4], key=lambda usable: usable.id == "run")
            assert offers(state, unit) == tuple(button(state, use_of(state, unit, usable)) for usable in first)
