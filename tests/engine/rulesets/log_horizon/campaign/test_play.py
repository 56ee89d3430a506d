import pytest

from engine.core.errors import Refusal
from engine.rulesets.log_horizon.campaign.play import random_tables


def into(group, stage, **begin):
    group.do("begin_game", **begin)
    while group.state.session.stage != stage:
        group.do("end_phase")


def roll(group, *dice, by="ann"):
    """Answer the open prompt by rolling, and pass whatever follows."""
    log = group.do("answer", by=by, prompt=group.state.flow.prompts[0].id, dice=dice)
    while group.state.flow.prompts and group.state.flow.prompts[0].default != "roll":
        log += "\n" + group.do("proceed")
    return log


def test_the_end_of_a_phase_gives_a_fate_point(group):
    group.do("end_phase")
    assert group["hild"].fate == 1


def test_a_game_runs_through_its_phases_in_order(group):
    group.do("begin_game")
    seen = []
    for _ in range(6):
        group.do("end_phase")
        seen.append((group.state.session.stage, group["hild"].fate))
    assert seen == [("Opening", 0), ("Middle", 1), ("Climax", 2), ("Ending", 3), ("After Play", 0), ("", 0)]


@pytest.mark.parametrize(
    ("difficulty", "fate", "gm_fate"),
    [("very easy", 2, 0), ("Easy", 1, 0), ("Normal", 0, 0), ("Hard", 0, 2), ("Very Hard", 0, 4)],
)
def test_a_scenarios_difficulty_deals_fate(group, difficulty, fate, gm_fate):
    group.ready("Bard", by="bo")
    into(group, "Opening", difficulty=difficulty)
    assert (group["hild"].fate, group.state.gm_fate) == (fate, gm_fate)


def test_after_play_restores_hp_and_removes_fatigue(group):
    full = group["hild"].hp
    into(group, "Ending")
    group.do("give", unit="hild", status="Fatigue: 200")
    group.do("end_phase")
    assert (group["hild"].hp, group["hild"].statuses) == (full, ())


def test_each_timing_between_fights_is_open_only_at_its_time(new_group):
    timings = ("Pre-Play", "Interlude", "Rest Time")
    skills = {name: {"timing": name, "effects": [{"status": "Flying"}]} for name in timings}
    group = new_group(units={"hero": {"side": "party", "at": "A1", "hp": 9, "skills": list(timings)}}, skills=skills)

    def usable():
        for name in timings:
            try:
                group.do("use", unit="hero", action=name)
            except Refusal:
                continue
            yield name

    group.do("begin_game")
    assert list(usable()) == ["Pre-Play", "Rest Time"]
    group.do("end_phase")
    assert list(usable()) == []
    group.do("end_scene")
    assert list(usable()) == ["Interlude"]
    group.do("next_scene")
    group.do("rest")
    assert list(usable()) == ["Rest Time"]


def test_the_party_can_rest_in_an_interlude_without_ending_it(group):
    into(group, "Middle")
    group.do("rest")
    assert group.state.session.timings == {"Interlude", "Rest Time"}
    group.do("rest", resting=False)
    assert group.state.session.timings == {"Interlude"}


def test_ending_a_phase_in_an_interlude_does_not_end_the_scene_again(group):
    into(group, "Opening")
    group.do("set", unit="hild", hp=10)
    group.do("end_scene", recover=5)
    group.do("give", unit="hild", status="Barrier: 4")
    group.do("end_phase")
    assert (group["hild"].hp, group["hild"].holds("Barrier"), group["hild"].fate) == (15, True, 1)


def test_starter_skills_work_between_the_fights(group):
    group.ready("Bard", by="bo")
    for skill in ("parting_blessing", "pot_on_the_fire", "old_campaigner", "nose_for_gold"):
        group.do("grant", kind="skills", entry=skill, unit="lark")
    group.do("begin_game")
    group.do("use", by="bo", unit="lark", action="parting_blessing", targets=["hild"])
    assert group["hild"].fate == 1
    group.do("end_phase")
    group.do("exhaust", table="Stamina", units=["hild", "lark"], dice=[5, 1])
    assert group.refused("use", by="bo", unit="lark", action="pot_on_the_fire", targets=["hild"])
    group.do("end_scene")
    group.do("use", by="bo", unit="lark", action="pot_on_the_fire", targets=["hild"])
    assert ([str(status) for status in group["hild"].statuses], group["lark"].statuses) == (["Fatigue: 5"], ())
    group.do("roll_treasure", unit="lark", dice=[1, 1])
    assert group.state.session.gold == 40


