"""Clauses, in the sentences and passages of a text."""

from dataclasses import dataclass
from enum import Flag, auto
from typing import Literal

from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import (
    ENDLESS,
    SOMEONE,
    Event,
    Node,
    Party,
    Role,
    Span,
    Test,
)
from engine.rulesets.log_horizon.importers.rules_text.tree.statements import Ref, Statement


@dataclass(frozen=True)
class Clause(Node):
    """A front end fills in only what the clause's own words say. The passes add what it takes from its neighbours."""

    says: Statement
    who: Party = SOMEONE
    # Whom it makes the subject of the clauses that follow.
    topic: Role = ""
    tests: tuple[Test, ...] = ()
    event: Event | None = None
    span: Span = ENDLESS
    optional: bool = False
    # "then" and "also" go on under the conditions of the clause before, and "meanwhile" is about that clause.
    # "always" and "apart" drop them. "or" is the user's alternative to it, and "else" holds where it did not.
    link: Literal["", "then", "also", "meanwhile", "always", "apart", "or", "else"] = ""
    order: Literal["", "before the check", "before the move", "after the move", "with the move", "on its return"] = ""
    # It takes the place of that earlier effect.
    instead_of: Ref | None = None
    # What to call it, if the user is asked whether to take it.
    label: str = ""

    # Set by the passes.
    riders: tuple[Test, ...] = ()
    passage: int = 0
    sentence: int = 0
    # Shared by the variants into which riders split a clause.
    origin: int = 0
    # Once its event has happened, it waits for this moment.
    later: Event | None = None
    # Its party was unsaid.
    implied: bool = False
    unique: str = ""
    avoided_by: int = 0
    # How often its event sets it off, as "1/round".
    limit: str = ""
    # The last sentence to change it, which is the first to be blamed for a fault in it.
    amended_in: int | None = None


class Bearing(Flag):
    """How a sentence would bear on the others if it were left unread, judged by its cue words alone."""

    NONE = 0
    # All that follows depends on it.
    GOVERNS = auto()
    # It says when or on whom the skill is used.
    SETS_SCENE = auto()
    # It qualifies what came just before.
    QUALIFIES = auto()
    # It replaces something earlier.
    REPLACES = auto()


@dataclass(frozen=True)
class Sentence(Node):
    """In its own words. It has clauses only if they account for every character."""

    text: str
    clauses: tuple[Clause, ...] = ()
    bearing: Bearing = Bearing.NONE
    # The damage that it certainly deals to the targets, whatever the rest of it means.
    blow: tuple[Clause, ...] = ()


@dataclass(frozen=True)
class Passage(Node):
    """The main text, or one rider. `riders` is None if the heading was not understood."""

    heading: str
    riders: tuple[Test, ...] | None
    sentences: tuple[Sentence, ...]


@dataclass(frozen=True)
class Text(Node):
    passages: tuple[Passage, ...]
    # The words that it calls tags.
    tags: frozenset[str] = frozenset()
