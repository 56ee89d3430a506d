"""A built character's figures, each with where it comes from."""

from dataclasses import dataclass

from engine.rulesets.log_horizon.campaign.figures import build
from engine.rulesets.log_horizon.campaign.figures.build import Build, Figure
from engine.rulesets.log_horizon.campaign.figures.classes import STATS
from engine.rulesets.log_horizon.combat.figures import attribute, breakdown, figure
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.words import Wording, say, term

LABELS: dict[str, Wording] = {
    "max_hp": say("Max HP"),
    "starting_fate": say("Fate"),
    "attack": say("Attack Power"),
    "magic": say("Magic Power"),
    "recovery": say("Recovery"),
    "physical_defense": say("Physical Defense"),
    "magic_defense": say("Magic Defense"),
    "initiative": say("Initiative"),
    "speed": say("Speed"),
}
CHECKS: dict[str, Wording] = {
    "accuracy": say("Accuracy"),
    "evasion": say("Evasion"),
    "resistance": say("Resistance"),
    "athletics": say("Athletics"),
    "endurance": say("Endurance"),
    "disable": say("Disable"),
    "operate": say("Operate"),
    "perception": say("Perception"),
    "negotiation": say("Negotiation"),
    "knowledge": say("Knowledge"),
    "analyze": say("Analyze"),
}


@dataclass(frozen=True, slots=True)
class FigureRow:
    """`score` is the ability score that a base stat gives."""

    label: Wording
    value: str
    sources: tuple[tuple[Wording, str], ...]
    score: int | None = None


def shown(state: State, unit: Unit, stat: str) -> str:
    return str(attribute(state, unit, stat) if stat in CHECKS else figure(state, unit, stat))


def figure_rows(state: State, unit: Unit, chosen: Build) -> dict[str, list[FigureRow]]:
    scores = {stat: figure(state, unit, stat) for stat in STATS}
    bare = build.derived(chosen, scores)
    bare |= {"max_hp": bare["hp"], "starting_fate": bare["fate"]}

    def row(label: Wording, stat: str, own: Figure, score: int | None = None) -> FigureRow:
        sources = [(source.label, f"{source.amount:+}") for source in own.sources]
        sources += [(term(name), amount.signed) for name, amount in breakdown(state, unit, stat)]
        return FigureRow(label, shown(state, unit, stat), tuple(sources), score)

    stats = build.base_stats(chosen, state.reading.summoner_stats)
    return {
        "stats": [row(stat, f"base_{stat}", stats[stat], scores[stat]) for stat in STATS],
        "numbers": [row(label, stat, bare[stat]) for stat, label in LABELS.items()],
        "checks": [row(label, stat, bare[stat]) for stat, label in CHECKS.items()],
    }
