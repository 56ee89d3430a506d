"""What a scene has besides its fight: a picture, music, opening text and Extras. `[story]` and `[extras]` in a file."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from engine.core import limits
from engine.core.looks import Look, PortraitFields, UploadId
from engine.core.reading import Document, Id, Json, Label, Text, fold, invalid, one_of, spelling
from engine.core.words import say

ViewName = Literal["picture", "map"]
ViewField = Annotated[ViewName, one_of("picture", "map")]


@dataclass(frozen=True, slots=True)
class Extra:
    """Somebody with a name and a face, and no figures. The rules never hear of them."""

    id: str
    name: str
    look: Look = Look()  # noqa: RUF009 (frozen)


@dataclass(frozen=True, slots=True)
class Story:
    # "picture" makes a story scene: the map and the order of play stay out of sight until a fight starts.
    view: ViewName = "map"
    picture: str = ""
    # What plays when the party comes. With neither this nor `silence`, whatever was playing plays on.
    music: str = ""
    music_name: str = ""
    silence: bool = False
    opening: str = ""
    extras: tuple[Extra, ...] = ()

    def extra(self, name: str) -> Extra | None:
        extras = {extra.id: extra for extra in self.extras}
        return extras.get(spelling(extras, name) or "")


NO_STORY = Story()


class StoryFields(Document):
    view: ViewField | None = None
    picture: UploadId = ""
    music: UploadId = ""
    music_name: Label = ""
    silence: bool = False
    opening: Text = ""


class ExtraFields(PortraitFields):
    name: Label = ""


ExtrasField = Annotated[dict[Id, ExtraFields], Field(max_length=limits.EXTRAS)]


def _usual_view(picture: str) -> ViewName:
    return "picture" if picture else "map"


def read_story(fields: StoryFields, extras: Mapping[str, ExtraFields]) -> Story:
    if fields.music and fields.silence:
        raise invalid("story", say("A scene brings music or silence, not both."))
    seen: set[str] = set()
    for key in extras:
        if fold(key) in seen:
            raise invalid("extras", say("“{key}” is given twice", key=key))
        seen.add(fold(key))
    people = tuple(Extra(key, extra.name or key, extra.look) for key, extra in extras.items())
    return Story(fields.view or _usual_view(fields.picture), **fields.model_dump(exclude={"view"}), extras=people)


def write_story(story: Story) -> Json:
    """The keys of a file that `read_story` reads back."""
    fields = {name: value for name in StoryFields.model_fields if (value := getattr(story, name))}
    if story.view == _usual_view(story.picture):
        del fields["view"]
    extras = {extra.id: {"name": extra.name} | extra.look.export() for extra in story.extras}
    return {name: value for name, value in (("story", fields), ("extras", extras)) if value}
