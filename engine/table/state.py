"""A table: its seats, and one state of its ruleset for each scene."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar

from engine.core import saves
from engine.core.dice import Die
from engine.core.registry import find
from engine.core.ruleset import AnyRuleset
from engine.core.viewer import Viewer
from engine.core.words import Wording, say
from engine.formats.encounter import Encounter
from engine.table.media import Media

T = TypeVar("T")
FIRST_SCENE = "1"


@dataclass(frozen=True)
class Seat:
    id: str
    name: str
    gm: bool = False
    units: tuple[str, ...] = ()
    # The hashes of the secrets that sign in as this seat.
    secrets: tuple[str, ...] = ()
    # The GM's own: the scene being prepared, and the seat whose view is borrowed.
    scene: str = ""
    view_as: str = ""

    @cached_property
    def viewer(self) -> Viewer:
        return Viewer(self.gm, frozenset(self.units), self.id, self.name)


@dataclass(frozen=True, slots=True)
class Settings:
    ruleset: str
    name: str
    players_may_force: bool = False
    # How often the invite was renewed. The app derives the invite's secret from it.
    invite: int = 0


@dataclass(frozen=True, slots=True)
class Scene:
    name: str


@dataclass(frozen=True, slots=True)
class History:
    """The sequence numbers that undo and redo go back to, the nearest last."""

    undo: tuple[int, ...] = ()
    redo: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class LastRoll:
    """The latest action's last command that rolled: enough to run it again with other faces."""

    seq: int
    # The entry whose state the command started from.
    before: int
    scene: str
    actor: Viewer
    command: str
    forced: bool
    dice: tuple[Die, ...]


@dataclass(frozen=True, slots=True)
class Table:
    settings: Settings
    seats: dict[str, Seat] = field(default_factory=dict)
    scenes: dict[str, Scene] = field(default_factory=dict)
    # The scene that the players see.
    live: str = FIRST_SCENE
    history: History = field(default_factory=History)
    set_faces: tuple[int, ...] = ()
    last_roll: LastRoll | None = None
    media: Media = field(default_factory=Media)
    states: dict[str, Any] = field(default_factory=dict, metadata=saves.NOT_SAVED)

    @property
    def ruleset(self) -> AnyRuleset:
        return find(self.settings.ruleset)

    @property
    def players(self) -> tuple[Viewer, ...]:
        return tuple(seat.viewer for seat in self.seats.values() if not seat.gm)

    def scene_of(self, viewer: Viewer) -> str:
        seat = self.seats.get(viewer.seat)
        return seat.scene if seat is not None and seat.gm and seat.scene in self.scenes else self.live

    def state_of(self, viewer: Viewer) -> Any:
        return self.states[self.scene_of(viewer)]

    def to_undo(self, scene: str) -> Wording | None:
        """What undo would take back in that scene, as the GM may know it."""
        return say("the last action") if self.history.undo else None

    def to_redo(self, scene: str) -> Wording | None:
        return say("the last action") if self.history.redo else None

    def eyes_of(self, seat: Seat) -> Viewer:
        """Whose view the seat is shown: its own, unless the GM has borrowed a player's."""
        return self.seats.get(seat.view_as, seat).viewer


def new_table(encounter: Encounter) -> Table:
    return Table(
        Settings(encounter.ruleset.id, encounter.name, encounter.players_may_force),
        scenes={FIRST_SCENE: Scene(encounter.name)},
        states={FIRST_SCENE: encounter.state},
    )


def changes(old: Table | None, new: Table) -> saves.Changes:
    found = saves.changes(old, new)
    before = {} if old is None else old.states
    for scene, state in new.states.items():
        if state is not before.get(scene):
            changed = saves.changes(before.get(scene), state)
            found.update((_prefix(scene) + key, text) for key, text in changed.items())
    for scene in before.keys() - new.states.keys():
        found.update((_prefix(scene) + key, None) for key in saves.dump(before[scene]))
    return found


def dump(table: Table) -> saves.Records:
    return {key: text for key, text in changes(None, table).items() if text is not None}


def load(records: Mapping[str, str]) -> Table:
    table = saves.load(Table, records)
    states = {scene: saves.load(table.ruleset.state_type, _of_scene(records, scene)) for scene in table.scenes}
    return replace(table, states=states)


def updated(table: Table, changed: saves.Changes) -> Table:
    """The table after a journal entry that another process wrote."""
    after = saves.updated(table, changed)
    states = {}
    for scene in after.scenes:
        own = _of_scene(changed, scene)
        if scene in table.states:
            states[scene] = saves.updated(table.states[scene], own)
        else:
            states[scene] = saves.load(after.ruleset.state_type, {key: text for key, text in own.items() if text})
    return replace(after, states=states)


def _prefix(scene: str) -> str:
    return f"states/{scene}/"


def _of_scene(records: Mapping[str, T], scene: str) -> dict[str, T]:
    prefix = _prefix(scene)
    return {key.removeprefix(prefix): text for key, text in records.items() if key.startswith(prefix)}
