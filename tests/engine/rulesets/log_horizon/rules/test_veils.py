"""A player's formulas are shown and judged by what the player knows, and carried out by the truth."""

import pytest

from engine.core.errors import Refusal
from engine.rulesets.log_horizon.rules.queries.veils import as_shown
from tests.kit.bot import dialog, rehearse, run, told, view, viewers
from tests.kit.checks import answer_to, shown_to

STING = {"timing": "Instant", "check": "Automatic", "target": "Single", "range": 4, "cost": "Hate 2"}
STING |= {"effects": [{"damage": 5, "type": "direct"}]}
USE = {"do": "use", "unit": "ann", "action": "pry", "targets": ["ogre"]}
HIDDEN, FOGGED = {"at": "B1", "hp": 9, "statuses": ["Hidden"]}, {"at": "H8", "hp": 9}


def table(skill, hp=48271, options=None, **others):
    units = {
        "ann": {"side": "party", "at": "A1", "hp": 30, "initiative": 9, "attack": 10, "skills": ["pry"]},
        "bo": {"side": "party", "at": "A2", "hp": 30, "gold": 77, "inventory": ["backpack"]},
        "ogre": {"at": "A1", "hp": hp, "accuracy": "3+2D", "attack": 4, "gold": 5},
    }
    document = {"board": {"size": [8, 8], "fog": "H8"}, "skills": {"pry": skill}, "units": units | others}
    game = rehearse(document | {"options": options or {}})
    run(game, {"do": "start"})
    while game.state.flow.prompts:
        run(game, {"do": "proceed"})
    return game, viewers(game)[1]


def report(game, viewer):
    return game.table.ruleset.report(game.state, viewer)["units"]


@pytest.mark.parametrize("limit", ["only", "requires"])
@pytest.mark.parametrize(("hp", "lost"), [(48271, 5), (500, 0)])
def test_a_guess_at_a_secret_is_allowed_and_paid_for_and_works_only_if_true(limit, hp, lost):
    skill = STING | {limit: "Target HP = 48271"}
    (game, ann), (twin, _) = table(skill, hp), table(skill, 7)
    card = {"open": "aim", "unit": "ann", "action": "pry"}
    assert dialog(game, card, ann) == dialog(twin, card, ann)
    assert answer_to(twin, USE, viewers(twin)[0]), "the GM is refused by the truth"
    run(game, USE, ann)
    assert (hp - game.state.units["ogre"].hp, game.state.units["ann"].hate) == (lost, 2)
    assert ("misjudged" in [event.code for event in told(game.entries[-1][1], ann)]) == (not lost)


@pytest.mark.parametrize("lurker", [HIDDEN, FOGGED])
def test_a_passive_shows_what_is_seen_and_counts_what_is_there(lurker):
    skill = {"timing": "Constant", "effects": [{"modify": "attack", "by": "Count(Scene: Opponent) x 100"}]}
    (game, ann), (twin, _) = table(skill, lurker=lurker), table(skill)
    sheet = {"open": "sheet", "unit": "ann"}
    assert (shown_to(game, ann)[:2], dialog(game, sheet, ann)) == (shown_to(twin, ann)[:2], dialog(twin, sheet, ann))
    assert (report(game, ann)["ann"]["attack"], report(game, viewers(game)[0])["ann"]["attack"]) == (110, 210)
    run(
        game,
        {"do": "use", "unit": "ann", "action": "basic_weapon_attack", "targets": ["ogre"], "dice": [6, 6, 1, 2, 1]},
    )
    assert 48271 - game.state.units["ogre"].hp == 211


@pytest.mark.parametrize(("hp", "lost"), [(48271, 5), (500, 0)])
def test_a_reaction_that_watches_for_a_secret_is_offered_either_way(hp, lost):
    game, ann = table(STING | {"timing": "Before Check", "watch": "Target: Opponent and Target HP = 48271"}, hp)
    run(game, {"do": "use", "unit": "ogre", "action": "basic_weapon_attack", "targets": ["ann"], "force": True})
    run(game, USE, ann)
    assert (hp - game.state.units["ogre"].hp, game.state.units["ann"].hate) == (lost, 2)


def test_a_refusal_does_not_count_the_unseen():
    game, ann = table(STING | {"requires": "Count(Scene: Opponent) = 2"}, lurker=HIDDEN)
    with pytest.raises(Refusal, match="Requires"):
        run(game, USE, ann)


def test_a_move_goes_as_far_as_the_truth_allows():
    game, ann = table(
        {"timing": "Instant", "effects": [{"move": "4 - Count(Scene: Opponent)", "type": "safe"}]}, lurker=FOGGED
    )
    run(game, {"do": "use", "unit": "ann", "action": "pry", "square": "D1"}, ann)
    assert str(game.state.units["ann"].at) == "C1"


def test_there_is_no_veil_where_no_formula_could_tell():
    counting = STING | {"requires": "Count(Scene: Opponent) > 0"}
    for game, ann in (table(STING, lurker=HIDDEN), table(counting)):
        assert as_shown(game.state, ann) is game.state


def test_the_report_keeps_what_the_sheet_keeps():
    game, ann = table(STING)
    run(game, {"do": "edit", "unit": "ogre", "fields": {"shown": True}})
    seen, own = report(game, ann), report(game, viewers(game)[2])["bo"]
    assert (own["gold"], own["inventory"], seen["bo"]["hp"], seen["ogre"]["hp"]) == (77, ["backpack"], 30, 48271)
    assert {"gold", "inventory"}.isdisjoint(seen["bo"])
    assert {"gold", "inventory", "equipment", "skills", "fate"}.isdisjoint(seen["ogre"])


