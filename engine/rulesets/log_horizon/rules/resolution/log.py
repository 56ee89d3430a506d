"""Lines of the log. Players are told what a GM would say aloud."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from engine.core.copies import replace
from engine.core.events import EVERYONE, GM_ONLY, Audience, Event, Style
from engine.core.facts import Fact, Kind
from engine.core.knowledge import witnesses
from engine.core.words import Wording, series, term
from engine.rulesets.log_horizon.model.formulas import NOTHING, Amount
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.knowledge import common_knowledge, is_open_book, is_public
from engine.rulesets.log_horizon.rules.resolution.game import Game

Parts = Iterable[tuple[Wording, Amount]]
_ROLL = Fact("roll", amount=6)


def itemised(parts: Parts) -> Wording:
    return series(
        *(
            series(term(name) if isinstance(name, str) else name, amount.signed, separator=" ")
            for name, amount in parts
            if amount != NOTHING
        )
    )


def tell(
    game: Game,
    code: str,
    text: Wording,
    about: Unit | Prop | None = None,
    value: Wording = "",
    *,
    dice: tuple[int, ...] = (),
    aside: Wording = "",
    style: Style = "row",
    audience: Audience = EVERYONE,
    otherwise: Wording | None = None,
    fact: Fact | None = None,
) -> None:
    """A line in the card of the action under way, if there is one. What is about the unseen stays with the GM.

    `otherwise` is what the players who are not in the audience see of it. They get the fact without its amount.
    """
    if game.context.unlogged:
        return
    if style in ("row", "result") and not game.state.actions:
        style = "note"
    if about is not None and not is_public(game.state, about):
        audience, otherwise = GM_ONLY, None
    lesser = None
    if otherwise is not None and audience is not EVERYONE:
        lesser = Event(code, otherwise, EVERYONE, style, fact=fact and Fact(fact.kind, fact.unit))
    game.context.events.append(Event(code, text, audience, style, dice, value, aside, otherwise=lesser, fact=fact))


def tell_about(game: Game, code: str, text: Wording, unit: Unit, kind: Kind, word: Wording = "", **how: Any) -> None:
    """`tell`, with a fact about that unit."""
    if not game.context.unlogged:
        tell(game, code, text, unit, fact=Fact(kind, unit.id, word=word), **how)


def readers(thing: Unit | Prop | None) -> Audience:
    """Who may be told its numbers."""
    return EVERYONE if is_open_book(thing) else GM_ONLY


@contextmanager
def witnessed(game: Game, *units: str) -> Iterator[None]:
    """Players are told of what is done within only if they see these units both before and after it."""
    events, before = game.context.events, common_knowledge(game.state)
    start = len(events)
    yield
    if witnesses(before, common_knowledge(game.state), *units) is GM_ONLY:
        events[start:] = [replace(event, audience=GM_ONLY, otherwise=None) for event in events[start:]]


def tell_number(game: Game, code: str, text: Wording, about: Unit | Prop, value: Wording) -> None:
    """A line that gives away one of its numbers."""
    tell(game, code, text, about, value, audience=readers(about))


def tell_roll(
    game: Game,
    code: str,
    text: Wording,
    roller: Unit | None,
    faces: tuple[int, ...],
    total: Wording,
    parts: Parts,
    public: bool,
    kind: Kind = "roll",
) -> None:
    """Everyone sees an enemy's total, and only the GM what it adds up from. The table chooses who sees its dice."""
    if game.context.unlogged:
        return
    counted = [part for part in parts if part[1].flat or part[1].dice]
    bonus = sum(amount.flat for _, amount in counted)
    working = series(f"{bonus:+} =", total, separator=" ") if faces and bonus else total
    sources = itemised(counted) if len(counted) > 1 or any(amount.dice for _, amount in counted) else ""
    style: Style = "row" if game.state.actions else "note"
    audience = readers(roller) if public else GM_ONLY
    fact = _ROLL if kind == "roll" else Fact(kind, roller.id if roller and is_public(game.state, roller) else "", 6)
    shown = faces if game.context.show_enemy_dice else ()
    lesser = Event(code, text, EVERYONE, style, shown, total, fact=fact) if public and audience is GM_ONLY else None
    game.context.events.append(Event(code, text, audience, style, faces, working, sources, otherwise=lesser, fact=fact))


def override(game: Game, text: Wording, about: Unit | Prop | None = None, secret: bool = False) -> None:
    tell(game, "override", text, about, style="override", audience=GM_ONLY if secret else EVERYONE)
