"""A turn's plan as people see it, and the next command as the rules will accept it."""

from engine.core.autopilot import Mark, Plan
from engine.core.copies import replace
from engine.core.errors import Refusal
from engine.core.knowledge import Knowledge
from engine.core.reading import Json
from engine.core.ruleset import Library
from engine.core.words import Wording, say, term
from engine.rulesets.log_horizon.bots.answers import answer
from engine.rulesets.log_horizon.bots.situation import Situation
from engine.rulesets.log_horizon.bots.turns import Planner, Step, Turn
from engine.rulesets.log_horizon.bots.uses import Use
from engine.rulesets.log_horizon.model.effects import Heal, Summon
from engine.rulesets.log_horizon.model.orders import Orders
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.cures import fate_to_cure
from engine.rulesets.log_horizon.rules.queries.declaration import declare
from engine.rulesets.log_horizon.rules.queries.hate import hate_top
from engine.rulesets.log_horizon.rules.queries.scope import acting
from engine.rulesets.log_horizon.rules.queries.targeting import Aim
from engine.rulesets.log_horizon.rules.queries.threads import asking, open_prompts


def _orders(step: Step) -> Orders:
    return Orders.model_validate({k: v for k, v in step.command.items() if k in Orders.model_fields})


def _refused(state: State, unit: Unit, known: Knowledge, step: Step) -> bool:
    assert step.shot
    if unit.at != step.square:
        state = state.with_unit(unit := replace(unit, at=step.square))
    try:
        return bool(declare(state, known, unit, step.shot.use.tool.usable, _orders(step))[1])
    except Refusal:
        return True


def checked_turn(state: State, unit_id: str, known: Knowledge, library: Library, simple: bool = False) -> Turn:
    """The planner's best, without whatever the rules would refuse."""
    barred: set[str] = set()
    while True:
        turn = Planner(Situation(state, unit_id, known, library, simple), barred).plan()
        refused = (step for step in turn.steps if step.shot and _refused(state, state.units[unit_id], known, step))
        if (step := next(refused, None)) is None:
            return turn
        barred.add(step.action)


def next_command(
    state: State, unit_id: str | None, known: Knowledge, library: Library, simple: bool = False
) -> Json | None:
    if prompt := next((prompt for prompt in open_prompts(state) if prompt.unit == unit_id), None):
        return answer(asking(state, prompt.id), prompt, known, library, simple)
    if state.flow.prompts or unit_id is None or unit_id != state.round.active:
        return None
    steps = checked_turn(state, unit_id, known, library, simple).steps
    return steps[0].command if steps else {"do": "end_turn", "unit": unit_id}


def can_react(state: State, unit_id: str | None) -> bool:
    """Not outside a fight, where the GM is telling a story, nor if it would pass over a manual skill."""
    offered = (choice for prompt in state.flow.prompts if prompt.unit == unit_id for choice in prompt.choices)
    skills = (state.skills.get(choice.partition("@")[0]) for choice in offered)
    return state.in_rounds and not any(skill and skill.automated == "manual" for skill in skills)


def _why_this_target(use: Use, target: Unit) -> Wording:
    situation = use.situation
    me, quarry = situation.me, situation.quarry
    if me.tactic == "weakest":
        lowest = all(target.hp <= other.hp for other in quarry)
        return say("The lowest HP") if lowest else say("The lowest HP within reach")
    if me.tactic == "nearest":
        return say("The nearest")
    if me.is_pc:
        return say("The most harm")
    if target.id in (top := hate_top(situation.state.units)):
        return say("The Hate Top")
    proof = any(unit.id in top and use.is_futile(unit) for unit in quarry)
    return say("It cannot hurt the Hate Top") if proof else say("The Hate Top is out of reach")


def _reason(turn: Turn) -> Wording:
    situation, main = turn.situation, turn.main
    if main and main.use.tool.skill.is_attack and (struck := main.struck):
        return (
            say("Strikes {count} at once", count=len(struck)) if struck[1:] else _why_this_target(main.use, struck[0])
        )
    if main and main.use.tool.skill.is_attack and not main.targets:
        return say("Breaks through")
    if main and any(isinstance(effect, Heal) for effect in main.use.tool.skill.effects):
        return say("Heals the badly hurt")
    if main and any(isinstance(effect, Summon) for effect in main.use.tool.skill.effects):
        return say("Calls for help")
    if turn.goal and turn.stand.use:
        return say("Closes in on {unit}", unit=turn.goal.named)
    if main:
        return say("Hampers its foes") if main.struck else say("Strengthens its side")
    if "Major" not in situation.state.round.left:
        return say("{timing} is spent", timing=term("Major"))
    if not situation.quarry:
        return say("Sees nobody to attack")
    return say("Holds its ground") if situation.me.tactic == "hold" else say("Cannot reach anyone")


def _area(turn: Turn) -> tuple[str, ...]:
    if turn.main is None or not turn.main.use.tool.target.is_area:
        return ()
    action, me = turn.main.use.action, replace(turn.situation.me, at=turn.stand.square)
    aim, orders = (
        Aim.of(acting(turn.situation.state.with_unit(me), action), action, turn.situation.known),
        Orders.model_validate(turn.main.aim),
    )
    return tuple(map(str, aim.area(orders.square, orders.direction)))


def plan(state: State, unit_id: str, known: Knowledge, library: Library) -> Plan | None:
    """None unless it is that unit's turn."""
    if state.round.active != unit_id or not state.units[unit_id].standing:
        return None
    state, unit, actions = replace(state, actions=()), state.units[unit_id], list[Wording]()
    while True:
        turn = checked_turn(state, unit_id, known, library)
        for step in turn.steps:
            actions.append(
                term(step.shot.use.tool.skill.name)
                if step.shot
                else say("Shake off {status}", status=term(step.command["status"]))
            )
        if not (turn.steps and turn.steps[0].command.get("with") == "Fate"):
            break
        # The rest is planned once it is rid of that.
        cured = turn.steps[0].command["status"]
        left = tuple(status for status in unit.statuses if status.name != cured)
        held, fate = tuple(one for one in unit.lasting if one.source != cured), unit.fate - fate_to_cure(unit, cured)
        state = state.with_unit(unit := replace(unit, statuses=left, lasting=held, fate=max(0, fate)))
    marks = []
    for target in turn.main.targets if turn.main and turn.main.use.tool.target.kind != "Self" else ():
        assert turn.main
        told = turn.main.use.tool.skill.check.kind == "Opposed" and known.reads(target.id)
        marks.append(Mark(target.id, turn.main.use.chance(target) if told else None))
    manual = (state.skills[skill] for skill, _ in unit.skills if state.skills[skill].automated == "manual")
    return Plan(
        unit_id,
        _reason(turn),
        tuple(actions),
        tuple(map(str, turn.stand.walk.path)),
        tuple(marks),
        _area(turn),
        tuple(term(skill.name) for skill in manual),
    )
