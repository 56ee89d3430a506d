"""The form of each kind of effect."""

from dataclasses import replace
from functools import cache
from typing import get_args

from engine.core.words import Wording, say, term
from engine.rulesets.log_horizon.commands.editors.forms.form import Ask, Form, Option, Rows, labelled, terms
from engine.rulesets.log_horizon.commands.editors.forms.pickers import (
    CHECKS,
    CONDITIONS,
    COSTS,
    LIMITS,
    NONE,
    RANGES,
    STATUSES,
    TARGETS,
    WATCHING,
    WHEN_OFFERED,
    formula,
    glyph,
    number,
    pattern,
)
from engine.rulesets.log_horizon.commands.editors.forms.responses import FIELDS, GRANTING
from engine.rulesets.log_horizon.model.effects import KINDS, Ongoing
from engine.rulesets.log_horizon.model.scenery import PropKind, Tint
from engine.rulesets.log_horizon.model.statuses import BAD, COMBAT
from engine.rulesets.log_horizon.model.tables.enemies import TYPES
from engine.rulesets.log_horizon.model.vocabulary import ATTACK_TAGS, ATTRIBUTES, ELEMENTS, STATS, TIMINGS, WEAPON_TYPES
from engine.rulesets.log_horizon.model.wording import amendments, effects, expeditions, ground, lines, responses

_AMOUNT = say("Amount")
_ACTIONS = ("Move", "Minor", "Major", "Instant")
_DAMAGE_TYPES = labelled(effects.DAMAGE_TYPES)
_USUAL = Option("", say("As usual"))
_SET = Ask("set", say("Set it, instead of adding"), "flag", rare=True)
_UNIQUE = Ask(
    "unique", say("Does not stack with"), hint=say("Of the bonuses with the same word here, the largest counts")
)
_ONLY = pattern("only", say("Only if"), CONDITIONS)
_PROP_TIMES = (_USUAL, *labelled(ground.PROP_TIMES))
_ORIGINS = ("Natural", "Mechanical", "Magical")
_PURSUITS = (_USUAL, *labelled(effects.PURSUITS))


def _rare(*asks: Ask) -> tuple[Ask, ...]:
    return tuple(replace(ask, rare=True) for ask in asks)


def _words(name: str, label: Wording, *offered: str) -> Ask:
    return Ask(name, label, "words", terms(offered))


def _fixed(name: str) -> Ask:
    return Ask(name, "", "fixed", default=True)


