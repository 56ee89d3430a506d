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


class _Head(NamedTuple):
    title: Wording
    face: Face | None
    budget: tuple[Chip, ...]
    controls: tuple[Button, ...]


class Asked(NamedTuple):
    """`ids` are those of the prompts that one button passes, if there is to be one."""

    mine: bool
    ids: tuple[str, ...]
    waiting: Wording


def bar(shown: ActionBar) -> Group:
    """What is behind "More" is drawn when that is opened."""
    head = _Head(shown.title, shown.face, shown.budget, shown.controls)
    frame = _Frame(shown.my_turn, shown.note, bool(shown.more))
    parts = Part("regions/actions_head.html", head, "head"), *_offers(shown.offers)
    return (Region("actions", "regions/actions.html", frame, parts),)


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
