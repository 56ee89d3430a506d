"""Making prefixed and named items. What the character carries is used first, and the rest is bought."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine.core.errors import Illegal, Refusal
from engine.core.reading import Document, Id, Label, spelling
from engine.core.ruleset import Library
from engine.core.words import say, series, term
from engine.rulesets.log_horizon.campaign import shelves, sources
from engine.rulesets.log_horizon.campaign.amounts import capped
from engine.rulesets.log_horizon.campaign.goods import belongings, recipes
from engine.rulesets.log_horizon.campaign.session import in_a_fight
from engine.rulesets.log_horizon.model.items import Item, Prefix
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.model.vocabulary import keys
from engine.rulesets.log_horizon.rules.queries.equipment import highest_rank
from engine.rulesets.log_horizon.rules.queries.passives import prefix_works


class Craft(Document):
    """With a prefix, `item` is the base item: one that is carried, or of the library. Without, it is a named item."""

    unit: Id
    item: Id
    prefix: Label = ""
    name: Label = ""


@dataclass(frozen=True, slots=True)
class Line:
    part: recipes.Part
    owned: int

    @property
    def cost(self) -> int:
        return (self.part.price or 0) * (self.part.count - self.owned)

    @property
    def missing(self) -> bool:
        return self.part.price is None and self.owned < self.part.count


@dataclass(frozen=True, slots=True)
class Job:
    result: Item
    lines: tuple[Line, ...]
    fee: int
    after: State
    objections: tuple[Refusal, ...]

    @property
    def cost(self) -> int:
        return self.fee + sum(line.cost for line in self.lines)


def fits(prefix: Prefix, base: Item) -> bool:
    return not prefix.fits or not keys(prefix.fits).isdisjoint(keys((*base.tags, base.slot)))


def _prefix_objections(state: State, unit: Unit, base: Item, prefix: Prefix, made: Item) -> Iterator[Refusal]:
    if belongings.is_magic(base):
        yield Illegal("already_magic", say("{item} is a magic item already.", item=term(base.name)))
    if not fits(prefix, base):
        tags = series(*map(term, prefix.fits))
        yield Illegal("prefix_tags", say("{prefix} fits only: {tags}.", prefix=term(prefix.name), tags=tags))
    if not prefix_works(state.reading, unit.rank, made):
        reason = say("A prefix on an item of rank {rank} no longer works for {unit}.", rank=base.rank, unit=unit.named)
        yield Illegal("prefix_rank", reason)


def _design(state: State, unit: Unit, order: Craft, library: Library) -> tuple[Item, recipes.Recipe, list[Refusal]]:
    if not order.prefix:
        item_id, item = shelves.take(Item, library, "items", order.item)
        bound = item.but(tags=tuple(dict.fromkeys((*item.tags, "Soulbound"))))
        return bound, recipes.of_named(item, library), [*sources.left_out(state, "items", item_id, item)]
    owned = spelling((*unit.inventory, *unit.equipment), order.item)
    base_id, base = (owned, state.items[owned]) if owned else shelves.take(Item, library, "items", order.item)
    if not belongings.appraised(base):
        raise Refusal("not_appraised", say("{item} has to be appraised first.", item=term(base.name)))
    prefix_id, prefix = shelves.take(Prefix, library, "prefixes", order.prefix)
    made = recipes.prefixed(base, prefix, order.name)
    recipe = recipes.of_prefixed(base, prefix, belongings.in_shops(base))
    return (
        made,
        recipe,
        [
            *(() if owned else sources.left_out(state, "items", base_id, base)),
            *sources.left_out(state, "prefixes", prefix_id, prefix),
            *_prefix_objections(state, unit, base, prefix, made),
        ],
    )


def plan(state: State, unit: Unit, order: Craft, library: Library) -> Job:
    made, recipe, objections = _design(state, unit, order, library)
    lines, rest = [], unit
    for part in recipe.parts:
        used = [held for held in (*rest.inventory, *rest.equipment) if part.is_met_by(state.items[held])][: part.count]
        for held in used:
            rest = belongings.without(rest, held)
        lines.append(Line(part, len(used)))
    cost = recipe.fee + sum(line.cost for line in lines)
    after = belongings.receive(state.with_unit(replace(rest, gold=capped(unit.gold - cost))), unit.id, made, equip=True)
    objections += in_a_fight(state)
    objections += belongings.above_rank(made, highest_rank(state, unit, made))
    for line in lines:
        if line.missing:
            objections.append(Illegal("missing_part", say("{item} cannot be bought.", item=term(line.part.name))))
    objections += belongings.too_dear(cost, unit.gold)
    if len(after.units[unit.id].inventory) > len(unit.inventory):
        objections += belongings.overloaded(after, after.units[unit.id])
    return Job(made, tuple(lines), recipe.fee, after, tuple(objections))


def unlicensed(state: State, gm: bool) -> Iterator[Illegal]:
    if not (gm or state.session.crafting):
        yield Illegal("crafting", say("Crafting needs the GM’s leave."))
