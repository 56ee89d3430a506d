"""What the names in a formula stand for."""

from collections.abc import Iterable, Iterator

from engine.core import limits
from engine.core.looks import without_copy_mark
from engine.core.work import spend
from engine.rulesets.log_horizon.model.bindings import with_number
from engine.rulesets.log_horizon.model.block import Range
from engine.rulesets.log_horizon.model.effects import ChangeHate, Trigger
from engine.rulesets.log_horizon.model.formulas import RATED, SCENE_NAMES, Amount, Formula
from engine.rulesets.log_horizon.model.items import Item
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.statuses import BAD, COMBAT
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.model.vocabulary import key, keys
from engine.rulesets.log_horizon.rules.queries import hands, past, positions
from engine.rulesets.log_horizon.rules.queries.moment import Moment
from engine.rulesets.log_horizon.rules.queries.passives import equipped
from engine.rulesets.log_horizon.rules.queries.powers import powers
from engine.rulesets.log_horizon.rules.queries.secrets import is_withheld, known_blows

_COUNTERS = {"CR": "rank", "HP": "hp", "Hate": "hate", "Fate": "fate"}
_OF_THE_MOMENT = frozenset(SCENE_NAMES)


def _plain_range(reach: Range) -> int:
    return reach.squares.number(lambda name, of_target: 1) if reach.kind == "Squares" else limits.NUMBER


