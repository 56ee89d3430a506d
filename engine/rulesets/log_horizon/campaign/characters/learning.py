"""Choosing skills, for a new character and on a rank up. Each pick is a new skill or one more Skill Rank."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from engine.core.errors import Illegal
from engine.core.reading import Id, Many, fold, spelling
from engine.core.ruleset import Library, Query
from engine.core.words import Wording, say, series, term
from engine.rulesets.log_horizon.campaign import shelves
from engine.rulesets.log_horizon.content import starter
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.tables.advancement import Picks, training_limit
from engine.rulesets.log_horizon.model.vocabulary import keys
from engine.ui.buttons import Act

Picked = Annotated[Many[Id], Field(max_length=150)]
CATEGORIES = ("combat", "general")


@dataclass(frozen=True, slots=True)
class Option:
    """A skill in the list to choose from. `warning` is what one more pick of it would break."""

    skill: Skill
    rank: int
    more: Act | None
    less: Act | None
    warning: Wording | None


@dataclass(frozen=True, slots=True)
class Student:
    """A character as far as learning goes: `ranks` is what it knew before the picks."""

    tags: tuple[str, ...]
    rank: int
    allowance: Picks
    skills: Mapping[str, Skill]
    ranks: Mapping[str, int]
    picks: tuple[str, ...] = ()

    def picking(self, picked: Sequence[str], library: Library) -> "Student":
        skills, picks = dict(self.skills), list(self.picks)
        for wanted in picked:
            known = spelling(skills, wanted)
            if known is None:
                skill_id, skill = shelves.take(Skill, library, "skills", wanted)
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
        return Picks(self.allowance.combat - (len(self.picks) - general), self.allowance.general - general)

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
        if self.left.general < 0:
            yield Illegal(
                "general_skills",
                say("That is more General skills than the {most} allowed.", most=self.allowance.general),
            )

    def barriers(self, skill: Skill, skill_rank: int) -> Iterator[Illegal]:
        name = term(skill.name)
        if skill.category not in CATEGORIES:
            yield Illegal("not_learnt", say("{skill} is neither a Combat nor a General skill.", skill=name))
        if skill.learners and keys(skill.learners).isdisjoint(keys(self.tags)):
            learners = series(*map(term, skill.learners))
            yield Illegal("not_learnt", say("{skill} is only for: {learners}.", skill=name, learners=learners))
        if skill.min_rank > self.rank:
            yield Illegal("rank_too_low", say("{skill} needs rank {rank}.", skill=name, rank=skill.min_rank))
        if skill_rank > (most := min(max(skill.max_rank, 1), self.rank)):
            yield Illegal("skill_rank", say("{skill} cannot pass Skill Rank {most} now.", skill=name, most=most))


def automatic_skills(library: Library, main_class: str) -> dict[str, Skill]:
    """The host's own starting skills for the class, if there are any, take the place of ours."""
    shelf = shelves.shelf(library, "skills")
    starting = shelves.readable(Skill, (entry for entry in shelf.items() if entry[1].get("starting")))
    ours = {key: skill for key, skill in starting.items() if keys([main_class]) <= keys(skill.learners)}
    return {key: skill for key, skill in ours.items() if key not in starter()["skills"]} or ours


def _open_to(student: Student, query: Query, category: str, search: str) -> list[tuple[str, Skill]]:
    """The character's own skills first, then those of its class, archetype and race, then the common ones."""
    order, names = [keys([tag]) for tag in student.tags], {fold(skill.name) for skill in student.skills.values()}

    def closeness(document: dict[str, object]) -> int | None:
        learners = keys(shelves.words_of(document, "learners"))
        return next((place for place, tag in enumerate(order) if tag <= learners), None) if learners else len(order)

    found = shelves.matching(shelves.shelf(query.library, "skills"), search, query.translate)
    near = [entry for entry in found if entry[1].get("category") and closeness(entry[1]) is not None]
    listed = shelves.readable(Skill, sorted(near, key=lambda entry: closeness(entry[1]) or 0))
    # A pick stays where it was in the list, so that it does not jump from under the finger.
    fresh = {key: skill for key, skill in listed.items() if key in student.picks or fold(skill.name) not in names}
    own = {key: skill for key, skill in student.skills.items() if key in student.ranks or key not in fresh}
    own = {key: skill for key, skill in own.items() if fold(search) in fold(skill.name + query.translate(skill.name))}
    new = {key: skill for key, skill in fresh.items() if key not in student.ranks}
    # At rank 1 nothing can be raised, so what comes with the class goes last.
    offered = (own | new if student.rank > 1 else new | own).items()
    return [(key, skill) for key, skill in offered if skill.category == category and skill.min_rank <= student.rank]


def options(
    student: Student, query: Query, category: str, asked: shelves.Search, choosing: Callable[[list[str]], Act]
) -> shelves.Page[Option]:
    page = shelves.page_of(_open_to(student, query, category, asked.search), asked.page)
    before, ranks, shown = {str(objection) for objection in student.objections()}, student.new_ranks, []
    for skill_id, skill in page.entries:
        further, fewer = student.picking([skill_id], query.library), list(student.picks)
        new = next((objection for objection in further.objections() if str(objection) not in before), None)
        if skill_id in fewer:
            fewer.remove(skill_id)
        rank = ranks.get(skill_id, 0)
        more = choosing(list(further.picks)) if rank < min(max(skill.max_rank, 1), student.rank) else None
        less = choosing(fewer) if skill_id in student.picks else None
        shown.append(Option(skill, rank, more, less, new.reason if new and more else None))
    return shelves.Page(tuple(shown), page.number, page.pages, page.total)
