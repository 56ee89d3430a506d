"""Effects that leave a choice: where to move, where to place something, and which status to remove."""

from dataclasses import replace

from engine.board import Reached, Square, path_to, wide
from engine.core import limits
from engine.core.errors import Illegal, Refusal
from engine.core.events import GM_ONLY
from engine.core.looks import fresh_id
from engine.core.reading import Json, read
from engine.core.viewer import GM
from engine.core.words import say
from engine.rulesets.log_horizon.content import catalogue
from engine.rulesets.log_horizon.model.actions import Step
from engine.rulesets.log_horizon.model.effects import Move, PlaceProp, Remove, Summon, UnitTag
from engine.rulesets.log_horizon.model.orders import Orders
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.statuses import GROUPS, Status
from engine.rulesets.log_horizon.model.units import Lasting, Unit
from engine.rulesets.log_horizon.model.vocabulary import key, keys
from engine.rulesets.log_horizon.rules.encounter import files
from engine.rulesets.log_horizon.rules.queries.declaration import move_distance
from engine.rulesets.log_horizon.rules.queries.scope import Scope, acting
from engine.rulesets.log_horizon.rules.queries.sight import has_sight
from engine.rulesets.log_horizon.rules.queries.targeting import Aim
from engine.rulesets.log_horizon.rules.resolution import movement
from engine.rulesets.log_horizon.rules.resolution.duration import expire
from engine.rulesets.log_horizon.rules.resolution.game import Game, step, to
from engine.rulesets.log_horizon.rules.resolution.log import is_public, named, tell
from engine.rulesets.log_horizon.rules.resolution.scenes import arrive
from engine.rulesets.log_horizon.rules.resolution.statuses import held_in_place, immune, take

_MOST_STAND_INS = 10

# Moving


def steering(state: State, question: Step) -> tuple[Move, Unit, int]:
    """The effect, who moves, and how far."""
    assert isinstance(question.effect, Move)
    action = state.actions[-1]
    distance = move_distance(acting(state, action, action.blow(question.unit)), question.effect)
    return question.effect, state.units[question.unit], distance


def destinations(state: State, question: Step, gm: bool) -> dict[Square, Reached]:
    effect, mover, distance = steering(state, question)
    return movement.reachable(state, mover, effect.type, distance, gm)


def stopping_places(state: State, question: Step, gm: bool) -> list[Square]:
    """A move that `must` be made ends as far away as it can."""
    within = destinations(state, question, gm)
    least = max(way.steps for way in within.values()) if steering(state, question)[0].must else 0
    return [square for square, way in within.items() if way.steps >= least]


@step
def move(game: Game, step: Step) -> None:
    state, action = game.state, game.action
    effect, mover, _ = steering(state, step)
    forced = effect.forced or not action.user
    if (forced and immune(Scope(state, mover), ("Forced Movement",))) or (mover.down and not forced):
        return
    if action.path is not None and mover.id == action.user and action.skill.target.kind == "Self" and not effect.toward:
        game.change_action(path=None, square=None)
        movement.move_along(game, mover.id, action.path, effect)
        return
    within = destinations(state, step, True)
    if effect.toward:
        goal = action.user if effect.toward == "self" else next((b.target for b in action.blows if not b.prop), "")
        there = state.units[goal].at if goal else action.square
        nearest = min(within, key=there.distance) if there else mover.at
        movement.move_along(game, mover.id, path_to(within, nearest) if nearest else (), effect)
    elif action.square in within and action.square and not action.skill.target.is_area:
        game.change_action(square=None)
        movement.move_along(game, mover.id, path_to(within, action.square), effect)
    elif len(within) > 1:
        # A player must not be handed the steering of somebody whom they cannot see.
        steerer = (action.user or None) if forced else mover.id
        choices = ("move",) if effect.must else ("move", "stay")
        game.ask(step, [(steerer if is_public(state, mover) else mover.id, "Move", choices, choices[-1])])


