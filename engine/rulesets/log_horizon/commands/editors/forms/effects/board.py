"""The forms of the effects that move, pick or place something on the board."""

from typing import get_args

from engine.core.words import say, term
from engine.rulesets.log_horizon.commands.editors.forms.effects.asks import ONLY, USUAL, Kinds, rare, words
from engine.rulesets.log_horizon.commands.editors.forms.form import Ask, Option, labelled, terms
from engine.rulesets.log_horizon.commands.editors.forms.pickers import (
    CONDITIONS,
    NONE,
    RANGES,
    TARGETS,
    formula,
    glyph,
    number,
    pattern,
)
from engine.rulesets.log_horizon.model.scenery import PropKind, Tint
from engine.rulesets.log_horizon.model.tables.enemies import TYPES
from engine.rulesets.log_horizon.model.wording import effects, ground

_PROP_TIMES = (USUAL, *labelled(ground.PROP_TIMES))
_ORIGINS = ("Natural", "Mechanical", "Magical")

FIELDS: Kinds = {
    "move": (
        say("Move someone"),
        (
            formula("move", say("Squares"), "1"),
            Ask("type", say("Type"), "menu", labelled(effects.MOVE_TYPES), "normal"),
            Ask("toward", say("Goes by itself"), "menu", (NONE, *labelled(ground.TOWARD))),
            Ask("direction", say("Direction"), "menu", (NONE, *labelled(ground.DIRECTIONS))),
            Ask("forced", say("Forced on the target"), "flag"),
            Ask("before", say("Before the check"), "flag"),
            Ask("stay_hidden", say("Stays Hidden"), "flag", rare=True),
            *rare(
                *(Ask(name, label, "flag") for name, label in ground.MOVE_FLAGS.items()),
                formula("least", say("Least distance (Sq)"), "0"),
                pattern("onto", say("Ends only where"), CONDITIONS),
                pattern("over", say("Goes only where"), CONDITIONS),
                Ask("steered_by", say("Who steers"), "menu", (USUAL, *labelled(ground.STEERERS))),
            ),
        ),
    ),
    "move_type": (
        say("Change Normal Moves"),
        (Ask("move_type", say("Type"), "menu", labelled(effects.MOVE_TYPES), "safe"),),
    ),
    "secondary": (
        say("Pick secondary targets"),
        (
            pattern("secondary", say("Target"), TARGETS, "Single"),
            pattern("range", say("Range"), RANGES, "Close"),
            Ask("around", say("Measured from"), "menu", (USUAL, *labelled(ground.AROUND))),
            ONLY,
        ),
    ),
    "summon": (
        say("Summon an enemy"),
        (
            Ask("summon", say("Enemy"), "named"),
            formula("count", say("How many"), "1"),
            Ask("acted", say("Arrives Post-Action"), "flag", default=True),
            *rare(
                number("nearest", say("Least distance (Sq)")),
                number("farthest", say("Greatest distance (Sq)")),
                number("extra_hp", say("Extra Max HP")),
                Ask("instead", say("Each may be replaced by")),
                number("instead_count", say("How many of those"), "1"),
                Ask("at_target", ground.AROUND["target"], "flag"),
                Ask("pick", say("The user picks one that fits"), "flag"),
                Ask("tags", say("Tags"), "list"),
                Ask("rank", say("Rank"), "formula"),
                Ask("mob", term("Mob"), "flag"),
                Ask("role", say("Build it as"), "menu", (NONE, *terms(TYPES))),
                Ask("figures", say("Its own figures"), "list", hint=say("Such as Max HP: 30, Evasion: 2+2D")),
            ),
        ),
    ),
    "place_prop": (
        say("Place a prop"),
        (
            Ask("place_prop", say("Prop"), "named"),
            formula("count", say("Squares"), "1"),
            Ask("until", say("Lasts"), "menu", _PROP_TIMES),
            Ask("prop_kind", say("Kind"), "menu", (Option("", say("As in the library")), *terms(get_args(PropKind)))),
            *rare(
                Ask("trigger", say("Trigger"), "words", terms(("Touch", "Stay")), closed=True),
                Ask("tags", say("Tags"), "list"),
                Ask("rank", say("Rank"), "formula"),
                Ask("hp", "HP", "formula"),
                number("height", say("Height")),
                glyph("fire-wave poison-gas fog night-sky crossed-chains waves stone-block"),
                Ask(
                    "tint",
                    say("Tint"),
                    "menu",
                    tuple(Option(tint, term(tint.title())) for tint in get_args(Tint)),
                    "plain",
                ),
                *(Ask(name, label, "flag") for name, label in ground.PROP_FLAGS.items()),
            ),
        ),
    ),
    "change_prop": (
        say("Stop or reveal props"),
        (
            Ask("change_prop", say("Effect"), "menu", labelled(ground.PROP_CHANGES), "stop"),
            words("named", say("Only those with"), "Darkness", "Trap", *_ORIGINS),
            number("within", say("All in sight within (Sq)")),
            *rare(number("easier", say("Lowers its difficulties by"))),
            Ask("until", say("Lasts"), "menu", _PROP_TIMES),
        ),
    ),
    "detect": (say("Find props on sight"), (words("detect", say("Tags"), *_ORIGINS),)),
}
