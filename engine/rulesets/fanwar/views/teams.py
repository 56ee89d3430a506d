"""Tokens, and the panel of the two teams."""

from dataclasses import dataclass

from engine.core.knowledge import Knowledge
from engine.core.looks import Face
from engine.core.memo import per_table
from engine.core.words import Wording, say
from engine.rulesets.fanwar.model.chart import span
from engine.rulesets.fanwar.model.markers import DAMAGED
from engine.rulesets.fanwar.model.state import TEAMS, Options, State, other
from engine.rulesets.fanwar.model.units import Unit
from engine.rulesets.fanwar.rules.sight import as_known, seen_units, veiled
from engine.rulesets.fanwar.rules.turns import may_act, still_to_act
from engine.rulesets.fanwar.views.markers import marker_chip
from engine.ui.buttons import Chip
from engine.ui.tokens import Token

# With more units than this, the panel lays them out as tiles.
ROOMY = 12


@dataclass(frozen=True, slots=True)
class Line:
    face: Face
    chips: tuple[Chip, ...]
    gauge: tuple[int, int] | None
    av: int
    ring: str
    shield: str
    # Actions and non-attack actions left, while its turn lasts.
    left: tuple[int, int] | None
    active: bool
    down: bool
    veiled: bool


@dataclass(frozen=True, slots=True)
class Team:
    side: str
    title: Wording
    summary: Wording
    acting: bool
    lines: tuple[Line, ...]


@dataclass(frozen=True, slots=True)
class Teams:
    teams: tuple[Team, ...]
    crowded: bool


def av_colour(options: Options, av: int) -> str:
    return options.av_colours[min(av, len(options.av_colours)) - 1] if av else ""


@per_table
def _drawn(
    unit: Unit, options: Options, known: bool, active: bool, alone: bool, unseen: bool
) -> tuple[Line, Token | None]:
    """Only a unit that acts `alone` is lit on the map: a whole team's lights would drown the AV rings."""
    gauge = (unit.hp, unit.max_hp) if known and unit.max_hp else None
    chips = tuple(marker_chip(marker) for marker in unit.markers if not (gauge and marker.name == DAMAGED))
    turn, ring, down = unit.turn, av_colour(options, unit.av), not unit.standing
    left = None if turn.done or down else (turn.actions, turn.non_attack)
    shield = span(*unit.gear.shield) if unit.gear.shield else ""
    line = Line(unit.face, chips, gauge, unit.av, ring, shield, left, active, down, unseen)
    return line, unit.at and Token(line.face, str(unit.at), chips, gauge, ring, alone, down=down, veiled=unseen)


def draw_units(state: State, knowledge: Knowledge) -> tuple[Teams, tuple[Token, ...], tuple[Face, ...]]:
    active = {unit.id for unit in may_act(state) if knowledge.sees(unit.id)}
    drawn = {
        name: _drawn(
            as_known(unit, knowledge),
            state.options,
            knowledge.reads(name),
            name in active,
            active == {name},
            veiled(state, unit),
        )
        for name, unit in seen_units(state, knowledge).items()
    }
    order = (
        {unit.id: place for place, unit in enumerate(still_to_act(state))} if state.options.turns == "in order" else {}
    )
    first = state.fight.acting if state.fight else "party"
    teams = []
    for side in (first, other(first)):
        lines = [line for line, _ in drawn.values() if line.face.side == side]
        lines.sort(key=lambda line: (line.down, order.get(line.face.id, len(order))))
        acting = state.fight is not None and side == first
        standing = sum(not line.down for line in lines)
        summary = say("{count} of {all} standing", count=standing, all=len(lines))
        if acting:
            summary = say("{count} of {all} to act", count=sum(line.left is not None for line in lines), all=standing)
        teams.append(Team(side, TEAMS[side], summary, acting, tuple(lines)))
    tokens = tuple(token for _, token in drawn.values() if token)
    return Teams(tuple(teams), len(drawn) > ROOMY), tokens, tuple(line.face for line, _ in drawn.values())
