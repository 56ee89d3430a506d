"""Whose hand is whose, and drawing and discarding."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from engine.core.errors import Illegal, Refusal
from engine.core.events import EVERYONE, Event
from engine.core.looks import Side
from engine.core.reading import Count, Document, Id, spelling
from engine.core.ruleset import Context
from engine.core.viewer import Viewer
from engine.core.words import say
from engine.rulesets.fanwar.cards import GM_HAND, HAND_SIZE, CombatCard, Deck, Hand
from engine.rulesets.fanwar.model.state import State
from engine.rulesets.fanwar.model.units import Unit
from engine.rulesets.fanwar.sight import audience_of, own

MOST_CARDS_HELD = 600


class Draw(Document):
    """With no unit, for the GM's own hand."""

    unit: Id | None = None
    attack: Annotated[Count, Field(le=MOST_CARDS_HELD)] = 0
    defence: Annotated[Count, Field(le=MOST_CARDS_HELD)] = 0


class Discard(Document):
    unit: Id | None = None
    card: Id


def usual_holder(state: State, unit: Unit) -> str:
    """A Goodie holds its own cards. A Baddie uses the GM's, unless a player plays it."""
    if unit.side == "party":
        return unit.id
    return unit.cards_with if unit.cards_with is not None and unit.cards_with in state.units else GM_HAND


def holder_for(state: State, viewer: Viewer, unit: Unit) -> str:
    """The hand that this viewer plays for a unit of theirs. A player has one hand for all their Baddies."""
    if viewer.gm or unit.side == "party":
        return usual_holder(state, unit)
    theirs = [baddie.id for baddie in state.team("enemy") if baddie.id in viewer.units]
    return next((baddie for baddie in theirs if baddie in state.hands), theirs[0])


def follow_seats(state: State, players: Iterable[Viewer]) -> State:
    """Note whose hand each Baddie uses, since the GM may give it to another seat at any time."""
    if not in_play(state):
        return state
    playing = {unit: player for player in players for unit in player.units}
    for baddie in state.team("enemy"):
        holder = holder_for(state, playing[baddie.id], baddie) if baddie.id in playing else None
        if holder != baddie.cards_with:
            state = state.with_unit(replace(baddie, cards_with=holder))
    return state


def hand_limit(state: State, holder: str) -> int:
    if holder != GM_HAND:
        return HAND_SIZE
    players = {usual_holder(state, unit) for unit in state.units.values()} - {GM_HAND}
    return HAND_SIZE + len(players)


def in_play(state: State) -> bool:
    return state.fight is not None and state.options.cards and bool(state.cards)


def hand_of(state: State, holder: str) -> Hand:
    if not in_play(state):
        return Hand()
    return state.hands.get(holder) or Hand(draws=hand_limit(state, holder))


def held(state: State, holder: str, deck: Deck) -> list[CombatCard]:
    """The different cards of one colour in a hand."""
    cards = (state.cards[card] for card in dict.fromkeys(hand_of(state, holder).cards))
    return [card for card in cards if card.deck == deck]


def held_card(state: State, holder: str, name: str, deck: Deck | None = None) -> CombatCard:
    found = spelling(hand_of(state, holder).cards, name)
    if found is None:
        raise Refusal("no_such_card", say("That card is not in the hand."))
    card = state.cards[found]
    if deck == "attack" and card.deck != deck:
        raise Refusal("wrong_deck", say("A blue card is played only when you are attacked."))
    if deck == "defence" and card.deck != deck:
        raise Refusal("wrong_deck", say("A red card is played in place of an action."))
    return card


def without_card(state: State, holder: str, card: CombatCard) -> State:
    return state.with_hand(holder, hand_of(state, holder).less(card.id))


def over_limit(state: State, holder: str) -> Iterator[Refusal]:
    if len(hand_of(state, holder).cards) > (limit := hand_limit(state, holder)):
        yield Illegal("hand_full", say("Discard down to {limit} cards first.", limit=limit))


def draw_objections(state: State, holder: str, red: int, blue: int) -> Iterator[Refusal]:
    hand, count = hand_of(state, holder), red + blue
    if not in_play(state):
        yield Refusal("no_cards", say("Cards are drawn during a fight, at a table that uses them."))
    stocked = {card.deck for card in state.cards.values()}
    if (red and "attack" not in stocked) or (blue and "defence" not in stocked):
        yield Refusal("empty_deck", say("That deck has no cards."))
    if len(hand.cards) + count > MOST_CARDS_HELD:
        yield Refusal("hand_full", say("Discard down to {limit} cards first.", limit=hand_limit(state, holder)))
    yield from over_limit(state, holder)
    if count > hand.draws:
        yield Illegal("no_draws", say("Cards left to draw: {draws}. Each turn brings one more.", draws=hand.draws))


def after_turn(state: State, holder: str) -> State:
    if not in_play(state) or holder not in state.hands:
        return state
    return state.with_hand(holder, state.hands[holder].after_turn(hand_limit(state, holder)))


def after_team_turn(state: State, side: Side) -> State:
    """The Baddies' hands are shared among units, so they draw once, as the team's turn ends."""
    if side == "enemy":
        for holder in dict.fromkeys(usual_holder(state, unit) for unit in state.team(side)):
            state = after_turn(state, holder)
    return state


def holder_named(state: State, viewer: Viewer, unit: str | None) -> str:
    if unit is None:
        viewer.must_be_gm()
        return GM_HAND
    return holder_for(state, viewer, own(state, viewer, unit))


def draw(state: State, command: Draw, context: Context) -> State:
    holder = holder_named(state, context.actor, command.unit)
    wanted: dict[Deck, int] = {"attack": command.attack, "defence": command.defence}
    total = sum(wanted.values())
    if not total:
        raise Refusal("no_draws", say("Say how many red and blue cards to draw."))
    context.uphold(draw_objections(state, holder, command.attack, command.defence))
    context.personal = not context.actor.gm
    hand = hand_of(state, holder)
    for deck, count in wanted.items():
        # The decks never run out, however many sit at the table: each draw is from a whole deck.
        pile = [card.id for card in state.cards.values() if card.deck == deck for _ in range(card.copies)]
        hand = replace(hand, cards=hand.cards + tuple(context.dice.draw(pile) for _ in range(count)))
    return state.with_hand(holder, replace(hand, draws=max(0, hand.draws - total)))


def discard(state: State, command: Discard, context: Context) -> State:
    holder = holder_named(state, context.actor, command.unit)
    card = held_card(state, holder, command.card)
    if holder == GM_HAND:
        context.log(Event("discard", say("The GM discards a card."), EVERYONE))
    else:
        unit = state.units[holder]
        context.log(Event("discard", say("{unit} discards a card.", unit=unit.called), audience_of(state, unit)))
    return without_card(state, holder, card)
