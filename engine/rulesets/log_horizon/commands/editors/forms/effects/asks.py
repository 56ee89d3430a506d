"""What the forms of several kinds of effect ask."""

from dataclasses import replace

from engine.core.words import Wording, say
from engine.rulesets.log_horizon.commands.editors.forms.form import Ask, Option, labelled, terms
from engine.rulesets.log_horizon.commands.editors.forms.pickers import (
    CONDITIONS,
    pattern,
)
from engine.rulesets.log_horizon.model.wording import effects

# By its key, each kind's name and its own fields.
Kinds = dict[str, tuple[Wording, tuple[Ask, ...]]]

AMOUNT = say("Amount")
DAMAGE_TYPES = labelled(effects.DAMAGE_TYPES)
USUAL = Option("", say("As usual"))
SET = Ask("set", say("Set it, instead of adding"), "flag", rare=True)
ONLY = pattern("only", say("Only if"), CONDITIONS)


def rare(*asks: Ask) -> tuple[Ask, ...]:
    return tuple(replace(ask, rare=True) for ask in asks)


def words(name: str, label: Wording, *offered: str) -> Ask:
    return Ask(name, label, "words", terms(offered))


def fixed(name: str) -> Ask:
    return Ask(name, "", "fixed", default=True)
