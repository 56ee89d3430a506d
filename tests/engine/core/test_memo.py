"""What is remembered between commands is never seen."""

from contextvars import Context
from dataclasses import fields
from random import Random

import pytest

from engine.core.copies import replace
from engine.core.errors import Refusal
from engine.core.knowledge import EVERYTHING
from engine.core.memo import Memo, NoMemo, each, kept_with, per_table, table_memo, unchanged
from engine.core.registry import every
from engine.core.viewer import GM, Viewer
from engine.rulesets.log_horizon.model.career import Career
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.party import PARTY, Party
from engine.rulesets.log_horizon.rules.queries import manual, windows
from engine.rulesets.log_horizon.rules.queries.figures import all_vitals
from engine.rulesets.log_horizon.rules.queries.initiative import by_initiative
from engine.rulesets.log_horizon.rules.queries.memo import per_situation
from engine.rulesets.log_horizon.rules.queries.profiles import BUILD, Varies, passives, profile
from engine.rulesets.log_horizon.rules.queries.usable import usables
from engine.rulesets.log_horizon.ruleset import RULESET
from engine.simulation.fight import Fight
from tests.engine.rulesets.log_horizon.rules.arena import SQUARES, arena
from tests.kit.length import quick_or_long


def with_memo(memo, work, *args):
    context = Context()
    context.run(table_memo.set, memo)
    return context.run(work, *args)


def drawn(view):
    """Otherwise comparing it would draw its lazy part outside its memo, and leave caches on the twin."""
    return view._replace(bar=view.bar._replace(more=tuple(view.bar.more)))


def has_no_cache(state):
    things = [thing for thing in (state, *state.units.values()) if hasattr(thing, "__dict__")]
    return all(vars(thing).keys() == {field.name for field in fields(thing)} for thing in things)


def seen_by_all(ruleset, state):
    viewers = [GM, *(Viewer(units=frozenset([unit.id])) for unit in state.units.values() if unit.side == "party")]
    choices = [list(ruleset.choices(state, unit, EVERYTHING)) for unit in ruleset.to_act(state)]
    views = [(drawn(ruleset.project(state, viewer)), ruleset.report(state, viewer)) for viewer in viewers[:2]]
    return choices, views


def meddling(state, random):
    """What the GM may do at any moment, and a cache must notice."""
    unit = random.choice(list(state.units))
    return random.choice(
        [
            {"do": "set", "unit": unit, "hp": random.randint(1, 20)},
            {"do": "set", "unit": unit, "fate": random.randint(0, 2)},
            {"do": "place", "unit": unit, "at": random.choice(SQUARES)},
            {
                "do": "place",
                "prop": random.choice([*getattr(state, "props", ()), "none"]),
                "at": random.choice(SQUARES),
            },
            {"do": "give", "unit": unit, "status": random.choice(("Hidden", "Rigor", "Flying", "Fatigue: 3"))},
            {"do": "board", random.choice(("fog", "reveal")): [random.choice(SQUARES)]},
        ]
    )


def played(fight, command):
    try:
        return fight.play(command)
    except Refusal as refusal:
        return refusal.reason


def crowd_minded(seed):
    """The arena, with figures that count other units and read HP, as a profile cannot remember."""
    document = arena(seed)
    bonuses = [
        {"modify": "initiative", "by": "Count(Square: Opponent) * 3"},
        {"modify": "max_hp", "by": 5, "when": "Hate >= 2"},
        {"modify": "evasion", "by": 1, "when": "HP < 15"},
    ]
    document["skills"] = document["skills"] | {"wary": {"timing": "Constant", "effects": bonuses}}
    for unit in ("ann", "orc"):
        document["units"][unit]["skills"].append("wary")
    return document


FIGHTS = {ruleset.id: ruleset.demo() for ruleset in every()}
FIGHTS |= {f"arena {seed}": crowd_minded(seed) for seed in quick_or_long([1], [1, 2])}


