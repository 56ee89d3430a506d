"""What this package adds to the ruleset."""

from collections.abc import Callable
from typing import Annotated, Literal

from engine.core.reading import Document, one_of, read
from engine.core.ruleset import Handler, Query, handler
from engine.core.viewer import Viewer
from engine.core.words import say
from engine.rulesets.log_horizon.importers.arrivals import Import, import_records
from engine.rulesets.log_horizon.importers.readers import columns
from engine.rulesets.log_horizon.model.state import State
from engine.ui.buttons import Button, act
from engine.ui.cards import Dialog, Download


class _Template(Document):
    kind: Annotated[str, one_of(*columns.COLUMNS)]
    language: Annotated[Literal["en", "ja"], one_of("en", "ja")] = "en"


def _template(state: State, query: Query) -> Download:
    wanted = read(_Template, query.draft)
    return Download(f"{wanted.kind}.csv", columns.template(wanted.kind, wanted.language))


HANDLERS: dict[str, Handler[State]] = {"import": handler(Import, import_records)}
DIALOGS: dict[str, Callable[[State, Query], Dialog]] = {"import_template": _template}


_GM_MENU = (Button(say("Import"), act(open="import"), glyph="open-folder"),)
_PLAYER_MENU = (Button(say("Import a character"), act(open="import"), glyph="open-folder"),)


def menu(state: State, viewer: Viewer) -> tuple[Button, ...]:
    return _GM_MENU if viewer.gm else _PLAYER_MENU
