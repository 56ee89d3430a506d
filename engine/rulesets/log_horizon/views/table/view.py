"""The live view: what all players see alike, worked out once, and then each seat's own offers and prompts."""

from dataclasses import replace
from functools import lru_cache

from engine.board import Board, board_view
from engine.core.knowledge import EVERYTHING
from engine.core.looks import Face
from engine.core.memo import per_table, unchanged
from engine.core.viewer import Viewer
from engine.core.words import Wording, say, series, term
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.rules.queries.choices import outcome
from engine.rulesets.log_horizon.rules.queries.hate import hate_top
from engine.rulesets.log_horizon.rules.queries.knowledge import common_knowledge, public_units
from engine.rulesets.log_horizon.rules.queries.sight import public_prop
from engine.rulesets.log_horizon.rules.queries.threads import open_prompts
from engine.rulesets.log_horizon.rules.queries.veils import as_shown
from engine.rulesets.log_horizon.views.campaign.game import stage_line
from engine.rulesets.log_horizon.views.menu import table_menu
from engine.rulesets.log_horizon.views.table import bar
from engine.rulesets.log_horizon.views.table.panels import panels
from engine.rulesets.log_horizon.views.table.pieces import pieces_of
from engine.rulesets.log_horizon.views.table.prompts import prompts_for
from engine.ui.buttons import ActionBar, Chip, act
from engine.ui.panels import Heading
from engine.ui.tokens import Grip, PropToken, Token
from engine.ui.view import View

_ONLOOKER = Viewer()
_PROCESSES = ("Setup", "Initiative", "Main", "Cleanup")
_PROP_GLYPHS = {"Terrain": "pine-tree", "Wall": "stone-wall", "Space": "drop", "Object": "barrel"}


def _heading(state: State, gm: bool) -> Heading:
    now, subtitle = state.round, stage_line(state)
    if not state.fighting:
        if now.process:
            return Heading(term(now.process), subtitle=subtitle)
        return Heading(subtitle or say("Between fights"), phase=subtitle)
    known = state.units if gm else public_units(state)
    active = state.units[now.active].name if now.active and now.active in known else None
    action = state.actions[0] if state.actions else None
    attacker = state.units[action.user].name if action and action.skill.is_attack and action.user in known else None
    top = hate_top(state.units)
    # A wide tie would not fit.
    names = tuple([state.units[unit].name for unit in top]) if len(top) < 3 else ()
    hate = state.units[top[0]].hate if names else 0
    return _round_heading(now.number, now.process, active, attacker, names, hate, subtitle)


@lru_cache(512)
def _round_heading(
    number: int,
    process: str,
    active: str | None,
    attacker: str | None,
    top: tuple[str, ...],
    hate: int,
    subtitle: Wording,
) -> Heading:
    main = term("Main") if active is None else say("Main · {unit}", unit=active)
    brief = term(process) if active is None else say("{unit}'s turn", unit=active)
    if attacker is not None:
        brief = say("{unit} is attacking", unit=attacker)
    badge = Chip(say("TOP {units} {hate}", units=series(*top), hate=hate), "hate") if hate > 0 else None
    stages = tuple(main if stage == "Main" else term(stage) for stage in _PROCESSES)
    return Heading(say("Round {number}", number=number), stages, _PROCESSES.index(process), brief, badge, subtitle)


def _prop_token(state: State, prop_id: str, prop: Prop, gm: bool) -> PropToken | None:
    public = public_prop(state, prop)
    squares = (square for square in prop.at if gm or not state.board.fogged(square))
    at = (*map(str, squares), *(str(edge) for edge in prop.edges if gm or not state.board.fog.issuperset(edge)))
    if not at or not (gm or public):
        return None
    token = PropToken(prop_id, prop.name, prop.glyph or _PROP_GLYPHS.get(prop.kind, "drop"), at, tint=prop.tint)
    match prop.kind:
        case "Terrain":
            token = replace(token, shape="terrain")
        case "Wall":
            token = replace(token, shape="wall")
        case "Space" | "Scene Effect":
            token = replace(token, shape="space")
    return replace(token, broken=prop.broken, veiled=not public)


@per_table
def _prop_tokens(props: dict[str, Prop], board: Board, gm: bool) -> tuple[PropToken, ...]:
    scenery = State(board=board, props=props)
    return tuple(token for name, prop in props.items() if (token := _prop_token(scenery, name, prop, gm)))


@per_table
def _shared(state: State, gm: bool) -> View:
    pieces = pieces_of(state, gm)
    return View(
        _heading(state, gm),
        unchanged(tuple([piece.face for piece in pieces.values()]), Face, gm),
        panels(state, pieces),
        ActionBar(),
        waiting=_waiting(state) if open_prompts(state) else "",
        board=board_view(state.board, gm),
        tokens=unchanged(tuple([piece.token for piece in pieces.values() if piece.token]), Token, gm),
        props=_prop_tokens(state.props, state.board, gm),
        fighting=state.fighting,
        decided=outcome(state, EVERYTHING if gm else common_knowledge(state)) is not None,
    )


@per_table
def _waiting(state: State) -> Wording:
    asked = [state.units.get(prompt.unit or "") for prompt in open_prompts(state)]
    names: list[Wording] = [*{unit.id: unit.named for unit in asked if unit and unit.is_pc}.values()]
    return say("Waiting for {names}", names=series(*names) if names else say("the GM"))


@lru_cache(1024)
def _running(unit: str, aimed: bool) -> Grip:
    return Grip(unit, act(open="aim", unit=unit, action="run") if aimed else act(do="use", unit=unit, action="run"))


def _grips(state: State, viewer: Viewer) -> tuple[Grip, ...]:
    """The unit whose turn it is moves by the rules, even in the GM's hand. The GM drags the others freely."""
    now, fighting = state.round, state.fighting
    if fighting and now.process != "Setup":
        active = state.units.get(now.active or "") if viewer.controls(now.active) else None
        # Lit squares would promise a move that is spent.
        return (_running(active.id, "Move" in now.left),) if active and active.present else ()
    held = [now.active or ""] if viewer.gm else sorted(viewer.units)
    own = (unit for unit in held if unit in state.units and state.units[unit].present)
    # Whoever is first may end an idle Setup by moving. Anyone else hears the rule's reason.
    return tuple(_running(unit, False) if fighting else Grip(unit) for unit in own)


def project(state: State, viewer: Viewer) -> View:
    shared = _shared(state if viewer.gm else as_shown(state, _ONLOOKER), viewer.gm)
    state = as_shown(state, viewer)
    return View(
        shared.heading,
        shared.faces,
        shared.panels,
        bar.action_bar(state, viewer),
        prompts_for(state, viewer) if shared.waiting else (),
        shared.waiting,
        (*bar.gm_menu(state), *table_menu(state, viewer)) if viewer.gm else table_menu(state, viewer),
        shared.board,
        shared.tokens,
        shared.props,
        _grips(state, viewer),
        shared.fighting,
        shared.decided,
        tactical=bool(state.round.process),
    )
