"""What someone changes by hand in one action or roll, for a rule that the table does not carry out."""

from typing import Annotated

from pydantic import AfterValidator

from engine.core.errors import Unreadable
from engine.core.reading import Number
from engine.core.words import say
from engine.rulesets.log_horizon.model.block import Range, Target
from engine.rulesets.log_horizon.model.formulas import Amount
from engine.rulesets.log_horizon.model.notation import Record


def _plain(line: Target | Range) -> Target | Range:
    """A formula here would be a player's own in an action that may be free, and so could ask after a secret."""
    if (line.size if isinstance(line, Target) else line.squares).reads:
        raise Unreadable(say("takes a plain number here, not a formula"))
    return line


class Adjustment(Record):
    """`hit` is the user's own check of any kind, and `dodge` the one that answers it."""

    hit: Amount = Amount()
    dodge: Amount = Amount()
    damage: Amount = Amount()
    healing: Amount = Amount()
    move: Number = 0
    hate: Number = 0
    # These two replace the skill's, whatever else would change them.
    target: Annotated[Target, AfterValidator(_plain)] | None = None
    range: Annotated[Range, AfterValidator(_plain)] | None = None

    @property
    def changes(self) -> tuple[str, ...]:
        return tuple(name for name, field in Adjustment.model_fields.items() if getattr(self, name) != field.default)

    def only(self, names: tuple[str, ...]) -> "Adjustment":
        return Adjustment.model_construct(**{name: getattr(self, name) for name in self.changes if name in names})
