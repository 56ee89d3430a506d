"""Asking where a summoned unit or a prop goes, and laying a prop piece by piece."""

from engine.board import Edge, Square
from engine.core import limits
from engine.core.copies import replace
from engine.core.errors import Illegal, Refusal
from engine.core.flow import Prompt
from engine.core.knowledge import EVERYTHING
from engine.core.looks import fresh_id
from engine.core.reading import read
from engine.core.words import say
from engine.core.work import spend
from engine.rulesets.log_horizon.model.effects import PlaceProp, Summon
from engine.rulesets.log_horizon.model.orders import Orders
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.steps import Placement
from engine.rulesets.log_horizon.model.vocabulary import key, keys
from engine.rulesets.log_horizon.rules.queries.brought import calls_from_a_file
from engine.rulesets.log_horizon.rules.queries.effects import scope_for
from engine.rulesets.log_horizon.rules.queries.knowledge import is_public, knowledge, knowledge_for, named
from engine.rulesets.log_horizon.rules.queries.sites import sites, usual_site
from engine.rulesets.log_horizon.rules.resolution import summons
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.library import cannot_place, in_library
from engine.rulesets.log_horizon.rules.resolution.log import tell

_MOST_PIECES = 40
# A prop has one of these, so a copy that is given tags loses its own.
_ORIGINS = ("Natural", "Mechanical", "Magical")
_DESCRIBING = ("trigger", "stops", "spares_forced", "height", "tint", "effects")


def place(game: Game, step: Placement) -> None:
    action, effect = game.action, step.effect
    spend(1000 + 10 * len(game.state.units))
    if isinstance(effect, PlaceProp):
        _place_prop(game, step, effect)
        return
    trades = ["instead"] * bool(effect.instead)
    if effect.pick and (names := summons.fitting(game, effect)):
        game.ask(step, [(action.user or None, "Summon", (*names, *trades, "skip"), names[0])])
    elif action.user and (trades or (not action.square and len(sites(game.state, step, EVERYTHING)) > 1)):
        game.ask(step, [(action.user, "Place", ("place", *trades, "skip"), "place")])
    elif square := usual_site(game.state, step, EVERYTHING):
        _put(game, step, square)


def _place_prop(game: Game, step: Placement, effect: PlaceProp) -> None:
    state, action = game.state, game.action
    if effect.fill and action.area:
        _new_prop(game, effect, tuple(filter(state.board.standable, action.area)), ())
        return
    free = sites(state, step, knowledge_for(state, game.unit(action.user))) if action.user else []
    if free and step.prop and not step.beside:
        game.ask(step, [(action.user, "Place", ("place", "skip"), "skip")])
    elif len(free) > 1 and (step.beside or effect.in_area or not action.square):
        game.ask(step, [(action.user, "Place", ("place",), "place")])
    elif (free or not step.prop) and (square := usual_site(state, step, EVERYTHING)):
        _put(game, step, square)


def answer(game: Game, question: Placement, prompt: Prompt, choice: str, orders: Orders) -> None:
    effect, known = question.effect, knowledge(game.state, game.context.actor)
    if choice == "skip":
        return
    if isinstance(effect, Summon) and choice == "instead":
        summons.trade(game, effect)
    elif prompt.kind == "Summon":
        game.then(Placement(effect.but(summon=choice, pick=False, instead="", role="", figures=(), effects=())))
    elif square := orders.square or usual_site(game.state, question, known):
        if fault := game.state.board.off_board(square) if question.beside else game.state.board.why_not_stand(square):
            raise Refusal("no_such_square", fault)
        if orders.square and square not in sites(game.state, question, known):
            words = say("{square} is out of reach.", square=str(square))
            if question.beside and question.beside.distance(square) != 1:
                raise Refusal("no_such_square", words)
            game.context.uphold([Illegal("out_of_range", words)])
        _put(game, question, square)


def _put(game: Game, question: Placement, square: Square) -> None:
    effect = question.effect
    if isinstance(effect, Summon):
        summons.summon(game, effect, game.state.board.nearest(square))
    elif effect.on_edges and game.action.user and not question.beside:
        game.then(replace(question, beside=square, asked=""))
    elif question.beside:
        _lay(game, question, effect, (), (Edge.between(question.beside, square),))
    else:
        _lay(game, question, effect, (game.state.board.nearest(square),), ())


def _lay(game: Game, question: Placement, effect: PlaceProp, at: tuple[Square, ...], edges: tuple[Edge, ...]) -> None:
    prop_id, left = question.prop, question.left
    if not prop_id:
        prop_id, left = (
            _new_prop(game, effect, at, edges),
            min(_MOST_PIECES, scope_for(game.state).number(effect.count)),
        )
    elif prop := game.state.props.get(prop_id):
        game.state = game.state.with_prop(prop_id, prop.but(at=(*prop.at, *at), edges=(*prop.edges, *edges)))
    if left > 1 and prop_id in game.state.props:
        game.then(Placement(effect, prop_id, left - 1))


def _model(game: Game, effect: PlaceProp) -> Prop | None:
    name = effect.place_prop
    if effect.prop_kind:
        hp = max(0, scope_for(game.state).number(effect.hp)) if effect.hp else 0
        own = {field: getattr(effect, field) for field in _DESCRIBING}
        return Prop(kind=effect.prop_kind, hp=hp).but(**own, glyph=effect.glyph or "magic-swirl")
    # The copy is Analyzed, so a character's file has only the starter props and those that the players know.
    state, guest = game.state, calls_from_a_file(game.state, game.action.user, "props", name)
    models = (prop for known, prop in state.props.items() if key(name) in keys((known, prop.name)))
    prop = next((prop for prop in models if not guest or (prop.understood and is_public(state, prop))), None)
    if prop is None and (document := in_library(game, "props", name, starter_only=guest)):
        return read(Prop, document)
    return prop


def _new_prop(game: Game, effect: PlaceProp, at: tuple[Square, ...], edges: tuple[Edge, ...]) -> str:
    state, user, prop = game.state, game.action.user, _model(game, effect)
    if prop is None or len(state.props) >= limits.PROPS or not (at or edges):
        cannot_place(game, effect.place_prop)
        return ""
    friendly = bool(user) and game.unit(user).is_pc
    prop = prop.but(name=prop.name or effect.place_prop, at=at, edges=edges, wounds=0, broken=False, resumes="")
    prop = prop.but(detected=friendly, analyzed=friendly, until=effect.until, hinderer=user if effect.hinders else "")
    prop = prop.but(placer=user)
    if effect.rank:
        prop = prop.but(rank=max(0, min(limits.NUMBER, scope_for(state).number(effect.rank))))
    if effect.tags:
        prop = prop.but(tags=tuple(dict.fromkeys((*effect.tags, *(tag for tag in prop.tags if tag not in _ORIGINS)))))
    game.state = state.with_prop(prop_id := fresh_id(prop.name, state.props), prop)
    square = game.action.square or prop.squares[0]
    tell(game, "placed", say("{thing} appears at {square}.", thing=named(prop), square=str(square)), prop)
    return prop_id
