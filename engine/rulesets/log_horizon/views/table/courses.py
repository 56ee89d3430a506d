"""A move on the map and on its card."""

from collections.abc import Callable

from engine.rulesets.log_horizon.model.wording import ground
from engine.rulesets.log_horizon.rules.queries.courses import Course
from engine.ui.buttons import Act, Chip
from engine.ui.cards import Mark


def course_marks(course: Course, going: Callable[[str], Act]) -> list[Mark]:
    """Squares that can only be passed through are drawn fainter, and take no click."""
    within = course.reachable()
    ends = set(course.ends(within))
    return [
        Mark(str(at), "reach", going(str(at)), str(way.via)) if at in ends else Mark(str(at), "range", via=str(way.via))
        for at, way in within.items()
        if way.via and (at in ends or course.effect.type != "teleport")
    ]


def course_notes(course: Course) -> list[Chip]:
    return [Chip(note) for note in ground.limits(course.effect)]
