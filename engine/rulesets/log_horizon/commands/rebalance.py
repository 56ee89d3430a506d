"""Making a scene's enemies stronger or weaker in one action, as the simulator suggests."""

from collections import Counter

from pydantic import Field

from engine.board import Square
from engine.core import limits
from engine.core.copies import replace
from engine.core.errors import Refusal
from engine.core.events import Event
from engine.core.matchups import Change, Foe, rebalanced
from engine.core.reading import Document, Id, Number
from engine.core.ruleset import Context
from engine.core.words import say
from engine.rulesets.log_horizon.campaign.prep.ranks import rank_of, reranked
from engine.rulesets.log_horizon.commands import roster
from engine.rulesets.log_horizon.commands.editors.subjects import corrected
from engine.rulesets.log_horizon.commands.ids import known_id
from engine.rulesets.log_horizon.commands.lineups import safe_steps
from engine.rulesets.log_horizon.commands.upkeep import settled
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.tables.enemies import BOSS, HIGHEST_RANK, RAID
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.encounter.files import merged, with_entries
from engine.rulesets.log_horizon.rules.queries.figures import max_hp


class Rebalance(Document):
    ranks: dict[Id, Number] = Field(default_factory=dict, max_length=limits.UNITS)
    more: roster.Ids = ()
    fewer: roster.Ids = ()


def foes(state: State) -> tuple[Foe, ...]:
    return tuple(
        Foe(
            unit.look.face(unit.id, unit.name, unit.side),
            rank_of(unit),
            unit.figures.max_hp,
            BOSS in unit.tags or RAID in unit.tags,
        )
        for unit in state.units.values()
        if unit.standing and not unit.is_pc
    )


def _at_rank(state: State, old: Unit, rank: int) -> State:
    if not 1 <= rank <= HIGHEST_RANK:
        words = say("{unit} cannot be of rank {rank}: 1 to {most}.", unit=old.name, rank=rank, most=HIGHEST_RANK)
        raise Refusal("invalid", words)
    unit, own = reranked(old, state.skills, rank)
    own = {name: corrected(state.skills[name], skill) for name, skill in own.items()}
    # A skill that another unit has too stays as it is for that one.
    shared = {name for other in state.units.values() if other is not old for name, _ in other.skills}
    skills, ids = merged({name: one for name, one in state.skills.items() if name in shared or name not in own}, own)
    unit = replace(
        with_entries(unit, ids, {item: item for item in state.items}),
        uses=tuple(replace(use, action=ids.get(use.action, use.action)) for use in unit.uses),
        habits=tuple((ids.get(action, action), habit) for action, habit in unit.habits),
    )
    after = replace(state, skills=state.skills | skills).with_unit(unit)
    most = max_hp(after, unit)
    return after.with_unit(replace(unit, hp=most if old.hp == max_hp(state, old) else min(unit.hp, most)))


def _beside(state: State, unit: Unit) -> Square:
    """The least crowded square at hand. A copy neither leaves the fog nor walks into the party."""
    assert unit.at
    crowd, party = Counter(other.at for other in state.units.values()), {member.at for member in state.party}
    fogged = state.board.fogged
    near = (at for at in safe_steps(state, unit, unit.at) if at not in party and fogged(at) == fogged(unit.at))
    return min((unit.at, *near), key=lambda at: crowd[at])


def rebalance(state: State, command: Rebalance, context: Context) -> State:
    context.actor.must_be_gm()
    standing = foes(state)
    known = {foe.face.id: foe for foe in standing}
    change = Change(
        tuple({known_id(known, unit): by for unit, by in command.ranks.items() if by}.items()),
        tuple(known_id(known, unit) for unit in command.more),
        tuple(dict.fromkeys(known_id(known, unit) for unit in command.fewer)),
    )
    if not change.size:
        raise Refusal("invalid", say("Name at least one enemy."))
    context.log(Event("rebalanced", rebalanced(change.words(standing)), style="override"))
    for unit, by in change.ranks:
        state = _at_rank(state, state.units[unit], known[unit].rank + by)
    state = settled(state, context)
    for unit in change.more:
        original = state.units[unit]
        state = roster.add_unit(state, roster.as_new(state, original), _beside(state, original), context)
    return roster.remove(state, roster.Selection(units=change.fewer), context) if change.fewer else state
