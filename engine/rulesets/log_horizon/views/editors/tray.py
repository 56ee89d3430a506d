"""The GM's lists: the tray of things to put on the map, and the skills and items to give to a unit."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated

from engine.core.looks import Face, Look
from engine.core.reading import Document, Id, Json, Label, fold, one_of, read
from engine.core.ruleset import Query
from engine.core.words import Wording, say, series, term
from engine.rulesets.log_horizon.campaign import sources
from engine.rulesets.log_horizon.campaign.characters.drafts import ready_characters
from engine.rulesets.log_horizon.commands.ids import known_id
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.tables.classes import CLASSES
from engine.rulesets.log_horizon.model.vocabulary import keys
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.ui.buttons import Act, Button, act
from engine.ui.cards import Sheet

_MOST_SHOWN = 80
_TABS = {"enemies": say("Enemies"), "characters": say("PCs"), "props": say("Props")}
_GLYPHS = {"props": "barrel", "skills": "open-book", "items": "backpack"}
_NEW = {
    "enemies": (
        Button(say("From a type and rank"), act(open="enemy_builder")),
        Button(say("From scratch"), act(open="edit_unit")),
    ),
    "characters": (
        Button(say("Build a character"), act(open="builder")),
        Button(say("From scratch"), act(open="edit_unit", fields={"side": "party", "hate_multiplier": 0})),
    ),
    "props": (Button(say("From scratch"), act(open="edit_prop")),),
}


class _Tray(Document):
    kind: Annotated[str, one_of(*_TABS)] = "enemies"
    search: Label = ""


class _Giving(Document):
    unit: Id
    kind: Annotated[str, one_of("skill", "item")] = "skill"
    search: Label = ""


@dataclass(frozen=True, slots=True)
class Offer:
    """`command` lacks only a square if it is `placed`."""

    name: Wording
    face: Face
    detail: Wording
    command: Json
    placed: bool = True
    on_edges: bool = False


@dataclass(frozen=True, slots=True)
class Listing:
    draft: Act
    search: str
    tabs: tuple[tuple[Button, bool], ...]
    offers: tuple[Offer, ...]
    left_out: int
    new: tuple[Button, ...]
    hint: Wording
    back: Act | None = None
    # What is in the scene but has no square to click on.
    unplaced: tuple[Offer, ...] = ()
    scene_effects: tuple[Button, ...] = ()
    shortage: Wording | None = None


def _matches(search: str, words: Iterable[object]) -> bool:
    """Whether every word of the search is part of one of these."""
    text = "\n".join(fold(str(word)) for word in words)
    return all(fold(wanted) in text for wanted in search.split())


def _found(
    entries: Mapping[str, Json], query: Query, search: str, kind: str, at_table: Collection[str] = ()
) -> Iterator[tuple[str, Json, Face, Wording]]:
    for entry_id, entry in entries.items():
        fields = entry.get("unit", entry)
        name = fields.get("name") or entry_id
        words = [word for word in (fields.get("kind"), fields.get("timing")) if word]
        words += [*fields.get("learners", ()), *fields.get("tags", ())]
        rank = say("Rank {rank}", rank=fields["rank"]) if fields.get("rank") else None
        known_as = (name, *words)
        if _matches(search, (*known_as, *map(query.translate, known_as), fields.get("rank", ""))):
            side = fields.get("side", "enemy") if "unit" in entry else "none"
            face = Look(fields.get("glyph", _GLYPHS.get(kind, ""))).face(entry_id, "", side)
            source = sources.source_of(kind, entry_id, entry.get("source"))
            source = (
                say("At this table") if entry_id in at_table else sources.STARTER if kind == "characters" else source
            )
            yield name, fields, face, series(source, rank, *map(term, words[:4]), separator=" · ")


def _ready_characters() -> dict[str, Json]:
    """Enough of each for the list. It is built when it is placed."""
    return {
        job: {"unit": {"name": ready.name, "side": "party", "glyph": CLASSES[job].glyph, "tags": [job, ready.race]}}
        for job, ready in ready_characters().items()
    }


def tray(state: State, query: Query) -> Sheet:
    query.viewer.must_be_gm()
    draft = read(_Tray, query.draft)
    props = draft.kind == "props"
    entries, shortage = (
        sources.offered(state, query.library, draft.kind),
        sources.shortage(state, query.library, draft.kind),
    )
    if draft.kind == "characters" and not state.session.official_only:
        entries = _ready_characters()
    elif draft.kind != "enemies" and not entries:
        shortage = say(
            "This table is official-only, so the starter ones are left out. You can make your own, or allow them "
            "under The game."
        )
    found = list(_found(entries, query, draft.search, draft.kind))
    if not props:
        found.sort(key=lambda entry: entry[1].get("rank", 0))
    offers = tuple(
        Offer(
            name,
            face,
            detail,
            {"do": "add", "kind": draft.kind, "entry": face.id},
            placed=fields.get("kind") != "Scene Effect",
            on_edges=fields.get("kind") == "Wall",
        )
        for name, fields, face, detail in found[:_MOST_SHOWN]
    )
    scene_effects = (
        Button(term(prop.name), act(open="prop", prop=prop_id), glyph=prop.glyph)
        for prop_id, prop in state.props.items()
        if props and not prop.squares
    )
    listing = Listing(
        act(open="tray", kind=draft.kind),
        draft.search,
        tuple((Button(label, act(open="tray", kind=kind)), kind == draft.kind) for kind, label in _TABS.items()),
        offers,
        len(found) - len(offers),
        _NEW[draft.kind],
        say("Drag one onto the map, or choose it and then a square."),
        unplaced=tuple(_off_the_board(state, draft.kind)),
        scene_effects=tuple(scene_effects),
        shortage=shortage,
    )
    return Sheet(say("Add to the map"), "editing/tray", listing)


def _off_the_board(state: State, kind: str) -> Iterator[Offer]:
    for unit in state.units.values():
        if unit.at is None and kind == ("characters" if unit.is_pc else "enemies"):
            face = unit.look.face(unit.id, unit.name, unit.side)
            yield Offer(unit.name, face, say("Off the map"), {"do": "place", "unit": unit.id})


def _unfitness(fields: Json, tags: Collection[str]) -> int:
    """The unit's own class and race come first, then what anyone may learn."""
    if learners := fields.get("learners"):
        return 2 if keys(learners).isdisjoint(keys(tags)) else 0
    return 1 if fields.get("category") else 2


