"""The topics of Gather Information: who can still try, whom they can ask, and what has been found."""

from engine.core.errors import Refusal
from engine.core.reading import fold
from engine.core.words import say
from engine.rulesets.log_horizon.campaign.members import career_of
from engine.rulesets.log_horizon.campaign.session import with_session
from engine.rulesets.log_horizon.model.session import MOST_TOPICS, Inquiry
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit

GATHERING = "gather"


def on_topic(state: State, topic: str) -> Inquiry | None:
    return next((inquiry for inquiry in state.session.inquiries if fold(inquiry.topic) == fold(topic)), None)


def open_to(state: State, unit: Unit) -> list[Inquiry]:
    return [inquiry for inquiry in state.session.inquiries if unit.id in inquiry.units and not unit.down]


def inquiry_for(state: State, unit: Unit, topic: str = "") -> Inquiry:
    """With no topic, the first that the unit can still try."""
    for inquiry in open_to(state, unit):
        if fold(topic) in ("", fold(inquiry.topic)):
            return inquiry
    raise Refusal("no_inquiry", say("{unit} cannot make that check.", unit=unit.named))


def with_inquiry(state: State, inquiry: Inquiry) -> State:
    inquiries = {fold(known.topic): known for known in (*state.session.inquiries, inquiry)}
    if len(inquiries) > MOST_TOPICS:
        raise Refusal("too_many_topics", say("A game has at most {most} topics.", most=MOST_TOPICS))
    return with_session(state, inquiries=tuple(inquiries.values()))


def without_topic(state: State, topic: str) -> State:
    gone = on_topic(state, topic)
    return with_session(state, inquiries=tuple(known for known in state.session.inquiries if known is not gone))


def closed(state: State, inquiry: Inquiry) -> State:
    """Nobody can try any more. What was found is kept."""
    if inquiry.found:
        return with_inquiry(state, Inquiry(topic=inquiry.topic, found=inquiry.found))
    return without_topic(state, inquiry.topic)


def contacts(unit: Unit) -> list[str]:
    career = career_of(unit)
    return [tie.name for tie in (*career.connections, *career.unions)]
