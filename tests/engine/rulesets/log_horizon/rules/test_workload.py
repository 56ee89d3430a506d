"""No content can hold the process: figures cost in proportion, chains are cut, and the rest meets a budget."""

import json

import pytest

from engine.core import limits, work
from engine.core.viewer import GM
from engine.core.words import plain
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from tests.engine.rulesets.log_horizon.rules.table import Fight, player, skill
from tests.kit import bot

ATTACK = {"modify": "attack", "by": 1}
SHAPES = {
    "its own figure": [ATTACK | {"when": "Attack > 0"}],
    "and how it stands": [ATTACK | {"by": "Attack + Attack", "when": "Attack + HP > 0"}],
    "counts": [ATTACK | {"by": "Count(Scene: Opponent) + Attack"}],
    "auras": [ATTACK | {"aura": 9, "only": "Attack + HP > 0"}],
    "ranks": [{"modify": "skill_rank", "by": 1, "when": "Attack > 0"}, ATTACK | {"by": "SR"}],
    "powers": [ATTACK | {"by": "Powers(Troop)"}],
    "refits": [{"refit": ["Sword"], "attack": 1, "when": "not Equipped: Bow"}],
    "tags": [{"suspend": ["Odd"], "when": "not Self: Odd"}, ATTACK | {"when": "not Self: Odd"}],
    "counted tags": [{"counted_tag": "Spark", "by": "Tags(Spark) + HP"}, ATTACK | {"by": "Tags(Spark)"}],
}


def knowing(count, *effects):
    return {f"s{n}": skill("Constant", *effects, name=f"Skill {n}") for n in range(count)}


def effects_read(monkeypatch, count, effects):
    troop = {"troop": skill("Major", tags=["Troop"], limit="Attack/scene")}
    state = Fight(start=False, guardian={"knows": knowing(count, *effects) | troop}, ogre={}).state
    read, applies = [], Scope._applies
    with monkeypatch.context() as patch:
        patch.setattr(Scope, "_applies", lambda *args: read.append(1) or applies(*args))
        Scope(state, state.units["guardian"]).figure("attack")
    return len(read)


@pytest.mark.parametrize("shape", SHAPES)
def test_figures_that_rest_on_each_other_cost_in_proportion(monkeypatch, shape):
    few, many = (effects_read(monkeypatch, count, SHAPES[shape]) for count in (10, 30))
    # Each Constant skill has its rank worked out by itself.
    assert 0 < many <= few * (9 if shape == "ranks" else 3)


HEAVY = skill("Constant", *[{"modify": "initiative", "by": "+".join(["HP"] * 60)}] * 40, name="Lead")


@pytest.fixture
def stuck(monkeypatch):
    """A fight that was stored before there was a budget."""
    lurker = {"side": "enemy", "at": "A1", "hp": 9, "knows": {"veil": skill("Constant", {"status": "Hidden"})}}
    fight = Fight(guardian={}, ogre={"knows": {"lead": HEAVY}}, lurker=lurker)
    monkeypatch.setattr(limits, "WORK", 5000)
    monkeypatch.setattr(limits, "WORK_FOR_A_UNIT", 0)
    return fight.send({"do": "set", "unit": "guardian", "hp": 3})


def test_a_scene_past_the_budget_is_shown_without_effects_and_keeps_its_secrets(stuck):
    assert "Lead (" in plain(stuck.view().waiting)
    assert {face.id for face in stuck.view().faces} == {"guardian", "ogre", "lurker"}
    assert stuck.report()["without_effects"]
    assert bot.dialog(stuck.game, {"open": "sheet", "unit": "ogre"})
    seen = stuck.view(player("guardian"))
    assert [face.id for face in seen.faces] == ["guardian"]
    assert "Ask the GM" in plain(seen.waiting)
    assert list(stuck.report(player("guardian"))["units"]) == ["guardian"]


def test_chat_goes_on_but_rolls_with_no_bare_figure(stuck):
    stuck.send({"do": "say", "text": "2D6", "unit": "guardian"}, dice=(1, 2))
    assert stuck.denied({"do": "say", "text": "2D6+{Attack}", "unit": "guardian"}, GM).code == "too_much_work"


def test_a_newcomer_is_not_charged_for_the_crowd(monkeypatch):
    crowd = {f"u{n}": {"side": "enemy", "at": "A1", "hp": 9, "knows": knowing(20, ATTACK)} for n in range(30)}
    fight = Fight(start=False, **crowd)
    monkeypatch.setattr(limits, "WORK", 900)
    unit = {"name": "Light", "side": "party", "hp": 9, "skills": ["new"]}
    file = json.dumps({"entaku": "log-horizon-character", "unit": unit, "skills": {"new": skill("Constant", ATTACK)}})
    assert len(fight.send({"do": "bring_character", "file": file}).state.units) == 31


def test_the_gm_removes_the_culprit_and_play_goes_on(stuck):
    stuck.send({"do": "remove", "units": ["ogre"]})
    assert "without_effects" not in stuck.report()
    assert stuck.has("lurker") == ["Hidden"]
    stuck.do("end_turn", unit=stuck.state.round.active)


