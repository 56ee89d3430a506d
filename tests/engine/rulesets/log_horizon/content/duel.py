"""Short plays of the class skills that turn on a condition or have a price, with what each must come to.

Every die shows 3. Everyone has 10 Attack and Magic Power, no defense, and 100 of 200 HP. A basic attack deals 13, and
`maul` 20. All hit with 15 against a dodge of 6, and the tie goes to the dodger.
"""

from types import SimpleNamespace

from engine.rulesets.log_horizon.content import starter
from tests.engine.rulesets.log_horizon.desk import Desk

_FIGHTER = {"hp": 200, "current": {"hp": 100}, "attack": 10, "magic": 10, "accuracy": "9+2D", "at": "B2"}
_SKILLS = {
    "maul": {"check": "Accuracy vs Evasion", "target": "Single", "range": 4, "effects": [{"damage": "17 + 1D"}]},
    "jab": {"tags": ["Melee Attack"], "target": "Single", "cost": "Hate 1", "effects": [{"damage": "Attack"}]},
    "mend": {"check": "Automatic", "target": "Single", "effects": [{"heal": "Recovery + 10"}]},
    "brace": {"timing": "Minor", "effects": [{"status": "Barrier: 5"}]},
    "pet": {"timing": "Minor", "tags": ["Servant Summon"], "effects": [{"modify": "magic", "by": 1}]},
}
_NIMBLE, _WHOLE, _DYING = {"evasion": "7+2D"}, {"current": {"hp": 200}}, {"current": {"hp": 5}}


class Duel(Desk):
    """`hero` knows the skill as `it`, and uses it whenever a prompt offers it: on `aim`, if it needs a target."""

    def __init__(self, skill, aim=None, hate=0, **changes):
        units = {
            name: _FIGHTER | {"side": side, "initiative": initiative, "skills": [*_SKILLS]} | changes.get(name, {})
            for name, side, initiative in (("hero", "party", 20), ("friend", "party", 10), ("foe", "enemy", 5))
        }
        units["hero"]["skills"].append("it")
        units["other"] = _FIGHTER | {"side": "enemy", "at": "C2"}
        super().__init__({"units": units, "skills": _SKILLS | {"it": starter()["skills"][skill]}})
        self.random, self.aim = SimpleNamespace(randint=lambda low, high: 3), aim
        self.began = {name: unit.hp for name, unit in self.state.units.items()}
        self._step("start")
        if hate:
            self._step("set", unit="hero", hate=hate)

    def play(self, script):
        """Each step is `round`, or a unit, its action, and its targets or squares. Turns end as they must."""
        for unit, *words in (step.split() for step in script.split(";") if step):
            number = self.state.round.number
            while self.state.round.number == number if unit == "round" else self.state.round.active != unit:
                self._step("end_turn", unit=self.state.round.active)
            if words:
                action = {"attack": "basic_weapon_attack", "zap": "basic_magic_attack"}.get(words[0], words[0])
                squares = {"square": words[1]} if words[1:] and words[1][0].isupper() else {}
                targets = [word for word in words[1:] if word in self.state.units]
                self._step("use", unit=unit, action=action, **squares, **({"targets": targets} if targets else {}))

    def shows(self, wanted):
        """A bare name is that unit's change of HP."""
        name, _, field = wanted.partition(".")
        unit = self.state.units[name]
        found = {"": unit.hp - self.began[name], "hate": unit.hate, "at": str(unit.at)}
        return (found | {"has": ", ".join(map(str, unit.statuses))})[field]

    def _step(self, do, **fields):
        self.do(do, **fields)
        while prompts := self.state.flow.prompts:
            prompt = next((prompt for prompt in prompts if "it" in prompt.choices), prompts[0])
            answer = {"choose": "move", "square": "B3"} if prompt.kind == "Move" else {}
            if "it" in prompt.choices:
                answer = {"choose": "it"} | ({"targets": [self.aim]} if self.aim else {})
            elif self.aim and "basic_weapon_attack" in prompt.choices:
                answer = {"choose": "basic_weapon_attack", "targets": [self.aim]}
            self.do("answer", prompt=prompt.id, **answer)


