"""A story scene's regions, and what becomes of a ruleset's view there. static/js/story/ puts the speakers on it."""

from itertools import chain
from typing import Any, NamedTuple

from app.rendering.regions import Group, Region
from engine.core.looks import EXTRA_GLYPH, Face
from engine.core.memo import per_table
from engine.core.ruleset import AnyRuleset
from engine.core.viewer import Viewer
from engine.core.words import say
from engine.formats.story import Extra
from engine.table.state import Scene, Table
from engine.ui.buttons import ActionBar, Button, Later, act
from engine.ui.panels import Heading, Part
from engine.ui.view import View

_ON_THE_BAR = 4
_ONLOOKER = Viewer()
_TITLE = say("Story scene")
_EDIT = Button(say("Story and Extras…"), act(open="story"), say("Picture, music, opening text"), "open-book")
_SCENES = Button(say("Scenes"), act(open="scenes"), say("Prepare, or move the party"), "theater-curtains")


class Backdrop(NamedTuple):
    scene: str
    shown: bool = False
    picture: str = ""
    # For the message window, until somebody speaks.
    opening: str = ""


class Member(NamedTuple):
    face: Face
    hp: int | None
    max_hp: int | None


def extra_face(extra: Extra) -> Face:
    return Face(extra.id, extra.name, "extra", extra.look.glyph or EXTRA_GLYPH, extra.look.portrait)


def is_told(scene: Scene, fighting: bool) -> bool:
    """Whether the scene shows its picture. A fight that breaks out there is played on its map."""
    return scene.story.view == "picture" and not fighting


def staged(view: View, table: Table, viewer: Viewer) -> View:
    if view.fighting or view.tactical:
        return view
    key = table.scene_of(viewer)
    scene, bar = table.scenes[key], view.bar
    if told := is_told(scene, view.fighting):
        bar = _story_bar(view, viewer)
    if viewer.gm and key == table.live and (onward := _onward(table.scenes, key)):
        bar = bar._replace(controls=(*bar.controls, onward))
    if told:
        return view._replace(bar=bar, heading=Heading(view.heading.phase, brief=scene.name))
    return view if bar is view.bar else view._replace(bar=bar)


@per_table
def _onward(scenes: dict[str, Scene], live: str) -> Button | None:
    order = list(scenes)
    for key in order[order.index(live) + 1 :]:
        label = say("Next: {scene}", scene=scenes[key].name or say("Unnamed scene"))
        return Button(label, act(do="bring_party", id=key), glyph="theater-curtains")
    return None


def _story_bar(view: View, viewer: Viewer) -> ActionBar:
    """What prepares a fight waits under More, unless there is somebody to fight."""
    bar, enemies = view.bar, any(face.side != "party" for face in view.faces)
    offers = [one for one in bar.offers if not one.tactical or (enemies and one.primary)]
    if viewer.gm:
        offers = [*offers[: _ON_THE_BAR - 1], _EDIT, *offers[_ON_THE_BAR - 1 :], _SCENES]
    elif own := next((face for face in view.faces if face.id in viewer.units), None):
        sheet = Button(say("Sheet"), act(open="sheet", unit=own.id), say("Checks and skills"), "id-card")
        offers.insert(sum(one.primary for one in offers), sheet)
    later = bar.more
    if isinstance(later, tuple):
        offers += (one for one in later if not one.tactical)
        later = tuple(one for one in later if one.tactical)
    rest = (*offers[_ON_THE_BAR:], *(one for one in bar.offers if one not in offers))
    more = (*rest, *later) if isinstance(later, tuple) else Later(chain, (rest, later))
    title = bar.title if bar.face or bar.my_turn else _TITLE
    return bar._replace(title=title, offers=tuple(offers[:_ON_THE_BAR]), more=more)


def regions(table: Table, key: str, gm: bool, fighting: bool) -> Group:
    if not is_told(table.scenes[key], fighting):
        return _untold(key)
    return _told(key, table.scenes[key], _party(table.ruleset, table.state_in(key)), gm)


@per_table
def _untold(key: str) -> Group:
    return (Region("story", "story/backdrop.html", Backdrop(key), ()),)


@per_table
def _party(ruleset: AnyRuleset, state: Any) -> tuple[Part, ...]:
    """As any player knows them."""
    figures = ruleset.report(state, _ONLOOKER)["units"]
    faces = (face for face in ruleset.faces(state, _ONLOOKER) if face.side == "party")
    members = (Member(face, *map(figures.get(face.id, {}).get, ("hp", "max_hp"))) for face in faces)
    return tuple(Part("story/member.html", member, member.face.id) for member in members)


@per_table
def _told(key: str, scene: Scene, party: tuple[Part, ...], gm: bool) -> Group:
    story = scene.story
    # The players meet an Extra when they speak.
    extras = (Part("story/extra.html", extra_face(extra), f"extra {extra.id}") for extra in story.extras if gm)
    return (
        Region("story", "story/backdrop.html", Backdrop(key, True, story.picture, story.opening), (*party, *extras)),
    )
