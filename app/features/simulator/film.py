"""A simulated fight as the steps of a replay. A worker makes it, and the server unpacks only the step in view."""

import pickle
import zlib
from dataclasses import dataclass
from typing import NamedTuple

from engine.board import Square
from engine.core.autopilot import Play
from engine.core.events import Event
from engine.core.registry import find
from engine.core.viewer import GM
from engine.simulation.matchups import UNCHANGED, Matchup, trial_of
from engine.ui.buttons import ActionBar
from engine.ui.view import View

MOST_STEPS = 2_000


class Frame(NamedTuple):
    view: View
    events: tuple[Event, ...]


@dataclass(frozen=True, slots=True)
class Film:
    frames: tuple[bytes, ...]
    # Wherever a token stood.
    squares: frozenset[Square]

    def frame(self, index: int) -> Frame:
        found: Frame = pickle.loads(zlib.decompress(self.frames[index]))
        return found


def film_of(matchup: Matchup, party: Play, seed: int) -> Film:
    """A command that the log says nothing of, such as passing a question, is no step."""
    trial, project = trial_of(matchup, party, UNCHANGED), find(matchup.ruleset).project
    frames: list[bytes] = []
    squares: set[Square] = set()

    def shoot(state: object, events: tuple[Event, ...]) -> None:
        view: View = project(state, GM)._replace(bar=ActionBar(""), prompts=(), menu=(), grips=())
        squares.update(Square.parse(token.at) for token in view.tokens)
        frames.append(zlib.compress(pickle.dumps(Frame(view, events)), 1))

    shoot(trial.state, ())
    for state, events in trial.replay(seed):
        if told := tuple(filter(None, (event.told_to(GM) for event in events))):
            shoot(state, told)
        if len(frames) == MOST_STEPS:
            break
    return Film(tuple(frames), frozenset(squares))
