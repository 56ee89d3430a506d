"""A table: its seats, its party, and its scenes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, TypeVar

from engine.core import saves
from engine.core.copies import replace
from engine.core.dice import Cast, Die
from engine.core.memo import table_memo
from engine.core.registry import find
from engine.core.ruleset import AnyRuleset
from engine.core.viewer import Viewer
from engine.formats.encounter import Encounter
from engine.formats.notebook import BLANK_NOTEBOOK, Notebook
from engine.formats.story import NO_STORY, Story
from engine.table.history import NO_HISTORY, History
from engine.table.media import Media
from engine.table.party import Stage, admitted, joined, parted, present
from engine.table.piloting import Piloting

T = TypeVar("T")
FIRST_SCENE = "1"


# The very same viewer each time, since views are remembered by it.
@lru_cache(maxsize=8192)
def _viewer(gm: bool, units: tuple[str, ...], seat: str, name: str) -> Viewer:
    return Viewer(gm, frozenset(units), seat, name)


@dataclass(frozen=True, slots=True)
class Seat:
    id: str
    name: str
    gm: bool = False
    units: tuple[str, ...] = ()
    # The hashes of the secrets that sign in as this seat.
    secrets: tuple[str, ...] = ()
    # The GM's own: the scene that `open_scene` chose, and the seat whose view is borrowed.
    scene: str = ""
    view_as: str = ""
    # The hashes of the secrets of browsers that ask to be let in to it.
    returning: tuple[str, ...] = ()
    # A copy of its browser's own settings, for a browser that has none.
    preferences: tuple[tuple[str, str], ...] = ()

    @property
    def viewer(self) -> Viewer:
        return _viewer(self.gm, self.units, self.id, self.name)


@dataclass(frozen=True, slots=True)
class Settings:
    ruleset: str
    name: str
    players_may_force: bool = False
    # How often the invite was renewed. The app derives the invite's secret from it.
    invite: int = 0
    show_enemy_dice: bool = False


@dataclass(frozen=True, slots=True)
class Blurb:
    """What the table's scenario says of itself. `cover` is an upload."""

    summary: str = ""
    cover: str = ""


@dataclass(frozen=True, slots=True)
class ReadyParty:
    """The characters that the table's scenario came with. `file` is their encounter file as it was then, in JSON."""

    units: tuple[str, ...] = ()
    file: str = ""


@dataclass(frozen=True, slots=True)
class Scene:
    name: str
    story: Story = NO_STORY
    # Play has begun there, and `Table.prepared` has it as it was before.
    played: bool = False
    notebook: Notebook = BLANK_NOTEBOOK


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
    purposes: tuple[str, ...] = ()
    # What chance chose without a die, such as the part that a blow strikes.
    draws: tuple[Cast, ...] = ()


@dataclass(frozen=True, slots=True)
class KeptDice:
    """Those of a changed roll that a prompt has cut off. They wait while a prompt is open in the scene."""

    scene: str
    dice: tuple[Cast, ...]


@dataclass(frozen=True)
class Table:
    settings: Settings
    seats: dict[str, Seat] = field(default_factory=dict)
    scenes: dict[str, Scene] = field(default_factory=dict)
    # The scene that the players see.
    live: str = FIRST_SCENE
    # By scene. That of a removed scene is kept, since undo may bring the scene back.
    history: dict[str, History] = field(default_factory=dict)
    # Characters who are kept, out of the party.
    away: tuple[str, ...] = ()
    # Every id that a unit has had here. Undo does not shorten it.
    unit_ids: tuple[str, ...] = ()
    set_faces: tuple[int, ...] = ()
    last_roll: LastRoll | None = None
    kept_dice: KeptDice | None = None
    media: Media = field(default_factory=Media)
    piloting: Piloting = field(default_factory=Piloting)
    blurb: Blurb = field(default_factory=Blurb)
    ready: ReadyParty = field(default_factory=ReadyParty)
    # The library entries that its files brought, as JSON by "KIND/ID": see `own_library`.
    library: dict[str, str] = field(default_factory=dict)
    party: Any = field(default=None, metadata=saves.NOT_SAVED)
    stages: dict[str, Stage] = field(default_factory=dict, metadata=saves.NOT_SAVED)
    prepared: dict[str, Stage] = field(default_factory=dict, metadata=saves.NOT_SAVED)
    # Each scene's joined state, beside what it was made from.
    _joined: dict[str, tuple[object, Stage, tuple[str, ...], Any]] = field(
        default_factory=dict, compare=False, repr=False, metadata=saves.NOT_SAVED
    )

    @property
    def ruleset(self) -> AnyRuleset:
        return find(self.settings.ruleset)

    @property
    def players(self) -> tuple[Viewer, ...]:
        return tuple(seat.viewer for seat in self.seats.values() if not seat.gm)

    def scene_of(self, viewer: Viewer) -> str:
        if not viewer.gm:
            return self.live
        scene = viewer.scene or (self.seats[viewer.seat].scene if viewer.seat in self.seats else "")
        return scene if scene in self.scenes else self.live

    def state_in(self, scene: str) -> Any:
        """The scene with the party in it, as the rules see it."""
        stage, known = self.stages[scene], self._joined.get(scene)
        if known is None or known[0] is not self.party or known[1] is not stage or known[2] != self.away:
            state = joined(self.ruleset.party, self.party, stage, self.away)
            known = self._joined[scene] = self.party, stage, self.away, state
        return known[3]

    def states_beside(self, scene: str) -> list[Any]:
        return [self.state_in(other) for other in self.scenes if other != scene]

    def state_of(self, viewer: Viewer) -> Any:
        return self.state_in(self.scene_of(viewer))

    @property
    def live_state(self) -> Any:
        return self.state_in(self.live)

    def with_state(self, scene: str, state: Any) -> "Table":
        rules = self.ruleset.party
        party, stage = parted(rules, self.party, self.stages[scene], self.state_in(scene), state)
        # The state is kept, for the sake of what has been worked out from it, unless somebody is to come or go.
        steady = table_memo.get().keeps and stage.places.units.keys() == {*present(rules, party, stage, self.away)}
        known = {scene: (party, stage, self.away, state)} if steady else {}
        others = {other: entry for other, entry in self._joined.items() if other != scene and entry[0] is party}
        return replace(self, party=party, stages=self.stages | {scene: stage}, _joined=others | known)

    def with_seat(self, seat: Seat) -> "Table":
        return replace(self, seats=self.seats | {seat.id: seat})

    def with_settings_of(self, source: Any, state: Any) -> Any:
        """The state, with the players' own settings as they are in the other."""
        names, units = self.ruleset.party.settings, state.units
        for name in (*self.party.units, *(unit for seat in self.seats.values() for unit in seat.units)):
            own, unit = source.units.get(name), units.get(name)
            if own and unit and own is not unit and any(getattr(own, one) != getattr(unit, one) for one in names):
                units = units | {name: replace(unit, **{one: getattr(own, one) for one in names})}
        return state if units is state.units else replace(state, units=units)

    def history_of(self, scene: str) -> History:
        return self.history.get(scene, NO_HISTORY)

    def eyes_of(self, seat: Seat) -> Viewer:
        """Whose view the seat is shown: its own, unless the GM has borrowed a player's."""
        return self.seats.get(seat.view_as, seat).viewer


