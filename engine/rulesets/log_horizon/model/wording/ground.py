"""Moves, secondary ranges, props and summons, in words."""

from engine.core.words import Wording, say, series, term
from engine.rulesets.log_horizon.model import effects as kinds
from engine.rulesets.log_horizon.model.formulas import ONE, ZERO, Formula
from engine.rulesets.log_horizon.model.wording import entries, lines, riders

TOWARD = {"target": say("Toward the target"), "self": say("Toward the user"), "start": say("Back to where it began")}
DIRECTIONS = {"closer": say("Only closer"), "away": say("Only further away")}
STEERERS = {
    "user": say("The user picks the square"),
    "mover": say("Whoever moves picks the square"),
    "gm": say("The GM picks the square"),
}
AROUND = {"target": say("Measured from the target"), "start": say("Measured from where the move began")}
MOVE_FLAGS = {
    "straight": say("In a straight line"),
    "must": say("Must go as far as it can"),
    "change_places": say("The two change places"),
    "carry": say("The targets in the square come along"),
    "together": say("All go to one square"),
    "aim_after": say("The targets are picked after the move"),
}
PROP_TIMES = {"round": say("For the round"), "scene": say("For the scene")}
PROP_CHANGES = {"stop": say("Stops props."), "reveal": say("Reveals props."), "analyze": say("Analyzes props.")}
PROP_FLAGS = {
    "on_edges": say("On edges"),
    "fill": say("Fills the area"),
    "in_area": say("On any squares of the area"),
    "stops": say("Entering it ends a move"),
    "spares_forced": say("Forced moves pass through it"),
    "hinders": say("The user can Hinder there"),
}


def entry(name: str) -> Wording:
    """It may be given by its id, which no player should have to read."""
    return term(name.replace("_", " ").title() if name.islower() else name)


def text(effect: kinds.Summon | kinds.PlaceProp | kinds.ChangeProp | kinds.SpendPower) -> Wording:
    match effect:
        case kinds.Summon(summon=name, count=count):
            return say("Summons {name} × {count}.", name=entry(name), count=lines.formula(count))
        case kinds.PlaceProp(place_prop=name):
            return say("Places {name}.", name=entry(name))
        case kinds.ChangeProp(change_prop=change):
            return PROP_CHANGES[change]
    owed = {"tags": lines.words(effect.spend_power), "number": lines.formula(effect.strength)}
    demand = say("Uses up [{tags}] EX Powers of strength {number}.", **owed)
    return series(demand, say("If there are too few:") if effect.effects else None, separator=" ")


def stand_ins(effect: kinds.Summon) -> Wording:
    return say("Or {name} × {count} instead", name=entry(effect.instead), count=effect.instead_count)


def _numbered(label: Wording, value: Formula | None) -> Wording | None:
    return series(label, lines.formula(value), separator=" ") if value else None


def _summoning(effect: kinds.Summon) -> list[Wording | None]:
    return [
        say("The user picks one that fits") if effect.pick else None,
        lines.words((*effect.tags, *["Mob"] * effect.mob)) if effect.tags or effect.mob else None,
        term(effect.role) if effect.role else None,
        _numbered(say("Rank"), effect.rank),
        *(_numbered(lines.stat(figure.stat), figure.value) for figure in effect.figures),
        say("At least {squares} Sq away", squares=effect.nearest) if effect.nearest else None,
        None if effect.farthest is None else say("Within {squares} Sq", squares=effect.farthest),
        AROUND["target"] if effect.at_target else None,
        say("With {hp} more Max HP", hp=effect.extra_hp) if effect.extra_hp else None,
        stand_ins(effect) if effect.instead else None,
    ]


def _placing(effect: kinds.PlaceProp) -> list[Wording | None]:
    words = (*filter(None, [effect.prop_kind]), *effect.tags)
    count = lines.formula(effect.count)
    most = say("Up to {count}", count=count) if effect.in_area else say("Up to {count}, connected", count=count)
    return [
        lines.words(words) if words else None,
        None if effect.count == ONE else most,
        _numbered(say("Rank"), effect.rank),
        _numbered("HP", effect.hp),
        series(say("Height"), effect.height, separator=" ") if effect.height else None,
        *(note for name, note in PROP_FLAGS.items() if getattr(effect, name)),
        *map(entries.trigger, effect.trigger),
        PROP_TIMES.get(effect.until),
    ]


def limits(move: kinds.Move) -> list[Wording]:
    """What whoever steers it needs to know."""
    notes: list[Wording] = [DIRECTIONS[move.direction]] if move.direction else []
    notes += (note for name, note in MOVE_FLAGS.items() if getattr(move, name))
    if move.least != ZERO:
        notes.append(say("At least {squares} Sq away", squares=lines.formula(move.least)))
    if move.onto:
        notes.append(say("Ends only where {condition}", condition=riders.condition(move.onto)))
    if move.over:
        notes.append(say("Goes only where {condition}", condition=riders.condition(move.over)))
    return notes


def notes(effect: kinds.Effect) -> list[Wording | None]:
    match effect:
        case kinds.Move():
            return [
                TOWARD.get(effect.toward),
                say("Before the check") if effect.before else None,
                *limits(effect),
                STEERERS.get(effect.steered_by),
                say("Stays Hidden") if effect.stay_hidden else None,
            ]
        case kinds.Summon():
            return _summoning(effect)
        case kinds.PlaceProp():
            return _placing(effect)
        case kinds.ChangeProp():
            reach = None if effect.within is None else say("Within {squares} Sq", squares=effect.within)
            easier = say("{number} easier to analyze and disable", number=effect.easier) if effect.easier else None
            return [lines.words(effect.named) if effect.named else None, reach, easier, PROP_TIMES.get(effect.until)]
        case kinds.Retarget(over=name) if name:
            return [say("On the squares of the user's {prop}", prop=entry(name))]
        case kinds.Retarget(passed=True):
            return [say("Only those passed on the way")]
        case kinds.Lend() if effect.effects:
            block = (lines.check(effect.check), lines.target(effect.target), lines.reach(effect.range))
            needs = say("Requires: {condition}", condition=riders.condition(effect.requires))
            cost = lines.cost(effect.cost) if effect.cost.prices else None
            limit = lines.limit(effect.limit) if effect.limit.per else None
            return [
                term(effect.timing),
                *block,
                cost,
                limit,
                lines.words(effect.tags),
                needs if effect.requires else None,
            ]
        case kinds.Secondary():
            return [AROUND.get(effect.around)]
    return []
