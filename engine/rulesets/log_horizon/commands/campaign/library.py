"""Removing an entry from the library."""

from typing import Annotated

from engine.core.errors import Refusal
from engine.core.events import Event
from engine.core.reading import Document, Id, one_of
from engine.core.ruleset import Context
from engine.core.words import Wording, say
from engine.rulesets.log_horizon.campaign import shelves
from engine.rulesets.log_horizon.model.state import State

KINDS: dict[str, Wording] = {
    "skills": say("Skills"),
    "items": say("Items"),
    "prefixes": say("Prefixes"),
    "enemies": say("Enemies"),
    "props": say("Props"),
    "tables": say("Random tables"),
}
Kind = Annotated[str, one_of(*KINDS)]


class OfEntry(Document):
    kind: Kind
    entry: Id


def unshelve(state: State, command: OfEntry, context: Context) -> State:
    context.actor.must_be_gm()
    entry, document = shelves.lookup(context.library, command.kind, command.entry)
    if entry not in context.library.get(command.kind, {}):
        raise Refusal("starter_entry", say("Starter content cannot be removed."))
    context.shelved[command.kind, entry] = None
    name = str(shelves.face_fields(document).get("name") or entry)
    context.log(Event("unshelved", say("{name} is removed from the library.", name=name)))
    return state
