"""A hand of cards, for its holder alone."""

from dataclasses import dataclass

from engine.core.knowledge import Knowledge
from engine.core.reading import Count, Document, Id
from engine.core.viewer import Viewer
from engine.core.words import Wording, say
from engine.rulesets.fanwar.commands.cards import holder_named
from engine.rulesets.fanwar.content.shipped import worded
from engine.rulesets.fanwar.model.cards import GM_HAND, Deck
from engine.rulesets.fanwar.model.orders import ForUnit
from engine.rulesets.fanwar.model.state import State
from engine.rulesets.fanwar.model.units import Unit
from engine.rulesets.fanwar.rules import hands, legal
from engine.rulesets.fanwar.rules.choices import Discard, Draw, Strike
from engine.rulesets.fanwar.rules.sight import knowledge_of, own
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
    play: Button | None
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


def plays(state: State, knowledge: Knowledge, unit: Unit) -> dict[str, Button]:
    """A button for each red card. One that attacks is aimed in melee if it can be, or else as a counted missile."""
    buttons: dict[str, Button] = {}
    for choice in legal.red_cards(state, knowledge, unit):
        card = choice.card
        assert card is not None
        if card.id in buttons and (buttons[card.id].why_not is None or not choice.legal or unit.missiles is None):
            continue
        playing = act(do="play", unit=unit.id, card=card.id)
        if isinstance(choice, Strike):
            playing = act(open="attack", unit=unit.id, card=card.id, arrows=choice.arrows or None)
        buttons[card.id] = offer(choice, worded(card.name), playing, worded(card.text))
    return buttons


def hand_view(state: State, knowledge: Knowledge, holder: str, player: Unit | None) -> HandView:
    """`player` is the unit that would play a red card now."""
    hand, unit = hands.hand_of(state, holder), None if holder == GM_HAND else holder
    playable = plays(state, knowledge, player) if player else {}
    cards = tuple(
        Held(
            worded(card.name),
            worded(card.text),
            card.deck,
            hand.cards.count(card.id),
            playable.get(card.id),
            act(do="discard", unit=unit, card=card.id),
        )
        for card in (*hands.held(state, holder, "attack"), *hands.held(state, holder, "defence"))
    )
    title = say("The GM's hand") if unit is None else say("{unit}'s hand", unit=state.units[unit].called)
    return HandView(title, len(hand.cards), hands.hand_limit(state, holder), cards, upkeep(state, holder))


def upkeep(state: State, holder: str) -> tuple[Button, ...]:
    return tuple(map(_upkeep_button, legal.upkeep(state, holder)))


def _upkeep_button(choice: Draw | Discard) -> Button:
    if isinstance(choice, Draw):
        detail = say("{count} to draw", count=choice.count)
        return offer(choice, say("Draw cards"), act(open="draw", unit=choice.unit), detail, "card-draw")
    detail = say("Discard down to {limit} cards first.", limit=choice.limit)
    return offer(choice, say("Discard"), act(open="discard", unit=choice.unit), detail, "trash-can")


def draw_card(state: State, viewer: Viewer, draft: HandDraft) -> Card:
    holder = holder_named(state, viewer, draft.unit)
    due = hands.hand_of(state, holder).draws

    def drawing(label: Wording, red: int, blue: int, primary: bool = False) -> Button:
        command = act(do="draw", unit=draft.unit, attack=red, defence=blue)
        return Button(
            label, command, why_not=legal.why_not(hands.draw_objections(state, holder, red, blue)), primary=primary
        )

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
    shown = hand_view(state, knowledge_of(state, viewer), holder_named(state, viewer, draft.unit), None)
    buttons = tuple(Button(card.name, card.discard, card.text, _GLYPHS[card.deck]) for card in shown.cards)
    return Card(say("Discard a card"), shown.title, buttons=buttons)


def play_card(state: State, viewer: Viewer, draft: ForUnit) -> Card:
    unit = own(state, viewer, draft.unit)
    buttons = tuple(plays(state, knowledge_of(state, viewer), unit).values())
    return Card(say("Play a red card"), unit.called, say("It takes the place of one action."), buttons=buttons)
