"""What an action is worth to its user's side. Each kind of effect has an entry under `worth`, or takes its default."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import singledispatch
from typing import Protocol

from engine.core.work import spend
from engine.rulesets.log_horizon.bots.chances import likelihood, mean
from engine.rulesets.log_horizon.bots.kit import addressee
from engine.rulesets.log_horizon.bots.situation import Situation
from engine.rulesets.log_horizon.bots.statuses import exposure
from engine.rulesets.log_horizon.model.effects import AddEffects, BonusDamage, Effect, Modify, Ongoing
from engine.rulesets.log_horizon.model.formulas import Formula, Name
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.model.vocabulary import keys
from engine.rulesets.log_horizon.rules.queries.duration import duration
from engine.rulesets.log_horizon.rules.queries.options import harms
from engine.rulesets.log_horizon.rules.queries.passives import in_circle
from engine.rulesets.log_horizon.rules.queries.scope import Scope

# In how many rounds an effect will tell. A fight lasts about four.
_ROUNDS = {"next round": 1.8, "scene": 3.0, "scenario": 3.0, "bad status": 2.0, "combat status": 2.5}
_NOT_YET_KNOWN = frozenset(Name(name, False) for name in ("Damage Dealt", "Event Amount", "Pursuit Set Off"))
# Further from every foe than this, what lasts a round will be over before it is needed.
_CONTACT = 8
_FOR_ATTACKS = ("damage", "hit", "accuracy")
_BURDENS = frozenset(("bad status", "seal"))


class Answered(Protocol):
    def worth(self, effect: Effect, at: "Appraisal", unit: Unit) -> float | None:
        """Of an effect that changes the action under way. None for any other."""


@dataclass(slots=True)
class Appraisal:
    """One skill, used on one target. `scope` is its user's, who need not be the one who appraises it."""

    situation: Situation
    skill: Skill
    scope: Scope
    user: Unit
    answered: Answered | None = None
    # False for what is in effect already, and might be ended.
    anew: bool = True

    def mean(self, formula: Formula) -> float:
        if formula.constant is None and not _NOT_YET_KNOWN.isdisjoint(formula.reads):
            return 0.4 * self.situation.kit.power
        return mean(self.scope.amount(formula))

    def rounds(self, effect: Ongoing, bearer: Unit) -> float:
        """For how long it will be of use. One that is there already is not laid on again."""
        situation, skill, until = self.situation, self.skill, duration(self.skill, effect)
        me, holder = self.user, self.user if effect.aura is not None else bearer
        held = (one for one in holder.lasting if one.source == skill.name and one.until not in ("turn", "action"))
        if bearer.down or (self.anew and any(held)) or not self._will_apply(effect, bearer, until):
            return 0
        if until == "turn" and not (situation.attacking or self.answered):
            return 0
        if until not in _ROUNDS and not any(
            foe.at and me.at and me.at.distance(foe.at) <= _CONTACT for foe in situation.foes
        ):
            return 0
        return _ROUNDS.get(until, 1.0) * (0.6 if effect.only or effect.during or effect.ends_on else 1)

    def _will_apply(self, effect: Ongoing, bearer: Unit, until: str) -> bool:
        """What is for the turn must suit its Major, and any other bonus to attacks one of the bearer's."""
        situation = self.situation
        intent = situation.intent if until == "turn" and bearer is situation.me else None
        if isinstance(effect, AddEffects) and intent:
            skill = intent.skill
            return not keys(effect.add_to).isdisjoint(keys((skill.name, skill.replaces, skill.timing, *skill.tags)))
        offensive = isinstance(effect, BonusDamage) or (isinstance(effect, Modify) and effect.modify in _FOR_ATTACKS)
        return not (effect.only and (intent or offensive)) or situation.kit_of(bearer).suits(effect.only, intent)

    def total(self, effects: Iterable[Effect], target: Unit) -> float:
        """Each goes to the target, unless it says otherwise."""
        situation, found = self.situation, 0.0
        for effect in effects:
            chance = likelihood(effect.when, self.scope, self.answered is not None) if effect.when.text else 1
            if not chance:
                continue
            if (to := addressee(effect)) in ("target", "self"):
                found += chance * self.one(effect, target if to == "target" else self.user)
            else:
                circle = (unit for unit in (*situation.friends, *situation.foes) if in_circle(self.user, to, unit))
                share = 0.7 if isinstance(effect, Ongoing) and effect.aura is not None else 1
                found += chance * share * sum(self.one(effect, unit) for unit in circle)
        return found

    def one(self, effect: Effect, unit: Unit) -> float:
        spend(10)
        found = self.answered.worth(effect, self, unit) if self.answered else None
        return worth(effect, self, unit) if found is None else found


@singledispatch
def worth(effect: Effect, at: Appraisal, unit: Unit) -> float:
    """A kind with no entry is taken to do a little of what its skill is for."""
    situation = at.situation
    burden = isinstance(effect, Ongoing) and not _BURDENS.isdisjoint((effect.until, effect.counts_as))
    helps = not burden and (unit is at.user or not (harms(at.skill) or at.skill.check.kind == "Opposed"))
    rounds = at.rounds(effect, unit) if isinstance(effect, Ongoing) else 1
    # A mark is best laid on whoever the blows are coming to.
    share = 0.06 if helps else -0.05 - 0.01 * exposure(situation, unit)
    return share * situation.sign(unit) * situation.kit.power * rounds
