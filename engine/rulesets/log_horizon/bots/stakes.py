"""What is at stake in the action under way, and so what it is worth to change it."""

from functools import cached_property

from engine.core.copies import replace
from engine.rulesets.log_horizon.bots.appraisal import Appraisal
from engine.rulesets.log_horizon.bots.chances import Throw, changed, hit_chance, mean, throw_of
from engine.rulesets.log_horizon.bots.situation import Situation
from engine.rulesets.log_horizon.model import effects as kinds
from engine.rulesets.log_horizon.model.actions import Action, Blow, Roll
from engine.rulesets.log_horizon.model.block import Check
from engine.rulesets.log_horizon.model.formulas import Amount
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.steps import Moment, Window
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.model.vocabulary import keys
from engine.rulesets.log_horizon.rules.queries import checks, damage
from engine.rulesets.log_horizon.rules.queries.checks import OWN
from engine.rulesets.log_horizon.rules.queries.duration import shapes_answered_action
from engine.rulesets.log_horizon.rules.queries.scope import Scope, suffering

_AT_A_CHECK = (Moment.ACTION, Moment.BEFORE_CHECK, Moment.ROLL, Moment.AFTER_CHECK)
_UNKNOWN = Skill(tags=("Special Attack",))
_CERTAIN = {"critical": Roll(critical=True), "fumble": Roll(fumble=True)}


