"""The live view of one viewer, and the same as JSON."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from engine.board import board_view
from engine.core.knowledge import Knowledge
from engine.core.looks import Face
from engine.core.memo import per_table
from engine.core.reading import Json
from engine.core.viewer import Viewer
from engine.core.words import Wording, say, series
from engine.rulesets.fanwar.commands.roster import CHARACTERS_EACH
from engine.rulesets.fanwar.model.cards import GM_HAND
from engine.rulesets.fanwar.model.state import TEAMS, State, other
from engine.rulesets.fanwar.model.steps import Exchange
from engine.rulesets.fanwar.model.unit_fields import write_marker
from engine.rulesets.fanwar.model.units import Unit
from engine.rulesets.fanwar.rules import hands
from engine.rulesets.fanwar.rules.sight import as_known, knowledge_of, lurking, seen_units
from engine.rulesets.fanwar.rules.turns import may_act
from engine.rulesets.fanwar.views.bar import END_FIGHT, action_bar, followed
from engine.rulesets.fanwar.views.hand import HandView, hand_view
from engine.rulesets.fanwar.views.prompts import prompt_views
from engine.rulesets.fanwar.views.teams import draw_units
from engine.ui.buttons import Button, Chip, act
from engine.ui.panels import Heading, Panel, Part
from engine.ui.tokens import Grip, Token
from engine.ui.view import View

_MOST_NAMED = 3
_PLAYERS_MENU = (Button(say("To-hit chart"), act(open="chart"), glyph="eye-target"),)
_GMS_MENU = (
    Button(say("Add units"), act(open="tray"), glyph="three-friends"),
    *_PLAYERS_MENU,
    Button(say("Card decks"), act(open="decks"), glyph="card-random"),
    Button(say("Battle options"), act(open="options"), glyph="cog"),
)
_NEW = Button(say("New character"), act(open="builder"), glyph="pencil")


@dataclass(frozen=True, slots=True)
class _Common:
    heading: Heading
    teams: Panel
    tokens: tuple[Token, ...]
    faces: tuple[Face, ...]
    ready: tuple[Unit, ...]
    waiting: Wording
    decided: bool
    duels: tuple[tuple[str, str], ...]


@lru_cache(maxsize=1024)
def _outlook(unseen: frozenset[str], unread: frozenset[str]) -> Knowledge:
    """One object for all who see and read the same units, so that they share what is drawn from it."""
    return Knowledge(unseen=unseen, unread=unread)


@per_table
def _common(state: State, knowledge: Knowledge) -> _Common:
    teams, tokens, drawn = draw_units(state, knowledge)
    ready = tuple(unit for unit in may_act(state) if knowledge.sees(unit.id))
    decided = state.fight is not None and any(
        team.lines and all(line.down for line in team.lines) for team in teams.teams
    )
    panel = Panel("initiative", say("Teams"), Part("initiative", teams))
    return _Common(
        _heading(state, ready),
        panel,
        tokens,
        drawn,
        ready,
        _waiting(state, state.exchanges.values(), knowledge),
        decided,
        _duels(state, tokens),
    )


def _duels(state: State, tokens: tuple[Token, ...]) -> tuple[tuple[str, str], ...]:
    """A line between each two duellists, while the viewer sees both standing."""
    at = {token.face.id: token.at for token in tokens if not token.down}
    ends = ((at[unit], at[marker.rival]) for unit in at for marker in state.units[unit].markers if marker.rival in at)
    return tuple(sorted({(min(pair), max(pair)) for pair in ends}))


def _heading(state: State, ready: tuple[Unit, ...]) -> Heading:
    fight = state.fight
    if fight is None:
        return Heading(say("Before the fight"))
    sides = fight.first, other(fight.first)
    now: Wording = TEAMS[fight.acting]
    if ready and state.options.turns == "in order":
        now = series(now, ready[0].name, separator=" · ")
    stages = tuple(now if side == fight.acting else TEAMS[side] for side in sides)
    title = say("Round {round}", round=fight.round)
    return Heading(title, stages, sides.index(fight.acting), badge=Chip(now, fight.acting))


def _waiting(state: State, exchanges: Iterable[Exchange], knowledge: Knowledge) -> Wording:
    noticed = (exchange for exchange in exchanges if knowledge.sees(exchange.unit) or not lurking(state, exchange))
    asked = list(dict.fromkeys(prompt.unit for exchange in noticed for prompt in exchange.flow.prompts))
    named = [state.units[unit].called for unit in asked if unit and knowledge.sees(unit)]
    if len(named) > _MOST_NAMED:
        return say(
            "Waiting for {units} and {count} more", units=series(*named[:_MOST_NAMED]), count=len(named) - _MOST_NAMED
        )
    if named:
        return say("Waiting for {units}", units=series(*named))
    return say("Waiting for the GM") if asked else ""


def _hands(
    state: State, viewer: Viewer, knowledge: Knowledge, mine: list[Unit], acting: Unit | None
) -> tuple[HandView, ...]:
    if not hands.in_play(state):
        return ()
    holders = [GM_HAND] if viewer.gm else dict.fromkeys(hands.holder_for(state, knowledge, unit) for unit in mine)
    playing = hands.holder_for(state, knowledge, acting) if acting else None
    return tuple(hand_view(state, knowledge, holder, acting if holder == playing else None) for holder in holders)


def _menu(state: State, viewer: Viewer) -> tuple[Button, ...]:
    if viewer.gm:
        return (*_GMS_MENU, END_FIGHT) if state.fight else _GMS_MENU
    return (*_PLAYERS_MENU, _NEW) if len(viewer.units) < CHARACTERS_EACH else _PLAYERS_MENU


def faces(state: State, viewer: Viewer) -> tuple[Face, ...]:
    return tuple(unit.face for unit in seen_units(state, knowledge_of(state, viewer)).values())


def project(state: State, viewer: Viewer) -> View:
    mine = [state.units[unit] for unit in sorted(viewer.units) if unit in state.units]
    knowledge = knowledge_of(state, viewer)
    common = _common(state, _outlook(knowledge.unseen, knowledge.unread))
    ready = [unit for unit in common.ready if viewer.controls(unit.id)]
    acting, prompts = followed(state, viewer, ready), tuple(prompt_views(state, viewer, knowledge))
    held = _hands(state, viewer, knowledge, mine, acting)
    lit = prompts[0].unit if prompts and not viewer.gm else acting.id if acting else None
    waiting = common.waiting
    if waiting and ready and not viewer.gm:
        # Those who can act wait for no other pair.
        own = (state.exchanges[unit.id] for unit in ready if unit.id in state.exchanges)
        waiting = _waiting(state, own, knowledge)
    return View(
        common.heading,
        common.faces,
        (common.teams, Panel("cards", say("Cards"), Part("cards", held))),
        action_bar(state, viewer, knowledge, mine, ready),
        prompts,
        waiting,
        _menu(state, viewer),
        board_view(state.board, not knowledge.fogged, diagonals=True),
        _lighting(common.tokens, lit),
        grips=_grips(state, viewer, mine, ready),
        links=common.duels,
        fighting=state.fight is not None,
        decided=common.decided,
    )


def _lighting(tokens: tuple[Token, ...], unit: str | None) -> tuple[Token, ...]:
    """Among thirty tokens, light the one that this viewer must act or answer for. A phone's map follows it."""
    if unit is None:
        return tokens
    return tuple(
        token if token.active == (token.face.id == unit) else token._replace(active=not token.active)
        for token in tokens
    )


