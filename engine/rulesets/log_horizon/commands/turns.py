"""What players and the GM do for their characters."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from engine.board import Square
from engine.core.errors import Illegal, Refusal
from engine.core.flow import Flow
from engine.core.looks import Dress
from engine.core.reading import Count, Document, Id, Label, Number, one_of, spelling
from engine.core.words import say, term
from engine.rulesets.log_horizon.model.adjustments import Adjustment
from engine.rulesets.log_horizon.model.orders import Orders
from engine.rulesets.log_horizon.model.statuses import COMBAT
from engine.rulesets.log_horizon.model.steps import Begin, FollowThrough
from engine.rulesets.log_horizon.model.units import Tactic, Unit
from engine.rulesets.log_horizon.model.vocabulary import ATTRIBUTES, among, key
from engine.rulesets.log_horizon.rules.queries import adjustments, timing
from engine.rulesets.log_horizon.rules.queries.approaches import SPENT, arrived
from engine.rulesets.log_horizon.rules.queries.cures import (
    endable,
    fate_to_cure,
    keeper,
    objections_to_cure,
    seals,
    status_named,
)
from engine.rulesets.log_horizon.rules.queries.declaration import busy, declare, known_action, objections_to_company
from engine.rulesets.log_horizon.rules.queries.fate import fate_of
from engine.rulesets.log_horizon.rules.queries.initiative import objections_to_standby, tied_with_active
from engine.rulesets.log_horizon.rules.queries.knowledge import knowledge, own_unit
from engine.rulesets.log_horizon.rules.queries.threads import as_met_by
from engine.rulesets.log_horizon.rules.queries.usable import Usable, basic_actions
from engine.rulesets.log_horizon.rules.queries.veils import as_known
from engine.rulesets.log_horizon.rules.queries.windows import only_basics_left
from engine.rulesets.log_horizon.rules.resolution import flow, rounds
from engine.rulesets.log_horizon.rules.resolution.checks import ask_check
from engine.rulesets.log_horizon.rules.resolution.costs import spend, spend_fate
from engine.rulesets.log_horizon.rules.resolution.duration import expire
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.log import tell
from engine.rulesets.log_horizon.rules.resolution.manual import remind_at
from engine.rulesets.log_horizon.rules.resolution.misjudgements import borne_out
from engine.rulesets.log_horizon.rules.resolution.statuses import is_locked, take


class OfUnit(Document):
    unit: Id


class FirstMove(Document):
    action: Annotated[str, one_of(*SPENT)] = "run"
    square: Square


class Use(Orders):
    unit: Id
    action: Id
    after_move: FirstMove | None = None


class Answer(Orders):
    prompt: Annotated[str, Field(max_length=400)]
    choose: Annotated[str, Field(max_length=400)] | None = None
    unit: Id | None = None


class Cure(OfUnit):
    status: Label
    means: Annotated[str, one_of("Minor", "Major", "Fate", "Instant")] = Field(alias="with")


class Habit(OfUnit):
    choice: Annotated[str, Field(max_length=100)] = ""
    mode: Annotated[Literal["ask", "always", "never", "mute"], one_of("ask", "always", "never", "mute")] = "ask"
    auto_roll: bool | None = None
    ask_every_roll: bool | None = None
    ask_consent: bool | None = None


class SetTactic(OfUnit):
    tactic: Annotated[Tactic, one_of(*get_args(Tactic))]


class PlainCheck(OfUnit):
    attribute: Annotated[str, among(*ATTRIBUTES)]
    difficulty: Count | None = None
    bonus: Number = 0
    fate_dice: Annotated[Count, Field(le=20)] = 0
    adjust: Adjustment = Adjustment()


def take_the_floor(game: Game) -> None:
    """Acting ends a Setup in which only Detect and Identify were on offer."""
    if only_basics_left(game.state):
        game.change_state(flow=Flow(game.state.flow.steps[1:]))
        flow.finish(game)
    if game.state.flow.prompts:
        raise busy()


def use(game: Game, command: Use) -> None:
    actor = game.context.actor
    unit = own_unit(game.state, actor, command.unit)
    usable = known_action(game.state, unit, command.action)
    game.state = as_met_by(game.state, unit.id, usable.id)
    for prompt in game.state.flow.prompts:
        if prompt.unit == unit.id and usable.id in prompt.choices:
            flow.answer(game, prompt.id, usable.id, command)
            return
    if command.adjust:
        adjustments.must_fit(command.adjust, adjustments.of_action(game.state, unit, usable.skill))
    take_the_floor(game)
    if command.after_move:
        _move_and_use(game, game.unit(unit.id), usable, command, command.after_move)
        return
    state, known, unit = game.state, knowledge(game.state, actor), game.unit(unit.id)
    believed = as_known(state, known)
    action, faults = declare(believed, known, unit, usable, command)
    game.context.uphold([*faults, *objections_to_company(believed, action)])
    if believed is not state:
        action = borne_out(game, action, command, lambda orders: declare(state, known, unit, usable, orders))
    game.then(Begin(action))


def _move_and_use(game: Game, unit: Unit, usable: Usable, command: Use, first: FirstMove) -> None:
    """Both are judged before either is begun."""
    known = knowledge(game.state, game.context.actor)
    going = Orders(square=first.square, along=(), brisk=command.brisk)
    state, believed = game.state, as_known(game.state, known)
    moving = basic_actions()[first.action]
    move, faults = declare(believed, known, unit, moving, going)
    there = arrived(believed, unit, first.action, move.path) if move.path else believed
    action, later = declare(there, known, there.units[unit.id], usable, command)
    game.context.uphold([*faults, *later, *objections_to_company(there, action)])
    if believed is not state:
        move = borne_out(game, move, going, lambda orders: declare(state, known, unit, moving, orders))
    stated = {name: getattr(command, name) for name in command.model_fields_set & Orders.model_fields.keys()}
    game.then(Begin(move), FollowThrough(unit.id, first.square, usable.id, Orders.model_construct(**stated)))


def answer(game: Game, command: Answer) -> None:
    flow.answer(game, command.prompt, command.choose, command)


def _turn_holder(game: Game, command: OfUnit) -> Unit:
    unit = own_unit(game.state, game.context.actor, command.unit)
    take_the_floor(game)
    if not game.state.fighting:
        raise Refusal("no_fight", say("The fight has not started"))
    return game.unit(unit.id)


def end_turn(game: Game, command: OfUnit) -> None:
    unit = _turn_holder(game, command)
    game.context.uphold(timing.objections_to_turn(game.state, unit))
    if game.state.round.active == unit.id:
        rounds.end_turn(game)
    else:
        game.change(unit.id, stage="Post-Action")


def standby(game: Game, command: OfUnit) -> None:
    unit = _turn_holder(game, command)
    game.context.uphold(objections_to_standby(game.state, unit))
    rounds.stand_by(game, unit.id)


def go_first(game: Game, command: OfUnit) -> None:
    unit = _turn_holder(game, command)
    if not unit.standing:
        raise Refusal("cannot_act", say("{unit} cannot act.", unit=unit.named))
    if unit not in tied_with_active(game.state):
        game.context.uphold([Illegal("not_tied", say("Only a tie within one side can be settled this way."))])
    rounds.put_off_turn(game)
    game.change(unit.id, stage="Pre-Action" if unit.stage == "Post-Action" else unit.stage)
    rounds.open_turn(game, unit.id)


def cure(game: Game, command: Cure) -> None:
    unit, means = own_unit(game.state, game.context.actor, command.unit), command.means
    game.state = as_met_by(game.state, unit.id)
    sources = [*(lasting.source for lasting in unit.lasting), *endable(game.state, unit)]
    name = status_named(command.status) or spelling(sources, command.status) or command.status
    if means != "Fate":
        take_the_floor(game)
    game.context.uphold(objections_to_cure(game.state, game.unit(unit.id), name, means))
    if means == "Fate":
        spend_fate(game, unit.id, fate_to_cure(unit, name))
    else:
        spend(game, unit.id, means)
    everything, how = key(name) == "combatstatus", ("Cured", means)
    for status in COMBAT if everything else (name,):
        if everything and unit.holds(status) and is_locked(game, unit, status, unit.id):
            continue
        stacks = [held for held in game.unit(unit.id).statuses if held.name == status == "Pursuit"]
        stacks = [held for held in stacks if spelling([str(held)], command.status)] or stacks
        take(game, unit.id, status, max(stacks, key=lambda held: held.rating, default=None), True, how)
    group = "combat status" if means == "Instant" else "seal" if name in seals(unit) else "bad status"
    ending = [one for one in game.unit(unit.id).lasting if one.group == group and (everything or one.source == name)]
    ending = [one for one in ending if not (everything and is_locked(game, unit, one.source, unit.id, [one]))]
    expire(game, lambda bearer, one: bearer.id == unit.id and one in ending, how)
    if group == "seal":
        tell(game, "ends", say("{source} ends.", source=term(name)), unit)
    if means == "Instant" and name in endable(game.state, unit):
        tell(game, "ends", say("{source} ends.", source=name), unit)
        expire(game, lambda bearer, one: (keeper(bearer, one), one.source) == (unit.id, name))
    remind_at(game, "Cure", [game.unit(unit.id)])
    if means == "Major" and game.state.fighting:
        take(game, unit.id, "Hidden")


def habit(game: Game, command: Habit) -> None:
    unit = own_unit(game.state, game.context.actor, command.unit)
    game.context.joins_last_action = True
    switches = command.model_dump(include={"auto_roll", "ask_every_roll", "ask_consent"}, exclude_none=True)
    unit = game.change(unit.id, **switches)
    if not command.choice:
        return
    choice = spelling(("hinder", "fate_die", "fate_reroll"), command.choice)
    choice = choice or known_action(game.state, unit, command.choice).id
    muted = tuple(other for other in unit.muted if other != choice)
    habits = tuple(pair for pair in unit.habits if pair[0] != choice)
    if command.mode == "mute":
        game.change(unit.id, muted=(*muted, choice))
    else:
        game.change(unit.id, muted=muted, habits=habits if command.mode == "ask" else (*habits, (choice, command.mode)))


def set_tactic(game: Game, command: SetTactic) -> None:
    game.change(own_unit(game.state, game.context.actor, command.unit).id, tactic=command.tactic)


def check(game: Game, command: PlainCheck) -> None:
    unit = own_unit(game.state, game.context.actor, command.unit)
    game.state = as_met_by(game.state, unit.id)
    if game.state.actions:
        raise busy()
    if command.fate_dice > fate_of(game.state, unit):
        game.context.uphold([Illegal("no_fate", say("{unit} has too little Fate.", unit=unit.named))])
    adjustments.must_fit(command.adjust, ("hit",))
    ask_check(
        game,
        unit.id,
        command.attribute,
        command.difficulty,
        command.bonus,
        pressed=True,
        fate_dice=command.fate_dice,
        adjust=command.adjust,
    )


def dress(game: Game, command: Dress) -> None:
    unit = own_unit(game.state, game.context.actor, command.unit)
    game.change(unit.id, look=command.applied_to(unit.look))
