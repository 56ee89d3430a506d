"""Declaring attacks, and resolving each: attack roll, defence, damage or botch, then any counter."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from engine.core.errors import Illegal, Refusal
from engine.core.events import EVERYONE, Event
from engine.core.flow import Flow, Prompt
from engine.core.reading import Count, Document, Id, Label, Many, fold, invalid, one_of
from engine.core.ruleset import Context
from engine.core.words import Phrase, say
from engine.rulesets.boardless.roster import Bare, controlled, find
from engine.rulesets.ranks import damage, rolls
from engine.rulesets.ranks.chart import BOTCH, FEEBLE, RANKS, TYPICAL, shifted
from engine.rulesets.ranks.model.state import KINDS, Attack, Kind, Roll, State, Strike, Unit
from engine.rulesets.ranks.turns import turn_objections

STRAYS_UP_TO = 29


class Declaration(Document):
    """Each target takes one attack, in order, and the last takes any that remain."""

    unit: Id
    targets: Annotated[Many[Id], Field(max_length=len(RANKS))] = ()
    kind: Annotated[Kind, one_of(*KINDS)] | None = None
    attack: Label = ""
    count: Annotated[Count, Field(ge=1, le=len(RANKS))] | None = None


class Answer(Document):
    prompt: Id
    choose: Id | None = None
    unit: Id | None = None
    attack: Label = ""


def chosen_attack(unit: Unit, kind: Kind | None, name: str) -> Attack:
    if not name:
        return Attack(kind or "melee")
    for attack in unit.attacks:
        if fold(attack.name) == fold(name) and kind in (None, attack.kind):
            return attack
    raise Refusal("unknown_attack", say("{unit} has no such attack as “{name}”.", unit=unit.label, name=name))


def most_attacks(unit: Unit, attack: Attack) -> int:
    if attack.kind == "magic" or attack.rolled not in ("fighting", "agility"):
        return 1
    return max(1, unit.rank(attack.rolled) - FEEBLE)


def ranks_rolled(unit: Unit, attack: Attack, count: int) -> list[int]:
    rank = unit.rank(attack.rolled)
    return [rank] if count == 1 else [shifted(rank, -nth) for nth in range(1, count + 1)]


def attacker_objections(state: State, unit: Unit, attack: Attack) -> Iterator[Refusal]:
    if state.is_out(unit):
        yield Refusal("out", say("{unit} is out of the fight.", unit=unit.label))
    yield from turn_objections(state, unit)
    if unit.attacked and state.active == unit.id:
        yield Illegal("already_attacked", say("{unit} has attacked this turn.", unit=unit.label))
    if attack.kind == "melee" and unit.distant:
        yield Illegal("out_of_range", say("{unit} is out of melee range.", unit=unit.label))


def target_objections(state: State, unit: Unit, attack: Attack, target: Unit) -> Iterator[Refusal]:
    if target.id == unit.id:
        yield Refusal("self_target", say("Nobody can attack themselves."))
    if state.is_out(target):
        yield Refusal("out", say("{unit} is out of the fight.", unit=target.label))
    if attack.kind == "melee" and target.distant:
        yield Illegal("out_of_range", say("{unit} is out of melee range.", unit=target.label))


def objections(state: State, unit: Unit, attack: Attack, targets: Sequence[Unit], count: int) -> Iterator[Refusal]:
    yield from attacker_objections(state, unit, attack)
    if not targets:
        yield Refusal("no_target", say("Choose a target."))
    if len(targets) > count:
        yield invalid("targets", say("There are more targets than attacks."))
    for target in dict.fromkeys(targets):
        yield from target_objections(state, unit, attack, target)
    if count > 1 and (attack.kind == "magic" or attack.rolled not in ("fighting", "agility")):
        yield Illegal("single_attack", say("Only Fighting and Agility allow more than one attack."))
    elif count > most_attacks(unit, attack):
        yield Illegal("too_many_attacks", say("That many attacks would go below Feeble."))


def declare(state: State, command: Declaration, context: Context) -> State:
    unit = controlled(state.units, command.unit, context.actor)
    attack = chosen_attack(unit, command.kind, command.attack)
    targets = [find(state.units, target) for target in command.targets]
    count = command.count or max(1, len(targets))
    context.uphold(objections(state, unit, attack, targets, count))
    strikes = [
        Strike(unit.id, targets[min(nth, len(targets)) - 1].id, attack, rank, "turn", nth, count)
        for nth, rank in enumerate(ranks_rolled(unit, attack, count), 1)
    ]
    if state.active == unit.id:
        state = state.put(replace(unit, attacked=True))
    return _run(_push(replace(state, rolls=()), *strikes), context)


def answer(state: State, command: Answer, context: Context) -> State:
    prompt, choice = state.flow.answer(context.actor, command.prompt, command.choose)
    strike, flow = state.flow.close(prompt).pop()
    state = replace(state, flow=flow)
    if strike.roll is not None:
        if choice == "always_defend":
            state = state.put(replace(state.units[strike.target], auto_defend=True))
        state = _defend(state, strike, strike.roll, context)
    elif choice == "counter":
        unit = state.units[strike.attacker]
        attack = chosen_attack(unit, "melee", command.attack)
        state = _push(state, replace(strike, attack=attack, rank=unit.rank(attack.rolled), optional=False))
    return _run(state, context)


def abandon(state: State, _: Bare, context: Context) -> State:
    context.actor.must_be_gm()
    if not state.flow.prompts:
        raise Refusal("nothing_paused", say("Nothing is waiting to be resolved."))
    context.log(Event("abandoned", say("The GM abandons the attack."), EVERYONE, "override"))
    return replace(state, flow=Flow())


def without(state: State, gone: set[str], context: Context) -> State:
    """Drop what was waiting on units that have left the table, and go on with the rest."""
    steps = tuple(step for step in state.flow.steps if gone.isdisjoint((step.attacker, step.target)))
    still_asked = bool(steps) and steps[0] is state.flow.steps[0]
    return _run(replace(state, flow=Flow(steps, state.flow.prompts if still_asked else ())), context)


def _push(state: State, *strikes: Strike) -> State:
    return replace(state, flow=state.flow.push(*strikes))


def _ask(state: State, strike: Strike, prompt: Prompt) -> State:
    return replace(state, flow=state.flow.push(strike).ask(prompt))


def _run(state: State, context: Context) -> State:
    while state.flow.runnable:
        strike, flow = state.flow.pop()
        state = replace(state, flow=flow)
        if any(state.is_out(state.units[unit]) for unit in (strike.attacker, strike.target)):
            continue
        if strike.optional:
            return _ask(
                state, strike, Prompt(context.new_id(), strike.attacker, "counter", ("counter", "pass"), "pass")
            )
        state = _strike(state, strike, context)
    return state


def title(state: State, strike: Strike) -> Phrase:
    unit, target, attack = state.units[strike.attacker].label, state.units[strike.target].label, strike.attack.title
    if strike.cause == "counter":
        return say("{unit} counters {target} ({attack})", unit=unit, target=target, attack=attack)
    if strike.cause == "stray":
        return say("{unit}'s attack strays towards {target}", unit=unit, target=target)
    return say("{unit} attacks {target} ({attack})", unit=unit, target=target, attack=attack)


def _strike(state: State, strike: Strike, context: Context) -> State:
    unit, target = state.units[strike.attacker], state.units[strike.target]
    place = f"{strike.nth}/{strike.count}" if strike.count > 1 else ""
    context.log(Event("attack", title(state, strike), EVERYONE, "title", aside=place))
    state, rolled = rolls.roll(
        state, unit.label, "stray" if strike.cause == "stray" else "attack", strike.rank, context
    )
    context.log(*rolls.lines(state, rolled, say("Attack"), unit.secret))
    if strike.count > 1 and strike.rank < TYPICAL and not unit.defenceless and state.fighting:
        state = state.put(replace(unit, defenceless=True))
        context.log(
            Event("defenceless", say("{unit} cannot defend until their next turn", unit=unit.label), EVERYONE, "row")
        )
    if target.secret or target.auto_defend or target.defenceless:
        return _defend(state, strike, rolled, context)
    prompt = Prompt(context.new_id(), target.id, "defend", ("defend", "always_defend"), "defend")
    return _ask(state, replace(strike, roll=rolled), prompt)


def _defend(state: State, strike: Strike, attack: Roll, context: Context) -> State:
    target = state.units[strike.target]
    defence = None
    if target.defenceless:
        context.log(Event("undefended", say("Defence"), EVERYONE, "row", value=say("Cannot defend")))
    else:
        state, defence = rolls.roll(state, target.label, "defence", target.defence_against(strike.attack), context)
        context.log(*rolls.lines(state, defence, say("Defence"), target.secret))
    if rolls.hits(attack, defence):
        return damage.hit(state, strike, attack, defence is not None and defence.botched, context)
    if defence and defence.colour == "red" and strike.attack.kind == "melee":
        # Pushed first, so that it comes after all that a botch does.
        state = _push(state, Strike(target.id, strike.attacker, Attack(), target.fighting, "counter", optional=True))
    if attack.botched:
        return _botch(state, strike, context)
    return rolls.missed(state, say("{unit} is not hit", unit=target.label), context)


def _botch(state: State, strike: Strike, context: Context) -> State:
    unit = state.units[strike.attacker]
    number = context.dice.die(100)
    context.log(Event("botch", say("What goes wrong"), EVERYONE, "row", (number,)))
    if number <= BOTCH:
        return damage.hurt_oneself(state, strike, context)
    allies = [ally for ally in state.standing(unit.side) if ally.id != unit.id]
    if number <= STRAYS_UP_TO and allies:
        context.log(Event("strays", say("The attack goes astray"), EVERYONE, "result"))
        return _push(state, Strike(unit.id, context.dice.draw(allies).id, strike.attack, strike.rank, "stray"))
    return rolls.missed(state, say("The attack goes wide"), context)
