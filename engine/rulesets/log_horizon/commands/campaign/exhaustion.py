"""The GM calls for Exhaustion Rolls."""

from typing import Annotated

from pydantic import Field

from engine.core import limits
from engine.core.events import EVERYONE, Event
from engine.core.reading import Count, Document, Id, Many, Number, one_of
from engine.core.ruleset import Context
from engine.core.words import say, series
from engine.rulesets.log_horizon.campaign.goods import loot
from engine.rulesets.log_horizon.campaign.members import party_members
from engine.rulesets.log_horizon.campaign.play.exhaustion import TITLES, outcome, suffer
from engine.rulesets.log_horizon.campaign.session import must_be_at_rest
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.tables import exhaustion
from engine.rulesets.log_horizon.rules.resolution.flow import finish
from engine.rulesets.log_horizon.rules.resolution.game import Game


class Exhaust(Document):
    """Each character rolls at its own rank, unless `rank` is given."""

    table: Annotated[str, one_of(*exhaustion.KINDS)]
    units: Annotated[Many[Id], Field(max_length=limits.UNITS)] = ()
    modifier: Number = 0
    rank: Count | None = None


def exhaust(state: State, command: Exhaust, context: Context) -> State:
    context.actor.must_be_gm()
    must_be_at_rest(state)
    game, counter = Game(state, context), state.session.exhaustion_counter
    aside = say("Exhaustion Counter {count}", count=counter) if counter else ""
    members = party_members(state, command.units)
    game.context.log(Event("exhaustion", TITLES[command.table], EVERYONE, "title", aside=aside))
    suffered = {}
    for member in members:
        bonus = loot.roll_bonus(state, member, "exhaustion_roll")
        faces, added = context.dice.roll(max(1, 1 + bonus.dice)), bonus.flat + counter + command.modifier
        rank = member.rank if command.rank is None else command.rank
        losses, words = outcome(context.library, command.table, rank, sum(faces) + added)
        value = f"{added:+} = {sum(faces) + added}" if added else ""
        game.context.log(Event("exhausted", series(member.named, words, separator=": "), EVERYONE, "row", faces, value))
        suffered[member.id] = losses
    # After all the rolls, so that they stay on one card of the log.
    for unit, losses in suffered.items():
        suffer(game, unit, losses)
    return finish(game)
