"""Lines of the log. Players are told what a GM would say aloud."""

from collections.abc import Iterable

from engine.core.events import EVERYONE, GM_ONLY, PLAYERS_ONLY, Audience, Event, Style
from engine.core.words import Name, Wording, say, series, term
from engine.rulesets.log_horizon.model.actions import Action
from engine.rulesets.log_horizon.model.formulas import Amount
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.sight import is_seen, public_prop
from engine.rulesets.log_horizon.rules.resolution.game import Game

Parts = Iterable[tuple[Wording, Amount]]


def is_public(state: State, thing: Unit | Prop | None) -> bool:
    if thing is None:
        return True
    return public_prop(state, thing) if isinstance(thing, Prop) else is_seen(state, state.units.get(thing.id, thing))


def is_open_book(thing: Unit | Prop | None) -> bool:
    """Whether the players may know its numbers."""
    return thing.understood if isinstance(thing, Prop) else thing is not None and (thing.is_pc or thing.shown)


def named(thing: Unit | Prop) -> Wording:
    return thing.named if isinstance(thing, Unit) else Name(thing.name, "prop")


def unseen() -> Wording:
    return say("Something unseen")


def action_name(action: Action) -> Wording:
    return term(action.skill.name)


def itemised(parts: Parts) -> Wording:
    return series(
        *(
            series(term(name) if isinstance(name, str) else name, amount.signed, separator=" ")
            for name, amount in parts
            if amount != Amount()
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
) -> None:
    """A line in the card of the action under way, if there is one. What is about the unseen stays with the GM."""
    if not is_public(game.state, about):
        if not audience.gm:
            return
        audience = GM_ONLY
    if style in ("row", "result") and not game.state.actions:
        style = "note"
    game.log(Event(code, text, audience, style, dice, value, aside))


def tell_number(game: Game, code: str, text: Wording, about: Unit | Prop, value: Wording) -> None:
    """A line that gives away one of its numbers."""
    tell(game, code, text, about, value, audience=EVERYONE if is_open_book(about) else GM_ONLY)


def tell_roll(
    game: Game,
    code: str,
    text: Wording,
    roller: Unit | None,
    faces: tuple[int, ...],
    total: Wording,
    parts: Parts,
    public: bool,
) -> None:
    """Everyone sees an enemy's dice and total, and only the GM what they add up from."""
    counted = [part for part in parts if part[1] != Amount()]
    bonus = sum(amount.flat for _, amount in counted)
    working = series(f"{bonus:+} =", total, separator=" ") if faces and bonus else total
    sources = itemised(counted) if len(counted) > 1 or any(amount.dice for _, amount in counted) else ""
    everyone = public and is_open_book(roller)
    tell(game, code, text, None, working, dice=faces, aside=sources, audience=EVERYONE if everyone else GM_ONLY)
    if public and not everyone:
        tell(game, code, text, None, total, dice=faces, audience=PLAYERS_ONLY)


def in_the_open(state: State, action: Action) -> bool:
    """Whether the players know that the action happens: they see its user, or someone whom it strikes."""
    struck = (blow.target for blow in action.blows if not blow.prop)
    return any(is_seen(state, state.units[unit]) for unit in (action.user, *struck) if unit)


def override(game: Game, text: Wording, about: Unit | Prop | None = None, secret: bool = False) -> None:
    tell(game, "override", text, about, style="override", audience=GM_ONLY if secret else EVERYONE)
