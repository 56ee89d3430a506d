"""A scene's progress counters. The players hear only of those that are shown, in the scene where they are."""

from engine.core import limits
from engine.core.copies import replace
from engine.core.errors import Refusal
from engine.core.events import EVERYONE, GM_ONLY, Event
from engine.core.reading import Count, Document, Id, Number, spelling
from engine.core.ruleset import Context, Handler, handler
from engine.core.viewer import Viewer
from engine.core.words import say, series
from engine.formats.notebook import Counter, Notebook, Title
from engine.table.actions import undoable
from engine.table.notebook import notebook_of, with_changed
from engine.table.prepared_scenes import entered
from engine.table.state import Table


class SaveCounter(Document):
    """With no `id`, a new counter. With one, the fields left out stay as they are."""

    id: Id | None = None
    name: Title | None = None
    start: Count | None = None
    goal: Count | None = None
    shown: bool | None = None


class OfCounter(Document):
    """By its id or its name."""

    id: Id


class Tally(OfCounter):
    add: Number = 1


def counter_named(notebook: Notebook, wanted: str) -> Counter:
    for counter in notebook.counters:
        if counter.id == wanted:
            return counter
    names = {counter.name: counter for counter in notebook.counters}
    if (name := spelling(names, wanted)) is None:
        raise Refusal("unknown_counter", say("There is no such counter."))
    return names[name]


def counters_for(notebook: Notebook, viewer: Viewer) -> tuple[tuple[str, int, int], ...]:
    """The name, the count and the goal of each that the viewer may see. An id would tell that others are hidden."""
    seen = (counter for counter in notebook.counters if counter.shown or viewer.gm)
    return tuple((counter.name, notebook.count(counter), counter.goal) for counter in seen)


def _save(table: Table, command: SaveCounter, context: Context) -> Table:
    notebook = notebook_of(table, context)
    if command.id is not None:
        counter = counter_named(notebook, command.id)
    elif command.name is None:
        raise Refusal("no_name", say("Give the counter a name."))
    elif len(notebook.counters) >= limits.COUNTERS:
        raise Refusal("too_many_counters", say("A scene has at most {most} counters.", most=limits.COUNTERS))
    else:
        counter = Counter(f"c{context.seq}", command.name)
    counter = replace(counter, **command.model_dump(exclude={"id"}, exclude_none=True))
    counters = {known.id: known for known in notebook.counters} | {counter.id: counter}
    return with_changed(table, table.scene_of(context.actor), counters=tuple(counters.values()))


def _remove(table: Table, command: OfCounter, context: Context) -> Table:
    notebook = notebook_of(table, context)
    gone = counter_named(notebook, command.id)
    counters = tuple(counter for counter in notebook.counters if counter is not gone)
    counts = {key: count for key, count in notebook.counts.items() if key != gone.id}
    return with_changed(table, table.scene_of(context.actor), counters=counters, counts=counts)


def _count(table: Table, command: Tally, context: Context) -> Table:
    notebook, scene = notebook_of(table, context), table.scene_of(context.actor)
    counter = counter_named(notebook, command.id)
    before = notebook.count(counter)
    after = min(max(before + command.add, 0), limits.NUMBER)
    if after == before:
        return table
    public = counter.shown and scene == table.live
    figure = f"{before} → {after}" + (f" / {counter.goal}" if counter.goal else "")
    aside = say("Goal reached") if before < counter.goal <= after else ""
    context.log(Event("count", counter.name, EVERYONE if public else GM_ONLY, value=figure, aside=aside))
    title = series(counter.name, figure, separator=" ")
    table = entered(table, scene) if scene == table.live else table
    table = with_changed(table, scene, counts=notebook.counts | {counter.id: after})
    return undoable(table, scene, context, title, title if public else None)


HANDLERS: dict[str, Handler[Table]] = {
    "save_counter": handler(SaveCounter, _save),
    "remove_counter": handler(OfCounter, _remove),
    "count": handler(Tally, _count),
}
