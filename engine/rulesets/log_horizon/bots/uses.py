"""What one use of a tool is worth: on each target, once for the action, and in what it costs."""

from engine.core.copies import replace
from engine.rulesets.log_horizon.bots.appraisal import Answered, Appraisal
from engine.rulesets.log_horizon.bots.chances import Throw, hit_chance, mean, throw_of
from engine.rulesets.log_horizon.bots.effects import worth
from engine.rulesets.log_horizon.bots.kit import Tool
from engine.rulesets.log_horizon.bots.situation import Situation
from engine.rulesets.log_horizon.model.actions import Action, Blow
from engine.rulesets.log_horizon.model.effects import Forbid
from engine.rulesets.log_horizon.model.orders import Orders
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries import checks, damage, timing
from engine.rulesets.log_horizon.rules.queries.costs import objections_to_dues
from engine.rulesets.log_horizon.rules.queries.declaration import prepared
from engine.rulesets.log_horizon.rules.queries.duration import crowded_out, sustained_tag
from engine.rulesets.log_horizon.rules.queries.fate import forbidden
from engine.rulesets.log_horizon.rules.queries.hate import hate_place
from engine.rulesets.log_horizon.rules.queries.scope import Scope, acting, suffering

__all__ = ["Use", "worth"]


class Use:
    """A tool in the situation at hand."""

    __slots__ = ("_attack", "_on", "action", "answered", "chances", "scope", "situation", "tool")

    def __init__(self, situation: Situation, tool: Tool, answered: Answered | None = None) -> None:
        self.situation, self.tool, self.answered = situation, tool, answered
        self.action = replace(tool.action, hate_place=hate_place(situation.state, situation.me))
        self.scope = acting(situation.state, self.action)
        self._attack: Throw | None = None
        self._on: dict[str, float] = {}
        self.chances: dict[str, float] = {}

    @property
    def open(self) -> bool:
        """Whether it can be used on a turn, by the commonest objections. The rules have the last word."""
        tool, scope, skill = self.tool, self.scope, self.tool.skill
        if skill.limit.per and not timing.bought_again(scope, skill) and timing.uses_left(scope, skill) == 0:
            return False
        if ("Movement" in skill.tags and scope.has("Rigor")) or (
            skill.requires.text and not scope.holds(skill.requires)
        ):
            return False
        if tool.action.dues:
            now = prepared(scope.state, self.situation.me, tool.usable, Orders.model_validate(tool.orders), None)
            if any(objections_to_dues(scope, now)):
                return False
        return not (Forbid in scope.kinds and forbidden(scope, tool.action.id, skill.name, skill.timing, *skill.tags))

    def fits(self, target: Unit) -> bool:
        only = self.tool.skill.only
        return (
            not only.text
            or bool(self.tool.move and self.tool.move.aim_after)
            or self.scope.but(target=target).holds(only)
        )

    def on(self, target: Unit) -> float:
        if (found := self._on.get(target.id)) is None:
            found = self._on[target.id] = self._worth_on(target)
        return found

    def chance(self, target: Unit) -> float:
        if (found := self.chances.get(target.id)) is None:
            found = self.chances[target.id] = self._chance(replace(self.action, blows=(Blow(target.id),)), target)
        return found

    def _chance(self, action: Action, target: Unit) -> float:
        state, check = self.situation.state, action.skill.check
        if check.kind != "Opposed" or target.down:
            # What has no check can be refused.
            return 0.7 if check.rolled else 0.3 if check.kind == "None" and self.situation.sign(target) < 0 else 1
        action = checks.with_own_outcomes(state, action)
        if action.fated and (decided := checks.verdict(action, action.blows[0])) is not None:
            return decided
        if self._attack is None:
            self._attack = throw_of(checks.pool(state, action, checks.OWN))
        return hit_chance(self._attack, throw_of(checks.pool(state, replace(action, fate_dice=0), 0)))

    def _worth_on(self, target: Unit) -> float:
        situation, tool, state = self.situation, self.tool, self.situation.state
        if situation.simple:
            return -situation.sign(target) * situation.kit.power
        blow = Blow(target.id, hit=True, failed_dodge=tool.skill.check.dodged)
        action, effects, found = replace(self.action, blows=(blow,)), tool.on_each, 0.0
        at = Appraisal(situation, tool.skill, acting(state, action, blow), situation.me, self.answered)
        if not tool.skill.is_attack:
            return self.chance(target) * at.total(effects, target)
        dealt = share = 1.0
        if plan := damage.planned(state, action, blow):
            blow, rolled = replace(blow, damage_type=plan.type), mean(plan.amount)
            stopped = damage.protections(suffering(state, action, blow, target), plan.type)
            dealt = max(0.0, rolled - sum(mean(amount) for _, amount, _ in stopped))
            # A defence that is only guessed at may well be lower.
            dealt = (
                dealt
                if situation.known.reads(target.id) or (stopped and stopped[0][1].flat > 999)
                else max(dealt, rolled / 3)
            )
            effects, share = tuple([one for one in effects if one is not plan.effect]), 1 if dealt else 0.1
        if target.statuses or target.hate or target.lasting:
            blow = damage.with_surcharges(state, action, blow)
        dealt = (dealt if plan else 0) + blow.hate_damage + blow.pursuit + blow.weakness
        absorbed = min(dealt, damage.barrier(target)) if target.statuses else 0
        found = -situation.sign(target) * (situation.loss(target, dealt - absorbed) + absorbed + 0.1)
        if effects and dealt - absorbed < target.hp:
            found += share * at.total(effects, target)
        # Even a hopeless attack is better than none.
        return max(0.01, self.chance(target)) * found

    def besides(self, first: Unit | None) -> float:
        """What comes once for the action, less its costs."""
        situation, tool, me = self.situation, self.tool, self.situation.me
        if situation.simple:
            return 0
        found = situation.hate_worth(me, tool.hate) - tool.fate * situation.fate_price - self._price()
        if tool.once:
            scope: Scope = self.scope.but(target=first) if first else self.scope
            gain = Appraisal(situation, tool.skill, scope, me, self.answered).total(tool.once, first or me)
            found += gain * (self.chance(first) if first and tool.skill.check.rolled else 1)
        return found

    def _price(self) -> float:
        """Of what it uses up."""
        situation, skill, power = self.situation, self.tool.skill, self.situation.kit.power
        rare = "Consumable" in skill.tags or skill.limit.per in ("scenario", "party")
        price = power * (0.3 if rare and situation.me.is_pc else 0.03 if rare or skill.limit.per == "scene" else 0.001)
        for due in self.action.dues:
            price += situation.loss(situation.me, due.amount) if due.resource in ("HP", "Fatigue") else due.amount
        if self.action.id == "cover":
            price += 0.9 * power
        if sustained_tag(skill) and crowded_out(self.scope, self.action):
            # What it would put an end to was the best that there was.
            price += 10 * power
        return price
