"""The form of a PC or an enemy."""

from engine.core.words import say
from engine.rulesets.log_horizon.commands.editors.forms.entries import INNER_SKILL, NAME, RANK, TEXT, tags
from engine.rulesets.log_horizon.commands.editors.forms.form import Ask, Form, Heading, Rows, labelled
from engine.rulesets.log_horizon.commands.editors.forms.pickers import difficulty, glyph, number
from engine.rulesets.log_horizon.model.items import Drop
from engine.rulesets.log_horizon.model.unit_files import FigureFields, UnitFields
from engine.rulesets.log_horizon.model.vocabulary import ABILITIES, ABILITY_OF
from engine.rulesets.log_horizon.model.wording import lines

# A new unit or one of the library is edited together with its skills, under this name.
OWN_SKILLS = "own_skills"
COMBAT_CHECKS = ("accuracy", "evasion", "resistance")
OTHER_CHECKS = tuple(name for name in ABILITY_OF if name not in COMBAT_CHECKS)
TACTICS = {
    "hate": say("The Hate Top"),
    "weakest": say("The lowest HP"),
    "nearest": say("The nearest"),
    "hold": say("Whoever is in reach, without moving"),
}

_DROP = Form(
    (Drop,),
    (
        NAME,
        number("least", say("From a roll of"), "1"),
        number("most", say("Up to (empty for any)")),
        number("count", say("How many"), "1"),
        number("price", say("Price")),
        number("dice", say("Dice added to the price")),
        number("per_pip", say("Gold for each pip"), "1"),
        Ask("tags", say("Tags"), "list"),
        Ask("fixed", say("Always drops"), "flag"),
    ),
)


def _check(name: str) -> Ask:
    return Ask(name, lines.stat(name), "number", hint=say("3+2D, or a bare number for a fixed result"), rolled=True)


def unit_form(whole: bool) -> Form:
    """A unit at the table gets its skills and statuses on its sheet. A `whole` one gets them here."""
    own: tuple[Ask | Rows, ...] = (
        Ask("statuses", say("Starts with"), "list", hint=say("Statuses, such as Weakness (Flame): 5")),
        Rows(OWN_SKILLS, say("Skills"), say("Add a skill"), lambda _: INNER_SKILL),
    )
    asks: tuple[Ask | Rows | Heading, ...] = (
        NAME,
        Ask("side", say("Side"), "menu", labelled({"enemy": say("Enemy"), "party": say("Party")}), "enemy"),
        RANK,
        tags("Mob", "Boss", "Raid", "Gimmick", "Night Vision", "Aquatic", "Lander"),
        Heading(say("Figures, before skills and equipment")),
        number("hp", lines.stat("max_hp")),
        number("fate", lines.stat("starting_fate")),
        number("initiative"),
        number("speed", default="2"),
        *map(_check, COMBAT_CHECKS),
        *map(number, ("physical_defense", "magic_defense", "hate_multiplier", "attack", "magic", "recovery")),
        number("weapon_range"),
        *(own if whole else ()),
        Heading(say("Ability scores and attributes")),
        *map(number, ABILITIES),
        *map(_check, OTHER_CHECKS),
        Heading(say("As an enemy")),
        difficulty("identification", lines.stat("identification"), "7"),
        difficulty("disable_difficulty", lines.stat("disable_difficulty")),
        Ask("tactic", say("The autopilot goes for"), "menu", labelled(TACTICS), "hate"),
        Ask("shown", say("Show its numbers to the players"), "flag"),
        Rows("drops", say("Drops"), say("Add a drop"), lambda _: _DROP),
        Heading(say("Appearance")),
        TEXT,
        glyph(
            "goblin-head orc-head ogre bandit skeleton floating-ghost wolf-head boar rat bat spider-face slime "
            "rock-golem dragon-head ballista visored-helm barbarian hood wizard-face woman-elf-face dwarf-face"
        ),
    )
    return Form((FigureFields, UnitFields), asks)
