"""The forms of the effects that answer something, hold others or change who may act."""

from dataclasses import replace

from engine.core.words import Wording, say
from engine.rulesets.log_horizon.commands.editors.forms.form import Ask, labelled, terms
from engine.rulesets.log_horizon.commands.editors.forms.pickers import CONDITIONS, COSTS, formula, pattern
from engine.rulesets.log_horizon.model.statuses import BAD, COMBAT
from engine.rulesets.log_horizon.model.vocabulary import TIMINGS
from engine.rulesets.log_horizon.model.wording import responses

GRANTING = (
    formula("count", say("How many"), "1"),
    replace(pattern("only", say("Only if"), CONDITIONS), rare=True),
    Ask("excluding", say("Except"), "list", rare=True),
    *(Ask(field, label, "flag", rare=True) for field, label in responses.GRANTS.items()),
)
FIELDS: dict[str, tuple[Wording, tuple[Ask, ...]]] = {
    "also_at": (say("Allow another timing"), (Ask("also_at", say("Timing"), "menu", terms(TIMINGS[1:]), "Instant"),)),
    "cancel": (
        say("Stop what it answers"),
        (
            Ask("cancel", say("What happens"), "menu", labelled(responses.CANCELLED), "action"),
            formula("by", say("Only lessen it by (0 for all)"), "0"),
            replace(formula("count", say("Statuses at once"), "1"), rare=True),
        ),
    ),
    "rule": (
        say("Make an exception"),
        (Ask("rule", say("What happens"), "menu", labelled(responses.RULES), "acts first"),),
    ),
    "lock": (
        say("Hold statuses in place"),
        (
            Ask("lock", say("Statuses"), "words", terms(("Bad Status", *BAD, "Hate"))),
            Ask("from_fate", say("Only against Fate"), "flag"),
            Ask("from_bearer", say("Only against their bearer"), "flag"),
        ),
    ),
    "suspend": (
        say("Suspend a status or tag"),
        (Ask("suspend", say("Statuses"), "words", terms((*COMBAT[:2], "Flying", "Mob"))),),
    ),
    "deflect": (say("Turn the attack on someone"), (Ask("deflect", "", "fixed", default=True),)),
    "ask": (
        say("Offer a choice of effects"),
        (
            Ask("ask", say("Who chooses"), "menu", labelled(responses.CHOOSERS), "user"),
            formula("count", say("How many"), "1"),
            Ask("may", say("May decline"), "flag"),
            Ask("together", say("One choice for all"), "flag"),
        ),
    ),
    "avoid": (say("Unless the target pays"), (pattern("avoid", say("Cost"), COSTS[1:3], "Fate 1"),)),
    "roll_each": (say("Have each target roll"), (formula("roll_each", say("Dice"), "1D"),)),
    "repeat": (say("Repeat effects"), (formula("repeat", say("How many"), "2"),)),
}
