"""Moves with limits, moves that take somebody along, and targets picked on the way."""

import pytest

from tests.engine.rulesets.log_horizon.rules.table import Fight, player, skill

SURE = {"check": "Automatic", "target": "Single", "range": 6}
HURT = {"damage": 5, "type": "direct"}


def field(it, hero=None, **others):
    """The hero stands at D4 and is to act. The others are enemies unless they say."""
    setting = {name: others.pop(name) for name in ("board", "props") if name in others}
    cast = {name: {"hp": 50} | ({"at": at} if isinstance(at, str) else at) for name, at in others.items()}
    own = {"side": "party", "at": "D4", "hp": 50, "initiative": 9} | (hero or {})
    return Fight(hero=own | {"knows": {"it": it} | own.get("knows", {})}, **cast, **setting)


def offered(fight, *targets):
    fight.send({"do": "use", "unit": "hero", "action": "it", "targets": list(targets)})
    (prompt,) = fight.view().prompts
    return sorted(mark.square for mark in prompt.card.marks if mark.act)


def lit(fight, viewer):
    return sorted(mark.square for mark in fight.card(viewer, unit="hero", action="it").marks if mark.act)


def answering(choice, **fields):
    return {"answers": [("hero", choice, fields)]}


@pytest.mark.parametrize(
    ("limits", "squares"),
    [
        ({"direction": "closer"}, ["D4", "E4"]),
        ({"direction": "away", "straight": True}, ["F2", "F3", "F5", "F6", "G4", "H4"]),
        ({"direction": "away", "straight": True, "must": True}, ["F2", "F6", "H4"]),
        ({"onto": "Distance = 1"}, ["E4"]),
        ({"straight": True, "least": 2, "type": "teleport"}, ["D4", "F2", "F6", "H4"]),
    ],
)
def test_a_push_is_offered_only_the_squares_within_its_limits(limits, squares):
    fight = field(skill("Major", {"move": 2, "type": "safe", "forced": True} | limits, **SURE), imp="F4")
    assert offered(fight, "imp") == squares
    answer = {"do": "answer", "prompt": fight.state.flow.prompts[0].id, "choose": "move"}
    assert fight.denied(answer | {"square": "E5"}, player("hero"))
    assert fight.send(answer | {"square": squares[0]})["imp"]["at"] == squares[0]


def test_a_bent_path_is_no_straight_move():
    fight = field(skill("Move", {"move": 4, "straight": True}), imp="H8")
    assert fight.refusal("hero", "it", path=["D5", "E5", "E4"]) == "off_course"
    assert fight.use("hero", "it", square="D8")["hero"]["at"] == "D8"


def test_a_move_to_an_opponent_gives_no_hidden_one_away():
    lurker = {"at": "C4", "statuses": ["Hidden"]}
    fight = field(skill("Move", {"move": 1, "onto": "Square: Opponent"}), imp="E4", lurker=lurker)
    assert lit(fight, player("hero")) == ["E4"]


def test_a_move_that_keeps_to_a_prop():
    rail = {"rail": {"kind": "Terrain", "name": "Rail", "at": ["E4", "E5", "G5"]}}
    assert lit(field(skill("Move", {"move": 4, "over": "Square: Rail"}), props=rail), player("hero")) == ["E4", "E5"]


def test_a_swap():
    fight = field(skill("Major", {"move": 6, "type": "teleport", "change_places": True}, **SURE), imp="F5")
    assert (fight.use("hero", "it", "imp")["hero"]["at"], fight["imp"]["at"]) == ("F5", "D4")


def test_the_carried_come_along_cannot_hinder_and_touch_props():
    coals = {"coals": {"kind": "Terrain", "at": "E4", "trigger": "Touch", "effects": [HURT]}}
    fight = field(skill("Move", {"move": 2, "carry": True}, **SURE), imp="D4", props=coals)
    fight.use("hero", "it", "imp", answers=[("hero", "move", {"square": "F4"}), ("imp", "hinder")])
    assert [(fight[unit]["at"], fight[unit]["hp"]) for unit in ("hero", "imp")] == [("F4", 45)] * 2


def test_a_mount_that_always_takes_its_rider():
    bring = {"move": 20, "type": "safe", "forced": True, "toward": "self"}
    picking = {"secondary": "Single", "around": "start", "effects": [bring]}
    fight = field(skill("Constant", {"on": "Moved", "effects": [picking]}), mate={"side": "party", "at": "D4"})
    assert fight.use("hero", "run", square="F4", **answering("secondary", targets=["mate"]))["mate"]["at"] == "F4"


