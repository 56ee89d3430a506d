"""The commands between the fights, by name."""

from engine.core.reading import Json, NoFields
from engine.core.ruleset import Context, Handler, handler
from engine.rulesets.log_horizon.campaign.characters import drafts
from engine.rulesets.log_horizon.campaign.goods import crafting
from engine.rulesets.log_horizon.commands import imports
from engine.rulesets.log_horizon.commands.campaign import (
    advancement,
    characters,
    checks,
    enemies,
    exhaustion,
    finds,
    library,
    loot,
    phases,
    powers,
    random_tables,
    tickets,
    ties,
    trade,
)
from engine.rulesets.log_horizon.commands.campaign.requests import Approvals
from engine.rulesets.log_horizon.model.state import State

APPROVALS = Approvals(
    {
        "create_character": handler(drafts.Draft, characters.create),
        "bring_character": handler(characters.Bring, characters.bring),
        "import": handler(imports.Import, imports.import_records),
        "rank_up": handler(advancement.RankUp, advancement.rank_up),
        "learn": handler(advancement.Learn, advancement.learn),
        "use_ticket": handler(tickets.UseTicket, tickets.use),
        "add_tie": handler(ties.AddTie, ties.add),
        "equip_sub_class": handler(ties.SubClass, ties.equip),
        "buy": handler(trade.Trade, trade.buy),
        "craft": handler(crafting.Craft, trade.craft),
    }
)

_OF_THE_PARTY: dict[str, Handler[State]] = APPROVALS.handlers() | {
    "remove_tie": handler(ties.OfTie, ties.remove),
    "describe": handler(ties.Describe, ties.describe),
    "give_tickets": handler(tickets.GiveTickets, tickets.give),
    "hand_out": handler(powers.HandOut, powers.hand_out),
    "take_back": handler(powers.TakeBack, powers.take_back),
    "roll_drops": handler(finds.RollDrops, finds.roll_drops),
    "roll_treasure": handler(finds.RollTreasure, finds.roll_treasure),
    "add_prize": handler(finds.AddPrize, finds.add_prize),
    "take_loot": handler(loot.TakeLoot, loot.take_loot),
    "sell_loot": handler(loot.OfLoot, loot.sell_loot),
    "share_gold": handler(NoFields, loot.share_gold),
    "pay": handler(loot.Pay, loot.pay),
    "sell": handler(trade.Trade, trade.sell),
}


def _as_party_news(handle: Handler[State]) -> Handler[State]:
    def announced(state: State, fields: Json, context: Context) -> State:
        start = len(context.events)
        state = handle(state, fields, context)
        context.party_news += context.events[start:]
        return state

    return announced


HANDLERS: dict[str, Handler[State]] = {name: _as_party_news(handle) for name, handle in _OF_THE_PARTY.items()} | {
    # It may bring enemies to a scene that the party is not in.
    "import": _OF_THE_PARTY["import"],
    "begin_game": handler(phases.BeginGame, phases.begin_game),
    "end_phase": handler(NoFields, phases.end_phase),
    "next_scene": handler(NoFields, phases.next_scene),
    "rest": handler(phases.Rest, phases.rest),
    "set_session": handler(phases.SetSession, phases.set_session),
    "ask_check": handler(checks.AskCheck, checks.ask),
    "open_inquiry": handler(checks.OpenInquiry, checks.open_inquiry),
    "close_inquiry": handler(checks.OfTopic, checks.close_inquiry),
    "gather": handler(checks.Gather, checks.gather),
    "exhaust": handler(exhaustion.Exhaust, exhaustion.exhaust),
    "save_table": random_tables.save,
    "roll_table": handler(random_tables.RollTable, random_tables.roll),
    "build_enemy": handler(enemies.BuildEnemy, enemies.build),
    "unshelve": handler(library.OfEntry, library.unshelve),
}