@pytest.mark.parametrize("shown", [False, True])
def test_an_enemys_dice_are_shown_only_if_the_table_chooses(shown):
    game, ann = table(STING)
    run(game, {"do": "configure_table", "show_enemy_dice": shown})
    attack = {"do": "use", "unit": "ogre", "action": "basic_weapon_attack", "targets": ["ann"], "force": True}
    run(game, attack | {"dice": [6, 6]})
    (check,) = [event for event in told(game.entries[-1][1], ann) if event.code == "check"]
    assert (check.dice, check.fact.kind, dict(check.value.data)) == ((6, 6) * shown, "critical", {"total": 15})
    run(game, {"do": "undo"})
    run(game, {"do": "set", "unit": "ann", "fate": 1})
    run(game, {"do": "habit", "unit": "ann", "ask_every_roll": True})
    run(game, attack | {"dice": [5, 4]})
    (asked,) = view(game, ann).prompts
    assert asked.card.rows[0].dice == (5, 4) * shown


@pytest.mark.parametrize("hidden", [False, True])
def test_an_unseen_aura_or_prop_is_not_named_for_its_part_in_a_roll(hidden):
    effects = [{"modify": stat, "by": 1} for stat in ("hit", "dodge", "damage", "damage_taken")]
    dread = {"name": "Dread", "timing": "Constant", "effects": [one | {"to": "opponents"} for one in effects]}
    mist = {"name": "Mist", "at": "A1", "kind": "Space", "effects": effects} | ({"detection": 12} if hidden else {})
    fighter = {"at": "A1", "hp": 99, "attack": 9, "accuracy": "30+2D"}
    asp = (HIDDEN if hidden else FOGGED) | {"skills": ["dread"]}
    units = {"ann": fighter | {"side": "party"}, "ogre": fighter, "asp": asp}
    game, sent = rehearse({"units": units, "skills": {"dread": dread}, "props": {"mist": mist}}), []
    ann = viewers(game)[1]
    run(game, {"do": "start"})
    for unit, target in (("ann", "ogre"), ("ogre", "ann")):
        run(game, {"do": "use", "unit": unit, "action": "basic_weapon_attack", "targets": [target], "force": True})
        while prompts := view(game).prompts:
            sent += [prompt.card.rows for prompt in prompts if prompt.unit == "ann"]
            run(game, {"do": "proceed"})
    sent += [told(events, ann) for _, events in game.entries]
    assert [name in repr(sent) for name in ("Dread", "Mist")] == [not hidden] * 2


def under_an_aura(effect, asp, **props):
    dread = {"name": "Dread", "timing": "Constant", "effects": [effect | {"to": "opponents"}]}
    ann = {"side": "party", "at": "A1", "hp": 99, "attack": 20, "accuracy": "30+2D", "initiative": 9}
    units = {"ann": ann, "ogre": {"at": "A1", "hp": 99}, "asp": {"at": "B1", "hp": 9, "skills": ["dread"]} | asp}
    game = rehearse(
        {"board": {"size": [8, 8], "fog": "H8"}, "units": units, "skills": {"dread": dread}, "props": props}
    )
    run(game, {"do": "start"})
    while game.state.flow.prompts:
        run(game, {"do": "proceed"})
    return game


SWING = {"unit": "ann", "action": "basic_weapon_attack", "targets": ["ogre"]}
WEAKER = {"modify": "attack", "by": -7}
MIST = {"at": "A1", "kind": "Space", "detection": 12}


@pytest.mark.parametrize(
    ("effect", "asp", "props"),
    [
        (WEAKER, HIDDEN, {}),
        (WEAKER, FOGGED, {}),
        (WEAKER | {"by": "0 - Magic"}, {"magic": 7}, {}),
        (WEAKER | {"when": "HP < 10"}, {}, {}),
        (WEAKER | {"by": 0}, {}, {"mist": MIST | {"effects": [WEAKER]}}),
    ],
)
def test_an_amount_that_rests_on_a_secret_is_not_shown_but_counts_in_a_roll(effect, asp, props):
    game, twin = under_an_aura(effect, asp, **props), under_an_aura(WEAKER | {"by": 0}, asp)
    gm, ann = viewers(game)[:2]
    assert (report(game, gm)["ann"]["attack"], report(game, ann)["ann"]["attack"]) == (13, 20)
    assert shown_to(game, ann, [{"open": "aim"} | SWING], False) == shown_to(
        twin, ann, [{"open": "aim"} | SWING], False
    )
    run(game, {"do": "use", "dice": [5, 5, 1, 2, 1]} | SWING)
    assert game.state.units["ogre"].hp == 99 - 14


@pytest.mark.parametrize(("by", "asp"), [(-7, {}), ("0 - CR", {"rank": 7}), ("0 - Magic", {"magic": 7, "shown": True})])
def test_an_amount_that_rests_on_no_secret_is_shown(by, asp):
    game = under_an_aura(WEAKER | {"by": by}, asp)
    assert report(game, viewers(game)[1])["ann"]["attack"] == 13


def test_a_prop_in_the_fog_adds_nothing_to_the_sheet_of_one_who_stands_there():
    game = under_an_aura(WEAKER, {"skills": []}, bog={"at": "A1", "kind": "Space", "effects": [WEAKER]})
    ann = viewers(game)[1]
    assert report(game, ann)["ann"]["attack"] == 13
    run(game, {"do": "board", "fog": ["A1"]})
    assert report(game, ann)["ann"]["attack"] == 20


def test_a_plain_check_feels_an_unseen_aura():
    game = under_an_aura({"modify": "perception", "by": 40}, HIDDEN)
    run(game, {"do": "check", "unit": "ann", "attribute": "perception", "dice": [2, 3]})
    assert "45" in repr(told(game.entries[-1][1], viewers(game)[1]))
