"""The `edit` command, which lays the fields that were changed over the present ones."""

from typing import Annotated

from engine.core.reading import invalid, one_of
from engine.core.ruleset import Context, Library
from engine.core.words import say
from engine.rulesets.log_horizon.commands.editors.entries import KINDS, entry_subject
from engine.rulesets.log_horizon.commands.editors.forms.answers import Answers
from engine.rulesets.log_horizon.commands.editors.subjects import Draft, Subject, shelve
from engine.rulesets.log_horizon.commands.editors.units import unit_subject
from engine.rulesets.log_horizon.model.state import State

EDITORS = (*KINDS, "unit")


class Edit(Draft):
    """`kind` is needed only for something new. With `keep`, what is saved at the table goes to the library too."""

    kind: Annotated[str, one_of(*EDITORS)] | None = None
    keep: bool = False


def subject_of(state: State, library: Library, kind: str, draft: Draft) -> Subject:
    return unit_subject(state, library, draft) if kind == "unit" else entry_subject(state, library, kind, draft)


def edit(state: State, command: Edit, context: Context) -> State:
    context.actor.must_be_gm()
    kind = command.kind or next((kind for kind in EDITORS if getattr(command, kind, None)), None)
    if kind is None:
        raise invalid("kind", say("is missing"))
    subject = subject_of(state, context.library, kind, command)
    answers = Answers(command.form, translations=context.translations)
    _, document = answers.fill(subject.form, subject.document)
    answers.must_be_sound()
    if command.shelf is not None or command.keep:
        shelve(context, subject.shelf, command.shelf, document.get("name", ""), subject.entry(document))
    return state if command.shelf is not None else subject.put_on_table(document, context)
