"""The numbers that can be changed: "your next [Melee Attack] damage roll against [Undead] enemies"."""

from dataclasses import dataclass

from engine.rulesets.log_horizon.importers.rules_text.english.amounts import FIGURES
from engine.rulesets.log_horizon.importers.rules_text.english.nouns import joined, named
from engine.rulesets.log_horizon.importers.rules_text.english.patterns import Series, phrase, rule, series, words
from engine.rulesets.log_horizon.importers.rules_text.grammar import ensure
from engine.rulesets.log_horizon.importers.rules_text.tree.clauses import Clause
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import (
    SOMEONE,
    USER,
    Act,
    Has,
    Party,
    Span,
    Test,
    about,
)
from engine.rulesets.log_horizon.importers.rules_text.tree.statements import Change
from engine.rulesets.log_horizon.model.vocabulary import ATTRIBUTES, BASE_STATS, STATS, word_in

Said = tuple[Clause, ...]

_DODGES = ("dodge", "evasion", "resistance")
_DEFENSES = ("physical_defense", "magic_defense")
_OF_ACTIONS = ("damage", "hit", "accuracy", "checks", "healing", "move", "range", "hate_cost", "skill_rank", "rating")


@dataclass(frozen=True)
class Quantity:
    """Changes that still lack their amount, and whose they are."""

    changes: tuple[Change, ...]
    who: Party = SOMEONE

    def by(self, amount: str, **fields: object) -> Said:
        return tuple(
            Clause(one.but(amount=amount, act=one.act.but(span=Span()), **fields), self.who, span=one.act.span)
            for one in self.changes
        )

    def of(self, who: Party) -> "Quantity":
        ensure(self.who in (SOMEONE, who))
        return Quantity(self.changes, who)

    def during(self, act: Act) -> "Quantity":
        """For those actions alone."""
        ensure(all(one.stat in _OF_ACTIONS for one in self.changes) or act == Act(span=act.span, test=act.test))
        changes = tuple(one.but(act=joined(one.act, act.but(by=""))) for one in self.changes)
        if act.which == "this":
            changes = tuple(one.but(stat="hit") if one.stat == "accuracy" else one for one in changes)
        return Quantity(changes, self.who).of(Party(act.by)) if act.by else Quantity(changes, self.who)

    def against(self, act: Act) -> "Quantity":
        ensure(all(one.stat in (*_DODGES, *_DEFENSES) for one in self.changes) and not act.by)
        return Quantity(tuple(one.but(act=joined(one.act, act), against=True) for one in self.changes), self.who)

    @property
    def stats(self) -> set[str]:
        return {one.stat for one in self.changes}


def _stats(*stats: str) -> tuple[Change, ...]:
    return tuple(Change(stat, "") for stat in stats)


words("stat", {word: _stats(word_in(STATS, name)) for word, name in FIGURES.items()})
words("stat", {name: _stats(name) for name in (*ATTRIBUTES, "attack", "magic", "hate", "range")})
rule("stat", "<check_name> (check~ | roll~)", _stats)
rule("stat", "(the? result of)? (that | this | the rerolled | the) check", _stats("checks"))
rule("stat", "all checks", _stats("checks"))
rule("stat", "damage (roll~ | dealt)?", _stats("damage"))
rule("stat", "(amount of)? hp (recovered | restored | recovery amount) | healing", _stats("healing"))
rule(
    "stat",
    "distance (moved | the target moves) | (move | travel)? distance | movement (distance | range)?",
    _stats("move"),
)
rule("stat", "hate cost", _stats("hate_cost"))
rule("stat", "sr", _stats("skill_rank"))
rule("stat", "inventory slot~?", _stats("inventory_slots"))
rule("stat", "starting fate", _stats("starting_fate"))
rule("stat", "physical and magic defense~ | both? defenses", _stats(*_DEFENSES))
rule("stat", "all base stats", _stats(*BASE_STATS))
rule("stat", "(drop item? | item drop) roll~", _stats("drop_roll"))
rule("stat", "treasure roll~", _stats("treasure_roll"))
series("stats", "stat", gap=",")

