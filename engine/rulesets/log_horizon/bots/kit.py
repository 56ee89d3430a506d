"""What a unit can do, worked out once: each action with each way to pay for it, and how it is aimed."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from operator import attrgetter
from typing import Any

from engine.board import Square
from engine.core.errors import Refusal
from engine.core.knowledge import EVERYTHING
from engine.core.memo import kept_with
from engine.core.reading import Json
from engine.rulesets.log_horizon.bots.chances import mean
from engine.rulesets.log_horizon.model import effects as kinds
from engine.rulesets.log_horizon.model.actions import Action
from engine.rulesets.log_horizon.model.block import Target
from engine.rulesets.log_horizon.model.conditions import Condition, Has
from engine.rulesets.log_horizon.model.effects import Effect, Move
from engine.rulesets.log_horizon.model.items import Item
from engine.rulesets.log_horizon.model.orders import Orders
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import Options, Round, State
from engine.rulesets.log_horizon.model.units import Lasting, Unit
from engine.rulesets.log_horizon.model.vocabulary import keys
from engine.rulesets.log_horizon.rules.queries import checks
from engine.rulesets.log_horizon.rules.queries.costs import amounts_offered, choosable, required_riders
from engine.rulesets.log_horizon.rules.queries.declaration import is_declared, objections, prepared
from engine.rulesets.log_horizon.rules.queries.duration import shaping_effects
from engine.rulesets.log_horizon.rules.queries.scope import Scope, acting
from engine.rulesets.log_horizon.rules.queries.targeting import Aim
from engine.rulesets.log_horizon.rules.queries.usable import Usable, usables

_BUILD = ("id", "name", "side", "rank", "tags", "figures", "skills", "style", "equipment", "needs_equipment", "career")
_build_of = attrgetter(*_BUILD)
# The lasting effects that change how an action is aimed or paid for.
_SHAPING_KINDS: tuple[type[Effect], ...] = (
    kinds.Retarget,
    kinds.AddEffects,
    kinds.ActionTag,
    kinds.Ignore,
    kinds.Refit,
    kinds.UnitTag,
)
_SHAPING_KINDS += (kinds.CountedTag,)
_SHAPING_STATS = ("range", "weapon_range", "skill_rank", "hate_cost", "fate_cost", "hp_cost")
_BASIC = (
    "run",
    "dash",
    "shift",
    "cover",
    "basic_weapon_attack",
    "basic_magic_attack",
    "switch_weapons",
    "prop_disable",
)
_ONCE_AN_ACTION = (kinds.Summon, kinds.PlaceProp, kinds.Secondary, kinds.Cancel, kinds.Outcome)
_OF_AN_ATTACK = ("Action", "Equipped", "Main Hand", "Off Hand")
_MOST_RIDERS, _MOST_WORDS = 4, 6


@dataclass(frozen=True, slots=True, eq=False)
class Tool:
    """An action with its riders chosen. `orders` are the fields of a command that choose them."""

    usable: Usable
    orders: Json
    action: Action
    skill: Skill
    target: Target
    size: int
    # With any move that comes before the check.
    reach: int
    approach: int
    # It cannot be aimed at its user's square.
    distant: bool
    # It reaches only those whose square its user has been in this turn.
    passed: bool
    takes_minor: bool
    hate: int
    fate: int
    # The move that is aimed as it is declared.
    move: Move | None
    # It moves its user, who has no say in that.
    drags: bool
    # It is the end of its user.
    fatal: bool
    on_each: tuple[Effect, ...]
    once: tuple[Effect, ...]
    # Alike for the tools of one action whose riders change neither its check nor its damage.
    strike: str


def addressee(effect: Effect) -> str:
    if isinstance(effect, kinds.Ongoing) and effect.aura is not None:
        return effect.to or "party"
    return effect.to or ("self" if isinstance(effect, Move) and not effect.forced else "target")


def is_fatal(effect: Effect) -> bool:
    return isinstance(effect, kinds.GiveStatus) and effect.status.name in ("Dead", "Incapacitated")


class Kit:
    """It is worked out on a table where the unit stands alone and unhurt, and so holds for as long as its build."""

    def __init__(self, alone: State, unit: Unit) -> None:
        self._alone, self._unit = alone, unit
        self._tools: dict[str, tuple[Skill, tuple[Tool, ...]]] = {}
        scope, own = Scope(alone, unit), usables(alone, unit)
        attacks = [one for one in own if one.skill.is_attack and not one.basic and one.skill.automated != "manual"]
        # With no such figure, a basic attack is a single die: a last resort, and not for an enemy that has skills.
        self._feeble = ["basic_magic_attack"] * (not scope.figure("magic"))
        self._feeble += ["basic_weapon_attack"] * bool(
            (attacks if unit.is_pc else unit.skills) and not scope.figure("attack")
        )
        strikes = [tool for one in own if one.skill.timing in ("Major", "Main Process") for tool in self.tools(one)[:1]]
        amounts = [self._amount(tool) for tool in strikes if not tool.usable.id.startswith("item:")]
        # Its best damage or healing, as rolled: the measure of what one of its turns is worth.
        self.power: float = max(10.0 + 3 * unit.rank, *amounts) if amounts else 10.0 + 3 * unit.rank
        self.turns = 2 if "Boss" in unit.tags or "Raid" in unit.tags else 1
        self.attacks = tuple(tool for tool in strikes if tool.skill.is_attack)
        # It can do nothing to a foe in its own square.
        self.shoots_only = bool(self.attacks) and all(tool.distant for tool in self.attacks)
        self.toughness = (
            scope.figure("max_hp") + 3 * scope.figure("physical_defense") + 40 * ("Warrior" in scope.tags())
        )

    @cached_property
    def marks(self) -> frozenset[str]:
        """What its attacks ask of their targets, such as a tag that it gives them."""
        conditions = (one for tool in self.attacks for one in (tool.skill.only, *(e.when for e in tool.skill.effects)))
        return keys(word for condition in conditions for word in condition.words_about("Target"))

    @cached_property
    def melee(self) -> bool:
        """Whether its strongest attack is made within its own square."""
        best = max(self.attacks, key=self._amount, default=None)
        return best is None or best.reach == best.approach

    def suits(self, only: Condition, tool: Tool | None = None) -> bool:
        """Whether that tool, or any attack, meets a condition. One about more than the action and the gear may."""
        if not all(isinstance(leaf, Has) and leaf.subject in _OF_AN_ATTACK for leaf in only.leaves()):
            return True
        tools = (tool,) if tool else self.attacks
        return any(acting(self._alone, tool.action).holds(only) for tool in tools)

    def _amount(self, tool: Tool) -> float:
        scope = acting(self._alone, tool.action)
        for effect in tool.on_each:
            if isinstance(effect, kinds.Damage | kinds.Heal):
                return mean(scope.amount(effect.damage if isinstance(effect, kinds.Damage) else effect.heal))
        return 0

    def tools(self, usable: Usable) -> tuple[Tool, ...]:
        """The plainest first. There are none for what the autopilot leaves alone."""
        known = self._tools.get(usable.id)
        if known is None or (known[0] is not usable.skill and known[0] != usable.skill):
            known = self._tools[usable.id] = usable.skill, tuple(self._made(usable))
        return known[1]

    def _made(self, usable: Usable) -> Iterator[Tool]:
        skill, name = usable.skill, usable.variant_of or usable.id
        item = self._alone.items.get(name.removeprefix("item:")) if name.startswith("item:") else None
        if skill.automated == "manual" or (item and item.analyze != "Auto" and self._unit.is_pc):
            return
        if "Style" in skill.tags and Scope(self._alone, self._unit).style() != skill.name:
            # What it leaves would not hold.
            return
        if usable.basic and (name not in _BASIC or name in self._feeble):
            return
        for orders in self._payments(usable):
            try:
                action = prepared(self._alone, self._unit, usable, Orders.model_validate(orders), None)
            except Refusal:
                continue
            if any(fault.code == "equipment" for fault in objections(self._alone, action, usable, None)):
                continue
            yield self._tool(usable, orders, action)

    def _payments(self, usable: Usable) -> Iterator[Json]:
        skill, unit = usable.skill, self._unit
        riders = [rider for rider in skill.optional_riders if rider not in required_riders(skill)][:_MOST_RIDERS]
        sets = [some for count in range(len(riders) + 1) for some in combinations(riders, count)]
        words = [[f"Choice: {word}"] for word in choosable(self._alone, unit, skill)[1:_MOST_WORDS]]
        amounts = amounts_offered(Scope(self._alone, unit, rank=usable.rank), skill)[1:]
        extras: list[Json] = [{}, *({"spend": amount} for amount in dict.fromkeys((*amounts[:3], *amounts[-1:])))]
        if skill.check.dodged and not checks.pool(self._alone, Action("", skill, unit.id), checks.OWN).amount.dice:
            # A fixed result cannot be rerolled, so Fate must go into it beforehand.
            extras.append({"fate_dice": 1})
        for some in sets:
            # Those that cost nothing are alternatives.
            if sum(rider.name == "Choice" for rider in some) < 2:
                for pay in ([*map(str, some), *word] for word in ([], *words)):
                    yield from (extra | {"pay": pay} if pay else extra for extra in extras)

    def _tool(self, usable: Usable, orders: Json, action: Action) -> Tool:
        skill, scope = action.skill, acting(self._alone, action)
        aim, shaping = Aim.of(scope, action, EVERYTHING), shaping_effects(skill)
        moves = (e for e in skill.effects if isinstance(e, Move) and is_declared(skill, e) and scope.holds(e.when))
        move = next(moves, None)
        target, size, reach = aim.target, aim.size, aim.range + aim.approach
        if move and move.aim_after:
            # It makes for one target, and takes whoever else it finds. A condition most likely asks for those passed.
            target, size, reach = Target("Count"), 1, aim.approach if skill.only else reach
        left = [e for e in skill.effects if e is not move and not e.when.mentions("Bonus")]
        left = [effect for effect in left if not any(effect is own for own in shaping)]
        each = tuple(e for e in left if addressee(e) == "target" and not isinstance(e, _ONCE_AN_ACTION))
        distant = "Ranged Attack" in action.tags and not aim.approach and not scope.ignores("Point Blank")
        striking = (e for e in skill.effects if isinstance(e, kinds.Damage | kinds.Outcome) or e in shaping)
        idle = {*map(str, skill.optional_riders)} - {str(rider) for e in striking for rider in e.when.riders()}
        return Tool(
            usable,
            orders,
            action,
            skill,
            target,
            size,
            reach,
            aim.approach,
            distant,
            aim.passed,
            "Minor" in action.paid or skill.timing == "Main Process",
            sum(cost for _, cost in action.hate_costs),
            sum(cost for _, cost in action.fate_costs),
            move,
            any(
                e.toward or e.must or e.change_places
                for e in skill.effects
                if isinstance(e, Move) and addressee(e) == "self"
            ),
            any(is_fatal(effect) and addressee(effect) == "self" for effect in skill.effects),
            each,
            tuple(effect for effect in left if not any(effect is one for one in each)),
            repr((usable.id, orders | {"pay": [one for one in action.paid if one not in idle]})),
        )


def _kit(
    build: tuple[Any, ...], lasting: list[Lasting], skills: dict[str, Skill], items: dict[str, Item], options: Options
) -> Kit:
    fields = dict(zip(_BUILD, build, strict=True))
    unit = Unit(**fields, at=Square(0, 0), lasting=tuple(lasting), hp=fields["figures"].max_hp, fate=3)
    return Kit(State(options, units={unit.id: unit}, skills=skills, items=items, round=Round(1, "Main", unit.id)), unit)


def _shapes(effect: Effect) -> bool:
    return isinstance(effect, _SHAPING_KINDS) or (type(effect) is kinds.Modify and effect.modify in _SHAPING_STATS)


def kit_of(state: State, unit: Unit) -> Kit:
    lasting = [one for one in unit.lasting if _shapes(one.effect)] if unit.lasting else []
    return kept_with(unit, _kit, (_build_of(unit), lasting, state.skills, state.items, state.options))
