"""What this package adds to the ruleset."""

from collections.abc import Callable

from engine.reading import Json
from engine.ruleset import Handler, Query
from engine.rulesets.log_horizon.model.state import State
from engine.view import Button, Dialog
from engine.viewer import Viewer

HANDLERS: dict[str, Handler[State]] = {}
DIALOGS: dict[str, Callable[[State, Query], Dialog]] = {}


def menu(state: State, viewer: Viewer) -> tuple[Button, ...]:
    return ()


def demo() -> Json:
    return {"units": {"hero": {"side": "party", "at": "B2", "hp": 50, "attack": 8}, "rat": {"at": "C2", "hp": 20}}}
