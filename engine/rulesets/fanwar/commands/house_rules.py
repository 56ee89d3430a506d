"""The GM edits the chart, the decks and the options."""

from dataclasses import replace

from engine.core.absences import Absent
from engine.core.errors import TooLarge
from engine.core.events import EVERYONE, Event
from engine.core.looks import fresh_id
from engine.core.reading import Document, Id, Json, fold, read, spelling, split_off
from engine.core.ruleset import Context
from engine.core.words import Wording, say
from engine.rulesets.fanwar.model.cards import CombatCard
from engine.rulesets.fanwar.model.house_rules import (
    MOST_CARDS,
    CardFields,
    OptionFields,
    Rows,
    build_chart,
    export_card,
    shipped_chart,
)
from engine.rulesets.fanwar.model.state import State
from engine.rulesets.fanwar.rules import hands


class EditChart(Document):
    """Numbers that no row names take the shipped chart's, so no rows at all restores it."""

    rows: Rows = ()
    # They stay as they are instead.
    keep: bool = False


class SaveCard(Document):
    """With no `card`, a new one."""

    card: Id | None = None
    # Fields that are not given stay as they are.
    keep: bool = False


class NamedCard(CardFields):
    name: Id


class RemoveCard(Document):
    card: Id


def edit_chart(state: State, command: EditChart, context: Context) -> State:
    context.actor.must_be_gm()
    chart = build_chart(command.rows, state.chart if command.keep else shipped_chart())
    return _changed(state, replace(state, chart=chart), context, "chart", say("The GM changes the to-hit chart."))


def edit_options(state: State, command: OptionFields, context: Context) -> State:
    context.actor.must_be_gm()
    after = replace(state, options=command.applied_to(state.options))
    return _changed(state, after, context, "options", say("The GM changes the battle options."))


def _changed(before: State, after: State, context: Context, code: str, text: Wording) -> State:
    if after == before:
        return before
    context.log(Event(code, text, EVERYONE, "override"))
    return after


def card_named(state: State, name: str) -> CombatCard:
    found = spelling(state.cards, name)
    if found is None:
        raise Absent(
            "no_such_card",
            say("That card is no longer in the decks."),
            say("The decks have no card “{name}”.", name=name),
        )
    return state.cards[found]


def save_card(state: State, fields: Json, context: Context) -> State:
    command, given = split_off(SaveCard, fields)
    context.actor.must_be_gm()
    old = None if command.card is None else card_named(state, command.card)
    if old is None and len(state.cards) >= MOST_CARDS:
        raise TooLarge("too_large", say("The decks hold at most {most} different cards.", most=MOST_CARDS))
    kept = export_card(old) if old and command.keep else {}
    named = set(map(fold, given))
    merged = {key: value for key, value in kept.items() if fold(key) not in named} | given
    # An emptied field of the form goes back to its default.
    card = read(NamedCard, {key: value for key, value in merged.items() if value != ""})
    if old is None:
        # A new card may get the id of one that was removed, and must not turn up in the hands that held that.
        state = replace(state, hands={holder: hands.restocked(state, hand) for holder, hand in state.hands.items()})
    card_id = old.id if old else fresh_id(card.name, state.cards)
    return replace(state, cards=state.cards | {card_id: card.build(card_id)})


def remove_card(state: State, command: RemoveCard, context: Context) -> State:
    """Whoever held the card draws another in its place: see `hands.restocked`."""
    context.actor.must_be_gm()
    gone = card_named(state, command.card).id
    return replace(state, cards={card.id: card for card in state.cards.values() if card.id != gone})
