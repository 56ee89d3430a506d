"""What a newcomer is told in solo play, the first time that each comes up."""

from collections.abc import Iterator

from engine.core.autopilot import Lesson
from engine.core.words import say, term
from engine.rulesets.log_horizon.model.state import State


def _covering_skills(state: State) -> Iterator[str]:
    return (name for name, skill in state.skills.items() if any(one.kind == "redirect" for one in skill.effects))


LESSONS = (
    Lesson(
        "hate",
        "hate",
        "crown",
        term("Hate"),
        say(
            "Strong skills raise your Hate. Enemies go for whoever has the most, and hit them harder for each point. "
            "Everyone else gets +2 to dodge, so let the tank stay on top."
        ),
    ),
    Lesson(
        "hinder",
        "hindered",
        "crossed-chains",
        term("Hinder"),
        say(
            "Whoever shares a square with a foe may stop them from leaving it, at no cost. "
            "Use that to keep enemies off your friends. To slip away yourself, Shift: it cannot be hindered."
        ),
    ),
    Lesson(
        "cover",
        "covers",
        "shield",
        term("Cover"),
        say(
            "A hero who has yet to act this round may take a blow for a friend in the same square. "
            "That uses up their turn, so keep it for a blow that the friend cannot afford. "
            "Some skills Cover at another price."
        ),
        _covering_skills,
    ),
)
