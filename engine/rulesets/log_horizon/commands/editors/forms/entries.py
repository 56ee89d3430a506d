"""The forms of a skill, an item, a prefix and a prop."""

from typing import get_args

from engine.core.words import Wording, say, term
from engine.rulesets.log_horizon.commands.editors.forms import pickers
from engine.rulesets.log_horizon.commands.editors.forms.effects.rows import EFFECTS
from engine.rulesets.log_horizon.commands.editors.forms.form import Ask, Form, Heading, Option, Rows, labelled, terms
from engine.rulesets.log_horizon.commands.editors.forms.pickers import (
    CONDITIONS,
    NONE,
    difficulty,
    glyph,
    number,
    pattern,
)
from engine.rulesets.log_horizon.model.items import Item, Prefix
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.scenery import ACTIVATIONS, PropKind, Tint
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.vocabulary import ATTACK_TAGS, ELEMENTS, SUSTAINED, TIMINGS, WEAPON_TYPES
from engine.rulesets.log_horizon.model.wording import entries, lines

NAME = Ask("name", say("Name"), "title")
TEXT = Ask("text", say("Description"), "area")
RANK = number("rank", say("Rank"))
_ARMOR = ("Shield", "Light Armor", "Medium Armor", "Heavy Armor")


def tags(*offered: str) -> Ask:
    return Ask("tags", say("Tags"), "words", terms(offered))


_DATA_BLOCK = (
    Ask("timing", say("Timing"), "menu", terms(TIMINGS), "Major"),
    pickers.rolled(pattern("check", say("Check"), pickers.CHECKS, "None")),
    pattern("target", say("Target"), pickers.TARGETS, "Self"),
    pattern("range", say("Range"), pickers.RANGES, "Close"),
    pattern("cost", say("Cost"), pickers.COSTS),
    pattern("limit", say("Limit"), pickers.LIMITS),
    tags(*ATTACK_TAGS, *ELEMENTS, "Movement", "Preparation", "Swift", "Scout", "Style", *SUSTAINED, "Training"),
    EFFECTS,
)
_STACKS = Ask(
    "stacks",
    say("Its lasting effects"),
    "menu",
    (Option("", say("As usual")), Option("true", say("Stack with themselves")), Option("false", say("Do not stack"))),
)
_CONDITIONS = (
    pattern("requires", say("Usable only if"), CONDITIONS),
    pattern("compulsory", say("Must be used if"), CONDITIONS),
    pattern("only", say("Targets only"), CONDITIONS),
    pattern("item_only", say("An item pays only if"), CONDITIONS),
    Ask("on", say("Offered"), "menu", pickers.WHEN_OFFERED, hint=say("For the timings Refer and After Damage")),
    *pickers.WATCHING,
    Ask("choose", say("The user chooses one of"), "list", hint=say("Effects call the choice Chosen")),
    Ask("repeatable", say("May be repeated in a process"), "flag"),
    _STACKS,
)
_CATEGORIES = {"combat": say("Combat"), "general": say("General"), "basic": say("Basic")}

SKILL = Form(
    (Skill,),
    (
        NAME,
        *_DATA_BLOCK,
        Heading(say("Conditions")),
        *_CONDITIONS,
        Heading(say("Appearance")),
        TEXT,
        glyph(
            "crossed-swords katana bow-arrow fist shield-bash claw-slashes fangs fireball ice-bolt lightning-arc "
            "sun-spear poison-cloud healing magic-shield magic-swirl musical-notes shouting run teleport open-book"
        ),
        Heading(say("For the character builder")),
        Ask("category", say("Category"), "menu", (NONE, *labelled(_CATEGORIES))),
        number("max_rank", say("Highest Skill Rank"), "1"),
        number("min_rank", say("Least Character Rank")),
        Ask("replaces", say("Replaces"), hint=say("The skill that it takes over from at that rank")),
        Ask("stands_for", say("Stands for"), hint=say("The basic action that it is another printing of")),
        Ask("needs", say("Needed to learn it"), "list", hint=say("Any one of these skills, or Male or Female")),
        Ask("learners", say("Who can learn it"), "list", hint=say("Classes, archetypes or races. Empty means anyone")),
        Ask("starting", say("They start with it"), "flag"),
    ),
)
# A skill that is a row of an item's or an enemy's form.
INNER_SKILL = Form((Skill,), (NAME, *_DATA_BLOCK, *_CONDITIONS, TEXT))
_ACTION = Rows("action", say("When it is used"), say("Make it usable"), lambda _: INNER_SKILL, single=True)

