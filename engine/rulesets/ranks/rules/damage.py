"""What a hit does: damage by colour, criticals, armour and knockdown."""

from dataclasses import replace

from engine.core.events import EVERYONE, Event
from engine.core.facts import Fact, fall
from engine.core.ruleset import Context
from engine.core.words import say
from engine.rulesets.boardless.notation import signed
from engine.rulesets.boardless.secrets import guarded
from engine.rulesets.ranks.model.chart import COLOURS, PERFECT, RANKS, Colour, shifted
from engine.rulesets.ranks.model.state import State
from engine.rulesets.ranks.model.steps import Roll, Strike
from engine.rulesets.ranks.model.units import Unit

DIVISORS: dict[Colour, int] = {"white": 4, "green": 2, "yellow": 1, "red": 1}
KNOCKDOWN: dict[Colour, int] = {"white": 19, "green": 29, "yellow": 39, "red": 49}


def hit(state: State, strike: Strike, attack: Roll, defence_botched: bool, context: Context) -> State:
    unit, target = state.units[strike.attacker], state.units[strike.target]
    rank = unit.damage_with(strike.attack)
    if defence_botched:
        rank = shifted(rank, 1)
        context.log(Event("botch", say("Botched defence"), EVERYONE, "row", value=say("+1 rank of damage")))
    amount = state.chart[rank].value // DIVISORS[attack.colour]
    line = Event("damage", say("{colour} damage", colour=COLOURS[attack.colour]), unit.confidants, "row")
    context.log(replace(line, value=amount, aside=RANKS[rank]))
    if attack.colour == "red":
        perfect = attack.number == PERFECT
        faces = context.dice.roll(*(5, 10) if perfect else (3, 6), f"critical {strike.attacker}")
        amount += sum(faces)
        text = say("Perfect strike") if perfect else say("Critical")
        context.log(
            Event(
                "critical",
                text,
                EVERYONE,
                "row",
                faces,
                signed(sum(faces)),
                fact=Fact("roll", amount=10 if perfect else 6),
            )
        )
    if target.armour:
        context.log(Event("armour", say("Armour"), target.confidants, "row", value=signed(-target.armour)))
    state = _lose(state, target, amount, target.armour, context)
    return _knock_down(state, strike, attack.colour, defence_botched, context)


def hurt_oneself(state: State, strike: Strike, context: Context) -> State:
    unit = state.units[strike.attacker]
    context.log(Event("self_harm", say("A double botch: {unit} hurts themselves", unit=unit.label), EVERYONE, "row"))
    return _lose(state, unit, state.chart[unit.damage_with(strike.attack)].value // DIVISORS["green"], 0, context)


def _lose(state: State, unit: Unit, amount: int, armour: int, context: Context) -> State:
    before, lost = state.hp(unit), max(0, amount - armour)
    after = max(0, before - lost)
    exact = say("{unit} loses {amount} Health", unit=unit.label, amount=lost)
    vague = say("{unit} is hit", unit=unit.label)
    line = Event("hurt", vague, style="result", fact=Fact("hurt", unit.id))
    full = replace(line, text=exact, aside=f"{before} → {after}", fact=Fact("hurt", unit.id, lost))
    context.log(guarded(unit, full, line))
    state = replace(state, result=vague if unit.secret else exact)
    if after == 0:
        won = state.fighting and [enemy.id for enemy in state.standing("enemy")] == [unit.id]
        fact = fall(unit.id, [winner.id for winner in state.standing("party")] if won else ())
        context.log(Event("out", say("{unit} is out of the fight.", unit=unit.label), EVERYONE, "result", fact=fact))
    return state.put(replace(unit, wounds=state.max_hp(unit) - after))


def _knock_down(state: State, strike: Strike, colour: Colour, defence_botched: bool, context: Context) -> State:
    target = state.units[strike.target]
    chance = strike.attack.knockdown or (KNOCKDOWN[colour] if defence_botched else 0)
    if not chance:
        return state
    if not (defence_botched and strike.attack.knockdown):
        number = context.dice.die(100, f"knockdown {strike.target}")
        context.log(Event("knockdown", say("Knockdown"), EVERYONE, "row", (number,)))
        if number > chance:
            return state
    fact = Fact("bane", target.id, word=say("Knockdown"))
    context.log(Event("knocked_down", say("{unit} is knocked down", unit=target.label), EVERYONE, "result", fact=fact))
    return state.put(replace(target, knocked_down=True))
