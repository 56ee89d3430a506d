"""What this package adds to the ruleset."""

from collections.abc import Callable

from engine.core.ruleset import Handler, Query, handler
from engine.rulesets.log_horizon.campaign.characters import (
    builder,
    career_view,
    drafts,
    joining,
    rank_up,
    tickets,
    ties,
)
from engine.rulesets.log_horizon.campaign.common import Nothing
from engine.rulesets.log_horizon.campaign.goods import crafting, finds, sharing, shop
from engine.rulesets.log_horizon.campaign.offers import menu, offers
from engine.rulesets.log_horizon.campaign.play import checks, exhaustion, overview, phases, powers, table_commands
from engine.rulesets.log_horizon.campaign.play.chat import command as chat
from engine.rulesets.log_horizon.campaign.play.checks import prompt_card
from engine.rulesets.log_horizon.campaign.play.phases import subtitle
from engine.rulesets.log_horizon.campaign.prep import encounter_budget, enemy_builder, library
from engine.rulesets.log_horizon.campaign.requests import Approvals
from engine.rulesets.log_horizon.model.state import State
from engine.ui.cards import Dialog

__all__ = ["chat", "menu", "offers", "prompt_card", "subtitle"]


_APPROVALS = Approvals(
    {
        "create_character": handler(drafts.Draft, joining.create),
        "bring_character": handler(joining.Bring, joining.bring),
        "rank_up": handler(rank_up.RankUp, rank_up.rank_up),
        "learn": handler(rank_up.Learn, rank_up.learn),
        "use_ticket": handler(tickets.UseTicket, tickets.use),
        "add_tie": handler(ties.AddTie, ties.add),
        "equip_sub_class": handler(ties.SubClass, ties.equip),
        "buy": handler(shop.Trade, shop.buy),
        "craft": handler(crafting.Craft, crafting.craft),
    }
)

HANDLERS: dict[str, Handler[State]] = _APPROVALS.handlers() | {
    "remove_tie": handler(ties.OfTie, ties.remove),
    "describe": handler(ties.Describe, ties.describe),
    "give_tickets": handler(tickets.GiveTickets, tickets.give),
    "begin_game": handler(phases.BeginGame, phases.begin_game),
    "end_phase": handler(Nothing, phases.end_phase),
    "next_scene": handler(Nothing, phases.next_scene),
    "rest": handler(phases.Rest, phases.rest),
    "set_session": handler(phases.SetSession, phases.set_session),
    "ask_check": handler(checks.AskCheck, checks.ask),
    "open_inquiry": handler(checks.OpenInquiry, checks.open_inquiry),
    "gather": handler(checks.Gather, checks.gather),
    "hand_out": handler(powers.HandOut, powers.hand_out),
    "take_back": handler(powers.TakeBack, powers.take_back),
    "exhaust": handler(exhaustion.Exhaust, exhaustion.exhaust),
    "save_table": table_commands.save,
    "roll_table": handler(table_commands.RollTable, table_commands.roll),
    "roll_drops": handler(finds.RollDrops, finds.roll_drops),
    "roll_treasure": handler(finds.RollTreasure, finds.roll_treasure),
    "add_prize": handler(finds.AddPrize, finds.add_prize),
    "take_loot": handler(sharing.TakeLoot, sharing.take_loot),
    "sell_loot": handler(sharing.OfLoot, sharing.sell_loot),
    "share_gold": handler(Nothing, sharing.share_gold),
    "pay": handler(sharing.Pay, sharing.pay),
    "sell": handler(shop.Trade, shop.sell),
    "build_enemy": handler(enemy_builder.BuildEnemy, enemy_builder.build),
    "unshelve": handler(library.OfEntry, library.unshelve),
}

DIALOGS: dict[str, Callable[[State, Query], Dialog]] = {
    "builder": builder.dialog,
    "bring_character": joining.bring_dialog,
    "export_character": joining.export,
    "career": career_view.dialog,
    "rank_up": rank_up.dialog,
    "learn": rank_up.dialog,
    "ties": ties.dialog,
    "treasure_ticket": tickets.treasure_dialog,
    "requests": _APPROVALS.dialog,
    "game": overview.dialog,
    "tickets": overview.tickets_dialog,
    "ask_check": checks.dialog,
    "gather": checks.gather_card,
    "powers": powers.dialog,
    "exhaustion": exhaustion.dialog,
    "random_table": table_commands.dialog,
    "loot": sharing.dialog,
    "shop": shop.dialog,
    "crafting": crafting.dialog,
    "enemy_builder": enemy_builder.dialog,
    "budget": encounter_budget.dialog,
    "library": library.dialog,
}
