"""The round: initiative, declare, resolve, morale. After Dig In, a plain initiative order."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from engine.core.errors import Illegal, Refusal
from engine.core.facts import END
from engine.core.words import say
from engine.rulesets.boardless.members import SIDES
from engine.rulesets.speedy.model.conditions import ROUND
from engine.rulesets.speedy.model.health import can_act, has, in_the_fight
from engine.rulesets.speedy.model.state import Fight, State, Team
from engine.rulesets.speedy.model.units import Place, Plan, Unit
from engine.rulesets.speedy.rules import harm
from engine.rulesets.speedy.rules.combat import declarations, morale, resolution
from engine.rulesets.speedy.rules.play import Play

_MOST_ROLL_OFFS = 8
_IDLE = Plan("wait", outcome="void")


def start_objections(state: State) -> Iterator[Refusal]:
    if state.fighting:
        yield Refusal("already_fighting", say("The fight has already begun."))
    if not any(in_the_fight(unit) for unit in state.units.values()):
        yield Refusal("nobody_to_fight", say("Add someone who can fight first."))
    yield from declarations.pause_objections(state)


def start(play: Play) -> None:
    play.context.uphold(start_objections(play.state))
    play.put(*(replace(unit, place=Place()) for unit in play.state.units.values()))
    play.change(fight=Fight("declare", teams={side: Team(len(play.state.side(side))) for side in SIDES}))
    _begin_round(play)


def end_fight(play: Play) -> None:
    play.put(*(replace(unit, place=Place()) for unit in play.state.units.values()))
    play.change(fight=Fight(), questions=())
    play.tell("fight_ends", say("The fight is over."), "heading", fact=END)


def _begin_round(play: Play) -> None:
    number = play.state.fight.round + 1
    play.change_fight(round=number)
    play.tell("round", say("Round {round}", round=number), "heading")
    play.tell("initiative", say("Initiative"), "title")
    rolling = [unit for unit in play.state.units.values() if in_the_fight(unit)]
    standings = {
        unit.id: [play.check(unit, "initiative", text=unit.label).total, play.total(unit, "initiative")]
        for unit in rolling
    }
    play.put(*(unit.placed(initiative=standings[unit.id][0]) for unit in rolling))
    for _ in range(_MOST_ROLL_OFFS):
        level: dict[tuple[int, ...], list[str]] = defaultdict(list)
        for unit_id, standing in standings.items():
            level[tuple(standing)].append(unit_id)
        for unit_id in (unit_id for tied in level.values() if len(tied) > 1 for unit_id in tied):
            standings[unit_id].append(play.die(play[unit_id], say("Roll-off"), 20))
    play.change_fight(order=tuple(sorted(standings, key=standings.__getitem__, reverse=True)))


def next_round_objections(state: State) -> Iterator[Refusal]:
    yield from declarations.pause_objections(state)
    if not state.speedy:
        yield Refusal("not_speedy", say("That is a choice for Speedy Combat."))
    elif state.fight.phase != "morale":
        yield Illegal("round_not_over", say("This round is not over."))


def next_round(play: Play) -> None:
    play.context.uphold(next_round_objections(play.state))
    if morale.break_away(play):
        return
    fight = play.state.fight
    dug_in = all(team.stance == "dig_in" for team in fight.teams.values())
    for unit_id in play.state.units:
        if fight.round % 2 == 0:
            harm.suffer(play, unit_id)
        unit = play[unit_id]
        play.put(_refreshed(harm.wear_off(unit, 1), fight.teams[unit.side].rattled, dug_in))
    teams = {side: replace(team, rattled=False) for side, team in fight.teams.items()}
    play.change_fight(phase="regular" if dug_in else "declare", active=None, teams=teams)
    if dug_in:
        play.tell("dig_in", say("Both sides dig in."), "heading")
    _begin_round(play)


def _refreshed(unit: Unit, demoralised: bool, dug_in: bool) -> Unit:
    plan = unit.plan or _IDLE
    acted = plan.action != "wait" and plan.outcome != "void"
    carried = replace(plan, finishing=True, outcome="pending") if plan.outcome == "begun" and not dug_in else None
    return unit.placed(
        plan=carried,
        initiative=None,
        disruption=0,
        demoralised=demoralised,
        front=unit.place.front and in_the_fight(unit) and not dug_in,
        winded=acted and has(unit, "staggered", "disabled") and not dug_in,
    )


def advance(play: Play) -> None:
    """After any command: move on to whoever must decide something next."""
    if play.state.questions and play.state.fight.active in play.state.units:
        return
    if play.state.fight.phase == "declare":
        _next_declaration(play)
    if play.state.fight.phase == "resolve":
        _next_resolution(play)
    if play.state.fight.phase == "regular":
        _next_turn(play)


def _next_declaration(play: Play) -> None:
    for unit in reversed(play.state.in_order()):
        if unit.plan is None and can_act(unit):
            declarations.close_in(play)
            play.change_fight(active=unit.id)
            return
        if unit.plan is None:
            play.put(unit.placed(plan=_IDLE))
    declarations.close_in(play)
    play.change_fight(phase="resolve")


def _next_resolution(play: Play) -> None:
    while unit := resolution.next_to_resolve(play.state):
        if not resolution.settle_without_dice(play, unit):
            play.change_fight(active=unit.id)
            return
    play.change_fight(phase="morale", active=None)
    morale.roll(play)


def end_turn_objections(state: State, unit: Unit) -> Iterator[Refusal]:
    yield from declarations.pause_objections(state)
    if state.fight.phase != "regular":
        yield Refusal("no_turns", say("There are turns to end only once both sides dig in."))
    if state.fight.active != unit.id:
        yield Refusal("not_your_turn", say("It is not {unit}'s turn.", unit=unit.label))


def end_turn(play: Play, unit: Unit) -> None:
    play.context.uphold(end_turn_objections(play.state, unit))
    _close_turn(play, unit)


def _close_turn(play: Play, unit: Unit) -> None:
    play.put(harm.wear_off(unit, ROUND).placed(plan=unit.plan or _IDLE, demoralised=False))
    play.change_fight(active=None)


def _next_turn(play: Play) -> None:
    """The stunned and dazed get a turn to end, so that a round never passes with nobody asked."""
    active = play.state.units.get(play.state.fight.active or "")
    if active and in_the_fight(active):
        return
    if active:
        _close_turn(play, active)
    play.change_fight(active=None)
    while any(in_the_fight(unit) for unit in play.state.units.values()):
        unit = next((unit for unit in play.state.in_order() if unit.plan is None), None)
        if unit is None:
            play.put(*(unit.placed(plan=None) for unit in play.state.units.values()))
            play.change_fight(round=play.state.fight.round + 1)
            play.tell("round", say("Round {round}", round=play.state.fight.round), "heading")
            continue
        harm.suffer(play, unit.id)
        if in_the_fight(play[unit.id]):
            play.change_fight(active=unit.id)
            return
        _close_turn(play, play[unit.id])
