"""Log Tickets. They belong to the player, who may spend them on any of their characters."""

from collections.abc import Iterable, Iterator

from engine.core.errors import Illegal
from engine.core.viewer import Viewer
from engine.core.words import Wording, say, series
from engine.rulesets.log_horizon.campaign.amounts import capped
from engine.rulesets.log_horizon.campaign.session import in_a_fight, with_session
from engine.rulesets.log_horizon.model.session import PRE_PLAY, Tickets, Wallet
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit

THE_GM = "gm"
KINDS: dict[str, Wording] = {
    "rank_up": say("Rank Up"),
    "fate": say("Fate Point Get"),
    "treasure": say("Treasure Get"),
    "other": say("Other Get"),
}
Players = tuple[Viewer, ...]


def of_seat(seat: str) -> str:
    return f"seat:{seat}"


def of_unit(unit: str) -> str:
    return f"unit:{unit}"


def holders(state: State, players: Players) -> dict[str, str]:
    """Those who earn a player's tickets, with their names."""
    party = {member.id: member.name for member in state.party}
    playing = {of_seat(player.seat): player.name for player in players if not player.units.isdisjoint(party)}
    played = {unit for player in players for unit in player.units}
    return playing | {of_unit(unit): name for unit, name in party.items() if unit not in played}


def _purses(state: State, players: Players, unit: Unit) -> list[str]:
    """A character that no player has is the GM's own."""
    seats = [of_seat(player.seat) for player in players if unit.id in player.units]
    seated = {of_seat(player.seat) for player in players}
    left = [found.holder for found in state.session.wallets if unit.id in found.heirs and found.holder not in seated]
    return [of_unit(unit.id), *left, *(seats or [THE_GM])]


def wallet(state: State, holder: str) -> Tickets:
    return next((found.tickets for found in state.session.wallets if found.holder == holder), Tickets())


def added(first: Tickets, second: Tickets) -> Tickets:
    return first.but(**{kind: capped(getattr(first, kind) + getattr(second, kind)) for kind in KINDS})


def held_for(state: State, players: Players, unit: Unit) -> Tickets:
    total = Tickets()
    for holder in _purses(state, players, unit):
        total = added(total, wallet(state, holder))
    return total


def given(state: State, holder: str, tickets: Tickets, heirs: Iterable[str] = ()) -> State:
    old = next((found for found in state.session.wallets if found.holder == holder), Wallet(holder=holder))
    new = old.but(tickets=added(old.tickets, tickets), heirs=tuple(sorted(heirs)) or old.heirs)
    others = tuple(found for found in state.session.wallets if found is not old)
    return with_session(state, wallets=others if new.tickets == Tickets() else (*others, new))


def worded(tickets: Tickets) -> Wording:
    counts = ((label, getattr(tickets, kind)) for kind, label in KINDS.items())
    return series(*(series(label, f"×{count}", separator=" ") for label, count in counts if count))


def objections(state: State, players: Players, unit: Unit, kind: str) -> Iterator[Illegal]:
    if not getattr(held_for(state, players, unit), kind):
        yield Illegal("no_ticket", say("That takes a Log Ticket: {kind}.", kind=KINDS[kind]))
    yield from in_a_fight(state)
    if kind == "fate" and state.session.stage != PRE_PLAY:
        yield Illegal("not_pre_play", say("That can be done only in Pre-Play."))
    elif not state.session.between_games:
        yield Illegal("main_play", say("Log Tickets are used in Pre-Play or After Play."))


def spent(state: State, players: Players, unit: Unit, kind: str) -> State:
    """With no ticket to spend, which the GM may allow, nothing is taken."""
    holder = next((holder for holder in _purses(state, players, unit) if getattr(wallet(state, holder), kind)), None)
    return state if holder is None else given(state, holder, Tickets().but(**{kind: -1}))
