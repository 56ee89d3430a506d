"""Effects that put something on the map: a summoned unit, or a prop."""

from engine.board import Square
from engine.core import limits
from engine.core.copies import replace
from engine.core.errors import Illegal, Refusal
from engine.core.events import GM_ONLY
from engine.core.flow import Prompt
from engine.core.knowledge import EVERYTHING
from engine.core.looks import fresh_id
from engine.core.reading import Json, read
from engine.core.words import say
from engine.rulesets.log_horizon.content import catalogue
from engine.rulesets.log_horizon.model.effects import Summon
from engine.rulesets.log_horizon.model.orders import Orders
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.steps import Placement
from engine.rulesets.log_horizon.model.vocabulary import key, keys
from engine.rulesets.log_horizon.rules.encounter import files
from engine.rulesets.log_horizon.rules.queries.knowledge import knowledge, named
from engine.rulesets.log_horizon.rules.queries.questions import (
    sites,
    usual_site,
)
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.log import tell
from engine.rulesets.log_horizon.rules.resolution.scenes import arrive

_MOST_STAND_INS = 10


def place(game: Game, step: Placement) -> None:
    action, summons = game.action, isinstance(step.effect, Summon)
    trades = isinstance(step.effect, Summon) and bool(step.effect.instead)
    if action.user and (trades or (not action.square and len(sites(game.state, step, EVERYTHING)) > 1)):
        game.ask(step, [(action.user, "Place", ("place", *["instead"] * trades, *["skip"] * summons), "place")])
    elif square := usual_site(game.state, step, EVERYTHING):
        _put(game, step, square)


def answer(game: Game, question: Placement, prompt: Prompt, choice: str, orders: Orders) -> None:
    effect, known = question.effect, knowledge(game.state, game.context.actor)
    if choice == "skip":
        return
    if choice == "instead" and isinstance(effect, Summon):
        stand_in = effect.but(summon=effect.instead, instead="")
        game.then(*[Placement(stand_in)] * min(_MOST_STAND_INS, effect.instead_count))
        return
    square = orders.square or usual_site(game.state, question, known)
    assert square
    if fault := game.state.board.why_not_stand(square):
        raise Refusal("no_such_square", fault)
    if orders.square and square not in sites(game.state, question, known):
        game.context.uphold([Illegal("out_of_range", say("{square} is out of reach.", square=str(square)))])
    _put(game, question, square)


def _in_library(game: Game, kind: str, name: str) -> Json | None:
    shelf = catalogue(game.context.library).get(kind, {})
    named_so = (doc for entry, doc in shelf.items() if key(name) in keys((entry, doc.get("unit", doc).get("name", ""))))
    return next(named_so, None)


def _put(game: Game, question: Placement, square: Square) -> None:
    effect, state = question.effect, game.state
    square = state.board.nearest(square)
    if isinstance(effect, Summon):
        _summon(game, effect, square)
        return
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
    game.state, unit = files.add_bundle(state, bundle, square, game.context.unit_ids)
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
