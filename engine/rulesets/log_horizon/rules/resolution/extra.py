"""The further check of an (Extra) rider."""

from engine.core.copies import replace
from engine.core.flow import Prompt
from engine.rulesets.log_horizon.model.actions import Action, Blow
from engine.rulesets.log_horizon.model.conditions import Rider
from engine.rulesets.log_horizon.model.orders import Orders
from engine.rulesets.log_horizon.model.steps import ActionPhase, ExtraCheck, OfAction
from engine.rulesets.log_horizon.rules.queries import checks
from engine.rulesets.log_horizon.rules.queries.questions import candidates
from engine.rulesets.log_horizon.rules.queries.rulings import ruling_on
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.rolls import steps_of_check


def _rider(action: Action) -> Rider | None:
    return next((r for effect in action.skill.effects for r in effect.when.riders() if r.name == "Extra"), None)


def extra_check(game: Game, step: ExtraCheck) -> None:
    action = game.action
    struck = tuple(blow for blow in action.blows if blow.hit)
    if not (struck and action.user and _rider(action)):
        return
    known = candidates(game.state)
    if game.state.reading.extra_hits_all:
        _attempt(game, struck)
    elif len(known) > 1:
        game.ask(step, [(action.user, "Extra", tuple(known), next(iter(known)))])
    else:
        _attempt(game, tuple(known.values()) or struck[:1])


def answer(game: Game, question: ExtraCheck, prompt: Prompt, choice: str, orders: Orders) -> None:
    _attempt(game, (candidates(game.state)[choice],))


def _attempt(game: Game, blows: tuple[Blow, ...]) -> None:
    """It stands on the action as a copy of it, so that Fate and reactions reach it and leave the first roll alone."""
    action, rider = game.action, _rider(game.action)
    assert rider
    if ruling_on(game.state, action, "sure extra"):
        game.change_action(blows=tuple(replace(blow, beaten_by_extra=blow in blows) for blow in action.blows))
        return
    check = replace(action.skill.check, roll=rider.word or action.skill.check.roll or "accuracy")
    attempt = replace(action, skill=action.skill.but(check=check), blows=blows, roll=None, extra=True, fated=())
    # No button has offered a Fate die for it, so it waits for those who want one offered on every roll.
    pressed = action.pressed and not game.unit(action.user).ask_every_roll
    # A bonus that was for the action's own Hit Check has had its use.
    boosts = tuple(boost for boost in action.boosts if getattr(boost.lasting.effect, "modify", "") != "hit")
    attempt = replace(attempt, boosts=boosts, pressed=pressed, hate_costs=(), fate_costs=(), dues=(), adjustments=())
    game.change_state(actions=(*game.state.actions, attempt))
    game.then(*steps_of_check(attempt, checks.OWN), OfAction(ActionPhase.EXTRA_VERDICT))


def judge_extra(game: Game) -> None:
    """It must beat the roll that the target has made, and changes nothing about the action's own outcome."""
    attempt = game.action
    beaten = [blow for blow in attempt.blows if checks.succeeds(game.state, attempt, blow)]
    game.change_state(actions=game.state.actions[:-1])
    game.change_action(blows=tuple(replace(blow, beaten_by_extra=blow in beaten) for blow in game.action.blows))
