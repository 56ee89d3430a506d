"""The seam between a game's rules and the table that it is played on."""

from collections.abc import Callable, Collection, Generator, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, Protocol, TypeAlias, TypeVar

from engine.core import absences
from engine.core.absences import Absent
from engine.core.autopilot import Fighter, FightRecord, Lesson, Plan, Play
from engine.core.choices import Choice, Outcome
from engine.core.cues import CueKind
from engine.core.dice import Dice
from engine.core.errors import Illegal, Refusal
from engine.core.events import EVERYONE, GM_ONLY, Event
from engine.core.flow import Prompt
from engine.core.imports import Importer
from engine.core.knowledge import Knowledge
from engine.core.looks import Face, unused_id
from engine.core.matchups import Matchups
from engine.core.party import PartyRules
from engine.core.reading import Document, Json, read, spelling
from engine.core.saves import Records
from engine.core.shelving import Library as Library
from engine.core.shelving import Shelving
from engine.core.shipped import OPEN
from engine.core.viewer import Viewer
from engine.core.words import Wording, say

S = TypeVar("S")
# The types of `engine.ui`, which lies above this module.
View = TypeVar("View")
Dialog = TypeVar("Dialog")
C = TypeVar("C", bound=Document)


class Past(Protocol):
    """The table's journal, for the few commands that look back."""

    def records_at(self, seq: int) -> Mapping[str, str]: ...

    def events_at(self, seq: int) -> Sequence[Event]: ...


@dataclass(slots=True)
class Context:
    """One command's surroundings, and what it leaves besides the new state. A refusal throws all of it away."""

    actor: Viewer
    dice: Dice
    seq: int = 0
    force: bool = False
    library: Library = field(default_factory=dict)
    past: Past | None = None
    # Everyone at the table but the GM.
    players: tuple[Viewer, ...] = ()
    # A whispered or secret chat command: its dice must not be put where the whole table sees them.
    private: bool = False
    # A chat command was typed as a secret. The ruleset says so, since only it knows where its words begin.
    secret: bool = False
    # The table lets players see an enemy's dice beside its total.
    show_enemy_dice: bool = False

    # Every id that a unit of this table has ever had.
    unit_ids: Collection[str] = ()
    # The whole party by id, with those who are not in this scene.
    members: Mapping[str, Any] = field(default_factory=dict)
    events: list[Event] = field(default_factory=list)
    # Those of the events that concern the party wherever it is, and say nothing of the scene.
    party_news: list[Event] = field(default_factory=list)
    # What one part of a ruleset lets its other parts know, such as that a fight has ended.
    signals: list[object] = field(default_factory=list)
    # Units that the actor's seat now controls, such as a character that they built.
    claimed: list[str] = field(default_factory=list)
    # Units that other seats now control, as pairs of seat and unit.
    granted: list[tuple[str, str]] = field(default_factory=list)
    # Changes to the library, by kind and id. None removes.
    shelved: dict[tuple[str, str], Json | None] = field(default_factory=dict)
    # Undo puts back the entries that it replaced there, and not only those that it removed.
    undo_restores_library: bool = False
    # The states of the table's other scenes, and a change to make in each of them as well.
    other_scenes: Callable[[], Iterable[Any]] = tuple
    in_other_scenes: Callable[[Any], Any] | None = None
    # Undo takes this command back together with the one before it.
    joins_last_action: bool = False
    # The GM cannot see what it did, so undo passes over it.
    personal: bool = False
    # The players are in another scene than the one that it acts on.
    offstage: bool = False
    # It comes from a browser's tab, which has said what scene it has in view.
    in_tab: bool = False
    # Nobody will read its events, so a ruleset may leave them out.
    unlogged: bool = False
    # What a shipped word or a term is in the other languages.
    translations: Callable[[str], Sequence[str]] = lambda text: ()
    _ids: int = 0

    def log(self, *events: Event) -> None:
        self.events.extend(events)

    @property
    def journal(self) -> Past:
        if self.past is None:
            raise Refusal("no_journal", say("That needs a live table."))
        return self.past

    def meant(self, names: Iterable[str], typed: str) -> str:
        """What was typed, or the shipped name of which it is a translation."""
        names = tuple(names)
        if spelling(names, typed) is not None:
            return typed
        return next((name for name in names if OPEN in name and spelling(self.translations(name), typed)), typed)

    def new_id(self) -> str:
        """Never used before at this table: undo does not rewind the sequence number."""
        self._ids += 1
        return f"{self.seq}-{self._ids}"

    def new_unit_id(self, name: str, present: Iterable[str]) -> str:
        """An id made from the name. No unit of this table has had it."""
        return unused_id(name, (*present, *self.unit_ids))

    def uphold(self, objections: Iterable[Refusal]) -> None:
        """Raise the first objection. A forced command passes those that are only the game's rules, and is logged."""
        overruled: list[Wording] = []
        for objection in objections:
            if not (self.force and isinstance(objection, Illegal)):
                raise objection
            overruled.append(objection.reason)
        if overruled:
            self.log(Event("forced", say("{name} overrules the rules.", name=self.actor.name), EVERYONE, "override"))
            # A reason given to the GM may name a secret.
            audience = GM_ONLY if self.actor.gm else EVERYONE
            self.log(*(Event("overruled", reason, audience) for reason in overruled))


