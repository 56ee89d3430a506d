"""What many fights add up to. It can be read at any time, and the order in which they come does not matter."""

from collections import Counter
from dataclasses import dataclass, field
from math import ceil, fsum, sqrt

from engine.core.autopilot import Fighter, FightRecord
from engine.core.reading import Json

# For 95% confidence.
_Z = 1.96


def margin_of(wins: int, fights: int) -> float:
    """To the further end of Wilson's interval, which holds for few fights and near 0 and 1 too."""
    if not fights:
        return 1
    chance, centre = wins / fights, (wins + _Z**2 / 2) / (fights + _Z**2)
    return abs(centre - chance) + _Z * sqrt(wins * (1 - chance) + _Z**2 / 4) / (fights + _Z**2)


def _badness(record: FightRecord) -> tuple[bool, float, int, int]:
    return record.outcome != "party", -record.hp_left, len(record.fell), record.seed


@dataclass
class Statistics:
    fighters: tuple[Fighter, ...]
    records: list[FightRecord] = field(default_factory=list)
    # How many fights had each. HP left is in tenths of the party's maximum, rounded up, so 0 is a wipe.
    outcomes: Counter[str | None] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)
    hp_left: Counter[int] = field(default_factory=Counter)
    fell: Counter[str] = field(default_factory=Counter)
    # Totals over all the fights, by unit.
    fate_spent: Counter[str] = field(default_factory=Counter)
    harm: Counter[str] = field(default_factory=Counter)

    def add(self, record: FightRecord) -> None:
        self.records.append(record)
        self.outcomes[record.outcome] += 1
        self.rounds[record.rounds] += 1
        self.hp_left[min(10, ceil(record.hp_left * 10))] += 1
        self.fell.update(record.fell)
        self.fate_spent.update(record.fate_spent)
        self.harm.update(record.harm)

    @property
    def fights(self) -> int:
        return len(self.records)

    @property
    def chance(self) -> float:
        """That the party wins."""
        return self.outcomes["party"] / max(1, self.fights)

    @property
    def margin(self) -> float:
        return margin_of(self.outcomes["party"], self.fights)

    @property
    def undecided(self) -> int:
        return self.fights - self.outcomes["party"] - self.outcomes["enemy"]

    @property
    def mean_hp_left(self) -> float:
        return fsum(record.hp_left for record in self.records) / max(1, self.fights)

    def rounds_within(self, share: float) -> int:
        """The fewest rounds in which that share of the fights was over."""
        return sorted(self.rounds.elements())[max(0, ceil(share * self.fights) - 1)] if self.records else 0

    def example(self, share: float) -> FightRecord:
        """The fight that went worse for the party than that share of them: 0.5 is a typical one, 0.95 a bad one."""
        return sorted(self.records, key=_badness)[min(self.fights - 1, int(share * self.fights))]

    def summary(self) -> Json:
        """What `entaku simulate` prints. Means are for one fight."""
        party, enemy = self.outcomes["party"], self.outcomes["enemy"]

        def mean(total: float) -> float:
            return round(total / max(1, self.fights), 3)

        units = {
            one.id: {"fell": self.fell[one.id], "fate_spent": mean(self.fate_spent[one.id])}
            | ({} if one.side == "party" else {"harm": mean(self.harm[one.id])})
            for one in self.fighters
        }
        return {
            "fights": self.fights,
            "party_wins": party,
            "enemy_wins": enemy,
            "undecided": self.undecided,
            "margin": round(self.margin, 4),
            "rounds": {"median": self.rounds_within(0.5), "p90": self.rounds_within(0.9)},
            "hp_left": round(self.mean_hp_left, 3),
            "units": units,
            "unplayed": [{"unit": one.id, "skill": skill} for one in self.fighters for skill, _ in one.unplayed],
        }
