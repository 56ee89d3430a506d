"""The questions that an exchange asks."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine.core.choices import Answer
from engine.core.knowledge import Knowledge
from engine.core.viewer import Viewer
from engine.core.words import Wording, say, series
from engine.rulesets.fanwar.content.shipped import worded
from engine.rulesets.fanwar.model.chart import SPOTS, cascade
from engine.rulesets.fanwar.model.orders import Manner
from engine.rulesets.fanwar.model.state import State
from engine.rulesets.fanwar.model.steps import ATTACK, PASS, Attack, Blow, Defend, Opening, Shift
from engine.rulesets.fanwar.model.units import Response, Unit
from engine.rulesets.fanwar.rules import attacks, legal, responses
from engine.rulesets.fanwar.rules.advantages import modifiers, signed
from engine.rulesets.fanwar.rules.choices import BlueCard, PickNumber
from engine.rulesets.fanwar.rules.sight import name_for
from engine.rulesets.fanwar.rules.to_hit import OUTCOMES, hits_from, outcome
from engine.rulesets.fanwar.views.aiming import modifier_rows, percent
from engine.rulesets.fanwar.views.body import figure
from engine.rulesets.fanwar.views.buttons import offer
from engine.ui.buttons import Button, Chip, act
from engine.ui.cards import Card, Field, Mark, PromptView, Row


@dataclass(frozen=True, slots=True)
class _Asking:
    state: State
    knowledge: Knowledge
    answers: tuple[Answer[State], ...]

    def button(self, answer: Answer[State], label: Wording, detail: Wording = "", glyph: str = "") -> Button:
        (command,) = answer.commands(self.state, self.knowledge)
        return offer(answer, label, act(**command), detail, glyph)

    def name(self, unit: str) -> Wording:
        return name_for(self.state.units[unit], self.knowledge)

    def pairing(self, attack: Attack) -> Wording:
        return say("{attacker} against {target}", attacker=self.name(attack.attacker), target=self.name(attack.target))

    def result(self, attack: Attack, number: int) -> Wording:
        chart, gear = self.state.chart, self.state.units[attack.target].gear
        results = ((each, outcome(chart, gear, attack, each)) for each in cascade(number, attack.arrows))
        return series(*(SPOTS[chart[each].lands] if result == "hit" else OUTCOMES[result] for each, result in results))


def prompt_views(state: State, viewer: Viewer, knowledge: Knowledge) -> Iterator[PromptView]:
    for exchange in state.exchanges.values():
        for prompt in exchange.flow.prompts:
            if not viewer.controls(prompt.unit):
                continue
            step = exchange.flow.steps[0]
            asking = _Asking(state, knowledge, tuple(legal.answers(state, knowledge, prompt, step)))
            match step:
                case Opening():
                    card = _opening(asking, step)
                case Shift():
                    card = _shift(asking, step)
                case Defend():
                    card = _defend(asking, step)
                case Blow():
                    card = _location(asking, step)
                case _:
                    continue
            # In a crowded battle, light the two whom the question is about.
            pair = (
                (prompt.unit, step.target) if isinstance(step, Opening) else (step.attack.attacker, step.attack.target)
            )
            units = (state.units[unit] for unit in pair if unit is not None)
            marks = tuple(Mark(str(unit.at), "area") for unit in units if unit.at and knowledge.sees(unit.id))
            yield PromptView(prompt.id, prompt.unit, prompt.choices, replace(card, marks=marks))


def _opening(asking: _Asking, step: Opening) -> Card:
    attacker, target = asking.state.units[step.attackers[0]], asking.state.units[step.target]
    name = asking.name(target.id)
    details = {
        "perimeter": say("{unit} stepped alongside. You get one attack.", unit=name),
        "fumble": say("{unit} rolled a natural 1. You get one attack.", unit=name),
        "perfect": say("Your natural 20 gives you another attack on {unit}.", unit=name),
    }
    seen, answers = asking.knowledge.sees(target.id), {answer.choose: answer for answer in asking.answers}
    kinds = ("0", say("No Convoke")), ("1", say("One-handed, −1")), ("2", say("Two-handed, −2"))
    return Card(
        say("Perimeter attack") if step.cause == "perimeter" else say("An opening"),
        attacker.called,
        details[step.cause],
        fields=(
            Field("unblockable", say("Unblockable"), False),
            Field("hack", say("Hack"), False),
            Field("convoke", say("Convoke"), "0", kinds),
        ),
        rows=tuple(modifier_rows(modifiers(attacker, target, Manner(), joined=step.crowded))) if seen else (),
        buttons=(
            asking.button(answers[ATTACK], say("Attack"))._replace(primary=True, submits=True),
            asking.button(answers[PASS], say("Let it go")),
        ),
    )


def _shift(asking: _Asking, step: Shift) -> Card:
    state, attack = asking.state, step.attack
    gear = state.units[attack.target].gear
    numbers = {answer.number: answer for answer in asking.answers if isinstance(answer, PickNumber)}
    # Of several numbers with one result, the one nearest the roll stands for all.
    nearest_first = sorted(numbers, key=lambda number: abs(number - attacks.unshifted(step)))
    distinct: dict[Wording, int] = {}
    for number in nearest_first:
        distinct.setdefault(asking.result(attack, number), number)
    best = max(distinct.values(), key=lambda number: hits_from(state.chart, gear, attack, number))
    buttons = tuple(
        asking.button(numbers[number], series(number, result, separator=" · "))._replace(primary=number == best)
        for result, number in sorted(distinct.items(), key=lambda entry: -entry[1])
    )
    slow = state.units[attack.attacker].wits < 0
    return Card(
        say("Pick your number"),
        asking.pairing(attack),
        figure=figure(state.chart, gear, attack, numbers.keys()),
        rows=() if step.roll is None else (Row(say("To hit"), f"±{step.bonus}", strong=True, dice=(step.roll,)),),
        notes=(Chip(say("A creature of low INT tends to pick badly."), "quiet"),) if slow else (),
        buttons=buttons,
    )


def _response_detail(unit: Unit, response: Response, attack: Attack, seen: bool) -> Wording:
    timing: Wording = say("No roll")
    if responses.needs_roll(unit, response):
        found = responses.speed_modifiers(unit, attack.range_penalty)
        bonus, chance = sum(value for _, value in found), percent(responses.chance_in_time(found))
        timing = say("d20{bonus}: {chance} in time", bonus=signed(bonus) if bonus else "", chance=chance)
        timing = timing if seen else say("Reaction speed")
    return series(timing, None if response.left is None else say("{count} left", count=response.left), separator=" · ")


def _defence(asking: _Asking, step: Defend, answer: Answer[State]) -> Button:
    attack = step.attack
    if isinstance(answer, BlueCard):
        card, detail = answer.card, worded(answer.card.text)
        if card.bonus and not card.stops:
            number = responses.moved_by(card, step.number)
            detail = say("Becomes {number}: {result}", number=number, result=asking.result(attack, number))
        return asking.button(answer, worded(card.name), detail, "card-play")
    if answer.choose == PASS:
        return asking.button(answer, say("Take it"))._replace(primary=True)
    target, seen = asking.state.units[attack.target], asking.knowledge.sees(attack.attacker)
    details = (_response_detail(target, each, attack, seen) for each in target.responses if each.name == answer.choose)
    return asking.button(answer, worded(answer.choose), next(details, ""))


def _defend(asking: _Asking, step: Defend) -> Card:
    state, attack = asking.state, step.attack
    return Card(
        say("Defend?"),
        asking.pairing(attack),
        attacks.traits(attack) if attack.unblockable or attack.hack or attack.arrows > 1 else "",
        figure(state.chart, state.units[attack.target].gear, attack, cascade(step.number, attack.arrows)),
        rows=(Row(asking.result(attack, step.number), step.number, "bad", strong=True),),
        buttons=tuple(_defence(asking, step, answer) for answer in asking.answers),
    )


def _location(asking: _Asking, step: Blow) -> Card:
    labels = {str(spot): label for spot, label in SPOTS.items()}
    buttons = tuple(asking.button(answer, labels[answer.choose]) for answer in asking.answers)
    return Card(say("Where does it land?"), asking.pairing(step.attack), buttons=buttons)
