"""The encounter file of a Speedy table, read and written."""

from collections.abc import Mapping
from dataclasses import asdict
from functools import cache
from typing import Annotated, ClassVar

from pydantic import Field

from engine.core import limits
from engine.core.looks import LookFields, Side
from engine.core.reading import Count, Document, Id, Json, Label, Number, Text, invalid, one_of, read
from engine.core.shipped import marked
from engine.core.words import say
from engine.rulesets.boardless.notation import Notation
from engine.rulesets.boardless.roster import check_ids
from engine.rulesets.boardless.spellings import EitherSpelling
from engine.rulesets.speedy.content import shipped
from engine.rulesets.speedy.model import research_file
from engine.rulesets.speedy.model.body import BODIES, REGIONS, Body, LevelName, PartName, Region, coherent
from engine.rulesets.speedy.model.conditions import GIVEN
from engine.rulesets.speedy.model.research_file import given
from engine.rulesets.speedy.model.stat_block import PRINTED, STANDARD
from engine.rulesets.speedy.model.state import Rules, State
from engine.rulesets.speedy.model.units import (
    ABILITIES,
    MOST_HERO_POINTS,
    SIZES,
    Ability,
    Attack,
    Guard,
    Hand,
    Reach,
    Size,
    Unit,
)

MOST_ATTACKS = 20
Score = Annotated[Count, Field(ge=1, le=100)]
AbilityName = Annotated[Ability, one_of(*ABILITIES)]
ConditionName = Annotated[str, one_of(*GIVEN)]
HandName = Annotated[Hand, one_of("left", "right")]
HeroPoints = Annotated[Count, Field(le=MOST_HERO_POINTS)]
_PLAIN = (
    *("hp", "hd", "bab", "speed", "size", "body", "armour", "dr", "caster_level", "casts_with", "fearless"),
    *("precise_shot", "main_hand", "notes", "wounds", "nonlethal", "ability_damage", "bleed"),
)


class AttackFields(Document):
    name: Id
    kind: Annotated[Reach, one_of("melee", "ranged")] = "melee"
    bonus: Number | None = None
    damage: Notation = ""
    extra: Notation = ""
    threat: Annotated[Count, Field(ge=2, le=20)] = 20
    multiplier: Annotated[Count, Field(ge=1, le=6)] = 2
    hands: Annotated[Count, Field(le=2)] = 1
    touch: bool = False
    crossbow: bool = False
    spell_level: Annotated[Count, Field(le=9)] | None = None


class GuardFields(Document):
    ac: Count = 0
    dr: Count = 0
    plating: Count = 0


