"""A d100 at a rank, and which of two such rolls wins."""

from dataclasses import replace
from functools import lru_cache

from engine.core.events import EVERYONE, Event
from engine.core.facts import Fact, Kind
from engine.core.ruleset import Context
from engine.core.words import Name, Phrase, Wording, say
from engine.rulesets.boardless.secrets import guarded
from engine.rulesets.ranks.model.chart import BOTCH, COLOURS, PERFECT, RANKS, Band, Colour
from engine.rulesets.ranks.model.state import State
from engine.rulesets.ranks.model.steps import Purpose, Roll
from engine.rulesets.ranks.model.units import Unit

_KEPT = 4
_ORDER = {colour: place for place, colour in enumerate(COLOURS)}


def roll(state: State, unit: Unit | None, purpose: Purpose, rank: int, context: Context) -> tuple[State, Roll]:
    """With no unit, it is the actor's own."""
    number = context.dice.die(100, f"{purpose} {unit.id}" if unit else purpose)
    rolled = Roll(
        roller(unit, context), purpose, rank, number, state.chart[rank].colour(number), unit.id if unit else ""
    )
    if context.private:
        return state, rolled
    return replace(state, rolls=(*state.rolls, rolled)[-_KEPT:], result=None), rolled


def roller(unit: Unit | None, context: Context) -> Name:
    return unit.label if unit else Name(context.actor.name, "")


def verdict(rolled: Roll) -> Phrase:
    return say("Botch") if rolled.botched else say("Perfect") if rolled.number == PERFECT else COLOURS[rolled.colour]


def line(state: State, rolled: Roll, text: Wording) -> Event:
    """The roll on its band. Of a secret rank, the players get only the number and its colour."""
    facts = (
        ("total", rolled.number),
        ("colour", rolled.colour),
        ("critical", int(rolled.colour == "red")),
        ("fumble", int(rolled.botched)),
    )
    code = "roll" if rolled.purpose == "check" else rolled.purpose
    kind: Kind = "fumble" if rolled.botched else "critical" if rolled.colour == "red" else "roll"
    blind = Event(code, text, EVERYONE, "row", (rolled.number,), verdict(rolled))
    blind = replace(blind, template="rulesets/ranks/roll.html", data=facts, fact=Fact(kind, rolled.unit, 100))
    shares = tuple(zip(COLOURS, state.chart[rolled.rank].shares, strict=True))
    full = replace(blind, aside=RANKS[rolled.rank], data=facts + shares)
    return guarded(state.units[rolled.unit], full, replace(blind, code="blind_roll")) if rolled.unit else full


def _beats(attack: int, attack_colour: Colour, defence: int, defence_colour: Colour) -> bool:
    if defence == PERFECT:
        return False
    if attack == PERFECT:
        return True
    if defence_colour == "red":
        return False
    return (_ORDER[attack_colour], attack) > (_ORDER[defence_colour], defence)


def hits(attack: Roll, defence: Roll | None) -> bool:
    """Colour first, then number, and a tie to the defender. Red stops all but a 100; only a 100 stops that."""
    if defence is None or attack.botched:
        return not attack.botched
    return _beats(attack.number, attack.colour, defence.number, defence.colour)


@lru_cache(maxsize=256)
def chance_to_hit(attack: Band, defence: Band | None) -> int:
    """In percent, counted over every pair of rolls."""
    if defence is None:
        return 100 - BOTCH
    attacks = [(number, attack.colour(number)) for number in range(BOTCH + 1, 101)]
    defences = [(number, defence.colour(number)) for number in range(1, 101)]
    return round(sum(_beats(*ours, *theirs) for ours in attacks for theirs in defences) / 100)


def missed(state: State, target: str, words: Phrase, context: Context) -> State:
    context.log(Event("miss", words, EVERYONE, "result", fact=Fact("miss", target)))
    return replace(state, result=words)
