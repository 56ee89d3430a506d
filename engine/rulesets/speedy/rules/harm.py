"""Bodily Harm: damage, injuries and the fear that follows them, and the passing of time."""

from dataclasses import replace

from engine.core.errors import Illegal, Refusal
from engine.core.events import Event
from engine.core.facts import Fact, fall
from engine.core.words import say, series
from engine.rulesets.boardless.secrets import guarded
from engine.rulesets.speedy.model import health
from engine.rulesets.speedy.model.body import LEVELS, PARTS, REGION_OF, REGIONS, TRUNK, Level, coherent, trauma
from engine.rulesets.speedy.model.conditions import CONDITIONS, DOWN, MINUTE, ROUND
from engine.rulesets.speedy.model.health import has
from engine.rulesets.speedy.model.units import Unit
from engine.rulesets.speedy.rules.play import Play


def lose(play: Play, unit_id: str, amount: int, struck: bool = True) -> None:
    before = play[unit_id]
    unit = replace(before, wounds=before.wounds + amount).without(*(("stable",) if amount else ()))
    play.put(unit)
    full = Event(
        "hurt",
        say("{unit} loses {amount} HP", unit=unit.label, amount=amount),
        style="result",
        fact=Fact("hurt", unit_id, amount),
    )
    vague = say("{unit} is hit", unit=unit.label) if struck else say("{unit} weakens", unit=unit.label)
    public = Event("hurt", vague, style="result", fact=Fact("hurt", unit_id))
    play.context.log(guarded(unit, replace(full, aside=f"{health.hp(before)} → {health.hp(unit)}"), public))
    announce(play, before)


def announce(play: Play, before: Unit) -> None:
    unit = play[before.id]
    falls = health.is_down(unit) and not health.is_down(before)
    for name in sorted(health.conditions(unit) - health.conditions(before)):
        word = CONDITIONS[name][0]
        fact = Fact("boon" if name == "stable" else "bane", unit.id, word=word)
        if falls and name in DOWN:
            fact, falls = _fall(play, unit), False
        play.tell("condition", say("{unit}: {condition}", unit=unit.label, condition=word), "result", fact=fact)


def _fall(play: Play, unit: Unit) -> Fact:
    won = play.state.fighting and unit.side == "enemy" and not play.state.standing("enemy")
    return fall(unit.id, [winner.id for winner in play.state.standing("party")] if won else ())


def inflict(play: Play, unit_id: str, condition: str, rounds: int | None, bleed: int = 0) -> None:
    """`rounds` are speedy rounds. Of two of a kind, the longer and the worse applies."""
    unit = play[unit_id]
    too_late_for_this_round = play.state.speedy and unit.plan is not None and unit.plan.outcome != "pending"
    if rounds is not None and too_late_for_this_round and condition != "bleed":
        rounds += 1
    left = unit.conditions.get(condition, 0)
    longest = None if left is None or rounds is None else max(left, rounds)
    play.put(replace(unit, conditions=unit.conditions | {condition: longest}, bleed=max(unit.bleed, bleed)))
    announce(play, unit)


def strike_part(play: Play, unit_id: str, part: str, damage: int, max_hp: int, plating: int = 0) -> int:
    """Injure a part by damage that is dealt already. Returns the half more that a blow to the trunk may add."""
    level = trauma(play[unit_id].injuries.get(part), max(0, damage - plating), max_hp)
    if level is None or part not in play[unit_id].parts:
        return 0
    more = damage // 2 if level == "severed" and part in TRUNK else 0
    if level == "severed" and part in TRUNK:
        level = "crippled"
        play.tell("deep_wound", say("The blow drives deep, for half as much again"), "row")
        lose(play, unit_id, more)
    _injure(play, play[unit_id], part, level)
    _resist_fear(play, play[unit_id], level)
    return more


