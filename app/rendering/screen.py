"""What one seat's page is made from, and its regions."""

from functools import lru_cache
from typing import NamedTuple, cast

from app.rendering import actions, autopilot, chat, notebook, story
from app.rendering.map import regions as battle_map
from app.rendering.pulse import Pulse
from app.rendering.regions import Group, Region
from app.rendering.renderer import Renderer
from app.rooms import tabs
from app.rooms.room import Room
from engine.core.looks import Face
from engine.core.memo import per_table
from engine.core.viewer import Viewer
from engine.core.words import Wording
from engine.formats.notebook import BLANK_NOTEBOOK
from engine.formats.story import Story
from engine.table.commands import may_force
from engine.table.history import History
from engine.table.media import Media
from engine.table.ready_party import spare
from engine.table.returns import Waiting, waiting
from engine.table.state import Scene, Seat, Settings, Table
from engine.ui.buttons import Button
from engine.ui.panels import Heading, Panel, Part
from engine.ui.view import View


class Screen(NamedTuple):
    room: Room
    table: Table
    seat: Seat
    # Whose eyes the seat looks through: its own, unless the GM views the table as a player.
    viewer: Viewer
    view: View
    renderer: Renderer
    seq: int

    @classmethod
    def at(cls, room: Room, table: Table, seq: int, seat_id: str, scene: str, renderer: Renderer) -> "Screen":
        seat = table.seats[seat_id]
        viewer = tabs.eyes(table, seat, scene)
        view = story.staged(table.ruleset.project(table.state_of(viewer), viewer), table, viewer)
        return cls(room, table, seat, viewer, view, renderer, seq)


class Notice(NamedTuple):
    """Why the GM is not looking at what the players are, or else that the party is too large."""

    viewing_as: str = ""
    # The id of a scene that the party is not in.
    preparing: str | None = None
    # With `preparing`: its name, and the id of the party's scene.
    name: str = ""
    live: str = ""
    # The ids and names of ready characters who could sit out, and the size of party that the scenario is for.
    spare: tuple[tuple[str, str], ...] = ()
    meant_for: int = 0


class Door(NamedTuple):
    """The tunnel's state, and who asks to come back, each with whether that seat is connected already."""

    sharing: str
    waiting: tuple[tuple[Waiting, bool], ...]


def page_of(screen: Screen) -> tuple[tuple[Group, ...], Pulse]:
    """Each group is remembered by what it is made from, so a seat for whom nothing changed costs a few look-ups."""
    room, table, seat, viewer, view, renderer, seq = screen
    view, key, gm = autopilot.unbothered(table, viewer, view), table.scene_of(viewer), viewer.gm
    placed = battle_map.regions(view.board, view.props, view.links, view.tokens, gm, renderer)
    asked = _asked(screen, view) if view.prompts else _unasked(view.waiting)
    expressions = chat.expressions(table.state_in(key))
    groups: tuple[Group, ...] = (
        _alike(table, key, gm, view.fighting or view.tactical, room.presence.seats, placed, view.heading, *view.panels),
        _own(table.seats, seat, viewer, view.faces, expressions, table.scenes[key].story, *view.menu),
        actions.bar(view.bar),
        asked,
        autopilot.regions(table, viewer, view),
        battle_map.grips(viewer, *view.grips) if view.board else (),
    )
    if seat.gm:
        groups += _gms_own(screen), *_notebook(screen)
    mine = cast(actions.Asked, asked[0].data).mine
    return groups, Pulse(seq, mine, view.bar.my_turn, may_force(table, seat.viewer))


@per_table
def _alike(
    table: Table,
    key: str,
    gm: bool,
    fighting: bool,
    connected: frozenset[str],
    placed: Group,
    heading: Heading,
    *panels: Panel,
) -> Group:
    """All that seats share, as one group, so that a further seat costs one look-up for it."""
    scene = table.scenes[key]
    return (
        *_top(table.settings, scene, heading),
        *map(_panel, panels),
        *_company(table.seats, connected, table.media),
        *placed,
        *story.regions(table, key, gm, fighting),
        *notebook.shown_counters(scene.notebook),
    )


