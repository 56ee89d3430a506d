"""The dialog of a rank up."""

from typing import Annotated

from engine.core.reading import one_of, read
from engine.core.ruleset import Query
from engine.core.words import Wording, say
from engine.rulesets.log_horizon.campaign.characters import figures, picks, tickets
from engine.rulesets.log_horizon.campaign.characters.advancement import class_of, risen, taught
from engine.rulesets.log_horizon.campaign.members import own_character
from engine.rulesets.log_horizon.campaign.session import in_a_fight
from engine.rulesets.log_horizon.commands.campaign.advancement import RankUp
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.tables.classes import CLASSES, STATS
from engine.rulesets.log_horizon.views.campaign import search, skill_list
from engine.rulesets.log_horizon.views.campaign.parts import confirm, sheet
from engine.ui.cards import Sheet


class AdvanceQuery(RankUp, search.Search):
    category: Annotated[str, one_of(*picks.CATEGORIES)] = "combat"


def changes(before: State, after: State, unit: str) -> list[tuple[Wording, str]]:
    labels = {f"base_{stat}": stat for stat in STATS} | figures.LABELS | figures.CHECKS
    pairs = (
        (label, *(figures.shown(s, s.units[unit], stat) for s in (before, after))) for stat, label in labels.items()
    )
    return [(label, f"{old} → {new}") for label, old, new in pairs if old != new]


def dialog(state: State, query: Query) -> Sheet:
    """Both "rank_up" and "learn", which is the same without the rise."""
    asked, rising = read(AdvanceQuery, query.draft), query.name == "rank_up"
    unit = own_character(state, query.viewer, asked.unit)
    job = class_of(unit, asked.main_class)

    data: dict[str, object] = {"asked": asked, "dialog": query.name, "classes": CLASSES, "page": None}
    if rising and job is None:
        return sheet(say("Rank up {unit}", unit=unit.name), "rank_up", data)
    advance = taught(state, risen(unit, job) if rising and job else unit, asked.skills, query.library)
    student = advance.student
    barred = tickets.objections(state, query.players, unit, "rank_up") if rising else in_a_fight(state)
    objections = [*barred, *advance.objections]
    command = {
        "do": query.name,
        "unit": unit.id,
        "skills": student.picks,
        "class": asked.main_class if rising else None,
    }
    label = say("Rank up") if rising else say("Learn")
    data |= {
        "page": skill_list.options(
            state, student, query, asked.category, asked, lambda picks: asked.again(query.name, skills=picks)
        ),
        "left": student.left,
        "changes": changes(state, advance.after, unit.id),
        "warnings": [objection.reason for objection in objections],
        "finish": confirm(label, command, objections, query.viewer),
    }
    title = say("{unit} reaches rank {rank}", unit=unit.name, rank=student.rank) if rising else say("New skills")
    return sheet(title, "rank_up", data, wide=True)
