"""The cards that ask what to summon, where to place it, and which EX Power to give up."""

from engine.core.flow import Prompt
from engine.core.knowledge import Knowledge
from engine.core.words import Wording, say, term
from engine.rulesets.log_horizon.model.effects import Summon
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.steps import Placement, Sacrifice
from engine.rulesets.log_horizon.model.wording import ground
from engine.rulesets.log_horizon.rules.queries.effects import scope_for
from engine.rulesets.log_horizon.rules.queries.powers import powers
from engine.rulesets.log_horizon.rules.queries.sites import sites
from engine.ui.buttons import Act, Button, act
from engine.ui.cards import Card, Mark


def _answer(prompt: Prompt, choice: str, **fields: object) -> Act:
    return act(do="answer", prompt=prompt.id, choose=choice, brisk=True, **fields)


def placement_card(state: State, question: Placement, prompt: Prompt, known: Knowledge, cause: Wording) -> Card:
    effect, labels = question.effect, dict[str, Wording]()
    if isinstance(effect, Summon):
        labels = {"place": say("Place it here"), "instead": ground.stand_ins(effect), "skip": say("Leave this one out")}
    elif question.prop:
        labels = {"skip": say("That is enough")}
    elif not effect.on_edges:
        labels = {"place": say("Place it here")}
    if prompt.kind == "Summon":
        picks = (Button(labels.get(name) or term(name), _answer(prompt, name)) for name in prompt.choices)
        return Card(say("Summon which?"), cause, buttons=tuple(picks))
    marks = [Mark(str(at), "reach", _answer(prompt, "place", square=str(at))) for at in sites(state, question, known)]
    marks += [Mark(str(question.beside), "area")] if question.beside else []
    buttons = [Button(labels[name], _answer(prompt, name)) for name in prompt.choices if name in labels]
    if isinstance(effect, Summon) or not effect.on_edges:
        how = say("Choose a square.")
    else:
        how = say("Now choose the square across the edge.") if question.beside else say("Choose a square on one side.")
    title = say("Place {name}", name=ground.entry(effect.summon if isinstance(effect, Summon) else effect.place_prop))
    more = say("{title} (up to {count} more)", title=title, count=question.left) if question.left else title
    return Card(more, cause, how, marks=tuple(marks), buttons=tuple(buttons))


def sacrifice_card(state: State, question: Sacrifice, prompt: Prompt, cause: Wording) -> Card:
    unit = state.units[question.unit]
    buttons = (
        Button(term(power.name), _answer(prompt, name), say("Strength {number}", number=power.strength))
        for name, power in powers(scope_for(state), unit, question.effect.spend_power).items()
        if name in prompt.choices
    )
    detail = say("{cause} takes all its uses. Strength still owed: {number}.", cause=cause, number=question.owed)
    return Card(say("Give up which EX Power?"), unit.name, detail, buttons=tuple(buttons))
