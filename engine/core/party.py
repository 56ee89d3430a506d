"""What of a ruleset's state belongs to the party, and so exists once for the table, and what belongs to a scene.

The rules see one state with both in it. The table keeps them apart, and joins them for the scene at hand.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, make_dataclass
from functools import cached_property
from typing import Any, Generic, TypeAlias, TypeVar, get_type_hints

from engine.core.reading import Json

S = TypeVar("S")
P = TypeVar("P")
# A record of a format 1 scene, by its name, as it was when the party left the scene or the scene was copied.
LeftAs: TypeAlias = Callable[[str], Json | None]


def _first(first: Any, *_: object) -> Any:
    return first


@dataclass(frozen=True, eq=False)
class PartyRules(Generic[S, P]):
    """Both `S` and the party's type `P` are frozen dataclasses with `units`, a dict of `unit_type`."""

    party_type: type[P]
    unit_type: type
    # The fields of a unit that say where it stands and what part it has in the fight. Each scene keeps its own.
    place: Sequence[str]
    # The fields of a unit that are its player's own choices, which undo leaves alone.
    settings: Sequence[str]
    # A fight or a paused action is under way, so nobody walks in or out unasked.
    busy: Callable[[S], bool]
    is_member: Callable[[Any], bool] = lambda unit: unit.side == "party"
    # Besides units: take what is the party's out of a state, and put it back. The party already has its new units.
    divide: Callable[[P, S], tuple[P, S]] = lambda party, state: (party, state)
    unite: Callable[[S, P], S] = _first
    # The party with these of a file's units, and with whatever else of the file's it lacks.
    admit: Callable[[P, S, Sequence[Any]], P] | None = None
    # What the GM has prepared of it, with no units and nothing that play has done. By default, nothing.
    unplayed: Callable[[P], P] = lambda party: type(party)()
    # The joined state, with a place for a member who has never been in this scene.
    seat: Callable[[S, str], S] = _first
    # The scene that the party leaves, and the one that it enters from that.
    leave: Callable[[S], S] = _first
    enter: Callable[[S, S], S] = _first
    # With the party at the board's entrance. If it has none, True asks for them side by side, as for a story scene.
    muster: Callable[[S, bool], S] = _first
    # The state that undo has arrived at, with whatever of a player's own it would take from the present one.
    spare: Callable[[S, S], S] = _first
    # Whether all that a joined state refers to is in it.
    whole: Callable[[S], bool] = lambda state: True
    # The party's fields that each format 1 scene had a copy of, of which the live scene's stands.
    common: Sequence[str] = ()
    # The party with what it was given in a scene that it was not in, which format 1 kept there.
    salvage: Callable[[P, S, LeftAs], P] = _first

    @cached_property
    def place_type(self) -> type:
        hints = get_type_hints(self.unit_type, include_extras=True)
        return make_dataclass("Place", [(name, hints[name]) for name in self.place], frozen=True, slots=True)

    @cached_property
    def places_type(self) -> type:
        """Where each member stands, and the order of all the scene's units."""
        of_units: Any = dict[str, self.place_type]  # type: ignore[name-defined]
        return make_dataclass("Places", [("order", tuple[str, ...]), ("units", of_units)], frozen=True, slots=True)

    @cached_property
    def nowhere(self) -> dict[str, object]:
        """The place of a member as the party keeps them."""
        defaults: Any = {field.name: field for field in fields(self.unit_type) if field.name in self.place}
        return {name: f.default_factory() if callable(f.default_factory) else f.default for name, f in defaults.items()}
