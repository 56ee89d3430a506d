"""What one use of a tool is worth: on each target, once for the action, and in what it costs."""

from engine.core.copies import replace
from engine.core.work import spend
from engine.rulesets.log_horizon.bots import effects  # noqa: F401  (it fills the table of worths)
from engine.rulesets.log_horizon.bots.appraisal import Answered, Appraisal
from engine.rulesets.log_horizon.bots.chances import chance_against, excess, hit_chance, mean, throw_of
from engine.rulesets.log_horizon.bots.kit import Tool
from engine.rulesets.log_horizon.bots.situation import Situation
from engine.rulesets.log_horizon.model.actions import Action, Blow
from engine.rulesets.log_horizon.model.effects import Effect, Forbid
from engine.rulesets.log_horizon.model.orders import Orders
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.model.vocabulary import TURN_TIMINGS, keys
from engine.rulesets.log_horizon.rules.queries import checks, damage, timing
from engine.rulesets.log_horizon.rules.queries.costs import objections_to_dues
from engine.rulesets.log_horizon.rules.queries.declaration import Occasion, prepared
from engine.rulesets.log_horizon.rules.queries.duration import crowded_out, sustained_tag
from engine.rulesets.log_horizon.rules.queries.fate import forbidden
from engine.rulesets.log_horizon.rules.queries.positions import target_words
from engine.rulesets.log_horizon.rules.queries.scope import Scope, acting, suffering

# A defence that stopped a roll is most likely higher than that roll.
_BEYOND_A_GLANCE = 1.25
_A_SCRATCH = 0.5
# Hate stays when the protection that it bought is used up.
_HATE_OUTLASTS = 1.5


