"""Exhaustion Rolls, applied to the sheet."""

from typing import Annotated

from pydantic import Field

from engine.core import limits
from engine.core.events import EVERYONE, Event
from engine.core.reading import Count, Document, Id, Many, Number, one_of
from engine.core.ruleset import Context, Library, Query
from engine.core.words import Wording, say, series
from engine.rulesets.log_horizon.campaign import common
from engine.rulesets.log_horizon.campaign.goods import belongings, finds
from engine.rulesets.log_horizon.campaign.play import random_tables
from engine.rulesets.log_horizon.campaign.play.random_tables import Losses
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.statuses import Status
from engine.rulesets.log_horizon.model.tables import exhaustion
from engine.rulesets.log_horizon.rules.resolution.flow import finish
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.statuses import give
from engine.ui.cards import Sheet

TITLES: dict[str, Wording] = {
    exhaustion.STAMINA: say("Stamina Exhaustion"),
    exhaustion.ENERGY: say("Energy Exhaustion"),
    exhaustion.ITEM: say("Item Exhaustion"),
    exhaustion.MONEY: say("Money Exhaustion"),
}


class Exhaust(Document):
    """Each character rolls at its own rank, unless `rank` is given."""

    table: Annotated[str, one_of(*exhaustion.KINDS)]
    units: Annotated[Many[Id], Field(max_length=limits.UNITS)] = ()
    modifier: Number = 0
    rank: Count | None = None


def worded(losses: Losses) -> Wording:
    parts = (
        say("Fatigue {amount}", amount=losses.fatigue),
        say("Lose {amount} Fate", amount=losses.fate),
        say("Consumables lost: {amount}", amount=losses.items),
        say("Lose {amount} G", amount=losses.gold),
    )
    return (
        series(*(part for part, amount in zip(parts, losses, strict=True) if amount)) if any(losses) else say("No loss")
    )


def outcome(library: Library, kind: str, rank: int, total: int) -> tuple[Losses, Wording]:
    if exhaustion.row(total) and (own := random_tables.for_exhaustion(library, kind, rank)):
        row = random_tables.row_at(own, total)
        return row.losses, row.text
    amount = exhaustion.loss(kind, rank, total)
    if amount is None:
        return Losses(), say("Above rank 10 the GM names the loss, or writes a random table for it.")
    losses = Losses(*(amount if other == kind else 0 for other in exhaustion.KINDS))
    return losses, worded(losses)


def suffer(game: Game, unit_id: str, losses: Losses) -> None:
    """Nobody loses more than they have. The cheapest consumables go first."""
    unit, items = game.unit(unit_id), game.state.items
    consumables = (item for item in unit.inventory if "Consumable" in items[item].tags)
    lost = sorted(consumables, key=lambda item: items[item].price)[: losses.items]
    for item in lost:
        unit = belongings.without(unit, item)
    if lost:
        words = say("{unit} loses {items}.", unit=unit.named, items=finds.listed([items[item] for item in lost]))
        game.context.log(Event("lost", words, EVERYONE))
    game.change(
        unit_id, inventory=unit.inventory, fate=max(0, unit.fate - losses.fate), gold=max(0, unit.gold - losses.gold)
    )
    if losses.fatigue:
        give(game, unit_id, Status("Fatigue", losses.fatigue))


def exhaust(state: State, command: Exhaust, context: Context) -> State:
    context.actor.must_be_gm()
    common.must_be_at_rest(state)
    game, counter = Game(state, context), state.session.exhaustion_counter
    aside = say("Exhaustion Counter {count}", count=counter) if counter else ""
    members = common.party_members(state, command.units)
    game.context.log(Event("exhaustion", TITLES[command.table], EVERYONE, "title", aside=aside))
    suffered = {}
    for member in members:
        bonus = finds.roll_bonus(state, member, "exhaustion_roll")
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


def dialog(state: State, query: Query) -> Sheet:
    query.viewer.must_be_gm()
    rank, rows = common.party_rank(state), range(1, exhaustion.LAST_ROW + 1)
    data = {
        "party": [common.face_of(member) for member in state.party],
        "counter": state.session.exhaustion_counter,
        "rank": rank,
        "own": random_tables.with_losses(query.library),
        "tables": [
            (
                kind,
                title,
                random_tables.for_exhaustion(query.library, kind, rank),
                [exhaustion.loss(kind, rank, row) for row in rows],
            )
            for kind, title in TITLES.items()
        ],
    }
    return common.sheet(say("Exhaustion"), "exhaustion", data)
