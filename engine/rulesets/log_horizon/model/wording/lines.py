"""The short lines of a data block: figures, formulas, statuses, check, target, range, cost and limit."""

import re
from collections.abc import Callable, Iterable

from engine.core.words import Wording, say, series, term
from engine.rulesets.log_horizon.model.block import Check, Cost, Limit, Price, Range, Target
from engine.rulesets.log_horizon.model.formulas import ABOUT_NAMES, ONE, RATED, SCENE_NAMES, UNIT_NAMES, ZERO, Formula
from engine.rulesets.log_horizon.model.statuses import Status, StatusFormula
from engine.rulesets.log_horizon.model.vocabulary import ABILITIES, OTHER_SPELLINGS, RATING_STATS, key

NOTHING = "—"

# English spells these like other words of the page. The empty hole lets a catalogue tell them apart.
_HOMONYMS = {"Cancel": say("Cancel{as_status}", as_status=""), "Close": say("Close{as_range}", as_range="")}
_STATS: dict[str, Wording] = {
    "initiative": say("Initiative{as_figure}", as_figure=""),
    "max_hp": say("Max HP"),
    "attack": say("Attack Power"),
    "magic": say("Magic Power"),
    "weapon_range": say("Weapon range"),
    "inventory_slots": say("Inventory slots"),
    "hit": say("Hit Checks"),
    "dodge": say("Dodge Checks"),
    "checks": say("All checks"),
    "damage": say("Damage dealt"),
    "damage_taken": say("Damage taken"),
    "healing": say("Healing given"),
    "hate_cost": say("Hate cost"),
    "uses": say("Uses allowed"),
    "pursuits_set_off": say("Pursuits set off"),
    "pursuit_damage": say("Damage of each Pursuit set off"),
    "Off Hand Attack": say("the other weapon's Attack Power"),
    "Off Hand Range": say("the other weapon's range"),
    "Weapon Magic": say("the weapon's Magic Power"),
    "Free Hands": say("free hands"),
    "Encumbrance": say("the equipment's Initiative penalties"),
    "Harmony Hate": say("the Hate that Harmonies raise"),
    "Highest Hate": say("the highest Hate"),
    "Action Range": say("the action's range"),
    "Item Rank": say("Item Rank"),
    "Pursuit Set Off": say("the Pursuit set off"),
    "exhaustion_rerolls": say("Further Exhaustion Rolls to choose from"),
    "treasure_rerolls": say("Further Treasure Rolls to choose from"),
    "drop_rerolls": say("Rerolls of a 1 on a Drop Item Roll"),
    "sub_class_fate": say("Fate paid for another sub class's skill"),
    "fate_cost": say("Fate cost"),
    "hp_cost": say("HP cost"),
    "Spent": say("the amount spent"),
    "Hate Cost": say("the action's Hate cost"),
    "move": say("Distance moved"),
    "max_harmony": say("Harmonies at once"),
    "max_servant_summon": say("Servant Summons at once"),
    "max_enchantment": say("Enchantments at once"),
    "identification": say("Identification Difficulty"),
    "detection": say("Detection Difficulty"),
    **{name: name for name in (*ABILITIES, "CR", "SR", "HP")},
    **{f"base_{ability}": say("Base {stat}", stat=ability) for ability in ABILITIES},
}
_COUNTED: dict[str, Callable[[Wording], Wording]] = {
    "tags": lambda named: say("number of [{words}] tags", words=named),
    "equipped": lambda named: say("number of [{words}] equipped", words=named),
    "sr": lambda named: say("SR of {skill}", skill=named),
    "used": lambda named: say("uses spent of [{words}]", words=named),
    "powers": lambda named: say("number of [{words}] EX Powers left", words=named),
    "items": lambda named: say("number of [{words}] carried", words=named),
}
_NAMES = {key(name): name for name in (*UNIT_NAMES, *SCENE_NAMES)}
_IN_JAPANESE = (other for other, name in OTHER_SPELLINGS.items() if name in UNIT_NAMES and not other.isascii())
# A name may be several words, but a lone x between them multiplies.
_NAME = re.compile(
    rf"((?i:(?:target(?:'s)? ?)?(?:times|count|{'|'.join(ABOUT_NAMES)}) ?\([^()]+\))|"
    r"[A-Za-z_']{2,}(?: [A-Za-z_]{2,})*"
    f"|{'|'.join(sorted(_IN_JAPANESE, key=len, reverse=True))})"
)


def stat(name: str) -> Wording:
    if name in RATING_STATS:
        status, _, way = name.title().partition("_")
        given = say("Rating of [{status}] given", status=word(status))
        return given if way == "Given" else say("Rating of [{status}] taken", status=word(status))
    return _STATS.get(name) or term(name.replace("_", " ").title())


def word(name: str) -> Wording:
    """A tag, a status or another term of the game."""
    return _HOMONYMS.get(name) or term(name)


def words(listed: Iterable[str]) -> Wording:
    return series(*map(word, listed))


