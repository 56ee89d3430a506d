"""The dialogs between the fights, by name."""

from collections.abc import Callable

from engine.core.ruleset import Query
from engine.core.words import say
from engine.rulesets.log_horizon.commands.campaign.handlers import APPROVALS
from engine.rulesets.log_horizon.commands.campaign.requests import waiting_for
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.views.campaign import (
    advancement,
    budget,
    builder,
    career,
    character_files,
    checks,
    crafting,
    enemy_builder,
    exhaustion,
    game,
    library,
    loot,
    powers,
    random_tables,
    revisions,
    shop,
    tickets,
    ties,
)
from engine.rulesets.log_horizon.views.campaign.parts import sheet
from engine.ui.cards import Dialog, Sheet


def _requests(state: State, query: Query) -> Sheet:
    trials = tuple(APPROVALS.tried(state, request, query) for request in waiting_for(state, query.viewer))
    return sheet(say("Requests"), "requests", {"requests": trials, "gm": query.viewer.gm})


DIALOGS: dict[str, Callable[[State, Query], Dialog]] = {
    "builder": builder.dialog,
    "bring_character": character_files.bring_dialog,
    "export_character": character_files.export,
    "career": career.dialog,
    "rank_up": advancement.dialog,
    "learn": advancement.dialog,
    "ties": ties.dialog,
    "treasure_ticket": tickets.treasure_dialog,
    "requests": _requests,
    "game": game.dialog,
    "tickets": tickets.handout_dialog,
    "ask_check": checks.dialog,
    "gather": checks.gather_card,
    "topics": checks.topics_dialog,
    "treasure": loot.treasure_dialog,
    "powers": powers.dialog,
    "exhaustion": exhaustion.dialog,
    "random_table": random_tables.dialog,
    "loot": loot.dialog,
    "shop": shop.dialog,
    "crafting": crafting.dialog,
    "enemy_builder": enemy_builder.dialog,
    "budget": budget.dialog,
    "library": library.dialog,
    "reread": revisions.dialog,
}