def _injure(play: Play, unit: Unit, part: str, level: Level) -> None:
    play.put(replace(unit, injuries=coherent(unit.injuries | {part: level})))
    play.tell(
        "injury",
        say("{unit}: {part}, {level}", unit=unit.label, part=PARTS[part], level=LEVELS[level]),
        "result",
        fact=Fact("bane", unit.id, word=series(PARTS[part], LEVELS[level])),
    )
    announce(play, unit)
    if has(play[unit.id], "dead"):
        return
    if part == "head" and level == "crippled":
        inflict(play, unit.id, "dazed", MINUTE)
    elif part == "neck":
        inflict(play, unit.id, "bleed", MINUTE, max(1, unit.modifier("constitution")))
    elif part == "abdomen" and level == "injured":
        inflict(play, unit.id, "nauseated", ROUND)


def _resist_fear(play: Play, unit: Unit, level: Level) -> None:
    if unit.fearless or has(unit, "dead"):
        return
    difficulty, effects = (16, ("shaken",)) if level == "injured" else (20, ("stunned", "prone"))
    text = say("{unit}: Will, DC {dc}", unit=unit.label, dc=difficulty)
    if not play.check(unit, "will", text=text).meets(difficulty):
        for condition in effects:
            inflict(play, unit.id, condition, ROUND)


def parts_named(unit: Unit, name: str) -> list[str]:
    return [part for part in unit.parts if name in (part, REGION_OF[part])]


def no_such_part(unit: Unit, name: str) -> Refusal:
    words = PARTS.get(name) or next(words for region, words in REGIONS.items() if region == name)
    return Refusal("no_such_part", say("{unit} has no such part: {part}.", unit=unit.label, part=words))


def wound(play: Play, unit: Unit, damage: int, part: str | None) -> None:
    if part and not parts_named(unit, part):
        raise no_such_part(unit, part)
    play.tell("wound", say("{unit} is wounded", unit=unit.label), "title")
    lose(play, unit.id, damage)
    if part:
        strike_part(play, unit.id, play.draw(parts_named(unit, part)), damage, health.max_hp(unit))


def heal(play: Play, unit: Unit, amount: int) -> None:
    """Magic mends hit points and stops bleeding. It leaves injuries to the surgeon."""
    if has(unit, "dead"):
        play.context.uphold([Illegal("dead", say("{unit} is dead.", unit=unit.label))])
    healed = replace(unit, wounds=max(0, unit.wounds - amount), nonlethal=max(0, unit.nonlethal - amount))
    play.put(stabilised(healed))
    text = say("{unit} regains {amount} HP.", unit=unit.label, amount=unit.wounds - healed.wounds)
    full = Event("healed", text, fact=Fact("heal", unit.id, unit.wounds - healed.wounds))
    public = Event("healed", say("{unit} is healed.", unit=unit.label), fact=Fact("heal", unit.id))
    play.context.log(guarded(unit, full, public))


def stabilised(unit: Unit) -> Unit:
    unit = unit.without("bleed", "stable")
    return replace(unit, conditions=unit.conditions | {"stable": None}) if health.hp(unit) < 0 else unit


def suffer(play: Play, unit_id: str) -> None:
    """Six seconds of bleeding and dying."""
    unit = play[unit_id]
    if has(unit, "bleed"):
        play.tell("bleeds", say("{unit} bleeds", unit=unit.label), "title")
        lose(play, unit_id, unit.bleed, struck=False)
    if has(unit, "dying") and has(unit := play[unit_id], "dying"):
        play.tell("dying", say("{unit} is dying", unit=unit.label), "title")
        check = play.check(unit, "stabilise", [(say("HP"), health.hp(unit))])
        if check.face == 20 or check.meets(10):
            inflict(play, unit_id, "stable", None)
        else:
            lose(play, unit_id, 1, struck=False)


def wear_off(unit: Unit, rounds: int) -> Unit:
    if all(left is None for left in unit.conditions.values()):
        return unit
    conditions = {name: left and left - rounds for name, left in unit.conditions.items()}
    over = [name for name, left in conditions.items() if left is not None and left <= 0]
    return replace(unit, conditions=conditions).without(*over)


def pass_time(play: Play, rounds: int) -> None:
    if play.state.fighting:
        raise Refusal("fighting", say("In a fight, time passes round by round."))
    play.tell("time", say("{seconds} seconds pass.", seconds=6 * rounds))
    for unit_id in play.state.units:
        for _ in range(rounds if play[unit_id].conditions or has(play[unit_id], "dying") else 0):
            suffer(play, unit_id)
            play.put(wear_off(play[unit_id], ROUND))
