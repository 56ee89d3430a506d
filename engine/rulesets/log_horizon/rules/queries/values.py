"""What the names in a formula stand for."""

from collections.abc import Iterator

from engine.core.looks import without_copy_mark
from engine.rulesets.log_horizon.model.formulas import RATED, Amount, Formula
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.statuses import BAD
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.model.vocabulary import key, keys
from engine.rulesets.log_horizon.rules.queries import past
from engine.rulesets.log_horizon.rules.queries.moment import Moment
from engine.rulesets.log_horizon.rules.queries.passives import equipped, main_weapon


class Values(Moment):
    __slots__ = ()

    def amount(self, formula: Formula) -> Amount:
        return formula.constant or formula.amount(self._lookup)

    def number(self, formula: Formula) -> int:
        """For a place that rolls nothing, where a die counts as 3."""
        return formula.number(self._lookup)

    def _lookup(self, name: str, of_target: bool) -> int:
        if of_target:
            return self.of(self.target)._lookup(name, False) if isinstance(self.target, Unit) else 0
        action = self.own or self.action
        match name:
            case "SR":
                return self.rank
            case "Spent":
                return action.spent if action else 0
            case "Hate Cost":
                return self.action.listed_hate if self.action else 0
            case "Round":
                return self.state.round.number
            case "Targets":
                return len(action.blows) if action else 0
            case "Damage Dealt" if self.own and self.own.reaction and self.blow:
                return self.blow.dealt
            case "Damage Dealt":
                return sum(blow.dealt for blow in action.blows) if action else 0
            case "Event Amount":
                return cause.amount if (cause := past.cause_of(self)) else 0
            case "Rolled":
                return action.rolled if action else 0
            case "Distance Before":
                return past.distance_before(self)
            case "Distance":
                return self._distance()
        if self.unit is None:
            return self.rank if name == "CR" else 0
        return self._unit_number(self.unit, name)

    def _unit_number(self, unit: Unit, name: str) -> int:
        counters = {"CR": unit.rank, "HP": unit.hp, "Hate": unit.hate, "Fate": unit.fate}
        if name in counters:
            return counters[name]
        if name in RATED:
            return self.rating(name)
        if name.endswith(")"):
            return self._about(unit, *name[:-1].split("("))
        if name == "Squares Moved":
            return dict(self.state.round.moved).get(unit.id, 0)
        if name == "Connections":
            return len(unit.career.connections) if unit.career else 0
        if name == "Bad Statuses":
            return len({status.name for status in self.statuses() if status.name in BAD})
        if name == "Weapon Attack":
            return weapon.attack if (weapon := main_weapon(self.state, unit)) else 0
        if name.startswith("Shield"):
            shields = [item for item in equipped(self.state, unit) if "Shield" in item.tags]
            return max((s.magic_defense if "Magic" in name else s.physical_defense for s in shields), default=0)
        return self.figure(name)

    def _about(self, unit: Unit, name: str, words: str) -> int:
        """How many others answer to any of the words, or the rating of a Cancel or Weakness that names one."""
        if name == "times":
            return past.times(self, unit, words)
        if name == "tags":
            return sum(map(self.tag_count, words.split(",")))
        if name == "items":
            carried = (self.state.items[item] for item in unit.inventory)
            return sum(not keys(words.split(",")).isdisjoint(keys((item.name, *item.tags))) for item in carried)
        place, _, listed = words.rpartition(":")
        wanted = keys(listed.split(","))
        if name == "count":
            return sum(not wanted.isdisjoint(keys(other)) for other in self._others(unit, anywhere=place == "scene"))
        held = (status for status in self.statuses() if key(status.name) == name and wanted & keys(status.tags))
        return max((status.rating for status in held), default=0)

    def _distance(self) -> int:
        if self.unit is None or self.unit.at is None or self.target is None:
            return 0
        squares = self.target.squares if isinstance(self.target, Prop) else (self.target.at or self.unit.at,)
        return min(map(self.unit.at.distance, squares), default=0)

    def _relations(self, other: Unit) -> Iterator[str]:
        if self.unit:
            yield "Opponent" if other.side != self.unit.side else "Self" if other.id == self.unit.id else "Ally"
            yield from self._nearness()

    def _nearness(self) -> Iterator[str]:
        yield "Distant" if self._distance() else "Close"

    def _others(self, unit: Unit, anywhere: bool) -> Iterator[tuple[str, ...]]:
        for other in self.state.units.values():
            if other.id != unit.id and other.standing and (anywhere or other.at == unit.at):
                yield other.name, without_copy_mark(other.name), *other.tags, *self._relations(other)
