"""Round Progression: Setup, then Initiative and Main in turn, then Cleanup."""

from collections.abc import Iterator
from dataclasses import replace

from engine.core.errors import Illegal, Refusal
from engine.core.memo import per_table
from engine.core.words import say, term
from engine.rulesets.log_horizon.model.actions import Step
from engine.rulesets.log_horizon.model.effects import ExtraAction, Heal
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.statuses import Status
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.figures import Glance, glances, has, max_hp
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.rulesets.log_horizon.rules.queries.timing import A_TURN, objections_to_turn
from engine.rulesets.log_horizon.rules.resolution import damage
from engine.rulesets.log_horizon.rules.resolution.duration import expire
from engine.rulesets.log_horizon.rules.resolution.game import Game, opens, step, to
from engine.rulesets.log_horizon.rules.resolution.log import tell
from engine.rulesets.log_horizon.rules.resolution.props import affects, set_off
from engine.rulesets.log_horizon.rules.resolution.statuses import add_hate, give, take
from engine.rulesets.log_horizon.rules.resolution.triggers import happen


def _place_in_queue(unit: Unit, now: dict[str, Glance]) -> tuple[bool, int, bool]:
    waiting, initiative = unit.stage == "Standby", now[unit.id].initiative
    return waiting, initiative if waiting else -initiative, unit.side != "party"


@per_table
def by_initiative(state: State) -> tuple[Unit, ...]:
    """Everyone present, in the order of their turns. PCs win ties, and then those who were added first."""
    now, present = glances(state), [unit for unit in state.units.values() if unit.present]
    return tuple(sorted(present, key=lambda unit: _place_in_queue(unit, now)))


def _queued(unit: Unit) -> bool:
    return unit.stage != "Post-Action" and not unit.down


def queue(state: State) -> list[Unit]:
    return list(filter(_queued, by_initiative(state)))


def _everyone(game: Game) -> list[str]:
    return [unit.id for unit in game.state.units.values() if unit.standing]


@step
def setup(game: Game, step: Step) -> None:
    number = game.state.round.number + 1
    surprised = game.state.round.surprised if number == 1 else ()
    game.change_round(number=number, process="Setup", active=None, left=(), used=(), surprised=surprised)
    tell(game, "round", say("Round {number}", number=number), style="heading")
    for unit in game.state.units.values():
        stage = "Post-Action" if unit.down or unit.id in surprised else "Pre-Action"
        if (unit.stage, unit.stood_by, unit.muted) != (stage, False, ()):
            game.change(unit.id, stage=stage, stood_by=False, muted=())
    for unit_id in surprised:
        tell(game, "surprised", say("{unit} is surprised.", unit=game.unit(unit_id).named), game.unit(unit_id))
        give(game, unit_id, Status("Dazed"))
    for unit_id in _everyone(game):
        happen(game, "Setup", unit_id)
    game.then(opens("Setup"), to(initiative))


@step
def initiative(game: Game, step: Step) -> None:
    game.change_round(process="Initiative", active=None, left=(), used=())
    game.then(opens("Initiative"), to(next_turn))


@step
def next_turn(game: Game, step: Step) -> None:
    """With nobody left standing, the fight waits for the GM."""
    if waiting := queue(game.state):
        open_turn(game, waiting[0].id)
    elif _everyone(game):
        game.then(to(cleanup))


def open_turn(game: Game, unit_id: str) -> None:
    unit = game.unit(unit_id)
    extra = (one.effect.extra_action for one in unit.lasting if isinstance(one.effect, ExtraAction))
    confused = int(has(game.state, unit, "Confusion"))
    game.change_round(
        process="Main", active=unit_id, left=(*A_TURN, *extra), used=(), moved=(), confusion_hate=confused
    )
    expire(game, lambda _, lasting: (lasting.until, lasting.giver) == ("next turn", unit_id))
    add_hate(game, unit_id, confused)
    if not unit.stood_by:
        happen(game, "Turn Start", unit_id)


def has_acted(state: State) -> bool:
    return any(user == state.round.active for user, _ in state.round.used) or not set(A_TURN) <= set(state.round.left)


