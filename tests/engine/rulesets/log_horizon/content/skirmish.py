"""One scripted round with something for every kind of skill to do, played with and without its effects."""

from contextlib import suppress
from itertools import cycle
from types import SimpleNamespace

from engine.core.errors import Illegal
from engine.core.viewer import GM
from engine.rulesets.log_horizon.ruleset import RULESET
from tests.engine.rulesets.log_horizon.desk import Desk

_FIGHTER = {"hp": 200, "attack": 10, "magic": 10, "accuracy": "5+2D", "at": "B2", "fate": 3}
_HURT = {"current": {"hp": 90}, "statuses": ["Decay: 1"]}
_MAUL = {"check": "Accuracy vs Evasion", "target": "Area (Pick)", "effects": [{"damage": "20 + 2D"}]}
_ON_A_TURN = ("Move", "Minor", "Major", "Instant")


class Skirmish(Desk):
    """`hero` has the skill. The dice are fixed, so the skill is the only cause of a difference."""

    def __init__(self, skill, side="party", **hero):
        other = "enemy" if side == "party" else "party"
        units = {
            "hero": _FIGHTER | _HURT | {"side": side, "initiative": 20, "skills": ["tried"]} | hero,
            "friend": _FIGHTER | _HURT | {"side": side, "initiative": 8},
            "foe": _FIGHTER | {"side": other, "initiative": 7, "tags": ["Mob"], "skills": ["maul"]},
            "far": _FIGHTER | {"side": other, "at": "C2"},
            "fallen": _FIGHTER | {"side": side, "statuses": ["Incapacitated"]},
        }
        super().__init__({"units": units, "skills": {"tried": skill, "maul": _MAUL}})
        faces = cycle((4, 3))
        self.random = SimpleNamespace(randint=lambda low, high: next(faces))
        self.skill = self.state.skills["tried"]

    def play(self):
        """What came of it: the table after the hero's turn and after the round, and every roll."""
        if self.skill.timing == "Rest Time":
            self._step("use", unit="hero", action="tried")
        self._step("start")
        if self.state.units["hero"].is_pc:
            self._step("set", unit="hero", hate=4)
            self._step("set", unit="friend", hate=3)
        if self.skill.timing in _ON_A_TURN:
            self._step(
                "use", unit="hero", action="tried", pay=list(map(str, self.skill.optional_riders)), **self._aim()
            )
        self._attack("hero")
        midway = self._table()
        self._step("end_turn", unit="hero")
        while self.state.round.number == 1:
            self._attack(unit := self.state.round.active)
            self._step("end_turn", unit=unit)
        return midway, self._table(), [(event.dice, event.value) for event in self.events if event.dice]

    def _table(self):
        return [unit | {"effects": None} for unit in RULESET.report(self.state, GM)["units"].values()]

    def _attack(self, unit):
        # The hero may have spent its Major on the skill.
        with suppress(Illegal):
            if unit == "foe":
                self._step("use", unit=unit, action="maul", square="B2", targets=["hero", "friend"])
            elif unit != "far":
                basic = "basic_magic_attack" if "Magic Attack" in str(self.skill.requires) else "basic_weapon_attack"
                self._step("use", unit=unit, action=basic, targets=["foe"])

    def _aim(self):
        skill, only = self.skill, str(self.skill.only)
        if skill.target.kind == "Self":
            return {"square": "B3"} if any(effect.kind == "move" for effect in skill.effects) else {}
        if skill.target.kind == "Line":
            return {"direction": "east"}
        target = "foe" if skill.is_attack or "Opponent" in only else "fallen" if "Incap" in only else "friend"
        if skill.target.is_area:
            return {"square": "B2"} | ({"targets": [target]} if skill.target.pick else {})
        return {"targets": ["far" if target == "foe" and str(skill.range) not in ("Close", "Weapon") else target]}

    def _step(self, do, **fields):
        self.do(do, **fields)
        while prompts := self.state.flow.prompts:
            prompt = next((prompt for prompt in prompts if "tried" in prompt.choices), prompts[0])
            answer = {"choose": "move", "square": "B3"} if prompt.kind == "Move" else {}
            if "tried" in prompt.choices:
                aimed = self.skill.timing in ("Setup", "Cleanup") or self.skill.target.kind == "Self"
                answer = {"choose": "tried"} | (self._aim() if aimed else {})
            self.do("answer", prompt=prompt.id, **answer)


def matters(skill, **setting):
    free = {name: value for name, value in skill.items() if name != "cost"}
    return Skirmish(free, **setting).play() != Skirmish(free | {"effects": []}, **setting).play()
