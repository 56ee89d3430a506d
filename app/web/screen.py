"""What one seat's page is made from, and its regions."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from app.chat import regions as chat
from app.map import regions as battle_map
from app.web.regions import Region
from app.web.rendering import Renderer
from engine.memo import per_table
from engine.table.commands import may_force
from engine.table.state import Seat, Table
from engine.view import Panel, PromptView, View
from engine.viewer import Viewer
from engine.words import Wording

if TYPE_CHECKING:
    from app.live.room import Room


@dataclass(frozen=True, slots=True)
class Screen:
    room: "Room"
    table: Table
    seat: Seat
    # Whose eyes the seat looks through: its own, unless the GM views the table as a player.
    viewer: Viewer
    view: View
    renderer: Renderer

    @classmethod
    def of(cls, room: "Room", seat_id: str, renderer: Renderer) -> "Screen":
        table = room.table
        seat = table.seats[seat_id]
        viewer = table.eyes_of(seat)
        return cls(room, table, seat, viewer, table.ruleset.project(table.state_of(viewer), viewer), renderer)


class Notice(NamedTuple):
    """Why the GM is not looking at what the players are."""

    viewing_as: str = ""
    preparing: str | None = None


class Pulse(NamedTuple):
    """For the page's script: when to ask for an open dialog again, when to chime, and whether to offer force."""

    seq: int
    asked: bool
    my_turn: bool
    may_force: bool


class Asked(NamedTuple):
    """`mine` wait for this seat. `others` are players' prompts, with the player's name, which the GM may answer."""

    mine: tuple[PromptView, ...]
    others: tuple[tuple[PromptView, str], ...]
    waiting: Wording
    # Whom each of `mine` is about.
    names: tuple[str, ...] = ()

    @property
    def ids(self) -> list[str]:
        return [prompt.id for prompt in (*self.mine, *(prompt for prompt, _ in self.others))]


def regions_of(screen: Screen) -> dict[str, Region]:
    regions = (*_shell(screen), *battle_map.regions(screen.view, screen.viewer), *chat.regions(screen))
    return {region.id: region for region in regions}


def _shell(screen: Screen) -> Iterator[Region]:
    table, view, room = screen.table, screen.view, screen.room
    scene = table.scene_of(screen.viewer)
    asked = _asked(screen)
    yield Region("title", "regions/title.html", (table.settings.name, table.scenes[scene].name, view.heading.subtitle))
    yield _region("heading", "regions/heading.html", view.heading)
    yield _presence(table.seats, room.presence.seats)
    yield from map(_panel, view.panels)
    yield _region("actions", "regions/actions.html", view.bar)
    yield Region("prompt", "regions/prompt.html", asked)
    yield Region("ruleset-menu", "regions/menu.html", view.menu)
    yield Region("own-sheet", "regions/own_sheet.html", _own_unit(screen))
    yield Region(
        "pulse",
        "regions/pulse.html",
        Pulse(room.seq, bool(asked.mine), view.bar.my_turn, may_force(table, screen.seat.viewer)),
    )
    if screen.seat.gm:
        borrowed = "" if screen.viewer.gm else screen.viewer.name
        yield Region(
            "notice", "regions/notice.html", Notice(borrowed, None if scene == table.live else table.scenes[scene].name)
        )
        history = bool(table.history.undo), bool(table.history.redo), bool(table.set_faces)
        yield Region("history", "regions/history.html", history)


@per_table
def _region(key: str, template: str, data: Hashable) -> Region:
    return Region(key, template, data)


@per_table
def _panel(panel: Panel) -> Region:
    frame = Panel(panel.id, panel.title, panel.part, panel.place)
    return Region(panel.id, "regions/panel.html", frame, panel.rows)


@per_table
def _presence(seats: dict[str, Seat], connected: frozenset[str]) -> Region:
    return Region(
        "presence", "regions/presence.html", tuple(seat.name for seat in seats.values() if seat.id in connected)
    )


def _own_unit(screen: Screen) -> str | None:
    units = screen.viewer.units
    return next((face.id for face in screen.view.faces if face.id in units), None) if units else None


def _asked(screen: Screen) -> Asked:
    view = screen.view
    if not view.prompts:
        return Asked((), (), view.waiting)
    # An absent player's prompt is the GM's to answer.
    present = (seat for seat in screen.table.seats.values() if seat.id in screen.room.presence.seats)
    players = {unit: seat.name for seat in present for unit in seat.units} if screen.viewer.gm else {}
    mine = tuple(prompt for prompt in view.prompts if prompt.unit not in players)
    others = tuple((prompt, players[prompt.unit]) for prompt in view.prompts if prompt.unit in players)
    names = {face.id: face.name for face in view.faces}
    return Asked(mine, others, view.waiting, tuple(names.get(prompt.unit or "", screen.viewer.name) for prompt in mine))