def new_table(encounter: Encounter) -> Table:
    rules = encounter.ruleset.party
    party, stage = admitted(rules, rules.party_type(), encounter.state)
    return Table(
        Settings(
            encounter.ruleset.id, encounter.name, encounter.players_may_force, show_enemy_dice=encounter.show_enemy_dice
        ),
        scenes={FIRST_SCENE: Scene(encounter.name, encounter.story, notebook=encounter.notebook)},
        media=Media().cued(encounter.story),
        unit_ids=stage.places.order,
        party=party,
        stages={FIRST_SCENE: stage},
    )


def parts(table: Table) -> dict[str, object]:
    """What the ruleset's types hold, by the prefix of its records."""
    found: dict[str, object] = {"party/": table.party}
    for scene, stage in table.stages.items():
        found[f"states/{scene}/"], found[f"places/{scene}/"] = stage
    for scene, stage in table.prepared.items():
        found[f"prepared/states/{scene}/"], found[f"prepared/places/{scene}/"] = stage
    return found


def changes(old: Table | None, new: Table) -> saves.Changes:
    found = saves.changes(old, new)
    if old is not None and old.party is new.party and old.stages is new.stages and old.prepared is new.prepared:
        return found
    before, after = {} if old is None else parts(old), parts(new)
    for prefix, part in after.items():
        if part is not before.get(prefix):
            found.update((prefix + key, text) for key, text in saves.changes(before.get(prefix), part).items())
    for prefix in before.keys() - after.keys():
        found.update((prefix + key, None) for key in saves.dump(before[prefix]))
    return found


def dump(table: Table) -> saves.Records:
    return {key: text for key, text in changes(None, table).items() if text is not None}


def load(records: Mapping[str, str]) -> Table:
    return _with_parts(saves.load(Table, records), {}, records)


def updated(table: Table, changed: saves.Changes) -> Table:
    """The table after a journal entry, sharing all that the entry leaves alone."""
    return _with_parts(saves.updated(table, changed), parts(table), changed)


def _with_parts(table: Table, known: Mapping[str, object], changed: Mapping[str, str | None]) -> Table:
    def part(prefix: str, of_type: type) -> object:
        own = under(changed, prefix)
        if prefix in known:
            return saves.updated(known[prefix], own)
        return saves.load(of_type, {key: text for key, text in own.items() if text})

    def stage(root: str, scene: str, old: Stage | None) -> Stage:
        own = part(f"{root}states/{scene}/", ruleset.state_type)
        places = part(f"{root}places/{scene}/", ruleset.party.places_type)
        return old if old and old.own is own and old.places is places else Stage(own, places)

    ruleset, played = table.ruleset, [key for key, scene in table.scenes.items() if scene.played]
    return replace(
        table,
        party=part("party/", ruleset.party.party_type),
        stages={scene: stage("", scene, table.stages.get(scene)) for scene in table.scenes},
        prepared={scene: stage("prepared/", scene, table.prepared.get(scene)) for scene in played},
        _joined=dict(table._joined),
    )


def under(records: Mapping[str, T], prefix: str) -> dict[str, T]:
    return {key.removeprefix(prefix): text for key, text in records.items() if key.startswith(prefix)}
