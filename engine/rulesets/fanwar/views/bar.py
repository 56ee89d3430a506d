"""The action bar. It follows one unit at a time, since a seat may have many that can act."""

from collections.abc import Iterator
from typing import Literal

from engine.core.choices import Choice
from engine.core.knowledge import Knowledge
from engine.core.viewer import Viewer
from engine.core.words import say
from engine.rulesets.fanwar.model.cards import GM_HAND
from engine.rulesets.fanwar.model.chart import span
from engine.rulesets.fanwar.model.state import TEAMS, State, other
from engine.rulesets.fanwar.model.units import Unit
from engine.rulesets.fanwar.rules import choices, hands, legal, movement, targeting
from engine.rulesets.fanwar.rules.distance import FEET, spaces
from engine.rulesets.fanwar.rules.turns import outcome
from engine.rulesets.fanwar.views.buttons import offer
from engine.rulesets.fanwar.views.hand import plays, upkeep
from engine.ui.buttons import ActionBar, Button, Chip, act

Group = Literal["offers", "more", "controls"]
END_FIGHT = Button(say("End the fight"), act(do="end_fight"), glyph="crossed-swords")


def followed(state: State, viewer: Viewer, ready: list[Unit]) -> Unit | None:
    """Of the viewer's units that may act, the last one that they used or chose."""
    wanted = state.focus.get(viewer.seat)
    return next((unit for unit in ready if unit.id == wanted), ready[0] if ready else None)


def action_bar(state: State, viewer: Viewer, knowledge: Knowledge, mine: list[Unit], ready: list[Unit]) -> ActionBar:
    if state.fight is None:
        return _before_the_fight(state, viewer, mine)
    bar = _in_the_fight(state, viewer, knowledge, mine, ready)
    if viewer.gm and outcome(state):
        return bar._replace(controls=(END_FIGHT._replace(primary=True), *bar.controls))
    return bar


def _in_the_fight(state: State, viewer: Viewer, knowledge: Knowledge, mine: list[Unit], ready: list[Unit]) -> ActionBar:
    unit = followed(state, viewer, ready)
    if unit is None:
        return _off_turn(state, viewer, knowledge, mine)
    groups: dict[Group, list[Button]] = {"offers": [], "more": [], "controls": []}
    if len(ready) > 1:
        groups["controls"].append(Button(say("Switch unit"), act(open="switch")))
    for choice in legal.turn_choices(state, knowledge, unit):
        group, button = _button(choice, unit, viewer)
        if isinstance(choice, choices.Strike) and not choice.legal and _may_close(state, knowledge, unit, choice):
            button = button._replace(why_not=None, detail=say("Move, then 1 action"))
        groups[group].append(button)
    groups["offers"] += upkeep(state, hands.holder_for(state, knowledge, unit))
    if reasons := [button.why_not for button in plays(state, knowledge, unit).values()]:
        why_not, opening = None if None in reasons else reasons[0], act(open="play", unit=unit.id)
        groups["offers"].append(Button(say("Play a card"), opening, say("1 action"), "card-play", why_not))
    return ActionBar(
        say("Your turn") if len(mine) == 1 and not viewer.gm else say("{unit}'s turn", unit=unit.called),
        my_turn=not viewer.gm or unit.side == "enemy",
        budget=tuple(_budget(knowledge, unit)),
        offers=tuple(groups["offers"]),
        more=(*groups["more"], *_rolls(unit)),
        controls=tuple(groups["controls"]),
    )


def _may_close(state: State, knowledge: Knowledge, unit: Unit, choice: choices.Strike) -> bool:
    """An enemy is near enough for a move to mend it. The ways there are worked out when the card is opened."""
    barred = any(targeting.attacker_objections(state, knowledge, unit, choice.order))
    if barred or unit.at is None or any(movement.mover_objections(state, unit)):
        return False
    limit = movement.farthest(unit) - movement.SPACES_PER_ACTION + unit.gear.reach
    enemies = (each for each in state.team(other(unit.side)) if each.standing and knowledge.sees(each.id))
    return any(each.at and spaces(state.board, unit.at, each.at) <= limit for each in enemies)


