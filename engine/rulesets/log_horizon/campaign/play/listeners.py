"""What the campaign makes of the signals of a fight."""

from engine.core.events import EVERYONE, Event
from engine.core.ruleset import Context
from engine.core.words import say, term
from engine.rulesets.log_horizon.campaign.amounts import capped, gold
from engine.rulesets.log_horizon.campaign.goods import belongings, loot
from engine.rulesets.log_horizon.campaign.play.exhaustion import take_toll
from engine.rulesets.log_horizon.campaign.play.inquiries import GATHERING, on_topic, with_inquiry
from engine.rulesets.log_horizon.campaign.session import with_session
from engine.rulesets.log_horizon.model.actions import Action
from engine.rulesets.log_horizon.model.session import MOST_FOUND, PHASES
from engine.rulesets.log_horizon.model.signals import (
    CheckMade,
    DropTaken,
    Exhausted,
    FightEnded,
    SceneEnded,
    TreasureEarned,
)
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.steps import TreasureRoll
from engine.rulesets.log_horizon.model.tables import treasure
from engine.rulesets.log_horizon.model.vocabulary import key, keys
from engine.rulesets.log_horizon.rules.resolution.flow import finish
from engine.rulesets.log_horizon.rules.resolution.game import Game


def _after_fight(state: State) -> State:
    """A fight in the Middle Phase is one of its events. One that broke out in an Interlude began the next scene."""
    session = state.session
    if session.stage not in PHASES:
        return state
    events, scene = capped(session.events + (session.stage == "Middle")), capped(session.scene + session.interlude)
    return with_session(state, interlude=False, resting=False, events=events, scene=scene)


def _after_scene(state: State) -> State:
    return with_session(state, interlude=True, resting=False) if state.session.stage in PHASES else state


def _gathered(state: State, action: Action, context: Context) -> State:
    """Tell the table each finding that the check beat."""
    inquiry, roll = on_topic(state, action.skill.name), action.roll
    if inquiry is None or roll is None:
        return state
    reach = roll.total - state.reading.margin
    beaten = [found for found in inquiry.findings if not roll.fumble and (roll.critical or found.difficulty <= reach)]
    for found in beaten:
        context.log(Event("finding", say("Found out: {text}", text=found.text), EVERYONE, "result"))
    if not beaten and not inquiry.spoken:
        context.log(Event("finding", say("Nothing new comes to light."), EVERYONE, "result"))
    # The inquiry stays open with nothing left to find, or its closing would say so.
    left = tuple(found for found in inquiry.findings if found not in beaten)
    known = (*inquiry.found, *(found.text for found in beaten))[-MOST_FOUND:]
    return with_inquiry(state, inquiry.but(findings=left, found=known))


def _treasure(state: State, roll: TreasureRoll, context: Context) -> State:
    unit = state.units[roll.unit]
    row = min(treasure.LAST_ROW, treasure.index(sum(roll.faces), roll.rank, roll.modifier))
    context.log(Event("treasure_roll", loot.table_title(roll.table), EVERYONE, "row", roll.faces, row))
    if not roll.onto:
        return loot.with_treasure(state, context, roll.table, loot.treasure_value(row), roll.rank)
    for item_id in (*unit.inventory, *unit.equipment):
        if key(name := state.items[item_id].name) in keys(roll.onto):
            words = say("{item} is worth more.", item=term(name))
            context.log(Event("enriched", words, EVERYONE, "result", aside=gold(loot.treasure_value(row))))
            return belongings.enriched(state, unit, item_id, loot.treasure_value(row))
    return state


def _stolen(state: State, first: DropTaken, context: Context) -> State:
    """Rolls that come together and read the same row give it once. The table is left for when the unit falls."""
    unit = state.units[first.unit]
    others = [one for one in context.signals if isinstance(one, DropTaken) and one.unit == unit.id]
    context.signals[:] = [one for one in context.signals if one not in others]
    table = [drop for drop in unit.drops if not (drop.fixed or unit.summoned)]
    rows = [row for one in (first, *others) if table for row in loot.rows_for(table, one.roll)[:1]]
    items = [item for drop in table if drop in rows for item in loot.dropped(drop, context)]
    context.log(Event("found", loot.listed(items), EVERYONE, "result"))
    return loot.with_loot(state, items)


def heard(state: State, context: Context) -> State:
    """The state once the signals that the command has given so far are acted on."""
    while context.signals:
        match context.signals.pop(0):
            case FightEnded():
                state = _after_fight(state)
            case Exhausted(step):
                game = Game(state, context)
                take_toll(game, step)
                state = finish(game)
            case TreasureEarned(roll):
                state = _treasure(state, roll, context)
            case DropTaken() as taken:
                state = _stolen(state, taken, context)
            case SceneEnded():
                state = _after_scene(state)
            case CheckMade(action) if action.purpose == GATHERING:
                state = _gathered(state, action, context)
    return state