def _grips(state: State, viewer: Viewer, mine: list[Unit], ready: list[Unit]) -> tuple[Grip, ...]:
    """A unit whose turn it is moves by the rules, even in the GM's hand. The GM drags the others freely."""
    moving = {unit.id: Grip(unit.id, act(open="move", unit=unit.id)) for unit in ready}
    if viewer.gm:
        return tuple(moving.get(unit) or Grip(unit) for unit in state.units)
    return tuple(moving.values()) if state.fight else tuple(Grip(unit.id) for unit in mine)


def _unit_report(state: State, knowledge: Knowledge, unit: Unit) -> Json:
    turn = unit.turn
    shown: Json = {
        "name": unit.name,
        "side": unit.side,
        "at": unit.at and str(unit.at),
        "av": unit.av,
        "intelligence": unit.intelligence,
        "weapon": unit.gear.weapon,
        "off_hand": unit.gear.off_hand,
        "shield": unit.gear.shield and list(unit.gear.shield),
        "hits": [hit.row for hit in unit.hits],
        "statuses": [write_marker(marker) for marker in as_known(unit, knowledge).markers],
        "actions": turn.actions,
        "non_attack": turn.non_attack,
        "spaces": turn.spaces,
    }
    if knowledge.reads(unit.id):
        shown |= {"hp": unit.hp, "max_hp": unit.max_hp, "missiles": unit.missiles}
    if knowledge.knows(unit.id):
        hand = hands.hand_of(state, hands.holder_for(state, knowledge, unit))
        shown |= {"thrown": [str(square) for square in unit.thrown], "hand": list(hand.cards), "draws": hand.draws}
    return shown


def report(state: State, viewer: Viewer) -> Json:
    knowledge = knowledge_of(state, viewer)
    units = seen_units(state, knowledge)
    ready = [unit.id for unit in may_act(state) if unit.id in units]
    return {
        "round": state.fight.round if state.fight else 0,
        "side": state.fight.acting if state.fight else None,
        "active": ready[0] if ready else None,
        "acting": ready,
        "units": {unit.id: _unit_report(state, knowledge, unit) for unit in units.values()},
    }
