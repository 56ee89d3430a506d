"""Guiding creeds and kinds of Connection. Both tables have three groups of six, read with two dice."""

from typing import NamedTuple


class Creed(NamedTuple):
    name: str
    tag: str


CREEDS = (
    Creed("Protection", "Soldier"),
    Creed("Friendship", "Commoner"),
    Creed("Fortitude", "Craftsman"),
    Creed("Conquest", "Soldier"),
    Creed("Action", "Artist"),
    Creed("Chivalry", "Freeman"),
    Creed("Support", "Statesman"),
    Creed("Justice", "Craftsman"),
    Creed("Give-and-Take", "Merchant"),
    Creed("Effort", "Commoner"),
    Creed("Sagacity", "Intellectual"),
    Creed("Expression", "Artist"),
    Creed("Trust", "Commoner"),
    Creed("Prosperity", "Merchant"),
    Creed("Leadership", "Statesman"),
    Creed("Discipline", "Craftsman"),
    Creed("Discovery", "Intellectual"),
    Creed("Adventure", "Freeman"),
)
CREED_TAGS = {creed.name: creed.tag for creed in CREEDS}

# fmt: off
RELATIONSHIPS = (
    "Ward", "Crush", "Kindred", "Hero", "Revered", "Companion",
    "Benefactor", "Rival", "Interest", "Friend", "Ally", "Enigma",
    "Superior", "Pupil", "Co-worker", "Neighbor", "Customer", "Family",
)
# fmt: on


def row(faces: tuple[int, ...]) -> int:
    group, place = faces
    return (group - 1) // 2 * 6 + place - 1