def test_a_limit_for_each_scenario_comes_back_in_the_next_game(new_group):
    skills = {"wish": {"timing": "Refer", "limit": "1/scenario"}}
    group = new_group(units={"hero": {"side": "party", "at": "A1", "hp": 9, "skills": ["wish"]}}, skills=skills)
    into(group, "Opening")
    group.do("use", unit="hero", action="wish")
    group.do("end_phase")
    assert group.refused("use", unit="hero", action="wish")
    for _ in range(3):
        group.do("end_phase")
    into(group, "Opening")
    group.do("use", unit="hero", action="wish")


def test_a_fight_in_the_middle_phase_is_an_event(group):
    into(group, "Middle")
    group.do("start")
    group.do("end_phase")
    assert (group.state.session.events, group.state.fighting) == (1, False)


@pytest.mark.parametrize(
    "do",
    ["begin_game", "end_phase", "next_scene", "rest", "set_session", "give_tickets", "roll_treasure", "open_inquiry"],
)
def test_only_the_gm_moves_the_game_on(group, do):
    assert group.refused(do, by="ann") == "gm_only"


def test_an_asked_check_has_to_exceed_its_difficulty(group):
    group.do("ask_check", units=["hild"], attribute="athletics", difficulty=9)
    assert "Fail" in roll(group, 3, 4)
    group.do("ask_check", units=["hild"], attribute="athletics", difficulty=9, sub_class="blacksmith")
    assert "Success" in roll(group, 3, 4)


def test_only_the_chosen_players_are_asked_and_all_at_once(group):
    group.ready("Sorcerer", by="bo")
    group.do("create_character", **{"class": "Monk"}, race="Elf", name="Idle")
    group.do("set", unit="ysolde", fate=1)
    group.do("ask_check", units=["hild", "ysolde"], attribute="perception")
    assert [prompt.unit for prompt in group.state.flow.prompts] == ["hild", "ysolde"]
    group.do("answer", by="bo", prompt=group.state.flow.prompts[1].id, choose="fate_die", dice=[1, 2, 3])
    assert [prompt.unit for prompt in group.state.flow.prompts] == ["hild"]
    roll(group, 2, 3)
    assert (group.state.flow.steps, group["ysolde"].fate) == ((), 0)


def test_a_tie_in_an_opposed_check_goes_to_the_defender(new_group):
    group = new_group(units={"guard": {"at": "H8", "hp": 5, "perception": 7}})
    group.ready()
    group.do("ask_check", units=["hild"], attribute="negotiation", against="guard", against_attribute="perception")
    lost = roll(group, 3, 4)
    group.do("ask_check", units=["hild"], attribute="negotiation", against="guard", against_attribute="perception")
    won = roll(group, 4, 4)
    assert lost.splitlines()[-1] != won.splitlines()[-1]


@pytest.mark.parametrize("reading", ["english", "japanese"])
@pytest.mark.parametrize(("dice", "result"), [((3, 4), "Failure"), ((4, 4), "Success")])
def test_a_check_is_opposed_by_someone_with_no_sheet(new_group, reading, dice, result):
    group = new_group(options={"reading": reading})
    group.ready()
    ask = {"units": ["hild"], "attribute": "negotiation", "against": "Miller", "against_roll": "２+2d6"}
    assert "Miller +2 = 7" in group.do("ask_check", dice=[2, 3], **ask)
    assert result in roll(group, *dice)
    assert "Critical" in group.do("ask_check", dice=[6, 6], **ask)
    assert not group.state.flow.prompts


def test_the_gm_may_answer_gather_information_aloud(group):
    group.do("open_inquiry", units=["hild"], topic="The beast", findings=[{"difficulty": 6}])
    assert "Nothing new" not in group.do("gather", by="ann", unit="hild", attribute="knowledge", dice=[2, 3])
    assert group.state.session.inquiries[0].units == ()


