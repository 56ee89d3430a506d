"""A combatant: the figures of their stat block, their wounds, and their part in this round."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self

from engine.core.words import Phrase, say
from engine.rulesets.boardless.members import Member
from engine.rulesets.speedy.model.body import LACKS, REGION_OF, Body, Level

Ability = Literal["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"]
ABILITIES: dict[Ability, Phrase] = {
    "strength": say("Str"),
    "dexterity": say("Dex"),
    "constitution": say("Con"),
    "intelligence": say("Int"),
    "wisdom": say("Wis"),
    "charisma": say("Cha"),
}
Size = Literal["fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"]
SIZES: dict[Size, Phrase] = {
    "fine": say("Fine"),
    "diminutive": say("Diminutive"),
    "tiny": say("Tiny"),
    "small": say("Small"),
    "medium": say("Medium"),
    "large": say("Large"),
    "huge": say("Huge"),
    "gargantuan": say("Gargantuan"),
    "colossal": say("Colossal"),
}
Hand = Literal["left", "right"]
Reach = Literal["melee", "ranged"]
Action = Literal["melee", "ranged", "backpedal", "intimidate", "other", "first_aid", "stand", "flee", "wait"]
ACTIONS: dict[Action, Phrase] = {
    "melee": say("Melee"),
    "ranged": say("Ranged"),
    "backpedal": say("Backpedal"),
    "intimidate": say("Intimidate"),
    "other": say("Other"),
    "first_aid": say("First aid"),
    "stand": say("Stand up"),
    "flee": say("Flee"),
    "wait": say("Wait"),
}
MANOEUVRES = {
    "trip": say("Trip"),
    "disarm": say("Disarm"),
    "grapple": say("Grapple"),
    "bull rush": say("Bull rush"),
    "sunder": say("Sunder"),
    "dirty trick": say("Dirty trick"),
}
# A full action has "begun" after the first of its two rounds. "void" is neither a success nor a failure.
Outcome = Literal["pending", "begun", "success", "failure", "void"]
MOST_HERO_POINTS = 3
CHARACTERS_EACH = 2
# The fields of a unit that are its player's own choices.
SETTINGS = ("look", "main_hand")


@dataclass(frozen=True, slots=True)
class Attack:
    """A weapon, or with `spell_level` a spell. With no `bonus`, it is worked out from the wielder."""

    name: str = ""
    kind: Reach = "melee"
    bonus: int | None = None
    damage: str = ""
    extra: str = ""
    threat: int = 20
    multiplier: int = 2
    hands: int = 1
    touch: bool = False
    crossbow: bool = False
    spell_level: int | None = None

    @property
    def title(self) -> str | Phrase:
        return self.name or (say("Unarmed strike") if self.kind == "melee" else say("Thrown stone"))


@dataclass(frozen=True, slots=True)
class Guard:
    """One part against called shots: `ac` and `dr` are suspended, and `plating` counts only against injury."""

    ac: int = 0
    dr: int = 0
    plating: int = 0


@dataclass(frozen=True, slots=True)
class Plan:
    """The note that a combatant puts on the table."""

    action: Action
    target: str = ""
    attack: Attack | None = None
    part: str = ""
    manoeuvre: str = ""
    note: str = ""
    spell_level: int | None = None
    defensively: bool = False
    full: bool = False
    provokes: bool = False
    finishing: bool = False
    # Declared against the rules, which are then not held against it when it resolves.
    forced: bool = False
    outcome: Outcome = "pending"


@dataclass(frozen=True, slots=True)
class Place:
    """What lasts no longer than the fight."""

    front: bool = False
    fled: bool = False
    initiative: int | None = None
    plan: Plan | None = None
    disruption: int = 0
    # Staggered, and acted in the last speedy round.
    winded: bool = False
    demoralised: bool = False
    # Whom they have tried to intimidate, once for each try.
    threatened: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Unit(Member):
    hp: int = 1
    hd: int = 0
    bab: int = 0
    speed: int = 30
    size: Size = "medium"
    body: Body = "humanoid"
    armour: int = 0
    dr: int = 0
    caster_level: int = 0
    casts_with: Ability = "intelligence"
    fearless: bool = False
    precise_shot: bool = False
    main_hand: Hand = "right"
    scores: dict[Ability, int] = field(default_factory=dict)
    # Totals as a stat block prints them. One that is absent is worked out.
    totals: dict[str, int] = field(default_factory=dict)
    attacks: tuple[Attack, ...] = ()
    guards: dict[str, Guard] = field(default_factory=dict)
    notes: str = ""

    wounds: int = 0
    nonlethal: int = 0
    injuries: dict[str, Level] = field(default_factory=dict)
    ability_damage: dict[Ability, int] = field(default_factory=dict)
    # Speedy rounds left; None lasts until it is ended.
    conditions: dict[str, int | None] = field(default_factory=dict)
    bleed: int = 0
    hero_points: int = 0
    nerd_bonus: int = 0
    place: Place = field(default_factory=Place)

    @property
    def plan(self) -> Plan | None:
        return self.place.plan

    @property
    def parts(self) -> list[str]:
        """Those that can still be hit."""
        lacks = LACKS[self.body]
        return [part for part, of in REGION_OF.items() if of not in lacks and self.injuries.get(part) != "severed"]

    def score(self, ability: Ability) -> int:
        return self.scores.get(ability, 10)

    def modifier(self, ability: Ability) -> int:
        """Before ability damage, which is a penalty of its own."""
        return (self.score(ability) - 10) // 2

    def hurt(self, *regions: str, badly: bool = False) -> list[str]:
        """The injured parts of those regions; with `badly`, only the crippled and severed."""
        return [
            part
            for part, level in self.injuries.items()
            if REGION_OF[part] in regions and not (badly and level == "injured")
        ]

    def placed(self, **changes: Any) -> Self:
        return replace(self, place=replace(self.place, **changes))

    def with_settings_of(self, other: "Unit") -> Self:
        return replace(self, **{name: getattr(other, name) for name in SETTINGS})

    def without(self, *names: str) -> Self:
        conditions = {name: left for name, left in self.conditions.items() if name not in names}
        return replace(self, conditions=conditions, bleed=self.bleed if "bleed" in conditions else 0)


BLANK = Unit(id="", name="", side="party", hp=10, hd=1)