def test_all_are_swept_to_one_square_of_the_area():
    sweep = {"move": 9, "type": "safe", "forced": True, "together": True, "onto": "Square: Area"}
    fight = field(skill("Major", sweep, check="Automatic", target="Line 3 (Pick)"), imp="E4", rat="F4")
    assert offered(fight, "imp", "rat") == ["D4", "F4", "G4"]
    fight.send({"do": "answer", "prompt": fight.state.flow.prompts[0].id, "choose": "move", "square": "G4"})
    assert (fight["imp"]["at"], fight["rat"]["at"]) == ("G4", "G4")


def test_a_charge_strikes_those_whom_it_passed():
    rush = {"move": 3, "type": "safe", "aim_after": True}
    charge = skill("Major", rush, HURT, check="Automatic", target="Wide 20 (All)", only="Target: Passed")
    fight = field(charge, imp="E4", rat="G4", bat="E5").use("hero", "it", square="G4")
    assert [fight[unit]["hp"] for unit in ("hero", "imp", "rat", "bat")] == [50, 45, 45, 50]


def test_a_target_picked_after_the_move_is_in_range_from_there():
    lunge = skill("Major", {"move": 2, "aim_after": True}, HURT, check="Automatic", target="Single")
    fight = field(lunge, imp="F4", rat="E4")
    assert fight.refusal("hero", "it", square="F4", **answering("targets", targets=["rat"])) == "out_of_range"
    assert fight.use("hero", "it", square="F4", **answering("targets", targets=["imp"]))["imp"]["hp"] == 45


@pytest.mark.parametrize("wall", [{"board": {"walls": ["D4|E4"]}}, {"props": {"w": {"kind": "Wall", "at": "D4|E4"}}}])
def test_through_walls_only_for_that_move(wall):
    fight = field(skill("Move", {"move": 1}, {"immune": ["Wall"]}), **wall)
    assert fight.refusal("hero", "run", path=["E4"]) == "blocked"
    assert fight.use("hero", "it", square="E4")["hero"]["at"] == "E4"


def test_a_ghost_is_never_hindered():
    fight = field(skill("Constant", {"move_type": "safe"}), imp="D4")
    assert fight.use("hero", "run", square="F4", answers=[("imp", "hinder")])["hero"]["at"] == "F4"


def test_a_bonus_to_one_type_of_move():
    knack = {"knack": skill("Constant", {"modify": "move", "by": 1, "only": "Self: Teleport"})}
    fight = field(skill("Move", {"move": 2, "type": "teleport"}), {"knows": knack})
    assert fight.refusal("hero", "run", square="G4") == "too_far"
    assert fight.use("hero", "it", square="G4")["hero"]["at"] == "G4"


@pytest.mark.parametrize(("cut", "end"), [(-1, "G4"), (-5, "E4")])
def test_digging_in_shortens_a_push(cut, end):
    dig = skill("Refer", {"cancel": "move", "by": -cut}, on="Starts Moving")
    fight = field(skill("Major", {"move": 3, "forced": True}, **SURE), imp={"at": "E4", "knows": {"dig": dig}})
    fight.use("hero", "it", "imp", answers=[("hero", "move", {"square": "H4"}), ("imp", "dig")])
    assert (fight["imp"]["at"], fight["imp"]["effects"]) == (end, [])


@pytest.mark.parametrize(
    ("ban", "barred"),
    [({"forbid": ["Normal Move"]}, "G4"), ({"forbid": ["Entering"], "only": "Square: Opponent"}, "D4")],
)
def test_forbidden_moves_and_squares(ban, barred):
    fight = field(skill("Major", ban | {"until": "scene"}, **SURE), imp="F4").use("hero", "it", "imp").end_turns("hero")
    assert fight.refusal("imp", "run", square=barred) == "off_course"
    assert fight.use("imp", "shift", square="E4")["imp"]["at"] == "E4"


def test_a_grab_stops_a_move_under_way():
    grab = skill("Refer", {"cancel": "move"}, on="Leaves", watch="Target: Close", **SURE)
    fight = field(skill("Move", {"move": 2, "type": "safe"}), imp={"at": "D4", "knows": {"grab": grab}})
    assert fight.use("hero", "it", square="F4", answers=[("imp", "grab")])["hero"]["at"] == "D4"


def test_back_to_the_start_as_the_turn_ends():
    back = {"later": "Turn End", "to": "self", "effects": [{"move": 20, "type": "teleport", "toward": "start"}]}
    fight = field(skill("Move", {"move": 3}, back), imp="H8").use("hero", "it", square="G4")
    assert (fight["hero"]["at"], fight.end_turns("hero")["hero"]["at"]) == ("G4", "D4")


