"""The kinds of command that a GM can save in a scene, to fire later with one click."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from engine.core.reading import Document, Json
from engine.core.words import Wording

S = TypeVar("S")


def for_anyone(fields: Json) -> Json:
    return {name: value for name, value in fields.items() if name not in ("unit", "units", "to")}


@dataclass(frozen=True, eq=False)
class CueKind(Generic[S]):
    """One command. `describe` and `withdrawn` are given its fields as `model` reads them."""

    name: Wording
    glyph: str
    model: type[Document]
    # What the GM's list calls it, and then any lines that say more.
    describe: Callable[[Any], Iterable[Wording]]
    # The dialog that writes it. To edit one, that is asked for with `cue`: its `id`, its `do` and its fields.
    dialog: Json | None = None
    # Its fields as they are kept, from those that the dialog sent while this was the party.
    kept: Callable[[S, Json], Json] = field(default=lambda state, fields: fields, kw_only=True)
    # Its fields for another group, with no mention of this party.
    shared: Callable[[Json], Json] = field(default=for_anyone, kw_only=True)
    # It moves the game on, as a button of the game's own does.
    is_step: bool = field(default=False, kw_only=True)
    # Its fields, made to fit the party as it is when it is fired.
    aimed: Callable[[S, Json], Json] = lambda state, fields: fields
    # Takes back what it left with the party, when its scene is reset.
    withdrawn: Callable[[S, Any], S] = lambda state, command: state