class Stakes:
    """Of another side's action it uses what has been said aloud: its targets, its totals and its damage."""

    def __init__(self, situation: Situation, state: State, window: Window) -> None:
        self.situation, self.window = situation, window
        self._real = state.actions[-1] if state.actions else None

    @cached_property
    def action(self) -> Action | None:
        action, known = self._real, self.situation.known
        if action is None or not (known.unread or known.unseen):
            return action
        action = replace(action, boosts=tuple([one for one in action.boosts if known.reads(one.lasting.giver)]))
        if action.user and known.reads(action.user):
            return action
        against = action.skill.check.against
        check = Check("Opposed", "accuracy", against) if action.skill.check.dodged else Check("Automatic")
        return replace(action, skill=_UNKNOWN.but(check=check), paid=(), rank=1)

    @cached_property
    def user(self) -> Unit | None:
        return self.situation.state.units.get(self.action.user) if self.action else None

    def _blows(self) -> list[tuple[int, Blow]]:
        """Those that the window is about."""
        blows, slot, known = self.action.blows if self.action else (), self.window.slot, self.situation.known
        return [(n, b) for n, b in enumerate(blows) if slot in (OWN, n) and not b.prop and known.sees(b.bearer)]

    def harm(self, blow: Blow, bearer: Unit, more: float = 0, surcharged: bool = True) -> float:
        """What it is worth to this side if the blow, with that much more damage, lands on the bearer."""
        situation, state, action = self.situation, self.situation.state, self.action
        assert action
        rolled: float | None = blow.damage
        if rolled is None and (plan := damage.planned(state, action, blow)):
            blow, rolled = replace(blow, damage_type=plan.type), mean(plan.amount)
        elif rolled is None and not blow.hit:
            # Its damage is not known, or it does something else.
            kind = "magic" if action.skill.check.against == "resistance" else "physical"
            blow, rolled = replace(blow, damage_type=kind), situation.power(self.user or bearer)
        stopped = damage.protections(suffering(state, action, blow, bearer), blow.damage_type)
        dealt = max(0.0, (rolled or 0) + more - sum(mean(amount) for _, amount, _ in stopped))
        if surcharged:
            blow = damage.with_surcharges(state, action, replace(blow, failed_dodge=action.skill.check.dodged))
            dealt += blow.hate_damage + blow.pursuit + blow.weakness
        absorbed = min(dealt, damage.barrier(bearer))
        return -situation.sign(bearer) * (situation.loss(bearer, dealt - absorbed) + 0.7 * absorbed)

    def _landing(self, blow: Blow, more: float = 0) -> float:
        return self.harm(blow, self.situation.state.units[blow.bearer], more)

    def throw(self, slot: int, fresh: bool = False) -> Throw:
        assert self.action
        if (roll := checks.roll_in(self.action, slot)) and not fresh:
            return Roll((), roll.total, roll.critical, roll.fumble)
        pool = checks.pool(self.situation.state, self.action, slot)
        if roll and self.situation.known.reads(self.action.user if slot == OWN else self.action.blows[slot].target):
            return Amount(roll.bonus, len(roll.faces)), pool.overconfident
        return throw_of(pool)

    def of_check(self, throw: Throw | None = None, hit: bool | None = None) -> float:
        """What is gained if the window's check is that throw instead, or the attack is sure to hit or to miss."""
        if not (self.action and self.action.skill.check.dodged and self.window.moment in _AT_A_CHECK):
            return 0
        attack, own, found = self.throw(OWN), self.window.slot == OWN, 0.0
        for slot, blow in self._blows():
            dodge = self.throw(slot)
            after = hit_chance(*((throw, dodge) if own else (attack, throw))) if throw else float(bool(hit))
            if gain := after - hit_chance(attack, dodge):
                found += gain * self._landing(blow)
        return found

    def of_bonus(self, by: Amount) -> float:
        return self.of_check(changed(self.throw(self.window.slot), by)) if self.action else 0

    def of_reroll(self) -> float:
        return self.of_check(self.throw(self.window.slot, fresh=True)) if self.action else 0

    def of_damage(self, more: float, bearer: Unit | None = None) -> float:
        """Of so much more, to that one or to all. Before the verdict, a hit is only likely."""
        pending = self.window.moment in _AT_A_CHECK or self.window.happening in ("Acts", "Targeted")
        blows = (b for _, b in self._blows() if (b.hit or pending) and (bearer is None or b.bearer == bearer.id))
        return sum(self._landing(blow, more) - self._landing(blow) for blow in blows) * (0.6 if pending else 1)

    def worth(self, effect: kinds.Effect, at: Appraisal, unit: Unit) -> float | None:
        situation, window = self.situation, self.window
        if isinstance(effect, kinds.Cancel):
            return self._of_cancelling(effect, at)
        if self.action is None:
            return None
        if isinstance(effect, kinds.Redirect):
            blows = (blow for _, blow in self._blows() if window.unit == blow.bearer or effect.sole)
            return sum(self.harm(blow, situation.me) - self._landing(blow) for blow in blows)
        if isinstance(effect, kinds.Deflect):
            return self.harm(Blow(unit.id), unit, surcharged=False)
        if isinstance(effect, kinds.CheckWith):
            scope, now = Scope(situation.state, unit), checks.check_words(self.action, window.slot)[0]
            return self.of_bonus(scope.value(effect.check_with) + -scope.value(now)) if now else 0
        if isinstance(effect, kinds.Outcome):
            return self._of_outcome(effect)
        if (
            isinstance(effect, kinds.GiveStatus)
            and effect.status.name in ("Barrier", "Cancel")
            and window.moment == Moment.BEFORE_DAMAGE
        ):
            return self.of_damage(-at.mean(effect.status.rating), unit)
        return self._of_shaping(effect, at, unit) if shapes_answered_action(at.skill, effect) else None

    def _of_outcome(self, effect: kinds.Outcome) -> float:
        if self.window.moment == Moment.BEFORE_DAMAGE:
            return -sum(self._landing(blow) for _, blow in self._blows()) if effect.outcome == "dodged" else 0
        if effect.outcome in ("hit", "dodged"):
            return self.of_check(hit=effect.outcome == "hit")
        if effect.outcome in _CERTAIN:
            return self.of_check(_CERTAIN[effect.outcome])
        return self.of_reroll() if self.window.moment == Moment.AFTER_CHECK else self.of_bonus(Amount(2))

    def _of_cancelling(self, effect: kinds.Cancel, at: Appraisal) -> float:
        situation, window, by = self.situation, self.window, at.mean(effect.by)
        subject = situation.state.units.get(window.unit) or situation.me
        if effect.cancel == "damage":
            return self.of_damage(-(by or 1e4))
        if effect.cancel in ("action", "declaration"):
            weighty = self.action is not None and self.action.timing in ("Major", "Main Process")
            return (
                -situation.sign(self.user) * situation.power(self.user) * (0.8 if weighty else 0.02) if self.user else 0
            )
        words = keys(window.cause.words) if window.cause else frozenset()
        # A status is undone to its bearer's good if it is a bad one gained or a good one lost; a move, if forced.
        bad = not words.isdisjoint(keys(("Bad Status", "Life Status", "Forced")))
        welcome = bad == (window.happening != "Loses Status")
        return situation.sign(subject) * (0.2 if welcome else -0.2) * situation.power(subject)

    def _of_shaping(self, effect: kinds.Effect, at: Appraisal, unit: Unit) -> float:
        assert self.action
        attacking, stat = unit.id == self.action.user, getattr(effect, "modify", "")
        if isinstance(effect, kinds.BonusDamage | kinds.Modify) and stat in ("", "damage"):
            more = at.mean(effect.bonus_damage if isinstance(effect, kinds.BonusDamage) else effect.by)
            return self.of_damage(more) if attacking or self.window.moment == Moment.BEFORE_DAMAGE else 0
        if isinstance(effect, kinds.ReduceDamage):
            return self.of_damage(-at.mean(effect.reduce_damage), unit)
        if isinstance(effect, kinds.Immune):
            hate = (b for _, b in self._blows() if "Hate Damage" in effect.immune and b.bearer == unit.id)
            spared = sum(self.harm(blow, unit, surcharged=False) - self._landing(blow) for blow in hate)
            return spared or 0.1 * self.situation.sign(unit) * self.situation.power(unit) * (not attacking)
        if not isinstance(effect, kinds.Modify):
            return (
                0.1
                * self.situation.sign(unit)
                * self.situation.power(unit)
                * bool(attacking and self.action.blows and self.action.skill.is_attack)
            )
        if stat in ("damage_taken", "physical_defense", "magic_defense"):
            return self.of_damage(at.mean(effect.by) * (1 if stat == "damage_taken" else -1), unit)
        if stat == "hate_cost":
            owed = dict(self.action.hate_costs).get(unit.id, 0)
            return -self.situation.hate_worth(unit, min(owed, owed if effect.set else -at.mean(effect.by)))
        if stat == "healing":
            return (
                self.situation.sign(unit)
                * 0.7
                * at.mean(effect.by)
                * any(e.kind == "heal" for e in self.action.skill.effects)
            )
        rolls = self.window.moment in _AT_A_CHECK and unit.id == self.window.unit and self.action.skill.check.dodged
        if rolls and stat in ("checks", *checks.check_words(self.action, self.window.slot)):
            return self.of_bonus(at.scope.amount(effect.by))
        return 0
