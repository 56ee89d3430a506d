"""Actions that an effect grants, with the changes that it makes to them."""

from collections.abc import Iterator

from engine.core.work import spend
from engine.rulesets.log_horizon.model.actions import Action
from engine.rulesets.log_horizon.model.block import Cost, Limit, Range
from engine.rulesets.log_horizon.model.conditions import ALWAYS
from engine.rulesets.log_horizon.model.effects import Effect, GiveStatus, Modify, Ongoing, Retarget, UnitTag, UseAction
from engine.rulesets.log_horizon.model.formulas import Formula
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.model.vocabulary import keys
from engine.rulesets.log_horizon.rules.queries.duration import fixed, with_durations
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.rulesets.log_horizon.rules.queries.usable import Usable, usables

_MOST_USES = 10
_MOST_EFFECTS = 40


def settled(effect: UseAction, scope: Scope) -> UseAction:
    """With the giver's riders and figures worked in, since the action will be read with another's."""

    def change(one: Effect) -> Effect:
        worked = fixed(one, scope, nested=True).but(when=ALWAYS)
        shapes = isinstance(one, Ongoing) and not (one.until or isinstance(one, GiveStatus | UnitTag))
        return worked.but(until="action") if shapes else worked

    changes = tuple(change(one) for one in effect.effects if scope.holds(one.when))
    return effect.but(effects=changes, count=Formula.of(max(0, min(_MOST_USES, scope.number(effect.count)))))


def uses_of(effect: UseAction) -> int:
    return effect.count.constant.flat if effect.count.constant else 1


def _changed(skill: Skill, grant: UseAction) -> Skill:
    """A new target or range goes into the data block, so that it is offered and aimed by those."""
    block: dict[str, object] = {"limit": Limit()} if grant.unlimited else {}
    block |= {"requires": ALWAYS} if grant.unconditional else {}
    block |= {"cost": Cost()} if grant.free else {}
    added = []
    for effect in grant.effects:
        if isinstance(effect, Retarget) and not (effect.only or effect.passed):
            block["target"] = effect.retarget
        elif isinstance(effect, Modify) and effect.modify == "range" and effect.set and not effect.only:
            block["range"] = Range(squares=effect.by)
        else:
            added.append(effect)
    own = with_durations(skill) if "target" in block else skill.effects
    return skill.but(effects=(*own, *added)[:_MOST_EFFECTS], **block) if block or added else skill


def granted(state: State, grant: UseAction, unit: Unit) -> Iterator[Usable]:
    wanted, barred, giving = keys(grant.use), keys(grant.excluding), state.actions[-1]
    for usable in usables(state, unit) if uses_of(grant) else ():
        skill = usable.skill
        spend(20)
        words = keys((usable.id, skill.name, skill.replaces or skill.name, skill.timing, *skill.tags, *skill.learners))
        if wanted.isdisjoint(words) or not barred.isdisjoint(words) or (usable.variant_of and skill.name in grant.use):
            continue
        spend(150 + 5 * len(skill.effects))
        action = Action(usable.id, skill, unit.id, usable.rank, tags=skill.tags)
        if Scope(state, unit, rank=giving.rank, own=giving, action=action).holds(grant.only):
            yield Usable(usable.id, _changed(skill, grant), usable.rank, usable.variant_of)


def after_use(grant: UseAction, usable: Usable) -> UseAction:
    """What is left of it. One action fills two uses only if it may be repeated."""
    again = usable.skill.repeatable or "Consumable" in usable.skill.tags
    excluding = grant.excluding if again else (*grant.excluding, usable.skill.name)
    return grant.but(count=Formula.of(uses_of(grant) - 1), excluding=excluding)
