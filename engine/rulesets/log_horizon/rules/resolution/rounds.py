"""Round Progression: Setup, then Initiative and Main in turn, then Cleanup."""

from collections.abc import Iterator

from engine.core.copies import replace
from engine.core.words import say, term
from engine.rulesets.log_horizon.model.effects import ExtraAction, Heal
from engine.rulesets.log_horizon.model.statuses import Status
from engine.rulesets.log_horizon.model.steps import CloseTurn, Moment, OfRound, RoundPhase, SetOff, Step, Window
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries import facts
from engine.rulesets.log_horizon.rules.queries.figures import has
from engine.rulesets.log_horizon.rules.queries.guesses import most_hp
from engine.rulesets.log_horizon.rules.queries.initiative import next_in_queue, passed_over
from engine.rulesets.log_horizon.rules.queries.props import affects
from engine.rulesets.log_horizon.rules.queries.rulings import ruling
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.rulesets.log_horizon.rules.queries.timing import A_TURN
from engine.rulesets.log_horizon.rules.resolution import chains, damage, manual
from engine.rulesets.log_horizon.rules.resolution.delays import fall_due
from engine.rulesets.log_horizon.rules.resolution.duration import expire
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.log import tell
from engine.rulesets.log_horizon.rules.resolution.scenery import end_props, notice
from engine.rulesets.log_horizon.rules.resolution.statuses import add_hate, give, take
from engine.rulesets.log_horizon.rules.resolution.triggers import happen, happen_to_all

# So many may pass with nobody asked anything. In the next, nothing takes a turn away.
_MOST_IDLE_ROUNDS = 3
_UNMOVED = dict.fromkeys(("moved", "starts", "passed"), ())
_BETWEEN_TURNS = Window(Moment.INITIATIVE), OfRound(RoundPhase.MAIN)


def _everyone(game: Game) -> list[str]:
    return [unit.id for unit in game.state.units.values() if unit.standing]


def setup(game: Game) -> None:
    number = game.state.round.number + 1
    surprised = game.state.round.surprised if number == 1 else ()
    game.change_round(number=number, process="Setup", active=None, left=(), used=(), surprised=surprised)
    game.change_round(put_off=(), reached=(), **_UNMOVED)
    fact = None if number > 1 or game.context.unlogged else facts.of_entrance(game.state, *game.state.units.values())
    tell(game, "round", say("Round {number}", number=number), style="heading", fact=fact)
    game.chain.rounds += 1
    if stalled := game.chain.rounds > _MOST_IDLE_ROUNDS:
        chains.cut_all(game)
    for unit in game.state.units.values():
        idle = game.awaits("rule no turn") and unit.standing and ruling(Scope(game.state, unit), "no turn")
        if idle and stalled:
            chains.announce(game, idle.source, unit.id)
            idle = None
        if idle:
            tell(
                game,
                "no_turn",
                say("{unit} loses this round to {source}.", unit=unit.named, source=term(idle.source)),
                unit,
            )
        stage = "Post-Action" if unit.down or idle or unit.id in surprised else "Pre-Action"
        if (unit.stage, unit.stood_by, unit.muted) != (stage, False, ()):
            game.change(unit.id, stage=stage, stood_by=False, muted=())
    for unit_id in surprised:
        tell(game, "surprised", say("{unit} is surprised.", unit=game.unit(unit_id).named), game.unit(unit_id))
        give(game, unit_id, Status("Dazed"))
    if game.awaits("manual"):
        manual.remind_at(game, "Setup", game.state.units.values())
    notice(game)
    fall_due(game, "Setup")
    happen_to_all(game, "Setup")
    game.then(Window(Moment.SETUP), OfRound(RoundPhase.INITIATIVE))


def initiative(game: Game) -> None:
    game.change_round(process="Initiative", active=None, piloted="", left=(), used=(), **_UNMOVED)
    # What was put off in Setup until the end of the turn does not wait for somebody's turn.
    fall_due(game, "Turn End")
    fall_due(game, "Initiative")
    happen_to_all(game, "Initiative")
    game.then(*_BETWEEN_TURNS)


def next_turn(game: Game) -> None:
    """With nobody left standing, the fight waits for the GM."""
    upcoming = next_in_queue(game.state)
    _pass_over(game, upcoming)
    if upcoming:
        open_turn(game, upcoming.id)
    elif _everyone(game):
        game.then(OfRound(RoundPhase.CLEANUP))


def _pass_over(game: Game, upcoming: Unit | None) -> None:
    """What lasts until the next turn of one who cannot take it ends when that turn would have come."""
    if skipped := passed_over(game.state, upcoming):
        vacated = tuple(place for place in game.state.round.vacated if place[0] not in skipped)
        game.change_round(reached=(*game.state.round.reached, *skipped), vacated=vacated)
        expire(game, lambda _, lasting: lasting.until == "next turn" and lasting.giver in skipped)


