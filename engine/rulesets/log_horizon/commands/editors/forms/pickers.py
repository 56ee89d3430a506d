"""The book's notation as menus, so that nobody has to learn to write it."""

from dataclasses import replace

from engine.core.words import Wording, say, series, term
from engine.rulesets.log_horizon.commands.editors.forms.form import Ask, Option, labelled, terms
from engine.rulesets.log_horizon.model.block import Check, Cost, Limit, Range, Target
from engine.rulesets.log_horizon.model.conditions import PLAIN_RIDERS
from engine.rulesets.log_horizon.model.formulas import RATED
from engine.rulesets.log_horizon.model.statuses import BAD, COMBAT, CONDITIONAL, LIFE, OTHER, STAGES
from engine.rulesets.log_horizon.model.vocabulary import ATTRIBUTES, ELEMENTS
from engine.rulesets.log_horizon.model.wording import lines
from engine.rulesets.log_horizon.model.wording.responses import HAPPENINGS

NONE = Option("", lines.NOTHING)
_OTHER = Option("{}", say("Written out…"))
_REFER = Option("Refer", say("Refer"))
_HOLE = "…"


def _numbered(word: str, example: str, separator: str = " ") -> Option:
    return Option(f"{word}{separator}{{}}", series(lines.word(word), _HOLE, separator=separator), example)


def _versus(roll: Wording, against: Wording) -> Wording:
    return say("{roll} vs {against}", roll=roll, against=against)


