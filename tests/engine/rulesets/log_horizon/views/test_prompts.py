"""What the cards of reactions and choices tell."""

from engine.core.words import plain
from tests.engine.rulesets.log_horizon.rules.table import Fight, attack, player, skill

BLOW = attack({"damage": 20, "type": "penetrating"}, check="Automatic")
WAYS = {"ask": "user", "effects": [{"heal": 3}, {"hate": -1}]}


def test_after_damage_a_pcs_hp_is_shown_and_an_enemys_is_not():
    mend = skill("After Damage", {"heal": 5}, target="Single", range=4, only="Target: Ally, Opponent")
    for target, shown in (("guardian", "40 / 60"), ("ogre", "")):
        knows = {"blow": BLOW}
        fight = Fight(guardian={"knows": knows}, monk={"knows": {"mend": mend}}, ogre={"initiative": 0})
        fight.send({"do": "use", "unit": "guardian", "action": "blow", "targets": [target]})
        while "monk" not in fight.asked or "mend" not in fight.asked["monk"]:
            fight.send({"do": "proceed"})
        (row,) = fight.view(player("monk")).prompts[0].card.rows
        assert plain(row.value) == shown


def test_a_card_says_what_a_rider_holds_and_what_a_ticked_action_skill_does():
    knows = {"it": skill("Minor", WAYS | {"when": "Fate 1"}), "flair": skill("Action", {"heal": 7})}
    card = Fight(guardian={"knows": knows}, ogre={"initiative": 0}).card(unit="guardian", action="it", along=["flair"])
    assert "Hate -1" in plain(card.toggles[0].aside)
    assert any("flair" in plain(note.label) and "7" in plain(note.label) for note in card.notes)


def test_a_choice_for_another_names_them():
    it = skill("Minor", WAYS, target="Single", range=4, check="Automatic")
    fight = Fight(guardian={"knows": {"it": it}}, monk={}, ogre={"initiative": 0})
    fight.send({"do": "use", "unit": "guardian", "action": "it", "targets": ["monk"]})
    assert plain(fight.view().prompts[0].card.title) == "Choose an effect for monk"


def test_a_manual_text_stands_above_the_fields_that_carry_it_out():
    it = attack({"damage": "2D"}, {"manual": "+3 in the rain."})
    fight = Fight(guardian={"knows": {"it": it}}, ogre={"initiative": 0})
    card = fight.card(unit="guardian", action="it", adjusting=True)
    assert "rain" in plain(card.instructions[0].label) and not any("rain" in plain(note.label) for note in card.notes)


def test_a_change_of_equipment_forecasts_the_style_and_the_figures():
    wall = skill("Constant", {"modify": "magic_defense", "by": 3}, tags=["Style"], requires="Equipped: Shield")
    shield = {"slot": "hand", "tags": ["Shield"], "physical_defense": 2}
    hero = {"side": "party", "at": "A1", "hp": 9, "initiative": 5, "inventory": ["shield"], "knows": {"wall": wall}}
    fight = Fight(items={"shield": shield}, hero=hero, ogre={"initiative": 0})
    card = fight.card(unit="hero", action="change_equipment", items=["shield"])
    rows = {plain(row.label): plain(row.value) for row in card.rows}
    assert rows == {"Style": "— → wall", "Physical Defense": "0 → 2", "Magic Defense": "0 → 3"}


def test_a_hate_forecast_says_when_a_choice_may_change_it():
    knows = {"it": skill("Minor", WAYS, cost="Hate 2"), "plain": skill("Minor", {"heal": 3}, cost="Hate 2")}
    fight = Fight(guardian={"knows": knows}, ogre={"initiative": 0})
    notes = [plain(fight.card(unit="guardian", action=action).notes[0].label) for action in knows]
    assert ["More may follow" in note for note in notes] == [True, False]


def test_a_sheet_says_which_style_is_active():
    knows = {name: skill("Constant", tags=["Style"]) for name in ("first", "second")}
    knows["wall"] = skill("Constant", tags=["Style"], requires="Equipped: Shield")
    fight = Fight(hero={"side": "party", "at": "A1", "hp": 9, "knows": knows}, ogre={})
    shown = [plain(held.block.lines[-1].value) for held in fight.card(open="sheet", unit="hero").data.skills]
    assert shown == ["The active one", "Another is active", "Inactive: its requirement is not met"]
