"""The GM calls for Exhaustion Rolls."""

from typing import Annotated

from pydantic import Field

from engine.core import limits
from engine.core.events import EVERYONE, Event
from engine.core.reading import Count, Document, Id, Many, one_of
from engine.core.ruleset import Context
from engine.core.words import say
from engine.rulesets.log_horizon.campaign.members import party_members
from engine.rulesets.log_horizon.campaign.play.exhaustion import TITLES
from engine.rulesets.log_horizon.campaign.session import tell_adjustment, with_the_floor
from engine.rulesets.log_horizon.model.formulas import Amount
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.steps import Exhaustion, ExhaustionRoll
from engine.rulesets.log_horizon.model.tables import exhaustion
from engine.rulesets.log_horizon.rules.resolution.expeditions import rolled_for
from engine.rulesets.log_horizon.rules.resolution.flow import finish
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.triggers import happen


class Exhaust(Document):
    """Each character rolls at its own rank, unless `rank` is given."""

    table: Annotated[str, one_of(*exhaustion.KINDS)]
    units: Annotated[Many[Id], Field(max_length=limits.UNITS)] = ()
    modifier: Amount = Amount()
    rank: Count | None = None


def exhaust(state: State, command: Exhaust, context: Context) -> State:
    context.actor.must_be_gm()
    state = with_the_floor(state)
    game, counter = Game(state, context), state.session.exhaustion_counter
    aside = say("Exhaustion Counter {count}", count=counter) if counter else ""
    members = party_members(state, command.units)
    game.context.log(Event("exhaustion", TITLES[command.table], EVERYONE, "title", aside=aside))
    tell_adjustment(context, command.modifier)
    rolls = []
    for member in members:
        faces, bonus = rolled_for(game, member, "exhaustion", command.table, command.modifier.dice)
        rank = member.rank if command.rank is None else command.rank
        rolls.append(ExhaustionRoll(member.id, rank, faces, bonus + counter + command.modifier.flat))
    for roll in rolls if game.awaits("Rolls Exhaustion") else ():
        total = sum(roll.faces) + roll.added
        context.log(Event("exhaustion_roll", game.unit(roll.unit).named, EVERYONE, "row", roll.faces, total))
        happen(game, "Rolls Exhaustion", roll.unit, "", (command.table,), total)
    game.then(Exhaustion(command.table, tuple(rolls)))
    return finish(game)
