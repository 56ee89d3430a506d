"""The beginning and the end of a fight and of a scene."""

from collections.abc import Collection

from engine.core.copies import replace
from engine.core.facts import END
from engine.core.flow import Flow
from engine.core.words import say
from engine.rulesets.log_horizon.model.effects import GiveStatus
from engine.rulesets.log_horizon.model.signals import FightEnded, SceneEnded
from engine.rulesets.log_horizon.model.state import Round, State
from engine.rulesets.log_horizon.model.statuses import BAD, COMBAT, FALLEN, Status
from engine.rulesets.log_horizon.model.steps import PHASES, Begin, OfRound, RoundPhase, units_of
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries import facts
from engine.rulesets.log_horizon.rules.queries.figures import vitals
from engine.rulesets.log_horizon.rules.queries.guesses import most_hp
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.rulesets.log_horizon.rules.queries.stacking import stacked
from engine.rulesets.log_horizon.rules.resolution import rounds
from engine.rulesets.log_horizon.rules.resolution.delays import give_at_scene_end
from engine.rulesets.log_horizon.rules.resolution.duration import expire
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.log import tell
from engine.rulesets.log_horizon.rules.resolution.scenery import end_props
from engine.rulesets.log_horizon.rules.resolution.statuses import give
from engine.rulesets.log_horizon.rules.resolution.triggers import happen

_ENDS_WITH_THE_FIGHT = ("turn", "next turn", "their turn", "round", "next round", "later")
_ENDS_WITH_THE_SCENE = (*BAD, *COMBAT, "Hidden")


def abandon(game: Game) -> None:
    """Drop whatever is under way, unpaid. The round goes on from the next process."""
    if game.state.aside:
        game.change_state(aside=())
    _drop(game)


def _drop(game: Game) -> None:
    if game.state.flow.steps or game.state.actions:
        game.change_state(flow=Flow(), actions=())
        game.change_round(piloted="")


def _is_broken(state: State) -> bool:
    """Whether a unit or a prop that a paused action needs has gone."""
    actions, units, props = list(state.actions), set[str](), set[str]()
    for step in state.flow.steps:
        if type(step) is Begin:
            actions.append(step.action)
        elif type(step) not in PHASES:
            units.update(units_of(step))
    for action in actions:
        units.update((action.user,), dict(action.hate_costs), dict(action.fate_costs))
        for blow in action.blows:
            (props if blow.prop else units).add(blow.target)
            units.add(blow.coverer)
    placed = (name in state.units and state.units[name].at for name in units if name)
    return not (state.props.keys() >= props and all(placed))


def drop_if_broken(game: Game) -> None:
    """Abandon an action that the GM has taken somebody or something out of."""
    state = game.state
    if (state.actions or state.flow.steps) and _is_broken(state):
        _drop(game)
    if state.round.active and state.round.active not in state.units:
        game.change_round(active=None, left=())
        expire(game, lambda _, lasting: lasting.until == "turn")
    if state.round.surprised and any(unit not in state.units for unit in state.round.surprised):
        game.change_round(surprised=tuple(unit for unit in state.round.surprised if unit in state.units))


def remove_units(game: Game, unit_ids: Collection[str]) -> None:
    expire(game, lambda _, lasting: bool(lasting.sustained) and lasting.giver in unit_ids)
    state = game.state
    awaited = {one.giver for unit in state.units.values() for one in unit.lasting if one.until == "next turn"}
    vacated = ((unit, vitals(state, state.units[unit]).initiative) for unit in unit_ids if unit in awaited)
    game.change_round(vacated=(*state.round.vacated, *vacated))
    game.change_state(units={k: unit for k, unit in game.state.units.items() if k not in unit_ids})
    drop_if_broken(game)


def arrive(game: Game, unit_id: str) -> None:
    """What takes effect as a unit enters a fight. Before one, that waits for its start."""
    if not game.state.fighting and game.state.round.process != "Setup":
        return
    for effect, giver, _ in Scope(game.state, game.unit(unit_id)).held(GiveStatus):
        if effect.status.name in ("Barrier", "Pursuit"):
            give(game, unit_id, Status(effect.status.name, giver.number(effect.status.rating)))
    happen(game, "Scene Start", unit_id)