def test_gather_information_tells_only_what_the_roll_beats(group):
    findings = [{"difficulty": 6, "text": "It nests in the mill."}, {"difficulty": 11, "text": "It fears bells."}]
    group.do("add_tie", by="ann", unit="hild", kind="connections", name="Miller")
    group.do("open_inquiry", units=["hild"], topic="The beast", findings=findings, connection_bonus=2)
    assert "mill." not in repr((group.open("gather", by="ann", unit="hild"), group.log("ann")))
    log = group.do("gather", by="ann", unit="hild", attribute="negotiation", connection="Miller", dice=[2, 3])
    assert ("nests" in log, "bells" in log) == (True, False)
    assert group.refused("gather", by="ann", unit="hild", attribute="knowledge") == "no_inquiry"


def test_a_scenario_action_gives_its_bonus_to_the_sub_class_and_ends_with_the_game(group):
    group.ready("Sorcerer", by="bo")
    into(group, "Ending")
    action = {"name": "Mend the Gate", "attribute": "operate", "difficulty": 10, "outcome": "The gate holds."}
    group.do("hand_out", units=["hild", "ysolde"], sub_class="Blacksmith", bonus=4, **action)
    for unit, seat, holds in (("hild", "ann", True), ("ysolde", "bo", False)):
        group.do("use", by=seat, unit=unit, action="mend_the_gate")
        assert ("The gate holds." in roll(group, 3, 4, by=seat)) == holds
    group.do("end_phase")
    assert not group["hild"].skill_rank("mend_the_gate")


def test_an_ex_power_can_be_for_one_sub_class_only(group):
    group.do("hand_out", units=["hild"], kind="EX Power", skill="catch_your_breath", sub_class="Chef", only=True)
    assert group.refused("use", by="ann", unit="hild", action=group["hild"].skills[-1][0])


def test_an_ex_power_can_cost_fate(group):
    group.do("hand_out", units=["hild"], kind="EX Power", name="Last Stand", cost="Fate 2")
    assert group.refused("use", by="ann", unit="hild", action="last_stand")
    group.do("set", unit="hild", fate=3)
    group.do("use", by="ann", unit="hild", action="last_stand")
    assert group["hild"].fate == 1


def test_exhaustion_is_applied_to_the_sheet(group):
    group.do("set", unit="hild", fate=3)
    hp, gold = group["hild"].hp, group["hild"].gold
    for table in ("Stamina", "Energy", "Item", "Money"):
        group.do("exhaust", table=table, units=["hild"], dice=[2])
    hild = group["hild"]
    assert (hp - hild.hp, hild.fate, hild.inventory, gold - hild.gold) == (8, 2, ("adventurers_set",), 15)


def test_the_exhaustion_counter_adds_to_the_roll(group):
    group.do("set_session", exhaustion_counter=2)
    assert "Fatigue 18" in group.do("exhaust", table="Stamina", units=["hild"], dice=[4])


def test_past_rank_ten_exhaustion_uses_the_gms_table(group):
    assert "the GM names the loss" in group.do("exhaust", table="Stamina", units=["hild"], rank=11, dice=[1])
    assert group["hild"].statuses == ()
    group.do("save_table", name="High stamina", exhaustion="Stamina", rows="1-5: [Fatigue 25]\n6+: [疲労:40] [Gold 5]")
    group.do("exhaust", table="Stamina", units=["hild"], rank=11, dice=[6], modifier=3)
    assert (str(group["hild"].statuses[0]), group["hild"].gold) == ("Fatigue: 40", 15)


@pytest.mark.parametrize(
    ("text", "dice", "result"),
    [
        ("PCT1", [3], "Fatigue 10 3"),
        ("pct6+2", [6], "Fatigue 40 8"),
        ("ＰＣＴ３－１　weary", [1], "No loss 0"),
        ("PCT1 + 2 - 1 weary", [1], "Fatigue 8 2"),
        ("x2 CCT1", [1, 6], "Lose 35 G 6"),
        ("ECT6$7", [], "Lose 3 Fate 7"),
        ("GCT2+1+2", [1], "Consumables lost: 2 4"),
        ("CCT10", [2], "Lose 35 G 2"),
        ("CCT11", [2], "writes a random table for it. 2"),
        ("CTRS1", [1, 1], "39 G 7"),
        ("CTRS10+1", [6, 6], "294 G 63"),
        ("CTRS8$", [], "178 G 47"),
        ("CTRS+47", [], "178 G 47"),
        ("CTRS15+1", [6, 6], "Off the table: the GM names the value. 88"),
        ("TRS1+2", [1, 1], "2D 9"),
    ],
)
def test_the_tables_work_in_chat(group, text, dice, result):
    assert group.do("say", by="bo", text=text, dice=dice).endswith(result)