def open_turn(game: Game, unit_id: str) -> None:
    unit, now = game.unit(unit_id), game.state.round
    extra = (one.effect.extra_action for one in unit.lasting if isinstance(one.effect, ExtraAction))
    confused = int(has(game.state, unit, "Confusion"))
    game.change_round(
        process="Main",
        active=unit_id,
        left=(*A_TURN, *extra),
        used=(),
        confusion_hate=confused,
        put_off=tuple([other for other in now.put_off if other != unit_id]),
        reached=(*now.reached, unit_id),
        **_UNMOVED,
    )
    expire(game, lambda _, lasting: (lasting.until, lasting.giver) == ("next turn", unit_id))
    if confused:
        add_hate(game, unit_id, confused)
    if unit_id not in now.put_off:
        if game.awaits("manual"):
            manual.remind_at(game, "Turn Start", [game.unit(unit_id)])
        fall_due(game, "Next Turn", unit_id)
        fall_due(game, "Their Turn", unit_id)
        happen(game, "Turn Start", unit_id)
    if game.awaits("rule stands by") and not unit.stood_by:
        scope = Scope(game.state, game.unit(unit_id))
        if ruling(scope, "stands by") and not ruling(scope, "no standby"):
            stand_by(game, unit_id)


def stand_by(game: Game, unit_id: str) -> None:
    unit = game.unit(unit_id)
    game.change(unit_id, stage="Post-Action" if unit.down else "Standby", stood_by=True)
    tell(game, "standby", say("{unit} goes on Standby.", unit=unit.named), unit)
    happen(game, "Standby", unit_id)
    if game.state.round.active == unit_id:
        put_off_turn(game)
        game.then(OfRound(RoundPhase.INITIATIVE))


def put_off_turn(game: Game) -> None:
    """The Main Process has not begun after all, so Confusion's Hate waits for when it does."""
    if active := game.state.round.active:
        add_hate(game, active, -game.state.round.confusion_hate)
        game.change_round(put_off=(*game.state.round.put_off, active))
        # So does what was given for it as it began.
        held = (replace(one, until="their turn") if one.until == "turn" else one for one in game.unit(active).lasting)
        game.change(active, lasting=tuple(held))


def end_turn(game: Game) -> None:
    if active := game.state.round.active:
        happen(game, "Turn End", active)
        game.then(CloseTurn(active))
    game.then(OfRound(RoundPhase.INITIATIVE))


def close_turn(game: Game, step: CloseTurn) -> None:
    game.change_round(active=None, left=())
    take(game, step.unit, "Staggered")
    take(game, step.unit, "Dazed")
    expire(game, lambda unit, held: held.until == "turn" or (held.until, unit.id) == ("their turn", step.unit))
    fall_due(game, "Turn End")
    if game.unit(step.unit).stage != "Post-Action":
        game.change(step.unit, stage="Post-Action")
        happen(game, "Post-Action", step.unit)


def _stay_props(game: Game, healing: bool) -> Iterator[Step]:
    state = game.state
    for prop_id, prop in state.props.items():
        if "Stay" in prop.trigger and healing == any(isinstance(effect, Heal) for effect in prop.effects):
            inside = (unit for unit in state.units.values() if prop.covers(unit.at) and not unit.down)
            yield SetOff(prop_id, tuple(unit.id for unit in inside if affects(state, prop, unit)))


def cleanup(game: Game) -> None:
    game.change_round(process="Cleanup", used=(), **_UNMOVED)
    if game.awaits("manual"):
        manual.remind_at(game, "Cleanup", game.state.units.values())
    game.then(
        OfRound(RoundPhase.REGEN),
        *_stay_props(game, healing=True),
        OfRound(RoundPhase.DECAY),
        *_stay_props(game, healing=False),
    )
    game.then(Window(Moment.CLEANUP), OfRound(RoundPhase.CLEANUP_EFFECTS), OfRound(RoundPhase.END))


def regen(game: Game) -> None:
    for unit_id in _everyone(game):
        unit = game.unit(unit_id)
        if has(game.state, unit, "Regen") and (unit.hp < most_hp(game.state, unit) or not unit.is_pc):
            damage.heal(game, unit_id, Scope(game.state, unit).rating("Regen"))


def decay(game: Game) -> None:
    for unit_id in _everyone(game):
        unit = game.unit(unit_id)
        if rating := has(game.state, unit, "Decay") and Scope(game.state, unit).rating("Decay"):
            tell(game, "decay", term("Decay"), unit, rating)
            damage.lose_hp(game, unit_id, damage.through_barrier(game, unit_id, rating))


def sustain(game: Game) -> None:
    fall_due(game, "Cleanup")
    happen_to_all(game, "Cleanup")
    game.then(OfRound(RoundPhase.LAST_EFFECTS))


def last_effects(game: Game) -> None:
    fall_due(game, "Turn End")
    fall_due(game, "Round End")
    happen_to_all(game, "Round End")


def end_round(game: Game) -> None:
    expire(game, lambda _, lasting: lasting.until in ("turn", "round"))
    for unit in game.state.units.values():
        if unit.lasting and any(one.until == "next round" for one in unit.lasting):
            aged = (replace(one, until="round") if one.until == "next round" else one for one in unit.lasting)
            game.change(unit.id, lasting=tuple(aged))
    forget_uses(game, "round")
    end_props(game, "round")
    game.then(OfRound(RoundPhase.SETUP))


def forget_uses(game: Game, *periods: str) -> None:
    for unit in game.state.units.values():
        if unit.uses and any(use.per in periods for use in unit.uses):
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
        game.then(
            OfRound({"Initiative": RoundPhase.MAIN, "Cleanup": RoundPhase.END}.get(process, RoundPhase.INITIATIVE))
        )
    return True
