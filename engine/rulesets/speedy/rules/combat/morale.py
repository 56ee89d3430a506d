"""Each side's nerve at the end of a round, and its choice to fight, run or dig in."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from engine.core.errors import Illegal, Refusal
from engine.core.events import EVERYONE, GM_ONLY, Event
from engine.core.looks import Side
from engine.core.words import Name, Phrase, say, series
from engine.rulesets.boardless.members import SIDES
from engine.rulesets.boardless.notation import signed
from engine.rulesets.speedy.model import health
from engine.rulesets.speedy.model.stat_block import Modifier
from engine.rulesets.speedy.model.state import STANCES, TEAMS, Stance, State
from engine.rulesets.speedy.rules.play import Play


def factor(state: State, side: Side) -> list[Modifier]:
    """The terms of the morale factor. Those taken off the table once down still count."""
    units = state.side(side)
    size = max(1, state.fight.teams[side].size, len(units))
    removed = size - len(units)
    outcomes = [unit.plan.outcome for unit in units if unit.plan]
    bloodied = {unit.id for unit in units if health.is_bloodied(unit, state.rules.bloodied)}
    lost = {unit.id for unit in units if unit.place.fled or health.hp(unit) <= 0 or health.has(unit, "dead")}
    terms: list[Modifier] = [
        (say("Failures"), outcomes.count("failure")),
        (say("Successes"), -outcomes.count("success")),
        (say("Half are bloodied"), 2 * (2 * (len(bloodied) + removed) >= size)),
        (say("All are bloodied"), 2 * (len(bloodied | lost) == len(units))),
        (say("Half are down or gone"), 2 * (2 * (len(lost) + removed) >= size)),
    ]
    return [term for term in terms if term[1]]


def worded(factor: int) -> Phrase:
    return say("Morale factor {factor}", factor=str(factor).replace("-", "−"))


def change_team(play: Play, side: Side, **changes: Any) -> None:
    teams = play.state.fight.teams
    play.change_fight(teams=teams | {side: replace(teams[side], **changes)})


def roll(play: Play) -> None:
    play.tell("morale", say("Morale"), "title")
    for side in (side for side in SIDES if play.state.standing(side)):
        terms = factor(play.state, side)
        total = sum(amount for _, amount in terms)
        faces = play.throw(Name("", side), say("Morale"), (4, 4)).faces
        itemised = series(*(series(name, signed(amount), separator=" ") for name, amount in terms))
        play.context.log(
            Event("morale", TEAMS[side], EVERYONE, "row", faces, sum(faces)),
            Event(
                "factor",
                worded(total),
                EVERYONE if side == "party" else GM_ONLY,
                "row",
                aside=itemised,
            ),
        )
        change_team(play, side, rattled=sum(faces) < total)
        if sum(faces) < total:
            play.tell("demoralised", say("{side} is demoralised: −2 next round", side=TEAMS[side]), "result")


def objections(state: State) -> Iterator[Refusal]:
    if not state.speedy:
        yield Refusal("not_speedy", say("That is a choice for Speedy Combat."))
    elif state.fight.phase != "morale":
        yield Illegal("not_morale", say("A side decides that after the morale roll."))


def choose(play: Play, side: Side, stance: Stance) -> None:
    play.context.uphold(objections(play.state))
    change_team(play, side, stance=stance)
    play.tell("stance", say("{side} decides: {stance}", side=TEAMS[side], stance=STANCES[stance]))


def break_away(play: Play) -> bool:
    """Whether a running side is away: unpursued, or with nobody left on the Front Line."""
    stances = {side: team.stance for side, team in play.state.fight.teams.items()}
    for side, other in (SIDES, SIDES[::-1]):
        runners = play.state.standing(side)
        pursued = stances[other] in ("fight", "dig_in") and bool(play.state.standing(other))
        if stances[side] != "run" or (pursued and any(unit.place.front for unit in runners)):
            continue
        play.put(*(unit.placed(fled=True, front=False) for unit in runners))
        if pursued:
            play.tell(
                "chase", say("{side} breaks away, and a Chase begins. The GM runs it.", side=TEAMS[side]), "heading"
            )
        else:
            play.tell("escape", say("{side} gets away.", side=TEAMS[side]), "heading")
        play.change_fight(phase="chase", active=None)
        return True
    return False
