"""What this package adds to the ruleset."""

from collections.abc import Callable

from engine.ruleset import Context, Handler, Query
from engine.rulesets.log_horizon.combat.game import Game
from engine.rulesets.log_horizon.model.actions import Action
from engine.rulesets.log_horizon.model.state import State
from engine.view import Button, Dialog
from engine.viewer import Viewer
from engine.words import Wording

HANDLERS: dict[str, Handler[State]] = {}
DIALOGS: dict[str, Callable[[State, Query], Dialog]] = {}


def menu(state: State, viewer: Viewer) -> tuple[Button, ...]:
    return ()


def offers(state: State, viewer: Viewer) -> tuple[Button, ...]:
    """Added to the action bar outside a fight."""
    return ()


def subtitle(state: State) -> Wording:
    return ""


def chat(state: State, text: str, unit: str | None, context: Context) -> State | None:
    return None


def checked(game: Game, action: Action) -> None:
    """An action with an `errand` has ended. `action.roll` is its check, and `action.blows[0].hit` its success."""


def fight_ended(game: Game) -> None:
    """The fallen are still on the board."""


def scene_ended(game: Game) -> None:
    """Statuses, HP and limits have been reset."""