def test_thrown_out_of_the_scene_until_cleanup():
    land = {"move": 20, "type": "teleport", "forced": True, "onto": "Distance = 3", "least": 1, "steered_by": "mover"}
    back = {"later": "Cleanup", "effects": [{"remove": ["Absent From Scene"]}, land]}
    fight = field(skill("Major", {"status": "Absent From Scene"}, back, **SURE), imp="D4").use("hero", "it", "imp")
    fight.end_turns("hero", answers=[("imp", "move", {"square": "G4"})])
    assert (fight["imp"]["at"], fight.has("imp")) == ("G4", [])


def test_a_secondary_range_is_measured_from_the_first_target():
    arc = {"secondary": "Single", "range": 1, "around": "target", "only": "not Target: Primary", "effects": [HURT]}
    fight = field(skill("Major", arc, **SURE), imp="G4", rat="H4", bat="E4")
    assert fight.refusal("hero", "it", "imp", **answering("secondary", targets=["bat"])) == "out_of_range"
    assert fight.refusal("hero", "it", "imp", **answering("secondary", targets=["imp"])) == "unfit_target"
    assert fight.use("hero", "it", "imp", **answering("secondary", targets=["rat"]))["rat"]["hp"] == 45


def test_heights_company_and_spread():
    above = HURT | {"when": "Height > Target Height and Target Square: Undead"}
    volley = skill("Major", above, **SURE | {"target": "2 targets", "requires": "Spread <= 2"})
    mound = {"mound": {"kind": "Terrain", "at": "D4", "height": 1}}
    fight = field(volley, imp="F4", rat="F5", bat="B4", ghoul={"at": "F4", "tags": ["Undead"]}, props=mound)
    assert fight.refusal("hero", "it", "imp", "bat") == "requires"
    assert (fight.use("hero", "it", "imp", "rat")["imp"]["hp"], fight["rat"]["hp"]) == (45, 50)


def test_the_card_after_a_charge_lights_those_passed_and_can_be_adjusted():
    rush = {"move": 3, "aim_after": True}
    charge = skill("Major", rush, HURT, check="Automatic", target="Wide 20 (Pick)", only="Target: Passed")
    fight = field(charge, imp="E4", rat="H8").send({"do": "use", "unit": "hero", "action": "it", "square": "E4"})
    card = fight.card(player("hero"), unit="hero", action="targets")
    assert [mark.square for mark in card.marks if mark.kind == "area"] == ["E4"]
    fight.do("answer", prompt=fight.state.flow.prompts[0].id, choose="targets", adjust={"damage": 2})
    assert (fight["imp"]["hp"], fight["rat"]["hp"]) == (43, 50)


@pytest.mark.parametrize(
    ("flight", "hp", "asked"), [([], 45, True), ([{"status": "Flying", "until": "action"}], 50, False)]
)
def test_flying_for_one_move_clears_terrain_and_hinder_and_then_ends(flight, hp, asked):
    coals = {"coals": {"kind": "Terrain", "at": "D5", "trigger": "Touch", "effects": [HURT]}}
    fight = field(skill("Move", *flight, {"move": 2}), orc="D4", props=coals)
    fight.send({"do": "use", "unit": "hero", "action": "it", "path": ["D5", "D6"]})
    assert ("orc" in fight.asked) == asked
    for prompt in fight.state.flow.prompts:
        fight.send({"do": "answer", "prompt": prompt.id, "choose": "pass"})
    assert (fight["hero"]["at"], fight["hero"]["hp"], fight.has("hero")) == ("D6", hp, [])


STEP = {"move": 1, "type": "safe"}


@pytest.mark.parametrize(
    ("effects", "along", "square"),
    [
        ([{"move": 2}, STEP], [], "D7"),
        ([{"move": 2}], ["hop"], "D3"),
        ([{"repeat": 1, "effects": [STEP]}, {"move": 2}], [], "D3"),
    ],
    ids=["second", "of an Action skill", "nested"],
)
def test_a_further_move_is_asked_about(effects, along, square):
    fight = field(skill("Move", *effects), hero={"knows": {"hop": skill("Action", STEP)}}, orc="A1")
    fight.send({"do": "use", "unit": "hero", "action": "it", "square": "D6", "along": along})
    (prompt,) = fight.view().prompts
    assert square in {mark.square for mark in prompt.card.marks if mark.act}


def test_an_attack_made_flying_gives_its_target_nothing():
    swoop = skill("Major", {"status": "Flying", "until": "action"}, HURT, tags=["Melee Attack"], **SURE)
    fight = field(swoop, orc="D4").use("hero", "it", "orc")
    assert (fight.has("hero"), fight.has("orc"), fight["orc"]["hp"]) == ([], [], 45)
