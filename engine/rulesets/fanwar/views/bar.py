"""The action bar. It follows one unit at a time, since a seat may have many that can act."""

from collections.abc import Iterator

from engine.core.errors import Illegal, Refusal
from engine.core.viewer import Viewer
from engine.core.words import say
from engine.rulesets.fanwar import hands
from engine.rulesets.fanwar.cards import GM_HAND
from engine.rulesets.fanwar.chart import span
from engine.rulesets.fanwar.ground import FEET, spaces
from engine.rulesets.fanwar.model.state import TEAMS, State
from engine.rulesets.fanwar.model.units import Unit
from engine.rulesets.fanwar.play import actions, attacks, movement, turns
from engine.rulesets.fanwar.sight import sees
from engine.rulesets.fanwar.views.buttons import offer
from engine.rulesets.fanwar.views.hand import upkeep
from engine.ui.buttons import ActionBar, Button, Chip, act


def followed(state: State, viewer: Viewer, ready: list[Unit]) -> Unit | None:
    """Of the viewer's units that may act, the last one that they used or chose."""
    wanted = state.focus.get(viewer.seat)
    return next((unit for unit in ready if unit.id == wanted), ready[0] if ready else None)


def action_bar(state: State, viewer: Viewer, mine: list[Unit], ready: list[Unit]) -> ActionBar:
    if state.fight is None:
        return _before_the_fight(state, viewer)
    unit = followed(state, viewer, ready)
    if unit is None:
        return _off_turn(state, viewer, mine)
    holder = hands.holder_for(state, viewer, unit)
    offers = [*_main_offers(state, viewer, unit), *upkeep(state, holder)]
    if hands.held(state, holder, "attack"):
        objections = actions.play_objections(state, unit, holder)
        offers.append(
            offer(say("Play a card"), act(open="play", unit=unit.id), objections, say("1 action"), "card-play")
        )
    controls = [offer(say("End turn"), act(do="end_turn", unit=unit.id), turns.turn_objections(state, unit))]
    if len(ready) > 1:
        controls.insert(0, Button(say("Switch unit"), act(open="switch")))
    unfinished = [each for each in turns.still_to_act(state) if viewer.controls(each.id)]
    if len(unfinished) > 1:
        label = say("End the team's turn") if viewer.gm else say("End all my turns")
        controls.append(offer(label, act(do="end_turn"), actions.team_objections(state, unfinished)))
    return ActionBar(
        say("Your turn") if len(mine) == 1 and not viewer.gm else say("{unit}'s turn", unit=unit.called),
        my_turn=not viewer.gm or unit.side == "enemy",
        budget=tuple(_budget(state, viewer, unit)),
        offers=tuple(offers),
        more=(*_other_offers(state, viewer, unit), *_rolls(unit)),
        controls=tuple(controls),
    )


def _before_the_fight(state: State, viewer: Viewer) -> ActionBar:
    if not viewer.gm:
        return ActionBar(say("Take your place on the map. The GM starts the fight."))
    empty = list(turns.start_objections(state))
    detail = say("Start the fight")
    offers = (
        offer(say("Goodies go first"), act(do="start", first="party"), empty, detail, "crossed-swords"),
        offer(say("Baddies go first"), act(do="start", first="enemy"), empty, detail, "goblin-head"),
        Button(say("Add units"), act(open="tray"), say("From the tray"), "three-friends"),
        Button(say("Battle options"), act(open="options"), say("Turn order, damage, cards"), "cog"),
    )
    return ActionBar(say("Which team starts the fight?"), offers=offers)


def _off_turn(state: State, viewer: Viewer, mine: list[Unit]) -> ActionBar:
    assert state.fight is not None
    title = say("The {team} are acting", team=TEAMS[state.fight.acting])
    if viewer.gm or not mine:
        return ActionBar(title, offers=upkeep(state, GM_HAND) if viewer.gm else ())
    holders = dict.fromkeys(hands.holder_for(state, viewer, unit) for unit in mine)
    offers = tuple(button for holder in holders for button in upkeep(state, holder))
    return ActionBar(title, offers=offers, more=_rolls(mine[0]))


