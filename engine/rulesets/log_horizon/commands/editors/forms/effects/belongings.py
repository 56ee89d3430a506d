"""The forms of the effects that concern items, or serve between fights."""

from engine.core.words import say
from engine.rulesets.log_horizon.commands.editors.forms.effects.asks import AMOUNT, ONLY, SET, Kinds, fixed, rare, words
from engine.rulesets.log_horizon.commands.editors.forms.form import Ask, labelled, terms
from engine.rulesets.log_horizon.commands.editors.forms.pickers import (
    NONE,
    formula,
    number,
)
from engine.rulesets.log_horizon.model.vocabulary import WEAPON_TYPES
from engine.rulesets.log_horizon.model.wording import amendments, expeditions

FIELDS: Kinds = {
    "refit": (
        say("Rewrite a piece of equipment"),
        (
            Ask("refit", say("Item"), "words", terms(("Weapon", "Shield", "This Item", *WEAPON_TYPES))),
            words("item_tags", say("Tags that it gains"), *WEAPON_TYPES, "Melee Attack", "Magic Stone"),
            *(formula(name, label, "") for name, label in amendments.REFITTED.items()),
            SET,
            *rare(
                Ask("wield", say("It becomes the main weapon"), "flag"),
                Ask("from_inventory", say("Taken from the inventory"), "flag"),
                formula("least_rank", say("Least Item Rank"), ""),
            ),
        ),
    ),
    "equip": (
        say("Allow equipment"),
        (
            words("equip", say("Tags"), *WEAPON_TYPES, "Shield", "Magic Stone"),
            formula("above", say("Ranks above its own"), "0"),
            Ask("rank_only", say("Only what its class can equip"), "flag"),
            Ask("in_hand", say("May be held in a hand"), "flag", rare=True),
        ),
    ),
    "swap_hands": (say("Switch Weapons"), (fixed("swap_hands"),)),
    "pouch": (
        say("Give inventory slots for some items"),
        (
            words("pouch", say("Tags"), "Consumable", "Food"),
            formula("slots", say("How many"), "0"),
            Ask("safe", expeditions.SAFE, "flag", rare=True),
        ),
    ),
    "item_effects": (
        say("Give the spent item's effects"),
        (fixed("item_effects"), Ask("bad_statuses", say("Only its Bad Statuses"), "flag")),
    ),
    "lose_item": (say("Lose an item"), (words("lose_item", say("Tags"), "Consumable"),)),
    "voucher": (
        say("Give free items from the shop"),
        (
            words("voucher", say("Tags"), "Consumable", "Food", *WEAPON_TYPES),
            formula("count", say("How many"), "1"),
            formula("rank", say("Highest Item Rank"), "CR"),
            *rare(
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
            formula("by", AMOUNT, "0"),
            Ask("onto", say("Adds to the price of"), "list", rare=True),
        ),
    ),
    "scout": (
        say("Scout ahead"),
        (
            Ask("scout", say("Type"), "menu", labelled(expeditions.SCOUTED), "Names"),
            formula("count", say("At most (0 for all)"), "0"),
            Ask("against", say("Check"), "menu", (NONE, *labelled(expeditions.DIFFICULTIES))),
            *rare(ONLY, Ask("named", say("Name")), Ask("pick", expeditions.PICKED, "flag")),
        ),
    ),
    "extra_pick": (
        say("Give a further skill to learn"),
        (Ask("extra_pick", say("Type"), "menu", labelled(expeditions.PICKS), "Skill Rank"),),
    ),
}
