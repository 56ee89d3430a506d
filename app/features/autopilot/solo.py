"""What the lobby offers for solo play."""

from functools import cache
from typing import NamedTuple

from fastapi import Request

from app.access.keys import seat_with
from app.access.site import site_of
from app.access.visits import SEAT_COOKIE
from app.rooms.room import Room
from engine.core.looks import Face
from engine.core.registry import every
from engine.core.ruleset import AnyRuleset
from engine.core.shipped import marked
from engine.formats.encounter import read_encounter
from engine.table import seats
from engine.table.state import new_table


class Hero(NamedTuple):
    face: Face
    # In the viewer's language, which the lobby's own catalogue does not cover.
    name: str
    role: str


class Offer(NamedTuple):
    ruleset: str
    title: str
    heroes: list[Hero]


@cache
def heroes_of(ruleset: AnyRuleset) -> tuple[Face, ...]:
    """The party of its demo."""
    return tuple(seats.unclaimed(new_table(read_encounter(marked(ruleset.demo()) | {"ruleset": ruleset.id}))))


def offers(request: Request) -> list[Offer]:
    found = []
    for ruleset in (ruleset for ruleset in every() if ruleset.autopilot):
        words = site_of(request).renderer(request, ruleset.folder)
        heroes = [Hero(face, words.plain(face.name), words.plain(face.role)) for face in heroes_of(ruleset)]
        found.append(Offer(ruleset.id, words.plain(ruleset.title), heroes))
    return found


def is_playing(request: Request, room: Room) -> bool:
    """Whether this browser has a seat at this solo table. Opening it as the GM would give away its secrets."""
    return bool(room.table.piloting.solo and seat_with(room.table, request.cookies.get(SEAT_COOKIE, "")))
