import pytest

from engine.rulesets.log_horizon.model.session import Session

BEAST = {"topic": "The beast", "findings": [{"difficulty": 6, "text": "Mill"}, {"difficulty": 11, "text": "Bells"}]}


def save(group, command, **fields):
    group.do("save_cue", command=command, **fields)
    return group.game.table.scenes["1"].notebook.cues[-1].id


def fired(group):
    return group.game.table.scenes["1"].notebook.fired


@pytest.mark.parametrize(
    ("units", "asked"), [(["hild"], ["hild", "ysolde"]), ([], ["hild", "ysolde"]), (["gone"], ["hild", "ysolde"])]
)
def test_a_check_for_everyone_takes_in_whoever_joins_later(group, units, asked):
    cue = save(group, "ask_check", attribute="perception", difficulty="９", units=units)
    group.ready("Sorcerer", by="bo")
    group.do("fire_cue", id=cue)
    assert [prompt.unit for prompt in group.state.flow.prompts] == asked
    group.do("undo")
    assert (group.state.flow.prompts, fired(group)) == ((), ())


def test_a_cue_for_some_keeps_to_them_and_stays_fired_when_its_roll_is_changed(group):
    group.ready("Sorcerer", by="bo")
    cue = save(group, "exhaust", table="stamina", units=["ysolde"])
    assert "Hild" not in group.do("fire_cue", id=cue, dice=[1])
    group.do("amend_roll", faces=[6], dice=None)
    assert (group["ysolde"].holds("Fatigue"), group["hild"].holds("Fatigue"), fired(group)) == (True, False, (cue,))


def test_actions_and_treasure_are_fired(new_group):
    cues = [
        {"do": "begin_game"},
        {"do": "hand_out", "name": "Climb", "attribute": "athletics", "difficulty": 8},
        {"do": "roll_treasure", "value": 70, "unit": "gone"},
        {"do": "add_prize", "item": "bracers"},
    ]
    group = new_group(cues=cues)
    group.ready()
    for number in range(1, 5):
        group.do("fire_cue", id=str(number))
    session = group.state.session
    assert (session.stage, session.gold, len(session.loot)) == ("Pre-Play", 70, 1)
    assert group["hild"].skill_rank("climb")


def test_a_random_table_is_rolled_once_or_by_each(group):
    group.do("save_table", name="Sky", rows="Rain\nSun")
    once, each = save(group, "roll_table", entry="sky"), save(group, "roll_table", entry="sky", units=["hild"])
    group.ready("Sorcerer", by="bo")
    assert "Hild" not in group.do("fire_cue", id=once, dice=None)
    assert "Ysolde" in group.do("fire_cue", id=each, dice=None)


def test_topics_are_open_together_and_keep_what_was_found(group):
    beast = save(group, "open_inquiry", **BEAST)
    group.do("fire_cue", id=beast)
    group.do("open_inquiry", topic="The miller", units=["hild"], findings=[{"difficulty": 5, "text": "Debts"}])
    ask = {"by": "ann", "unit": "hild", "attribute": "negotiation", "dice": [3, 4]}
    assert "Debts" in group.do("gather", topic="the miller", **ask)
    assert "Mill" in group.do("gather", **ask)
    assert group.refused("gather", **ask | {"dice": ()}) == "no_inquiry"
    group.do("fire_cue", id=beast)
    assert "Nothing new" in group.do("gather", **ask)
    known = repr(group.open("topics", by="bo"))
    assert ("Mill" in known, "Debts" in known, "Bells" in known) == (True, True, False)
    assert "Bells" in repr(group.open("topics"))
    group.do("close_inquiry", topic="The miller")
    group.do("reset_scene", id="1")
    assert [(one.topic, one.found) for one in group.state.session.inquiries] == [("The miller", ("Debts",))]


def test_the_lone_topic_of_an_older_session_is_read():
    assert Session.model_validate({"inquiry": BEAST}).inquiries[0].findings[1].text == "Bells"
