"""A skill while its text is being read: the effects so far, and what the sentence in hand has set up.

Every field is immutable, so the parser can try a clause on a shallow copy and throw that away.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from engine.core.reading import Json
from engine.rulesets.log_horizon.model.effects import KINDS, Ongoing
from engine.rulesets.log_horizon.model.statuses import USED_UP
from engine.rulesets.log_horizon.model.vocabulary import REACTION_TIMINGS, SUSTAINED

SELF, TARGET = "self", "target"


class Misfit(Exception):
    """The words match a clause, but here it would mean something that the engine does not do."""


def ensure(fits: object) -> None:
    if not fits:
        raise Misfit


def both(*conditions: str) -> str:
    parts = list(dict.fromkeys(part for part in conditions if part))
    return " and ".join(f"({part})" if " or " in part and len(parts) > 1 else part for part in parts)


def negated(condition: str) -> str:
    if " and " in condition or " or " in condition:
        return f"not ({condition})"
    return condition[4:] if condition.startswith("not ") else f"not {condition}"


@dataclass(frozen=True, slots=True)
class Piece:
    """One effect. `inside` is the trigger or the choice of secondary targets that it belongs to."""

    fields: Json
    to: str
    sentence: int
    passage: int
    when: tuple[str, ...] = ()
    inside: Json | None = None
    # It has a condition from its own sentence, besides its rider's.
    conditional: bool = False
    # It changes only the action in hand, so it needs no duration.
    shaping: bool = False

    @property
    def kind(self) -> str:
        return next(iter(self.fields))

    @property
    def ongoing(self) -> bool:
        return issubclass(KINDS[self.kind], Ongoing)

    @property
    def status(self) -> str:
        return str(self.fields.get("status", "")).partition(" (")[0]

    def but(self, **fields: object) -> Self:
        return replace(self, fields=self.fields | fields)


@dataclass(slots=True)
class Draft:
    # The skill's fields. With no `target` among them, the text has nobody to call the target.
    block: Mapping[str, str | int | bool]
    tags: tuple[str, ...] = ()
    bearer_tags: tuple[str, ...] = ()
    # What the text says of the unit that has the skill.
    bearer: Mapping[str, int] = field(default_factory=dict)
    pieces: tuple[Piece, ...] = ()

    passage: int = 0
    rider: tuple[str, ...] = ()
    gate: tuple[str, ...] = ()
    sentence: int = -1
    follows_unread: bool = False
    subject: str = ""

    # Set up by the sentence's earlier clauses.
    opening: bool = True
    pending: bool = False
    named_subject: bool = False
    recipient: str = ""
    verb: str = ""
    conditions: tuple[str, ...] = ()
    describes_targets: bool = False
    narrowing: tuple[str, ...] = ()
    until: str = ""
    states_duration: bool = False
    during: str = ""
    # In a Constant skill: whom an aura reaches, when the sentence is about them.
    circle: Json | None = None
    inside: Json | None = None
    before: bool = False
    this_action: bool = False
    objects: tuple[Json, ...] = ()
    # Tags that the user is to choose among, once a later sentence says what for.
    offered: tuple[str, ...] = ()
    offered_in: int = -1
    # The sentence that makes the other party of a reaction its target, which the engine does if the skill harms.
    retaliates_in: int = -1
    # Where the sentence before stood, for one that goes on from it.
    earlier: tuple[tuple[str, ...], Json | None] = ((), None)

    def begin_sentence(self) -> None:
        self.earlier = self.conditions, self.inside
        self.sentence += 1
        self.opening, self.conditions, self.until, self.inside, self.verb = True, (), "", None, ""
        self.recipient, self.objects, self.during, self.circle, self.describes_targets = "", (), "", None, False
        if self.earlier[1] is not None:
            self.subject = ""
        self.settle()

    def settle(self) -> None:
        """A clause is complete: what only led up to it is used up."""
        self.pending = self.named_subject = self.before = self.this_action = self.states_duration = False
        self.narrowing = ()

    def offer(self, tags: list[str]) -> None:
        self.offered, self.offered_in = tuple(tags), self.sentence

    def retaliate(self) -> None:
        ensure(self.block.get("target") == "Single")
        self.retaliates_in = self.sentence

    def go_on(self) -> None:
        """ "Then" and "also" keep the conditions of the sentence before."""
        if self.opening:
            ensure(not self.follows_unread)
            self.conditions, self.inside = self.earlier

    def name_subject(self, who: str) -> None:
        self.subject, self.recipient, self.named_subject, self.circle = who, "", True, None

    @property
    def timing(self) -> str:
        return str(self.block.get("timing", ""))

    @property
    def constant(self) -> bool:
        return self.timing == "Constant"

    @property
    def reacts(self) -> bool:
        return self.timing in REACTION_TIMINGS

    @property
    def sustained(self) -> bool:
        return any(tag in SUSTAINED for tag in self.tags)

    @property
    def aims(self) -> bool:
        """It has targets other than its user."""
        return self.block.get("target", "Self") != "Self"

    @property
    def attacks(self) -> bool:
        return str(self.block.get("check", "")).endswith(("vs Evasion", "vs Resistance"))

    @property
    def about_target(self) -> bool:
        """The clause in hand began by naming the target, so its rest must not be read as about the user."""
        return self.named_subject and self.subject == TARGET

    @property
    def actor(self) -> str:
        """Whom a clause is about when it names nobody."""
        if self.subject:
            return self.subject
        # In an attack, "recover 5 HP" is as likely said of the attacker.
        ensure(not (self.aims and self.follows_unread) and (not self.attacks or self.recipient == TARGET))
        return TARGET if self.aims else SELF

    def does(self, kind: str) -> bool:
        return any(piece.kind == kind and piece.inside is None for piece in self.pieces)

    def amend(self, **fields: str | int | bool) -> None:
        """Change the data block, which no rider or condition can do."""
        ensure(not (self.rider or self.conditions or self.inside or self.about_target))
        self.block = {**self.block, **fields}

    def require(self, condition: str, line: str = "requires") -> None:
        self.amend(**{line: both(str(self.block.get(line, "")), condition)})

    def add(self, to: str, fields: Json, shaping: bool = False) -> None:
        if to == TARGET and not self.aims and self.inside is None:
            ensure("target" in self.block)
            to = SELF
        when = (*(() if "Bonus" in self.rider else self.gate), *self.rider, *self.conditions)
        piece = Piece(fields, to, self.sentence, self.passage, when, self.inside, bool(self.conditions), shaping)
        ensure(not self.before or piece.kind == "move")
        if self.narrowing:
            ensure(piece.ongoing and piece.kind != "status")
            piece = piece.but(only=both(*self.narrowing, fields.get("only", "")))
        if self.until:
            ensure(piece.ongoing)
            piece = piece.but(until=self.until)
        if self.during:
            piece = piece.but(during=self.during)
        if self.circle:
            ensure(piece.ongoing and self.inside is None and piece.status not in USED_UP)
            piece = piece.but(**self.circle | {"only": both(self.circle["only"], piece.fields.get("only", ""))})
        self.pieces += (piece,)

    def latest(self, *kinds: str, status: str = "") -> Piece:
        """The last effect of these kinds, which a later sentence refers to."""
        found = [piece for piece in self.pieces if piece.kind in kinds and status in ("", piece.status)]
        ensure(found)
        return found[-1]

    def swap(self, old: Piece, *new: Piece) -> None:
        self.pieces = tuple(kept for piece in self.pieces for kept in (new if piece is old else (piece,)))
