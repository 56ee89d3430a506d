"""Effects that stop, undo or turn aside what they answer."""

from collections.abc import Callable

from engine.core.copies import replace
from engine.core.words import say
from engine.rulesets.log_horizon.model.actions import Blow
from engine.rulesets.log_horizon.model.block import Target
from engine.rulesets.log_horizon.model.effects import Cancel, Deflect, Redirect, UseAction
from engine.rulesets.log_horizon.model.formulas import ZERO, Formula
from engine.rulesets.log_horizon.model.happenings import Occurrence
from engine.rulesets.log_horizon.model.statuses import FALLEN, GROUPS
from engine.rulesets.log_horizon.model.steps import (
    ActionPhase,
    Begin,
    BlowPhase,
    Lapse,
    OfAction,
    OfBlow,
    Removal,
    Step,
    Stride,
    Window,
)
from engine.rulesets.log_horizon.model.vocabulary import TURN_TIMINGS, keys
from engine.rulesets.log_horizon.model.wording import lines
from engine.rulesets.log_horizon.rules.queries.effects import scope_for
from engine.rulesets.log_horizon.rules.queries.grants import uses_of
from engine.rulesets.log_horizon.rules.queries.knowledge import action_name
from engine.rulesets.log_horizon.rules.queries.past import answered, cause_of
from engine.rulesets.log_horizon.rules.queries.stacking import stacked
from engine.rulesets.log_horizon.rules.queries.timing import IN_ORDER, counted_as
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.log import tell

_LAST_PHASES = (OfAction(ActionPhase.END), OfAction(ActionPhase.EXTRA_VERDICT))


def _steps_of(game: Game, depth: int) -> range:
    """Where the steps of that action lie among those waiting, from its last, which is nearest the start."""
    ends = [at for at, step in enumerate(game.waiting) if step in _LAST_PHASES]
    return range(ends[depth], ends[depth + 1] if depth + 1 < len(ends) else len(game.waiting))


def drop_steps(game: Game, depth: int, dropped: Callable[[Step], bool]) -> None:
    own = _steps_of(game, depth)[1:]
    game.waiting[:] = [step for at, step in enumerate(game.waiting) if not (at in own and dropped(step))]


def _to_come(game: Game, depth: int, phase: ActionPhase) -> bool:
    return any(game.waiting[at] == OfAction(phase) for at in _steps_of(game, depth))


def interrupt(game: Game, effect: Cancel | Deflect | Redirect, units: tuple[str, ...]) -> None:
    depth, scope = answered(game.state), scope_for(game.state)
    cause = cause_of(scope)
    by = max(0, scope.number(effect.by)) if isinstance(effect, Cancel) and effect.by != ZERO else None
    match effect:
        case Cancel(cancel="move") if cause:
            _shorten_move(game, cause.unit, by)
        case Cancel(cancel="status") if cause:
            for one in (cause, *_along_with(game, cause, scope.number(effect.count) - 1)):
                _undo_status(game, one, by)
        case _ if depth is None:
            return
        case Cancel(cancel="action"):
            _cancel_action(game, depth)
        case Cancel(cancel="declaration") if _to_come(game, depth, ActionPhase.VERDICT):
            _take_back(game, depth)
        case Cancel(cancel="damage"):
            _lessen_damage(game, depth, by)
        case Deflect() if _to_come(game, depth, ActionPhase.TARGETS):
            for unit in map(game.unit, units):
                game.change_action(depth, blows=(*game.state.actions[depth].blows, Blow(unit.id, hit=True)))
                tell(game, "deflected", say("The attack is turned on {unit}.", unit=unit.named), unit)
        case Redirect() if _to_come(game, depth, ActionPhase.VERDICT):
            _draw(game, depth, units, effect.sole)


def _cancel_action(game: Game, depth: int) -> None:
    """Its costs are still paid, and triggers that have fired still take effect."""
    action = game.state.actions[depth]
    drop_steps(game, depth, lambda step: step != OfAction(ActionPhase.COSTS) and not isinstance(step, Begin | Lapse))
    words = say("{action} comes to nothing.", action=action_name(action))
    tell(game, "cancelled", words, game.state.units.get(action.user), style="result")


def _take_back(game: Game, depth: int) -> None:
    """As if it had not been declared: it has used up nothing."""
    action, now = game.state.actions[depth], game.state.round
    if not (action.timing and action.user):
        return
    drop_steps(game, depth, lambda step: not isinstance(step, Begin | Lapse))
    game.change_action(depth, timing="", hate_costs=(), fate_costs=())
    user, marks = game.unit(action.user), {action.skill.name, *({"Swift"} & {*action.skill.tags})}
    game.change_round(used=tuple(used for used in now.used if used[0] != user.id or used[1] not in marks))
    if not action.free and action.timing in TURN_TIMINGS and now.active == user.id:
        parts = IN_ORDER if action.timing == "Main Process" else (action.timing, *["Minor"] * ("Minor" in action.paid))
        game.change_round(left=(*now.left, *parts))
    uses = list(user.uses)
    if (use := counted_as(action.skill)) and use in uses:
        uses.remove(use)
    consumed = action.id.startswith("item:") and "Consumable" in action.skill.tags
    game.change(user.id, uses=tuple(uses), inventory=(*user.inventory, *[action.id.removeprefix("item:")] * consumed))
    at = _steps_of(game, depth)[0] - 1
    if at >= 0 and isinstance(window := game.waiting[at], Window) and isinstance(grant := window.effect, UseAction):
        excluding = tuple(name for name in grant.excluding if name != action.skill.name)
        game.waiting[at] = replace(window, effect=grant.but(count=Formula.of(uses_of(grant) + 1), excluding=excluding))
    tell(game, "cancelled", say("{unit} must declare again.", unit=user.named), user, style="result")


