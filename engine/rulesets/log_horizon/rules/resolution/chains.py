"""Effects that set each other off without end. The chain is cut, the log names the skill, and play goes on."""

from engine.core import work
from engine.core.events import GM_ONLY
from engine.core.words import say, term
from engine.rulesets.log_horizon.model.steps import Begin, Branch, CarryOut, Moment, Placement, SetOff, Step, Window
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.log import readers, tell

# The flow is looked at after so many steps. A prime, so that no loop is always caught at the same place.
STRIDE = 7
_WORK_OF_A_STEP = 30
# A skill is stopped after so many steps with nobody asked, and so many more for each unit; or at this share of the
# budget. Both then go up by half, and after two skills everything is stopped.
_MOST_STEPS, _STEPS_FOR_A_UNIT, _SHARE = 1500, 40, 0.4
_MOST_SUSPECTS = 2
# One that was found running less often is no chain, whatever has used the budget.
_LEAST_SIGHTINGS = 3
# Of one unit in one round.
MOST_TURNS = 10
_FURTHER_ACTIONS = (Moment.HAPPENING, Moment.GRANTED, Moment.SECONDARY)


def announce(game: Game, name: str, bearer: str) -> None:
    """Once for each skill."""
    if name in game.chain.told:
        return
    game.chain.told += (name,)
    unit = game.state.units.get(bearer)
    text = say("{skill} would go on without end, and is cut short.", skill=term(name))
    bare = say("A chain of effects is cut short.")
    audience = readers(unit) if unit else GM_ONLY
    tell(game, "endless", text, unit, style="override", audience=audience, otherwise=bare)


def cut(game: Game, name: str, bearer: str) -> None:
    """Nothing more of that skill happens by itself in this command."""
    chain = game.chain
    announce(game, name, bearer)
    chain.stopped += (name,)
    chain.suspects.clear()


def cut_all(game: Game) -> None:
    if suspects := game.chain.suspects:
        cut(game, *max(suspects, key=suspects.__getitem__))
    game.chain.stopped += ("",) * (_MOST_SUSPECTS + 1)


def is_stopped(game: Game, name: str) -> bool:
    stopped = game.chain.stopped
    return name in stopped or len(stopped) > _MOST_SUSPECTS


def is_overdue(game: Game) -> bool:
    chain = game.chain
    if (cuts := len(chain.stopped)) > _MOST_SUSPECTS:
        return False
    patience = 1 + cuts / 2
    most = _MOST_STEPS + _STEPS_FOR_A_UNIT * len(game.state.units)
    return chain.steps > most * patience or work.left() < chain.budget * (1 - _SHARE * patience)


def _runs_by_itself(game: Game) -> bool:
    """A declared action that is merely large or slow is carried out whole, or else refused."""
    actions = game.state.actions
    looping = (isinstance(step, Branch | Placement) for step in game.waiting)
    return len(actions) > 1 or not actions[0].timing or any(looping)


def watch(game: Game) -> None:
    """After each stride. The skill that is most often found running is the one to stop."""
    chain, actions = game.chain, game.state.actions
    chain.steps += STRIDE
    work.spend(STRIDE * (_WORK_OF_A_STEP + len(game.state.units)))
    if actions:
        running = actions[-1].skill.name, actions[-1].user
        chain.suspects[running] = chain.suspects.get(running, 0) + 1
        if max(chain.suspects.values()) >= _LEAST_SIGHTINGS and is_overdue(game) and _runs_by_itself(game):
            cut(game, *max(chain.suspects, key=chain.suspects.__getitem__))


def is_link(game: Game, step: Step) -> bool:
    """Whether the step would carry on a chain that was cut. An action that has begun still pays its costs and ends."""
    if isinstance(step, Begin):
        return not step.action.timing and is_stopped(game, step.action.skill.name)
    if not (game.state.actions and is_stopped(game, game.action.skill.name)):
        return False
    further = isinstance(step, Window) and step.moment in _FURTHER_ACTIONS
    return further or isinstance(step, Branch | CarryOut | Placement | SetOff)
