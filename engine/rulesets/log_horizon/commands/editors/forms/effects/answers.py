"""The forms of the effects that answer something, or leave a choice."""

from dataclasses import replace

from engine.core.words import say
from engine.rulesets.log_horizon.commands.editors.forms.effects.asks import (
    Kinds,
    fixed,
    rare,
)
from engine.rulesets.log_horizon.commands.editors.forms.form import Ask, labelled
from engine.rulesets.log_horizon.commands.editors.forms.pickers import (
    COSTS,
    LIMITS,
    WATCHING,
    formula,
    number,
    pattern,
    rolled,
)
from engine.rulesets.log_horizon.model.vocabulary import ATTRIBUTES
from engine.rulesets.log_horizon.model.wording import effects, lines, responses

FIELDS: Kinds = {
    "on": (
        say("Whenever something happens"),
        (
            Ask("on", say("Happening"), "menu", labelled(responses.HAPPENINGS), "Cleanup"),
            *WATCHING,
            *rare(pattern("limit", say("Limit"), LIMITS)),
        ),
    ),
    "later": (say("Do something later"), (Ask("later", say("When"), "menu", labelled(responses.DUE), "Turn End"),)),
    "redirect": (
        say("Take damage for the target"),
        (fixed("redirect"), Ask("sole", say("Becomes the only target"), "flag", rare=True)),
    ),
    "outcome": (
        say("Change a check's outcome"),
        (
            Ask("outcome", say("Outcome"), "menu", labelled(effects.OUTCOMES), "reroll"),
            *rare(number("dice", say("Reroll only so many dice")), Ask("ones", say("Reroll only the 1s"), "flag")),
        ),
    ),
    "check_with": (
        say("Make a check with another attribute"),
        (
            Ask(
                "check_with",
                say("Attribute"),
                "menu",
                labelled({one: lines.stat(one) for one in ATTRIBUTES}),
                "accuracy",
            ),
        ),
    ),
    "cancel": (
        say("Stop what it answers"),
        (
            Ask("cancel", say("What happens"), "menu", labelled(responses.CANCELLED), "action"),
            formula("by", say("Only lessen it by (0 for all)"), "0"),
            replace(formula("count", say("Statuses at once"), "1"), rare=True),
        ),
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
    "roll_each": (say("Have each target roll"), (rolled(formula("roll_each", say("Dice"), "1D")),)),
    "repeat": (say("Repeat effects"), (formula("repeat", say("How many"), "2"),)),
}