def _button(choice: Choice[State], unit: Unit, viewer: Viewer) -> tuple[Group, Button]:
    one = say("1 action")
    match choice:
        case choices.Strike(arrows=0):
            return "offers", offer(choice, say("Attack"), act(open="attack", unit=unit.id), one, "broadsword")
        case choices.Strike():
            detail = one if unit.missiles is None else say("1 action · {count} in hand", count=unit.missiles)
            button = offer(
                choice, say("Shoot or throw"), act(open="attack", unit=unit.id, arrows=1), detail, "bow-arrow"
            )
            return "more" if unit.missiles is None else "offers", button
        case choices.Move():
            detail = say("Up to {feet} ft", feet=movement.farthest(unit) * FEET)
            return "offers", offer(choice, say("Move"), act(open="move", unit=unit.id), detail, "footsteps")
        case choices.Retrieve():
            button = offer(choice, say("Pick up a missile"), act(do="retrieve", unit=unit.id), one, "quiver")
            return "offers" if choice.legal else "more", button
        case choices.MoveShield() if unit.gear.shield:
            detail = say("Free · now {numbers}", numbers=span(*unit.gear.shield))
            return "more", offer(choice, say("Move shield"), act(open="guard", unit=unit.id), detail, "shield")
        case choices.OtherAction():
            detail = say("A skill, a spell or a deed")
            return "more", offer(choice, say("Other action"), act(open="use", unit=unit.id), detail, "hand")
        case choices.BeReady():
            detail = say("1 action · +1 reaction speed")
            return "more", offer(choice, say("Be ready"), act(do="ready", unit=unit.id), detail, "stopwatch")
        case choices.Wait():
            detail = say("Act after your team")
            return "more", offer(choice, say("Wait"), act(do="standby", unit=unit.id), detail, "hourglass")
        case choices.EndTurn():
            return "controls", offer(choice, say("End turn"), act(do="end_turn", unit=unit.id))
        case choices.EndAllTurns():
            label = say("End the team's turn") if viewer.gm else say("End all my turns")
            return "controls", offer(choice, label, act(do="end_turn"))
    raise TypeError(f"{choice} has no button")


def _before_the_fight(state: State, viewer: Viewer, mine: list[Unit]) -> ActionBar:
    if not viewer.gm:
        return ActionBar(
            say("Take your place on the map. The GM starts the fight."), more=_rolls(mine[0]) if mine else ()
        )
    offers = (
        *(_start(choice) for choice in legal.fight_choices(state) if isinstance(choice, choices.StartFight)),
        Button(say("Add units"), act(open="tray"), say("From the tray"), "three-friends"),
        Button(say("Battle options"), act(open="options"), say("Turn order, damage, cards"), "cog"),
    )
    return ActionBar(say("Which team starts the fight?"), offers=tuple(one._replace(tactical=True) for one in offers))


def _start(choice: choices.StartFight) -> Button:
    goodies = choice.first == "party"
    label, glyph = (say("Goodies go first"), "crossed-swords") if goodies else (say("Baddies go first"), "goblin-head")
    return offer(choice, label, act(do="start", first=choice.first), say("Start the fight"), glyph)


def _off_turn(state: State, viewer: Viewer, knowledge: Knowledge, mine: list[Unit]) -> ActionBar:
    assert state.fight is not None
    title = say("The {team} are acting", team=TEAMS[state.fight.acting])
    if viewer.gm or not mine:
        return ActionBar(title, offers=upkeep(state, GM_HAND) if viewer.gm else ())
    holders = dict.fromkeys(hands.holder_for(state, knowledge, unit) for unit in mine)
    offers = tuple(button for holder in holders for button in upkeep(state, holder))
    return ActionBar(title, offers=offers, more=_rolls(mine[0]))


def _budget(knowledge: Knowledge, unit: Unit) -> Iterator[Chip]:
    turn = unit.turn
    yield Chip(say("Actions {count}", count=turn.actions), spent=not turn.actions)
    yield Chip(say("Non-attack"), hint=say("One extra action that is no attack."), spent=not turn.non_attack)
    hint = say("Free movement. Each action buys 10 ft more.")
    yield Chip(say("{feet} ft", feet=turn.spaces * FEET), hint=hint, spent=not turn.spaces)
    if count := sum(map(knowledge.sees, turn.exposed_to)):
        hint = say("They land at the same moment as your next action.")
        yield Chip(say("Perimeter attacks: {count}", count=count), "bad", hint)


def _rolls(unit: Unit) -> tuple[Button, ...]:
    detail, die = say("When the GM asks"), "perspective-dice-six-faces-random"
    return (
        Button(say("Reaction speed"), act(open="react", unit=unit.id), detail, die),
        Button(say("Percentile check"), act(open="check", unit=unit.id), detail, die),
    )
