"""What a player can repeat for nothing tells them no secret."""

import json

import pytest

FREE = {"name": "Pry", "timing": "Instant", "check": "Automatic", "target": "Single", "range": 9, "repeatable": True}
NEAR = {"at": "A5", "hp": 9, "statuses": ["Hidden"]}
ECHO = {"on": "Acts", "until": "scene"}
ON_IT, BOON = ECHO | {"on": "Targeted"}, {"fate": 1, "to": "opponents"}
GUESSES = {
    "damage": {"effects": [{"damage": "Target HP / 1000", "type": "direct"}]},
    "a rating": {"effects": [{"status": "Barrier: Target HP", "to": "self"}]},
    "a rider": {"effects": [{"fate": 1, "to": "self", "when": "Target HP > 40000"}]},
    "a target's condition": {"only": "Target HP > 40000", "effects": [{"status": "Dazed"}]},
    "a count": {"effects": [{"fate": "Count(Scene: Opponent)", "to": "self"}]},
    "a prop's tag": {"effects": [{"fate": 1, "to": "self", "when": "Scene: Trap"}]},
    "a roll": {"check": "Basic (Perception)", "effects": [{"modify": "checks", "by": "Target HP", "to": "self"}]},
    "a lasting effect": {"effects": [{"tag": "Big", "only": "HP > 40000", "until": "scene"}]},
    "a trigger on the enemy": {"effects": [ECHO | {"on": "Targeted", "effects": [{"fate": "HP", "to": "opponents"}]}]},
    "a condition to end on": {"effects": [{"tag": "Wary", "to": "self", "during": "Scene: Trap"}]},
    "an enemy's condition to end on": {"effects": [{"tag": "Big", "during": "HP > 40000"}]},
    "the enemy's rider": {"effects": [ON_IT | {"effects": [BOON | {"when": "HP > 40000"}]}]},
    "the enemy's surroundings": {"effects": [ON_IT | {"effects": [BOON | {"when": "Scene: Trap"}]}]},
    "the enemy's own trigger": {"effects": [ON_IT | {"effects": [ON_IT | {"effects": [BOON | {"fate": "HP"}]}]}]},
    "a trigger": {"effects": [ECHO | {"to": "self", "effects": [{"fate": "Count(Scene: Opponent)"}]}]},
}
KIT = {"name": "Kit", "side": "party", "hp": 30, "initiative": 9, "skills": ["pry"]}


def twins(new_group, skill, fighting, *passive):
    skills = {"pry": skill} | ({"aura": {"timing": "Constant", "effects": passive}} if passive else {})
    file = json.dumps({"entaku": "log-horizon-character", "unit": KIT | {"skills": [*skills]}, "skills": skills})
    pit = {"pit": {"at": "H8", "detection": 12, "tags": ["Trap"]}}
    for hp, others, props in ((48271, {"lurker": NEAR}, pit), (500, {}, {})):
        group = new_group(units={"ogre": {"at": "B5", "hp": hp}} | others, props=props)
        group.do("bring_character", by="ann", file=file)
        if fighting:
            group.do("start")
        while group.state.flow.prompts:
            group.do("proceed")
        yield group


def learnt(group, do, **fields):
    group.game.source.seed(1)
    heard = [group.do(do, by="ann", dice=None, unit="kit", **fields)]
    while group.state.flow.prompts:
        heard.append(group.do("proceed", by="ann", dice=None))
    return heard, group.game.table.ruleset.report(group.state, group.viewer("ann"))


@pytest.mark.parametrize(("guess", "fighting"), [("damage", True), *((guess, False) for guess in list(GUESSES)[1:])])
def test_a_brought_skill_that_costs_nothing_learns_nothing(new_group, guess, fighting):
    one, other = twins(new_group, FREE | GUESSES[guess], fighting)
    use = {"action": "pry", "targets": ["ogre"]}
    for _ in range(1 if fighting else 3):
        assert learnt(one, "use", **use) == learnt(other, "use", **use)


@pytest.mark.parametrize("way", ["paid", "edited"])
def test_one_that_is_paid_for_or_that_the_gm_has_edited_reads_the_truth(new_group, way):
    group, _ = twins(new_group, FREE | GUESSES["damage"] | ({"cost": "Hate 1"} if way == "paid" else {}), True)
    if way == "edited":
        group.do("edit", skill="pry", fields={"text": "Allowed."})
    learnt(group, "use", action="pry", targets=["ogre"])
    assert group["ogre"].hp == 48271 - 48