def objections_to_standby(state: State, unit: Unit) -> Iterator[Refusal]:
    yield from objections_to_turn(state, unit)
    if unit.stood_by:
        yield Illegal("stood_by", say("Only once a round"))
    if state.round.active == unit.id and has_acted(state):
        yield Illegal("has_acted", say("Only before acting"))


def put_off_turn(game: Game) -> None:
    """The Main Process has not begun after all, so Confusion's Hate waits for when it does."""
    if active := game.state.round.active:
        add_hate(game, active, -game.state.round.confusion_hate)


@per_table
def tied_with_active(state: State) -> list[Unit]:
    """Those of its side who could go first in its place."""
    if state.round.active is None or has_acted(state):
        return []
    active = state.units[state.round.active]
    now = glances(state)
    place = _place_in_queue(active, now)
    level = (unit for unit in by_initiative(state) if now[unit.id].initiative == now[active.id].initiative)
    return [unit for unit in level if unit is not active and _queued(unit) and _place_in_queue(unit, now) == place]


def end_turn(game: Game) -> None:
    if active := game.state.round.active:
        happen(game, "Turn End", active)
        game.then(to(close_turn, active))
    game.then(to(initiative))


@step
def close_turn(game: Game, step: Step) -> None:
    game.change_round(active=None, left=())
    take(game, step.unit, "Staggered")
    take(game, step.unit, "Dazed")
    expire(game, lambda unit, held: held.until == "turn" or (held.until, unit.id) == ("their turn", step.unit))
    if game.unit(step.unit).stage != "Post-Action":
        game.change(step.unit, stage="Post-Action")
        happen(game, "Post-Action", step.unit)


def _stay_props(game: Game, healing: bool) -> Iterator[Step]:
    state = game.state
    for prop_id, prop in state.props.items():
        if "Stay" in prop.trigger and healing == any(isinstance(effect, Heal) for effect in prop.effects):
            inside = (unit for unit in state.units.values() if prop.covers(unit.at) and not unit.down)
            yield to(set_off, word=prop_id, units=tuple(unit.id for unit in inside if affects(state, prop, unit)))


@step
def cleanup(game: Game, step: Step) -> None:
    game.change_round(process="Cleanup", used=())
    game.then(to(regen), *_stay_props(game, healing=True), to(decay), *_stay_props(game, healing=False))
    game.then(opens("Cleanup"), to(sustain), to(end_round))


@step
def regen(game: Game, step: Step) -> None:
    for unit_id in _everyone(game):
        unit = game.unit(unit_id)
        if unit.hp < max_hp(game.state, unit) or not unit.is_pc:
            damage.heal(game, unit_id, Scope(game.state, unit).rating("Regen"))


@step
def decay(game: Game, step: Step) -> None:
    for unit_id in _everyone(game):
        if rating := Scope(game.state, game.unit(unit_id)).rating("Decay"):
            tell(game, "decay", term("Decay"), game.unit(unit_id), rating)
            damage.lose_hp(game, unit_id, damage.through_barrier(game, unit_id, rating))


@step
def sustain(game: Game, step: Step) -> None:
    for unit_id in _everyone(game):
        happen(game, "Cleanup", unit_id)


@step
def end_round(game: Game, step: Step) -> None:
    expire(game, lambda _, lasting: lasting.until in ("turn", "round"))
    forget_uses(game, "round")
    game.then(to(setup))


def forget_uses(game: Game, *periods: str) -> None:
    for unit in game.state.units.values():
        if any(use.per in periods for use in unit.uses):
            game.state = game.state.with_unit(replace(unit, uses=tuple(u for u in unit.uses if u.per not in periods)))


def resume(game: Game) -> bool:
    """Set going a fight that nothing else will move on: its active unit fell, or its steps were dropped."""
    state, process = game.state, game.state.round.process
    if not state.fighting or state.flow.steps:
        return False
    if (active := state.units.get(state.round.active or "")) is not None:
        if active.standing and active.stage != "Post-Action":
            return False
        end_turn(game)
    elif not _everyone(game):
        return False
    else:
        game.then(to({"Initiative": next_turn, "Cleanup": end_round}.get(process, initiative)))
    return True
