"""Changing the session, and when the party is free to act in it."""

from collections.abc import Iterator
from dataclasses import replace

from engine.core.errors import Illegal, Refusal
from engine.core.events import EVERYONE, Event
from engine.core.ruleset import Context
from engine.core.words import Wording, say
from engine.rulesets.log_horizon.model.formulas import Amount
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.rules.queries.threads import with_none_in_view


def with_session(state: State, **changes: object) -> State:
    return replace(state, session=state.session.but(**changes))


def in_a_fight(state: State) -> Iterator[Illegal]:
    if state.fighting:
        yield Illegal("in_a_fight", say("That has to wait until the fight is over."))


def must_be_at_rest(state: State) -> None:
    if state.flow.prompts:
        raise Refusal("prompt_open", say("A question is still open. Answer or abandon it first."))


def tell_adjustment(context: Context, modifier: Amount) -> None:
    if modifier != Amount():
        words = say("Adjusted by {name}: {changes}", name=context.actor.name, changes=modifier.signed)
        context.log(Event("adjusted", words, EVERYONE, "row"))


def with_the_floor(state: State) -> State:
    """For what the GM begins, which waits for an open question only in a fight."""
    must_be_at_rest(state := with_none_in_view(state))
    return state


def announce(context: Context, code: str, text: Wording, value: Wording = "") -> None:
    context.log(Event(code, text, EVERYONE, value=value))
