"""A whole fight with the autopilot on both sides."""

from collections import Counter
from collections.abc import Generator

from engine.core.autopilot import Fighter, FightRecord, Play
from engine.core.copies import replace
from engine.core.errors import Refusal
from engine.core.ruleset import Context, Library
from engine.core.words import say
from engine.rulesets.log_horizon.bots.beliefs import knowledge_of
from engine.rulesets.log_horizon.bots.ground import ground_of
from engine.rulesets.log_horizon.bots.kit import kit_of
from engine.rulesets.log_horizon.bots.reactions import HEEDED_BY_THE_SIMPLE, may_be_compelled, reaction
from engine.rulesets.log_horizon.bots.summons import can_be_summoned
from engine.rulesets.log_horizon.commands.autopilot import commands_given
from engine.rulesets.log_horizon.model.effects import Effect, Manual, Summon, every_effect
from engine.rulesets.log_horizon.model.orders import Orders
from engine.rulesets.log_horizon.model.signals import FateSpent, Wounded
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.steps import Moment, Window
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.choices import outcome
from engine.rulesets.log_horizon.rules.queries.figures import max_hp
from engine.rulesets.log_horizon.rules.queries.usable import repertoire
from engine.rulesets.log_horizon.rules.resolution import scenes
from engine.rulesets.log_horizon.rules.resolution.flow import run_on
from engine.rulesets.log_horizon.rules.resolution.game import Game, Taken

MOST_ROUNDS = 30
_MOST_COMMANDS_A_UNIT = 100


def _parted(state: State) -> bool:
    """Whether some enemy has no way to the party."""
    hero = next(unit for unit in state.party if unit.standing)
    assert hero.at
    ways = ground_of(state, hero).distances(hero.at)
    return any(unit.standing and unit.at not in ways for unit in state.units.values())


def ready(state: State) -> State:
    """With what a GM would do on the way: the fog is lifted, and the doors are opened if they part the sides."""
    sides = {unit.side for unit in state.units.values()}
    if not state.party:
        raise Refusal("no_party", say("There is no party to fight: no unit has the side “party”."))
    if sides == {"party"}:
        raise Refusal("no_enemy", say("There is no enemy to fight."))
    standing = {unit.side for unit in state.units.values() if unit.standing}
    if any(all(unit.down for unit in state.units.values() if unit.side == side) for side in sides):
        raise Refusal("already_decided", say("Everyone on one side is down already."))
    if "party" not in standing:
        raise Refusal("nobody_placed", say("Nobody of the party is standing on the board. Give each a square."))
    if "enemy" not in standing:
        raise Refusal("nobody_placed", say("No enemy is standing on the board. Give each a square."))
    units = {name: replace(unit, habits=(), muted=()) for name, unit in state.units.items()}
    state = replace(state, units=units, board=replace(state.board, fog=frozenset(), drawings=()))
    if state.board.doors and _parted(state):
        state = replace(state, board=replace(state.board, open_doors=state.board.doors))
    # Every fight starts from these very units, and so inherits what is worked out for them here.
    for unit in units.values():
        kit_of(state, unit), repertoire(state, unit), max_hp(state, unit)
    return state


def fighters(state: State, library: Library) -> tuple[Fighter, ...]:
    def is_left_to_the_gm(effect: Effect) -> bool:
        return not can_be_summoned(state, library, effect) if isinstance(effect, Summon) else isinstance(effect, Manual)

    def unplayed(unit: Unit) -> tuple[tuple[str, str], ...]:
        skills = ((name, state.skills[name]) for name, _ in unit.skills)
        return tuple(
            (name, skill.name)
            for name, skill in skills
            if skill.automated == "manual" or any(map(is_left_to_the_gm, every_effect(skill.effects)))
        )

    return tuple(Fighter(unit.id, unit.name, unit.side, unplayed(unit)) for unit in state.units.values() if unit.at)


def fight(state: State, context: Context, play: Play, seed: int) -> Generator[State, None, FightRecord]:
    simple = ("party",) if play == "simple" else ()
    heedless = {unit.id for unit in state.units.values() if unit.side in simple and not may_be_compelled(state, unit)}

    def pilot(state: State, window: Window, unit: Unit) -> Taken | None:
        if unit.id in heedless and window.moment not in HEEDED_BY_THE_SIMPLE:
            return None
        if window.moment == Moment.SETUP and outcome(state):
            # The last of one side fell in Cleanup.
            return None
        found = reaction(state, window, unit, None, context.library, unit.side in simple)
        return found and (found.option, Orders.model_validate(found.fields), knowledge_of(state, unit.id))

    game, before = Game(state, context, pilot=pilot), max(0, state.round.number - 1)
    fell, rounds, count, stuck = dict[str, None](), 1, 0, False
    try:
        if not state.fighting:
            scenes.start_fight(game, ())
        run_on(game)
        yield game.state
        for _ in commands_given(game, lambda unit: True, simple) if outcome(game.state) is None else ():
            yield game.state
            state, context.seq, count = game.state, context.seq + 1, count + 1
            if down := {unit.id: None for unit in state.units.values() if unit.statuses and unit.down}:
                fell |= down
                if outcome(state):
                    break
            if state.round.number - before > rounds:
                if rounds == MOST_ROUNDS:
                    break
                rounds, count = rounds + 1, 0
            if stuck := count > _MOST_COMMANDS_A_UNIT * len(state.units):
                break
        else:
            stuck = outcome(game.state) is None and any(unit.standing for unit in game.state.units.values())
    except Refusal:
        stuck = True
    return _record(game, seed, rounds, tuple(fell), stuck)


def _record(game: Game, seed: int, rounds: int, fell: tuple[str, ...], stuck: bool) -> FightRecord:
    state, harm, fate = game.state, Counter[str](), Counter[str]()
    for signal in game.context.signals:
        if isinstance(signal, Wounded) and state.units[signal.unit].is_pc:
            harm[signal.by] += signal.hp
        elif isinstance(signal, FateSpent):
            fate[signal.unit] += signal.points
    party = [unit for unit in state.party if unit.at and not unit.summoned]
    hp_left = sum(unit.hp for unit in party) / max(1, sum(max_hp(state, unit) for unit in party))
    return FightRecord(seed, None if stuck else outcome(state), rounds, hp_left, fell, dict(fate), dict(harm), stuck)
