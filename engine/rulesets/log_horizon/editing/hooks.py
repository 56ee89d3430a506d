"""What this package adds to the ruleset."""

from collections.abc import Callable

from engine.ruleset import Handler, Query
from engine.rulesets.log_horizon.content.demo import demo
from engine.rulesets.log_horizon.model.state import State
from engine.view import Button, Dialog
from engine.viewer import Viewer

__all__ = ["DIALOGS", "HANDLERS", "demo", "menu"]

HANDLERS: dict[str, Handler[State]] = {}
DIALOGS: dict[str, Callable[[State, Query], Dialog]] = {}


def menu(state: State, viewer: Viewer) -> tuple[Button, ...]:
    return ()
