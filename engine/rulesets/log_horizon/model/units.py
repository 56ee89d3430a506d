"""A character: a PC, an NPC or an enemy."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Annotated, Literal

from pydantic import BeforeValidator

from engine.board import Square
from engine.core.copies import frozen
from engine.core.looks import Look
from engine.core.reading import Count, Number, tidy
from engine.core.words import Name
from engine.rulesets.log_horizon.model.block import Difficulty
from engine.rulesets.log_horizon.model.career import Career
from engine.rulesets.log_horizon.model.conditions import ALWAYS, Condition
from engine.rulesets.log_horizon.model.effects import AnyEffect
from engine.rulesets.log_horizon.model.formulas import Amount
from engine.rulesets.log_horizon.model.items import Drop
from engine.rulesets.log_horizon.model.notation import Record
from engine.rulesets.log_horizon.model.own_values import OwnValue
from engine.rulesets.log_horizon.model.statuses import FALLEN, Status

Stage = Literal["Pre-Action", "Standby", "Post-Action"]
Tactic = Literal["hate", "weakest", "nearest", "hold"]
Habit = Literal["ask", "always", "never"]
_TWO_DICE = Amount(0, 2)
_DOWN = frozenset(FALLEN)
_OUT = _DOWN | {"Absent From Scene"}
_name = lru_cache(1024)(Name)


def _squares(value: object) -> object:
    """As a data block writes a range: "Close", "2 Sq"."""
    return re.sub(r"(?i)^close$", "0", re.sub(r"(?i) ?sq\.?$", "", tidy(value))) if isinstance(value, str) else value


def _factor(value: object) -> object:
    """As an enemy's block writes its Hate Multiplier: "x2"."""
    return tidy(value).lstrip("xX× ") if isinstance(value, str) else value


class Figures(Record):
    """The numbers of a sheet. A unit holds them bare; `rules.queries.figures` adds its equipment and its modifiers."""

    max_hp: Number = 0
    starting_fate: Number = 0
    initiative: Number = 0
    speed: Annotated[Number, BeforeValidator(_squares)] = 2
    attack: Number = 0
    magic: Number = 0
    recovery: Number = 0
    physical_defense: Number = 0
    magic_defense: Number = 0
    weapon_range: Annotated[Count, BeforeValidator(_squares)] = 0
    hate_multiplier: Annotated[Number, BeforeValidator(_factor)] = 0
    inventory_slots: Number = 2

    STR: Number = 0
    DEX: Number = 0
    POW: Number = 0
    INT: Number = 0
    base_STR: Number = 0
    base_DEX: Number = 0
    base_POW: Number = 0
    base_INT: Number = 0

    accuracy: Amount = _TWO_DICE
    evasion: Amount = _TWO_DICE
    resistance: Amount = _TWO_DICE
    athletics: Amount = _TWO_DICE
    endurance: Amount = _TWO_DICE
    disable: Amount = _TWO_DICE
    operate: Amount = _TWO_DICE
    perception: Amount = _TWO_DICE
    negotiation: Amount = _TWO_DICE
    knowledge: Amount = _TWO_DICE
    analyze: Amount = _TWO_DICE


@frozen(slots=True)
class Lasting:
    """An ongoing effect on its bearer. `source` names what it comes from, and `giver` is whose that is."""

    effect: AnyEffect
    source: str
    giver: str = ""
    rank: int = 1
    until: str = ""
    # The tag, such as Stance, that limits how many of its kind the giver keeps up.
    sustained: str = ""
    # What a Constant skill requires of its user, and the optional riders taken with a reaction.
    requires: Condition = ALWAYS
    paid: tuple[str, ...] = ()
    # Its source does not stack with its own name.
    alone: bool = False
    # For an Enchantment: whom it was cast on, since each casting counts against the limit.
    cast_on: str = ""
    # For what is kept up: the command that cast it, so that the oldest can give way.
    cast_at: int = 0

    @property
    def group(self) -> str:
        """ "bad status", "combat status" or "seal", if it is removed as those are."""
        return self.until if self.until.endswith("status") else getattr(self.effect, "counts_as", "")


@frozen(slots=True)
class Use:
    """One use that counts against a limit, until the end of the round, the scene or the scenario."""

    action: str
    per: str


@dataclass(frozen=True)
class Unit:
    id: str
    name: str
    side: str = "enemy"
    # Off the board, a unit is Absent From Scene.
    at: Square | None = None
    look: Look = field(default_factory=Look)
    text: str = ""
    rank: int = 0
    tags: tuple[str, ...] = ()
    figures: Figures = field(default_factory=Figures)
    # Each skill's id, with its Skill Rank.
    skills: tuple[tuple[str, int], ...] = ()
    style: str = ""

    # Item ids. The first weapon among the equipment is the main one.
    equipment: tuple[str, ...] = ()
    inventory: tuple[str, ...] = ()
    gold: int = 0
    # Its attacks need the right equipment, and unarmed it strikes with STR and INT.
    needs_equipment: bool = False

    identification: Difficulty = 7
    # For a Gimmick.
    disable_difficulty: Difficulty = "Auto"
    drops: tuple[Drop, ...] = ()
    # It came after the fight began, so it drops nothing.
    summoned: bool = False
    # The GM shows this enemy's numbers to the players.
    shown: bool = False
    career: Career | None = None
    own_values: tuple[OwnValue, ...] = ()
    # How the autopilot picks its target.
    tactic: Tactic = "hate"

    hp: int = 0
    hate: int = 0
    fate: int = 0
    statuses: tuple[Status, ...] = ()
    lasting: tuple[Lasting, ...] = ()
    uses: tuple[Use, ...] = ()
    stage: Stage = "Pre-Action"
    stood_by: bool = False

    # How its controller wants to be asked, by action id, "hinder", "fate_die" or "fate_reroll".
    habits: tuple[tuple[str, Habit], ...] = ()
    muted: tuple[str, ...] = ()
    auto_roll: bool = False
    # Offer Fate after a good roll too, and ask before an ally's No Check effect.
    ask_every_roll: bool = False
    ask_consent: bool = False

    @property
    def is_pc(self) -> bool:
        return self.side == "party"

    @property
    def named(self) -> Name:
        return _name(self.name, self.side)

    def holds(self, status: str) -> bool:
        """Whether it was given the status. `figures.has` also sees those that an effect keeps up."""
        for held in self.statuses:  # noqa: SIM110  (the commonest call of a fight, and a generator doubles its cost)
            if held.name == status:
                return True
        return False

    @property
    def down(self) -> bool:
        for held in self.statuses:  # noqa: SIM110  (as in `holds`)
            if held.name in _DOWN:
                return True
        return False

    @property
    def present(self) -> bool:
        for held in self.statuses:
            if held.name == "Absent From Scene":
                return False
        return self.at is not None

    @property
    def standing(self) -> bool:
        for held in self.statuses:
            if held.name in _OUT:
                return False
        return self.at is not None

    def skill_rank(self, skill: str) -> int:
        return next((rank for known, rank in self.skills if known == skill), 0)

    def habit(self, choice: str) -> Habit:
        return "never" if choice in self.muted else dict(self.habits).get(choice, "ask") if self.habits else "ask"
