"""One exchange while it runs."""

from dataclasses import dataclass, replace

from engine.core.events import Event
from engine.core.flow import Prompt
from engine.core.ruleset import Context
from engine.core.words import say
from engine.rulesets.fanwar.model.state import State
from engine.rulesets.fanwar.model.steps import Attack, Exchange, Step
from engine.rulesets.fanwar.model.units import Unit
from engine.rulesets.fanwar.rules.log import Lines, tell


@dataclass(slots=True)
class Bout:
    """The working copy of a state and an exchange, for the length of one command."""

    state: State
    exchange: Exchange
    context: Context
    # The attack whose card is open in the log.
    titled: Attack | None = None

    def __getitem__(self, unit: str) -> Unit:
        return self.state.units[unit]

    def put(self, unit: Unit) -> None:
        self.state = self.state.with_unit(unit)

    def push(self, *steps: Step) -> None:
        self.exchange = replace(self.exchange, flow=self.exchange.flow.push(*steps))

    def pop(self) -> Step:
        step, flow = self.exchange.flow.pop()
        self.exchange = replace(self.exchange, flow=flow)
        return step

    def ask(self, step: Step, unit: str, default: str, *others: str) -> None:
        """Pause on this step, which takes the answer."""
        prompt = Prompt(self.context.new_id(), unit, step.kind, (default, *others), default)
        self.exchange = replace(self.exchange, flow=self.exchange.flow.push(step).ask(prompt))

    def tell(self, attack: Attack, lines: Lines) -> None:
        tell(self.state, self.context, self[attack.attacker], self[attack.target], lines)

    def add_to_card(self, attack: Attack, *lines: Event) -> None:
        """After a pause other pairs may have written to the log, so the attack's card is opened again."""
        if self.titled != attack:
            self.tell(
                attack,
                lambda one, two: [
                    Event("attack", say("{attacker} against {target}", attacker=one, target=two), style="title")
                ],
            )
            self.titled = attack
        self.tell(attack, lambda one, two: lines)
