"""The red attack deck, the blue defence deck, and the hands drawn from them."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from engine.core.words import Phrase, say

HAND_SIZE = 5
# The key of the GM's hand. No unit's id is empty.
GM_HAND = ""

Deck = Literal["attack", "defence"]
DECKS: dict[Deck, Phrase] = {"attack": say("Red attack cards"), "defence": say("Blue defence cards")}


@dataclass(frozen=True, slots=True)
class CombatCard:
    id: str
    name: str
    deck: Deck
    text: str = ""
    copies: int = 1
    # On a red card, the modifier to its attack; on a blue one, how far the blow moves on the chart.
    bonus: int = 0
    strikes: bool = False
    unblockable: bool = False
    hack: bool = False
    stops: bool = False


@dataclass(frozen=True, slots=True)
class Hand:
    cards: tuple[str, ...] = ()
    # Drawing is owed, not asked for, so that nobody's choice of deck holds up the table.
    draws: int = 0

    def less(self, card: str) -> Self:
        place = self.cards.index(card)
        return replace(self, cards=self.cards[:place] + self.cards[place + 1 :])

    def after_turn(self, limit: int) -> Self:
        """One more draw. Draws left unused pile up only as far as they would fill the hand."""
        return replace(self, draws=min(self.draws + 1, max(1, limit - len(self.cards))))
