"""Making prefixed and named items. What the character carries is used first, and the rest is bought."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine.errors import Illegal, Refusal
from engine.reading import Document, Id, Label, read, spelling
from engine.ruleset import Context, Library, Query
from engine.rulesets.log_horizon.campaign import shelves
from engine.rulesets.log_horizon.campaign.common import (
    announce,
    capped,
    confirm,
    gold,
    in_a_fight,
    own_character,
    sheet,
)
from engine.rulesets.log_horizon.campaign.goods import belongings, recipes, shop
from engine.rulesets.log_horizon.combat.passives import prefix_works
from engine.rulesets.log_horizon.model.items import Item, Prefix
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.model.vocabulary import keys
from engine.view import Sheet
from engine.words import say, series, term


class Craft(Document):
    """With a prefix, `item` is the base item: one that is carried, or of the library. Without, it is a named item."""

    unit: Id
    item: Id
    prefix: Label = ""
    name: Label = ""


class CraftQuery(Document):
    unit: Id
    named: bool = False
    item: Label = ""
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


def _fits(prefix: Prefix, base: Item) -> bool:
    return not prefix.fits or not keys(prefix.fits).isdisjoint(keys((*base.tags, base.slot)))


def _prefix_objections(state: State, unit: Unit, base: Item, prefix: Prefix, made: Item) -> Iterator[Refusal]:
    if belongings.is_magic(base):
        yield Illegal("already_magic", say("{item} is a magic item already.", item=term(base.name)))
    if not _fits(prefix, base):
        tags = series(*map(term, prefix.fits))
        yield Illegal("prefix_tags", say("{prefix} fits only: {tags}.", prefix=term(prefix.name), tags=tags))
    if not prefix_works(state.reading, unit, made):
        reason = say("A prefix on an item of rank {rank} no longer works for {unit}.", rank=base.rank, unit=unit.named)
        yield Illegal("prefix_rank", reason)


def _design(state: State, unit: Unit, order: Craft, library: Library) -> tuple[Item, recipes.Recipe, list[Refusal]]:
    if not order.prefix:
        _, item = shelves.take(Item, library, "items", order.item)
        return item.but(tags=tuple(dict.fromkeys((*item.tags, "Soulbound")))), recipes.of_named(item, library), []
    owned = spelling((*unit.inventory, *unit.equipment), order.item)
    base = state.items[owned] if owned else shelves.take(Item, library, "items", order.item)[1]
    if not belongings.appraised(base):
        raise Refusal("not_appraised", say("{item} has to be appraised first.", item=term(base.name)))
    _, prefix = shelves.take(Prefix, library, "prefixes", order.prefix)
    made = recipes.prefixed(base, prefix, order.name)
    recipe = recipes.of_prefixed(base, prefix, belongings.in_shops(base))
    return made, recipe, list(_prefix_objections(state, unit, base, prefix, made))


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
    objections += belongings.above_rank(made, unit.rank)
    for line in lines:
        if line.missing:
            objections.append(Illegal("missing_part", say("{item} cannot be bought.", item=term(line.part.name))))
    objections += belongings.too_dear(cost, unit.gold)
    if len(after.units[unit.id].inventory) > len(unit.inventory):
        objections += belongings.overloaded(after, after.units[unit.id])
    return Job(made, tuple(lines), recipe.fee, after, tuple(objections))


def _unlicensed(state: State, gm: bool) -> Iterator[Illegal]:
    if not (gm or state.session.crafting):
        yield Illegal("crafting", say("Crafting needs the GM’s leave."))


def craft(state: State, order: Craft, context: Context) -> State:
    unit = own_character(state, context.actor, order.unit)
    job = plan(state, unit, order, context.library)
    context.uphold((*job.objections, *_unlicensed(state, context.actor.gm)))
    words = say("{unit} has {item} made.", unit=unit.named, item=term(job.result.name))
    announce(context, "crafted", words, gold(-job.cost))
    return shop.settled(job.after, unit.id, context)


def _bases(state: State, unit: Unit, query: Query) -> dict[str, Item]:
    own = {held: state.items[held] for held in (*unit.equipment, *unit.inventory)}
    wares = dict(shop.stock(query, "", "", unit.rank, magic=False))
    usable = (own | wares | own).items()
    return {
        key: item for key, item in usable if item.slot and belongings.appraised(item) and not belongings.is_magic(item)
    }


def dialog(state: State, query: Query) -> Sheet:
    asked = read(CraftQuery, query.draft)
    unit = own_character(state, query.viewer, asked.unit)
    prefixes: dict[str, Prefix] = {}
    if asked.named:
        listed = shelves.shelf(query.library, "items").items()
        named = shelves.readable(Item, (entry for entry in listed if entry[1].get("recipe")))
        items = {key: item for key, item in named.items() if belongings.appraised(item)}
    else:
        items = _bases(state, unit, query)
    chosen = asked.item if asked.item in items else next(iter(items), "")
    if chosen and not asked.named:
        every = shelves.readable(Prefix, shelves.shelf(query.library, "prefixes").items())
        prefixes = {key: prefix for key, prefix in every.items() if _fits(prefix, items[chosen])}
    prefix = asked.prefix if asked.prefix in prefixes else next(iter(prefixes), "")
    data: dict[str, object] = {"asked": asked, "gold": unit.gold, "choices": items, "prefixes": prefixes}
    data |= {"item": chosen, "prefix": prefix, "job": None, "problem": None}
    if chosen and (prefix or asked.named):
        usual = recipes.usual_name(*map(query.translate, (prefixes[prefix].name, items[chosen].name))) if prefix else ""
        order = Craft(unit=unit.id, item=chosen, prefix=prefix, name=asked.name or usual)
        try:
            job = plan(state, unit, order, query.library)
        except Refusal as refusal:
            data["problem"] = refusal.reason
        else:
            objections = (*job.objections, *_unlicensed(state, query.viewer.gm))
            data["job"] = {"ware": shop.Ware(job.result), "lines": job.lines, "fee": job.fee, "cost": job.cost}
            data["warnings"] = [objection.reason for objection in objections]
            data["button"] = confirm(say("Craft it"), {"do": "craft"} | order.model_dump(), objections, query.viewer)
    return sheet(say("Crafting for {unit}", unit=unit.name), "crafting", data)