def answer_move(game: Game, question: Step, choice: str, orders: Orders) -> None:
    effect, mover, distance = steering(game.state, question)
    gm, path = game.context.actor.gm, orders.path or ()
    if choice == "move":
        ends = stopping_places(game.state, question, gm)
        if orders.path is None and (square := orders.square or (ends[0] if effect.must else None)):
            path = movement.route(game.state, mover, effect.type, distance, square, gm)
        if effect.must and (path[-1] if path else mover.at) not in ends:
            game.context.uphold([Illegal("too_short", say("This move must go as far as it can."))])
        game.context.uphold(movement.objections_to(game.state, mover, effect.type, distance, path, gm))
        movement.move_along(game, mover.id, path, effect)


# Placing


def _home(state: State) -> Square | None:
    action = state.actions[-1]
    units = (state.units[unit] for unit in (*(b.target for b in action.blows if not b.prop), action.user) if unit)
    return action.square or next((unit.at for unit in units), None)


def sites(state: State, question: Step, gm: bool) -> list[Square]:
    """Where the action can place something: within its range, and for the GM anywhere that its user can see."""
    action, effect = state.actions[-1], question.effect
    aim = Aim.of(acting(state, action), action, GM)
    nearest, farthest = (effect.nearest, effect.farthest) if isinstance(effect, Summon) else (0, None)
    if farthest is None:
        farthest = max(aim.range, nearest if aim.user.is_pc else nearest + 6)
    squares = (at for at in wide(state.board, aim.origin, farthest) if aim.origin.distance(at) >= nearest)
    known = (at for at in squares if gm or not state.board.fogged(at))
    return [at for at in known if state.board.standable(at) and has_sight(state, aim.origin, at, gm)]


def _usual_site(state: State, question: Step, gm: bool) -> Square | None:
    home, effect = _home(state), question.effect
    bounded = isinstance(effect, Summon) and (effect.nearest or effect.farthest is not None)
    if home and bounded and state.actions[-1].user:
        return min(sites(state, question, gm), key=home.distance, default=home)
    return home


@step
def place(game: Game, step: Step) -> None:
    action, summons = game.action, isinstance(step.effect, Summon)
    trades = isinstance(step.effect, Summon) and bool(step.effect.instead)
    if action.user and (trades or (not action.square and len(sites(game.state, step, True)) > 1)):
        game.ask(step, [(action.user, "Place", ("place", *["instead"] * trades, *["skip"] * summons), "place")])
    elif square := _usual_site(game.state, step, True):
        _put(game, step, square)


def answer_place(game: Game, question: Step, choice: str, orders: Orders) -> None:
    effect, gm = question.effect, game.context.actor.gm
    if choice == "skip":
        return
    if choice == "instead" and isinstance(effect, Summon):
        stand_in = effect.but(summon=effect.instead, instead="")
        game.then(*[to(place, effect=stand_in)] * min(_MOST_STAND_INS, effect.instead_count))
        return
    square = orders.square or _usual_site(game.state, question, gm)
    assert square
    if fault := game.state.board.why_not_stand(square):
        raise Refusal("no_such_square", fault)
    if orders.square and square not in sites(game.state, question, gm):
        game.context.uphold([Illegal("out_of_range", say("{square} is out of reach.", square=str(square)))])
    _put(game, question, square)


def _in_library(game: Game, kind: str, name: str) -> Json | None:
    shelf = catalogue(game.context.library).get(kind, {})
    named_so = (doc for entry, doc in shelf.items() if key(name) in keys((entry, doc.get("unit", doc).get("name", ""))))
    return next(named_so, None)


def _put(game: Game, question: Step, square: Square) -> None:
    effect, state = question.effect, game.state
    square = state.board.nearest(square)
    if isinstance(effect, Summon):
        _summon(game, effect, square)
        return
    assert isinstance(effect, PlaceProp)
    name = effect.place_prop
    prop = next((prop for known, prop in state.props.items() if key(name) in keys((known, prop.name))), None)
    if prop is None and (document := _in_library(game, "props", name)):
        prop = read(Prop, document)
    if prop is None or len(state.props) >= limits.PROPS:
        _cannot_place(game, name)
        return
    friendly = bool(game.action.user) and game.unit(game.action.user).is_pc
    prop = prop.but(name=prop.name or name, at=(square,), edges=(), wounds=0, broken=False)
    prop = prop.but(detected=friendly, analyzed=friendly)
    game.state = state.with_prop(fresh_id(prop.name, state.props), prop)
    tell(game, "placed", say("{thing} appears at {square}.", thing=named(prop), square=str(square)), prop)