_OPPOSED = ("None", "Automatic", "Accuracy vs Evasion", "Accuracy vs Resistance")
CHECKS = (
    *(Option(text, lines.check(Check.of(text))) for text in _OPPOSED),
    *(Option(f"{{}} vs {name}", _versus(_HOLE, term(name)), "4+2D") for name in ("Evasion", "Resistance")),
    *(Option(f"{name.title()} vs {{}}", _versus(lines.stat(name), _HOLE), "9") for name in ATTRIBUTES),
    _REFER,
    _OTHER,
)
# A prop has no attributes of its own to roll.
PROP_CHECKS = tuple(option for option in CHECKS if option.value == "Automatic" or "{}" in option.value)
_CHOICES = {"Pick": say("Pick"), "All": say("All")}
TARGETS = (
    *(Option(text, lines.target(Target.of(text))) for text in ("Self", "Single", "Area (Pick)", "Area (All)")),
    Option("{} targets", say("{count} targets", count=_HOLE), "2"),
    *(
        Option(f"Wide {{}} ({c})", say("Wide {size} ({choice})", size=_HOLE, choice=w), "1")
        for c, w in _CHOICES.items()
    ),
    *(
        Option(f"Line {{}} ({c})", say("Line {size} ({choice})", size=_HOLE, choice=w), "3")
        for c, w in _CHOICES.items()
    ),
    _REFER,
    _OTHER,
)
RANGES = (
    *(Option(text, lines.reach(Range.of(text))) for text in ("Close", "Weapon", "Refer")),
    Option("{} Sq", say("{squares} Sq", squares=_HOLE), "4"),
    _OTHER,
)
COSTS = (
    Option("", lines.cost(Cost())),
    _numbered("Hate", "2"),
    _numbered("Fate", "1"),
    *(
        Option(
            f"Hate {{}} ({payer})", say("{cost} ({payer})", cost=_numbered("Hate", "").label, payer=term(payer)), "1"
        )
        for payer in ("Party", "Allies")
    ),
    Option("Fate 0 to {}", series(term("Fate"), f"0–{_HOLE}", separator=" "), "3"),
    Option(
        "Hate 1, Fate 0 to {}",
        series(lines.cost(Cost.of("Hate 1")), series(term("Fate"), f"0–{_HOLE}", separator=" ")),
        "3",
    ),
    _numbered("HP", "10"),
    _numbered("Fatigue", "5"),
    Option("Item 1 ({})", say("One item: …"), "Consumable"),
    Option("Tag 1 ({})", say("One counted tag: …"), "Charge"),
    Option("Tag 1 or more ({})", say("Any number of a counted tag: …"), "Charge"),
    _REFER,
    _OTHER,
)
LIMITS = (
    Option("", lines.limit(Limit())),
    Option("{}/round", say("{count}/round", count=_HOLE), "1"),
    Option("{}/scene", say("{count}/scene", count=_HOLE), "1"),
    Option("{}/scenario", say("{count}/scenario", count=_HOLE), "1"),
    Option("Party", say("Party")),
    _REFER,
    _OTHER,
)
_SUBJECTS = {
    "Self": "Hidden",
    "Target": "Mob",
    "Action": "Melee Attack",
    "Action Needs": "Undead",
    "Damage": "Flame",
    "Check": "Dodge",
    "Equipped": "Shield",
    "Main Hand": "Blade",
    "Off Hand": "Empty",
    "Connection": "Merchant",
    "Sub Class": "Knight",
    "Any Target": "Undead",
    "Square": "Ally",
    "Target Square": "Undead",
    "Scene": "Boss",
    "Event": "Bad Status",
}
CONDITIONS = (
    Option("", say("Always")),
    *terms(PLAIN_RIDERS),
    *(_numbered(*pair) for pair in (("Hate", "1"), ("Fate", "1"), ("Result", "12"), ("CR", "11"), ("SR", "3"))),
    Option("Fate {} #2", say("Fate …, a second rider of that price"), "1"),
    _numbered("Extra", "Accuracy", ": "),
    _numbered("Choice", "A", ": "),
    Option("1D: {}", "1D: …", "6"),
    Option("2D: {}", "2D: …", "10+"),
    *(_numbered(subject, example, ": ") for subject, example in _SUBJECTS.items()),
    _OTHER,
)
STATUSES = (
    *(_numbered(name, "5", ": ") if name in RATED else Option(name, term(name)) for name in (*BAD, *COMBAT, *LIFE)),
    *(
        Option(f"{name} ({tag}): {{}}", say("{status} ({tags})", status=lines.word(name), tags=term(tag)), "5")
        for name in CONDITIONAL
        for tag in ELEMENTS
    ),
    *terms((*OTHER, *STAGES)),
    _OTHER,
)
_DIFFICULTIES = (*terms(("Auto", "Impossible")), Option("{}", say("A number…"), "9"))
WHEN_OFFERED = (NONE, *labelled(HAPPENINGS))
WATCHED = (
    Option("", say("Oneself")),
    Option("Target: Ally and Distance <= {}", say("An ally within … Sq"), "4"),
    Option("Target: Self, Ally and Distance <= {}", say("Oneself or an ally within … Sq"), "4"),
    Option("Target: Opponent and Distance <= {}", say("An opponent within … Sq"), "4"),
    Option("Distance <= {}", say("Anyone within … Sq"), "4"),
    _OTHER,
)
WATCHING = (
    Ask("watch", say("When it happens to"), "pattern", WATCHED),
    Ask("culprit", say("Aimed at whoever caused it"), "flag", rare=True),
)
FORMULA_HINT = say("Numbers, dice and figures, such as Attack + (SR + 1)D")


def pattern(name: str, label: Wording, options: tuple[Option, ...], default: str = "") -> Ask:
    return Ask(name, label, "pattern", options, default)


def formula(name: str, label: Wording, default: str) -> Ask:
    return Ask(name, label, "formula", default=default, hint=FORMULA_HINT)


def rolled(ask: Ask) -> Ask:
    return replace(ask, rolled=True)


def difficulty(name: str, label: Wording, default: str = "Auto") -> Ask:
    return pattern(name, label, _DIFFICULTIES, default)


def number(name: str, label: Wording = "", default: str = "") -> Ask:
    return Ask(name, label or lines.stat(name), "number", default=default)


def glyph(names: str) -> Ask:
    return Ask("glyph", say("Icon"), "glyph", tuple(Option(name, name.replace("-", " ")) for name in names.split()))
