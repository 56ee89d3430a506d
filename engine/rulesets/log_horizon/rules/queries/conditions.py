"""Whether a condition holds: its riders, and the words that each subject answers to."""

import operator
import re
from collections.abc import Iterator

from engine.core.looks import without_copy_mark
from engine.core.work import spend
from engine.rulesets.log_horizon.model.actions import Blow
from engine.rulesets.log_horizon.model.conditions import Clause, Comparison, Condition, DiceRider, Has, Joined, Rider
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.statuses import GROUPS
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.model.vocabulary import key, keys
from engine.rulesets.log_horizon.rules.queries import hands, past, positions
from engine.rulesets.log_horizon.rules.queries.hate import hate_place
from engine.rulesets.log_horizon.rules.queries.passives import equipped, names_of
from engine.rulesets.log_horizon.rules.queries.profiles import (
    in_the_dark,
)
from engine.rulesets.log_horizon.rules.queries.secrets import is_withheld, known_blows, known_props
from engine.rulesets.log_horizon.rules.queries.values import Values

_SIGNS = {">=": operator.ge, "<=": operator.le, "=": operator.eq, "!=": operator.ne, "<": operator.lt, ">": operator.gt}


def _needed(clause: Clause) -> Iterator[str]:
    """What a requirement asks its user to have."""
    match clause:
        case Has("Self", words):
            yield from words
        case Joined("and" | "or", parts):
            yield from (word for part in parts for word in _needed(part))


