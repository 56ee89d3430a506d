import pytest

from engine.core.knowledge import EVERYTHING
from engine.rulesets.log_horizon.model.effects import KINDS, every_effect
from engine.rulesets.log_horizon.rules.queries.choices import UseAction
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.rulesets.log_horizon.rules.queries.windows import only_basics_left
from engine.rulesets.log_horizon.ruleset import RULESET
from tests.engine.rulesets.log_horizon.rules.arena import arena, fight
from tests.kit.checks import check_twin, play_fight
from tests.kit.choices import check_choices, commands, tried


@pytest.mark.parametrize("seed", range(3))
def test_the_bot_finishes_a_fight(seed):
    used, _ = fight(seed)
    assert "damage" in used


def test_whatever_a_button_offers_is_accepted():
    play_fight(arena(4), 4, limit=150, must_finish=False)


@pytest.mark.parametrize("document", [arena(5), RULESET.demo()], ids=["arena", "demo"])
def test_a_choice_is_legal_exactly_when_its_command_is_accepted(document):
    illegal = 0
    for played, _, _ in commands(document, 5, limit=60):
        check_choices(played, most=2)
        # Any action ends a Setup in which nobody has anything of their own to do.
        for unit in (
            ()
            if only_basics_left(played.state)
            else (*played.to_act(), "ann" if "ann" in played.state.units else "mio")
        ):
            for choice in RULESET.choices(played.state, unit, EVERYTHING):
                if isinstance(choice, UseAction) and not choice.legal:
                    assert tried(played, {"do": "use", "unit": unit, "action": choice.usable.id})
                    illegal += 1
    assert illegal


def test_the_arena_holds_every_effect_kind():
    skills = RULESET.start(arena(0)).skills.values()
    assert {effect.kind for skill in skills for effect in every_effect(skill.effects)} == set(KINDS)


def test_a_reloaded_twin_stays_equal():
    check_twin(arena(7), 7, limit=40)


def test_the_bot_plays_under_the_effects_that_only_change_other_things(monkeypatch):
    wanted, applied, held = {"add_to", "equip", "ignore", "pouch", "refit", "retime"}, set(), Scope.held

    def watched(scope, kind):
        found = held(scope, kind)
        applied.update(effect.kind for effect, _, lasting in found if lasting.source == "temper")
        return found

    monkeypatch.setattr(Scope, "held", watched)
    assert any(wanted <= applied for _ in commands(arena(1), 1, limit=300)), wanted - applied
