"""The enemies and props of a scene, weighed against the party."""

from dataclasses import dataclass
from fractions import Fraction

from engine.core.looks import Face
from engine.core.ruleset import Query
from engine.core.words import Wording, say
from engine.rulesets.log_horizon.campaign import common
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.tables import budget
from engine.rulesets.log_horizon.model.tables.enemies import BOSS, HIGHEST_RANK, MOB, RAID, Generate, hit_points
from engine.rulesets.log_horizon.model.units import Unit
from engine.ui.buttons import Chip
from engine.ui.cards import Sheet


@dataclass(frozen=True, slots=True)
class Weighed:
    pcs: int
    rank: int
    enemies: tuple[tuple[Face, int, tuple[str, ...], float], ...]
    total: float
    verdict: Chip
    props: tuple[str, ...]
    advice: tuple[Wording, ...]


def _weight(unit: Unit, party_rank: int, foes: int) -> Fraction:
    """An enemy with no rank counts as the party's equal. A Boss in company is built for it if it has the lower HP."""
    rank = unit.rank or party_rank
    led = Generate(type="Armorer", rank=min(rank, HIGHEST_RANK), grade=BOSS, minions=True)
    return budget.weight(unit.tags, rank, party_rank, has_minions=foes > 1 and unit.figures.max_hp <= hit_points(led))


def _acts_on_characters(prop: Prop) -> bool:
    return prop.placed and not prop.broken and bool("Trap" in prop.tags or prop.kind == "Scene Effect" or prop.effects)


def weigh(state: State) -> Weighed:
    rank, pcs = common.party_rank(state), len(state.party)
    foes = [unit for unit in state.units.values() if not unit.is_pc and unit.standing]
    weights = [_weight(unit, rank, len(foes)) for unit in foes]
    total = sum(weights, Fraction())
    props = tuple(prop.name for prop in state.props.values() if _acts_on_characters(prop))
    advice: list[Wording] = []
    if len(props) > budget.MOST_ACTIVE_PROPS:
        advice.append(say("More than {most} props act on characters. That is a lot.", most=budget.MOST_ACTIVE_PROPS))
    if foes and not any(tag in unit.tags for unit in foes for tag in (MOB, RAID)):
        advice.append(say("There are no Mobs, and some skills shine only against them."))
    rows = (
        (common.face_of(unit), unit.rank, unit.tags, round(float(weight), 1))
        for unit, weight in zip(foes, weights, strict=True)
    )
    return Weighed(pcs, rank, tuple(rows), round(float(total), 1), budget.verdict(total, pcs), props, tuple(advice))


def dialog(state: State, query: Query) -> Sheet:
    query.viewer.must_be_gm()
    return common.sheet(say("Encounter budget"), "budget", {"budget": weigh(state)})
