"""The table as one side believes it to be. The autopilot reads nothing else, so it cannot use a secret."""

from functools import lru_cache
from typing import TypeAlias

from engine.board import Board, Square
from engine.board.view import known_board
from engine.core.copies import replace
from engine.core.knowledge import Knowledge
from engine.core.memo import per_table
from engine.core.viewer import Viewer
from engine.rulesets.log_horizon.bots.kit import kit_of
from engine.rulesets.log_horizon.model.effects import Damage
from engine.rulesets.log_horizon.model.formulas import Amount, Formula
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.statuses import Status
from engine.rulesets.log_horizon.model.tables import enemies
from engine.rulesets.log_horizon.model.units import Figures, Lasting, Stage, Unit
from engine.rulesets.log_horizon.rules.queries.figures import vitals
from engine.rulesets.log_horizon.rules.queries.knowledge import WORKINGS, knowledge
from engine.rulesets.log_horizon.rules.queries.scope import Scope

# Its id, name, side, rank, tags and Initiative.
_Who: TypeAlias = tuple[str, str, str, int, tuple[str, ...], int]
# What a prop that can be set off is feared to do, until it is Analyzed.
_FEARED = (Damage(damage=Formula.parse("8"), type="direct"),)


def viewer_of(unit: Unit) -> Viewer:
    return _viewer(unit.id, unit.side)


@lru_cache(maxsize=1024)
def _viewer(unit_id: str, side: str) -> Viewer:
    return Viewer(units=frozenset((unit_id,)), side=side)


def knowledge_of(state: State, unit_id: str) -> Knowledge:
    return knowledge(state, viewer_of(state.units[unit_id]))


@lru_cache(maxsize=256)
def _usual_figures(rank: int, grade: str, initiative: int, softer: int, multiplier: int | None) -> Figures:
    """Midway between the enemy builder's types. With `softer` above 0, magic meets the lower defence."""
    spec = enemies.Generate(type="Healer", rank=min(rank, enemies.HIGHEST_RANK), grade=grade, minions=True)
    made, defense = enemies.unit_fields(spec), 4 + rank * 3 // 2
    return Figures().but(
        max_hp=made["hp"],
        initiative=initiative,
        attack=14 + rank * 5,
        physical_defense=defense + softer * 2,
        magic_defense=defense - softer * 2,
        hate_multiplier=made["hate_multiplier"] if multiplier is None else multiplier,
        accuracy=Amount.of(made["accuracy"]),
        **dict.fromkeys(("evasion", "resistance"), Amount.of(made["evasion"])),
    )


@lru_cache(maxsize=256)
def _usual_unit(who: _Who, identified: tuple[int, int | None]) -> Unit:
    unit_id, name, side, rank, tags, initiative = who
    grade = next((grade for grade in reversed(enemies.GRADES) if grade in tags), enemies.NORMAL)
    figures = _usual_figures(max(1, rank), grade, initiative, *identified)
    # Most published Gimmicks are harder to disable than the builder's.
    difficulty = enemies.disable_difficulty(max(1, rank)) + 2
    return Unit(unit_id, name, side, rank=rank, tags=tags, figures=figures, disable_difficulty=difficulty)


@lru_cache(maxsize=1024)
def _stand_in(
    who: _Who,
    at: Square | None,
    stage: Stage,
    held: tuple[Status, ...],
    lasting: tuple[Lasting, ...],
    identified: tuple[int, int | None],
    tally: tuple[int, int] = (0, 0),
) -> Unit:
    unit = replace(_usual_unit(who, identified), at=at, statuses=held, lasting=lasting)
    figures, (total, hits) = unit.figures, tally
    harm = max(total // 3, total - hits * (figures.physical_defense + figures.magic_defense) // 2)
    # One that should have fallen by now is tougher than most, and may have a good blow's worth left.
    hp = max(figures.max_hp - harm, min(figures.max_hp // 3, figures.attack // 2), 1)
    return replace(unit, hp=0 if unit.down else hp, stage=stage)


def _believed_unit(state: State, unit: Unit, known: Knowledge) -> Unit:
    if not known.sees(unit.id):
        return _stand_in((unit.id, "", unit.side, 0, (), 0), None, "Post-Action", (), (), (0, None))
    now = vitals(state, unit)
    held, identified = now.statuses, tuple[int, int | None]((0, None))
    if held and any(status.name == "Identified" for status in held):
        scope = Scope(state, unit)
        physical, magic = scope.figure("physical_defense"), scope.figure("magic_defense")
        identified = (physical > magic) - (physical < magic), scope.figure("hate_multiplier")
    given = unit.lasting and tuple([one for one in unit.lasting if one.giver in state.units and known.reads(one.giver)])
    who = unit.id, unit.name, unit.side, unit.rank, unit.tags, now.initiative
    # Each stand-in is a copy of this one, and so inherits what is worked out for it.
    kit_of(state, _usual_unit(who, identified))
    return _stand_in(
        who,
        unit.at,
        unit.stage,
        held,
        given,
        identified,
        next((tally[1:] for tally in state.round.tallies if tally[0] == unit.id), (0, 0)),
    )


def _believed_prop(prop: Prop, fog: frozenset[Square]) -> Prop:
    if not fog.isdisjoint(prop.squares):
        clear = tuple(edge for edge in prop.edges if not fog.issuperset(edge))
        prop = prop.but(at=tuple(square for square in prop.at if square not in fog), edges=clear)
    if prop.understood:
        return prop
    looks = {name: getattr(prop, name) for name in ("name", "kind", "at", "edges", "tags", "broken")}
    blocks = {"blocks_movement": prop.blocks(prop.blocks_movement), "blocks_sight": prop.blocks(prop.blocks_sight)}
    return Prop().but(**looks, **blocks, trigger=("Touch", "Stay"), effects=_FEARED)


@per_table
def _believed_ground(board: Board, props: dict[str, Prop], unseen: frozenset[str]) -> tuple[Board, dict[str, Prop]]:
    seen = {name: _believed_prop(prop, board.fog) for name, prop in props.items() if name not in unseen}
    return known_board(board, False), seen


def believed(state: State, known: Knowledge) -> State:
    """Whoever is unseen is off the board.

    Whoever is unread has the usual figures of its rank, and the wounds that the rolls against it would then have made.
    """
    if state.actions:
        state = replace(state, actions=())
    if known.unseen or known.unread:
        units = state.units.items()
        state = replace(state, units={k: u if known.reads(k) else _believed_unit(state, u, known) for k, u in units})
    if not known.knows(WORKINGS):
        board, props = _believed_ground(state.board, state.props, known.unseen_props)
        state = replace(state, board=board, props=props, gm_fate=0)
    return state
