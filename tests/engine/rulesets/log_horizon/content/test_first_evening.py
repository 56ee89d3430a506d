"""The shipped scenario is played by its cues, and is whole in Japanese."""

import re
import tomllib
from random import Random

import pytest

from engine.core.dice import Dice
from engine.core.registry import find
from engine.core.ruleset import Context, Query
from engine.core.viewer import GM
from engine.formats.folders import on_disk
from engine.formats.scenario import overlaid, read_scenario
from engine.rulesets.log_horizon.campaign.characters.powers import handed_out
from engine.rulesets.log_horizon.views.campaign.shop import stock
from engine.table import chapters, commands

RULESET = find("log-horizon")
FOLDER = RULESET.scenarios / "first_evening"
WORDS = {"name", "text", "label", "gm_notes", "opening", "title", "topic", "outcome", "summary", "rows"}
JAPANESE = re.compile("[ぁ-ヿ一-鿿]")
PICKS = {
    "brannoc": ["rimshot", "set_the_shield", "road_legs"],
    "maren": ["mending_light", "dawn_spear", "road_legs"],
    "jet": ["between_the_ribs", "nightshade_edge", "road_legs"],
    "noor": ["cinder_bloom", "icicle_dart", "road_legs"],
}


class Evening:
    def __init__(self, language=""):
        scenario = read_scenario(on_disk(FOLDER), language)
        self.library, self.random, self.seq, self.events = scenario.library, Random(1), 0, []
        self.table = chapters.begun(chapters.table_of(scenario, {}), self.context())

    @property
    def state(self):
        return self.table.live_state

    @property
    def lit(self):
        return self.table.scenes[self.table.live].notebook.upcoming

    def context(self):
        self.seq += 1
        return Context(GM, Dice(self.random), self.seq, library=self.library)

    def do(self, do, **fields):
        self.table = commands.apply(self.table, {"do": do} | fields, context := self.context())
        self.events += context.events

    def settle(self):
        while RULESET.prompts(self.state):
            self.do("proceed")

    def fight(self):
        pilot = RULESET.autopilot
        while not RULESET.outcome(self.state):
            unit = RULESET.to_act(self.state)[0]
            command = unit and pilot.command(self.state, unit, pilot.knowledge(self.state, unit), self.library)
            self.do(**command or {"do": "proceed"})
        self.settle()
        return RULESET.outcome(self.state), self.state.round.number

    def go_to(self, name):
        self.do("bring_party", id=next(key for key, scene in self.table.scenes.items() if scene.name == name))


@pytest.mark.parametrize("language", ["", "ja"])
def test_it_plays_by_its_cues_from_pre_play_to_rank_up(language):
    evening, fights, stages = Evening(language), [], []
    for number, key in enumerate(evening.table.scenes):
        if number:
            evening.do("bring_party", id=key)
        while evening.lit:
            cue = evening.lit[0]
            evening.do("fire_cue", id=cue.id)
            stages.append(evening.state.session.stage)
            if cue.do == "start":
                assert len(handed_out(evening.state)) == len(fights), "only the whistle is brought to the tower"
                fights += [("party", 0) if language else evening.fight()]
                evening.do("end_fight")
            if cue.do == "open_inquiry":
                evening.do("gather", unit="noor", attribute="knowledge", topic=cue.command["topic"])
            if cue.do == "give_tickets":
                for unit, skills in PICKS.items():
                    evening.do("rank_up", unit=unit, skills=skills)
            evening.settle()
    assert [outcome for outcome, _ in fights] == ["party", "party"]
    assert list(dict.fromkeys(stages))[:6] == ["Pre-Play", "Opening", "Middle", "Climax", "Ending", "After Play"]
    assert [member.rank for member in evening.state.party] == [2, 2, 2, 2]
    assert evening.state.session.gold > 200 and len(evening.state.session.loot) == 2


def test_no_shop_lists_its_rewards():
    evening = Evening()
    wares = dict(stock(evening.state, Query(GM, "shop", {}, evening.library), "", "", 5, magic=True))
    assert "backpack" in wares
    assert evening.library["items"].keys() - wares.keys() == {"eel_pie", "brass_feather"} == {*evening.library["items"]}


def test_the_bell_and_the_pool_tell_on_the_heron_alone():
    evening = Evening()
    evening.go_to("The Lantern Room")
    evening.do("place", unit="jet", at="C6")
    evening.do("use", unit="jet", action="prop:bell")
    evening.settle()
    dazed = [unit.id for unit in evening.state.units.values() if unit.holds("Dazed") and unit.holds("Staggered")]
    assert dazed == ["heron"]

    def loss():
        before = evening.state.units["heron"].hp
        evening.do("by_hand", unit="heron", damage="20", type="physical")
        return before - evening.state.units["heron"].hp

    guarded = loss()
    evening.do("set", unit="cage_a", hp=0)
    assert loss() == guarded + 2
    evening.do("place", unit="heron", at="F5")
    assert loss() == guarded + 2 + 4


def _texts(value, key=""):
    if isinstance(value, dict):
        # A sub class is one of the game's own words, which the table translates.
        return [text for name, inner in value.items() if name != "career" for text in _texts(inner, name)]
    if isinstance(value, list):
        return [text for inner in value for text in _texts(inner, key)]
    return [value] if key in WORDS else []


def test_the_japanese_has_every_text_in_its_place():
    files = [file for file in FOLDER.rglob("*.toml") if ".ja." not in file.name]
    assert len(files) == 12
    for file in files:
        english, words = (tomllib.loads(one.read_text("utf-8")) for one in (file, file.with_suffix(".ja.toml")))
        japanese = _texts(overlaid(english, words))
        assert len(japanese) == len(_texts(english)) == len(_texts(words)), file.name
        assert [text for text in japanese if not JAPANESE.search(text)] == []


def test_the_lit_cue_follows_the_gm():
    evening = Evening()

    def lit():
        return [cue.do for cue in evening.lit]

    evening.do("begin_game")
    assert lit() == ["give_handout"]
    evening.do("fire_cue", id="3")
    assert lit() == ["end_phase"]
    evening.do("fire_cue", id="4")
    assert lit() == []


@pytest.mark.parametrize(("branch", "gold"), [("A", 200), ("B", 100), ("C", 100)])
def test_the_lit_cues_tell_one_ending_and_pay_once(branch, gold):
    evening, played = Evening(), []
    evening.do("begin_game")
    evening.do("end_phase")
    evening.do("end_phase")
    for scene in ("The Heartstone", "Morning"):
        evening.go_to(scene)
        forks = []
        while lit := evening.lit:
            forks += [[cue.branch for cue in lit]] * (len(lit) > 1)
            played.append(next(cue for cue in lit if cue.branch in ("", branch)))
            evening.do("fire_cue", id=played[-1].id)
        assert forks == [["A", "B", "C"]]
    assert {cue.label[:2] for cue in played if cue.branch} == {f"{branch}:"}
    assert evening.state.session.gold == gold
