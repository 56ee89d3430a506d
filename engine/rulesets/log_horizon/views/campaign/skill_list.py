"""The skills that a character can choose from."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.core.reading import fold
from engine.core.ruleset import Query
from engine.core.words import Wording
from engine.rulesets.log_horizon.campaign import shelves, sources
from engine.rulesets.log_horizon.campaign.characters.picks import Student, in_another_language, successors
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.vocabulary import keys
from engine.rulesets.log_horizon.views.campaign import search
from engine.ui.buttons import Act


@dataclass(frozen=True, slots=True)
class Option:
    """A skill in the list to choose from. `warning` is what one more pick of it would break."""

    skill: Skill
    rank: int
    more: Act | None
    less: Act | None
    warning: Wording | None
    source: Wording


def _open_to(state: State, student: Student, query: Query, category: str, search: str) -> list[tuple[str, Skill]]:
    """The character's own skills first, then those of its class, archetype and race, the common ones, any others'."""
    order, names = [keys([tag]) for tag in student.tags], {fold(skill.name) for skill in student.skills.values()}
    last = len(order) + 1 if student.may_borrow(Skill(category="general")) and category == "general" else None

    def closeness(document: dict[str, object]) -> int | None:
        learners = keys(shelves.words_of(document, "learners"))
        return next((place for place, tag in enumerate(order) if tag <= learners), last) if learners else len(order)

    found = shelves.matching(sources.offered(state, query.library, "skills"), search, query.translate)
    near = [entry for entry in found if entry[1].get("category") and closeness(entry[1]) is not None]
    replaced = successors(query.library, student.rank)
    near = [entry for entry in near if fold(str(entry[1].get("name"))) not in replaced]
    listed = shelves.readable(Skill, sorted(near, key=lambda entry: closeness(entry[1]) or 0))
    listed = dict(sorted(listed.items(), key=lambda entry: in_another_language(student, entry[1])))
    # A pick stays where it was in the list, so that it does not jump from under the finger.
    fresh = {key: skill for key, skill in listed.items() if key in student.picks or fold(skill.name) not in names}
    own = {key: skill for key, skill in student.skills.items() if key in student.ranks or key not in fresh}
    own = {key: skill for key, skill in own.items() if fold(search) in fold(skill.name + query.translate(skill.name))}
    new = {key: skill for key, skill in fresh.items() if key not in student.ranks}
    # At rank 1 nothing can be raised, so what comes with the class goes last.
    offered = (own | new if student.rank > 1 else new | own).items()
    return [(key, skill) for key, skill in offered if skill.category == category and skill.min_rank <= student.rank]


def options(
    state: State,
    student: Student,
    query: Query,
    category: str,
    asked: search.Search,
    choosing: Callable[[list[str]], Act],
) -> search.Page[Option]:
    page = search.page_of(_open_to(state, student, query, category, asked.search), asked.page)
    before, ranks, shown = {str(objection) for objection in student.objections()}, student.new_ranks, []
    for skill_id, skill in page.entries:
        further, fewer = student.picking([skill_id], query.library), list(student.picks)
        new = next((objection for objection in further.objections() if str(objection) not in before), None)
        if skill_id in fewer:
            fewer.remove(skill_id)
        rank = ranks.get(skill_id, 0)
        more = choosing(list(further.picks)) if rank < student.highest_rank(skill) else None
        less = choosing(fewer) if skill_id in student.picks else None
        source = sources.source_of("skills", skill_id, skill.source)
        shown.append(Option(skill, rank, more, less, new.reason if new and more else None, source))
    return search.Page(
        tuple(shown), page.number, page.pages, page.total, sources.shortage(state, query.library, "skills")
    )
