"""Resolving each attack: attack roll, defence, damage or botch, then any counter."""

from collections.abc import Sequence
from dataclasses import replace

from engine.core.events import EVERYONE, Event
from engine.core.facts import Fact
from engine.core.flow import Flow, Prompt
from engine.core.ruleset import Context
from engine.core.words import Phrase, say
from engine.rulesets.boardless.summaries import summary
from engine.rulesets.ranks.model.chart import BOTCH, TYPICAL
from engine.rulesets.ranks.model.state import State
from engine.rulesets.ranks.model.steps import Blow, Counter, Defence, Roll, Step, Strike, combatants
from engine.rulesets.ranks.model.units import Attack, Unit
from engine.rulesets.ranks.rules import attacks, damage, rolls

STRAYS_UP_TO = 29


def declare(state: State, unit: Unit, attack: Attack, targets: Sequence[Unit], count: int, context: Context) -> State:
    """Each target takes one attack, in order, and the last takes any that remain."""
    context.uphold(attacks.objections(state, unit, attack, targets, count))
    strikes = [
        Strike(unit.id, targets[min(nth, len(targets)) - 1].id, attack, rank, "turn", nth, count)
        for nth, rank in enumerate(attacks.ranks_rolled(unit, attack, count), 1)
    ]
    if state.active == unit.id:
        state = state.put(replace(unit, attacked=True))
    return _run(_push(replace(state, rolls=(), blows=()), *strikes), context)


def answer(state: State, prompt: Prompt, choice: str, attack_name: str, context: Context) -> State:
    step, flow = state.flow.close(prompt).pop()
    state = replace(state, flow=flow)
    match step:
        case Defence(strike, rolled):
            if choice == "always_defend":
                state = state.put(replace(state.units[strike.target], auto_defend=True))
            state = _defend(state, strike, rolled, context)
        case Counter(attacker, target) if choice == "counter":
            unit = state.units[attacker]
            attack = attacks.chosen_attack(unit, "melee", attack_name)
            state = _push(state, Strike(attacker, target, attack, unit.rank(attack.rolled), "counter"))
    return _run(state, context)


def without(state: State, gone: set[str], context: Context) -> State:
    """Drop what was waiting on units that have left the table, and go on with the rest."""
    steps = tuple(step for step in state.flow.steps if gone.isdisjoint(combatants(step)))
    still_asked = bool(steps) and steps[0] is state.flow.steps[0]
    blows = tuple(blow for blow in state.blows if gone.isdisjoint((blow.attacker, blow.target)))
    return _run(replace(state, blows=blows, flow=Flow(steps, state.flow.prompts if still_asked else ())), context)


def unstuck(state: State, context: Context) -> State:
    """A correction may have settled the open question: one of the two is out, or the target can no longer defend."""
    if not state.flow.prompts:
        return state
    step, rest = Flow(state.flow.steps).pop()
    if any(state.is_out(state.units[unit]) for unit in combatants(step)):
        return _run(replace(state, flow=rest), context)
    if isinstance(step, Defence) and state.units[step.strike.target].defenceless:
        return _run(_defend(replace(state, flow=rest), step.strike, step.roll, context), context)
    return state


def _push(state: State, *steps: Step) -> State:
    return replace(state, flow=state.flow.push(*steps))


def _ask(state: State, step: Step, prompt: Prompt) -> State:
    return replace(state, flow=state.flow.push(step).ask(prompt))


def _run(state: State, context: Context) -> State:
    while state.flow.runnable:
        step, flow = state.flow.pop()
        state = replace(state, flow=flow)
        if any(state.is_out(state.units[unit]) for unit in combatants(step)):
            continue
        match step:
            case Strike():
                state = _strike(state, step, context)
            case Defence(strike):
                prompt = Prompt(context.new_id(), strike.target, "defend", ("defend", "always_defend"), "defend")
                state = _ask(state, step, prompt)
            case Counter(attacker):
                state = _ask(state, step, Prompt(context.new_id(), attacker, "counter", ("counter", "pass"), "pass"))
    return _sum_up(state, context) if state.blows and not state.flow.steps else state


def _sum_up(state: State, context: Context) -> State:
    """Otherwise the last of several attacks would pass for the whole action."""
    blows, state = state.blows, replace(state, blows=())
    if len(blows) < 2:
        return state
    losses = [(unit, sum(blow.lost for blow in blows if blow.target == unit.id)) for unit in state.units.values()]
    words = summary(
        state.units[blows[0].attacker],
        sum(blow.hit for blow in blows),
        len(blows),
        say("Critical") if any(blow.critical for blow in blows) else None,
        *(
            say("{unit} loses {amount} Health", unit=unit.label, amount=lost)
            for unit, lost in losses
            if lost and not unit.secret
        ),
    )
    context.log(Event("summary", words, EVERYONE, "result"))
    return replace(state, result=words)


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
    fact = Fact("strike" if strike.attack.kind == "melee" else "shot", unit.id, targets=(target.id,))
    context.log(Event("attack", title(state, strike), EVERYONE, "title", aside=place, fact=fact))
    state, rolled = rolls.roll(state, unit, "stray" if strike.cause == "stray" else "attack", strike.rank, context)
    context.log(rolls.line(state, rolled, say("Attack")))
    if strike.count > 1 and strike.rank < TYPICAL and not unit.defenceless and state.fighting:
        state = state.put(replace(unit, defenceless=True))
        context.log(
            Event("defenceless", say("{unit} cannot defend until their next turn", unit=unit.label), EVERYONE, "row")
        )
    unplayed = target.secret and not any(player.controls(target.id) for player in context.players)
    if unplayed or target.auto_defend or target.defenceless:
        return _defend(state, strike, rolled, context)
    return _push(state, Defence(strike, rolled))


def _defend(state: State, strike: Strike, attack: Roll, context: Context) -> State:
    target = state.units[strike.target]
    defence = None
    if target.defenceless:
        context.log(Event("undefended", say("Defence"), EVERYONE, "row", value=say("Cannot defend")))
    else:
        state, defence = rolls.roll(state, target, "defence", target.defence_against(strike.attack), context)
        context.log(rolls.line(state, defence, say("Defence")))
    hit, before = rolls.hits(attack, defence), state.hp(target)
    if hit:
        state = damage.hit(state, strike, attack, defence is not None and defence.botched, context)
    if strike.count > 1:
        lost = before - state.hp(state.units[target.id])
        blow = Blow(strike.attacker, target.id, hit, hit and attack.colour == "red", lost)
        state = replace(state, blows=(*state.blows, blow))
    if hit:
        return state
    if defence and defence.colour == "red" and strike.attack.kind == "melee":
        # Pushed first, so that it comes after all that a botch does.
        state = _push(state, Counter(target.id, strike.attacker))
    if attack.botched:
        return _botch(state, strike, context)
    return rolls.missed(state, target.id, say("{unit} is not hit", unit=target.label), context)


def _botch(state: State, strike: Strike, context: Context) -> State:
    unit = state.units[strike.attacker]
    number = context.dice.die(100, f"botch {unit.id}")
    context.log(Event("botch", say("What goes wrong"), EVERYONE, "row", (number,)))
    if number <= BOTCH:
        return damage.hurt_oneself(state, strike, context)
    allies = [ally for ally in state.standing(unit.side) if ally.id != unit.id]
    if number <= STRAYS_UP_TO and allies:
        context.log(Event("strays", say("The attack goes astray"), EVERYONE, "result"))
        return _push(state, Strike(unit.id, context.dice.draw(allies).id, strike.attack, strike.rank, "stray"))
    return rolls.missed(state, strike.target, say("The attack goes wide"), context)
