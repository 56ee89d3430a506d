"""The answer to any prompt. A kind of question that has no entry here gets its default."""

from contextlib import suppress
from functools import singledispatch

from engine.board import Square
from engine.core.copies import replace
from engine.core.errors import Refusal
from engine.core.flow import Prompt
from engine.core.knowledge import EVERYTHING, Knowledge
from engine.core.reading import Json, read
from engine.core.ruleset import Library
from engine.rulesets.log_horizon.bots.appraisal import Appraisal
from engine.rulesets.log_horizon.bots.ground import harm_of
from engine.rulesets.log_horizon.bots.moves import best_walk, path_of
from engine.rulesets.log_horizon.bots.reactions import reaction
from engine.rulesets.log_horizon.bots.situation import Situation
from engine.rulesets.log_horizon.bots.stands import Footing
from engine.rulesets.log_horizon.bots.statuses import exposure, status_worth
from engine.rulesets.log_horizon.content.shelves import catalogue
from engine.rulesets.log_horizon.model import steps
from engine.rulesets.log_horizon.model.conditions import ALWAYS
from engine.rulesets.log_horizon.model.effects import Avoid, Effect, Summon
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.vocabulary import key, keys
from engine.rulesets.log_horizon.rules.queries import branches
from engine.rulesets.log_horizon.rules.queries.questions import course_of, removable
from engine.rulesets.log_horizon.rules.queries.scope import acting
from engine.rulesets.log_horizon.rules.queries.sites import sites
from engine.rulesets.log_horizon.rules.queries.targeting import Aim

# A summoned archer or caster stands at most so far off.
_FURTHEST = 3


def answer(state: State, prompt: Prompt, known: Knowledge, library: Library, simple: bool = False) -> Json:
    question, head = state.flow.steps[0], {"do": "answer", "prompt": prompt.id}
    if prompt.unit is None or not state.units[prompt.unit].at:
        return head
    if isinstance(question, steps.Window):
        found = reaction(state, question, state.units[prompt.unit], known, library, simple)
        return (
            head | {"choose": found.option.id} | found.fields if found and found.option.id in prompt.choices else head
        )
    return head | _answer(question, Situation(state, prompt.unit, known, library), state, prompt)


@singledispatch
def _answer(question: steps.Step, situation: Situation, state: State, prompt: Prompt) -> Json:
    return {}


@_answer.register
def _(question: steps.Steering, situation: Situation, state: State, prompt: Prompt) -> Json:
    real, action, believed = course_of(state, question, situation.known), state.actions[-1], situation.state
    if not situation.known.sees(question.unit):
        return {}
    scope = acting(believed, action).but(
        unit=believed.units[question.unit], target=believed.units.get(real.other.id) if real.other else None
    )
    course, marks, reach = replace(real, scope=scope, knowledge=EVERYTHING), tuple[Square, ...](), 0
    if question.effect.early and question.unit == action.user:
        marks = tuple(at for blow in action.blows if not blow.prop and (at := believed.units[blow.target].at))
        reach = Aim.of(acting(believed, action), action, EVERYTHING).range
    walk = best_walk(situation, course, marks, reach)[1]
    ends = real.ends(real.reachable()) if real.compulsory else None
    legal = walk.path and not any(real.objections(walk.path)) and (ends is None or walk.path[-1] in ends)
    return {"choose": "move"} | path_of(walk) if legal else {}


def _reach_of(situation: Situation, effect: Summon) -> int:
    """From how far the one who is summoned attacks."""
    wanted = key(effect.summon)
    for unit in situation.state.units.values():
        if wanted in keys((unit.id, unit.name)):
            kit = situation.kit_of(unit)
            return 0 if kit.melee else min(_FURTHEST, max(tool.reach for tool in kit.attacks))
    for entry, bundle in catalogue(situation.library)["enemies"].items():
        if wanted in keys((entry, bundle["unit"].get("name", ""))):
            with suppress(Refusal):
                skills = (read(Skill, one) for one in bundle.get("skills", {}).values())
                ranges = (one.range.squares.constant for one in skills if one.is_attack and one.timing == "Major")
                return min(_FURTHEST, max((one.flat for one in ranges if one), default=0))
    return 0


@_answer.register
def _(question: steps.Placement, situation: Situation, state: State, prompt: Prompt) -> Json:
    """A summoned unit goes where it can attack the Hate Top. A prop goes under a foe, or if it helps under a friend."""
    wanted, shunned = sorted(situation.quarry, key=lambda foe: -foe.hate), situation.friends
    if prompt.kind != "Place" or not wanted or question.beside or not (free := sites(state, question, situation.known)):
        return {}
    footing, summons = Footing(situation, situation.me), isinstance(question.effect, Summon)
    if not summons and harm_of(Prop().but(effects=question.effect.effects)) < 0:
        wanted, shunned = sorted(situation.friends, key=lambda one: -exposure(situation, one)), situation.foes
    taken = {unit.at for unit in shunned} if not summons else set()
    way = footing.way_to(footing.first_within_walk(wanted))
    apart = _reach_of(situation, question.effect) if isinstance(question.effect, Summon) else 0
    if apart:
        taken = {unit.at for unit in wanted}
    square = min(
        free, key=lambda at: (at in taken, summons and footing.ground.stay.get(at, 0) > 0, abs(way(at) - apart))
    )
    return {"choose": "place", "square": str(square)}


@_answer.register
def _(question: steps.Removal, situation: Situation, state: State, prompt: Prompt) -> Json:
    unit, found = situation.state.units[question.unit], removable(state, question)
    worths = {
        name: status_worth(situation, unit, status) if (status := found.get(name)) else 0 for name in prompt.choices
    }
    return {"choose": min(worths, key=lambda name: situation.sign(unit) * worths[name])}


@_answer.register
def _(question: steps.ExtraCheck, situation: Situation, state: State, prompt: Prompt) -> Json:
    units = [unit for unit in situation.foes if unit.id in prompt.choices]
    return {"choose": max(units, key=situation.power).id} if units else {}


@_answer.register
def _(question: steps.Branch, situation: Situation, state: State, prompt: Prompt) -> Json:
    """The prompt shows the effects to whoever is asked."""
    action, unit = state.actions[-1], situation.state.units[question.units[0]]
    user = situation.state.units.get(action.user, situation.me)
    at = Appraisal(situation, action.skill, acting(situation.state, action).but(target=unit), user)

    def worth(effects: tuple[Effect, ...] | list[Effect]) -> float:
        return at.total([effect.but(when=ALWAYS) for effect in effects], unit)

    if isinstance(question.effect, Avoid):
        price = sum(
            due * situation.fate_price if resource == "Fate" else -situation.hate_worth(unit, due)
            for resource, due in branches.dues(state, question)
        )
        return {"choose": "pay"} if -worth(question.effect.effects) > price else {}
    found = branches.alternatives(state, question)
    return {"choose": max(prompt.choices, key=lambda name: worth(found.get(name, ())) - 1e-6 * (name in found))}
