"""Choosing skills, for a new character and on a rank up. Each pick is a new skill or one more Skill Rank."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from engine.core.errors import Illegal
from engine.core.reading import Id, Many, fold, spelling
from engine.core.ruleset import Library
from engine.core.words import say, series, term
from engine.rulesets.log_horizon.campaign import shelves, sources
from engine.rulesets.log_horizon.model.effects import ExtraPick
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.tables.advancement import STARTING_SKILLS, Picks, training_limit
from engine.rulesets.log_horizon.model.tables.classes import CLASSES
from engine.rulesets.log_horizon.model.vocabulary import keys

Picked = Annotated[Many[Id], Field(max_length=150)]
CATEGORIES = ("combat", "general")
_AT_LEISURE = ("Pre-Play", "Interlude", "Briefing", "Rest Time")
# Which import has the skills in each language.
_LISTS = {"ja": "official", "en": "foundry"}


def _extra_picks(skills: Iterable[Skill], kind: str) -> int:
    return sum(isinstance(one, ExtraPick) and one.extra_pick == kind for skill in skills for one in skill.effects)


@dataclass(frozen=True, slots=True)
class Student:
    """A character as far as learning goes: `ranks` is what it knew before the picks."""

    tags: tuple[str, ...]
    rank: int
    allowance: Picks
    skills: Mapping[str, Skill]
    ranks: Mapping[str, int]
    picks: tuple[str, ...] = ()

    def up_to_date(self, library: Library) -> "Student":
        """With each skill that is replaced by its rank swapped for the replacement, at the same Skill Rank."""
        newer = successors(library, self.rank)
        names = {fold(skill.name): known for known, skill in self.skills.items()}
        skills: dict[str, Skill] = {}
        ranks: dict[str, int] = {}
        for known, skill in self.skills.items():
            new_id, new = newer.get(fold(skill.name), (known, skill))
            if (new_id := names.get(fold(new.name), new_id)) in self.skills:
                new = self.skills[new_id]
            skills[new_id], ranks[new_id] = new, max(ranks.get(new_id, 0), self.ranks[known])
        return Student(self.tags, self.rank, self.allowance, skills, ranks)

    def picking(self, picked: Sequence[str], library: Library) -> "Student":
        skills, picks = dict(self.skills), list(self.picks)
        for wanted in picked:
            known = spelling(skills, wanted)
            if known is None:
                skill_id, skill = shelves.take(Skill, library, "skills", wanted)
                skill_id, skill = successors(library, self.rank).get(fold(skill.name), (skill_id, skill))
                known = next((own for own in skills if fold(skills[own].name) == fold(skill.name)), skill_id)
                skills.setdefault(known, skill)
            picks.append(known)
        return Student(self.tags, self.rank, self.allowance, skills, self.ranks, tuple(picks))

    @property
    def new_ranks(self) -> dict[str, int]:
        return {skill: self.ranks.get(skill, 0) + self.picks.count(skill) for skill in self.skills}

    @property
    def left(self) -> Picks:
        general = sum(self.skills[skill].category == "general" for skill in self.picks)
        learnt = [skill for skill_id, skill in self.skills.items() if skill_id not in self.ranks]
        # The further Combat pick is good only for a rank of a skill that the character has.
        raised = sum(self.skills[one].category == "combat" and self.new_ranks[one] > 1 for one in self.picks)
        combat = self.allowance.combat + min(raised, _extra_picks(learnt, "Skill Rank"))
        return Picks(
            combat - (len(self.picks) - general), self.allowance.general + _extra_picks(learnt, "Any List") - general
        )

    def _is_foreign(self, skill: Skill) -> bool:
        return bool(skill.learners) and keys(skill.learners).isdisjoint(keys(self.tags))

    def may_borrow(self, skill: Skill) -> bool:
        """Whether it can be a General skill that the character has from another's list."""
        if skill.category != "general" or not (room := _extra_picks(self.skills.values(), "Any List")):
            return False
        others = (one for one in self.skills.values() if one.name != skill.name and one.category == "general")
        return sum(map(self._is_foreign, others)) < room

    def highest_rank(self, skill: Skill) -> int:
        rank = self.rank
        if skill.category == "combat" and (room := _extra_picks(self.skills.values(), "Skill Rank")):
            above = (one for one, own in self.new_ranks.items() if own > rank and self.skills[one].name != skill.name)
            rank += len(list(above)) < room
        return min(max(skill.max_rank, 1), rank)

    def objections(self) -> Iterator[Illegal]:
        ranks = self.new_ranks
        for skill in dict.fromkeys(self.picks):
            yield from self.barriers(self.skills[skill], ranks[skill])
        training = [skill for skill in self.skills if "Training" in self.skills[skill].tags]
        if len(training) > training_limit(self.rank) and any(skill not in self.ranks for skill in training):
            most = training_limit(self.rank)
            yield Illegal("training", say("At this rank a character has at most {most} Training skills.", most=most))
        if self.left.combat < 0:
            yield Illegal(
                "combat_skills", say("That is more Combat skills than the {most} allowed.", most=self.allowance.combat)
            )
        if self._skips_its_own_list():
            reason = say("The starting skills that this class leaves to you come from its own list.")
            yield Illegal("starting_skill", reason)
        if self.left.general < 0:
            yield Illegal(
                "general_skills",
                say("That is more General skills than the {most} allowed.", most=self.allowance.general),
            )

    def _skips_its_own_list(self) -> bool:
        """Whether too few Combat picks are left for the starting skills that the lists do not fix."""
        known, job = self.skills.values(), keys(self.tags) & keys(CLASSES)
        if self.rank > 1 or not job or not any(skill.starting for skill in known):
            return False
        own = sum(one.starting or (one.category == "combat" and bool(job & keys(one.learners))) for one in known)
        picked = any(self.skills[pick].category == "combat" for pick in self.picks)
        return picked and 0 <= self.left.combat < STARTING_SKILLS - own

    def _background(self) -> frozenset[str]:
        """One who is said to be neither Male nor Female is barred from nothing."""
        own, sexes = keys(self.tags), keys(("Male", "Female"))
        learnt = keys(name for skill in self.skills.values() for name in (skill.name, skill.replaces))
        return own | learnt | (sexes if own.isdisjoint(sexes) else frozenset())

    def barriers(self, skill: Skill, skill_rank: int) -> Iterator[Illegal]:
        name = term(skill.name)
        if skill.category not in CATEGORIES:
            yield Illegal("not_learnt", say("{skill} is neither a Combat nor a General skill.", skill=name))
        if self._is_foreign(skill) and not self.may_borrow(skill):
            learners = series(*map(term, skill.learners))
            yield Illegal("not_learnt", say("{skill} is only for: {learners}.", skill=name, learners=learners))
        if skill.needs and keys(skill.needs).isdisjoint(self._background()):
            needed = series(*map(term, skill.needs), separator=" / ")
            yield Illegal("prerequisite", say("{skill} needs: {needed}.", skill=name, needed=needed))
        if skill.min_rank > self.rank:
            yield Illegal("rank_too_low", say("{skill} needs rank {rank}.", skill=name, rank=skill.min_rank))
        if skill_rank > (most := self.highest_rank(skill)):
            yield Illegal("skill_rank", say("{skill} cannot pass Skill Rank {most} now.", skill=name, most=most))