@pytest.mark.parametrize(
    ("do", "fields"), [("check", {"attribute": "perception"}), ("say", {"text": "2D6+{Perception}"})]
)
def test_a_free_check_counts_nobody_unseen(new_group, do, fields):
    skill = {"timing": "Constant", "effects": [{"modify": "perception", "by": "Count(Scene: Opponent) x 100"}]}
    one, other = (learnt(group, do, **fields) for group in twins(new_group, skill, False))
    assert one == other
    assert "100" in "".join(one[0])


BIG = {"to": "opponents", "only": "HP > 40000"}
DAZES = {"effects": [{"status": "Dazed"}]}


@pytest.mark.parametrize(
    ("skill", "passive"),
    [
        ({}, {"on": "Targeted", "to": "opponents", "effects": [BOON | {"fate": "HP"}]}),
        ({}, BIG | {"on": "Targeted", "effects": [BOON]}),
        (DAZES, BIG | {"immune": "Dazed"}),
        (DAZES | {"target": "Self"}, {"immune": "Dazed", "when": "Scene: Trap"}),
        ({"check": "Perception vs Evasion"}, {"modify": "checks", "by": "Target HP", "to": "opponents"}),
        ({"effects": [{"damage": 1}]}, BIG | {"modify": "physical_defense", "by": 50}),
    ],
)
def test_a_brought_passive_learns_nothing_from_a_free_action(new_group, skill, passive):
    use = {"action": "pry", "targets": ["kit" if "target" in skill else "ogre"]}
    one, other = (learnt(group, "use", **use) for group in twins(new_group, FREE | skill, True, passive))
    assert one == other


def test_a_cost_that_the_skill_gives_back_buys_nothing(new_group):
    skill = FREE | {"cost": "Hate 1", "effects": [{"hate": -1, "to": "self"}, {"fate": "Target HP", "to": "self"}]}
    one, other = (learnt(group, "use", action="pry", targets=["ogre"]) for group in twins(new_group, skill, True))
    assert one == other


def test_a_brought_passive_holds_no_hp_to_a_secret(new_group):
    effects = [{"modify": "attack", "by": "Count(Scene: Opponent)"}, {"modify": "max_hp", "by": "0 - Attack x 5"}]
    skill, sent = {"timing": "Constant", "effects": effects}, []
    for group in twins(new_group, skill, False):
        again = group.do("import", by="ann", units={"kit": KIT}, skills={"pry": skill})
        sent.append((again, learnt(group, "set", hp=999), group.log("ann")))
    assert sent[0] == sent[1]


def test_a_trigger_that_outlasts_its_skill_learns_nothing(new_group):
    sent = []
    for group in twins(new_group, FREE | GUESSES["a trigger"], False):
        learnt(group, "use", action="pry", targets=["ogre"])
        group.do("import", by="ann", units={"kit": KIT}, skills={"pry": FREE})
        sent.append(learnt(group, "use", action="pry", targets=["ogre"]))
        assert group["kit"].fate
    assert sent[0] == sent[1]


def test_a_range_adjusted_by_hand_is_no_formula(new_group):
    group, _ = twins(new_group, FREE, False)
    use = {"by": "ann", "unit": "kit", "action": "pry", "targets": ["ogre"]}
    for adjust in ({"range": "18 - 9 x Count(Scene: Opponent)"}, {"target": "Wide Count(Scene: Opponent) (Pick)"}):
        assert group.refused("use", adjust=adjust, **use) == "invalid"
    group.do("use", adjust={"range": 9}, **use)


@pytest.mark.parametrize(
    "effect",
    [{"status": "Hidden", "to": "opponents", "only": "HP > 40000"}, {"ignore": "Hidden", "when": "Scene: Trap"}],
)
def test_a_file_that_would_hide_or_show_an_enemy_by_a_secret_needs_the_gms_leave(new_group, effect):
    records = {"units": {"kit": KIT}, "skills": {"pry": {"timing": "Constant", "effects": [effect]}}}
    group = new_group()
    assert group.refused("import", by="ann", **records) == "pries"
    group.do("import", by="ann", ask=True, **records)
    group.decide()
    assert "kit" in group.state.units


def test_a_brought_passive_counts_nobody_unseen_towards_starting_fate(new_group):
    skill = {"timing": "Constant", "effects": [{"modify": "starting_fate", "by": "Count(Scene: Opponent)"}]}
    for group in twins(new_group, skill, False):
        group.do("begin_game")
        assert group["kit"].fate == 1
