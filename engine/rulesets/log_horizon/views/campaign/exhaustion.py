"""The dialog of the Exhaustion tables."""

from engine.core.reading import read
from engine.core.ruleset import Query
from engine.core.words import say
from engine.rulesets.log_horizon.campaign.members import party_rank
from engine.rulesets.log_horizon.campaign.play import random_tables
from engine.rulesets.log_horizon.campaign.play.exhaustion import TITLES
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.tables import exhaustion
from engine.rulesets.log_horizon.views.campaign.cues import CueQuery, Saved
from engine.rulesets.log_horizon.views.campaign.parts import face_of, sheet
from engine.ui.cards import Sheet


def dialog(state: State, query: Query) -> Sheet:
    query.viewer.must_be_gm()
    rank, rows = party_rank(state), range(1, exhaustion.LAST_ROW + 1)
    data = {
        "party": [face_of(member) for member in state.party],
        "saved": Saved.of(read(CueQuery, query.draft), "exhaust"),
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
    return sheet(say("Exhaustion"), "exhaustion", data)
