"""Drawing, discarding and playing cards."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from engine.core.errors import Refusal
from engine.core.events import EVERYONE, Event
from engine.core.reading import Count, Document, Id
from engine.core.ruleset import Context
from engine.core.viewer import Viewer
from engine.core.words import say
from engine.rulesets.fanwar.model.cards import GM_HAND, Deck
from engine.rulesets.fanwar.model.state import State
from engine.rulesets.fanwar.rules import actions, exchanges, hands, log, turns
from engine.rulesets.fanwar.rules.attacks import card_line
from engine.rulesets.fanwar.rules.hands import MOST_CARDS_HELD
from engine.rulesets.fanwar.rules.sight import knowledge_of, own


class Draw(Document):
    """With no unit, for the GM's own hand."""

    unit: Id | None = None
    attack: Annotated[Count, Field(le=MOST_CARDS_HELD)] = 0
    defence: Annotated[Count, Field(le=MOST_CARDS_HELD)] = 0


class Discard(Document):
    unit: Id | None = None
    card: Id


class Play(Document):
    unit: Id
    card: Id


def holder_named(state: State, viewer: Viewer, unit: str | None) -> str:
    if unit is None:
        viewer.must_be_gm()
        return GM_HAND
    return hands.holder_for(state, knowledge_of(state, viewer), own(state, viewer, unit))


def draw(state: State, command: Draw, context: Context) -> State:
    holder = holder_named(state, context.actor, command.unit)
    wanted: dict[Deck, int] = {"attack": command.attack, "defence": command.defence}
    total = sum(wanted.values())
    if not total:
        raise Refusal("no_draws", say("Say how many red and blue cards to draw."))
    objections = hands.draw_objections(state, holder, command.attack, command.defence)
    if holder == GM_HAND:
        context.uphold(objections)
    else:
        log.uphold(state, context, state.units[holder], objections)
    # Whoever draws it, a hand other than the GM's is its player's own, and undo must not take it away.
    context.personal = holder != GM_HAND
    hand = hands.hand_of(state, holder)
    for deck, count in wanted.items():
        # The decks never run out, however many sit at the table: each draw is from a whole deck.
        pile = [card.id for card in state.cards.values() if card.deck == deck for _ in range(card.copies)]
        hand = replace(hand, cards=hand.cards + tuple(context.dice.draw(pile) for _ in range(count)))
    return state.with_hand(holder, replace(hand, draws=max(0, hand.draws - total)))


def discard(state: State, command: Discard, context: Context) -> State:
    holder = holder_named(state, context.actor, command.unit)
    card = hands.held_card(state, holder, command.card)
    if holder == GM_HAND:
        context.log(Event("discard", say("The GM discards a card."), EVERYONE))
    else:
        unit = state.units[holder]
        log.note(state, context, unit, "discard", say("{unit} discards a card.", unit=unit.called))
    return hands.without_card(state, holder, card)


def play(state: State, command: Play, context: Context) -> State:
    unit = own(state, context.actor, command.unit)
    holder = hands.holder_for(state, knowledge_of(state, context.actor), unit)
    card = hands.held_card(state, holder, command.card, "attack")
    if card.strikes:
        raise Refusal("strikes", say("That card makes an attack, so it needs a target."))
    log.uphold(state, context, unit, actions.play_objections(state, unit, holder))
    log.note_card(state, context, unit, say("{unit} plays a card", unit=unit.called), card_line(card))
    unit = replace(unit, turn=turns.paid(unit.turn, 1))
    return exchanges.run(exchanges.begin(hands.without_card(state, holder, card), unit, context))
