"""Exhaustion Rolls, applied to the sheet."""

from engine.core.events import EVERYONE, Event
from engine.core.ruleset import Library
from engine.core.words import Wording, say, series
from engine.rulesets.log_horizon.campaign.goods import belongings, loot
from engine.rulesets.log_horizon.campaign.play import random_tables
from engine.rulesets.log_horizon.campaign.play.random_tables import Losses
from engine.rulesets.log_horizon.model.effects import Modify
from engine.rulesets.log_horizon.model.statuses import Status
from engine.rulesets.log_horizon.model.steps import Exhaustion
from engine.rulesets.log_horizon.model.tables import exhaustion
from engine.rulesets.log_horizon.rules.queries.equipment import exposed_items
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.statuses import give
from engine.rulesets.log_horizon.rules.resolution.triggers import use_up

TITLES: dict[str, Wording] = {
    exhaustion.STAMINA: say("Stamina Exhaustion"),
    exhaustion.ENERGY: say("Energy Exhaustion"),
    exhaustion.ITEM: say("Item Exhaustion"),
    exhaustion.MONEY: say("Money Exhaustion"),
}
# What rolls each in chat.
WORDS = dict(zip(("PCT", "ECT", "GCT", "CCT"), exhaustion.KINDS, strict=True))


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
    consumables = (item for item in exposed_items(game.state, unit) if "Consumable" in items[item].tags)
    lost = sorted(consumables, key=lambda item: items[item].price)[: losses.items]
    for item in lost:
        unit = belongings.without(unit, item)
    if lost:
        words = say("{unit} loses {items}.", unit=unit.named, items=loot.listed([items[item] for item in lost]))
        game.context.log(Event("lost", words, EVERYONE))
    game.change(
        unit_id, inventory=unit.inventory, fate=max(0, unit.fate - losses.fate), gold=max(0, unit.gold - losses.gold)
    )
    if losses.fatigue:
        give(game, unit_id, Status("Fatigue", losses.fatigue))


def take_toll(game: Game, step: Exhaustion) -> None:
    """A modifier for one use that is there now was given in answer to the roll."""
    suffered = {}
    if game.awaits("Rolls Exhaustion"):
        # Reactions may have come between the rolls and their results.
        game.context.log(Event("exhaustion", TITLES[step.table], EVERYONE, "title"))
    for roll in step.rolls:
        unit, added = game.unit(roll.unit), roll.added
        held = Scope(game.state, unit, check=(step.table,)).held(Modify)
        for effect, giver, lasting in held:
            if effect.modify == "exhaustion_roll" and lasting.until == "once":
                added = giver.number(effect.by) + (-sum(roll.faces) if effect.set else added)
                use_up(game, unit.id, [lasting])
        total = sum(roll.faces) + added
        suffered[unit.id], words = outcome(game.context.library, step.table, roll.rank, total)
        value = f"{added:+} = {total}" if added else ""
        game.context.log(
            Event("exhausted", series(unit.named, words, separator=": "), EVERYONE, "row", roll.faces, value)
        )
    # After all the rolls, so that they stay on one card of the log.
    for unit_id, losses in suffered.items():
        suffer(game, unit_id, losses)