@pytest.mark.parametrize("name", FIGHTS)
def test_a_fight_goes_the_same_with_every_cache_off(name):
    kept, off, random = Memo(), NoMemo(), Random(1)
    fight, twin = (with_memo(memo, Fight.of, FIGHTS[name], 1) for memo in (kept, off))
    for number in range(40):
        if fight.outcome():
            break
        meddles = number % 4 == 3
        command = meddling(fight.state, random) if meddles else with_memo(kept, fight.random_command, random)
        assert with_memo(kept, played, fight, command) == with_memo(off, played, twin, command), command
        assert fight.state == twin.state, command
        seen = with_memo(kept, seen_by_all, fight.ruleset, fight.state)
        # The twin's views are most of this test's time.
        if number % 4 in (0, 3):
            assert seen == with_memo(off, seen_by_all, twin.ruleset, twin.state), command
        if meddles:
            kept.age()
    assert fight.played > 20
    assert has_no_cache(twin.state)


def unlike(other):
    """A small scene. The other one has the same ids, and differs in all that a remembered answer is made from."""

    def either(one, another):
        return another if other else one

    def bonus(by, **more):
        return {"modify": "initiative", "by": by} | more

    def action(*timings):
        return {"timing": either(*timings), "limit": "2/scene", "effects": [{"heal": 1}]}

    skills = {
        "keen": {"timing": "Constant", "effects": [bonus("CR"), {"manual": either("Hum.", "Sing.")}]},
        "calm": {"timing": "Constant", "tags": ["Style"], "effects": [bonus(either(2, 3))]},
        "rash": {"timing": "Constant", "tags": either(["Style"], []), "effects": [bonus(either(5, 7), aura=1)]},
        "wary": {"timing": "Constant", "effects": [bonus("HP + Hate"), bonus("Count(Square: Opponent)")]},
        "jab": action("Major", "Cleanup"),
    }
    ring = [bonus(either(11, 13)), {"manual": either("Glow.", "Dim.")}]
    items = {
        "ring": {"slot": "accessory", "effects": ring, "action": action("Minor", "Minor")},
        "cape": {"slot": "accessory", "rank": 1, "prefix": "Swift", "effects": [bonus(17)]},
        "tonic": {"action": action("Minor", "Initiative")},
    }
    altar = {"kind": "Terrain", "at": ["A1"], "effects": [bonus(either(19, 23))]}
    bell = {"kind": "Object", "at": ["A1"], "trigger": either("Activate: Minor", "Activate: Setup")}
    ann = {"side": "party", "at": either("A1", "B1"), "hp": either(9, 8), "rank": either(6, 5), "magic": either(0, 5)}
    ann |= {"skills": either(list(skills), ["calm"]), "statuses": either([], ["Flying"])}
    ann |= {"equipment": either(["ring", "cape"], []), "inventory": either(["tonic"], [])}
    units = {"ann": ann | {"needs_equipment": other}, "orc": {"at": "B1", "hp": 9, "skills": either([], ["jab"])}}
    document = {"skills": skills, "items": items, "props": {"altar": altar, "bell": bell}, "units": units}
    document |= {"options": {"reading": either("english", "japanese")}}
    fight = Fight.of(document | {"board": {"size": [3, 1], "fog": either([], ["B1"])}}, 1)
    if other:
        fight.play({"do": "give", "unit": "ann", "name": "Haste"} | bonus(29))
        fight.play({"do": "start"})
    own = {"name": "Nan", "side": "enemy", "tags": ("Staff",), "style": "rash", "hate": 4, "career": Career()}
    return fight.state.with_unit(replace(fight.state.units["ann"], **either({}, own)))


def answers(state, party):
    ann = state.units["ann"]
    own = profile(state, ann)
    assert [getattr(own.build, name) for name in BUILD] == [getattr(ann, name) for name in BUILD]
    assert (own.stock.skills, own.stock.items, own.stock.reading) == (state.skills, state.items, state.reading)
    party, rest = PARTY.divide(replace(party, units={"ann": ann}), replace(state, units={}))
    moments = [windows.in_play(state, title) for title in ("Cleanup", "Initiative", "Damage Roll")]
    of_units = [
        (passives(state, unit), usables(state, unit), list(manual.reminders(state, unit)), all_vitals(state))
        for unit in state.units.values()
    ]
    view = RULESET.project(state, Viewer(units=frozenset(["ann"])))
    return party, rest, moments, of_units, by_initiative(state), drawn(view)


