"""Numbers, the figures of a sheet, and formulas."""

from engine.rulesets.log_horizon.importers.rules_text.english.patterns import ENGLISH, phrase, rule, words
from engine.rulesets.log_horizon.importers.rules_text.formulas import bracketed, minus, unwrapped
from engine.rulesets.log_horizon.importers.rules_text.grammar import ensure
from engine.rulesets.log_horizon.model.formulas import RATED
from engine.rulesets.log_horizon.model.vocabulary import ABILITIES

# Stands before a figure in a formula until it is known whom the pronoun means.
THEIR = "Their "
# Each figure by its name in a formula.
FIGURES = {"Attack Power": "Attack", "Magic Power": "Magic"} | {
    name: name
    for name in (
        *("Recovery", "Physical Defense", "Magic Defense", "Initiative", "Speed", "Max HP", "Hate Multiplier"),
        *ABILITIES,
        *(f"Base {ability}" for ability in ABILITIES),
    )
}
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")

ENGLISH.rule("digits", r"(\d{1,6}) ")
rule("number", "<digits>")
words("number", {word: str(value) for value, word in enumerate(_NUMBERS, 1)})
rule("count", "<number>")
rule("count", "a single | an | a", "1")
rule("count", "sr", "SR")
rule("count", "[ <formula> ]")

words("figure", FIGURES | {name: name for name in ("Attack", "Magic", "HP", "Hate", "Fate", "CR")})
words("figure", {"current hp": "HP", "current hate": "Hate", "rank": "CR"})
words("rated", {name: name for name in RATED})
rule("figure", "<rated> rating")
rule("whose_figure", "your", "")
rule("whose_figure", "the? target 's", "Target ")
rule("whose_figure", "their | its", THEIR)

rule("value", "<digits>")
rule("value", "sr", "SR")
rule("value", "<whose_figure?> <figure>", lambda owner, name: (owner or "") + name)
rule("value", "<whose_figure> [ <formula> ]", lambda owner, formula: _owned(owner, formula))
rule("value", "[ <formula> ]", lambda formula: f"({formula})" if " " in formula and not _is_name(formula) else formula)
rule("value", "[ <formula> [ (minimum | at least) <digits> ] ]", lambda formula, least: f"max({least}, {formula})")
rule("value", "the? rating of <whose_figure> <rated>", lambda owner, name: owner + name)
rule("value", "the? rating of the? <rated> (on | currently? affecting) the target", lambda name: f"Target {name}")
rule("value", "the? number of targets", "Targets")
rule("value", "the? number of bad status~ on the? target", "Target Bad Statuses")
rule("value", "the? spent fate | the? fate spent", "Spent")
rule("value", "the? (amount of)? hp? damage (dealt | you dealt)", "Damage Dealt")
rule("value", "your? weapon 's attack power", "Weapon Attack")
rule("shield", "(one | a | your) ([ shield ] | shield) (you (have equipped | are equipped with))?", True)
rule("shield_figure", "physical defense", "Shield Defense")
rule("shield_figure", "magic defense", "Shield Magic Defense")
rule("value", "<shield> 's <shield_figure> (that is equipped)?", lambda _, name: name)
rule("value", "the? <shield_figure> of <shield>", lambda name, _: name)


def _is_name(formula: str) -> bool:
    return all(word.isalpha() and word != "x" for word in formula.split())


def _owned(owner: str, formula: str) -> str:
    """ "Your [POW x 3]" is the user's anyway. Another's bracket must hold one figure."""
    ensure(not owner or (_is_name(formula) and not formula.startswith(("Target", THEIR))))
    return owner + formula if _is_name(formula) else f"({formula})"


rule("factor", "<value> d", lambda dice: f"{dice}D" if dice.isdecimal() or dice[0] == "(" else f"({dice})D")
rule("factor", "<value>")
rule("next_factor", "{x | /} <factor>", lambda sign, factor: f" {sign}{factor}")
rule("product", "<factor> <next_factor*>", lambda first, others: first + "".join(others))
rule("next_product", "{+ | -} <product>", lambda sign, product: f" {sign}{_term(product, sign)}")
rule("formula", "half of? <value>", lambda value: f"{value} / 2")
rule("formula", "(twice | double) <value>", lambda value: f"{value} x 2")
ENGLISH.greedy |= {"formula", "product"}


def _term(product: str, sign: str = "+") -> str:
    return unwrapped(product) if sign.strip() == "+" else product


@phrase("formula", "<product> <next_product*>")
def _sum(first: str, others: tuple[str, ...]) -> str:
    return _term(first) + "".join(others)


rule("signed", "+ <formula>")
rule("signed", "- <product>", lambda product: minus(bracketed(unwrapped(product))))
# Where the verb gives the direction, the translators write the sign as well.
rule("more", "+? <formula>")
rule("less", "-? <formula>", minus)
rule("squares", "<formula> sq")
rule("squares", "<number> sq")