def categorised(skills: dict[str, Skill], library: Library) -> dict[str, Skill]:
    """A palette seldom says whether a skill is Combat or General. Its namesake in the library does, or its timing."""
    unsaid = {key: skill for key, skill in skills.items() if not skill.category and _origin(skill) == "ccfolia"}
    if not unsaid:
        return skills
    listed = (entry for entry in shelves.shelf(library, "skills").values() if entry.get("category") in CATEGORIES)
    known = {fold(str(entry.get("name"))): entry["category"] for entry in listed}
    return skills | {
        key: skill.but(category=known.get(fold(skill.name), "general" if skill.timing in _AT_LEISURE else "combat"))
        for key, skill in unsaid.items()
    }


def successors(library: Library, rank: int) -> dict[str, tuple[str, Skill]]:
    """The replacements that are due by this rank, each under the folded name of what it replaces."""
    shelf = shelves.shelf(library, "skills")
    replacing = shelves.readable(Skill, (entry for entry in shelf.items() if entry[1].get("replaces")))
    due = sorted((one for one in replacing.items() if one[1].min_rank <= rank), key=lambda one: one[1].min_rank)
    found = {fold(skill.replaces): (skill_id, skill) for skill_id, skill in due}
    # A replacement may itself have been replaced.
    for _ in due:
        found = {name: found.get(fold(skill.name), (skill_id, skill)) for name, (skill_id, skill) in found.items()}
    return found


def automatic_skills(library: Library, main_class: str, language: str = "") -> dict[str, Skill]:
    """The host's own starting skills for the class, with its archetype's, take the place of ours."""
    shelf = shelves.shelf(library, "skills")
    starting = shelves.readable(Skill, (entry for entry in shelf.items() if entry[1].get("starting")))
    first = {key: skill for key, skill in starting.items() if not skill.replaces and skill.min_rank <= 1}
    hosts = {key: skill for key, skill in first.items() if not sources.is_starter("skills", key, skill.source)}
    own_class = keys([main_class])
    origins = {_origin(skill) for skill in hosts.values() if own_class <= keys(skill.learners)}
    if not origins:
        return {key: skill for key, skill in first.items() if own_class <= keys(skill.learners)}
    # With the lists of two languages in the library, a class would have each skill twice.
    origin = min(origins, key=lambda one: (one != _LISTS.get(language, "official"), not one, one))
    learners = keys([main_class, CLASSES[main_class].archetype])
    return {key: one for key, one in hosts.items() if learners & keys(one.learners) and _origin(one) in (origin, "")}


def _origin(skill: Skill) -> str:
    return skill.source.partition(":")[0]


def in_another_language(student: Student, skill: Skill) -> bool:
    """Whether it is from the one official list, and the character's skills are from the other."""
    own = {_origin(student.skills[known]) for known in student.ranks}
    return _origin(skill) in set(_LISTS.values()) - own and not own.isdisjoint(_LISTS.values())


def left_out(state: State, student: Student) -> Iterator[Illegal]:
    """A character keeps the starter skills that it has, and may raise them."""
    for skill_id, skill in student.skills.items():
        if skill_id not in student.ranks:
            yield from sources.left_out(state, "skills", skill_id, skill)
