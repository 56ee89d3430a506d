"""Whose hand is whose, what it holds, and what it may draw."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from engine.core.errors import Illegal, Refusal
from engine.core.knowledge import Knowledge
from engine.core.looks import Side
from engine.core.reading import spelling
from engine.core.viewer import Viewer
from engine.core.words import say
from engine.rulesets.fanwar.model.cards import GM_HAND, HAND_SIZE, CombatCard, Deck, Hand
from engine.rulesets.fanwar.model.state import State
from engine.rulesets.fanwar.model.units import Unit
from engine.rulesets.fanwar.rules.sight import knowledge_of

MOST_CARDS_HELD = 600


def usual_holder(state: State, unit: Unit) -> str:
    """A Goodie holds its own cards. A Baddie uses the GM's, unless a player plays it."""
    if unit.side == "party":
        return unit.id
    return unit.cards_with if unit.cards_with is not None and unit.cards_with in state.units else GM_HAND


def holder_for(state: State, knowledge: Knowledge, unit: Unit) -> str:
    """The hand that is played for a unit by whoever knows this much. A player has one hand for all their Baddies."""
    if unit.side == "party" or knowledge.knows(GM_HAND):
        return usual_holder(state, unit)
    theirs = [baddie.id for baddie in state.team("enemy") if knowledge.knows(baddie.id)]
    return next((baddie for baddie in theirs if baddie in state.hands), theirs[0])


def follow_seats(state: State, players: Iterable[Viewer]) -> State:
    """Note whose hand each Baddie uses, since the GM may give it to another seat at any time."""
    if not in_play(state):
        return state
    playing = {unit: player for player in players for unit in player.units}
    for baddie in state.team("enemy"):
        player = playing.get(baddie.id)
        holder = holder_for(state, knowledge_of(state, player), baddie) if player else None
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
    hand = state.hands.get(holder)
    return restocked(state, hand) if hand else Hand(draws=hand_limit(state, holder))


def restocked(state: State, hand: Hand) -> Hand:
    """A card that has left the decks is owed as a draw. It is worked out here, since undo can take one out too."""
    cards = tuple(card for card in hand.cards if card in state.cards)
    return hand if cards == hand.cards else Hand(cards, hand.draws + len(hand.cards) - len(cards))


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
    return state.with_hand(holder, hand_of(state, holder).after_turn(hand_limit(state, holder)))


def after_team_turn(state: State, side: Side) -> State:
    """The Baddies' hands are shared among units, so they draw once, as the team's turn ends."""
    if side == "enemy":
        for holder in dict.fromkeys(usual_holder(state, unit) for unit in state.team(side)):
            state = after_turn(state, holder)
    return state