def make_an_entrance(game: Game, unit_id: str) -> None:
    """A boss that the GM adds to a fight is announced, as one that was there from the start is."""
    unit = game.unit(unit_id)
    if game.state.fighting and (fact := facts.of_entrance(game.state, unit)):
        tell(
            game,
            "placed",
            say("{thing} appears at {square}.", thing=unit.named, square=str(unit.at)),
            unit,
            style="note",
            fact=fact,
        )


def start_briefing(game: Game) -> None:
    """It is a scene of its own, so what the party has as a scene starts comes now, and again with the fight."""
    for unit in game.state.party:
        happen(game, "Scene Start", unit.id)


def start_fight(game: Game, surprised: tuple[str, ...]) -> None:
    alarm = game.state.round.alarm
    abandon(game)
    if game.state.round.process == "Briefing":
        rounds.forget_uses(game, "round", "scene")
    game.change_state(round=Round(process="Setup", surprised=surprised))
    for unit in game.state.units.values():
        if unit.hate != (hate := alarm if unit.is_pc else 0):
            game.change(unit.id, hate=hate)
    for unit in game.state.units.values():
        if unit.standing:
            arrive(game, unit.id)
    game.then(OfRound(RoundPhase.SETUP))


def end_fight(game: Game) -> None:
    was_fighting = game.state.fighting
    abandon(game)
    game.change_state(round=Round())
    if not was_fighting:
        return
    tell(game, "fight_ends", say("The fight is over."), style="heading", fact=END)
    expire(game, lambda _, lasting: lasting.until in _ENDS_WITH_THE_FIGHT)
    rounds.forget_uses(game, "round")
    end_props(game, "round")
    for unit in game.state.units.values():
        game.change(unit.id, hate=0, stage="Post-Action" if unit.down else "Pre-Action", stood_by=False, muted=())
    game.context.signals.append(FightEnded())


def end_scene(game: Game, recover: int | None = None) -> None:
    """Those of the party who are standing recover that much HP, or all of it."""
    fought = game.state.fighting
    end_fight(game)
    tell(game, "scene_ends", say("The scene ends."), style="heading")
    give_at_scene_end(game)
    end_props(game, "round", "scene")
    rounds.forget_uses(game, "round", "scene")
    for unit in game.state.units.values():
        # An enemy that waits off the board is for a later scene.
        if unit.present or unit.is_pc:
            # Nor is one that lies in wait shown, when the scene before its fight ends with the party already there.
            ending = _ENDS_WITH_THE_SCENE if fought or unit.side == "party" else (*BAD, *COMBAT)
            kept = tuple(status for status in unit.statuses if status.name not in ending)
            lasting = tuple(one for one in unit.lasting if one.until == "scenario")
            _recover(game, game.change(unit.id, statuses=kept, lasting=lasting, hate=0), recover)
    game.context.signals.append(SceneEnded())


def _recover(game: Game, unit: Unit, recover: int | None) -> None:
    most = most_hp(game.state, unit)
    risen = tuple(status for status in unit.statuses if status.name not in FALLEN)
    adventurer = "Adventurer" in unit.tags or (unit.is_pc and "Lander" not in unit.tags)
    if not unit.down:
        gained = most if recover is None else recover
        game.change(unit.id, hp=min(most, unit.hp + (gained if unit.is_pc else 0)))
    elif not adventurer:
        game.change(unit.id, statuses=(*risen, Status("Dead")))
    elif unit.holds("Dead"):
        rested = replace(unit, statuses=tuple(status for status in risen if status.name != "Fatigue"))
        fatigue = most_hp(game.state, rested) - 1
        statuses = stacked(rested.statuses, Status("Fatigue", fatigue)) if fatigue > 0 else rested.statuses
        game.change(unit.id, statuses=statuses, hp=1, stage="Pre-Action")
        tell(game, "revived", say("{unit} revives, with 1 HP.", unit=unit.named), unit)
    elif most:
        game.change(unit.id, statuses=risen, hp=most, stage="Pre-Action")
        tell(game, "revived", say("{unit} is back on their feet.", unit=unit.named), unit)


def reset_scenario(game: Game) -> None:
    rounds.forget_uses(game, "round", "scene", "scenario", "party")
    expire(game, lambda _, lasting: True)
