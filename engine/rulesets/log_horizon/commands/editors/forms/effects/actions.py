"""The forms of the effects that give, change or forbid actions."""

from dataclasses import replace

from engine.core.words import say
from engine.rulesets.log_horizon.commands.editors.forms.effects.asks import (
    AMOUNT,
    DAMAGE_TYPES,
    USUAL,
    Kinds,
    fixed,
    rare,
    words,
)
from engine.rulesets.log_horizon.commands.editors.forms.form import Ask, labelled, terms
from engine.rulesets.log_horizon.commands.editors.forms.pickers import (
    CHECKS,
    CONDITIONS,
    COSTS,
    LIMITS,
    RANGES,
    TARGETS,
    formula,
    pattern,
)
from engine.rulesets.log_horizon.model.vocabulary import ATTACK_TAGS, ELEMENTS, TIMINGS
from engine.rulesets.log_horizon.model.wording import amendments, effects, lines, responses

_ACTIONS = ("Move", "Minor", "Major", "Instant")
_GRANTING = (
    formula("count", say("How many"), "1"),
    replace(pattern("only", say("Only if"), CONDITIONS), rare=True),
    Ask("excluding", say("Except"), "list", rare=True),
    *(Ask(field, label, "flag", rare=True) for field, label in responses.GRANTS.items()),
)

FIELDS: Kinds = {
    "use": (
        say("Allow an action at once"),
        (words("use", say("Actions"), *_ACTIONS, "Movement", "Weapon Attack"), *_GRANTING),
    ),
    "extra_action": (
        say("Give an extra action"),
        (
            Ask("extra_action", say("Timing"), "menu", terms(_ACTIONS), "Minor"),
            Ask("until", say("Lasts"), "menu", (USUAL, *labelled(effects.DURATIONS)), rare=True),
        ),
    ),
    "act_again": (
        say("Re-action"),
        (fixed("act_again"), *rare(formula("initiative", lines.stat("initiative"), "0"))),
    ),
    "also_at": (say("Allow another timing"), (Ask("also_at", say("Timing"), "menu", terms(TIMINGS[1:]), "Instant"),)),
    "retime": (
        say("Allow other actions another timing"),
        (
            Ask("retime", say("Actions"), "words", terms(("Change Equipment", "Switch Weapons"))),
            Ask("timing", say("Timing"), "menu", terms(TIMINGS[1:]), "Instant"),
        ),
    ),
    "add_to": (say("Add effects to other actions"), (words("add_to", say("Actions"), *ATTACK_TAGS),)),
    "retarget": (
        say("Change an action's target"),
        (
            pattern("retarget", say("Target"), TARGETS, "Area (Pick)"),
            *rare(Ask("over", say("On the squares of this prop"))),
            *rare(Ask("passed", say("Only those passed on the way"), "flag")),
        ),
    ),
    "damage_type": (
        say("Change the type of damage"),
        (Ask("damage_type", say("Type"), "menu", DAMAGE_TYPES, "penetrating"),),
    ),
    "action_tag": (say("Add a tag to actions"), (words("action_tag", say("Tags"), *ELEMENTS),)),
    "forbid": (
        say("Forbid actions"),
        (
            words(
                "forbid",
                say("Actions"),
                *_ACTIONS,
                "Movement",
                "Normal Move",
                "Safe Move",
                "Hinder",
                "Fate",
                "Targeting",
            ),
        ),
    ),
    "rule": (
        say("Make an exception"),
        (Ask("rule", say("What happens"), "menu", labelled(responses.RULES), "acts first"),),
    ),
    "ignore": (say("Lift a rule"), (Ask("ignore", say("Rule"), "words", labelled(amendments.IGNORED), closed=True),)),
    "regain_use": (say("Keep the use"), (fixed("regain_use"),)),
    "restore_use": (
        say("Restore a use"),
        (
            words("restore_use", say("Actions"), "Per Scene", "Per Scenario"),
            Ask("pick", say("The target picks which"), "flag"),
        ),
    ),
    "refund": (say("Lower the Hate owed for an action"), (formula("refund", AMOUNT, "Hate Cost"),)),
    "lend": (
        say("Lend skills or EX Powers"),
        (
            Ask("lend", say("Their names"), "list"),
            *rare(
                Ask("timing", say("Timing"), "menu", terms(TIMINGS[1:]), "Major"),
                pattern("check", say("Check"), CHECKS, "None"),
                pattern("target", say("Target"), TARGETS, "Self"),
                pattern("range", say("Range"), RANGES, "Close"),
                pattern("cost", say("Cost"), COSTS),
                pattern("limit", say("Limit"), LIMITS),
                Ask("tags", say("Tags"), "list"),
                pattern("requires", say("Usable only if"), CONDITIONS),
            ),
        ),
    ),
    "spend_power": (
        say("Use up EX Powers"),
        (words("spend_power", say("Tags"), "Troop"), formula("strength", say("Strength"), "1")),
    ),
}