ITEM = Form(
    (Item,),
    (
        NAME,
        Ask("slot", say("Slot"), "menu", (NONE, *labelled(entries.SLOT_NAMES))),
        RANK,
        number("price", say("Price")),
        tags(*WEAPON_TYPES, "One-Handed", "Two-Handed", *_ARMOR, "Magic Stone", "Consumable", "Food", "Valuable"),
        Heading(say("While it is equipped")),
        pattern("requires", say("Can be equipped only if"), CONDITIONS),
        *map(number, (*entries.ITEM_FIGURES, "range")),
        EFFECTS,
        _STACKS,
        _ACTION,
        Heading(say("Appearance")),
        TEXT,
        glyph(
            "broadsword katana barbed-spear battle-axe flanged-mace bow-arrow wizard-staff round-shield chain-mail "
            "robe bracers leather-boot gem-pendant backpack health-potion sandwich scroll-unfurled two-coins"
        ),
        Ask("recipe", say("Recipe"), "area"),
        difficulty("analyze", lines.stat("analyze_difficulty")),
    ),
)

PREFIX = Form(
    (Prefix,),
    (
        NAME,
        number("grade", say("Magic Grade"), "1"),
        Ask("fits", say("Fits"), "words", terms((*WEAPON_TYPES, *_ARMOR, "Accessory"))),
        tags(*ELEMENTS),
        EFFECTS,
        _ACTION,
        TEXT,
    ),
)


def _blocking(name: str, label: Wording) -> Ask:
    choices = {"": say("As usual"), "true": say("Yes"), "false": say("No")}
    return Ask(name, label, "menu", labelled(choices), hint=say("Usually only a Wall does, unless it is Passable"))


def prop_form(on_the_map: bool) -> Form:
    triggers = tuple(Option(name, entries.trigger(name)) for name in ("Touch", "Stay", *ACTIVATIONS))
    place = Ask("at", say("Squares"), "list", hint=say("Such as B2, C3:D4, or the edge C2|D2 for a Wall"))
    asks: tuple[Ask | Rows | Heading, ...] = (
        NAME,
        Ask("kind", say("Kind"), "menu", terms(get_args(PropKind)), "Object"),
        RANK,
        *([place] if on_the_map else []),
        tags("Natural", "Mechanical", "Magical", "Trap", "Passable", "Darkness", "Liquid", *ELEMENTS),
        Heading(say("What it does")),
        Ask(
            "trigger",
            say("Set off by"),
            "words",
            triggers,
            hint=say("With none, its effects hold for whoever is in it"),
            closed=True,
        ),
        pickers.rolled(pattern("check", say("Check"), pickers.PROP_CHECKS, "Automatic")),
        _blocking("blocks_movement", say("Blocks movement")),
        _blocking("blocks_sight", say("Blocks sight")),
        Ask("stops", say("Entering it ends a move"), "flag"),
        Ask("spares_forced", say("Forced moves pass through it"), "flag"),
        number("height", say("Height")),
        Ask("once", say("Works only once"), "flag"),
        EFFECTS,
        Heading(say("Dealing with it")),
        difficulty("detection", lines.stat("detection")),
        difficulty("analyze", lines.stat("analyze_difficulty")),
        difficulty("disable", lines.stat("disable_difficulty")),
        number("hp", lines.stat("max_hp")),
        number("defense", say("Defense")),
        *([number("wounds", say("HP lost"))] if on_the_map else []),
        Heading(say("Appearance")),
        TEXT,
        Ask("tint", say("Tint"), "menu", tuple(Option(tint, term(tint.title())) for tint in get_args(Tint)), "plain"),
        glyph(
            "barrel wooden-crate chest pine-tree high-grass stone-wall stakes-fence portculis wooden-door waves "
            "campfire burning-embers frozen-block fog poison-gas night-sky wolf-trap magic-swirl fire-shrine cog"
        ),
    )
    return Form((Prop,), asks)
