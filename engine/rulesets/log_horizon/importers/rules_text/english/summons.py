"""Clauses that bring enemies in."""

from engine.rulesets.log_horizon.importers.rules_text.english.nouns import title
from engine.rulesets.log_horizon.importers.rules_text.english.patterns import ENGLISH, Series, phrase, rule, series
from engine.rulesets.log_horizon.importers.rules_text.english.quantities import Said
from engine.rulesets.log_horizon.importers.rules_text.english.things import said
from engine.rulesets.log_horizon.importers.rules_text.grammar import ensure
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import Place
from engine.rulesets.log_horizon.importers.rules_text.tree.statements import Alter, Kind, Ref, Reminder, Summon
from engine.rulesets.log_horizon.model.vocabulary import TAGS


def _bracketed(words: str) -> str:
    """In "2 [Mob] enemies" the brackets hold a tag."""
    ensure(title(words) not in TAGS)
    return title(words)


ENGLISH.rule("enemy_name", r"\[ ((?:[a-z][a-z-]* ){1,5})\] ", _bracketed)
rule("enemy_name", "<name>")
rule("troop", "<count> x? <enemy_name>", lambda count, name: (name, count))
rule("troop", "<enemy_name> x <digits>", lambda name, count: (name, count))
series("troops", "troop")
rule("spot", "<place>")
rule("spot", "(in | on | at | to | into) (any | a | an) (sq | location | position) <place>")
rule("spot", "(in | on | at | into) any (sq | location | position)", Place())
rule("spot", "anywhere <place>")
rule("spot", "(to | into) (your | its) sq", Place("self", 0, 0))
rule("arrival", "as? post-action | in the? post-action (state | status)?", True)


@phrase("predicate", "(summon~ | place~ | spawn~ | call~) <troops> <spot> <arrival?>")
def _summons(troops: Series[tuple[str, str]], place: Place, acted: bool | None) -> Said:
    return said(*(Summon(Kind(name), count, place, bool(acted)) for name, count in troops.all_of()))


_BROUGHT = "(placed | summoned | spawned)"
_THOSE = (
    f"(the? (enemies | minions) {_BROUGHT} ((by | with | through | using) this (effect | skill) | in? this way) "
    f"| (these | the)? {_BROUGHT} (enemies | enemy | minions) | (these | those) (enemies | minions) | they | them)"
)
_DROPS = "(any? (drop item~ | drops | items | loot) | [ drop item~ ])"
_YIELD_NO = "((do | does) not (drop | leave | give | have | yield) | (drop~ | have | leave~) no)"
for _pattern in (
    f"{_THOSE} {_YIELD_NO} {_DROPS}",
    f"(no {_DROPS} (can be | are) | {_DROPS} cannot be) (obtained | gained | acquired) from {_THOSE}",
):
    rule("whole_sentence", _pattern, said(Reminder("no drops")))
rule(
    "whole_sentence",
    f"{_THOSE} (is | are | (start~ | appear~ | enter~) (in? the scene)?) <arrival>",
    said(Alter(Ref("summon"), (("acted", True),))),
)
rule(
    "whole_sentence",
    f"{_THOSE} (is | are | start~ | appear~) <arrival> ,? and {_YIELD_NO} {_DROPS}",
    said(Alter(Ref("summon"), (("acted", True),)), Reminder("no drops")),
)
