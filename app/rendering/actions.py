"""What is wanted of one seat: its action bar, and the prompts that wait for it."""

from collections.abc import Iterator
from typing import NamedTuple

from app.rendering.regions import Group, Region
from engine.core.looks import Face
from engine.core.memo import per_table
from engine.core.viewer import Viewer
from engine.core.words import Wording, say
from engine.ui.buttons import ActionBar, Button, Chip
from engine.ui.cards import PromptView
from engine.ui.panels import Part
from engine.ui.view import View


class _Frame(NamedTuple):
    my_turn: bool
    note: Wording
    more: bool
    # How many of the items stand above the offers.
    head: int


class Asked(NamedTuple):
    """`ids` are those of the prompts that one button passes, if there is to be one."""

    mine: bool
    ids: tuple[str, ...]
    waiting: Wording


def bar(shown: ActionBar) -> Group:
    """What is behind "More" is drawn when that is opened."""
    title, my_turn, budget, offers, more, controls, face, note = shown
    return _bar(title, my_turn, budget, offers, bool(more), face, note, *controls)


@per_table
def _bar(
    title: Wording,
    my_turn: bool,
    budget: tuple[Chip, ...],
    offers: tuple[Button, ...],
    more: bool,
    face: Face | None,
    note: Wording,
    *controls: Button,
) -> Group:
    parts = ("face", face), ("title", title), ("budget", budget or None), ("controls", controls)
    head = [Part("regions/actions_head.html", part, part[0]) for part in parts if part[1] is not None]
    frame = _Frame(my_turn, note, more, len(head))
    return (Region("actions", "regions/actions.html", frame, (*head, *_offers(offers))),)


@per_table
def _offers(offers: tuple[Button, ...]) -> list[Part]:
    return [Part("regions/offer.html", button, str(place)) for place, button in enumerate(offers)]


def prompts(view: View, viewer: Viewer, players: dict[str, str]) -> Region:
    """`players` has the names of those whose prompts the GM may answer for them, by unit."""
    mine = [prompt for prompt in view.prompts if prompt.unit not in players]
    others = [(prompt, players[prompt.unit]) for prompt in view.prompts if prompt.unit in players]
    ids = tuple(prompt.id for prompt in view.prompts) if others or len(mine) > 1 else ()
    asked = Asked(bool(mine), ids, "" if mine or ids else view.waiting)
    return Region("prompt", "regions/prompt.html", asked, tuple(_cards(view, viewer, mine, others)))


def _cards(view: View, viewer: Viewer, mine: list[PromptView], others: list[tuple[PromptView, str]]) -> Iterator[Part]:
    yield from (Part("regions/prompt_card.html", prompt.card, prompt.id) for prompt in mine[:1])
    for prompt in mine[1:]:
        name = next((face.name for face in view.faces if face.id == prompt.unit), viewer.name)
        words = say("{name}: {question}", name=name, question=prompt.card.title)
        yield Part("regions/prompt_folded.html", (words, prompt.card), prompt.id)
    for prompt, player in others:
        words = say("Waiting for {name}: {question}", name=player, question=prompt.card.title)
        yield Part("regions/prompt_folded.html", (words, prompt.card), prompt.id)