rule("premodifier", "<bare_act>", lambda act: _specific(act))
rule("premodifier", "<damage_words>", lambda kinds: named(*kinds.items))
rule("premodifier", "this (skill | attack) 's", Act(which="this"))
rule("premodifier", "that (skill | attack | action) 's", Act(which="that"))
rule("postmodifier", "(of | for | made? with | from | on | when (using | you use)) <act>", lambda act: _specific(act))
rule("postmodifier", "that? you (make | do | deal | perform)", Act(by="self"))
rule("postmodifier", "made? <with_tag>", lambda tags: named(*tags.any_of()))
rule("postmodifier", "made while <test>", lambda test: _while(test))
rule("postmodifier", "against <opponent>")


def _specific(act: Act) -> Act:
    ensure(act)
    return act


def _while(test: Test) -> Act:
    return Act(test=about(test, "self"))


@phrase("opponent", "<party>")
def _opponent(party: Party) -> Act:
    """Whoever is at the action's other end."""
    ensure(party.test and party.but(test=None, side="", count="") in (Party("anyone"), Party("target")))
    ensure(party.side != "friend" and party.count in ("", "1"))
    return Act(test=party.test and about(party.test, "other"))


rule("opponent", "<traits>", lambda traits: _opponent(Party("anyone", Has("", traits.items))))
rule("determiner", "<owner>")
rule("determiner", "the | all", SOMEONE)
rule("next", "next", Act(span=Span("once")))


@phrase("own_quantity", "<determiner?> <next?> <premodifier?> <stats> <postmodifier*>")
def _quantity(
    who: Party | None, once: Act | None, kind: Act | None, stats: Series[tuple[Change, ...]], more: tuple[Act, ...]
) -> Quantity:
    quantity = Quantity(tuple(one for changes in stats.all_of() for one in changes), who or SOMEONE)
    act = joined(once, kind, *more)
    # "Magic damage" is a kind of damage, but "physical Hit Checks" are nothing.
    ensure(not kind or quantity.stats == {"damage"} or not {"Physical", "Magic"} & set(sum(kind.groups, ())))
    return quantity.during(act) if act else quantity


rule("quantity", "<own_quantity>")
rule("quantity", "<own_quantity> against <act>", Quantity.against)
rule("quantity", "the? <stats> of <party>", lambda stats, who: _quantity(who, None, None, stats, ()))

# Damage that is suffered

_SUFFERED = "(the | all)? (amount of)?"


def _taken(who: Party | None, *acts: Act | None) -> Quantity:
    return Quantity((Change("damage_taken", "", act=joined(*acts)),), who or SOMEONE)


rule("taker", "that? <person> (would | will)? (take~ | receive~ | suffer~)")
rule("quantity", f"{_SUFFERED} expected? <harm> <taker> <source?>", lambda harm, who, source: _taken(who, harm, source))
rule("quantity", f"{_SUFFERED} <harm> (taken | received) <source?>", lambda harm, source: _taken(None, harm, source))
rule("quantity", f"{_SUFFERED} (expected | incoming) <harm>", lambda harm: _taken(None, harm))
rule("quantity", "<owner> expected <harm>", _taken)

# Ratings


def _rating(status: str | None, who: Party = SOMEONE, **fields: object) -> Quantity:
    return Quantity((Change("rating", "", status=status or "").but(**fields),), who)


rule("rating", "(the | this | its)? rating (of (the | this)?) <rated>", _rating)
rule("rating", "(the | this)? <rated> ('s? rating)?", _rating)
rule("rating", "(the | this | its)? rating", _rating(None))
rule("quantity", "<rating>")
rule("quantity", "<owner> <rated> rating", lambda who, status: _rating(status, who))
rule("flow", "that? you (give | apply | inflict)", "given")
rule("flow", "that? you (receive | take | gain)", "taken")
rule("quantity", "(the rating of)? (the | any)? <rated> <flow>", lambda status, flow: _rating(status, USER, flow=flow))