def test_exhaustion_typed_as_a_character_is_applied(group):
    group.do("say", by="ann", text="CCT1", dice=[1])
    assert group["hild"].gold == 10


def test_a_secret_table_roll_reaches_only_the_gm(group):
    group.do("say", by="ann", text="SCTRS1", dice=[1, 1])
    assert ("39 G" in group.log("gm"), "39 G" in group.log("bo")) == (True, False)


@pytest.mark.parametrize("text", ["sect", "ect and so on", "PCTs are cruel"])
def test_talk_is_not_taken_for_a_table(group, text):
    assert text in group.do("say", by="ann", text=text)


def test_a_random_table_is_rolled_from_the_library_or_in_chat(group):
    group.do("save_table", name="Weather", rows="Rain\nFog\nSun", command="sky")
    assert "Fog" in group.do("roll_table", entry="weather", dice=[2])
    assert "Sun" in group.do("say", by="ann", text="SKY+5", dice=[1])
    group.do("roll_table", entry="weather", secret=True, dice=[1])
    assert group.log("ann") == ""
    assert ("Rain" in group.do("say", text="Ssky", dice=[1]), group.log("ann")) == (True, "GM: (a secret roll)")
    with pytest.raises(Refusal, match="already rolls Weather"):
        group.do("save_table", name="Stars", rows="Few", command="SKY")


def test_a_table_with_losses_is_offered_beside_the_exhaustion_tables(group):
    group.do("save_table", name="Weather", rows="Rain\nFog")
    group.do("save_table", name="Swamp", rows="Dry ground\nLeeches [Fatigue 6]")
    assert list(group.open("exhaustion").data["own"]) == ["swamp"]
    group.do("roll_table", entry="swamp", units=["hild"], dice=[2])
    assert str(group["hild"].statuses[0]) == "Fatigue: 6"


@pytest.mark.parametrize(
    "rows",
    [
        "1-2: Rain\n3: Fog\n4-6: Sun",
        "\ufeff１～２：Rain\r\n\r\n３：Fog\r\n４～６：Sun\r\n",
        "Roll\tWeather\n1–2\tRain\n3\tFog\n4–6\tSun",
        "4-6,Sun\n1-2,Rain\n3,Fog",
        "# Weather\n\n```\n| Roll | Sky |\n|:--|---|\n| 1-2 | Rain |\n| 3 | Fog |\n| 4-6 | Sun |\n```",
        'Weather\nby the coast\nin spring\n"Roll","Sky",\n"1-2","Rain",\n,,\n3,"Fog",\n"4-6",Sun,',
        "1 - 2 Rain\n3 Fog\n4 - 6 Sun",
    ],
)
def test_rows_are_read_as_people_type_them(rows):
    found, dice = random_tables.checked(random_tables.RandomTable(rows=rows))
    assert ([tuple(row) for row in found], dice) == ([(1, 2, "Rain"), (3, 3, "Fog"), (4, 6, "Sun")], (1, 6))


def test_quotes_and_dashes_that_belong_to_a_row_stay():
    found, _ = random_tables.checked(random_tables.RandomTable(rows='1: "Halt!" cries a guard\n2: -\n3,"Fog, thick"'))
    assert [row.text for row in found] == ['"Halt!" cries a guard', "-", "Fog, thick"]


def test_a_row_that_opens_with_a_count_is_not_numbered():
    found, _ = random_tables.checked(random_tables.RandomTable(rows="3 goblins\nA wolf\n2 rats"))
    assert [row.text for row in found] == ["3 goblins", "A wolf", "2 rats"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"rows": "1-3: a\n3-6: b"}, "Two rows have the number 3"),
        ({"rows": "1-2: a\n4-6: b"}, "No row has the number 3"),
        ({"rows": "1: a\n2: b\nc\n4: d"}, "no number: c"),
        ({"rows": "a\nb", "roll": "lots"}, "is not dice"),
        ({"rows": ""}, "from 1 to"),
    ],
)
def test_a_faulty_table_is_refused_with_its_cause(group, fields, cause):
    with pytest.raises(Refusal, match=cause):
        group.do("save_table", name="Bad", **fields)
