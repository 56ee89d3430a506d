"""The encounter file of a Ranks table, read and written."""

from dataclasses import asdict, replace
from functools import cache
from typing import Annotated

from pydantic import Field

from engine.core import limits
from engine.core.looks import LookFields, Side
from engine.core.reading import Count, Document, Id, Json, Label, Number, Text, invalid, one_of, read
from engine.core.shipped import marked
from engine.core.words import say
from engine.rulesets.boardless.roster import check_ids
from engine.rulesets.boardless.spellings import EitherSpelling
from engine.rulesets.ranks.content import shipped
from engine.rulesets.ranks.model.chart import CHART, RANKS, TYPICAL, Band, Chart, Rank, not_a_rank, rank_named
from engine.rulesets.ranks.model.state import State
from engine.rulesets.ranks.model.units import KINDS, STATS, Attack, Kind, Stat, Unit

MOST_ATTACKS = 20
SPECIAL_DEFENCES = ("melee_defence", "ranged_defence", "magic_defence")
StatName = Annotated[Stat, one_of(*STATS)]
Percent = Annotated[Count, Field(le=100)]
Threshold = Annotated[Percent, Field(ge=1)]


class AttackFields(EitherSpelling):
    name: Label = ""
    kind: Annotated[Kind, one_of(*KINDS)] = "melee"
    stat: StatName | None = None
    defence: StatName | None = None
    damage: Rank | None = None
    knockdown: Percent = 0


class UnitFields(LookFields, EitherSpelling):
    name: Label = ""
    side: Side = "party"
    hp: Annotated[Count, Field(ge=1)] | None = None
    wounds: Count = 0
    armour: Count = 0
    fighting: Rank = TYPICAL
    agility: Rank = TYPICAL
    strength: Rank = TYPICAL
    endurance: Rank = TYPICAL
    reason: Rank = TYPICAL
    intuition: Rank = TYPICAL
    psyche: Rank = TYPICAL
    melee_defence: Rank | None = None
    ranged_defence: Rank | None = None
    magic_defence: Rank | None = None
    attacks: Annotated[tuple[AttackFields, ...], Field(max_length=MOST_ATTACKS)] = ()
    notes: Text = ""
    distant: bool = False
    auto_defend: bool = False
    initiative: Number | None = None

    def unit(self, unit_id: str) -> Unit:
        for place, attack in enumerate(self.attacks, 1):
            if not attack.name:
                raise invalid(f"units.{unit_id}.attacks[{place}].name", say("is missing"))
        same = self.model_dump(exclude={"name", "hp", "attacks", *LookFields.model_fields})
        attacks = tuple(Attack(**attack.model_dump()) for attack in self.attacks)
        return Unit(id=unit_id, name=self.name or unit_id, look=self.look, health=self.hp, attacks=attacks, **same)


class BandFields(Document):
    value: Annotated[Count, Field(le=10_000)] | None = None
    green: Threshold | None = None
    yellow: Threshold | None = None
    red: Threshold | None = None


class Options(Document):
    characters_each: Annotated[Count, Field(le=20)] = 2


class Encounter(Document):
    units: Annotated[dict[Id, UnitFields], Field(max_length=limits.UNITS)] = Field(default_factory=dict)
    chart: dict[Id, BandFields] = Field(default_factory=dict)
    options: Options = Options()


def amended(chart: Chart, changes: dict[str, BandFields]) -> Chart:
    bands = list(chart)
    for name, fields in changes.items():
        if (rank := rank_named(name)) is None:
            raise invalid("chart", not_a_rank(name))
        band = bands[rank] = replace(bands[rank], **fields.model_dump(exclude_none=True))
        if not band.green <= band.yellow <= band.red:
            raise invalid(f"chart.{name}", say("green, yellow and red must come in that order"))
    return tuple(bands)


def start(document: Json) -> State:
    encounter = read(Encounter, document)
    check_ids(encounter.units)
    units = {unit_id: fields.unit(unit_id) for unit_id, fields in encounter.units.items()}
    return State(units, amended(CHART, encounter.chart), encounter.options.characters_each)


def export_unit(unit: Unit) -> Json:
    ranks = {name: RANKS[rank].key for name in (*STATS, *SPECIAL_DEFENCES) if (rank := getattr(unit, name)) is not None}
    attacks = [_export_attack(attack) for attack in unit.attacks]
    extras = {name: getattr(unit, name) for name in ("wounds", "armour", "notes", "distant", "auto_defend")}
    optional = {"hp": unit.health, "attacks": attacks} | extras
    given = {name: value for name, value in optional.items() if value}
    return {"name": unit.name, "side": unit.side} | ranks | given | unit.look.export()


def _export_attack(attack: Attack) -> Json:
    fields = asdict(attack) | {"damage": None if attack.damage is None else RANKS[attack.damage].key}
    return {name: value for name, value in fields.items() if value}


def export(state: State) -> Json:
    changed: dict[str, Band] = {
        name.key: band for name, band, usual in zip(RANKS, state.chart, CHART, strict=True) if band != usual
    }
    document: Json = {"options": {"characters_each": state.characters_each}}
    if changed:
        document["chart"] = {name: asdict(band) for name, band in changed.items()}
    return document | {"units": {unit.id: export_unit(unit) for unit in state.units.values()}}


def demo() -> Json:
    return shipped("demo")


@cache
def presets() -> dict[str, Unit]:
    return start(marked(shipped("presets"))).units
