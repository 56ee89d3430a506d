"""The skill that a text belongs to, and the fault that leaves a sentence unread."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from engine.core.errors import Unreadable
from engine.rulesets.log_horizon.importers.rules_text.grammar import Misfit
from engine.rulesets.log_horizon.importers.rules_text.tree.clauses import Clause
from engine.rulesets.log_horizon.model.vocabulary import REACTION_TIMINGS, SUSTAINED

# The commonest causes.
DANGLING = "refers to nothing that was read"
MISPLACED = "does not suit the data block"
UNCLEAR = "an unclear subject"
DEPENDS = "rests on an unread sentence"


class Unread(Exception):
    def __init__(self, cause: str, sentence: int = -1) -> None:
        self.cause, self.sentence = cause, sentence


def need(fits: object, cause: str) -> None:
    if not fits:
        raise Unread(cause)


def missing(mechanism: str) -> Unread:
    return Unread(f"no mechanism: {mechanism}")


def supported(fits: object, mechanism: str) -> None:
    if not fits:
        raise missing(mechanism)


@contextmanager
def blaming(clause: Clause) -> Iterator[None]:
    sentence = clause.sentence if clause.amended_in is None else clause.amended_in
    try:
        yield
    except Unread as fault:
        raise Unread(fault.cause, sentence if fault.sentence < 0 else fault.sentence) from None
    except (Misfit, Unreadable):
        raise Unread("parts that do not fit together", sentence) from None


@dataclass(frozen=True)
class Setting:
    # The data block. With no `target` in it, the text has nobody to call the target.
    block: Mapping[str, str]
    tags: tuple[str, ...] = ()
    bearer_tags: tuple[str, ...] = ()
    # Tags that the bearer's other skills speak of.
    known_tags: frozenset[str] = frozenset()
    name: str = ""

    @property
    def timing(self) -> str:
        return self.block.get("timing", "")

    @property
    def target(self) -> str:
        return self.block.get("target", "Self")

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
        return self.target != "Self"

    @property
    def attacks(self) -> bool:
        return self.block.get("check", "").endswith(("vs Evasion", "vs Resistance"))

    @property
    def of_an_enemy(self) -> bool:
        return "Enemy" in self.bearer_tags