class Use:
    """A tool in the situation at hand."""

    __slots__ = ("_on", "action", "answered", "scope", "situation", "tool")

    def __init__(
        self, situation: Situation, tool: Tool, answered: Answered | None = None, occasion: Occasion | None = None
    ) -> None:
        self.situation, self.tool, self.answered = situation, tool, answered
        self.action = tool.action
        if tool.action.hate_place != situation.hate_place:
            self.action = replace(tool.action, hate_place=situation.hate_place)
        if occasion and occasion.quiet:
            self.action = replace(self.action, primary=occasion.primary, paid=occasion.paid)
        self.scope = acting(situation.state, self.action)
        self._on: dict[str, float] = {}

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
        if self.tool.passed and "Passed" not in target_words(self.scope, target):
            return False
        if Forbid in self.scope.kinds and any(
            held.giver == target.id and "targeting" in keys(ban.forbid) for ban, _, held in self.scope.held(Forbid)
        ):
            return False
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
        return self._strike(target)[0]

    def is_futile(self, target: Unit) -> bool:
        """Whether a hit would all but surely glance off, and bring nothing with it."""
        if self.situation.simple:
            return False
        _, dealt, main = self._strike(target)
        return main is not None and dealt < _A_SCRATCH

    def _chance(self, action: Action, target: Unit) -> float:
        state, check = self.situation.state, action.skill.check
        if check.against == "disable_difficulty":
            throw = throw_of(checks.pool(state, action, checks.OWN))
            difficulty, withstood = target.disable_difficulty, state.round.glanced_off(target.id, "disable")
            if isinstance(difficulty, int) and not self.situation.known.reads(target.id):
                difficulty = max(difficulty, withstood + 1)
            return chance_against(throw, difficulty, state.reading.margin)
        if check.kind != "Opposed" or target.down:
            # A foe refuses what has no check.
            return 0.7 if check.rolled else float(check.kind != "None" or self.situation.sign(target) > 0)
        action = checks.with_own_outcomes(state, action)
        if action.fated and (decided := checks.verdict(action, action.blows[0])) is not None:
            return decided
        dodge = checks.pool(state, replace(action, fate_dice=0) if action.fate_dice else action, 0)
        return hit_chance(throw_of(checks.pool(state, action, checks.OWN)), throw_of(dodge))

    def _strike(self, target: Unit) -> tuple[float, float, Effect | None]:
        """The chance to succeed, the damage of a hit, and the effect that deals it."""
        situation, state, skill = self.situation, self.situation.state, self.tool.skill
        if (found := situation.strikes.get((self.tool.strike, target.id))) is not None:
            return found
        blow = Blow(target.id, hit=True, failed_dodge=skill.check.dodged)
        action, dealt = replace(self.action, blows=(blow,)), 0.0
        if plan := damage.planned(state, action, blow) if skill.is_attack else None:
            blow = replace(blow, damage_type=plan.type)
            protections = damage.protections(suffering(state, action, blow, target), plan.type)
            stopped = sum([mean(amount) for _, amount, _ in protections])
            if situation.known.reads(target.id):
                dealt = excess(plan.amount, stopped)
            else:
                # A defence that is only guessed at may well be lower, but not below a roll that it has stopped.
                seen = state.round.glanced_off(target.id, plan.type)
                dealt = max(excess(plan.amount, seen) / 3, excess(plan.amount, max(stopped, _BEYOND_A_GLANCE * seen)))
        if skill.is_attack and (target.statuses or target.lasting or (target.hate and not situation.me.is_pc)):
            blow = damage.with_surcharges(state, action, blow)
            dealt += blow.hate_damage + blow.pursuit + blow.weakness
        found = situation.strikes[self.tool.strike, target.id] = (
            self._chance(action, target),
            dealt,
            plan.effect if plan else None,
        )
        return found

    def _worth_on(self, target: Unit) -> float:
        situation, tool = self.situation, self.tool
        spend(40 + 2 * len(tool.on_each))
        if situation.simple:
            return -situation.sign(target) * situation.kit.power
        if tool.fatal and target is situation.me:
            return 0
        (chance, dealt, main), found = self._strike(target), 0.0
        if tool.skill.is_attack:
            absorbed = min(dealt, damage.barrier(target)) if target.statuses else 0
            dealt -= absorbed
            # Even a hopeless attack is better than none.
            chance, found = (
                max(0.01, chance),
                -situation.sign(target) * (situation.loss(target, dealt) + absorbed + 0.1),
            )
        rest = [effect for effect in tool.on_each if effect is not main]
        if rest and not 0 < target.hp <= dealt:
            scope = Scope(situation.state, situation.me, target, self.action.rank, self.action, self.action)
            at = Appraisal(situation, tool.skill, scope, situation.me, self.answered)
            found += at.total(rest, target) * (0.1 if main and dealt < 1 else 1)
        return chance * found

    def worth(self, targets: tuple[Unit, ...]) -> float:
        """On those targets, with what comes once for the action, and less its costs."""
        situation, tool, me = self.situation, self.tool, self.situation.me
        found, first = sum(map(self.on, targets)), next(iter(targets), None)
        if situation.simple:
            return found
        if tool.once:
            scope: Scope = self.scope.but(target=first) if first else self.scope
            gain = Appraisal(situation, tool.skill, scope, me, self.answered).total(tool.once, first or me)
            found += gain * (self.chance(first) if first and tool.skill.check.rolled else 1)
        hate = situation.hate_worth(me, tool.hate)
        if found <= 0 and not (tool.target.kind == "Self" and tool.skill.timing in TURN_TIMINGS):
            # A tank may shout just for the Hate, but it does not heal the fallen for that.
            hate = min(0, hate)
        elif hate < 0 and not tool.skill.is_attack and me is situation.tank and tool.target.kind == "Self":
            # A protection counts for more as its HP runs out, and so does the Hate Damage that pays for it.
            hate *= _HATE_OUTLASTS + 2 * situation.peril(me)
        return found + hate - tool.fate * situation.fate_price - self._price()

    def _price(self) -> float:
        """Of what it uses up."""
        situation, skill, power = self.situation, self.tool.skill, self.situation.kit.power
        rare = "Consumable" in skill.tags or skill.limit.per in ("scenario", "party")
        price = power * (
            0.3 * situation.thrift
            if rare and situation.me.is_pc
            else 0.03
            if rare or skill.limit.per == "scene"
            else 0.001
        )
        for due in self.action.dues:
            price += situation.loss(situation.me, due.amount) if due.resource in ("HP", "Fatigue") else due.amount
        if self.action.id == "cover":
            price += 1.2 * power
        if situation.me.tactic == "hold" and self.tool.drags:
            price += 100 * power
        if sustained_tag(skill) and crowded_out(self.scope, self.action):
            # What it would put an end to was the best that there was.
            price += 10 * power
        return price
