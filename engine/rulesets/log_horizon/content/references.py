"""What an encounter file takes from the starter content or the library: by `like`, and by naming a skill or an item."""

from collections.abc import Iterator, Mapping

from engine.core import limits
from engine.core.looks import fresh_id
from engine.core.reading import Json, fold, invalid, spelling
from engine.core.ruleset import Library
from engine.core.words import say
from engine.rulesets.log_horizon.content.shelves import catalogue

_SAME_FIELD = {"maxhp": "hp", "startingfate": "fate", "magicaldefense": "magicdefense"}
_NAMED_IN = {"skills": ("skills", "skill_ranks", "style"), "items": ("equipment", "inventory")}


def overlaid(fields: Json, winning: Json) -> Json:
    """However each spells a field."""
    taken = {_SAME_FIELD.get(fold(name), fold(name)) for name in winning}
    return {name: value for name, value in fields.items() if fold(name) not in taken} | winning


def _field(table: Json, name: str) -> object:
    return table.get(spelling(table, name) or name)


def _ids(value: object) -> Iterator[str]:
    """Whatever is malformed is left for the file's reader to refuse."""
    listed = [value] if isinstance(value, str) else value if isinstance(value, list | tuple | dict) else ()
    return (name for name in listed if isinstance(name, str) and name)


def _likeness(fields: object, shelf: Mapping[str, Json], place: str) -> tuple[Json, Json] | None:
    """The entry that a table is `like`, and the fields that it states itself."""
    if not isinstance(fields, dict) or (key := spelling(map(str, fields), "like")) is None:
        return None
    own = {str(name): value for name, value in fields.items() if name != key and value is not None}
    if fields[key] is None:
        return {}, own
    if (entry := spelling(shelf, name := str(fields[key])[: 2 * limits.ID_LENGTH + 1])) is None:
        raise invalid(f"{place}.like", say("“{name}” is not in the library.", name=name))
    return shelf[entry], own


def _renamed(value: object, ids: Mapping[str, str]) -> object:
    if isinstance(value, dict):
        return {ids.get(name, name): rank for name, rank in value.items()}
    return ids.get(value, value) if isinstance(value, str) else [ids.get(name, name) for name in _ids(value)]


def _unit(bundle: Json, own: Json, stated: dict[str, Json], brought: dict[str, Json]) -> Json:
    """Its skills and items go into `brought`, under new ids where another entry has brought others by the same."""
    unit: Json = bundle.get("unit", {})
    for kind, lists in _NAMED_IN.items():
        ids = {}
        for name, entry in bundle.get(kind, {}).items():
            if spelling(stated[kind], name) is None:
                same = (known for known, other in brought[kind].items() if known.startswith(name) and other == entry)
                taken = (*stated[kind], *brought[kind])
                ids[name] = next(same, None) or (fresh_id(name, taken) if name in taken else name)
                brought[kind][ids[name]] = entry
        if any(old != new for old, new in ids.items()):
            unit, own = (
                {name: _renamed(value, ids) if fold(name) in map(fold, lists) else value for name, value in one.items()}
                for one in (unit, own)
            )
    if (skills := _field(own, "skills")) is not None and "skill_ranks" in unit:
        # A rank would bring back a skill that the file has left out.
        kept = set(map(fold, _ids(skills)))
        unit = unit | {"skill_ranks": {name: rank for name, rank in unit["skill_ranks"].items() if fold(name) in kept}}
    return overlaid(unit, own)


def _carried(shelves: Library, kind: str) -> dict[str, Json]:
    """Skills or items. An enemy's own go by "ENEMY/ID"."""
    bundles = shelves["enemies"].items()
    own = {f"{enemy}/{name}": entry for enemy, bundle in bundles for name, entry in bundle.get(kind, {}).items()}
    return own | dict(shelves[kind])


def resolved(document: Json, library: Library) -> Json:
    """The file with all that it refers to written out. The result shares parts with the library: do not edit it."""
    shelves, parts = catalogue(library), dict[str, Json]()
    for kind in ("units", "props", *_NAMED_IN, "ground"):
        part = _field(document, kind) or {}
        if not isinstance(part, dict) or len(part) > limits.SKILLS:
            return document
        parts[kind] = {str(name): value for name, value in part.items()}
    brought: dict[str, Json] = {"units": {}, "props": {}, "skills": {}, "items": {}}
    for name, fields in parts["props"].items():
        if found := _likeness(fields, shelves["props"], f"props.{name}"):
            # An entry that was saved from a table may remember where it stood.
            brought["props"][name] = overlaid({k: v for k, v in found[0].items() if k not in ("at", "edges")}, found[1])
    for name, fields in parts["units"].items():
        if found := _likeness(fields, shelves["enemies"], f"units.{name}"):
            brought["units"][name] = _unit(*found, parts, brought)
    for kind in _NAMED_IN:
        alike = {name: one for name, one in parts[kind].items() if isinstance(one, dict) and spelling(one, "like")}
        shelf = _carried(shelves, kind) if alike else {}
        for name, fields in alike.items():
            if found := _likeness(fields, shelf, f"{kind}.{name}"):
                brought[kind][name] = overlaid(*found)
    units = [unit for unit in (parts["units"] | brought["units"]).values() if isinstance(unit, dict)]
    for kind, lists in _NAMED_IN.items():
        named = [value for unit in units for name, value in unit.items() if fold(str(name)) in map(fold, lists)]
        named += parts["ground"].values() if kind == "items" else ()
        defined = set(map(fold, (*parts[kind], *brought[kind])))
        if missing := [name for value in named for name in _ids(value) if fold(name) not in defined]:
            entries = {fold(entry): entry for entry in shelves[kind]}
            brought[kind] |= {entry: shelves[kind][entry] for name in missing if (entry := entries.get(fold(name)))}
    return document | {spelling(document, kind) or kind: parts[kind] | new for kind, new in brought.items() if new}
