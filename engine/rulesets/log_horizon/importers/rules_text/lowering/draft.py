"""A skill while it is being lowered."""

from dataclasses import dataclass, field

from engine.core.reading import Json
from engine.rulesets.log_horizon.importers.rules_text.lowering.conditions import both
from engine.rulesets.log_horizon.importers.rules_text.setting import Setting
from engine.rulesets.log_horizon.importers.rules_text.tree.clauses import Clause
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import Party, Test


@dataclass
class Draft:
    setting: Setting
    clauses: list[Clause]
    fields: Json
    tags: list[str]
    # The clause in hand.
    at: int = 0
    # What the text says of the unit that has the skill.
    bearer: dict[str, int] = field(default_factory=dict)
    # The condition on all its effects.
    gate: list[Test] = field(default_factory=list)
    # Whom a Constant skill's targets are narrowed to.
    reaches: list[Party] = field(default_factory=list)
    # The clause that makes the other party of a reaction its target, which the engine does if the skill harms.
    retaliates: Clause | None = None

    def require(self, condition: str, line: str = "requires") -> None:
        if self.fields.get("timing") == "After Damage":
            # In that window the amount of the damage has another name.
            condition = condition.replace("Event Amount", "Damage Dealt")
        if condition:
            self.fields[line] = both(self.fields.get(line, ""), condition)

    @property
    def earlier(self) -> list[Clause]:
        return self.clauses[: self.at]

    @property
    def later(self) -> list[Clause]:
        return self.clauses[self.at + 1 :]

    def does(self, *kinds: type) -> bool:
        """Whether its own action has such an effect."""
        return any(isinstance(one.says, kinds) and not one.event and one.who.role != "anyone" for one in self.clauses)
