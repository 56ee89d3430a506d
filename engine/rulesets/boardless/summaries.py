"""Several blows of one action, in one line."""

from engine.core.words import Phrase, Wording, say, series
from engine.rulesets.boardless.members import Member


def summary(attacker: Member, hits: int, count: int, *details: Wording | None) -> Phrase:
    told = series(*details)
    words = say("{unit} lands {hits} of {count} attacks", unit=attacker.label, hits=hits, count=count)
    return say("{summary}: {details}", summary=words, details=told) if told.items else words