def with_one_field(state, donor, name):
    if name.startswith("ann."):
        return state.with_unit(replace(state.units["ann"], **{name[4:]: getattr(donor.units["ann"], name[4:])}))
    return replace(state, **{name: getattr(donor, name)})


def test_no_answer_outlasts_a_change_to_any_one_field():
    """A random fight seldom changes one thing alone, and never the skills, the items or the options."""
    off = NoMemo()
    twin, donor = (with_memo(off, unlike, other) for other in (False, True))
    names = [field.name for field in fields(State) if field.name != "flow"]
    for name in (*names, *(f"ann.{field.name}" for field in fields(Unit))):
        if (changed := with_one_field(twin, donor, name)) != twin:
            kept = Memo()
            state = replace(twin, units={unit.id: replace(unit) for unit in twin.units.values()})
            party, *_ = with_memo(kept, answers, state, Party())
            remembered = with_memo(kept, answers, with_one_field(state, with_memo(off, unlike, True), name), party)
            assert remembered == with_memo(off, answers, changed, Party()), name
    assert has_no_cache(twin)


def test_a_profiles_stand_ins_refuse_all_that_is_not_in_its_key():
    state = unlike(False)
    own = profile(state, state.units["ann"])
    for stand_in, of_type, key in ((own.build, Unit, BUILD), (own.stock, State, ("skills", "items"))):
        for name in {field.name for field in fields(of_type)} - {*key}:
            with pytest.raises(Varies):
                getattr(stand_in, name)


def test_a_kept_result_rests_on_each_of_its_arguments():
    def listed(*args):
        return [*args]

    owner, args = Party(), [0] * 9
    kept_with(owner, listed, (*args,))
    for place in range(len(args)):
        args[place] = 1
        assert kept_with(owner, listed, (*args,)) == args
        assert kept_with(replace(owner), listed, (*args,)) is kept_with(owner, listed, (*args,))


@pytest.mark.parametrize("name", [field.name for field in fields(State) if field.name != "flow"])
def test_a_situation_is_all_of_the_state_but_its_flow(name):
    state, new, field_of = State(), object(), per_situation(getattr)
    assert field_of(state, "flow") is None
    assert field_of(state, name) is getattr(state, name)
    assert field_of(replace(state, **{name: new}), name) is new


def test_the_order_follows_an_initiative_bonus_that_counts_other_units():
    wary = {"timing": "Constant", "effects": [{"modify": "initiative", "by": "Count(Square: Opponent) * 5"}]}
    units = {"ann": {"side": "party", "at": "A1", "hp": 9, "initiative": 1, "skills": ["wary"]}}
    units["orc"] = {"at": "B1", "hp": 9, "initiative": 3}
    fight = Fight.of({"units": units, "skills": {"wary": wary}})
    assert [unit.id for unit in by_initiative(fight.state)] == ["orc", "ann"]
    fight.play({"do": "place", "unit": "orc", "at": "A1"})
    assert [unit.id for unit in by_initiative(fight.state)] == ["ann", "orc"]


def test_a_result_is_dropped_after_a_generation_without_it():
    memo, argument, boxed = Memo(), object(), per_table(lambda thing: [thing])
    first = with_memo(memo, boxed, argument)
    memo.age()
    assert with_memo(memo, boxed, argument) is first
    memo.age()
    memo.age()
    assert with_memo(memo, boxed, argument) is not first


def test_only_changed_rows_are_worked_on_again():
    memo, seen = Memo(), []

    def double(row):
        seen.append(row)
        return row * 2

    with_memo(memo, each, {"a": 1, "b": 2}, double, double)
    assert with_memo(memo, each, {"c": 5, "a": 1, "b": 3}, double, double) == {"c": 10, "a": 2, "b": 6}
    assert seen == [1, 2, 5, 3]


def test_an_equal_value_is_swapped_for_the_last_one_under_the_same_things():
    def given():
        return [unchanged([value], under) for value, under in ((1, GM), (1, GM), (1, None), (2, GM))]

    first, again, elsewhere, changed = with_memo(Memo(), given)
    assert again is first and elsewhere is not first and changed == [2]
