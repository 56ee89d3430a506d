"""What each step does, and the loop that runs them until somebody is asked."""

from collections.abc import Callable
from typing import Any

from engine.core import limits
from engine.core.errors import Refusal
from engine.core.flow import Flow, Prompt
from engine.core.words import say
from engine.rulesets.log_horizon.model import steps
from engine.rulesets.log_horizon.model.orders import Orders
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.steps import ActionPhase, BlowPhase, RoundPhase
from engine.rulesets.log_horizon.rules.queries import adjustments
from engine.rulesets.log_horizon.rules.queries.threads import asking
from engine.rulesets.log_horizon.rules.resolution import (
    action,
    approaches,
    attack,
    basic_actions,
    branches,
    chains,
    checks,
    duration,
    effects,
    expeditions,
    extra,
    forfeits,
    movement,
    placement,
    powers,
    props,
    recipients,
    removal,
    rolls,
    rounds,
    steering,
    windows,
)
from engine.rulesets.log_horizon.rules.resolution.game import Game

_ACTION_PHASES: dict[ActionPhase, Callable[[Game], None]] = {
    ActionPhase.ACTION_SKILLS: action.accompanying_actions,
    ActionPhase.APPROACH: action.approach,
    ActionPhase.RANGE: action.recheck_range,
    ActionPhase.CHECKS: rolls.make_checks,
    ActionPhase.VERDICT: rolls.judge,
    ActionPhase.EXTRA_VERDICT: extra.judge_extra,
    ActionPhase.RIDER_DICE: action.rider_dice,
    ActionPhase.BEFORE_DAMAGE_ROLL: attack.before_damage_roll,
    ActionPhase.DAMAGE_ROLL: attack.roll_damage,
    ActionPhase.SURCHARGES: attack.fix_surcharges,
    ActionPhase.TARGETS: attack.each_target,
    ActionPhase.SECONDARY_EFFECTS: recipients.secondary_effects,
    ActionPhase.BASIC_RULES: basic_actions.basic_rules,
    ActionPhase.COSTS: action.pay_costs,
    ActionPhase.END: action.conclude,
}
_BLOW_PHASES: dict[BlowPhase, Callable[[Game, int], None]] = {
    BlowPhase.DODGE: rolls.answer_check,
    BlowPhase.ROLL: rolls.roll,
    BlowPhase.BEFORE_DAMAGE: attack.before_damage,
    BlowPhase.DAMAGE: attack.take_damage,
    BlowPhase.STATUSES: recipients.attached_statuses,
    BlowPhase.AFTER_DAMAGE: attack.after_damage,
    BlowPhase.HATE: attack.shed_hate,
}
_ROUND_PHASES: dict[RoundPhase, Callable[[Game], None]] = {
    RoundPhase.SETUP: rounds.setup,
    RoundPhase.INITIATIVE: rounds.initiative,
    RoundPhase.MAIN: rounds.next_turn,
    RoundPhase.CLEANUP: rounds.cleanup,
    RoundPhase.REGEN: rounds.regen,
    RoundPhase.DECAY: rounds.decay,
    RoundPhase.CLEANUP_EFFECTS: rounds.sustain,
    RoundPhase.LAST_EFFECTS: rounds.last_effects,
    RoundPhase.END: rounds.end_round,
}
RUNS: dict[type, Callable[[Game, Any], None]] = {
    steps.Begin: action.begin,
    steps.OfAction: lambda game, step: _ACTION_PHASES[step.phase](game),
    steps.OfBlow: lambda game, step: _BLOW_PHASES[step.phase](game, step.slot),
    steps.OfRound: lambda game, step: _ROUND_PHASES[step.phase](game),
    steps.CloseTurn: rounds.close_turn,
    steps.Accompany: action.accompany,
    steps.Exhaustion: expeditions.exhaustion,
    steps.TreasureRoll: expeditions.treasure_roll,
    steps.CarryOut: effects.carry_out,
    steps.Stride: movement.stride,
    steps.Lapse: duration.lapse,
    steps.Hinder: movement.hinder,
    steps.Halt: movement.halt,
    steps.FollowThrough: approaches.follow_through,
    steps.SetOff: props.set_off,
    steps.Window: windows.window,
    steps.ExtraCheck: extra.extra_check,
    steps.Steering: steering.move,
    steps.Placement: placement.place,
    steps.Sacrifice: powers.sacrifice,
    steps.Forfeit: forfeits.forfeit,
    steps.Removal: removal.remove,
    steps.Branch: branches.branch,
    steps.CalledCheck: checks.called_check,
}
# Each takes a question that has been taken off the stack, and puts it back if there is more to ask.
ANSWERS: dict[type, Callable[[Game, Any, Prompt, str, Orders], None]] = {
    steps.Window: windows.answer,
    steps.ExtraCheck: extra.answer,
    steps.Steering: steering.answer,
    steps.Placement: placement.answer,
    steps.Sacrifice: powers.answer,
    steps.Forfeit: forfeits.answer,
    steps.Removal: removal.answer,
    steps.Branch: branches.answer,
    steps.CalledCheck: checks.answer,
}
_STRIDE = range(chains.STRIDE)
# Far past where every chain has been cut.
_MOST_STRIDES = limits.STEPS


def finish(game: Game) -> State:
    """Run until nothing is left to do or somebody is asked. Meanwhile the steps are the game's, not the state's."""
    flow = game.state.flow
    if not game.set_off and (flow.prompts or not flow.steps):
        return game.state
    waiting, set_off = game.waiting, game.set_off
    waiting[:], game.prompts = reversed(flow.steps), flow.prompts
    chain = game.chain
    for _ in range(_MOST_STRIDES):
        for _ in _STRIDE:
            if set_off:
                waiting += reversed(set_off)
                set_off.clear()
            if game.prompts or not waiting:
                game.change_state(flow=Flow(tuple(reversed(waiting)), game.prompts))
                return game.state
            step = waiting.pop()
            while chain.stopped and waiting and chains.is_link(game, step):
                step = waiting.pop()
            # Half of all steps, so they are spared a call.
            if type(step) is steps.OfAction:
                _ACTION_PHASES[step.phase](game)
            else:
                RUNS[type(step)](game, step)
        chains.watch(game)
    raise Refusal("endless", say("These effects set each other off without end."))


def run_on(game: Game) -> None:
    """`finish`, and keep the round going."""
    finish(game)
    while rounds.resume(game):
        chains.watch(game)
        finish(game)


def answer(game: Game, prompt_id: str, choose: str | None, orders: Orders) -> None:
    game.state = asking(game.state, prompt_id)
    flow = game.state.flow
    prompt, choice = flow.answer(game.context.actor, prompt_id, choose)
    action.take_up(game)
    if orders.adjust and not isinstance(flow.steps[0], steps.Window):
        adjustments.must_fit(orders.adjust, adjustments.of_question(game.state, flow.steps[0]))
    game.change_state(flow=Flow(flow.steps[1:]))
    ANSWERS[type(flow.steps[0])](game, flow.steps[0], prompt, choice, orders)
