"""What a player can repeat for nothing tells them no secret."""

import json

import pytest

FREE = {"name": "Pry", "timing": "Instant", "check": "Automatic", "target": "Single", "range": 9, "repeatable": True}
NEAR = {"at": "A5", "hp": 9, "statuses": ["Hidden"]}
ECHO = {"on": "Acts", "until": "scene"}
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
    "a trigger": {"effects": [ECHO | {"to": "self", "effects": [{"fate": "Count(Scene: Opponent)"}]}]},
}


def twins(new_group, skill, fighting):
    unit = {"name": "Kit", "side": "party", "hp": 30, "initiative": 9, "skills": ["pry"]}
    file = json.dumps({"entaku": "log-horizon-character", "unit": unit, "skills": {"pry": skill}})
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
    for _ in range(1 if fighting else 2):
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
