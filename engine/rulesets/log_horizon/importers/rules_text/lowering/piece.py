"""An effect on its way from a clause to the skill."""

from dataclasses import dataclass, replace

from engine.core.reading import Json
from engine.rulesets.log_horizon.importers.rules_text.lowering.conditions import (
    both,
)
from engine.rulesets.log_horizon.importers.rules_text.tree.clauses import Clause
from engine.rulesets.log_horizon.model.effects import KINDS, Ongoing


@dataclass(frozen=True)
class Piece:
    """An effect, inside its `wrappers`, the outermost first: triggers, delays and choices of secondary targets."""

    fields: Json
    clause: Clause
    when: str = ""
    wrappers: tuple[Json, ...] = ()
    # It is meant to change only the skill's own action.
    own: bool = False

    @property
    def kind(self) -> str:
        return next(iter(self.fields))

    @property
    def ongoing(self) -> bool:
        return issubclass(KINDS[self.kind], Ongoing)

    @property
    def status(self) -> str:
        return str(self.fields.get("status", "")).partition(":")[0].partition(" (")[0]

    def but(self, **fields: object) -> "Piece":
        return replace(self, fields=self.fields | fields)

    def only(self, condition: str) -> "Piece":
        return self.but(only=both(self.fields.get("only", ""), condition))
