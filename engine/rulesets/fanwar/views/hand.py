"""A hand of cards, for its holder alone."""

from dataclasses import dataclass

from engine.core.reading import Count, Document, Id
from engine.core.viewer import Viewer
from engine.core.words import Wording, say
from engine.rulesets.fanwar import hands
from engine.rulesets.fanwar.cards import GM_HAND, CombatCard, Deck
from engine.rulesets.fanwar.model.state import State
from engine.rulesets.fanwar.model.units import Unit
from engine.rulesets.fanwar.play.actions import play_objections
from engine.rulesets.fanwar.play.turns import ForUnit
from engine.rulesets.fanwar.shipped import worded
from engine.rulesets.fanwar.sight import own
from engine.rulesets.fanwar.views.buttons import offer
from engine.ui.buttons import Act, Button, act
from engine.ui.cards import Card, Field

_GLYPHS: dict[Deck, str] = {"attack": "broadsword", "defence": "shield"}


@dataclass(frozen=True, slots=True)
class Held:
    name: Wording
    text: Wording
    deck: Deck
    count: int
    play: Act | None
    discard: Act


@dataclass(frozen=True, slots=True)
class HandView:
    title: Wording
    size: int
    limit: int
    cards: tuple[Held, ...]
    buttons: tuple[Button, ...]


class HandDraft(Document):
    unit: Id | None = None
    attack: Count | None = None


def _through(holder: str) -> str | None:
    return None if holder == GM_HAND else holder


def play_act(unit: Unit, card: CombatCard) -> Act:
    if card.strikes:
        return act(open="attack", unit=unit.id, card=card.id)
    return act(do="play", unit=unit.id, card=card.id)


def hand_view(state: State, holder: str, player: Unit | None) -> HandView:
    """`player` is the unit that would play a red card now."""
    hand, unit = hands.hand_of(state, holder), _through(holder)
    cards = tuple(
        Held(
            worded(card.name),
            worded(card.text),
            card.deck,
            hand.cards.count(card.id),
            play_act(player, card) if player and card.deck == "attack" else None,
            act(do="discard", unit=unit, card=card.id),
        )
        for card in (*hands.held(state, holder, "attack"), *hands.held(state, holder, "defence"))
    )
    title = say("The GM's hand") if unit is None else say("{unit}'s hand", unit=state.units[unit].called)
    return HandView(title, len(hand.cards), hands.hand_limit(state, holder), cards, upkeep(state, holder))


def upkeep(state: State, holder: str) -> tuple[Button, ...]:
    """The drawing or discarding that is due."""
    hand, unit = hands.hand_of(state, holder), _through(holder)
    if full := next(hands.over_limit(state, holder), None):
        return (Button(say("Discard"), act(open="discard", unit=unit), full.reason, "trash-can"),)
    if not hand.draws:
        return ()
    return (
        Button(say("Draw cards"), act(open="draw", unit=unit), say("{count} to draw", count=hand.draws), "card-draw"),
    )


def draw_card(state: State, viewer: Viewer, draft: HandDraft) -> Card:
    holder = hands.holder_named(state, viewer, draft.unit)
    due = hands.hand_of(state, holder).draws

    def drawing(label: Wording, red: int, blue: int, primary: bool = False) -> Button:
        command = act(do="draw", unit=draft.unit, attack=red, defence=blue)
        return offer(label, command, hands.draw_objections(state, holder, red, blue), primary=primary)

    detail = say("Red cards take the place of an action. Blue cards answer an attack on you.")
    if due < 2:
        buttons = drawing(say("A red card"), 1, 0), drawing(say("A blue card"), 0, 1)
        return Card(say("Draw a card"), detail=detail, buttons=buttons)
    red = (due + 1) // 2 if draft.attack is None else min(draft.attack, due)
    mixes = tuple((str(count), say("{red} red, {blue} blue", red=count, blue=due - count)) for count in range(due + 1))
    return Card(
        say("Draw {count} cards", count=due),
        detail=detail,
        fields=(Field("attack", say("Mix"), str(red), mixes),),
        buttons=(drawing(say("Draw"), red, due - red, primary=True),),
        draft=act(open="draw", unit=draft.unit),
    )


def discard_card(state: State, viewer: Viewer, draft: HandDraft) -> Card:
    shown = hand_view(state, hands.holder_named(state, viewer, draft.unit), None)
    buttons = tuple(Button(card.name, card.discard, card.text, _GLYPHS[card.deck]) for card in shown.cards)
    return Card(say("Discard a card"), shown.title, buttons=buttons)


def play_card(state: State, viewer: Viewer, draft: ForUnit) -> Card:
    unit = own(state, viewer, draft.unit)
    holder = hands.holder_for(state, viewer, unit)
    buttons = tuple(
        offer(worded(card.name), play_act(unit, card), play_objections(state, unit, holder), worded(card.text))
        for card in hands.held(state, holder, "attack")
    )
    return Card(say("Play a red card"), unit.called, say("It takes the place of one action."), buttons=buttons)
