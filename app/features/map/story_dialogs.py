"""The GM's dialogs for the story of the scene in view, and for one of its Extras."""

from app.access.visits import Visit
from app.features.map.glyphs import glyphs_for
from app.rendering.story import extra_face
from engine.core.reading import Json, read
from engine.core.words import say
from engine.table.story import OfExtra, extra_named
from engine.ui.cards import Sheet


async def story(visit: Visit, _: Json) -> Sheet:
    visit.seat.viewer.must_be_gm()
    table = visit.table
    key = table.scene_of(visit.viewer)
    scene = table.scenes[key]
    tracks = {track.upload: track.name for track in table.media.tracks}
    tracks |= {other.story.music: other.story.music_name for other in table.scenes.values() if other.story.music}
    here = {extra.name for extra in scene.story.extras}
    # Of namesakes, the latest scene's is offered.
    known = {extra.name: (at, extra_face(extra)) for at, other in table.scenes.items() for extra in other.story.extras}
    data = {
        "scene": key,
        "story": scene.story,
        "live": key == table.live,
        "has_map": (await visit.view()).board is not None,
        "tracks": tracks,
        "extras": [extra_face(extra) for extra in scene.story.extras],
        "elsewhere": [found for name, found in known.items() if name not in here],
    }
    return Sheet(say("Story: {scene}", scene=scene.name or say("Unnamed scene")), "story/dialogs/story.html", data)


async def extra(visit: Visit, draft: Json) -> Sheet:
    visit.seat.viewer.must_be_gm()
    table = visit.table
    person = extra_named(table.scenes[table.scene_of(visit.viewer)].story, read(OfExtra, draft).id)
    data = {"extra": person, "face": extra_face(person), "glyphs": glyphs_for("people", "")}
    return Sheet(say("Extra: {name}", name=person.name), "story/dialogs/extra.html", data)
