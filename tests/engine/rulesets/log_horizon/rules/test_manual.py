"""What the table cannot carry out is never silent, and is quick to do by hand."""

import json

import pytest

from engine.core.viewer import GM
from engine.core.words import plain
from tests.engine.rulesets.log_horizon.rules.table import HIT, MISS, Fight, attack, duel, player, skill
from tests.kit import bot
from tests.kit.checks import reloaded

ANA = player("guardian")
PLAIN = {"hp": 100, "physical_defense": 0, "hate_multiplier": 0, "fate": 0}
SWING = attack({"damage": 10})


def chips(fight, unit, viewer=GM):
    (token,) = (token for token in fight.view(viewer).tokens if token.face.id == unit)
    return {plain(chip.label): plain(chip.hint) for chip in token.chips}


def notes(card):
    return "\n".join(plain(note.label) for note in card.notes)


def ogres_turn(guardian=None, **knows):
    return Fight(guardian=PLAIN | (guardian or {}), monk=PLAIN, ogre=PLAIN | {"initiative": 99, "knows": knows})


def answer(fight, viewer=GM, dice=(), **fields):
    return fight.send({"do": "answer", "prompt": fight.state.flow.prompts[0].id} | fields, viewer, dice)


def from_the_log(fight, dialog, **more):
    """The card that a button of the last manual line opens."""
    *_, event = (event for _, events in fight.game.entries for event in events if event.code == "manual")
    facts = {name: value for name, value in event.data if name not in ("unit", "need")}
    units = [value for name, value in event.data if name == "unit"]
    return bot.dialog(fight.game, {"open": dialog, "suggest": True, "units": units} | facts | more, GM)


def test_an_effect_on_several_counts_shows_and_ends_by_itself():
    fight = duel({"damage": "9 + 1D"}, guardian=PLAIN, ogre=PLAIN)
    fight.do("give", units=["guardian", "monk"], name="War Drum", modify="damage", by="＋5", until="round")
    fight.do("give", units=["guardian"], name="War Drum", modify="damage", by=7, until="round")
    assert chips(fight, "monk", ANA) == {"War Drum": "Damage dealt +5. for this round"}
    assert reloaded(fight.game).state == fight.state
    assert fight.use("guardian", "it", "ogre", dice=[*HIT, 1])["ogre"]["hp"] == 83
    fight.end_turns("guardian", "monk", "ogre")
    assert chips(fight, "guardian") == chips(fight, "monk") == {}


@pytest.mark.parametrize("status", ["Rigor", "Flying", "Cancel (Flame): 5", "Barrier: 9"])
def test_a_status_for_a_time(status):
    fight = duel({"damage": 1}).do("give", unit="monk", status=status, until="turn")
    assert fight.has("monk") == [status]
    assert fight.end_turns("guardian").has("monk") == []


def test_a_modifier_for_one_use_leaves_nothing():
    fight = duel({"damage": "1D"}, ogre=PLAIN)
    fight.do("give", unit="guardian", name="Edge", text="Once.", modify="damage", by=5, until="once")
    assert fight.use("guardian", "it", "ogre", dice=[*HIT, 1])["ogre"]["hp"] == 94
    assert chips(fight, "guardian") == {}


@pytest.mark.parametrize(
    "fields",
    [{}, {"modify": "hit", "by": 1}, {"name": "A", "modify": "hit"}, {"name": "A", "until": "once"}],
)
def test_half_an_effect_is_refused(fields):
    assert duel({"damage": 1}).refused("give", unit="monk", **fields) == "invalid"


def test_only_the_gm_rules_and_an_enemys_modifier_is_secret():
    fight = duel({"damage": 1}).do("give", unit="ogre", name="Rage", modify="attack", by=37)
    assert "37" in chips(fight, "ogre")["Rage"]
    assert "37" not in f"{chips(fight, 'ogre', ANA)}{fight.log(ANA)}"
    fight.do("give", unit="guardian", name="Curse", text="No singing.")
    for command in ({"do": "give", "name": "A"}, {"do": "by_hand", "heal": 5}, {"do": "take", "status": "Curse"}):
        assert fight.denied(command | {"unit": "guardian"}, ANA).code == "gm_only"


def test_damage_healing_and_hate_by_hand():
    fight = Fight(guardian=PLAIN | {"magic_defense": 4}, monk=PLAIN | {"magic_defense": 0}, ogre={"initiative": 0})
    fight.do("give", unit="monk", status="Cancel (Flame): 10")
    fight.do("by_hand", units=["guardian", "monk"], damage="20+1D", type="magic", tags="Flame", dice=[3])
    fight.do("by_hand", unit="guardian", heal=5, hate=2)
    assert (fight["guardian"]["hp"], fight["monk"]["hp"], fight["guardian"]["hate"]) == (86, 87, 2)