_OWN_FIELDS: dict[str, tuple[Wording, tuple[Ask, ...]]] = {
    "damage": (
        say("Deal damage"),
        (
            formula("damage", _AMOUNT, "Attack + 2D"),
            Ask("type", say("Type"), "menu", _DAMAGE_TYPES, "physical"),
            Ask("pursuit", term("Pursuit"), "menu", _PURSUITS, rare=True),
            Ask("keeps_pursuit", say("Does not use Pursuit up"), "flag", rare=True),
            Ask("weakness", say("Sets off Weakness"), "flag", rare=True),
            *_rare(_words("as_weapon", say("Skills that count as for a weapon attack"))),
        ),
    ),
    "status": (
        say("Give a status"),
        (
            pattern("status", say("Status"), STATUSES, "Dazed"),
            *_rare(
                formula("count", say("How many"), "1"), Ask("adds", say("Adds to the rating that is there"), "flag")
            ),
        ),
    ),
    "heal": (say("Restore HP"), (formula("heal", _AMOUNT, "Recovery + 2D"),)),
    "bonus_damage": (say("Add to damage"), (formula("bonus_damage", _AMOUNT, "5"),)),
    "reduce_damage": (say("Reduce damage taken"), (formula("reduce_damage", _AMOUNT, "5"),)),
    "modify": (
        say("Change a figure or a check"),
        (
            Ask("modify", say("Figure"), "menu", tuple(Option(stat, lines.stat(stat)) for stat in STATS), "hit"),
            formula("by", _AMOUNT, "2"),
            _SET,
            Ask("optional", say("The user may forgo it"), "flag", rare=True, hint=say("For a Hate cost")),
        ),
    ),
    "remove": (
        say("Remove statuses"),
        (
            _words(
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
    "hate": (say("Change Hate"), (formula("hate", _AMOUNT, "-2"), _SET)),
    "fate": (say("Change Fate"), (formula("fate", _AMOUNT, "1"),)),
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
            *_rare(
                *(Ask(name, label, "flag") for name, label in ground.MOVE_FLAGS.items()),
                formula("least", say("Least distance (Sq)"), "0"),
                pattern("onto", say("Ends only where"), CONDITIONS),
                pattern("over", say("Goes only where"), CONDITIONS),
                Ask("steered_by", say("Who steers"), "menu", (_USUAL, *labelled(ground.STEERERS))),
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
            Ask("around", say("Measured from"), "menu", (_USUAL, *labelled(ground.AROUND))),
            _ONLY,
        ),
    ),
    "on": (
        say("Whenever something happens"),
        (
            Ask("on", say("Happening"), "menu", labelled(responses.HAPPENINGS), "Cleanup"),
            *WATCHING,
            *_rare(pattern("limit", say("Limit"), LIMITS)),
        ),
    ),
    "later": (say("Do something later"), (Ask("later", say("When"), "menu", labelled(responses.DUE), "Turn End"),)),
    "redirect": (
        say("Take damage for the target"),
        (_fixed("redirect"), Ask("sole", say("Becomes the only target"), "flag", rare=True)),
    ),
    "outcome": (
        say("Change a check's outcome"),
        (
            Ask("outcome", say("Outcome"), "menu", labelled(effects.OUTCOMES), "reroll"),
            *_rare(number("dice", say("Reroll only so many dice")), Ask("ones", say("Reroll only the 1s"), "flag")),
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
    "refit": (
        say("Rewrite a piece of equipment"),
        (
            Ask("refit", say("Item"), "words", terms(("Weapon", "Shield", "This Item", *WEAPON_TYPES))),
            _words("item_tags", say("Tags that it gains"), *WEAPON_TYPES, "Melee Attack", "Magic Stone"),
            *(formula(name, label, "") for name, label in amendments.REFITTED.items()),
            _SET,
            *_rare(
                Ask("wield", say("It becomes the main weapon"), "flag"),
                Ask("from_inventory", say("Taken from the inventory"), "flag"),
                formula("least_rank", say("Least Item Rank"), ""),
            ),
        ),
    ),
    "equip": (
        say("Allow equipment"),
        (
            _words("equip", say("Tags"), *WEAPON_TYPES, "Shield", "Magic Stone"),
            formula("above", say("Ranks above its own"), "0"),
            Ask("rank_only", say("Only what its class can equip"), "flag"),
            Ask("in_hand", say("May be held in a hand"), "flag", rare=True),
        ),
    ),
    "pouch": (
        say("Give inventory slots for some items"),
        (
            _words("pouch", say("Tags"), "Consumable", "Food"),
            formula("slots", say("How many"), "0"),
            Ask("safe", expeditions.SAFE, "flag", rare=True),
        ),
    ),
    "lose_item": (say("Lose an item"), (_words("lose_item", say("Tags"), "Consumable"),)),
    "swap_hands": (say("Switch Weapons"), (_fixed("swap_hands"),)),
    "retime": (
        say("Allow other actions another timing"),
        (
            Ask("retime", say("Actions"), "words", terms(("Change Equipment", "Switch Weapons"))),
            Ask("timing", say("Timing"), "menu", terms(TIMINGS[1:]), "Instant"),
        ),
    ),
    "add_to": (say("Add effects to other actions"), (_words("add_to", say("Actions"), *ATTACK_TAGS),)),
    "ignore": (say("Lift a rule"), (Ask("ignore", say("Rule"), "words", labelled(amendments.IGNORED), closed=True),)),
    "restore_use": (
        say("Restore a use"),
        (
            _words("restore_use", say("Actions"), "Per Scene", "Per Scenario"),
            Ask("pick", say("The target picks which"), "flag"),
        ),
    ),
    "swap": (say("Exchange HP or Hate"), (Ask("swap", say("Figure"), "menu", terms(("HP", "Hate")), "HP"),)),
    "voucher": (
        say("Give free items from the shop"),
        (
            _words("voucher", say("Tags"), "Consumable", "Food", *WEAPON_TYPES),
            formula("count", say("How many"), "1"),
            formula("rank", say("Highest Item Rank"), "CR"),
            *_rare(
                Ask("any_usable", expeditions.ANY_USABLE, "flag"),
                Ask("excluding", say("Except"), "list"),
                number("grade", say("Magic Grade")),
            ),
        ),
    ),
    "treasure": (
        say("Treasure Roll"),
        (
            Ask("treasure", say("Type"), "menu", labelled(expeditions.TREASURES), "Money"),
            formula("by", _AMOUNT, "0"),
            Ask("onto", say("Adds to the price of"), "list", rare=True),
        ),
    ),
    "extra_pick": (
        say("Give a further skill to learn"),
        (Ask("extra_pick", say("Type"), "menu", labelled(expeditions.PICKS), "Skill Rank"),),
    ),
    "scout": (
        say("Scout ahead"),
        (
            Ask("scout", say("Type"), "menu", labelled(expeditions.SCOUTED), "Names"),
            formula("count", say("At most (0 for all)"), "0"),
            Ask("against", say("Check"), "menu", (NONE, *labelled(expeditions.DIFFICULTIES))),
            *_rare(_ONLY, Ask("named", say("Name")), Ask("pick", expeditions.PICKED, "flag")),
        ),
    ),
    "counted_tag": (
        say("Change a counted tag"),
        (
            Ask("counted_tag", say("Tag"), default="Charge"),
            formula("by", _AMOUNT, "1"),
            _SET,
            *_rare(formula("most", say("At most, in all"), "")),
        ),
    ),
    "refund": (say("Lower the Hate owed for an action"), (formula("refund", _AMOUNT, "Hate Cost"),)),
    "item_effects": (
        say("Give the spent item's effects"),
        (_fixed("item_effects"), Ask("bad_statuses", say("Only its Bad Statuses"), "flag")),
    ),
    "immune": (
        say("Give immunity"),
        (
            _words(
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
    "forbid": (
        say("Forbid actions"),
        (
            _words(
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
    "retarget": (
        say("Change an action's target"),
        (
            pattern("retarget", say("Target"), TARGETS, "Area (Pick)"),
            *_rare(Ask("over", say("On the squares of this prop"))),
        ),
    ),
    "damage_type": (
        say("Change the type of damage"),
        (Ask("damage_type", say("Type"), "menu", _DAMAGE_TYPES, "penetrating"),),
    ),
    "action_tag": (say("Add a tag to actions"), (_words("action_tag", say("Tags"), *ELEMENTS),)),
    "tag": (say("Give a tag"), (_words("tag", say("Tags"), "Night Vision", "Aquatic", "Riding"),)),
    "act_again": (
        say("Re-action"),
        (_fixed("act_again"), *_rare(formula("initiative", lines.stat("initiative"), "0"))),
    ),
    "extra_action": (
        say("Give an extra action"),
        (
            Ask("extra_action", say("Timing"), "menu", terms(_ACTIONS), "Minor"),
            Ask("until", say("Lasts"), "menu", (_USUAL, *labelled(effects.DURATIONS)), rare=True),
        ),
    ),
    "use": (
        say("Allow an action at once"),
        (_words("use", say("Actions"), *_ACTIONS, "Movement", "Weapon Attack"), *GRANTING),
    ),
    **FIELDS,
    "regain_use": (say("Keep the use"), (_fixed("regain_use"),)),
    "summon": (
        say("Summon an enemy"),
        (
            Ask("summon", say("Enemy"), "named"),
            formula("count", say("How many"), "1"),
            Ask("acted", say("Arrives Post-Action"), "flag", default=True),
            *_rare(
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
            *_rare(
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
            _words("named", say("Only those with"), "Darkness", "Trap", *_ORIGINS),
            number("within", say("All in sight within (Sq)")),
            *_rare(number("easier", say("Lowers its difficulties by"))),
            Ask("until", say("Lasts"), "menu", _PROP_TIMES),
        ),
    ),
    "detect": (say("Find props on sight"), (_words("detect", say("Tags"), *_ORIGINS),)),
    "lend": (
        say("Lend skills or EX Powers"),
        (
            Ask("lend", say("Their names"), "list"),
            *_rare(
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
        (_words("spend_power", say("Tags"), "Troop"), formula("strength", say("Strength"), "1")),
    ),
    "manual": (say("Leave it to the GM"), (Ask("manual", say("What happens"), "area"),)),
}
_KIND_MENU = tuple(Option(kind, label) for kind, (label, _) in _OWN_FIELDS.items())
_FOR_ALL = (
    Ask("when", say("Rider"), "pattern", CONDITIONS, shared=True),
    Ask("to", say("Affects"), "menu", (_USUAL, *labelled(effects.RECIPIENTS)), shared=True),
)
_GROUPS = labelled(responses.GROUPS)
_FOR_ONGOING = (
    Ask("until", say("Lasts"), "menu", (_USUAL, *labelled(effects.DURATIONS))),
    Ask("counts_as", say("Can also be removed"), "menu", (NONE, *_GROUPS), rare=True),
    *_rare(number("release", say("Fate that lifts the Seal"))),
    *_rare(_ONLY, pattern("during", say("Only as long as"), CONDITIONS), number("aura", say("Aura (Sq)")), _UNIQUE),
    Ask("ends_on", say("Ends when this happens to its bearer"), "menu", WHEN_OFFERED, rare=True),
    Ask("ends_on_giver", say("Ends when this happens to its giver"), "menu", WHEN_OFFERED, rare=True),
)


@cache
def effect_form(kind: str) -> Form:
    model = KINDS[kind]
    ongoing = _FOR_ONGOING if issubclass(model, Ongoing) else _FOR_ONGOING[:1] if kind == "manual" else ()
    nested = (EFFECTS,) if "effects" in model.model_fields else ()
    return Form((model,), (*_OWN_FIELDS[kind][1], *_FOR_ALL, *ongoing, *nested))


EFFECTS = Rows("effects", say("Effects"), say("Add an effect"), effect_form, _KIND_MENU)
