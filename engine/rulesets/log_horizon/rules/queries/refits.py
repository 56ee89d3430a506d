"""Equipment as an effect rewrites it."""

from operator import attrgetter

from engine.rulesets.log_horizon.model.effects import Refit
from engine.rulesets.log_horizon.model.items import Item
from engine.rulesets.log_horizon.model.vocabulary import keys
from engine.rulesets.log_horizon.rules.queries.hands import words_of
from engine.rulesets.log_horizon.rules.queries.values import Values

_NUMBERS = ("attack", "magic", "range", "physical_defense", "magic_defense")


def refitted(items: list[Item], refit: Refit, giver: Values, source: str) -> list[Item]:
    wanted = keys(source if word.casefold() == "this item" else word for word in refit.refit)
    among = items
    if refit.from_inventory and giver.unit:
        # Where its Attack is replaced, only its range makes one better than another.
        merit = attrgetter("range" if refit.set and refit.attack is not None else "attack")
        among = sorted((giver.state.items[one] for one in giver.unit.inventory), key=merit, reverse=True)
    fitting = (place for place, item in enumerate(among) if not wanted.isdisjoint(words_of(item)))
    if refit.least_rank is not None and giver.unit:
        least, most = giver.number(refit.least_rank), giver.unit.rank
        fitting = (place for place in fitting if least <= among[place].rank <= most)
    place = next(fitting, None)
    if place is None:
        return items
    item = among[place]
    changes = {name: giver.number(by) for name in _NUMBERS if (by := getattr(refit, name)) is not None}
    numbers = {name: max(0, by if refit.set else by + getattr(item, name)) for name, by in changes.items()}
    made = item.but(tags=tuple(dict.fromkeys((*item.tags, *refit.item_tags))), **numbers)
    if refit.from_inventory:
        return [made, *items]
    before, after = items[:place], items[place + 1 :]
    return [made, *before, *after] if refit.wield else [*before, made, *after]
