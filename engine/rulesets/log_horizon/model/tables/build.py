"""A character's figures from class, race, bonus points and rank, each with its sources."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated

from pydantic import ConfigDict, Field

from engine.core.errors import Illegal
from engine.core.reading import Count, Document, Json, Many, Number, one_of
from engine.core.words import Wording, say, term
from engine.rulesets.log_horizon.model.tables.classes import CLASSES, RACES, STATS, BaseStats, MainClass, main_class
from engine.rulesets.log_horizon.model.vocabulary import ABILITY_OF, ATTRIBUTES

BONUS_POINTS = 5
HIGHEST_STARTING_STAT = 7
HIGHEST_RANK = 99
BASE_SPEED = 2

ClassName = Annotated[str, one_of(*CLASSES)]
RaceName = Annotated[str, one_of(*RACES)]
StatName = Annotated[str, one_of(*STATS)]


class Bonus(Document):
    STR: Count = 0
    DEX: Count = 0
    POW: Count = 0
    INT: Count = 0

    def of(self, stat: str) -> int:
        return int(getattr(self, stat))

    @property
    def spent(self) -> int:
        return sum(map(self.of, STATS))


class Build(Document):
    """A unit's `build` table. `human` names the two base stats that a Human raises."""

    model_config = ConfigDict(serialize_by_alias=True)

    main_class: ClassName = Field(alias="class")
    race: RaceName
    rank: Annotated[Number, Field(ge=1, le=HIGHEST_RANK)] = 1
    bonus: Bonus = Field(default_factory=Bonus)
    human: Annotated[Many[StatName], Field(max_length=8)] = ()
    allow: bool = False

    @property
    def tags(self) -> tuple[str, str, str]:
        """Whose skills the character may learn."""
        return self.main_class, CLASSES[self.main_class].archetype, self.race


@dataclass(frozen=True, slots=True)
class Source:
    label: Wording
    amount: int


@dataclass(frozen=True, slots=True)
class Figure:
    sources: tuple[Source, ...]

    @property
    def value(self) -> int:
        return sum(source.amount for source in self.sources)


def figure(*sources: Source) -> Figure:
    return Figure(tuple(source for source in sources if source.amount))


def _at_creation(build: Build, job: MainClass, stat: str) -> Figure:
    column = STATS.index(stat)
    return figure(
        Source(term(job.name), job.stats[column]),
        Source(term(build.race), RACES[build.race].stats[column] + build.human.count(stat)),
        Source(say("Bonus points"), build.bonus.of(stat)),
    )


def base_stats(build: Build, summoner_stats: BaseStats) -> dict[str, Figure]:
    job = main_class(build.main_class, summoner_stats)
    growth = Source(say("Rank {rank}", rank=build.rank), build.rank - 1)
    return {stat: figure(*_at_creation(build, job, stat).sources, growth) for stat in STATS}


def ability_scores(stats: Mapping[str, Figure]) -> dict[str, int]:
    return {stat: max(0, base.value) // 3 for stat, base in stats.items()}


def derived(build: Build, scores: Mapping[str, int]) -> dict[str, Figure]:
    """Every other figure before skills and items, under the encounter file's names."""
    job, race = CLASSES[build.main_class], RACES[build.race]

    def score(stat: str) -> Source:
        return Source(stat, scores[stat])

    return {
        "hp": figure(
            Source(term(job.name), job.hp),
            Source(term(race.name), race.hp),
            Source(say("Rank {rank}", rank=build.rank), job.hp_per_rank * (build.rank - 1)),
        ),
        "fate": figure(Source(term(race.name), race.fate)),
        # Unarmed or not, these two come from what is equipped.
        "attack": figure(),
        "magic": figure(),
        "recovery": figure(),
        "physical_defense": figure(Source("STR × 2", scores["STR"] * 2)),
        "magic_defense": figure(Source("INT × 2", scores["INT"] * 2)),
        "initiative": figure(score("STR"), score("INT")),
        "speed": figure(Source(say("Any Adventurer"), BASE_SPEED)),
        "accuracy": figure(score(max(STATS, key=scores.__getitem__))),
        **{attribute: figure(score(stat)) for attribute, stat in ABILITY_OF.items()},
    }


def objections(build: Build, summoner_stats: BaseStats) -> Iterator[Illegal]:
    if build.bonus.spent > BONUS_POINTS:
        reason = say(
            "There are {most} bonus points, and {spent} are spent.", most=BONUS_POINTS, spent=build.bonus.spent
        )
        yield Illegal("bonus_points", reason)
    if build.human and not RACES[build.race].free_points:
        yield Illegal("human_points", say("Only a Human raises two base stats of their choice."))
    elif len(build.human) > RACES[build.race].free_points or len(set(build.human)) < len(build.human):
        yield Illegal("human_points", say("A Human raises two different base stats by one each."))
    job = main_class(build.main_class, summoner_stats)
    for stat in STATS:
        if (value := _at_creation(build, job, stat).value) > HIGHEST_STARTING_STAT:
            reason = say(
                "{stat} would start at {value}; no base stat starts above {most}.",
                stat=stat,
                value=value,
                most=HIGHEST_STARTING_STAT,
            )
            yield Illegal("base_stat", reason)


def unit_fields(build: Build, scores: Mapping[str, int]) -> Json:
    """The build as the numbers of a unit in an encounter file."""
    figures = derived(build, scores).items()
    return {
        "rank": build.rank,
        **{stat.lower(): value for stat, value in scores.items()},
        **{name: f"{found.value}+2D" if name in ATTRIBUTES else found.value for name, found in figures},
    }
