"""The `reread` command: what an earlier release imported takes today's reading, in the library and in every scene."""

from typing import Annotated

from pydantic import Field

from engine.core import limits
from engine.core.errors import Refusal
from engine.core.events import GM_ONLY, Event
from engine.core.reading import Document, Label, Many
from engine.core.ruleset import Context
from engine.core.words import say
from engine.rulesets.log_horizon.commands import upkeep
from engine.rulesets.log_horizon.importers.revisions import Revision, revised_library, revised_scene, revisions
from engine.rulesets.log_horizon.model.state import State


class Reread(Document):
    """The advised ones are ticked, or with `all` every one. `toggled` has the keys of the exceptions."""

    all: bool = False
    toggled: Annotated[Many[Label], Field(max_length=limits.SKILLS)] = ()

    def ticks(self, revision: Revision) -> bool:
        return (self.all or revision.advised) != (revision.key in self.toggled)


def reread(state: State, command: Reread, context: Context) -> State:
    context.actor.must_be_gm()
    if state.under_way:
        raise Refusal("prompt_open", say("Finish the action under way first."))
    found = revisions(context.library, (state, *context.other_scenes())).values()
    taken = [one for one in found if not one.rereading.differs or command.ticks(one)]
    if not taken:
        raise Refusal("nothing_to_reread", say("There is nothing to update."))
    keys, count = {one.key for one in taken}, sum(one.rereading.differs for one in taken)
    context.shelved.update(revised_library(context.library, keys))
    context.undo_restores_library = True
    context.in_other_scenes = lambda scene: revised_scene(scene, keys)
    context.log(Event("reread", say("Imported rules are updated: {count}.", count=count), GM_ONLY))
    return upkeep.settled(revised_scene(state, keys), context)