def _times(of_target: bool, period: str, named: Wording) -> Wording:
    counted = {
        "turn": say("times [{words}] this turn", words=named),
        "round": say("times [{words}] this round", words=named),
        "lastround": say("times [{words}] last round", words=named),
    }[period]
    return say("the target's {figure}", figure=counted) if of_target else counted


def _about(text: str) -> Wording:
    """Such as "Count(Scene: Orc)" or "Target Cancel (Flame)"."""
    name, _, inside = text[:-1].partition("(")
    place, _, listed = inside.rpartition(":")
    named = words(part.strip() for part in listed.split(","))
    if key(name).endswith("times"):
        return _times(key(name) != "times", key(place), named)
    if phrase := _COUNTED.get(key(name).removeprefix("target's").removeprefix("target")):
        figure = phrase(words(part.strip() for part in inside.split(",")))
        return say("the target's {figure}", figure=figure) if key(name).startswith("target") else figure
    if not place:
        return say("{status} ({tags})", status=_name(name.strip()), tags=named)
    if key(place) == "fallen":
        counted = say("fallen [{words}]", words=named)
    elif key(place).startswith("within"):
        counted = say("other [{words}] within {count} Sq", words=named, count=key(place).removeprefix("within"))
    elif key(place) == "scene":
        counted = say("other [{words}] in the scene", words=named)
    else:
        counted = say("other [{words}] in the square", words=named)
    return say("the target's {figure}", figure=counted) if key(name) != "count" else counted


def _name(text: str) -> Wording:
    if text.endswith(")"):
        return _about(text)
    if known := _NAMES.get(key(text)):
        return stat(known)
    of_target = _NAMES.get(re.sub(r"^target('s)?", "", key(text)))
    return say("the target's {figure}", figure=stat(of_target)) if of_target else text


def formula(written: Formula) -> Wording:
    pieces = _NAME.split(written.text.replace(" x ", " × ").replace("*", "×"))
    if len(pieces) == 1:
        return pieces[0]
    return series(*(_name(piece) if index % 2 else piece for index, piece in enumerate(pieces)), separator="")


def signed(written: Formula) -> Wording:
    if written.text.startswith(("-", "+")):
        return formula(written)
    return (
        series("+[", formula(written), "]", separator="")
        if " " in written.text
        else series("+", formula(written), separator="")
    )


def status(held: Status | StatusFormula) -> Wording:
    name = say("{status} ({tags})", status=word(held.name), tags=words(held.tags)) if held.tags else word(held.name)
    if held.name not in RATED:
        return name
    return series(name, held.rating if isinstance(held, Status) else formula(held.rating), separator=": ")


def difficulty(value: int | str) -> Wording:
    return term(value) if isinstance(value, str) else value


def check(line: Check) -> Wording:
    if not line.rolled:
        return say("No check") if line.kind == "None" else term(line.kind)
    roll = stat(line.roll) if isinstance(line.roll, str) else str(line.roll)
    roll = roll if line.bonus == ZERO else series(roll, formula(line.bonus), separator=" + ")
    if line.against is None:
        return roll
    against = stat(line.against) if isinstance(line.against, str) else line.against
    return say("{roll} vs {against}", roll=roll, against=against)


def target(line: Target) -> Wording:
    choice = say("Pick") if line.pick else say("All")
    match line.kind:
        case "Count":
            return say("Single") if line.size == ONE else say("{count} targets", count=formula(line.size))
        case "Area":
            return say("Area ({choice})", choice=choice)
        case "Wide":
            return say("Wide {size} ({choice})", size=formula(line.size), choice=choice)
        case "Line":
            return say("Line {size} ({choice})", size=formula(line.size), choice=choice)
    return term(line.kind)


def reach(line: Range) -> Wording:
    if line.kind != "Squares":
        return term(line.kind)
    return word("Close") if line.squares == ZERO else say("{squares} Sq", squares=formula(line.squares))


def spending(price: Price, amount: Wording) -> Wording:
    if price.words:
        return say("[{words}] × {count}", words=series(*map(word, price.words), separator=" / "), count=amount)
    return series(term(price.resource), amount, separator=" ")


def _price(price: Price) -> Wording:
    count = formula(price.amount)
    if price.most is not None:
        count = (
            say("{count} or more", count=count) if price.endless else series(count, formula(price.most), separator="–")
        )
    amount = spending(price, count)
    return say("{cost} ({payer})", cost=amount, payer=term(price.payer)) if price.payer else amount


def cost(line: Cost) -> Wording:
    if line.refer:
        return say("Refer")
    return series(*map(_price, line.prices)) if line.prices else NOTHING


def limit(line: Limit) -> Wording:
    count = formula(line.count)
    match line.per:
        case "round":
            return say("{count}/round", count=count)
        case "scene":
            return say("{count}/scene", count=count)
        case "scenario":
            return say("{count}/scenario", count=count)
    return term(line.per.title()) if line.per else NOTHING
