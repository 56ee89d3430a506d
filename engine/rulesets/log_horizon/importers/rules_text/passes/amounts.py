"""A number that an earlier clause gave, changed by a later one: "its rating is 5", "+8 instead of +4"."""

import re

from engine.rulesets.log_horizon.importers.rules_text.formulas import minus, plus, times
from engine.rulesets.log_horizon.importers.rules_text.passes.variants import origins, revise
from engine.rulesets.log_horizon.importers.rules_text.setting import DANGLING, UNCLEAR, need
from engine.rulesets.log_horizon.importers.rules_text.tree import statements as says
from engine.rulesets.log_horizon.importers.rules_text.tree.clauses import Clause
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import Has, Party, leaves
from engine.rulesets.log_horizon.importers.rules_text.tree.statements import Change
from engine.rulesets.log_horizon.model.formulas import RATED

# The skill's own effect that each of these stats is the amount of.
_AMOUNT_OF: dict[str, type] = {"damage": says.Damage, "healing": says.Heal, "move": says.Move}


def changed_earlier(done: list[Clause], clause: Clause, change: Change) -> bool:
    """Whether the number is one that an earlier clause gave."""
    if change.stat == "rating" and not change.status and clause.event and clause.event.kind == "Gains":
        done += (clause.but(says=change.but(status=status)) for status in clause.event.words)
        return True
    if clause.event and not (done and done[-1].event == clause.event):
        return False
    held = [leaf for test in (*clause.riders, *clause.tests) for leaf in leaves(test) if isinstance(leaf, Has)]
    given = any(isinstance(one.says, says.Status) and one.says.name in RATED for one in done)
    if change.stat == "rating" and not (change.status or given) and len(held) == 1 and held[0].words[0] in RATED:
        need(len(held[0].words) == 1, DANGLING)
        # "If it has Decay, its rating is +5."
        done.append(clause.but(says=change.but(status=held[0].words[0]), who=Party(held[0].who), implied=False))
        return True
    if change.stat in ("rating", "count") and not any(getattr(one.says, "stat", "") == "rating" for one in done):
        return not change.flow and _changed_status(done, clause, change)
    if change.how == "replace" or (not change.stat and clause.link != "also" and _revised(done)):
        _replace_amount(done, clause, change)
        return True
    if change.stat == "rating" and not change.status and clause.riders and clause.link != "also":
        _replace_amount(done, clause, change)
        return True
    if not change.stat:
        earlier = [one for one in done if isinstance(one.says, Change)]
        if not earlier:
            return False
        done.append(
            earlier[-1].but(says=earlier[-1].says.but(amount=change.amount), riders=clause.riders, origin=clause.origin)
        )
        return True
    own = [one for one in done if isinstance(one.says, _AMOUNT_OF.get(change.stat, ()))]
    plain = not change.act.but(which="") and not clause.span and (clause.implied or change.act.which)
    if not own or not plain or (change.stat == "damage" and change.how == "add"):
        return False
    # Those who come along go as far as the user does.
    own = [one for one in own if getattr(one.says, "toward", "") != "self"] or own
    need(len(origins(own)) == 1, DANGLING)
    _rework(done, own[0].origin, clause, change, "amount")
    return True


def _revised(done: list[Clause]) -> list[Clause]:
    every = [clause.origin for clause in done]
    return [clause for clause in done if every.count(clause.origin) > 1]


def _rework(done: list[Clause], origin: int, by: Clause, change: Change, field: str) -> None:
    def reworked(clause: Clause) -> Clause:
        old = getattr(clause.says, field) or ("1" if field == "count" else "")
        need(old or change.how in ("set", "replace"), DANGLING)
        if change.how in ("add", "times"):
            new = (plus if change.how == "add" else times)(old, change.amount)
        elif change.amount.startswith("~"):
            new = re.sub(r" x \d+$", change.amount[1:], old)
        else:
            new = change.amount
        return clause.but(says=clause.says.but(**{field: new}))

    revise(done, origin, by, reworked)


def _changed_status(done: list[Clause], clause: Clause, change: Change) -> bool:
    wanted = [change.status] if change.status else ["Pursuit"] if change.stat == "count" else RATED
    given = [one for one in done if isinstance(one.says, says.Status) and one.says.name in wanted]
    if not given or not (clause.implied or change.how == "set"):
        return False
    # "If it has one already, its rating is +5" may be said of either.
    held = {word for test in clause.tests for leaf in leaves(test) for word in getattr(leaf, "words", ())}
    need(change.how != "add" or all(getattr(one.says, "name", "") not in held for one in given), UNCLEAR)
    field = "count" if change.stat == "count" else "amount"
    unrated = [one for one in given if isinstance(one.says, says.Status) and not one.says.amount]
    if unrated and field == "amount":
        need(change.how == "set" and all(one.passage == clause.passage for one in unrated), DANGLING)
        given = unrated
    else:
        need(len(origins(given)) == 1 and (clause.riders or clause.tests or field == "count"), DANGLING)
    for origin in origins(given):
        _rework(done, origin, clause, change, field)
    return True


def _amount(clause: Clause) -> str:
    return str(getattr(clause.says, "amount", ""))


def _same(amount: str, quoted: str) -> bool:
    if quoted.startswith("~"):
        return amount.endswith(quoted[1:])
    return re.sub(r"[\s()]", "", amount) == re.sub(r"[\s()]", "", quoted)


def _replace_amount(done: list[Clause], clause: Clause, change: Change) -> None:
    """ "+8 instead of +4". With no old amount, it is the one that the rider before changed, or the only one."""
    found = [one for one in done if _amount(one) and _is_of(one, change.stat)]
    if change.old:
        if not any(_same(_amount(one), change.old) for one in found) and "~" not in change.old:
            # What is taken off may be quoted without its sign.
            change = change.but(amount=minus(change.amount), old=minus(change.old))
        found = [one for one in found if _same(_amount(one), change.old)]
    else:
        found = [one for one in found if one in _revised(done)] or [
            one for one in found if isinstance(one.says, Change)
        ]
    need(found and (clause.riders or clause.tests), DANGLING)
    need(
        len({(type(one.says), one.passage if change.old else one.sentence) for one in found}) == 1 or change.stat,
        DANGLING,
    )
    lowers = change.amount.startswith("-")
    need(all(_amount(one).startswith("-") == lowers for one in found), DANGLING)
    for origin in origins(found):
        _rework(done, origin, clause, change.but(how="replace"), "amount")


def _is_of(clause: Clause, stat: str) -> bool:
    statement = clause.says
    if isinstance(statement, Change):
        return stat in ("", statement.stat) or stat == "checks"
    return not stat or isinstance(statement, says.Status if stat == "rating" else _AMOUNT_OF.get(stat, ()))
