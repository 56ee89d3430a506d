"""The live view: what all players see alike, worked out once, and then each seat's own offers and prompts."""

from dataclasses import replace

from engine.board import Board, board_view
from engine.core.knowledge import EVERYTHING
from engine.core.memo import per_table, same_tuple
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
from engine.rulesets.log_horizon.views.table.prompts import prompt_views
from engine.ui.buttons import ActionBar, Chip, act
from engine.ui.panels import Heading
from engine.ui.tokens import Grip, PropToken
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
    active = state.units[now.active] if now.active and now.active in known else None
    main = say("Main · {unit}", unit=active.name) if active else term("Main")
    brief: Wording = say("{unit}'s turn", unit=active.name) if active else term(now.process)
    if state.actions and state.actions[0].skill.is_attack and state.actions[0].user in known:
        brief = say("{unit} is attacking", unit=state.units[state.actions[0].user].name)
    top = [state.units[unit] for unit in hate_top(state.units)]
    names = series(*(unit.name for unit in top))
    # A wide tie would not fit, and before anyone has Hate there is nothing to tell.
    telling = 0 < len(top) < 3 and top[0].hate > 0
    badge = Chip(say("TOP {units} {hate}", units=names, hate=top[0].hate), "hate") if telling else None
    stages = tuple(main if process == "Main" else term(process) for process in _PROCESSES)
    title = say("Round {number}", number=now.number)
    return Heading(title, stages, _PROCESSES.index(now.process), brief, badge, subtitle)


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
        same_tuple(*[piece.face for piece in pieces.values()]),
        panels(state, pieces),
        ActionBar(),
        waiting=_waiting(state),
        board=board_view(state.board, gm),
        tokens=tuple([piece.token for piece in pieces.values() if piece.token]),
        props=_prop_tokens(state.props, state.board, gm),
        fighting=state.fighting,
        decided=outcome(state, EVERYTHING if gm else common_knowledge(state)) is not None,
    )


def _waiting(state: State) -> Wording:
    asked = [state.units.get(prompt.unit or "") for prompt in open_prompts(state)]
    names: list[Wording] = [*{unit.id: unit.named for unit in asked if unit and unit.is_pc}.values()]
    return say("Waiting for {names}", names=series(*names) if names else say("the GM")) if asked else ""


def _grips(state: State, viewer: Viewer) -> tuple[Grip, ...]:
    """The unit whose turn it is moves by the rules, even in the GM's hand. The GM drags the others freely."""
    held = [state.round.active or ""] if viewer.gm else sorted(viewer.units)
    own = (state.units[unit] for unit in held if unit in state.units and state.units[unit].present)
    if not state.fighting:
        return tuple(Grip(unit.id) for unit in own)
    if state.round.process == "Setup":
        # Whoever is first may end an idle Setup by moving. Anyone else hears the rule's reason.
        return tuple(Grip(unit.id, act(do="use", unit=unit.id, action="run")) for unit in own)
    active = [unit.id for unit in own if unit.id == state.round.active]
    if "Move" not in state.round.left:
        # Lit squares would promise a move that is spent.
        return tuple(Grip(unit, act(do="use", unit=unit, action="run")) for unit in active)
    return tuple(Grip(unit, act(open="aim", unit=unit, action="run")) for unit in active)


def project(state: State, viewer: Viewer) -> View:
    shared = _shared(state if viewer.gm else as_shown(state, _ONLOOKER), viewer.gm)
    state = as_shown(state, viewer)
    return View(
        shared.heading,
        shared.faces,
        shared.panels,
        bar.action_bar(state, viewer),
        tuple(prompt for prompt in prompt_views(state) if viewer.controls(prompt.unit)),
        shared.waiting,
        (
            *bar.menu(state, viewer),
            *table_menu(state, viewer),
        ),
        shared.board,
        shared.tokens,
        shared.props,
        _grips(state, viewer),
        shared.fighting,
        shared.decided,
        tactical=bool(state.round.process),
    )
