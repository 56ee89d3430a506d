"""Targets that only the text describes: those whom the user meets as it moves."""

from engine.rulesets.log_horizon.importers.rules_text.setting import DANGLING, UNCLEAR, Setting, blaming, need
from engine.rulesets.log_horizon.importers.rules_text.tree import statements as says
from engine.rulesets.log_horizon.importers.rules_text.tree.clauses import Clause
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import TARGET, USER


def aim(clauses: list[Clause], setting: Setting) -> list[Clause]:
    """Where the data block has targets, those met are the ones, and they are picked once the move is made."""
    first = next((one for one in clauses if one.who.met and not one.riders), None)
    if first is None or not setting.aims:
        return clauses
    before = clauses[: clauses.index(first)]
    moves = [one for one in before if isinstance(one.says, says.Move) and one.who == USER and not one.event]
    with blaming(first):
        need(len({one.origin for one in moves}) == 1, DANGLING)
        need(not any(one.who == TARGET for one in before), UNCLEAR)
    aimed = [one.but(says=one.says.but(aims_after=True)) if one in moves else one for one in before]
    aimed.append(Clause(says.Targets(first.who), passage=first.passage, sentence=first.sentence, origin=-1))
    return aimed + [one.but(who=TARGET) if one.who == first.who else one for one in clauses[len(before) :]]
