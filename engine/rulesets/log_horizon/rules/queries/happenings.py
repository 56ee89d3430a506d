"""Which happenings anything in a scene waits for. The others cost no more than looking here."""

from collections.abc import Iterable
from typing import Any

from engine.rulesets.log_horizon.model.conditions import Comparison, Condition
from engine.rulesets.log_horizon.model.cues import with_occasion
from engine.rulesets.log_horizon.model.effects import Detect, Later, Lock, Manual, Rule, Trigger
from engine.rulesets.log_horizon.model.formulas import Formula, counted
from engine.rulesets.log_horizon.model.happenings import MIRRORS
from engine.rulesets.log_horizon.model.items import Item
from engine.rulesets.log_horizon.model.notation import Notation, Record, per_record
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.skills import Skill

_SEEN_FROM = {mirror: happening for happening, mirror in MIRRORS.items()}


def _formulas(value: Any) -> list[Formula]:
    """Of a formula, a condition, a status or a line of a data block."""
    if type(value) is Formula:
        return [value]
    if type(value) is Condition:
        return [side for leaf in value.leaves() if type(leaf) is Comparison for side in (leaf.left, leaf.right)]
    parts = [getattr(value, name, None) for name in ("rating", "size", "squares", "count")]
    return [
        part for part in (*parts, *(price.amount for price in getattr(value, "prices", ()))) if type(part) is Formula
    ]


@per_record
def waits(record: Record) -> frozenset[str]:
    """Each happening that it needs to be told of, bare, and again after the word for what it needs it for."""
    fields, found = record.__dict__, set[str]()
    needs = [("ends", fields[name]) for name in ("ends_on", "ends_on_giver") if fields.get(name)]
    if type(record) is Trigger:
        needs.append(("watches" if record.watch.text else "fires", record.on))
    elif type(record) is Rule:
        found.add(f"rule {record.rule}")
    elif type(record) is Lock:
        found.add("lock")
    elif type(record) is Detect:
        found.add("detects")
    elif type(record) is Later:
        found.add(f"later {record.later}")
    elif type(record) is Manual:
        found.add("manual")
    elif type(record) is Skill and (occasion := with_occasion(record).on):
        needs.append(("offers", occasion))
    for name in record.__pydantic_fields_set__:
        if name == "effects" or name == "action":
            for inner in fields[name] if name == "effects" else filter(None, [fields[name]]):
                found |= waits(inner)
        elif Notation in type(value := fields[name]).__mro__ and "(" in f"{value}":
            read = (one.name for formula in _formulas(value) for one in formula.reads)
            needs += [("counts", counted(one)) for one in read if one.startswith("times(")]
    for need, happening in needs:
        found |= {happening, _SEEN_FROM.get(happening, happening), f"{need} {happening}"}
    return frozenset(found)


def awaited_by(records: Iterable[Record]) -> frozenset[str]:
    return frozenset[str]().union(*map(waits, records))


def awaited_besides(known: frozenset[str], records: Iterable[Record]) -> frozenset[str]:
    return known | awaited_by(records)


def awaited_in_stock(skills: dict[str, Skill], items: dict[str, Item], props: dict[str, Prop]) -> frozenset[str]:
    return awaited_by((*skills.values(), *items.values(), *props.values()))