def _lessen_damage(game: Game, depth: int, by: int | None) -> None:
    for slot, blow in enumerate(game.state.actions[depth].blows):
        if blow.damage is not None:
            game.change_blow(slot, depth, damage=0 if by is None else max(0, blow.damage - by))
    user = game.state.units.get(game.action.user)
    tell(game, "lessened", say("The damage is stopped.") if by is None else say("Damage"), user, f"−{by}" if by else "")


def _shorten_move(game: Game, unit_id: str, by: int | None) -> None:
    unit = game.unit(unit_id)
    for at, step in reversed(list(enumerate(game.waiting))):
        if isinstance(step, Stride) and step.unit == unit_id and unit.at:
            length = unit.at.distance(step.path[-1]) if step.type == "teleport" else len(step.path)
            if by is None or by >= length:
                del game.waiting[at]
                tell(game, "stopped", say("{unit} is held in place.", unit=unit.named), unit, style="result")
            elif step.type != "teleport":
                game.waiting[at] = replace(step, path=step.path[: length - by])
                tell(game, "stopped", say("{unit}'s move", unit=unit.named), unit, f"−{by}")
            return


def _along_with(game: Game, cause: Occurrence, most: int) -> list[Occurrence]:
    """Take from the waiting steps what befell the same unit at the same time, or a cure's further picks."""
    group, found = keys(cause.words) & keys(GROUPS), list[Occurrence]()
    for at, step in reversed(list(enumerate(game.waiting))) if most > 0 else ():
        if isinstance(step, Window) and (other := step.cause) and other != cause and len(found) < most:
            together = (other.happening, other.unit, other.depth) == (cause.happening, cause.unit, cause.depth)
            if together and not group.isdisjoint(keys(other.words)):
                found.append(other)
                del game.waiting[at]
        elif (
            isinstance(step, Removal)
            and step.count > 0
            and (step.unit, "Loses Status") == (cause.unit, cause.happening)
        ):
            game.waiting[at] = replace(step, count=max(0, step.count - most + len(found)))
            break
    return found


def _undo_status(game: Game, cause: Occurrence, by: int | None) -> None:
    """Nothing hears of it, since what is undone has never happened."""
    unit, status, gained = game.unit(cause.unit), cause.status, cause.happening in ("Gains Status", "Gives Status")
    unit = game.unit(cause.other) if cause.happening in ("Gives Status", "Removes Status") else unit
    if status and status.name in FALLEN:
        return
    if status and gained:
        held = list(unit.statuses)
        if status in held and cause.before.count(status) < held.count(status):
            held.remove(status)
            held += () if status.name == "Pursuit" else (old for old in cause.before if old not in held)
        elif status.name == "Fatigue":
            held = [*(one for one in held if one.name != "Fatigue"), *cause.before]
        else:
            return
        lesser = replace(status, rating=status.rating - by) if by is not None and status.rating > by else None
        game.change(unit.id, statuses=stacked(tuple(held), lesser) if lesser else tuple(held))
        words = say(
            "{status} is weakened to {rating} on {unit}.",
            status=lines.word(status.name),
            rating=lesser.rating if lesser else 0,
            unit=unit.named,
        )
        tell(
            game,
            "undone",
            words if lesser else say("{unit} is rid of {status}.", unit=unit.named, status=lines.status(status)),
            unit,
        )
    elif status:
        game.change(unit.id, statuses=stacked(unit.statuses, status))
        tell(game, "undone", say("{unit} keeps {status}.", unit=unit.named, status=lines.status(status)), unit)
    elif cause.lasting:
        kept = tuple(one for one in unit.lasting if one not in cause.lasting)
        game.change(unit.id, lasting=kept if gained else (*kept, *cause.lasting))
        about = {"unit": unit.named, "status": lines.word(cause.lasting[0].source)}
        tell(
            game,
            "undone",
            say("{unit} is rid of {status}.", **about) if gained else say("{unit} keeps {status}.", **about),
            unit,
        )


def _draw(game: Game, depth: int, units: tuple[str, ...], sole: bool) -> None:
    """The user becomes a target in the place of one of those units, or of everyone."""
    action, user = game.state.actions[depth], game.unit(game.action.user)
    slot = next((at for at, blow in enumerate(action.blows) if blow.target in units and not blow.prop), None)
    if sole and action.blows and not any(blow.roll for blow in action.blows) and game.action.slot < 0:
        drop_steps(
            game, depth, lambda step: isinstance(step, OfBlow) and step.phase == BlowPhase.DODGE and step.slot > 0
        )
        game.change_action(depth, blows=(Blow(user.id),), skill=action.skill.but(target=Target("Count")))
    elif slot is not None and not sole:
        game.change_blow(slot, depth, target=user.id)
    else:
        return
    tell(game, "drawn", say("{unit} draws {action}.", unit=user.named, action=action_name(action)), user)