class UnitFields(LookFields, EitherSpelling):
    synonyms: ClassVar[Mapping[str, str]] = {name[:3]: name for name in ABILITIES} | {
        "fort": "fortitude",
        "ref": "reflex",
        "init": "initiative",
        "touch": "touch_ac",
        "hitdice": "hd",
        "level": "hd",
        "baseattack": "bab",
    }

    name: Label = ""
    side: Side = "party"
    hp: Annotated[Count, Field(ge=1)] = 1
    hd: Count = 0
    bab: Count = 0
    speed: Count = 30
    size: Annotated[Size, one_of(*SIZES)] = "medium"
    body: Annotated[Body, one_of(*BODIES)] = "humanoid"
    armour: Count = 0
    dr: Count = 0
    caster_level: Count = 0
    casts_with: AbilityName = "intelligence"
    fearless: bool = False
    precise_shot: bool = False
    main_hand: HandName = "right"
    strength: Score = 10
    dexterity: Score = 10
    constitution: Score = 10
    intelligence: Score = 10
    wisdom: Score = 10
    charisma: Score = 10
    ac: Number | None = None
    touch_ac: Number | None = None
    cmd: Number | None = None
    cmb: Number | None = None
    melee: Number | None = None
    ranged: Number | None = None
    initiative: Number | None = None
    fortitude: Number | None = None
    reflex: Number | None = None
    will: Number | None = None
    concentration: Number | None = None
    acrobatics: Number | None = None
    stealth: Number | None = None
    perception: Number | None = None
    heal: Number | None = None
    intimidate: Number | None = None
    diplomacy: Number | None = None
    attacks: Annotated[tuple[AttackFields, ...], Field(max_length=MOST_ATTACKS)] = ()
    guards: dict[PartName, GuardFields] = Field(default_factory=dict)
    notes: Text = ""
    wounds: Count = 0
    nonlethal: Count = 0
    injuries: dict[PartName, LevelName] = Field(default_factory=dict)
    ability_damage: dict[AbilityName, Count] = Field(default_factory=dict)
    # Speedy rounds left; 0 lasts until it is ended.
    conditions: dict[ConditionName, Count] = Field(default_factory=dict)
    bleed: Count = 0
    hero_points: HeroPoints | None = None

    def unit(self, unit_id: str) -> Unit:
        guards = {part: Guard(**guard.model_dump()) for part, guard in self.guards.items()}
        return Unit(
            id=unit_id,
            name=self.name or unit_id,
            side=self.side,
            look=self.look,
            scores={name: getattr(self, name) for name in ABILITIES},
            totals={name: total for name in PRINTED if (total := getattr(self, name)) is not None},
            attacks=tuple(Attack(**attack.model_dump()) for attack in self.attacks),
            guards={part: guard for part, guard in guards.items() if guard != Guard()},
            injuries=coherent(self.injuries),
            conditions={name: left or None for name, left in self.conditions.items()},
            hero_points=int(self.side == "party") if self.hero_points is None else self.hero_points,
            **{name: getattr(self, name) for name in _PLAIN},
        )


class Options(Document):
    locations: Annotated[tuple[Annotated[Region, one_of(*REGIONS)], ...], Field(max_length=10)] = tuple(REGIONS)
    bloodied: Annotated[Count, Field(le=100)] = 50
    unlisted_penalty: Annotated[Number, Field(ge=-20, le=0)] = STANDARD

    def rules(self) -> Rules:
        if len(self.locations) != len(REGIONS):
            raise invalid("options.locations", say("must name a part for each face of the d10"))
        return Rules(self.locations, self.bloodied, self.unlisted_penalty)


class Encounter(Document):
    units: Annotated[dict[Id, UnitFields], Field(max_length=limits.UNITS)] = Field(default_factory=dict)
    options: Options = Options()
    research: research_file.ResearchFields = research_file.ResearchFields()


def start(document: Json) -> State:
    encounter = read(Encounter, document)
    check_ids(encounter.units)
    units = {unit_id: fields.unit(unit_id) for unit_id, fields in encounter.units.items()}
    return State(units, encounter.options.rules(), research=encounter.research.research())


def export_unit(unit: Unit) -> Json:
    blank = Unit(id="", name="", side=unit.side)
    fields: Json = {name: value for name in _PLAIN if (value := getattr(unit, name)) != getattr(blank, name)}
    lists = {
        "attacks": [given(asdict(attack)) for attack in unit.attacks],
        "guards": {part: asdict(guard) for part, guard in unit.guards.items()},
        "injuries": unit.injuries,
        "conditions": {name: left or 0 for name, left in unit.conditions.items()},
    }
    head: Json = {"name": unit.name, "side": unit.side, "hero_points": unit.hero_points}
    return (
        head
        | fields
        | {str(name): unit.score(name) for name in ABILITIES}
        | unit.totals
        | given(lists)
        | unit.look.export()
    )


def export(state: State) -> Json:
    units = {unit.id: export_unit(unit) for unit in state.units.values()}
    return {"options": given(asdict(state.rules)), "units": units, "research": research_file.export(state.research)}


def demo() -> Json:
    return shipped("demo")


@cache
def presets() -> dict[str, Unit]:
    return start(marked(shipped("presets"))).units
