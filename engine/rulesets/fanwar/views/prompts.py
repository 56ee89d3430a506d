"""The questions that an exchange asks."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine.core.flow import Prompt
from engine.core.viewer import Viewer
from engine.core.words import Wording, say, series
from engine.rulesets.fanwar import hands
from engine.rulesets.fanwar.advantages import Manner, modifiers, signed
from engine.rulesets.fanwar.blows import OUTCOMES, hits_from, outcome
from engine.rulesets.fanwar.chart import SPOTS, cascade
from engine.rulesets.fanwar.model.state import State
from engine.rulesets.fanwar.model.units import Response, Unit
from engine.rulesets.fanwar.play import openings, responses, strikes
from engine.rulesets.fanwar.shipped import worded
from engine.rulesets.fanwar.sight import name_for, sees
from engine.rulesets.fanwar.steps import Attack, Blow, Defend, Opening, Shift
from engine.rulesets.fanwar.views.aiming import modifier_rows, percent
from engine.rulesets.fanwar.views.body import figure
from engine.rulesets.fanwar.views.buttons import offer
from engine.ui.buttons import Act, Button, Chip, act
from engine.ui.cards import Card, Field, Mark, PromptView, Row


@dataclass(frozen=True, slots=True)
class _Asking:
    state: State
    viewer: Viewer
    prompt: Prompt

    def answer(self, choose: str, **fields: object) -> Act:
        return act(do="answer", prompt=self.prompt.id, choose=choose, **fields)

    def name(self, unit: str) -> Wording:
        return name_for(self.state, self.viewer, self.state.units[unit])

    def pairing(self, attack: Attack) -> Wording:
        return say("{attacker} against {target}", attacker=self.name(attack.attacker), target=self.name(attack.target))

    def result(self, attack: Attack, number: int) -> Wording:
        chart, gear = self.state.chart, self.state.units[attack.target].gear
        results = ((each, outcome(chart, gear, attack, each)) for each in cascade(number, attack.arrows))
        return series(*(SPOTS[chart[each].lands] if result == "hit" else OUTCOMES[result] for each, result in results))


def prompt_views(state: State, viewer: Viewer) -> Iterator[PromptView]:
    for exchange in state.exchanges.values():
        for prompt in exchange.flow.prompts:
            if not viewer.controls(prompt.unit):
                continue
            asking = _Asking(state, viewer, prompt)
            match step := exchange.flow.steps[0]:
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
            marks = tuple(Mark(str(unit.at), "area") for unit in units if unit.at and sees(state, viewer, unit))
            yield PromptView(prompt.id, prompt.unit, prompt.choices, replace(card, marks=marks))


def _opening(asking: _Asking, step: Opening) -> Card:
    attacker, target = asking.state.units[step.attackers[0]], asking.state.units[step.target]
    name = asking.name(target.id)
    details = {
        "perimeter": say("{unit} stepped alongside. You get one attack.", unit=name),
        "fumble": say("{unit} rolled a natural 1. You get one attack.", unit=name),
        "perfect": say("Your natural 20 gives you another attack on {unit}.", unit=name),
    }
    seen = sees(asking.state, asking.viewer, target)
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
            Button(say("Attack"), asking.answer(openings.ATTACK), primary=True, submits=True),
            Button(say("Let it go"), asking.answer(openings.PASS)),
        ),
    )


def _shift(asking: _Asking, step: Shift) -> Card:
    state, attack = asking.state, step.attack
    gear, numbers = state.units[attack.target].gear, strikes.numbers(step)
    # Of several numbers with one result, the one nearest the roll stands for all.
    nearest_first = sorted(numbers, key=lambda number: abs(number - strikes.unshifted(step)))
    distinct: dict[Wording, int] = {}
    for number in nearest_first:
        distinct.setdefault(asking.result(attack, number), number)
    best = max(distinct.values(), key=lambda number: hits_from(state.chart, gear, attack, number))
    buttons = tuple(
        Button(series(number, result, separator=" · "), asking.answer("pick", pick=number), primary=number == best)
        for result, number in sorted(distinct.items(), key=lambda entry: -entry[1])
    )
    slow = state.units[attack.attacker].wits < 0
    return Card(
        say("Pick your number"),
        asking.pairing(attack),
        figure=figure(state.chart, gear, attack, numbers),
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


def _defend(asking: _Asking, step: Defend) -> Card:
    state, attack, choices = asking.state, step.attack, asking.prompt.choices
    target, seen = state.units[attack.target], sees(state, asking.viewer, state.units[attack.attacker])
    buttons = [
        Button(worded(response.name), asking.answer(response.name), _response_detail(target, response, attack, seen))
        for response in responses.usable(target)
        if response.name in choices
    ]
    holder = hands.holder_for(state, asking.viewer, target)
    for card in hands.held(state, holder, "defence") if responses.CARD in choices else ():
        detail = worded(card.text)
        if card.bonus and not card.stops:
            number = responses.moved_by(card, step.number)
            detail = say("Becomes {number}: {result}", number=number, result=asking.result(attack, number))
        answer = asking.answer(responses.CARD, card=card.id)
        buttons.append(offer(worded(card.name), answer, hands.over_limit(state, holder), detail, "card-play"))
    return Card(
        say("Defend?"),
        asking.pairing(attack),
        strikes.traits(attack) if attack.unblockable or attack.hack or attack.arrows > 1 else "",
        figure(state.chart, target.gear, attack, cascade(step.number, attack.arrows)),
        rows=(Row(asking.result(attack, step.number), step.number, "bad", strong=True),),
        buttons=(*buttons, Button(say("Take it"), asking.answer(responses.PASS), primary=True)),
    )


def _location(asking: _Asking, step: Blow) -> Card:
    buttons = tuple(Button(SPOTS[spot], asking.answer(spot)) for spot in strikes.locations(step.attack))
    return Card(say("Where does it land?"), asking.pairing(step.attack), buttons=buttons)
