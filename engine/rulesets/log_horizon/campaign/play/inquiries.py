"""Who can Gather Information, and whom they can ask."""

from engine.core.errors import Refusal
from engine.core.words import say
from engine.rulesets.log_horizon.campaign.members import career_of
from engine.rulesets.log_horizon.model.session import Inquiry
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit

GATHERING = "gather"


def inquiry_for(state: State, unit: Unit) -> Inquiry:
    inquiry = state.session.inquiry
    if inquiry is None or unit.id not in inquiry.units or unit.down:
        raise Refusal("no_inquiry", say("{unit} cannot make that check.", unit=unit.named))
    return inquiry


def contacts(unit: Unit) -> list[str]:
    career = career_of(unit)
    return [tie.name for tie in (*career.connections, *career.unions)]
