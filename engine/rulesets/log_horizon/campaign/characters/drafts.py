"""A player's choices for a new character, and the character that they make."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated

from pydantic import Field

from engine.core.errors import Illegal, Refusal
from engine.core.reading import Id, Json, Label, Many, read
from engine.core.ruleset import Library
from engine.core.shipped import marked
from engine.core.words import say
from engine.rulesets.log_horizon.campaign import shelves, sources
from engine.rulesets.log_horizon.campaign.characters.picks import Picked, Student, automatic_skills, left_out
from engine.rulesets.log_horizon.campaign.goods import belongings, shop
from engine.rulesets.log_horizon.model.career import Career, Tie
from engine.rulesets.log_horizon.model.items import Item
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.tables import build
from engine.rulesets.log_horizon.model.tables.advancement import STARTING_GOLD, STARTING_SKILLS, picks_up_to
from engine.rulesets.log_horizon.model.tables.build import Build
from engine.rulesets.log_horizon.model.tables.classes import CLASSES
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.encounter.files import add_bundle
from engine.rulesets.log_horizon.rules.queries.equipment import highest_rank

# Ours, and the same in the official list.
STARTING_KIT = {
    "backpack": "official:item:703",
    "adventurers_set": "official:item:2003",
    "sandwich": "official:item:801",
}


class Draft(Build):
    """The `create_character` command. A skill or an item that is listed twice is taken twice."""

    name: Label = ""
    skills: Picked = ()
    items: Annotated[Many[Id], Field(max_length=60)] = ()
    sex: Label = ""
    level: Label = ""
    creed: Label = ""
    sub_class: Label = ""
    connection: Label = ""
    relationship: Label = ""
    # Of its starting skills, if the library has them in several.
    language: Label = ""

    @property
    def fields(self) -> Json:
        return self.model_dump(mode="json", exclude_defaults=True, exclude={"allow"})


@dataclass(frozen=True, slots=True)
class Made:
    """`alone` holds the character and nothing else, so that its figures can be read before it joins."""

    bundle: Json
    alone: State
    unit: Unit
    student: Student
    bought: dict[str, Item]
    gold: int
    objections: tuple[Refusal, ...]


@cache
def ready_characters() -> dict[str, Draft]:
    """One for each class, made of starter content."""
    drafts = tomllib.loads(Path(__file__).with_name("ready.toml").read_text("utf-8"))
    return {name: read(Draft, marked(fields) | {"class": name}) for name, fields in drafts.items()}


def _career(draft: Draft, student: Student, chosen: Build) -> Career:
    return Career(
        build=chosen,
        sex=draft.sex,
        level=draft.level,
        creed=draft.creed,
        sub_class=draft.sub_class,
        sub_classes=(Tie(name=draft.sub_class),) if draft.sub_class else (),
        connections=(Tie(name=draft.connection, note=draft.relationship),) if draft.connection else (),
        combat_picks=max(0, student.left.combat),
        general_picks=max(0, student.left.general),
    )


def _stowed(owned: list[tuple[str, Item]]) -> tuple[list[str], list[str]]:
    """Whatever has a free slot is equipped, in the order of buying."""
    equipped: list[tuple[str, Item]] = []
    inventory = []
    for item_id, item in owned:
        if belongings.fits_a_slot(item, [worn for _, worn in equipped]):
            equipped.append((item_id, item))
        else:
            inventory.append(item_id)
    return [item_id for item_id, _ in equipped], inventory


def _shopping_objections(state: State, alone: State, unit: Unit, bought: list[Item]) -> Iterator[Illegal]:
    yield from belongings.too_dear(sum(item.price for item in bought), STARTING_GOLD)
    for item in {item.name: item for item in bought}.values():
        yield from belongings.above_rank(item, highest_rank(alone, unit, item))
        yield from shop.off_the_market(state, item)


def _kit(state: State, library: Library) -> list[tuple[str, Item]]:
    """The rules give it to everyone, so an official-only table has ours until the official one is imported."""
    items = library.get("items", {}) if state.session.official_only else {}
    imported = {item.get("source"): item_id for item_id, item in items.items()}
    return [shelves.take(Item, library, "items", imported.get(same, ours)) for ours, same in STARTING_KIT.items()]


def make(state: State, draft: Draft, library: Library) -> Made:
    starting = automatic_skills(library, draft.main_class, draft.language).items()
    automatic = {key: skill for key, skill in starting if not any(sources.left_out(state, "skills", key, skill))}
    # Some classes have fewer fixed starting skills, and pick the rest.
    earned = picks_up_to(draft.rank)
    earned = earned._replace(combat=earned.combat + max(0, STARTING_SKILLS - len(automatic)))
    student = Student((*draft.tags, draft.sex), draft.rank, earned, automatic, dict.fromkeys(automatic, 1))
    student = student.up_to_date(library).picking(draft.skills, library)
    bought = [shelves.take(Item, library, "items", item) for item in draft.items]
    owned = bought + _kit(state, library)
    equipment, inventory = _stowed(owned)
    gold = STARTING_GOLD - sum(item.price for _, item in bought)
    faults = list(build.objections(draft, state.reading.summoner_stats))
    chosen = read(Build, draft.model_dump(include=set(Build.model_fields)) | {"allow": bool(faults)})
    unit_fields = {
        "name": draft.name or draft.main_class,
        "glyph": CLASSES[draft.main_class].glyph,
        "build": chosen,
        "career": _career(draft, student, chosen),
        "skill_ranks": student.new_ranks,
        "equipment": equipment,
        "inventory": inventory,
        "gold": max(gold, 0),
    }
    bundle = {"unit": unit_fields, "skills": dict(student.skills), "items": dict(owned)}
    alone, unit = add_bundle(State(state.options), bundle, None)
    objections = (
        *([Illegal("rank", say("A new character starts at rank 1."))] if draft.rank > 1 else ()),
        *faults,
        *student.objections(),
        *left_out(state, student),
        *(fault for entry in dict(bought).items() for fault in sources.left_out(state, "items", *entry)),
        *_shopping_objections(state, alone, unit, [item for _, item in bought]),
        *belongings.overloaded(alone, unit),
    )
    return Made(bundle, alone, unit, student, dict(bought), gold, objections)