class Values(Moment):
    __slots__ = ()

    def amount(self, formula: Formula) -> Amount:
        if formula.constant:
            return formula.constant
        if formula.work:
            spend(formula.work)
        return formula.amount(self._lookup)

    def number(self, formula: Formula) -> int:
        """For a place that rolls nothing, where a die counts as 3."""
        if (constant := formula.constant) and not constant.dice:
            return constant.flat
        if formula.work:
            spend(formula.work)
        return formula.number(self._lookup)

    def _lookup(self, name: str, of_target: bool) -> int:
        if of_target and is_withheld(self, name, True):
            return 0
        if of_target and isinstance(prop := self.target, Prop):
            return {"CR": prop.rank, "HP": prop.hp - prop.wounds, "max_hp": prop.hp}.get(name, 0)
        if of_target:
            return self.of(self.target)._lookup(name, False) if isinstance(self.target, Unit) else 0
        if name not in _OF_THE_MOMENT and self.unit:
            # Without a look at the action, so that a figure which rests only on other figures can be remembered.
            return self._unit_number(self.unit, name)
        if name == "SR":
            return self.rank
        if is_withheld(self, name, False):
            return 0
        action = self.own or self.action
        match name:
            case "Spent":
                return action.spent if action else 0
            case "Hate Cost":
                return self.action.listed_hate if self.action else 0
            case "Action Range" if self.action:
                reach = self.action.skill.range
                return self.figure("weapon_range") if reach.kind == "Weapon" else _plain_range(reach)
            case "Pursuit Set Off" if self.action:
                return max((blow.pursuit for blow in self.action.blows), default=0)
            case "Item Rank" if item := self._this_item():
                return item.rank
            case "Action Range" | "Pursuit Set Off" | "Item Rank":
                return 0
            case "Round":
                return self.state.round.number
            case "Highest Hate":
                spend(len(self.state.units) // 2)
                return max((unit.hate for unit in self._known_units() if unit.standing), default=0)
            case "Targets":
                return len(known_blows(self.state, action)) if action else 0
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
            case "Spread":
                return positions.spread(self.state, action)
            case "Distance":
                return self._distance()
        return self.rank if name == "CR" else 0

    def _this_item(self) -> Item | None:
        """The one whose effect is being read."""
        if not self.source and self.own and self.own.id.startswith("item:"):
            return self.state.items.get(self.own.id.removeprefix("item:"))
        name = self.source or (self.own and self.own.skill.name)
        return (
            next((item for item in equipped(self.state, self.unit) if item.name == name), None) if self.unit else None
        )

    def _harmony_hate(self, unit: Unit) -> int:
        """What its Harmonies add to its Hate at each Cleanup."""
        own = (one for one in unit.lasting if (one.sustained, one.giver) == ("Harmony", unit.id))
        upkeep = (
            (one.rank, one.effect) for one in own if isinstance(one.effect, Trigger) and one.effect.on == "Cleanup"
        )
        raised = (with_number(e, "SR", rank) for rank, one in upkeep for e in one.effects if isinstance(e, ChangeHate))
        return sum(max(0, effect.hate.constant.flat) for effect in raised if effect.hate.constant)

    def _unit_number(self, unit: Unit, name: str) -> int:
        if name in _COUNTERS:
            return int(getattr(unit, _COUNTERS[name]))
        if name in RATED:
            return self.rating(name)
        if name.endswith(")"):
            return self._about(unit, *name[:-1].split("("))
        if name == "Squares Moved":
            return dict(self.state.round.moved).get(unit.id, 0)
        if name in ("Height", "Descent"):
            return positions.height(self.state, unit.at) if name == "Height" else positions.descent(self.state, unit)
        if name == "Connections":
            return len(unit.career.connections) if unit.career else 0
        if name == "Combat Statuses":
            effects = {lasting.source for lasting in unit.lasting if lasting.group == "combat status"}
            return sum(status.name in COMBAT for status in self.statuses()) + len(effects)
        if name == "Bad Statuses":
            return len({status.name for status in self.statuses() if status.name in BAD})
        if name in hands.NAMES:
            return hands.number(self.gear(), name)
        if name == "Harmony Hate":
            return self._harmony_hate(unit)
        return self.figure(name)

    def _about(self, unit: Unit, name: str, words: str) -> int:
        """How many others answer to any of the words, or the rating of a Cancel or Weakness that names one."""
        spend(10 + len(words) // 4 + len(unit.uses) + len(unit.inventory) + len(unit.equipment))
        if name == "powers":
            spend(5 * len(unit.skills))
            return len(powers(self, unit, words.split(",")))
        if name == "times":
            spend(len(self.state.round.past) // 4)
            return past.times(self, unit, words)
        if name == "tags":
            return sum(map(self.tag_count, words.split(",")))
        if name == "sr":
            return self.skill_rank(keys(words.split(",")))
        if name == "equipped":
            kinds = keys(self.source if key(word) == hands.THIS_ITEM else word for word in words.split(","))
            return sum(not kinds.isdisjoint(hands.words_of(item)) for item in self.gear())
        if name == "used":
            return sum(not keys(words.split(",")).isdisjoint(keys((use.action, f"Per {use.per}"))) for use in unit.uses)
        if name == "items":
            carried = (self.state.items[item] for item in unit.inventory)
            return sum(not keys(words.split(",")).isdisjoint(keys((item.name, *item.tags))) for item in carried)
        place, _, listed = words.rpartition(":")
        wanted = keys(listed.split(","))
        if place == "fallen":
            spend(len(self.state.units))
            fallen = (other for other in self._known_units() if other is not unit and other.present and other.down)
            return sum(not wanted.isdisjoint(keys(self._fallen_words(one))) for one in fallen)
        if name == "count":
            within = int(place.removeprefix("within")) if place.startswith("within") else 0
            return sum(not wanted.isdisjoint(keys(other)) for other in self._others(unit, place == "scene", within))
        held = (status for status in self.statuses() if key(status.name) == name and wanted & keys(status.tags))
        return max((status.rating for status in held), default=0)

    def _fallen_words(self, other: Unit) -> Iterator[str]:
        yield from (other.name, *other.tags, *self._relations(other))
        yield from () if other.holds("Dead") else (f"Incapacitated {word}" for word in self._relations(other))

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

    def _known_units(self) -> Iterable[Unit]:
        units, veil = self.state.units.values(), self.state.veil
        return [unit for unit in units if veil.known.sees(unit.id)] if veil else units

    def _others(self, unit: Unit, anywhere: bool, within: int = 0) -> Iterator[tuple[str, ...]]:
        spend(len(self.state.units) // 2)
        for other in self._known_units():
            near = other.at == unit.at or (within and unit.at and other.at and unit.at.distance(other.at) <= within)
            if other.id != unit.id and other.standing and (anywhere or near):
                spend(5 + len(other.tags) // 4)
                summoned = ("Summoned",) * other.summoned
                yield other.name, without_copy_mark(other.name), *other.tags, *self._relations(other), *summoned
