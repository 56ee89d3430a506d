"""Making prefixed and named items. What the character carries is used first, and the rest is bought."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine.core import limits
from engine.core.errors import Illegal, Refusal
from engine.core.reading import Document, Id, Json, Label, read, spelling
from engine.core.ruleset import Context, Library, Query
from engine.core.words import say, series, term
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
from engine.rulesets.log_horizon.campaign.goods import belongings, finds, recipes, shop
from engine.rulesets.log_horizon.model.items import Item, Prefix
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.model.vocabulary import keys
from engine.rulesets.log_horizon.rules.queries.passives import prefix_works
from engine.ui.buttons import Button, act
from engine.ui.cards import Sheet


class Craft(Document):
    """With a prefix, `item` is the base item: one that is carried, or of the library. Without, it is a named item."""

    unit: Id
    item: Id
    prefix: Label = ""
    name: Label = ""


class CraftQuery(Document):
    """With no `unit`, the GM makes a prefixed item as a Prize."""

    unit: Label = ""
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
    if not prefix_works(state.reading, unit.rank, made):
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


def _bases(state: State, unit: Unit | None, query: Query) -> dict[str, Item]:
    own = {held: state.items[held] for held in (*unit.equipment, *unit.inventory)} if unit else {}
    wares = dict(shop.stock(query, "", "", unit.rank if unit else limits.NUMBER, magic=False))
    usable = (own | wares | own).items()
    return {
        key: item for key, item in usable if item.slot and belongings.appraised(item) and not belongings.is_magic(item)
    }


def _named_items(library: Library) -> dict[str, Item]:
    listed = (entry for entry in shelves.shelf(library, "items").items() if entry[1].get("recipe"))
    return {key: item for key, item in shelves.readable(Item, listed).items() if belongings.appraised(item)}


def _quote(state: State, unit: Unit, order: Craft, query: Query) -> Json:
    job = plan(state, unit, order, query.library)
    objections = (*job.objections, *_unlicensed(state, query.viewer.gm))
    return {
        "ware": shop.Ware(job.result),
        "bill": {"lines": job.lines, "fee": job.fee, "cost": job.cost, "gold": unit.gold},
        "warnings": [objection.reason for objection in objections],
        "button": confirm(say("Craft it"), {"do": "craft"} | order.model_dump(), objections, query.viewer),
    }


def _prize(state: State, made: Item, item: str, prefix: str) -> Json:
    detail = say("Prizes: {count}", count=finds.prizes_in(state, made))
    command = act(do="add_prize", item=item, prefix=prefix, name=made.name)
    return {"ware": shop.Ware(made), "button": Button(say("As a Prize"), command, detail, primary=True)}


def dialog(state: State, query: Query) -> Sheet:
    asked = read(CraftQuery, query.draft)
    if not asked.unit:
        query.viewer.must_be_gm()
    unit = own_character(state, query.viewer, asked.unit) if asked.unit else None
    items = _named_items(query.library) if asked.named else _bases(state, unit, query)
    item = asked.item if asked.item in items else next(iter(items), "")
    every = shelves.readable(Prefix, shelves.shelf(query.library, "prefixes").items())
    prefixes = {key: prefix for key, prefix in every.items() if item and not asked.named and _fits(prefix, items[item])}
    prefix = asked.prefix if asked.prefix in prefixes else next(iter(prefixes), "")
    usual = recipes.usual_name(*map(query.translate, (prefixes[prefix].name, items[item].name))) if prefix else ""
    data: Json = {"asked": asked, "choices": items, "prefixes": prefixes, "item": item, "prefix": prefix}
    data |= {"ware": None, "bill": None, "warnings": (), "problem": None}
    try:
        if unit and item and (prefix or asked.named):
            data |= _quote(state, unit, Craft(unit=unit.id, item=item, prefix=prefix, name=asked.name or usual), query)
        elif prefix:
            data |= _prize(state, recipes.prefixed(items[item], prefixes[prefix], asked.name or usual), item, prefix)
    except Refusal as refusal:
        data["problem"] = refusal.reason
    return sheet(say("Crafting for {unit}", unit=unit.name) if unit else say("Prefixed item"), "crafting", data)
