"""A state as keyed records of JSON text, so that a journal entry holds only the records that changed.

Each field of a state is one record. A `dict` field is one record to a key ("units/ogre") and one more for the order
of its keys ("units"). A field that a stored game lacks takes its default, so adding one needs no upgrade.
"""

import dataclasses
import json
from collections.abc import Iterator, Mapping
from functools import cache, cached_property, partial
from typing import Any, TypeAlias, TypeVar, get_args, get_origin, get_type_hints

from pydantic import BaseModel, TypeAdapter

from engine.core.copies import replace, replaced_fields
from engine.core.sharing import shared

S = TypeVar("S")
Records: TypeAlias = dict[str, str]
# None removes a record.
Changes: TypeAlias = dict[str, str | None]

# As a field's metadata: its owner stores it some other way.
NOT_SAVED = {"saved": False}
_ABSENT: Any = object()


@dataclasses.dataclass
class _Shape:
    name: str
    keyed: bool
    hint: Any

    @cached_property
    def adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.hint)

    def dump(self, value: object) -> str:
        return self.adapter.dump_json(value).decode()

    @cached_property
    def _is_document(self) -> bool:
        return isinstance(self.hint, type) and issubclass(self.hint, BaseModel)

    def load_entry(self, text: str) -> Any:
        read = partial(self.adapter.validate_json, text)
        return shared((self.hint, "stored"), text, read) if self._is_document else read()


@cache
def _shapes(state_type: type[Any]) -> dict[str, _Shape]:
    hints = get_type_hints(state_type, include_extras=True)
    shapes = {}
    for field in dataclasses.fields(state_type):
        if field.metadata == NOT_SAVED:
            continue
        hint = hints[field.name]
        keyed = get_origin(hint) in (dict, Mapping)
        shapes[field.name] = _Shape(field.name, keyed, get_args(hint)[1] if keyed else hint)
    return shapes


def changes(old: S | None, new: S) -> Changes:
    """The records of `new` that differ from those of `old`; all of them with no `old`."""
    found: Changes = {}
    state_type: type = type(new)
    shapes = _shapes(state_type)
    for name in shapes if old is None else replaced_fields(old, new):
        if (shape := shapes.get(name)) is None:
            continue
        before, after = getattr(old, name, _ABSENT), getattr(new, name)
        if shape.keyed:
            found.update(_keyed_changes(shape, None if old is None else before, after))
        elif before != after:
            found[shape.name] = shape.dump(after)
    return found


def _keyed_changes(
    shape: _Shape, before: Mapping[str, object] | None, after: Mapping[str, object]
) -> Iterator[tuple[str, str | None]]:
    known = before or {}
    if before is None or list(before) != list(after):
        yield shape.name, json.dumps(list(after))
        yield from ((f"{shape.name}/{key}", None) for key in known if key not in after)
    for key, value in after.items():
        previous = known.get(key, _ABSENT)
        if previous is not value and previous != value:
            yield f"{shape.name}/{key}", shape.dump(value)


def dump(state: object) -> Records:
    return {key: text for key, text in changes(None, state).items() if text is not None}


def brief(state: object) -> Records:
    """Without the fields that have their defaults, which a new process then need not learn to read."""
    return {key: text for key, text in changes(type(state)(), state).items() if text is not None}


def load(state_type: type[S], records: Mapping[str, str]) -> S:
    values: dict[str, object] = {}
    plain_type: type = state_type
    for name, shape in _shapes(plain_type).items():
        if name not in records:
            continue
        if shape.keyed:
            values[name] = {key: shape.load_entry(records[f"{name}/{key}"]) for key in json.loads(records[name])}
        else:
            values[name] = shape.adapter.validate_json(records[name])
    return state_type(**values)


def updated(state: S, changed: Changes) -> S:
    """The state after these changes, sharing all that they leave alone."""
    values: dict[str, object] = {}
    touched = {key.partition("/")[0] for key in changed}
    state_type: type = type(state)
    for name, shape in _shapes(state_type).items():
        if name in touched and not shape.keyed:
            values[name] = shape.adapter.validate_json(changed[name] or "")
        elif name in touched:
            before = getattr(state, name)
            keys = json.loads(order) if (order := changed.get(name)) else before
            texts = {key: changed.get(f"{name}/{key}") for key in keys}
            values[name] = {key: shape.load_entry(text) if text else before[key] for key, text in texts.items()}
    current: Any = state
    return replace(current, **values) if values else state


def patch(records: Records, changed: Changes) -> None:
    for key, text in changed.items():
        if text is None:
            records.pop(key, None)
        else:
            records[key] = text


def differences(old: Mapping[str, str], new: Mapping[str, str]) -> Changes:
    return {key: new.get(key) for key in old.keys() | new.keys() if old.get(key) != new.get(key)}