@dataclass(frozen=True, slots=True)
class Query:
    """A request for a dialog: its name, and the choices made in it so far."""

    viewer: Viewer
    name: str
    draft: Json
    library: Library = field(default_factory=dict)
    players: tuple[Viewer, ...] = ()
    # Into the viewer's language, so that a search finds shipped things by the names that they see.
    translate: Callable[[str], str] = str
    # Every id that a unit of this table has ever had.
    unit_ids: Collection[str] = ()
    other_scenes: Callable[[], Iterable[Any]] = tuple


Handler: TypeAlias = Callable[[S, Json, Context], S]


def handler(model: type[C], carry_out: Callable[[S, C, Context], S]) -> Handler[S]:
    """Pair a command's fields with the function that carries it out."""
    return lambda state, fields, context: carry_out(state, read(model, fields), context)


def dispatch(handlers: Mapping[str, Handler[S]], state: S, command: Json, context: Context) -> S:
    """Hand the command's other fields to the handler that its `do` names."""
    fields = dict(command)
    name = str(fields.pop("do", ""))
    known = spelling(handlers, name)
    if known is None:
        raise Absent("unknown_command", absences.PAGE, say("There is no command “{name}”.", name=name[:80]))
    return handlers[known](state, fields, context)


def no_chat_commands(state: S, text: str, unit: str | None, context: Context) -> S | None:
    return None


@dataclass(frozen=True, eq=False)
class Autopilot(Generic[S]):
    """A game that has one also takes the commands `auto` and `tactic`. `engine.simulation` uses `ready` to `fight`."""

    # What a unit's side may know, which is all that the next two should be given.
    knowledge: Callable[[S, str], Knowledge]
    # None unless it is that unit's turn.
    plan: Callable[[S, str, Knowledge, Library], Plan | None]
    # Its answer to its open prompt, or else the next command of its turn. None if it has nothing to decide.
    command: Callable[[S, str | None, Knowledge, Library], Json | None]
    # The scene as fights start from it. Raises Refusal if it cannot be fought.
    ready: Callable[[S], S]
    fighters: Callable[[S, Library], tuple[Fighter, ...]]
    # Plays both sides with the context's dice, and yields the state after each command. The seed is for the record.
    fight: Callable[[S, Context, Play, int], Generator[S, None, FightRecord]]
    # The ways of picking a target, with their names, and which of them a unit has.
    tactics: Mapping[str, Wording]
    tactic: Callable[[S, str], str]
    # Whose turn it is, whoever is being asked meanwhile.
    active: Callable[[S], str | None]
    lessons: tuple[Lesson, ...] = ()
    # Whether it has been handed a turn, which it goes on with after any command.
    has_turn: Callable[[S], bool] = lambda state: False
    # Whether it understands all that this unit is being asked, so that the GM loses nothing by not seeing the question.
    can_react: Callable[[S, str | None], bool] = lambda state, unit: False


