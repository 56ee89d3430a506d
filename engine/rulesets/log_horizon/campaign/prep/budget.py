"""What counts in the encounter budget, and for how much."""

from fractions import Fraction

from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.tables import budget
from engine.rulesets.log_horizon.model.tables.enemies import BOSS, HIGHEST_RANK, Generate, hit_points
from engine.rulesets.log_horizon.model.units import Unit


def enemy_weight(unit: Unit, party_rank: int, foes: int) -> Fraction:
    """An enemy with no rank counts as the party's equal. A Boss in company is built for it if it has the lower HP."""
    rank = unit.rank or party_rank
    led = Generate(type="Armorer", rank=min(rank, HIGHEST_RANK), grade=BOSS, minions=True)
    return budget.weight(unit.tags, rank, party_rank, has_minions=foes > 1 and unit.figures.max_hp <= hit_points(led))


def acts_on_characters(prop: Prop) -> bool:
    return prop.placed and not prop.broken and bool("Trap" in prop.tags or prop.kind == "Scene Effect" or prop.effects)
