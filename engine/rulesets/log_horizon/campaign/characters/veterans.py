"""The ready characters at any rank: with the skills that each rise brings, and the best starter gear of their kind."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache

from engine.rulesets.log_horizon.campaign import shelves
from engine.rulesets.log_horizon.campaign.characters.drafts import Draft, ready_characters
from engine.rulesets.log_horizon.campaign.characters.picks import Student, automatic_skills
from engine.rulesets.log_horizon.model.items import Item
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.tables.advancement import picks_on_reaching, picks_up_to
from engine.rulesets.log_horizon.model.vocabulary import keys


def _learnable(draft: Draft) -> dict[str, Skill]:
    """Those of its class first, then of its archetype and race, then anyone's."""
    found: dict[str, Skill] = {}
    entries = shelves.shelf({}, "skills").items()
    for learner in (keys([draft.main_class]), keys(draft.tags), None):
        lists = ((entry, keys(shelves.words_of(entry[1], "learners"))) for entry in entries)
        found |= shelves.readable(Skill, (entry for entry, own in lists if (own & learner if learner else not own)))
    return found


def _preferred(ranks: Mapping[str, int], skills: Mapping[str, Skill], chief: bool) -> Iterator[str]:
    """The chief pick of a rank raises a Major of the class. The others raise the lowest, or else learn a new one."""
    if chief:
        yield from (known for known in ranks if skills[known].starting and skills[known].timing == "Major")
    yield from sorted(ranks, key=lambda known: (ranks[known], skills[known].timing != "Constant"))
    yield from skills


def _picks(draft: Draft, rank: int) -> tuple[str, ...]:
    skills, picks = _learnable(draft), list(draft.skills)
    ranks = Counter((*automatic_skills({}, draft.main_class), *picks))
    for reached in range(2, rank + 1):
        earned = picks_on_reaching(reached)
        for number, category in enumerate(["combat"] * earned.combat + ["general"] * earned.general):
            known = {one: skills[one] for one in ranks}
            student = Student(draft.tags, reached, picks_up_to(reached), known, ranks)
            for pick in _preferred(ranks, skills, chief=not number):
                skill = skills[pick]
                # Training skills have a limit of their own, and a replacement comes by itself.
                usual = pick in ranks or not ("Training" in skill.tags or skill.replaces)
                if skill.category == category and usual and not any(student.barriers(skill, ranks[pick] + 1)):
                    ranks[pick] += 1
                    picks.append(pick)
                    break
    return tuple(picks)


def _best_like(item_id: str, rank: int) -> str:
    items = shelves.readable(Item, shelves.shelf({}, "items").items())
    own = items[item_id]
    better = [
        other
        for other, item in items.items()
        if own.slot and own.rank < item.rank <= rank and item.slot == own.slot and keys(item.tags) == keys(own.tags)
    ]
    return max(better, key=lambda other: items[other].rank, default=item_id)


@cache
def veteran(main_class: str, rank: int) -> Draft:
    """Its gear costs more than a new character has, as it would after so many games."""
    draft = ready_characters()[main_class]
    if rank == 1:
        return draft
    items = tuple(_best_like(item, rank) for item in draft.items)
    return draft.model_copy(update={"rank": rank, "skills": _picks(draft, rank), "items": items})
