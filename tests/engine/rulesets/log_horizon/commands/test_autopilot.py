from tests.engine.rulesets.log_horizon.bots.table import enemy, hero
from tests.engine.rulesets.log_horizon.rules.table import Fight, player, skill

AUTO = {"do": "auto"}


def paused():
    fight = Fight(troll=enemy("A1"), hero=hero(), mate=hero(initiative=1)).do("set", unit="mate", hate=3)
    before = fight.state
    fight.send(AUTO)
    return fight, before


def answer_until_none(fight, viewer):
    while prompts := fight.state.flow.prompts:
        fight.send({"do": "answer", "prompt": prompts[0].id}, viewer)


def test_it_waits_for_the_players_goes_on_when_they_answer_and_one_undo_takes_it_all_back():
    fight, before = paused()
    assert fight.state.round.active == "troll" and set(fight.asked) <= {"hero", "mate"} and fight.asked
    answer_until_none(fight, player("hero", "mate"))
    assert (fight["mate"]["hp"], fight.state.round.active, fight.state.round.piloted) == (40, "hero", "")
    assert fight.send({"do": "undo"}).state == before


def test_abandoning_takes_the_turn_back_from_it():
    fight, _ = paused()
    fight.send({"do": "abandon"})
    assert (fight.state.round.active, fight.state.round.piloted) == ("troll", "")


def test_a_player_hands_over_only_their_own_turn():
    fight = Fight(troll=enemy(), hero=hero(skills=["slam"]))
    assert fight.denied(AUTO, player("hero")).code == "not_your_unit"
    assert fight.denied(AUTO | {"unit": "troll"}, player("hero")).code == "not_your_unit"
    assert fight.denied(AUTO | {"unit": "hero"}, player("hero")).code == "not_your_turn"
    assert fight.end_turns("troll").send(AUTO, player("hero"))["troll"]["hp"] == 30


def test_it_plays_only_the_rest_of_a_turn():
    fight = Fight(troll=enemy("A1"), hero=hero("C1")).use("troll", "run", square="A2").do("auto")
    assert (fight["troll"]["at"], fight["hero"]["hp"], fight.state.round.active) == ("A2", 60, "hero")


def test_it_needs_a_fight_and_ends_a_setup_with_nothing_in_it():
    fight = Fight(start=False, troll=enemy("A1", skills=[], tactic="hold"), hero=hero())
    assert fight.refused("auto") == "no_fight"
    assert fight.send({"do": "start"}).send(AUTO).state.round.active == "hero"


def test_out_of_turn_it_answers_the_units_prompt():
    fight = Fight(start=False, troll=enemy(knows={"shell": skill("Setup", {"status": "Barrier: 9"})}), hero=hero())
    fight.send({"do": "start"}).send(AUTO)
    assert (fight.has("troll"), list(fight.asked), fight["hero"]["hp"]) == (["Barrier: 9"], ["hero"], 60)


def test_forcing_it_overrules_nothing():
    fight = Fight(troll=enemy("A1"), hero=hero("H8")).send(AUTO, force=True)
    assert not any("overrules" in line for line in fight.log())


def test_it_answers_what_is_asked_as_the_fight_starts():
    call = skill("Constant", {"on": "Scene Start", "effects": [{"summon": "granary_rat"}]})
    fight = Fight(start=False, hero=hero(), troll=enemy("C3", knows={"call": call}))
    fight.send({"do": "start"})
    assert fight.state.flow.prompts[0].unit == "troll"
    fight.send(AUTO | {"unit": "troll"})
    assert (len(fight.state.units), fight.state.round.number) == (3, 1)
