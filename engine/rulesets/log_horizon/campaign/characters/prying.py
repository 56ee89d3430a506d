"""Effects that hide or show an enemy according to a secret. Sight is never veiled, so they need the GM's leave."""

from collections.abc import Iterator

from engine.rulesets.log_horizon.model.conditions import ALWAYS, Comparison, Condition, Has
from engine.rulesets.log_horizon.model.effects import (
    Effect,
    GiveStatus,
    Ignore,
    Ongoing,
    Suspend,
    UnitTag,
)
from engine.rulesets.log_horizon.model.items import Item, all_effects
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.model.vocabulary import keys
from engine.rulesets.log_horizon.rules.queries.passives import radiates
from engine.rulesets.log_horizon.rules.queries.veils import may_pry

_OF_SIGHT = keys(("Hidden", "Darkness", "Night Vision"))


def _bears_on_sight(effect: Effect) -> bool:
    if isinstance(effect, GiveStatus):
        return effect.status.name == "Hidden"
    return isinstance(effect, Ignore | Suspend | UnitTag) and not _OF_SIGHT.isdisjoint(
        keys(getattr(effect, effect.kind))
    )


def _live_conditions(entry: Skill | Item) -> Iterator[Condition]:
    """Those of its effects on sight that are asked again and again, with no action."""
    for effect in filter(_bears_on_sight, all_effects(entry)):
        assert isinstance(effect, Ongoing)
        constant = isinstance(entry, Item) or entry.timing == "Constant" or effect.when.mentions("Bonus")
        if isinstance(effect, GiveStatus) and not radiates(effect) and (constant or effect.to == "self"):
            # The party sees its own Hidden.
            continue
        yield effect.only
        yield from (effect.when, entry.requires if isinstance(entry, Skill) else ALWAYS) if constant else ()


def _may_rest_on_a_secret(condition: Condition) -> bool:
    """A figure or a trait may itself come from an effect that reads one."""
    subjects = ("Self", "Target", "Square", "Scene", "Target Square")
    return any(
        type(leaf) is Comparison or (type(leaf) is Has and leaf.subject in subjects) for leaf in condition.leaves()
    )


def prying_entries(own: State, unit: Unit) -> list[Skill | Item]:
    held: list[Skill | Item] = [own.skills[skill] for skill, _ in unit.skills]
    held += (own.items[item] for item in dict.fromkeys((*unit.equipment, *unit.inventory)))
    if not any(map(may_pry, held)):
        return []
    return [entry for entry in held if any(map(_may_rest_on_a_secret, _live_conditions(entry)))]