@dataclass(frozen=True, eq=False)
class Ruleset(Generic[S, View, Dialog]):
    """A game. Its state `S` is a frozen dataclass; each `dict` field of it is stored as one record to a key."""

    id: str
    title: Wording
    summary: Wording
    state_type: type[S]
    # An encounter file of our own writing, ready to fight.
    demo: Callable[[], Json]

    # From an encounter file without `ruleset`, `name` and `steps`. An empty one gives an empty table.
    start: Callable[[Json], S]
    # Runs the command until it ends or a prompt is open. Raises Refusal.
    apply: Callable[[S, Json, Context], S]
    party: PartyRules[S, Any]

    # Secrets stop at these four: each gives only what its viewer may know.
    faces: Callable[[S, Viewer], tuple[Face, ...]]
    project: Callable[[S, Viewer], View]
    dialog: Callable[[S, Query], Dialog]
    report: Callable[[S, Viewer], Json]

    prompts: Callable[[S], Sequence[Prompt]]
    # An encounter file that `start` reads back, for the GM.
    export: Callable[[S], Json]
    # The units for whose decision the game waits; None is the GM.
    to_act: Callable[[S], tuple[str | None, ...]]
    # What that unit can do now, and what it could do but for an objection. Each is worked out as it is read.
    choices: Callable[[S, str | None, Knowledge], Iterator[Choice[S]]]
    # None while both sides stand.
    outcome: Callable[[S], Outcome | None]
    knowledge: Callable[[S, Viewer], Knowledge]
    # By the stored format that each leads to: one scene's records, from those of the format before.
    upgrades: Mapping[int, Callable[[Records], Records]] = field(default_factory=dict)
    # An encounter file with whatever it names of the library written out, for `start`.
    resolve: Callable[[Json, Library], Json] = lambda document, library: document
    shelving: Shelving = field(default_factory=Shelving)
    # The folders of the scenarios that ship with it lie in this one.
    scenarios: Path | None = None
    # The game's own chat commands, typed as a unit or as nobody. None means that the text is not one of them.
    chat: Callable[[S, str, str | None, Context], S | None] = no_chat_commands
    # Told of a line of ordinary dice that was rolled in the open. Its faces are in the context's dice.
    chat_rolled: Callable[[S, str, str | None, Context], S | None] = no_chat_commands
    # Whether a newcomer can make their own character, in the dialog "builder".
    has_builder: bool = False
    # Whether an enemy's dice and its total would tell a secret figure, so that the table may choose to show them.
    hides_enemy_dice: bool = False
    # The sides of the largest die that its rules roll.
    largest_die: int = 100
    importer: Importer | None = None
    # Dialogs that may take seconds. Other tables play on while one is worked out.
    slow_dialogs: Collection[str] = ()
    # The state with nothing left that takes work, for the GM or the players. A view past its budget shows this.
    without_effects: Callable[[S, bool], S] | None = None
    autopilot: Autopilot[S] | None = None
    matchups: Matchups[S] | None = None
    # The commands of its own that a GM can save in a scene.
    cues: Mapping[str, CueKind[S]] = field(default_factory=dict)
    # The `options` that a table starts with when the lobby makes it in this language.
    options_by_language: Mapping[str, Json] = field(default_factory=dict)

    @property
    def folder(self) -> str:
        """Its name under templates/rulesets/, static/css/rulesets/ and translations/."""
        return self.id.replace("-", "_")


AnyRuleset: TypeAlias = Ruleset[Any, Any, Any]
