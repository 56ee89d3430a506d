"""The closed set of effects. In a file, an effect's kind is the key that it has: { heal = "Recovery + 2D" }.

To add a kind, write its class in one of these modules, with its key as the first field.
"""

from engine.rulesets.log_horizon.model.effects.amendments import *  # noqa: F403
from engine.rulesets.log_horizon.model.effects.base import *  # noqa: F403
from engine.rulesets.log_horizon.model.effects.board import *  # noqa: F403
from engine.rulesets.log_horizon.model.effects.branches import *  # noqa: F403
from engine.rulesets.log_horizon.model.effects.costs import *  # noqa: F403
from engine.rulesets.log_horizon.model.effects.equipment import *  # noqa: F403
from engine.rulesets.log_horizon.model.effects.expeditions import *  # noqa: F403
from engine.rulesets.log_horizon.model.effects.modifiers import *  # noqa: F403
from engine.rulesets.log_horizon.model.effects.numbers import *  # noqa: F403
from engine.rulesets.log_horizon.model.effects.placing import *  # noqa: F403
from engine.rulesets.log_horizon.model.effects.powers import *  # noqa: F403
from engine.rulesets.log_horizon.model.effects.responses import *  # noqa: F403