def _summon(game: Game, effect: Summon, square: Square) -> None:
    state, name = game.state, effect.summon
    model = next((unit for unit in state.units.values() if key(name) in keys((unit.id, unit.name))), None)
    bundle = _in_library(game, "enemies", name)
    # One that was summoned may have extra HP already.
    if model and not (model.summoned and bundle):
        fresh = replace(model, statuses=() if model.present else model.statuses)
        bundle = files.bundle_of(state, fresh)
        bundle["unit"].pop("current", None)
    if bundle is None or len(state.units) >= limits.UNITS:
        _cannot_place(game, name)
        return
    game.state, unit = files.add_bundle(state, bundle, square)
    side = game.unit(game.action.user).side if game.action.user else unit.side
    unit = game.change(unit.id, side=side, summoned=True, stage="Post-Action" if effect.acted else "Pre-Action")
    if effect.extra_hp:
        figures = unit.figures.but(max_hp=min(limits.NUMBER, unit.figures.max_hp + effect.extra_hp))
        game.change(unit.id, figures=figures, hp=unit.hp + figures.max_hp - unit.figures.max_hp)
    arrive(game, unit.id)
    tell(game, "placed", say("{thing} appears at {square}.", thing=unit.named, square=str(square)), game.unit(unit.id))


def _cannot_place(game: Game, name: str) -> None:
    words = say("For the GM to place: {name}", name=name)
    tell(game, "manual", words, style="result", audience=GM_ONLY)


# Removing statuses


def _named(effect: Remove, *names: str) -> bool:
    groups = (group for group, members in GROUPS.items() if names[0] in members)
    return not keys((*names, *groups)).isdisjoint(keys(effect.remove))


def _lasting_named(effect: Remove, lasting: Lasting) -> bool:
    tags = lasting.effect.tag if isinstance(lasting.effect, UnitTag) else ()
    status = getattr(lasting.effect, "status", None)
    return _named(effect, status.name if status else "", lasting.group, lasting.source, lasting.sustained, *tags)


def removable(state: State, question: Step) -> dict[str, Status | None]:
    """By the choice that names each: a status, or with None the lasting effects of that source."""
    assert isinstance(question.effect, Remove)
    unit = state.units[question.unit]
    # Afflicted goes first, since it holds others in place.
    statuses = sorted(unit.statuses, key=lambda status: (status.name != "Afflicted", -status.rating))
    found: dict[str, Status | None] = {str(s): s for s in statuses if _named(question.effect, s.name)}
    return found | {one.source: None for one in unit.lasting if _lasting_named(question.effect, one)}


@step
def remove(game: Game, step: Step) -> None:
    """`number` is how many are still to be removed; below 0, all."""
    found, unit = removable(game.state, step), game.unit(step.unit)
    free = [name for name, status in found.items() if not (status and held_in_place(game.state, unit, status.name))]
    if step.number < 0:
        for name, status in found.items():
            _remove(game, step, name, status, every=True)
    elif step.number and len(free) > 1 and game.action.user and is_public(game.state, unit):
        game.ask(step, [(game.action.user, "Remove", tuple(free), free[0])])
    elif step.number and free:
        answer_remove(game, step, free[0], Orders())


def _remove(game: Game, question: Step, name: str, status: Status | None, every: bool) -> None:
    effect, unit = question.effect, game.unit(question.unit)
    assert isinstance(effect, Remove)
    if status:
        take(game, unit.id, status.name, None if every else status)
    else:
        tell(game, "ends", say("{source} ends.", source=name), unit)
        expire(game, lambda bearer, one: bearer.id == unit.id and one.source == name and _lasting_named(effect, one))


def answer_remove(game: Game, question: Step, choice: str, orders: Orders) -> None:
    _remove(game, question, choice, removable(game.state, question)[choice], every=False)
    game.then(to(remove, question.unit, number=question.number - 1, effect=question.effect))
