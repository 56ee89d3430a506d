"""The tick boxes of an aiming card: riders, Action skills, tags, and what a basic action is about."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from engine.core.words import Wording, say, series, term
from engine.rulesets.log_horizon.model.actions import Action
from engine.rulesets.log_horizon.model.conditions import Rider
from engine.rulesets.log_horizon.model.effects import every_effect
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.vocabulary import ELEMENTS, WEAPON_TYPES
from engine.rulesets.log_horizon.model.wording import lines, riders
from engine.rulesets.log_horizon.model.wording.effects import in_a_line
from engine.rulesets.log_horizon.rules.queries.basic_actions import other_styles, unappraised
from engine.rulesets.log_horizon.rules.queries.costs import required_riders
from engine.rulesets.log_horizon.rules.queries.declaration import inheritable, objections_to_company
from engine.rulesets.log_horizon.rules.queries.duration import crowded_out, to_end
from engine.rulesets.log_horizon.rules.queries.equipment import on_the_ground, rearranged
from engine.rulesets.log_horizon.rules.queries.moot import moot_riders
from engine.rulesets.log_horizon.rules.queries.targeting import Aim
from engine.rulesets.log_horizon.rules.queries.usable import usables
from engine.rulesets.log_horizon.views.table.drafts import Draft, toggled
from engine.rulesets.log_horizon.views.table.offers import summary
from engine.rulesets.log_horizon.views.table.spending import spending
from engine.ui.buttons import Toggle


def _rider_label(rider: Rider) -> Wording:
    return riders.rider(rider) if rider.name == "Choice" else say("Pay {rider}", rider=riders.rider(rider))


def _gains(skill: Skill, rider: Rider) -> Wording:
    bought = (effect for effect in every_effect(skill.effects) if effect.when.rewards(rider))
    return in_a_line(bought)


def toggles(draft: Draft, aim: Aim, action: Action) -> Iterator[Toggle]:
    skill, orders = action.skill, draft.orders
    if action.quiet:
        return
    left_out = (*required_riders(skill), *moot_riders(draft.state, action, skill.optional_riders))
    for rider in (rider for rider in skill.optional_riders if rider not in left_out):
        change = draft.changed(pay=toggled(action.paid, str(rider)))
        yield Toggle(_rider_label(rider), str(rider) in action.paid, change, _gains(skill, rider))
    yield from spending(draft, action)
    yield from _accompanying(draft, action)
    for field, group in (("element", ELEMENTS), ("weapon", WEAPON_TYPES)):
        rivals = [tag for tag in inheritable(aim.scope, skill) if tag in group]
        for tag in rivals if len(rivals) > 1 and skill.is_attack else ():
            yield Toggle(lines.word(tag), tag in action.tags, draft.changed(**{field: tag}), sole=True)
    crowded = crowded_out(aim.scope, action)
    for upkeep in crowded:
        ends, bearer = upkeep == to_end(crowded, (orders.ending,)), draft.state.units.get(upkeep.cast_on)
        whose = bearer.named if bearer and draft.knowledge.sees(bearer.id) else ""
        yield Toggle(
            say("End {source}", source=term(upkeep.source)),
            ends,
            draft.changed(ending=upkeep.written),
            whose,
            sole=True,
        )
    if draft.usable.basic:
        yield from _named(draft, action)


def _accompanying(draft: Draft, action: Action) -> Iterator[Toggle]:
    along = draft.orders.along or ()
    for usable in usables(draft.state, draft.unit):
        if usable.skill.timing == "Action" and action.timing not in ("Action", ""):
            fits = not next(objections_to_company(draft.state, replace(action, along=(usable.id,))), None)
            if fits or usable.id in along:
                change = draft.changed(along=toggled(along, usable.id))
                yield Toggle(usable.name, usable.id in along, change, summary(usable.skill))
            for rider in usable.skill.optional_riders if usable.id in along else ():
                label = series(usable.name, _rider_label(rider), separator=": ")
                change = draft.changed(along_pay=toggled(action.along_pay, rider.label))
                yield Toggle(label, rider.label in action.along_pay, change, _gains(usable.skill, rider))


def _named(draft: Draft, action: Action) -> Iterator[Toggle]:
    state, unit = draft.state, draft.unit
    match action.id:
        case "change_style":
            for style in other_styles(state, unit):
                yield Toggle(
                    term(state.skills[style].name), style in action.names, draft.changed(style=style), sole=True
                )
        case "hand_over" | "item_appraisal":
            for item in dict.fromkeys(unit.inventory) if action.id == "hand_over" else unappraised(state, unit):
                yield Toggle(term(state.items[item].name), item in action.names, draft.changed(items=[item]))
        case "change_equipment":
            yield from _outfit(draft, action)


def _without(items: tuple[str, ...], item: str) -> list[str]:
    return [*items[: items.index(item)], *items[items.index(item) + 1 :]]


def _outfit(draft: Draft, action: Action) -> Iterator[Toggle]:
    state, worn = draft.state, action.names
    names = {item_id: term(item.name) for item_id, item in state.items.items()}
    stowed = rearranged(draft.unit, action).inventory
    weapons = [item for item in worn if state.items[item].is_weapon]
    for item in worn:
        aside = say("in hand") if state.items[item].slot == "hand" else say("equipped")
        aside = say("main weapon") if len(set(weapons)) > 1 and item == weapons[0] else aside
        yield Toggle(names[item], True, draft.changed(items=_without(worn, item)), aside)
    for item in dict.fromkeys(stowed):
        if state.items[item].slot:
            yield Toggle(names[item], False, draft.changed(items=[*worn, item]), say("in the inventory"))
    if len(set(weapons)) > 1:
        change = draft.changed(items=[weapons[1], *_without(worn, weapons[1])])
        yield Toggle(say("Make {item} the main weapon", item=names[weapons[1]]), False, change)
    for item in action.dropped:
        yield Toggle(say("Drop {item}", item=names[item]), True, draft.changed(drop=_without(action.dropped, item)))
    for item in dict.fromkeys(stowed):
        yield Toggle(say("Drop {item}", item=names[item]), False, draft.changed(drop=[*action.dropped, item]))
    for item in action.picked_up:
        change = draft.changed(pick_up=_without(action.picked_up, item), items=None, drop=[])
        yield Toggle(say("Pick up {item}", item=names[item]), True, change)
    for item in Counter(on_the_ground(state, draft.unit)) - Counter(action.picked_up):
        yield Toggle(say("Pick up {item}", item=names[item]), False, draft.changed(pick_up=[*action.picked_up, item]))
