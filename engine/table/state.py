"""A table: its seats, and one state of its ruleset for each scene."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from engine import rulesets, saves
from engine.dice import Die
from engine.formats.encounter import Encounter
from engine.ruleset import AnyRuleset
from engine.table.media import Media
from engine.viewer import Viewer

FIRST_SCENE = "1"


@dataclass(frozen=True, slots=True)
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

    @property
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
        return rulesets.find(self.settings.ruleset)

    def scene_of(self, viewer: Viewer) -> str:
        seat = self.seats.get(viewer.seat)
        return seat.scene if seat is not None and seat.gm and seat.scene in self.scenes else self.live

    def state_of(self, viewer: Viewer) -> Any:
        return self.states[self.scene_of(viewer)]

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
    for scene in table.scenes:
        prefix = _prefix(scene)
        own = {key.removeprefix(prefix): text for key, text in records.items() if key.startswith(prefix)}
        table.states[scene] = saves.load(table.ruleset.state_type, own)
    return table


def _prefix(scene: str) -> str:
    return f"states/{scene}/"
