"""The forms of the effects that deal damage, or change figures and statuses."""

from engine.core.words import say, term
from engine.rulesets.log_horizon.commands.editors.forms.effects.asks import (
    AMOUNT,
    DAMAGE_TYPES,
    SET,
    USUAL,
    Kinds,
    rare,
    words,
)
from engine.rulesets.log_horizon.commands.editors.forms.form import Ask, Option, labelled, terms
from engine.rulesets.log_horizon.commands.editors.forms.pickers import (
    STATUSES,
    formula,
    pattern,
    rolled,
)
from engine.rulesets.log_horizon.model.statuses import BAD, COMBAT
from engine.rulesets.log_horizon.model.vocabulary import ELEMENTS, STATS
from engine.rulesets.log_horizon.model.wording import effects, lines

_PURSUITS = (USUAL, *labelled(effects.PURSUITS))

FIELDS: Kinds = {
    "damage": (
        say("Deal damage"),
        (
            rolled(formula("damage", AMOUNT, "Attack + 2D")),
            Ask("type", say("Type"), "menu", DAMAGE_TYPES, "physical"),
            Ask("pursuit", term("Pursuit"), "menu", _PURSUITS, rare=True),
            Ask("keeps_pursuit", say("Does not use Pursuit up"), "flag", rare=True),
            Ask("weakness", say("Sets off Weakness"), "flag", rare=True),
            *rare(words("as_weapon", say("Skills that count as for a weapon attack"))),
        ),
    ),
    "status": (
        say("Give a status"),
        (
            pattern("status", say("Status"), STATUSES, "Dazed"),
            *rare(formula("count", say("How many"), "1"), Ask("adds", say("Adds to the rating that is there"), "flag")),
        ),
    ),
    "heal": (say("Restore HP"), (rolled(formula("heal", AMOUNT, "Recovery + 2D")),)),
    "bonus_damage": (say("Add to damage"), (formula("bonus_damage", AMOUNT, "5"),)),
    "reduce_damage": (say("Reduce damage taken"), (formula("reduce_damage", AMOUNT, "5"),)),
    "modify": (
        say("Change a figure or a check"),
        (
            Ask("modify", say("Figure"), "menu", tuple(Option(stat, lines.stat(stat)) for stat in STATS), "hit"),
            formula("by", AMOUNT, "2"),
            SET,
            Ask("optional", say("The user may forgo it"), "flag", rare=True, hint=say("For a Hate cost")),
        ),
    ),
    "remove": (
        say("Remove statuses"),
        (
            words(
                "remove",
                say("Statuses"),
                "Bad Status",
                "Combat Status",
                *BAD,
                *COMBAT,
                "Hidden",
                "Incapacitated",
                "Seal",
            ),
            formula("count", say("At most (0 for all)"), "0"),
            Ask("just_given", say("Only what this attack gave"), "flag", rare=True),
        ),
    ),
    "hate": (say("Change Hate"), (formula("hate", AMOUNT, "-2"), SET)),
    "fate": (say("Change Fate"), (formula("fate", AMOUNT, "1"),)),
    "immune": (
        say("Give immunity"),
        (
            words(
                "immune",
                say("Immune to"),
                "Bad Status",
                *BAD,
                *ELEMENTS,
                "Hinder",
                "Forced Movement",
                "Wall",
                "Hate Damage",
                "All Damage",
            ),
        ),
    ),
    "tag": (say("Give a tag"), (words("tag", say("Tags"), "Night Vision", "Aquatic", "Riding"),)),
    "counted_tag": (
        say("Change a counted tag"),
        (
            Ask("counted_tag", say("Tag"), default="Charge"),
            formula("by", AMOUNT, "1"),
            SET,
            *rare(formula("most", say("At most, in all"), "")),
        ),
    ),
    "swap": (say("Exchange HP or Hate"), (Ask("swap", say("Figure"), "menu", terms(("HP", "Hate")), "HP"),)),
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
    "manual": (say("Leave it to the GM"), (Ask("manual", say("What happens"), "area"),)),
}
