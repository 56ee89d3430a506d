"""What goes into a magic item. A recipe reads "Axe + Tusk [Core Material] + Magic Catalyst 2 x2 + Fee (40 G)"."""

import re
from dataclasses import dataclass

from engine.core import limits
from engine.core.errors import Refusal
from engine.core.reading import fold, tidy
from engine.core.ruleset import Library
from engine.core.shipped import ours, unmarked
from engine.core.words import say
from engine.rulesets.log_horizon.campaign import shelves
from engine.rulesets.log_horizon.campaign.goods import belongings
from engine.rulesets.log_horizon.model.items import Item, Prefix, with_prefix
from engine.rulesets.log_horizon.model.seals import seal
from engine.rulesets.log_horizon.model.tables.treasure import catalyst_price

MOST_OF_A_PART = 99
_MOST_NAMESAKES = 24
_FEES = ("construction", "constructioncost", "fee", "製作費", "制作費")
_PRICE = re.compile(r"(?i)\(? ?([0-9][0-9,]{0,8}) ?G\b ?\)?")
_COUNT = re.compile(r"(?i)(?:(?<![a-z])x|[×*]) ?([0-9]{1,6})$")
_TAG = re.compile(r"\[([^\]]*)\]")
# A comma inside a number, as in 1,200 G, parts nothing.
_BETWEEN_PARTS = re.compile(r"[+、;]|,(?![0-9]{3}\b)")


@dataclass(frozen=True, slots=True)
class Part:
    """With no price it cannot be bought, and has to be found."""

    name: str
    count: int = 1
    price: int | None = None
    catalyst: int = 0

    def is_met_by(self, item: Item) -> bool:
        if self.catalyst:
            return belongings.catalyst_rank(*item.tags, item.name) == self.catalyst
        return fold(item.name) == fold(self.name)


@dataclass(frozen=True, slots=True)
class Recipe:
    parts: tuple[Part, ...]
    fee: int


def _catalysts(rank: int, count: int, price: int | None = None) -> Part:
    return Part(belongings.catalyst(rank).name, count, price or catalyst_price(rank), rank)


def _shop_price(library: Library, name: str) -> int | None:
    found = shelves.readable(Item, shelves.matching(shelves.shelf(library, "items"), name)[:_MOST_NAMESAKES])
    same = (item for item in found.values() if fold(item.name) == fold(name))
    return next((item.price for item in same if belongings.in_shops(item) and not belongings.is_magic(item)), None)


def _part(text: str, library: Library) -> Part:
    counted, priced = _COUNT.search(text), _PRICE.search(_COUNT.sub("", text))
    count = min(int(counted[1]), MOST_OF_A_PART) if counted else 1
    price = int(priced[1].replace(",", "")) if priced else None
    rest = _PRICE.sub("", _COUNT.sub("", text))
    if rank := belongings.catalyst_rank(rest):
        return _catalysts(rank, count, price)
    name = _TAG.sub("", rest).strip(" :")
    if belongings.is_core_material(tuple(_TAG.findall(rest))):
        return Part(name, count)
    return Part(name, count, _shop_price(library, name) if price is None else price)


def of_named(item: Item, library: Library) -> Recipe:
    """A recipe that states no Construction cost has that of a prefixed item: the price of its catalysts."""
    texts = [text.strip() for text in _BETWEEN_PARTS.split(tidy(item.recipe)) if text.strip()]
    if not texts:
        raise Refusal("no_recipe", say("That item has no recipe."))
    parts = [_part(text, library) for text in texts[:20]]
    fees = [part.price or 0 for part in parts if fold(part.name) in _FEES]
    usual = sum((part.price or 0) * part.count for part in parts if part.catalyst)
    return Recipe(tuple(part for part in parts if fold(part.name) not in _FEES), sum(fees) if fees else usual)


def of_prefixed(base: Item, prefix: Prefix, buyable: bool = True) -> Recipe:
    catalysts = _catalysts(max(base.rank, 1), min(prefix.grade, MOST_OF_A_PART))
    if catalysts.price is None:
        reason = say("The rules price no Magic Catalyst of rank {rank}. The GM makes this item.", rank=base.rank)
        raise Refusal("no_price", reason)
    return Recipe((Part(base.name, 1, base.price if buyable else None), catalysts), catalysts.price * catalysts.count)


def _usual_name(prefix: str, base: str) -> str:
    """No catalogue has the whole, so each English part is marked to be looked up by itself."""
    parts = f"{prefix} " if unmarked(prefix).isascii() else prefix, base
    name = "".join(ours(part) if part.isascii() else part for part in parts)
    return name if len(name) <= limits.NAME_LENGTH else unmarked(name)[: limits.NAME_LENGTH]


def prefixed(base: Item, prefix: Prefix, name: str) -> Item:
    """Its price is all that went into it. If its rules were read from text, a later release can read them again."""
    joined = with_prefix(base, prefix)
    made = joined.but(
        name=name or _usual_name(prefix.name, base.name),
        tags=tuple(dict.fromkeys((*joined.tags, f"M{prefix.grade}")))[:64],
        price=min(base.price + 2 * of_prefixed(base, prefix).fee, limits.NUMBER),
        source="",
        origin=None,
    )
    parts = [prefix, base] if base.source or base.effects or base.action else [prefix]
    if any(part.edited or not part.source for part in parts):
        return made.but(edited=True)
    origins = [part.origin for part in parts if part.origin]
    if len(origins) < len(parts):
        return made
    oldest = min(origins, key=lambda origin: origin.edition)
    return made.but(origin=oldest.but(block=base.origin.block if base.origin else {}, seal=seal(made)))