@per_table
def _top(settings: Settings, scene: Scene, heading: Heading) -> Group:
    return (
        Region("title", "regions/title.html", (settings.name, scene.name, heading.subtitle)),
        Region("heading", "regions/heading.html", None, _heading_parts(heading)),
    )


def _panel(panel: Panel) -> Region:
    return Region(panel.id, "regions/panel.html", Panel(panel.id, panel.title, panel.part, panel.place), panel.rows)


@lru_cache(1024)
def _heading_parts(heading: Heading) -> tuple[Part, ...]:
    stages = heading.stages and (heading.stages, heading.current)
    parts = {"title": heading.title, "stages": stages, "brief": heading.brief, "badge": heading.badge}
    return tuple(Part("regions/heading_part.html", part, part[0]) for part in parts.items() if part[1])


@per_table
def _company(seats: dict[str, Seat], connected: frozenset[str], media: Media) -> Group:
    names = tuple(seat.name for seat in seats.values() if seat.id in connected)
    return Region("presence", "regions/presence.html", names), chat.music(media)


@per_table
def _own(
    seats: dict[str, Seat],
    seat: Seat,
    viewer: Viewer,
    faces: tuple[Face, ...],
    expressions: chat.Expressions,
    told: Story,
    *menu: Button,
) -> Group:
    unit = next((face.id for face in faces if face.id in viewer.units), None)
    return (
        Region(
            "ruleset-menu", "regions/menu.html", None, tuple(Part("regions/button.html", one, one.act) for one in menu)
        ),
        Region("own-sheet", "regions/own_sheet.html", unit),
        Region("vacancy", "regions/vacancy.html", not (seat.gm or seat.units)),
        chat.readers(seats, seat),
        chat.speakers(faces, expressions, told, seat, viewer),
    )


def _notebook(screen: Screen) -> tuple[Group, ...]:
    """It is blank while the GM looks through a player's eyes, perhaps with that player beside them."""
    table, scene = screen.table, screen.table.scene_of(screen.viewer)
    written = table.scenes[scene].notebook if screen.viewer.gm else BLANK_NOTEBOOK
    return notebook.pane(table.ruleset, scene, written, scene == table.live), notebook.pieces(
        scene, written, screen.view
    )


def _gms_own(screen: Screen) -> Group:
    table, scene = screen.table, screen.table.scene_of(screen.viewer)
    borrowed = "" if screen.viewer.gm else screen.viewer.name
    notice = Notice(borrowed) if scene == table.live else Notice("", scene, table.scenes[scene].name, table.live)
    if units := spare(table):
        named = tuple((unit, table.party.units[unit].name) for unit in units)
        notice = notice._replace(spare=named, meant_for=len(table.ready.units))
    return (
        Region("notice", "regions/notice.html", notice),
        _door(table.seats, screen.room.presence.seats, screen.room.hub.sharing),
        *_rewinding(table.history_of(scene)),
        Region("dice-button", "regions/dice_button.html", bool(table.set_faces)),
    )


@per_table
def _door(seats: dict[str, Seat], connected: frozenset[str], sharing: str) -> Region:
    door = Door(sharing, tuple((one, one.seat in connected) for one in waiting(seats)))
    return Region("door", "regions/door.html", door)


@per_table
def _rewinding(history: History) -> Group:
    actions = {"undo": history.undo, "redo": history.redo and history.redo.action}
    return tuple(Region(way, "regions/rewind.html", (way, action and action.title)) for way, action in actions.items())


@per_table
def _unasked(awaited: Wording) -> Group:
    return (Region("prompt", "regions/prompt.html", actions.Asked(False, (), awaited), ()),)


def _asked(screen: Screen, view: View) -> Group:
    # An absent player's prompt is the GM's to answer.
    present = (seat for seat in screen.table.seats.values() if seat.id in screen.room.presence.seats)
    players = {unit: seat.name for seat in present for unit in seat.units} if screen.viewer.gm else {}
    return (actions.prompts(view, screen.viewer, players),)