def _budget(state: State, viewer: Viewer, unit: Unit) -> Iterator[Chip]:
    turn = unit.turn
    yield Chip(say("Actions {count}", count=turn.actions), spent=not turn.actions)
    yield Chip(say("Non-attack"), hint=say("One extra action that is no attack."), spent=not turn.non_attack)
    hint = say("Free movement. Each action buys 10 ft more.")
    yield Chip(say("{feet} ft", feet=turn.spaces * FEET), hint=hint, spent=not turn.spaces)
    if count := sum(sees(state, viewer, state.units[enemy]) for enemy in turn.exposed_to):
        hint = say("They land at the same moment as your next action.")
        yield Chip(say("Perimeter attacks: {count}", count=count), "bad", hint)


def _melee_objections(state: State, viewer: Viewer, unit: Unit) -> Iterator[Refusal]:
    yield from attacks.attacker_objections(state, viewer, unit, attacks.AttackOrder(unit=unit.id))
    near = (
        each
        for each in state.units.values()
        if each is not unit and each.at and unit.at and spaces(state.board, unit.at, each.at) <= unit.gear.reach
    )
    if not any(sees(state, viewer, each) for each in near):
        yield Illegal("out_of_range", say("Nobody is in reach."))


def _shoot(state: State, viewer: Viewer, unit: Unit) -> Button:
    detail = say("1 action") if unit.missiles is None else say("1 action · {count} in hand", count=unit.missiles)
    objections = attacks.attacker_objections(state, viewer, unit, attacks.AttackOrder(unit=unit.id, arrows=1))
    return offer(say("Shoot or throw"), act(open="attack", unit=unit.id, arrows=1), objections, detail, "bow-arrow")


def _main_offers(state: State, viewer: Viewer, unit: Unit) -> Iterator[Button]:
    melee = _melee_objections(state, viewer, unit)
    yield offer(say("Attack"), act(open="attack", unit=unit.id), melee, say("1 action"), "broadsword")
    if unit.missiles is not None:
        yield _shoot(state, viewer, unit)
    distance = say("Up to {feet} ft", feet=movement.farthest(unit) * FEET)
    yield offer(
        say("Move"), act(open="move", unit=unit.id), movement.mover_objections(state, unit), distance, "footsteps"
    )
    if unit.thrown and actions.within_grasp(state, unit):
        yield _retrieve(state, unit)


def _retrieve(state: State, unit: Unit) -> Button:
    objections = actions.retrieve_objections(state, unit)
    return offer(say("Pick up a missile"), act(do="retrieve", unit=unit.id), objections, say("1 action"), "quiver")


def _other_offers(state: State, viewer: Viewer, unit: Unit) -> Iterator[Button]:
    if unit.missiles is None:
        yield _shoot(state, viewer, unit)
    if unit.gear.shield:
        detail = say("Free · now {numbers}", numbers=span(*unit.gear.shield))
        yield offer(
            say("Move shield"), act(open="guard", unit=unit.id), actions.guard_objections(state, unit), detail, "shield"
        )
    objections = list(turns.action_objections(state, unit))
    yield offer(
        say("Other action"), act(open="use", unit=unit.id), objections, say("A skill, a spell or a deed"), "hand"
    )
    yield offer(
        say("Be ready"), act(do="ready", unit=unit.id), objections, say("1 action · +1 reaction speed"), "stopwatch"
    )
    if unit.thrown and not actions.within_grasp(state, unit):
        yield _retrieve(state, unit)
    if state.options.turns == "in order":
        waiting = turns.standby_objections(state, unit)
        yield offer(say("Wait"), act(do="standby", unit=unit.id), waiting, say("Act after your team"), "hourglass")


def _rolls(unit: Unit) -> tuple[Button, ...]:
    detail, die = say("When the GM asks"), "perspective-dice-six-faces-random"
    return (
        Button(say("Reaction speed"), act(open="react", unit=unit.id), detail, die),
        Button(say("Percentile check"), act(open="check", unit=unit.id), detail, die),
    )
