"""The ways in which an action can be aimed: at whom, or where."""

from collections.abc import Iterator
from itertools import combinations

from engine.board import DIRECTIONS, Square, wide
from engine.core.reading import Json
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.basic_actions import other_styles, unappraised
from engine.rulesets.log_horizon.rules.queries.costs import amounts_offered, choosable, payable_items, required_riders
from engine.rulesets.log_horizon.rules.queries.declaration import declared_move, opening_orders
from engine.rulesets.log_horizon.rules.queries.equipment import on_the_ground
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.rulesets.log_horizon.rules.queries.targeting import Aim, aims_at_the_ground
from engine.rulesets.log_horizon.rules.queries.usable import Usable


def aims(aim: Aim) -> Iterator[Json]:
    """Each as the fields of `Orders` that say it. `declare` has the last word on them."""
    if course := declared_move(aim.scope, aim):
        yield from ({"square": str(square)} for square in course.ends(course.reachable()))
        yield from ({},) if course.effect.aim_after else ()
    elif aim.target.kind == "Self" or aim.action.skill.searches:
        yield {}
    elif aim.target.kind == "Line":
        yield from ({"direction": way} for way in DIRECTIONS if _strikes_anyone(aim, aim.area(None, way)))
    elif aim.target.is_area:
        centres = wide(aim.state.board, aim.origin, aim.range + aim.approach)
        yield from ({"square": str(at)} for at in centres if _strikes_anyone(aim, aim.area(at, None)))
    else:
        known = [blow.written for blow in aim.everything() if aim.knows(blow) and not any(aim.objections_to(blow))]
        for count in range(1, min(aim.size, len(known)) + 1):
            yield from ({"targets": list(some)} for some in combinations(known, count))


def _strikes_anyone(aim: Aim, area: tuple[Square, ...]) -> bool:
    return aims_at_the_ground(aim.action.skill) or any(
        unit.at in area and aim.knowledge.sees(unit.id) for unit in aim.state.units.values()
    )


def with_options(state: State, unit: Unit, usable: Usable, aimed: Json) -> Iterator[Json]:
    """As it is, with each rider that can be paid, and about each item or Style that it could be about."""
    match (usable.variant_of or usable.id) if usable.basic else "":
        case "change_style":
            yield from (aimed | {"style": style} for style in other_styles(state, unit))
        case "hand_over":
            yield from (aimed | {"items": [item]} for item in dict.fromkeys(unit.inventory))
        case "item_appraisal":
            yield from (aimed | {"items": [item]} for item in unappraised(state, unit))
        case "change_equipment":
            yield from (aimed | change for change in _outfits(state, unit))
        case _:
            owed = list(opening_orders(state, unit, usable).pay)
            yield aimed | {"pay": owed} if owed else aimed
            free = (str(rider) for rider in usable.skill.optional_riders if rider not in required_riders(usable.skill))
            yield from (aimed | {"pay": [*owed, rider]} for rider in free if rider not in owed)
            yield from (aimed | {"pay": owed} | more for more in _spendings(state, unit, usable))


def _spendings(state: State, unit: Unit, usable: Usable) -> Iterator[Json]:
    """Each other amount, item and word that could be chosen."""
    skill = usable.skill
    if not skill.leaves_a_choice:
        return
    yield from ({"spend": amount} for amount in amounts_offered(Scope(state, unit, rank=usable.rank), skill)[1:])
    yield from ({"pay": [f"Choice: {word}"]} for word in choosable(state, unit, skill)[1:])
    for price in skill.cost.prices:
        if price.resource == "Item":
            yield from ({"items": [item]} for item in list(dict.fromkeys(payable_items(state, unit, skill, price)))[1:])


def _outfits(state: State, unit: Unit) -> Iterator[Json]:
    """One item put on, changed for the others of its slot, taken off or picked up."""
    worn = list(unit.equipment)
    for item in dict.fromkeys(unit.inventory):
        if slot := state.items[item].slot:
            yield {"items": [*worn, item]}
            if len(others := [other for other in worn if state.items[other].slot != slot]) < len(worn):
                yield {"items": [*others, item]}
    yield from ({"items": worn[:place] + worn[place + 1 :]} for place in range(len(worn)))
    yield from ({"pick_up": [item]} for item in dict.fromkeys(on_the_ground(state, unit)))
