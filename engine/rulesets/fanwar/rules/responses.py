"""What a defender can do about an attack: a response, perhaps against the clock, and one blue card."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from engine.core.dice import Dice
from engine.core.errors import Refusal
from engine.core.events import Event
from engine.core.facts import Fact
from engine.core.words import say
from engine.rulesets.fanwar.content.shipped import worded
from engine.rulesets.fanwar.model.cards import CombatCard
from engine.rulesets.fanwar.model.chart import FUMBLE, HIGHEST, LOWEST, PERFECT, cascade
from engine.rulesets.fanwar.model.markers import FROZEN, OVERWHELMED
from engine.rulesets.fanwar.model.steps import CARD, PASS, Attack, Blow, Defend
from engine.rulesets.fanwar.model.units import INTELLIGENCE, Response, Unit
from engine.rulesets.fanwar.rules import hands
from engine.rulesets.fanwar.rules.advantages import Modifier, signed
from engine.rulesets.fanwar.rules.attacks import card_line
from engine.rulesets.fanwar.rules.bout import Bout
from engine.rulesets.fanwar.rules.sight import knowledge_of
from engine.rulesets.fanwar.rules.to_hit import hits_from

IN_TIME = 6


def usable(unit: Unit) -> list[Response]:
    return [response for response in unit.responses if response.left != 0]


def response_objections(unit: Unit, name: str) -> Iterator[Refusal]:
    """Another attack may have used it up since the question was put."""
    if all(response.name != name for response in usable(unit)):
        yield Refusal("no_uses", say("That response has no uses left."))


def needs_roll(unit: Unit, response: Response) -> bool:
    return response.timed or unit.has(OVERWHELMED)


def speed_modifiers(unit: Unit, range_penalty: int = 0, bonus: int = 0) -> list[Modifier]:
    found = (
        Modifier(say("The attack's range"), range_penalty),
        Modifier(say("Readied"), unit.turn.readied),
        Modifier(INTELLIGENCE[unit.intelligence][1], unit.wits),
        Modifier(say("Other modifiers"), bonus),
    )
    return [modifier for modifier in found if modifier.value]


def in_time(roll: int, modifiers: list[Modifier]) -> bool:
    return roll == PERFECT or (roll != FUMBLE and roll + sum(value for _, value in modifiers) >= IN_TIME)


def chance_in_time(modifiers: list[Modifier]) -> Fraction:
    return Fraction(sum(in_time(roll, modifiers) for roll in range(FUMBLE, PERFECT + 1)), PERFECT)


def roll_speed(dice: Dice, modifiers: list[Modifier]) -> tuple[bool, list[Event]]:
    roll = dice.die(20, "speed")
    rows = [Event("modifier", label, style="row", value=signed(value)) for label, value in modifiers]
    total = roll + sum(value for _, value in modifiers)
    rows.append(
        Event(
            "reaction",
            say("Reaction speed"),
            style="row",
            dice=(roll,),
            value=total if modifiers else "",
            fact=Fact("roll"),
        )
    )
    return in_time(roll, modifiers), rows


def moved_by(card: CombatCard, number: int) -> int:
    """A natural 20 is never modified."""
    return number if number == PERFECT else max(LOWEST, min(HIGHEST, number + card.bonus))


def defend(bout: Bout, step: Defend) -> None:
    target = bout[step.attack.target]
    choices = [] if step.responded else [response.name for response in usable(target)]
    if not step.carded and hands.held(bout.state, hands.usual_holder(bout.state, target), "defence"):
        choices.append(CARD)
    threatened = target.defends == "always" or hits_from(bout.state.chart, target.gear, step.attack, step.number)
    if choices and threatened and target.defends != "never" and target.standing and not target.has(FROZEN):
        bout.ask(step, target.id, PASS, *choices)
    else:
        _take(bout, step)


def answer(bout: Bout, step: Defend, choice: str, card: str) -> None:
    if choice == PASS:
        _take(bout, step)
    elif choice == CARD:
        _play_card(bout, step, card)
    else:
        _respond(bout, step, choice)


def _take(bout: Bout, step: Defend) -> None:
    bout.push(*(Blow(step.attack, number) for number in cascade(step.number, step.attack.arrows)))


def _stopped(attack: Attack) -> Event:
    return Event("stopped", say("The attack is stopped"), style="result", fact=Fact("miss", attack.target))


def _play_card(bout: Bout, step: Defend, name: str) -> None:
    holder = hands.holder_for(bout.state, knowledge_of(bout.state, bout.context.actor), bout[step.attack.target])
    card = hands.held_card(bout.state, holder, name, "defence")
    bout.context.uphold(hands.over_limit(bout.state, holder))
    bout.state = hands.without_card(bout.state, holder, card)
    bout.add_to_card(step.attack, card_line(card))
    if card.stops:
        bout.add_to_card(step.attack, _stopped(step.attack))
    else:
        bout.push(replace(step, number=moved_by(card, step.number), carded=True))


def _respond(bout: Bout, step: Defend, name: str) -> None:
    attack, target = step.attack, bout[step.attack.target]
    bout.context.uphold(response_objections(target, name))
    response = next(response for response in target.responses if response.name == name)
    spent = replace(response, used=response.used + 1)
    bout.put(replace(target, responses=tuple(spent if each is response else each for each in target.responses)))
    bout.add_to_card(attack, Event("response", say("Response: {name}", name=worded(name)), style="row"))
    if needs_roll(target, response):
        quick, rows = roll_speed(bout.context.dice, speed_modifiers(target, attack.range_penalty))
        bout.add_to_card(attack, *rows)
        if not quick:
            bout.add_to_card(attack, Event("too_slow", say("Too slow"), style="row"))
            bout.push(replace(step, responded=True))
            return
    bout.add_to_card(attack, _stopped(attack))