@pytest.mark.parametrize(
    ("effect", "bearer", "lasts"),
    [
        ({"manual": "The target hums until the end of the round."}, "ogre", "for this round"),
        ({"manual": "あなたはこのメインプロセスの間、口笛を吹く。"}, "guardian", "for this turn"),
        ({"manual": "It hums while the bell rings."}, "ogre", "until it is removed"),
        ({"manual": "Humming.", "until": "scene", "to": "allies"}, "monk", "for the scene"),
    ],
)
def test_a_manual_text_that_lasts_leaves_a_chip(effect, bearer, lasts):
    fight = duel(effect, name="Hum").use("guardian", "it", "ogre", dice=HIT)
    held = {unit: chips(fight, unit, ANA) for unit in fight.state.units}
    assert {unit: found for unit, found in held.items() if found} == {bearer: {"Hum": f"{effect['manual']} {lasts}"}}
    assert chips(fight.send({"do": "take", "unit": bearer, "status": "Hum"}, ANA), bearer) == {}


def test_a_miss_leaves_no_chip_and_is_not_silent():
    fight = duel({"manual": "The target hums for the rest of the scene."}).use("guardian", "it", "ogre", dice=MISS)
    assert chips(fight, "ogre") == {}
    assert "if it holds on a miss" in fight.log()[-1]


def test_an_enemys_texts_are_secret_until_it_is_identified():
    hex_ = attack({"manual": "The target fears hats when it dodges, until the end of the scene."}, name="Hex")
    hide = skill("Constant", {"manual": "It takes no damage from hats."}, name="Hide")
    fight = ogres_turn({"knows": {"swing": SWING}}, hex=hex_, hide=hide).use("ogre", "hex", "guardian", dice=HIT)
    fight.end_turns("ogre")

    def shown(viewer):
        card = fight.card(viewer, unit="guardian", action="swing", targets=["ogre"])
        sheet = bot.dialog(fight.game, {"open": "sheet", "unit": "guardian"}, viewer)
        return ["hats" in str(part) for part in (chips(fight, "guardian", viewer), notes(card), sheet)]

    assert (shown(GM), shown(ANA)) == ([True] * 3, [False] * 3)
    fight.use("guardian", "swing", "ogre", dice=HIT, force=True)
    assert "Keep in mind ogre's Hide: It takes no damage from hats." in fight.log()
    assert "hats" not in f"{fight.log(ANA)}{fight.view(ANA).panels}"
    fight.do("give", unit="ogre", status="Identified")
    assert shown(ANA) == [True] * 3


def test_a_manual_constant_is_on_the_cards_that_it_may_bear_on():
    texts = {
        "a": "Your attacks ring.",
        "b": "You move sideways.",
        "c": "+1 to dodge on Sundays.",
        "d": "At Cleanup, nap.",
    }
    knows = {name: skill("Constant", {"manual": text}) for name, text in texts.items()}
    knows["e"] = skill("Constant", {"manual": "Your attacks glow.", "when": "CR 11"})
    fight = ogres_turn({"knows": knows | {"swing": SWING}}, swing2=SWING)

    def printed(card):
        return [name for name, text in (texts | {"e": "glow"}).items() if text in notes(card)]

    assert printed(fight.card(ANA, unit="guardian", action="swing")) == ["a"]
    assert printed(fight.card(ANA, unit="guardian", action="run")) == ["b"]
    fight.send({"do": "use", "unit": "ogre", "action": "swing2", "targets": ["guardian"]}, dice=HIT[:2])
    assert printed(fight.view(ANA).prompts[0].card) == ["c"]
    fight.do("abandon")
    while fight.state.round.number == 1:
        assert not any("nap" in line for line in fight.log())
        fight.end_turns(fight.state.round.active)
    assert any("nap" in line for line in fight.log())


def test_a_manual_reaction_opens_with_adjust_unfolded():
    ward = skill("Before Damage", {"manual": "Halve it."}, name="Ward", target="Single", range=9)
    fight = ogres_turn({"knows": {"ward": ward}}, swing=SWING).do("habit", unit="monk", auto_roll=True)
    fight.send({"do": "use", "unit": "ogre", "action": "swing", "targets": ["monk"]}, dice=HIT)
    prompt = fight.view(ANA).prompts[0].card
    assert "Ward · By hand: Halve it." in notes(prompt)
    card = fight.card(ANA, **json.loads(prompt.buttons[0].act))
    assert card.fields[0].name == "adjust.damage"
    fight.send(fight.card(ANA, **json.loads(card.draft), adjust={"damage": "-5"}).buttons[0].act, ANA)
    assert fight["monk"]["hp"] == 95


