"""Handouts and background music. They belong to the table, not to a scene, though a scene may bring its own music."""

from dataclasses import dataclass

from engine.core import limits
from engine.core.copies import replace
from engine.core.errors import Refusal
from engine.core.viewer import Viewer
from engine.core.words import say
from engine.formats.story import Story

MOST_HANDOUTS = limits.HANDOUTS
MOST_TRACKS = 100
HANDOUT_LENGTH = limits.NOTES_LENGTH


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

    def cued(self, story: Story) -> "Media":
        """With the music that a scene brings. It joins the tracks while there is room."""
        if not (story.music or story.silence):
            return self
        tracks = self.tracks
        if story.music and len(tracks) < MOST_TRACKS and all(track.upload != story.music for track in tracks):
            tracks = (*tracks, Track(story.music, story.music_name or f"♪ {len(tracks) + 1}"))
        return replace(self, tracks=tracks, playing=story.music)

    def handouts_for(self, viewer: Viewer) -> tuple[Handout, ...]:
        return tuple(handout for handout in self.handouts if handout.shown_to(viewer))

    def handout(self, id: str, viewer: Viewer) -> Handout:
        for handout in self.handouts_for(viewer):
            if handout.id == id:
                return handout
        raise Refusal("unknown_handout", say("There is no such handout."))

    def uploads_for(self, viewer: Viewer) -> frozenset[str]:
        """The pictures and music that this viewer may fetch."""
        music = (self.playing, *(track.upload for track in self.tracks if viewer.gm))
        return frozenset((*music, *(handout.picture for handout in self.handouts_for(viewer)))) - {""}
