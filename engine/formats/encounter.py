"""The parts of an encounter file that are the same in every game. The ruleset reads the rest."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from engine.core import limits
from engine.core.reading import Document, Json, Label, spelling, split_off
from engine.core.registry import DEFAULT, find
from engine.core.ruleset import AnyRuleset, Library
from engine.formats.notebook import BLANK_NOTEBOOK, Notebook, split_notebook, with_notebook
from engine.formats.story import NO_STORY, ExtrasField, Story, StoryFields, read_story


class _Envelope(Document):
    ruleset: Label = DEFAULT
    name: Label = ""
    steps: Annotated[tuple[Json, ...], Field(max_length=limits.STEPS)] = ()
    # What `entaku convert` left out, for people to read.
    notes: Any = None
    # An exported scene's, which only a server has a place for.
    pictures: Any = None
    story: StoryFields = Field(default_factory=StoryFields)
    extras: ExtrasField = Field(default_factory=dict)


class _TableOptions(Document):
    players_may_force: bool = False
    show_enemy_dice: bool = False


@dataclass(frozen=True, slots=True)
class Encounter:
    ruleset: AnyRuleset
    name: str
    state: Any
    steps: tuple[Json, ...]
    players_may_force: bool
    story: Story = NO_STORY
    notebook: Notebook = BLANK_NOTEBOOK
    show_enemy_dice: bool = False


def ruleset_of(document: Json) -> AnyRuleset:
    return find(split_off(_Envelope, document)[0].ruleset)


def read_encounter(document: Json, library: Library | None = None) -> Encounter:
    envelope, body = split_off(_Envelope, document)
    options = _TableOptions()
    key = spelling(body, "options")
    if key is not None and isinstance(body[key], dict):
        options, own = split_off(_TableOptions, body.pop(key), "options")
        if own:
            body[key] = own
    ruleset = find(envelope.ruleset)
    notebook, body = split_notebook(ruleset, body)
    state = ruleset.start(ruleset.resolve(body, library) if library else body)
    story = read_story(envelope.story, envelope.extras)
    return Encounter(
        ruleset,
        envelope.name,
        state,
        envelope.steps,
        options.players_may_force,
        story,
        notebook,
        options.show_enemy_dice,
    )


def write_encounter(ruleset: AnyRuleset, name: str, state: object, notebook: Notebook = BLANK_NOTEBOOK) -> Json:
    return with_notebook({"ruleset": ruleset.id, "name": name} | ruleset.export(state), notebook)
