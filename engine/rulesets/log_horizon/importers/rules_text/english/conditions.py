"""What can be true or false: the conditions that sentences state, and the headings of riders."""

from engine.rulesets.log_horizon.importers.rules_text.english.parties import IT, THEY, has, lacks, opposed
from engine.rulesets.log_horizon.importers.rules_text.english.patterns import Series, phrase, rule, series, words
from engine.rulesets.log_horizon.importers.rules_text.grammar import ensure
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import (
    Compare,
    Equipped,
    Figure,
    Has,
    Joined,
    Party,
    Place,
    Present,
    Rider,
    Role,
    Test,
    about,
    any_of,
    negated,
)
from engine.rulesets.log_horizon.model.conditions import NUMBERED_RIDERS, PLAIN_RIDERS


def role_of(party: Party) -> Role:
    ensure(party in (IT, THEY) or party == Party(party.role))
    return "target" if party == THEY else party.role


# Bounds, as a sign and a formula

_SIGNS = {
    "equal to or (less | lower) than | (less | lower) than or equal to | at or below | at most | no more than": "<=",
    "equal to or (greater | higher | more) than | (greater | higher | more) than or equal to | at least": ">=",
    "(less | lower | fewer) than | below | under": "<",
    "(greater | higher | more) than | above | over": ">",
    "equal to | exactly": "=",
}
for _pattern, _sign in _SIGNS.items():
    rule("sign", _pattern, _sign)
rule("or_beyond", "or (less | lower | fewer | below)", "<=")
rule("or_beyond", "or (more | higher | greater | above)", ">=")
rule("bound", "(at | equal to)? <formula> <or_beyond>", lambda formula, sign: (sign, formula))
rule("bound", "<sign> <formula>", lambda sign, formula: (sign, formula))
rule("bound", "<digits>", lambda number: ("=", number))
rule("half", "(half | 50 %) (of? (your | its | their)? max? hp)?", True)
rule("half_bound", "at? <half> <or_beyond>", lambda _, sign: sign)
rule("half_bound", "<sign> <half>", lambda sign, _: sign)


def _compared(name: str, bound: tuple[str, str]) -> Test:
    sign, formula = bound
    mine = formula.removeprefix("Their ")
    return Compare(Figure("", name), sign, Figure("", mine) if mine != formula and "/" not in mine else formula)


def _by_half(sign: str) -> Test:
    return Compare(Figure("", "HP x 2"), sign, Figure("", "Max HP"))


# What is said of somebody

rule("is", "(is | are) not", False)
rule("is", "is | are", True)
rule("has", "(does | do) not have | (has | have) no | lack~", False)
rule("has", "has | have", True)


def _unless(holds: bool, test: Test) -> Test:
    return test if holds else negated(test)


def _in_state(holds: bool, state: Series[str]) -> Test:
    return has(state) if holds else lacks(state)


rule("standing", "(in | affected by)? <state>", has)
rule("standing", "equipped with <gear>")
rule("standing", "(wielding | wearing | holding) <gear>")
rule("standing", "at (full | max) hp", Compare(Figure("", "HP"), "=", Figure("", "Max HP")))
rule("standing", "<half_bound> hp?", _by_half)
rule("standing", "in (your sq | the same sq (as you)?)", Has("", ("Close",)))
rule(
    "standing",
    "(in the same sq as | (sharing | shares) a sq with) <company>",
    lambda party: Present(party.but(place=Place("", 0, 0)), ">=", 1),
)
rule("company", "(another | an other) <group>", lambda party: party.but(besides="object"))
rule("company", "(an | a) <group>", lambda party: party.but(besides="object"))
rule("company", "another <traits>", lambda traits: Party("anyone", has(traits), besides="object"))
rule("said_of", "<is> (in | affected by | suffering from?)? <state>", _in_state)
rule("said_of", "<is> <standing>", _unless)
rule("said_of", "<has> <gear> equipped <slot?>", lambda holds, gear, slot: _unless(holds, _in_slot(gear, slot)))
rule("said_of", "<has> <state>", lambda holds, state: _in_state(holds, _worn_by_none(state)))
rule("said_of", "(has | have) <bound> <figure>", lambda bound, name: _compared(name, bound))
rule("said_of", "(has | have) <digits> <figure> <or_beyond>", lambda n, name, sign: _compared(name, (sign, n)))
rule(
    "said_of",
    "(has | have) nothing equipped (to | in) (either of)? your hand slots",
    Equipped("", (("Empty",),), 2, "hand"),
)

rule("slot", "(to | in) (a | your | the)? hand slot~", "hand")
rule("gear_kind", "<tags> (weapon~ | item~)?", lambda tags: tags.any_of())
rule("gear_kind", "(an | a)? (weapon~ | item~) <with_tag>", lambda tags: tags.any_of())
rule("gear", "<gear_kind>", lambda kinds: Equipped("", (kinds,)))
rule("gear", "two <gear_kind>", lambda kinds: Equipped("", (kinds,), 2))


def _in_slot(gear: Equipped, slot: str | None) -> Equipped:
    return gear.but(slot=slot or "")


