"""Handouts and background music. They belong to the table, so undo and a change of scene leave them alone."""

from dataclasses import dataclass

from engine.core.errors import Refusal
from engine.core.viewer import Viewer
from engine.core.words import say

MOST_HANDOUTS = 200
MOST_TRACKS = 100
HANDOUT_LENGTH = 20_000


@dataclass(frozen=True, slots=True)
class Handout:
    id: str
    title: str
    text: str = ""
    picture: str = ""
    everyone: bool = False
    seats: tuple[str, ...] = ()

    def shown_to(self, viewer: Viewer) -> bool:
        return viewer.gm or self.everyone or viewer.seat in self.seats


@dataclass(frozen=True, slots=True)
class Track:
    upload: str
    name: str


@dataclass(frozen=True, slots=True)
class Media:
    handouts: tuple[Handout, ...] = ()
    tracks: tuple[Track, ...] = ()
    # The upload that loops for everyone.
    playing: str = ""

    def handouts_for(self, viewer: Viewer) -> tuple[Handout, ...]:
        return tuple(handout for handout in self.handouts if handout.shown_to(viewer))

    def handout(self, id: str, viewer: Viewer) -> Handout:
        for handout in self.handouts_for(viewer):
            if handout.id == id:
                return handout
        raise Refusal("unknown_handout", say("There is no such handout."))

    def uploads_for(self, viewer: Viewer) -> frozenset[str]:
        """The pictures and music that this viewer may fetch."""
        music = (track.upload for track in self.tracks if viewer.gm or track.upload == self.playing)
        return frozenset((*music, *(handout.picture for handout in self.handouts_for(viewer) if handout.picture)))
