"""The enemies and props of a scene, weighed against the party."""

from dataclasses import dataclass
from fractions import Fraction

from engine.core.looks import Face
from engine.core.ruleset import Query
from engine.core.words import Wording, say
from engine.rulesets.log_horizon.campaign.members import party_rank
from engine.rulesets.log_horizon.campaign.prep.budget import acts_on_characters, enemy_weight
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.tables import budget
from engine.rulesets.log_horizon.model.tables.enemies import MOB, RAID
from engine.rulesets.log_horizon.views.campaign.parts import face_of, sheet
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


def weigh(state: State) -> Weighed:
    rank, pcs = party_rank(state), len(state.party)
    foes = [unit for unit in state.units.values() if not unit.is_pc and unit.standing]
    weights = [enemy_weight(unit, rank, len(foes)) for unit in foes]
    total = sum(weights, Fraction())
    props = tuple(prop.name for prop in state.props.values() if acts_on_characters(prop))
    advice: list[Wording] = []
    if len(props) > budget.MOST_ACTIVE_PROPS:
        advice.append(say("More than {most} props act on characters. That is a lot.", most=budget.MOST_ACTIVE_PROPS))
    if foes and not any(tag in unit.tags for unit in foes for tag in (MOB, RAID)):
        advice.append(say("There are no Mobs, and some skills shine only against them."))
    rows = (
        (face_of(unit), unit.rank, unit.tags, round(float(weight), 1))
        for unit, weight in zip(foes, weights, strict=True)
    )
    return Weighed(pcs, rank, tuple(rows), round(float(total), 1), _verdict(total, pcs), props, tuple(advice))


def dialog(state: State, query: Query) -> Sheet:
    query.viewer.must_be_gm()
    return sheet(say("Encounter budget"), "budget", {"budget": weigh(state)})


def _verdict(total: Fraction, pcs: int) -> Chip:
    """The bounds follow the simulator: see `benchmarks/budget.py`."""
    share = total / max(pcs, 1)
    if share <= Fraction(1, 3):
        return Chip(say("Trivial fight"), "quiet")
    if share <= Fraction(3, 5):
        return Chip(say("Easy fight"), "good")
    if share <= Fraction(17, 20):
        return Chip(say("Even fight"), "party")
    if share <= Fraction(11, 10):
        return Chip(say("Hard fight"), "hate")
    return Chip(say("Deadly fight"), "bad")