def _worn_by_none(state: Series[str]) -> Series[str]:
    """Whoever "has a Shield" may only be carrying it."""
    ensure("Shield" not in state.items)
    return state


def _joined(listed: Series[Test]) -> Test:
    ensure(listed.word or len(listed.items) == 1)
    return Joined("and", listed.items) if listed.word == "and" else any_of(*listed.items)


series("saids_of", "said_of", gap=",")
rule("simple_test", "<person> <saids_of>", lambda who, said: about(_joined(said), role_of(who)))
rule("measure", "<figure> (is | are)? <bound>", _compared)
rule("measure", "hp is? <half_bound>", _by_half)
rule("simple_test", "<owner> <measure>", lambda who, test: about(test, role_of(who)))
rule("simple_test", "hp is? <bound>", lambda bound: _compared("HP", bound))
rule("simple_test", "hp is? <half_bound>", _by_half)
rule("simple_test", "<standing>")
rule("simple_test", "not <standing>", negated)
rule("simple_test", "(it | this (attack | skill) | the attack | you) (hit~ | succeed~)", Rider("Success"))
rule("simple_test", "(it | this (attack | skill) | the attack | you) (miss~ | fail~)", Rider("Failure"))
rule("simple_test", "there is only one target", Compare("Targets", "=", "1"))
rule("simple_test", "(it is | this is) the first round", Compare("Round", "=", "1"))
series("tests", "simple_test", gap=",")
rule("test", "<tests>", _joined)


def _present(party: Party, sign: str, count: int) -> Test:
    ensure(party.role == "anyone" and party.place and not (party.side == "enemy" and party.besides))
    # "An ally is here" is not said of oneself.
    return Present(opposed(party).but(besides="self" if party.side == "friend" else party.besides), sign, count)


rule("simple_test", "there (is | are) no <group>", lambda party: _present(party, "<", 1))
rule("simple_test", "there (is | are) (an | a | any) <group>", lambda party: _present(party, ">=", 1))
rule("simple_test", "(an | a | any) <group> is <place>", lambda who, place: _present(who.but(place=place), ">=", 1))
rule("simple_test", "there are <number> or more <group>", lambda count, party: _present(party, ">=", int(count)))


@phrase("simple_test", "there are <number> or more <group>", "there are at least <number> <group>")
def _company(count: str, party: Party) -> Test:
    """Said by an enemy, "other enemies" are of its own side."""
    ensure(party.side == "enemy" and party.besides == "self" and party.place)
    return Present(party, ">=", int(count))


# Riders

words("rider", {name: Rider(name) for name in (*PLAIN_RIDERS, "Extra")})
words("numbered_rider", {name: name for name in (*NUMBERED_RIDERS, "IR")})
rule("rider", "minor action", Rider("Minor"))
rule("rider", "on? (check? success | hit) | successful check", Rider("Success"))
rule("rider", "on? (check? (failure | fail) | miss) | failed check", Rider("Failure"))
rule("rider", "on? (critical hit? | crit)", Rider("Critical"))
rule("rider", "(guaranteed | certain | definite) effect", Rider("Effect"))
rule("rider", "<digits> fate", lambda number: Rider("Fate", int(number)))
rule("numbered_rider", "(check | hit check) result? | roll | achievement value?", "Result")
rule("rider", "<numbered_rider> :? <digits>", lambda name, number: Rider(name, int(number)))
rule(
    "rider",
    "<numbered_rider> :? <digits> (+ | or (higher | more | above))",
    lambda name, number: _at_least(name, int(number)),
)
rule("rider", "<digits> d : <digits> {+}?", lambda dice, face, up: Rider(f"{dice}D: {face}{'+' * bool(up)}"))
rule("rider", "<digits> d : <digits> - <digits>", lambda dice, least, most: Rider(f"{dice}D: {least}-{most}"))
rule("rider_word", "<trait>")
rule("rider_word", "<loose_tag>")
series("rider_words", "rider_word", gap=",")
rule("rider_state", "<state>", lambda state: Has("", state.any_of()))
rule("rider_state", "<rider_words>", lambda listed: Has("", listed.any_of()))
rule("rider_state", "(not | missing | without | no) <state>", lacks)
rule("rider_state", "<measure>")
rule("rider_state", "<figure> <digits> +", lambda name, least: _compared(name, (">=", least)))
rule("next_rider_state", "& <rider_state>")
rule("rider_party", "self", "self")
rule("rider_party", "target", "target")
rule("riders", "<rider>", lambda rider: (rider,))
rule("next_riders", "(& | , | and | ] [) <riders>")


def _at_least(name: str, number: int) -> Rider:
    ensure(name not in ("Hate", "Fate"))
    return Rider(name, number)


@phrase("riders", "<rider_party> (: | has | is) <rider_state> <next_rider_state*>")
def _of_a_party(role: Role, first: Test, others: tuple[Test, ...]) -> tuple[Test, ...]:
    return tuple(about(test, role) for test in (first, *others))


@phrase("heading", "[ <riders> <next_riders*> ] :?", "<riders> <next_riders*> :")
def _heading(first: tuple[Test, ...], others: tuple[tuple[Test, ...], ...]) -> tuple[Test, ...]:
    return (*first, *(test for riders in others for test in riders))
