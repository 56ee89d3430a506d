"""What the players are not told, besides an enemy's figures."""

from engine.core.knowledge import Knowledge
from engine.core.viewer import Viewer
from engine.rulesets.boardless.secrets import knowledge_of
from engine.rulesets.speedy.model.state import State

ENEMY_MORALE = "the enemy's morale factor"
UNFOUND_CLUES = "unfound clues"
# Until the party is in a library.
GOALS = "research goals"


def knowledge(state: State, viewer: Viewer) -> Knowledge:
    return knowledge_of(state.units, viewer, (ENEMY_MORALE, UNFOUND_CLUES, *(() if state.research.at else (GOALS,))))
