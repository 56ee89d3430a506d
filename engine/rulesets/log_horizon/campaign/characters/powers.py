"""Scenario actions and EX Powers: skills that the GM hands out, and that last until After Play."""

from engine.core.ruleset import Context
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.rules.resolution.flow import finish
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.statuses import settle

KINDS = ("Scenario Action", "EX Power")


def handed_out(state: State) -> list[str]:
    held = dict.fromkeys(skill for member in state.party for skill, _ in member.skills)
    return [skill for skill in held if any(kind in state.skills[skill].tags for kind in KINDS)]


def scenario_actions(state: State) -> list[str]:
    return [skill for skill in handed_out(state) if KINDS[0] in state.skills[skill].tags]


def without(state: State, skills: list[str], context: Context) -> State:
    game = Game(state, context)
    for member in state.party:
        kept = tuple(known for known in member.skills if known[0] not in skills)
        if kept != member.skills:
            game.change(member.id, skills=kept, style="" if member.style in skills else member.style)
            settle(game, member.id)
    return finish(game)


def without_handouts(state: State, context: Context) -> State:
    return without(state, handed_out(state), context)
