"""Who: the user, the target, the other party, and those who are described."""

from dataclasses import dataclass
from functools import reduce
from typing import Literal

from engine.rulesets.log_horizon.importers.rules_text.english.patterns import Series, phrase, rule, series
from engine.rulesets.log_horizon.importers.rules_text.grammar import ensure
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import (
    TARGET,
    USER,
    Aim,
    Compare,
    Figure,
    Has,
    Party,
    Place,
    Test,
    all_of,
    negated,
)
from engine.rulesets.log_horizon.model.vocabulary import ATTACK_TAGS


@dataclass(frozen=True)
class Pronoun(Party):
    """Stands for a party until the whole text is read. "gainer" is the unsaid subject of "gain" or "recover"."""

    word: Literal["it", "they", "gainer"] = "it"


IT, THEY, GAINER = Pronoun(), Pronoun(word="they"), Pronoun(word="gainer")
OTHER, ANYONE = Party("other"), Party("anyone")
_NOT_THE_FIRST = Party(test=negated(Has("", ("Primary",))))

rule("person", "you | self", USER)
rule("person", "(each of the | all the | all | each | every | the | that | an | a)? target~", TARGET)
rule("person", "the attacker | the attacking (character | enemy)", OTHER)
rule(
    "person",
    "the (character | enemy | one) (who | that) ((made | performed) (the | that) attack | "
    "(attacked | hit | damaged) you?)",
    OTHER,
)
rule("person", "the? target (ally | character)", TARGET)
rule("person", "they | them", THEY)
rule("person", "it", IT)
rule("owner", "your own?", USER)
rule("owner", "their own?", THEY)
rule("owner", "its own?", IT)
rule("owner", "<person> ('s | ')")

rule("centre", "you", "self")
rule("centre", "the (initial | first | primary)? target", "target")
rule("from_centre", "(of | from | centered on | around) <centre>")
rule("place", "within <digits> sq <from_centre?>", lambda reach, centre: Place(centre or "self", 0, int(reach)))
rule("place", "in <square_of>", lambda centre: Place(centre, 0, 0))
rule("place", "in the scene | anywhere (in the scene)?", Place())
rule("square_of", "(your | its | the same) sq | the sq you are in", "self")
rule("square_of", "the same sq as <centre>")
rule("square_of", "the target 's sq", "target")

rule("kind", "ally | allies", ANYONE.but(side="friend"))
rule("kind", "opponent~ | foe~", ANYONE.but(side="foe"))
rule("kind", "enemy | enemies", ANYONE.but(side="enemy"))
rule("kind", "pc~ | player character~", ANYONE.but(side="pc"))
rule("kind", "character~ | everyone | anyone", ANYONE)
rule("kind", "secondary target~", ANYONE)

# What a character may be or have.
rule("trait", "<status_name>")
rule("trait", "(any kind of | any | a)? <status_group>")
rule("trait", "hate top", "Hate Top")
rule("trait", "hate under", "Hate Under")
rule("trait", "<mount>")
rule("trait", "riding | mounted | [ riding ]", "Riding")


@phrase("trait", "<tag>")
def _of_a_character(tag: str) -> str:
    ensure(tag not in ATTACK_TAGS)
    return tag


series("traits", "trait")
rule("state", "the? <traits> (tag~ | status~ | state~ | condition~)?")
rule("state", "<tagged>")


def has(state: Series[str]) -> Test:
    """ "A and B" needs both."""
    both = all_of(*(Has("", (word,)) for word in state.items))
    return both if both and state.word == "and" else Has("", state.items)


def lacks(state: Series[str]) -> Test:
    return negated(Has("", state.any_of()))


rule("description", "with hate of? <bound>", lambda bound: _of_hate(*bound))
rule("description", "with <bound> hate", lambda bound: _of_hate(*bound))
rule(
    "description",
    "(with | in | suffering from? | affected by | (who | that) (has | have | is | are) in?) <state>",
    lambda one: Party(test=has(one)),
)
rule(
    "description",
    "(without | not in | (who | that) ((does | do) not have | (is | are) not in?)) <state>",
    lambda state: Party(test=lacks(state)),
)
rule("description", "(other than | except | besides) you | else", Party(besides="self"))
rule("description", "[ excluding the initial target ]", _NOT_THE_FIRST)
rule("description", "((who | that) (is | are))? <place>", lambda place: Party(place=place))
rule("description", "within (a? range of)? <aim> <from_centre>", lambda aim, centre: _reached(aim, centre))
rule("epithet", "other", Party(besides="self"))
rule("epithet", "<traits> tagged?", lambda traits: Party(test=Has("", traits.items)))


def _of_hate(sign: str, amount: str) -> Party:
    return Party(test=Compare(Figure("", "Hate"), sign, amount))


def _reached(aim: Aim, centre: Literal["self", "target"]) -> Party:
    ensure(aim.target and aim.range and not aim.timing)
    return Party(aim=aim, centre=centre)


def _narrowed(party: Party, more: Party) -> Party:
    ensure(not ((party.place or party.aim) and (more.place or more.aim)))
    party = party.but(aim=more.aim, centre=more.centre) if more.aim else party
    return party.but(
        test=all_of(party.test, more.test), besides=party.besides or more.besides, place=party.place or more.place
    )


@phrase("group", "<epithet*> <kind> <description*>")
def _group(epithets: tuple[Party, ...], kind: Party, descriptions: tuple[Party, ...]) -> Party:
    party = reduce(_narrowed, (*epithets, *descriptions), kind)
    if Party(besides="self") in epithets and party.place and party.place.centre == "target":
        # "Other enemies near the target" are other than that one.
        return _narrowed(party, _NOT_THE_FIRST)
    return party


@phrase("party", "(up to)? <count> <group>")
def _some(count: str, group: Party) -> Party:
    """Where the text gives a data block's lines, they say how many."""
    return group if group.aim else group.but(count=count)


@phrase("party", "<epithet?> (the? target~) <description*>", "(an | a | any) <epithet?> target <description*>")
def _described_target(epithet: Party | None, descriptions: tuple[Party, ...]) -> Party:
    party = reduce(_narrowed, filter(None, (epithet, *descriptions)), TARGET)
    ensure(party != TARGET and not (party.place or party.aim))
    return party


rule("party", "<person>")
rule("party", "(all | each | every | any)? <group>")
rule("party", "another <group>", lambda group: group.but(besides="self", count="1"))


def opposed(party: Party) -> Party:
    """ "Enemies" are the user's opponents, unless something is done for them."""
    return party.but(side="foe") if party.side == "enemy" else party


def whoever(party: Party) -> Party:
    """In a condition "an ally" is any one, and nobody picks it."""
    ensure(party.count in ("", "1") and not isinstance(party, Pronoun))
    return opposed(party).but(count="")
