"""The crafting dialog."""

from engine.core import limits
from engine.core.errors import Refusal
from engine.core.reading import Document, Json, Label, read
from engine.core.ruleset import Library, Query
from engine.core.words import say
from engine.rulesets.log_horizon.campaign import shelves, sources
from engine.rulesets.log_horizon.campaign.goods import belongings, loot, recipes
from engine.rulesets.log_horizon.campaign.goods.crafting import Craft, fits, plan, unlicensed
from engine.rulesets.log_horizon.campaign.members import own_character
from engine.rulesets.log_horizon.model.items import Item, Prefix
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.views.campaign import shop
from engine.rulesets.log_horizon.views.campaign.parts import confirm, sheet
from engine.ui.buttons import Button, act
from engine.ui.cards import Sheet


class CraftQuery(Document):
    """With no `unit`, the GM makes a prefixed item as a Prize."""

    unit: Label = ""
    named: bool = False
    item: Label = ""
    prefix: Label = ""
    name: Label = ""


def _bases(state: State, unit: Unit | None, query: Query) -> dict[str, Item]:
    own = {held: state.items[held] for held in (*unit.equipment, *unit.inventory)} if unit else {}
    wares = dict(shop.stock(state, query, "", "", unit.rank if unit else limits.NUMBER, magic=False))
    usable = (own | wares | own).items()
    return {
        key: item for key, item in usable if item.slot and belongings.appraised(item) and not belongings.is_magic(item)
    }


def _named_items(state: State, library: Library) -> dict[str, Item]:
    listed = (entry for entry in sources.offered(state, library, "items").items() if entry[1].get("recipe"))
    return {key: item for key, item in shelves.readable(Item, listed).items() if belongings.appraised(item)}


def _quote(state: State, unit: Unit, order: Craft, query: Query) -> Json:
    job = plan(state, unit, order, query.library)
    objections = (*job.objections, *unlicensed(state, query.viewer.gm))
    return {
        "ware": shop.Ware(job.result),
        "bill": {"lines": job.lines, "fee": job.fee, "cost": job.cost, "gold": unit.gold},
        "warnings": [objection.reason for objection in objections],
        "button": confirm(say("Craft it"), {"do": "craft"} | order.model_dump(), objections, query.viewer),
    }


def _prize(state: State, made: Item, item: str, prefix: str) -> Json:
    detail = say("Prizes: {count}", count=loot.prizes_in(state, made))
    command = act(do="add_prize", item=item, prefix=prefix, name=made.name)
    saving = act(do="save_cue", command="add_prize", item=item, prefix=prefix, name=made.name)
    return {
        "ware": shop.Ware(made),
        "button": Button(say("As a Prize"), command, detail, primary=True),
        "saving": saving,
    }


def dialog(state: State, query: Query) -> Sheet:
    asked = read(CraftQuery, query.draft)
    if not asked.unit:
        query.viewer.must_be_gm()
    unit = own_character(state, query.viewer, asked.unit) if asked.unit else None
    items = _named_items(state, query.library) if asked.named else _bases(state, unit, query)
    item = asked.item if asked.item in items else next(iter(items), "")
    every = shelves.readable(Prefix, sources.offered(state, query.library, "prefixes").items())
    prefixes = {key: prefix for key, prefix in every.items() if item and not asked.named and fits(prefix, items[item])}
    prefix = asked.prefix if asked.prefix in prefixes else next(iter(prefixes), "")
    data: Json = {"asked": asked, "choices": items, "prefixes": prefixes, "item": item, "prefix": prefix}
    shortage = sources.shortage(state, query.library, *(["items"] if asked.named or not items else ["prefixes"]))
    data |= {"ware": None, "bill": None, "warnings": (), "problem": shortage, "source_of": sources.source_of}
    try:
        if unit and item and (prefix or asked.named):
            data |= _quote(state, unit, Craft(unit=unit.id, item=item, prefix=prefix, name=asked.name), query)
        elif prefix:
            data |= _prize(state, recipes.prefixed(items[item], prefixes[prefix], asked.name), item, prefix)
    except Refusal as refusal:
        data["problem"] = refusal.reason
    return sheet(say("Crafting for {unit}", unit=unit.name) if unit else say("Prefixed item"), "crafting", data)