# The skill, the setting, the script, and what it must come to.
PLAYS = [
    ("dent_for_dent", {}, "hero it foe", {"foe": -25}),
    ("dent_for_dent", {"hero": _WHOLE}, "hero it foe", {"foe": -13}),
    ("thrown_gauntlet", {"aim": "foe", "hero": _NIMBLE}, "foe maul hero", {"hero": 0}),
    ("lend_the_shield", {"aim": "friend"}, "foe maul friend", {"friend": -13}),
    ("lend_the_shield", {"aim": "friend", "hero": {"physical_defense": 5}}, "foe maul hero", {"hero": -18}),
    ("weather_the_storm", {}, "hero it; foe maul hero", {"hero": 6 - 12}),
    ("wrist_cut", {}, "hero it foe; foe maul hero; round; foe maul friend", {"foe": -13, "hero": -14, "friend": -20}),
    ("rising_moon", {}, "hero attack foe; round; round; hero attack foe", {"foe": -13 - 17}),
    ("answer_for_that", {}, "foe maul friend", {"foe": -8, "hero.hate": 2}),
    ("answer_for_that", {}, "foe maul hero", {"foe": 0}),
    ("red_ink", {}, "hero attack foe", {"foe": -22, "hero": -5}),
    ("last_word", {}, "hero it foe", {"foe": -13}),
    ("last_word", {"foe": {"initiative": 30}}, "hero it foe", {"foe": -23}),
    ("begging_bowl", {"hero": {"evasion": "9+2D"}}, "foe maul hero", {"hero": 6}),
    ("drifting_feather_stance", {"hero": _NIMBLE}, "hero attack foe; foe maul hero", {"foe": -7, "hero": 0}),
    ("let_it_go", {"hate": 5}, "foe maul hero", {"hero": -8, "hero.hate": 2}),
    ("pilgrims_knock", {}, "hero it foe", {"foe": -16, "hero.has": "Barrier: 6"}),
    ("last_candle", {}, "hero mend friend", {"friend": 10}),
    ("last_candle", {"friend": _DYING}, "hero mend friend", {"friend": 15}),
    ("vow_of_peace", {}, "hero mend friend", {"friend": 16}),
    ("stern_sermon", {"foe": {"tags": ["Undead"]}}, "hero it B2 foe", {"foe": -16, "foe.has": "Staggered"}),
    ("stern_sermon", {}, "hero it B2 foe", {"foe": -16, "foe.has": ""}),
    ("nettle_coat", {"aim": "friend"}, "foe maul friend", {"foe": -5}),
    ("honeyed_wound", {}, "hero it foe; friend attack foe", {"foe": -29, "friend": 5, "hero": 0}),
    ("early_harvest", {"friend": {"statuses": ["Regen: 7"]}}, "hero it friend", {"friend": 14, "friend.has": ""}),
    ("hillside_lets_go", {"hero": {"at": "F2"}}, "hero it B2", {"other": -25, "friend": -25, "foe.has": "Rigor"}),
    ("sealing_slip", {}, "hero it foe; round; foe brace", {"foe": -19, "foe.has": "Barrier: 5"}),
    ("sweep_the_steps", {"aim": "friend"}, "round", {"friend.has": "Barrier: 6"}),
    ("crow_on_the_gate", {"hero": {"evasion": "6+2D"}}, "foe maul hero", {"hero": 0}),
    ("burn_the_charm", {"hero": {"statuses": ["Barrier: 30"]}}, "hero zap foe", {"foe": -29, "hero.has": ""}),
    ("close_the_account", {}, "hero it foe", {"foe": -30}),
    ("close_the_account", {"foe": _WHOLE}, "hero it foe", {"foe": -16}),
    ("uninvited_guest", {}, "hero attack foe", {"foe": -16}),
    ("uninvited_guest", {"foe": {"initiative": 30}}, "hero attack foe", {"foe": -13}),
    ("no_witnesses", {"foe": _DYING, "hate": 5}, "hero attack foe", {"hero.hate": 3}),
    ("eye_of_the_needle", {}, "hero it; hero attack foe", {"foe": -24}),
    ("eye_of_the_needle", {"foe": _NIMBLE}, "hero it; hero attack foe", {"foe": 0}),
    ("chandelier_swing", {"hero": {"at": "B4"}}, "hero run B2; hero it foe", {"foe": -26}),
    ("only_the_cloak", {}, "foe maul hero", {"hero": -12, "foe.has": "Pursuit: 5"}),
    ("play_to_the_gallery", {}, "hero jab foe", {"foe": -16, "hero.hate": 3}),
    ("both_of_you_then", {}, "hero it foe other", {"foe": -16, "other": -16, "other.has": "Pursuit: 5"}),
    ("drinking_song", {"foe": {"evasion": "8+2D"}}, "friend attack foe; foe maul friend", {"foe": 0, "friend": -16}),
    ("earworm", {}, "hero it foe; round; round; round", {"foe": -13 - 5 - 5}),
    ("heckle", {}, "foe maul friend", {"hero.hate": 2}),
    ("your_solo", {"aim": "foe"}, "hero it friend", {"foe": -17}),
    ("slow_fuse", {}, "hero it foe; foe", {"foe": -13}),
    ("slow_fuse", {}, "hero it foe; round; hero", {"foe": -28}),
    ("singed_sleeves", {}, "hero it B2 foe", {"foe": -22, "foe.at": "B3", "hero": -4}),
    ("sitting_duck", {"foe": {"statuses": ["Rigor"]}}, "hero zap foe", {"foe": -17}),
    ("sitting_duck", {}, "hero zap foe", {"foe": -13}),
    ("drain_the_well", {}, "hero it foe; round; hero zap other", {"foe": -37, "other": -7}),
    ("call_the_dusk_owl", {"foe": {"at": "E2"}}, "hero zap foe", {"foe": -13}),
    ("fetch", {"friend": {"at": "E2"}}, "hero it friend", {"friend.at": "B2"}),
    ("call_the_ditch_crab", {}, "hero zap foe", {"foe": -13, "foe.has": "Pursuit: 4"}),
    ("off_the_leash", {}, "hero pet; hero it B2 foe; round; hero zap other", {"foe": -23, "other": -13}),
    ("one_more_worry", {"foe": {"statuses": ["Rigor", "Staggered"]}}, "hero it foe", {"foe": -26}),
    ("cotton_wool", {"aim": "friend"}, "foe maul friend", {"friend": -16}),
    ("second_thoughts", {}, "foe maul friend", {"friend": -14}),
    ("pay_tomorrow", {}, "friend attack foe; round", {"foe": -22, "friend": -4}),
]
