"""What belongs to the party, and what to a scene."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import cycle
from typing import TypeVar

from engine.board import Square
from engine.core import limits
from engine.core.copies import replace
from engine.core.memo import kept_with, per_table
from engine.core.party import LeftAs, PartyRules
from engine.core.viewer import Viewer
from engine.rulesets.log_horizon.model.items import Item
from engine.rulesets.log_horizon.model.session import MOST_LOOT, Session, Tickets, Wallet
from engine.rulesets.log_horizon.model.skills import Entry, Skill
from engine.rulesets.log_horizon.model.state import Options, State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.encounter.files import merged, with_entries, with_newcomer
from engine.rulesets.log_horizon.rules.queries.drops import fallen_here

E = TypeVar("E", bound=Entry)
_NO_SESSION, _NO_OPTIONS = Session(), Options()


@dataclass(frozen=True)
class Party:
    units: dict[str, Unit] = field(default_factory=dict)
    # Those that its members have. A scene may know others by the same ids.
    skills: dict[str, Skill] = field(default_factory=dict)
    items: dict[str, Item] = field(default_factory=dict)
    session: Session = _NO_SESSION
    gm_fate: int = 0
    options: Options = _NO_OPTIONS
    brought: tuple[str, ...] = ()


def _skills_of(units: Iterable[Unit]) -> set[str]:
    return {skill for unit in units for skill, _ in unit.skills}


def _items_of(units: Iterable[Unit]) -> set[str]:
    return {item for unit in units for item in (*unit.equipment, *unit.inventory)}


def _items_in(state: State) -> set[str]:
    return _items_of(state.units.values()) | {item for _, item in state.ground}


def _shares(entries: dict[str, E], carried: set[str], used_here: set[str]) -> tuple[dict[str, E], dict[str, E]]:
    """The party's entries and the scene's. Both keep one that both use."""
    own = {name: entry for name, entry in entries.items() if name in used_here or name not in carried}
    return {name: entry for name, entry in entries.items() if name in carried}, own


def _skill_shares(
    skills: dict[str, Skill], learnt: list[list[tuple[tuple[str, int], ...]]]
) -> tuple[dict[str, Skill], ...]:
    carried, used = ({skill for one in side for skill, _ in one} for side in learnt)
    return _shares(skills, carried, used)


def _item_shares(
    items: dict[str, Item], ground: tuple[tuple[Square, str], ...], held: list[list[tuple[str, ...]]]
) -> tuple[dict[str, Item], ...]:
    carried, used = ({item for one in side for item in one} for side in held)
    return _shares(items, carried, used | {item for _, item in ground})


def _divide(party: Party, state: State) -> tuple[Party, State]:
    sides = party.units.values(), state.units.values()
    learnt = [[unit.skills for unit in side] for side in sides]
    held = [[unit.equipment + unit.inventory for unit in side] for side in sides]
    skills, own_skills = kept_with(party, _skill_shares, (state.skills, learnt))
    items, own_items = kept_with(party, _item_shares, (state.items, state.ground, held))
    now = {
        "skills": skills,
        "items": items,
        "session": state.session,
        "gm_fate": state.gm_fate,
        "options": state.options,
        "brought": state.brought,
    }
    if any(getattr(party, name) is not value for name, value in now.items()):
        party = replace(party, **now)  # type: ignore[arg-type]
    return party, replace(
        state, skills=own_skills, items=own_items, session=_NO_SESSION, gm_fate=0, options=_NO_OPTIONS, brought=()
    )


@per_table
def _both(own: dict[str, E], carried: dict[str, E]) -> dict[str, E] | None:
    """None if the two mean different things by one id."""
    return None if any(own.get(name, entry) != entry for name, entry in carried.items()) else own | carried


def _beside(own: dict[str, E], carried: dict[str, E]) -> tuple[dict[str, E], dict[str, str]]:
    """The party's entries keep their ids, and the scene's make way."""
    rivals = {name: entry for name, entry in own.items() if carried.get(name, entry) != entry}
    entries, ids = merged(own | carried, rivals)
    return entries, {name: name for name in entries} | ids


def _unite(own: State, party: Party) -> State:
    own = replace(own, session=party.session, gm_fate=party.gm_fate, options=party.options, brought=party.brought)
    skills, items = _both(own.skills, party.skills), _both(own.items, party.items)
    if skills is not None and items is not None:
        return replace(own, skills=skills, items=items)
    skills, skill_ids = _beside(own.skills, party.skills)
    items, item_ids = _beside(own.items, party.items)
    units = {name: with_entries(unit, skill_ids, item_ids) for name, unit in own.units.items()}
    ground = tuple((square, item_ids[item]) for square, item in own.ground)
    return replace(own, units=units, skills=skills, items=items, ground=ground)


def _admit(party: Party, file: State, units: Sequence[Unit]) -> Party:
    group = State(units=party.units, skills=party.skills, items=party.items)
    for unit in units:
        group = with_newcomer(group, unit, file.skills, file.items)
    session = file.session if party.session == _NO_SESSION else party.session
    # A table reads the rules one way, which its first file chose.
    options = file.options if party == Party() else party.options
    return Party(group.units, group.skills, group.items, session, party.gm_fate or file.gm_fate, options, party.brought)


def _leave(state: State) -> State:
    """The party takes along the right to the drops that it has not rolled for."""
    fallen = fallen_here(state, Viewer(gm=True))[: limits.UNITS - len(state.session.fallen)]
    for enemy in fallen:
        state = state.with_unit(replace(state.units[enemy.id], drops=()))
    return replace(state, session=state.session.but(fallen=(*state.session.fallen, *fallen))) if fallen else state


def _enter(state: State, left: State) -> State:
    """Whoever has not been given a square here stands as near as they can to the one that they had."""
    for unit in state.party:
        if unit.at is None and not unit.summoned:
            before = left.units[unit.id].at if unit.id in left.units else None
            state = state.with_unit(replace(unit, at=state.board.nearest(before or Square(0, 0))))
    return state


def _muster(state: State, together: bool) -> State:
    """With no map in sight nobody can step closer, so everyone shares a square and is in range of the others."""
    board, members = state.board, [unit for unit in state.party if unit.at]
    squares = [square for square in sorted(board.entrance) if board.standable(square)]
    if together and members and not squares:
        squares = [unit.at for unit in members if unit.at][:1]
    for unit, square in zip(members, cycle(squares[:1] if together else squares), strict=False):
        state = state.with_unit(replace(unit, at=square))
    return state


def _whole(state: State) -> bool:
    return _skills_of(state.units.values()) <= state.skills.keys() and _items_in(state) <= state.items.keys()


def _salvage(party: Party, state: State, left_as: LeftAs) -> Party:
    there, now = state.session, party.session
    if not (there.loot or there.gold or there.wallets):
        return party
    left = Session.model_validate(left_as("session") or {})
    loot = list(there.loot)
    for item in left.loot:
        if item in loot:
            loot.remove(item)
    wallets, had = {wallet.holder: wallet for wallet in now.wallets}, {w.holder: w.tickets for w in left.wallets}
    for wallet in there.wallets:
        held, before = (
            wallets.get(wallet.holder, Wallet(holder=wallet.holder, heirs=wallet.heirs)),
            had.get(wallet.holder),
        )
        gained = {kind: max(0, count - getattr(before, kind, 0)) for kind, count in wallet.tickets}
        if any(gained.values()):
            tickets = Tickets(**{kind: min(limits.NUMBER, count + gained[kind]) for kind, count in held.tickets})
            wallets[wallet.holder] = held.but(tickets=tickets)
    gold = min(limits.NUMBER, now.gold + max(0, there.gold - left.gold))
    return replace(party, session=now.but(loot=(*now.loot, *loot)[:MOST_LOOT], gold=gold, wallets=(*wallets.values(),)))


PARTY: PartyRules[State, Party] = PartyRules(
    Party,
    Unit,
    place=("at", "hate", "stage", "stood_by", "muted"),
    settings=("look", "habits", "muted", "auto_roll", "ask_every_roll", "ask_consent"),
    busy=lambda state: state.fighting or bool(state.flow.steps),
    is_member=lambda unit: unit.is_pc and not unit.summoned,
    divide=_divide,
    unite=_unite,
    admit=_admit,
    unplayed=lambda party: Party(options=party.options),
    leave=_leave,
    enter=_enter,
    muster=_muster,
    whole=_whole,
    common=("session", "gm_fate", "options"),
    salvage=_salvage,
)