def test_one_culprit_of_two_can_be_removed(monkeypatch):
    fight = Fight(guardian={"knows": {"lead": HEAVY}}, monk={}, ogre={"knows": {"lead": HEAVY}})
    active = fight.state.round.active
    monkeypatch.setattr(limits, "WORK", 5000)
    monkeypatch.setattr(limits, "WORK_FOR_A_UNIT", 0)
    for unit in dict.fromkeys((active, "guardian", "ogre")):
        fight.send({"do": "remove", "units": [unit]})
        assert unit not in fight.state.units
    assert "without_effects" not in fight.report()


def test_a_character_that_takes_too_much_work_is_refused_by_name():
    heavier = HEAVY | {"effects": [{"modify": "attack", "by": "+".join(["Attack+HP"] * 20)}] * 40}
    skills = {f"lead{n}": heavier for n in range(12)}
    unit = {"name": "Slow", "side": "party", "hp": 9, "skills": list(skills)}
    file = json.dumps({"entaku": "log-horizon-character", "unit": unit, "skills": skills})
    fight = Fight(start=False, guardian={})
    refusal = fight.denied({"do": "bring_character", "file": file}, GM)
    assert (refusal.code, str(refusal).partition(" takes")[0]) == ("too_much_work", "Lead (Slow)")


def test_a_budget_inside_another_spends_both():
    def job():
        work.within(50, work.spend, 30)
        return work.left()

    assert work.within(100, job) == 70
    with pytest.raises(work.Exhausted):
        work.within(20, job)


def on(happening, *effects):
    return {"on": happening, "effects": list(effects)}


REPEATS = {"repeat": 20, "effects": [{"repeat": 20, "effects": [{"heal": 1}] * 40}]}
CHAINS = {
    "repeats": [on("Cleanup", REPEATS)],
    "turn after turn": [on("Post-Action", {"act_again": True})],
    "turns that never open": [on("Turn Start", {"status": "Post-Action"}), on("Initiative", {"status": "Pre-Action"})],
    "a crowd of triggers": [
        on("Cleanup", {"damage": 1, "type": "direct"}),
        on("Damaged", *[{"heal": 1}] * 40),
        on("Healed", *[{"hate": 1}] * 40),
        on("Hate Changes", {"fate": 1}),
    ],
}


def played_to_round_two(**cast):
    fight = Fight(**cast)
    for _ in range(40):
        if fight.state.round.number == 1:
            fight.do("end_turn", unit=fight.state.round.active)
    assert fight.state.round.number >= 2
    return fight


@pytest.mark.parametrize("chain", CHAINS)
def test_an_endless_chain_is_cut_and_named_and_the_round_ends(chain):
    knows = {"echo": skill("Constant", *CHAINS[chain], name="Echo")}
    fight = played_to_round_two(guardian={"knows": knows, "hp": 20, "max_hp": 900}, ogre={})
    assert "Echo would go on without end, and is cut short." in fight.log(player("guardian"))


def test_a_cut_spares_other_skills_and_an_enemys_is_named_to_the_gm_alone():
    luck = {"luck": skill("Constant", on("Round End", {"fate": 1}), name="Luck")}
    echo = {"echo": skill("Constant", on("Cleanup", REPEATS), name="Echo")}
    fight = played_to_round_two(guardian={"knows": luck, "fate": 0}, ogre={"knows": echo})
    assert fight["guardian"]["fate"] == 1
    assert "Echo would go on without end, and is cut short." in fight.log()
    assert [line for line in fight.log(player("guardian")) if "cut short" in line] == [
        "A chain of effects is cut short."
    ]


def test_sums_stop_at_the_largest_figure():
    most = limits.NUMBER
    gains = {"hate": most}, {"fate": f"{most} + {most}"}, {"status": f"Barrier: {most}", "adds": True}
    knows = knowing(3, ATTACK | {"by": most}) | {"more": skill("Instant", *gains, *gains)}
    fight = Fight(guardian={"knows": knows, "initiative": 99}, ogre={})
    fight.do("use", unit="guardian", action="more")
    assert [fight["guardian"][name] for name in ("attack", "hate", "fate")] == [most] * 3
    assert fight["guardian"]["statuses"] == [f"Barrier: {most}"]


def test_a_character_whose_aura_would_stall_a_crowd_is_refused():
    def bringing(by):
        glare = skill("Constant", *[{"modify": "initiative", "by": by, "to": "opponents"}] * 20, name="Glare")
        unit = {"name": "Kit", "side": "party", "hp": 9, "skills": ["glare"]}
        file = json.dumps({"entaku": "log-horizon-character", "unit": unit, "skills": {"glare": glare}})
        return {"do": "bring_character", "file": file}

    fight = Fight(start=False, **{f"u{n}": {"side": "enemy", "at": "A1", "hp": 9} for n in range(60)})
    assert "Glare" in str(fight.denied(bringing("Count(Scene: Opponent)"), player("nobody")))
    assert len(fight.send(bringing(1)).state.units) == 61