@pytest.mark.parametrize(
    ("text", "damage"),
    [
        ("Use when this enemy takes damage. It sulks.", 10),
        ("このエネミーが［戦闘不能］になった時に使う。灰が舞う。", 200),
    ],
)
def test_a_manual_refer_skill_is_offered_when_its_text_says(text, damage):
    fight = duel({"damage": damage}, ogre=PLAIN | {"knows": {"sulk": skill("Refer", {"manual": text})}})
    fight.use("guardian", "it", "ogre", dice=HIT, answers=[("ogre", "sulk")])
    assert f"For the GM to carry out: {text}" in fight.log()


def test_the_log_fills_in_each_card():
    text = "Deal [SR x 4 + 1D] direct damage. The target has -2 to dodge checks until the end of the round."
    fight = duel({"manual": text}, name="Sand", ogre=PLAIN).use("guardian", "it", "ogre", dice=HIT)
    assert fight.send(from_the_log(fight, "by_hand").buttons[0].act, dice=[2])["ogre"]["hp"] == 94
    fight.send(from_the_log(fight, "effect").buttons[0].act)
    assert chips(fight, "ogre")["Sand"] == f"Dodge Checks -2. {text} for this round"
    mark = from_the_log(fight, "move").marks[0]
    assert fight.send(mark.act)["ogre"]["at"] == mark.square


def test_the_gm_has_the_list_before_the_fight():
    knows = {"hum": skill("Constant", {"manual": "It hums."}), "swing": SWING}
    fight = Fight(start=False, guardian={}, ogre={"knows": knows})
    (button,) = fight.view().bar.controls
    assert plain(button.label) == "To run by hand: 1"
    assert "It hums." in str(bot.dialog(fight.game, json.loads(button.act), GM))
    assert Fight(start=False, guardian={}, ogre={}).view().bar.controls == ()


def test_a_reaction_prompt_says_what_it_does_and_counts_the_action_under_way():
    surge = skill("Damage Roll", {"bonus_damage": 5}, cost="Hate 2", name="Surge")
    fight = duel(guardian={"knows": {"it": attack({"damage": "1D"}, cost="Hate 3"), "surge": surge}, "fate": 0})
    fight.send({"do": "use", "unit": "guardian", "action": "it", "targets": ["ogre"]}, dice=HIT)
    told = notes(fight.view(ANA).prompts[0].card)
    assert "Surge: Adds 5 to the damage." in told
    assert "Hate 0 → 5" in told
    assert answer(fight, ANA, [1], choose="surge")["guardian"]["hate"] == 5


def test_the_forecast_counts_the_hate_that_a_failed_dodge_sheds():
    brace = skill("Before Damage", {"reduce_damage": 5}, cost="Hate 2")
    fight = ogres_turn({"knows": {"brace": brace}}, swing=SWING).do("set", unit="guardian", hate=4)
    fight.send({"do": "use", "unit": "ogre", "action": "swing", "targets": ["guardian"]}, dice=HIT[:2])
    assert "Hate 4 → 5" in notes(answer(fight, ANA, HIT[2:]).view(ANA).prompts[0].card)
    assert answer(fight, ANA, choose="brace").do("habit", unit="guardian")["guardian"]["hate"] == 5


def test_an_effect_from_the_log_spares_the_skills_other_text_and_ends_with_its_stance():
    texts = [{"manual": "At Cleanup, sneeze."}, {"manual": "Gain +2 to Hit Checks."}]
    knows = {"it": skill("Minor", *texts, tags=["Stance"]), "next": skill("Instant", {"tag": "Low"}, tags=["Stance"])}
    fight = duel(guardian={"knows": knows}).use("guardian", "it")
    fight.send(from_the_log(fight, "effect").buttons[0].act)
    assert chips(fight, "guardian") == {"it": "At Cleanup, sneeze. Hit Checks +2. for the scene"}
    assert list(chips(fight.use("guardian", "next"), "guardian")) == ["next"]


def test_damage_by_hand_names_nobody_unseen():
    fight = duel({"damage": 1}).do("give", unit="ogre", status="Hidden")
    fight.do("by_hand", units=["ogre", "monk"], heal=3)
    assert "By hand, for monk: Healing 3" in fight.log(ANA)
    assert not any("ogre" in line for line in fight.log(ANA))


def test_a_text_about_a_cure_comes_up_at_the_cure():
    text = "If that is removed, the target takes 9 direct damage."
    fight = duel({"status": "Rigor"}, {"manual": text}).use("guardian", "it", "ogre", dice=HIT)
    fight.do("cure", unit="ogre", status="Rigor", force=True, **{"with": "Minor"})
    assert f"Keep in mind ogre's it: {text}" in fight.log()