class Conditions(Values):
    __slots__ = ()

    def holds(self, condition: Condition) -> bool:
        return not condition.text or self._test(condition.clause)

    def may_hold(self, condition: Condition) -> bool:
        """For what allows an action. Under a veil, that is whatever the secrets could still make true."""
        return self._may_be(condition.clause, True) if condition.text and self.state.veil else self.holds(condition)

    def _may_be(self, clause: Clause, wanted: bool) -> bool:
        match clause:
            case Joined("not", (part,)):
                return self._may_be(part, not wanted)
            case Joined(word, parts):
                return (any if (word == "or") == wanted else all)(self._may_be(part, wanted) for part in parts)
            case Comparison() if self._undecided(clause):
                return True
        return self._test(clause) == wanted

    def _undecided(self, comparison: Comparison) -> bool:
        return any(is_withheld(self, *read) for read in comparison.left.reads | comparison.right.reads)

    def _test(self, clause: Clause) -> bool:
        match clause:
            case Joined("not", (part,)):
                return not self._test(part)
            case Joined(word, parts):
                spend(8 * len(parts))
                return (any if word == "or" else all)(map(self._test, parts))
            case Comparison(left, sign, right):
                if (left.reads_target or right.reads_target) and self.state.veil and self._undecided(clause):
                    return False
                return bool(_SIGNS[sign](self.number(left), self.number(right)))
            case Has():
                return not clause.keys.isdisjoint(map(key, self._words_of(clause.subject)))
            case DiceRider(dice, least, most):
                faces = self.own.rider_faces[:dice] if self.own else ()
                return bool(faces) and least <= sum(faces) <= most
            case Rider():
                return self._rider(clause)

    def _rider(self, rider: Rider) -> bool:
        own = self.own
        if rider.optional:
            return rider.label in self.paid or bool(own and rider.label in own.paid)
        match rider.name:
            case "CR" | "SR":
                return self._lookup(rider.name, False) >= rider.number
            case "Hate Top" | "Hate Under":
                live = own is None or not own.timing
                return rider.name == (own.hate_place if own and not live else hate_place(self.state, self.unit))
            case "Effect" | "Bonus":
                return True
            case "This Weapon":
                item, weapon = self._this_item(), hands.main_weapon(self.gear())
                struck = self.action is not None and "Weapon Attack" in self.action.tags
                return struck and item is not None and weapon is not None and item.name == weapon.name
        if own is None:
            return False
        roll, reading = own.roll, self.state.reading
        blows = (self.blow,) if self.blow else own.blows
        match rider.name:
            case "Critical":
                return bool(roll and roll.critical)
            case "Fumble":
                return bool(roll and roll.fumble)
            case "Result":
                return bool(roll and not roll.fumble and (roll.critical or roll.total >= rider.number + reading.margin))
            case "Success":
                return any(blow.succeeded if reading.success_needs_damage else blow.hit for blow in blows)
            case "Failure":
                return roll is not None and not any(blow.hit for blow in own.blows)
        return any(blow.beaten_by_extra for blow in blows)

    def _words_of(self, subject: str) -> Iterator[str]:
        match subject:
            case "Self" if self.unit:
                yield from self._traits()
            case "Target" if isinstance(self.target, Unit):
                yield from self._relations(self.target)
                yield from self.of(self.target)._traits(self.own.blow(self.target.id) if self.own else None)
                yield from past.part_words(self, self.target)
                yield from positions.target_words(self, self.target)
            case "Target Square" if isinstance(self.target, Unit):
                yield from self.of(self.target)._company(self.target, anywhere=False)
            case "Target" if isinstance(self.target, Prop):
                yield from ("Prop", self.target.name, *names_of(self.target), *self._nearness())
            case "Any Target" if self.unit and self.action:
                blows = known_blows(self.state, self.action)
                for target in (self.state.units[blow.target] for blow in blows if not blow.prop):
                    yield from (seen := self.of(target))._traits()
                    yield from () if target.is_pc else (f"{tag} Enemy" for tag in seen.tags())
            case "Sub Class":
                yield from self.tags()
                yield from self.own.skill.requires.sub_classes if self.own and self.ignores("Sub Class") else ()
            case "Action" | "Damage":
                yield from self.action_words()
                yield from past.aim_words(self, self.action) if self.action else ()
            case "Action Needs" if self.action:
                yield from _needed(self.action.skill.requires.clause)
            case "Event":
                yield from past.event_words(self)
            case "Check":
                yield from self.check
            case "Equipped" if self.unit:
                items = self.gear()
                yield from (word for item in items for word in hands.words_of(item))
                yield from ("Unarmed",) if hands.empty_handed(items) else ()
            case "Main Hand" | "Off Hand":
                held = [item for item in hands.in_hand(self.gear()) for _ in range(item.size)][subject == "Off Hand" :]
                yield from hands.words_of(held[0]) if held else ("Empty",)
            case "Connection" if self.unit and self.unit.career:
                needed = keys(self.action.skill.requires.sub_classes if self.action else ())
                for tie in self.unit.career.connections:
                    yield from (words := (tie.name, *re.split(r"[,、/\[\]［］]", tie.note)))
                    yield from ("Sub Class",) if needed & keys(words) else ()
                    yield from ("Target",) if self.target and key(self.target.name) == key(tie.name) else ()
            case "Square" | "Scene" if self.unit:
                yield from self._company(self.unit, anywhere=subject == "Scene")

    def _traits(self, struck: Blow | None = None) -> list[str]:
        """One that was struck still counts as having what the blow used up, such as a Pursuit or a point of Hate."""
        assert self.unit
        names = [*(status.name for status in self.statuses()), *(struck.statuses_when_hit if struck else ())]
        spend(10 + 2 * len(names) + len(self.unit.lasting))
        unit, state = self.unit, self.state
        found = [(struck and struck.hate_place_when_hit) or hate_place(state, unit), *names, *self.tags()]
        found += unit.name, without_copy_mark(unit.name), unit.stage, self.moving
        found += ("Enemy",) if not unit.is_pc else () if "Lander" in unit.tags else ("PC", "Adventurer")
        found += ("Hidden",) if in_the_dark(state, unit) else ()
        found += ("Surprised",) if unit.id in state.round.surprised else ()
        found += ("Summoned",) if unit.summoned else ()
        found += [tag for item in equipped(state, unit) if not item.is_weapon for tag in item.tags]
        if names:
            found += [group for group, members in GROUPS.items() if not set(names).isdisjoint(members)]
        if unit.lasting:
            found += [word for lasting in unit.lasting for word in (lasting.source, lasting.group) if word]
            found += [one.sustained for one in unit.lasting if one.sustained and one.giver == unit.id]
        return found

    def _company(self, unit: Unit, anywhere: bool) -> Iterator[str]:
        yield from (word for other in self._others(unit, anywhere) for word in other)
        spend(len(self.state.props))
        for prop in known_props(self.state):
            if not prop.broken and (prop.covers(unit.at) or (anywhere and prop.placed)):
                yield from (prop.name, *names_of(prop))
        yield from ("Area",) if self.own and unit.at in self.own.area else ()

    def action_words(self) -> Iterator[str]:
        """The action's name, timing and inherited tags, the type of its damage, and whether it comes from afar."""
        if (action := self.action) is None:
            return
        skill = action.skill
        yield from (action.id, skill.name, action.timing or skill.timing, str(skill.target), *action.tags)
        yield from (f"Per {skill.limit.per}",) if skill.limit.per else ()
        yield from (word for word in (skill.replaces, action.purpose) if word)
        if not action.user and action.id.startswith("prop:"):
            yield from ("Prop", *(f"{tag} Prop" for tag in action.tags))
        if "Gimmick" in action.tags:
            yield from (f"{tag} Gimmick" for tag in action.tags)
        yield from ("Attack",) if skill.is_attack else ()
        yield from (skill.target.kind,) if skill.target.is_area else ()
        if self.blow and self.blow.damage_type:
            yield from (self.blow.damage_type, f"{self.blow.damage_type} damage")
        if action.user and self.blow and self.blow.coverer:
            # Whoever covers takes the blow as it was aimed.
            near = self.state.units[action.user].at == self.state.units[self.blow.target].at
            yield "Close" if near else "Distant"
        elif action.user:
            yield from self._nearness()