def giving(state: State, query: Query) -> Sheet:
    query.viewer.must_be_gm()
    draft = read(_Giving, query.draft)
    unit, skills = state.units[known_id(state.units, draft.unit)], draft.kind == "skill"
    at_table = {name: entry.export() for name, entry in (state.skills if skills else state.items).items()}
    kind = f"{draft.kind}s"
    shelved = sources.offered(state, query.library, kind)
    if state.session.official_only:
        at_table = {
            name: one for name, one in at_table.items() if not sources.is_starter(kind, name, one.get("source"))
        }
    entries = {**shelved, **at_table}
    entries = {name: entry for name, entry in entries.items() if not (skills and unit.skill_rank(name))}
    found = list(_found(entries, query, draft.search, kind, at_table.keys() - shelved.keys()))
    tags = Scope(state, unit).tags()
    found.sort(key=lambda entry: _unfitness(entry[1], tags))
    command = {"do": "grant", "unit": unit.id, "kind": kind, "rank": 1}
    offers = tuple(
        Offer(term(name), face, detail, command | {"entry": face.id}, placed=False)
        for name, _, face, detail in found[:_MOST_SHOWN]
    )
    listing = Listing(
        act(open="grant", unit=unit.id, kind=draft.kind),
        draft.search,
        (),
        offers,
        len(found) - len(offers),
        (Button(say("From scratch"), act(open=f"edit_{draft.kind}", unit=unit.id)),),
        "",
        back=act(open="sheet", unit=unit.id),
        shortage=sources.shortage(state, query.library, kind),
    )
    title = say("Give {unit} a skill", unit=unit.name) if skills else say("Give {unit} an item", unit=unit.name)
    return Sheet(title, "editing/tray", listing)
