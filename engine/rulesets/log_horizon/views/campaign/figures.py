"""A built character's figures, each with where it comes from."""

from dataclasses import dataclass

from engine.core.words import Wording, term
from engine.rulesets.log_horizon.campaign.characters.figures import CHECKS, LABELS, shown
from engine.rulesets.log_horizon.model.formulas import Amount
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.tables import build
from engine.rulesets.log_horizon.model.tables.build import Build, Figure
from engine.rulesets.log_horizon.model.tables.classes import STATS
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.figures import breakdown, figure


@dataclass(frozen=True, slots=True)
class FigureRow:
    """`score` is the ability score that a base stat gives."""

    label: Wording
    value: str
    sources: tuple[tuple[Wording, str], ...]
    score: int | None = None


def figure_rows(state: State, unit: Unit, chosen: Build) -> dict[str, list[FigureRow]]:
    scores = {stat: figure(state, unit, stat) for stat in STATS}
    bare = build.derived(chosen, scores)
    bare |= {"max_hp": bare["hp"], "starting_fate": bare["fate"]}

    def row(label: Wording, stat: str, own: Figure, score: int | None = None) -> FigureRow:
        sources = [(source.label, f"{source.amount:+}") for source in own.sources]
        sources += [(term(name), amount.signed) for name, amount in breakdown(state, unit, stat) if amount != Amount()]
        return FigureRow(label, shown(state, unit, stat), tuple(sources), score)

    stats = build.base_stats(chosen, state.reading.summoner_stats)
    return {
        "stats": [row(stat, f"base_{stat}", stats[stat], scores[stat]) for stat in STATS],
        "numbers": [row(label, stat, bare[stat]) for stat, label in LABELS.items()],
        "checks": [row(label, stat, bare[stat]) for stat, label in CHECKS.items()],
    }
