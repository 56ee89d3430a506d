"""The dialog of scenario actions and EX Powers."""

from engine.core.reading import Label, read
from engine.core.ruleset import Query
from engine.core.words import say
from engine.rulesets.log_horizon.campaign import shelves
from engine.rulesets.log_horizon.campaign.characters.figures import CHECKS
from engine.rulesets.log_horizon.campaign.characters.powers import KINDS, handed_out
from engine.rulesets.log_horizon.campaign.members import career_of
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.vocabulary import TIMINGS
from engine.rulesets.log_horizon.views.campaign.cues import CueQuery, Saved
from engine.rulesets.log_horizon.views.campaign.parts import face_of, sheet
from engine.ui.cards import Sheet


class PowerQuery(CueQuery):
    skill: Label = ""


def dialog(state: State, query: Query) -> Sheet:
    query.viewer.must_be_gm()
    asked = read(PowerQuery, query.draft)
    saved = Saved.of(asked, "hand_out")
    chosen = asked.skill or saved.get("skill")
    out = [
        (skill, state.skills[skill].name, [member.name for member in state.party if member.skill_rank(skill)])
        for skill in handed_out(state)
    ]
    data = {
        "party": [face_of(member) for member in state.party],
        "sub_classes": sorted({career_of(member).sub_class for member in state.party} - {""}),
        "saved": saved,
        "kinds": KINDS,
        "timings": [timing for timing in TIMINGS if timing != "Constant"],
        "attributes": CHECKS,
        "entry": shelves.take(Skill, query.library, "skills", chosen) if chosen else None,
        "out": out,
    }
    return sheet(say("Scenario actions and EX Powers"), "powers", data)
