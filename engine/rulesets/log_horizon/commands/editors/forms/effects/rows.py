"""The list of effects in an editor, and the fields that all kinds share."""

from functools import cache

from engine.core.words import say
from engine.rulesets.log_horizon.commands.editors.forms.effects import actions, answers, belongings, board, figures
from engine.rulesets.log_horizon.commands.editors.forms.effects.asks import ONLY, USUAL, rare
from engine.rulesets.log_horizon.commands.editors.forms.form import Ask, Form, Option, Rows, labelled
from engine.rulesets.log_horizon.commands.editors.forms.pickers import (
    CONDITIONS,
    NONE,
    WHEN_OFFERED,
    number,
    pattern,
)
from engine.rulesets.log_horizon.model.effects import KINDS, Ongoing
from engine.rulesets.log_horizon.model.wording import effects, responses

_FAMILIES = (
    (say("Damage, figures and statuses"), figures.FIELDS),
    (say("Moves and the board"), board.FIELDS),
    (say("Triggers, reactions and choices"), answers.FIELDS),
    (say("Actions and their costs"), actions.FIELDS),
    (say("Items, and between fights"), belongings.FIELDS),
)
_OWN_FIELDS = {kind: asks for _, kinds in _FAMILIES for kind, (_, asks) in kinds.items()}
_KIND_MENU = tuple(Option(kind, label, group=group) for group, kinds in _FAMILIES for kind, (label, _) in kinds.items())
_UNIQUE = Ask(
    "unique", say("Does not stack with"), hint=say("Of the bonuses with the same word here, the largest counts")
)
_FOR_ALL = (
    Ask("when", say("Rider"), "pattern", CONDITIONS, shared=True),
    Ask("to", say("Affects"), "menu", (USUAL, *labelled(effects.RECIPIENTS)), shared=True),
)
_GROUPS = labelled(responses.GROUPS)
_FOR_ONGOING = (
    Ask("until", say("Lasts"), "menu", (USUAL, *labelled(effects.DURATIONS))),
    Ask("counts_as", say("Can also be removed"), "menu", (NONE, *_GROUPS), rare=True),
    *rare(number("release", say("Fate that lifts the Seal"))),
    *rare(ONLY, pattern("during", say("Only as long as"), CONDITIONS), number("aura", say("Aura (Sq)")), _UNIQUE),
    Ask("ends_on", say("Ends when this happens to its bearer"), "menu", WHEN_OFFERED, rare=True),
    Ask("ends_on_giver", say("Ends when this happens to its giver"), "menu", WHEN_OFFERED, rare=True),
)


@cache
def effect_form(kind: str) -> Form:
    model = KINDS[kind]
    ongoing = _FOR_ONGOING if issubclass(model, Ongoing) else _FOR_ONGOING[:1] if kind == "manual" else ()
    nested = (EFFECTS,) if "effects" in model.model_fields else ()
    return Form((model,), (*_OWN_FIELDS[kind], *_FOR_ALL, *ongoing, *nested))


EFFECTS = Rows("effects", say("Effects"), say("Add an effect"), effect_form, _KIND_MENU)
