"""What "this effect", "its rating" and "instead" refer to. Each such clause is folded into the one that it is about."""

import re

from engine.rulesets.log_horizon.importers.rules_text.formulas import plus, times
from engine.rulesets.log_horizon.importers.rules_text.passes.variants import revise
from engine.rulesets.log_horizon.importers.rules_text.setting import Setting, Unread, blaming, need
from engine.rulesets.log_horizon.importers.rules_text.tree import statements as says
from engine.rulesets.log_horizon.importers.rules_text.tree.clauses import Clause
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import (
    ANY_ACT,
    USER,
    Act,
    Happened,
    Has,
    Party,
    Place,
    Rider,
    Span,
    Test,
    all_of,
    negated,
    sooner,
)
from engine.rulesets.log_horizon.importers.rules_text.tree.statements import Change, Ref
from engine.rulesets.log_horizon.model.formulas import RATED
from engine.rulesets.log_horizon.model.statuses import STAGES

_DANGLING = "refers to nothing that was read"
_KINDS: dict[str, type] = {"status": says.Status, "tag": says.Mark, "damage": says.Damage}
_KINDS |= {"move": says.Move, "summon": says.Summon, "use": says.Use}
# The skill's own effect that each of these stats is the amount of.
_AMOUNT_OF: dict[str, type] = {"damage": says.Damage, "healing": says.Heal, "move": says.Move}


def amend(clauses: list[Clause], setting: Setting) -> list[Clause]:
    done: list[Clause] = []
    for clause in clauses:
        with blaming(clause):
            if not _folded(done, clause, setting):
                done.append(clause)
    for offer in (one for one in done if isinstance(one.says, says.Avoidable)):
        raise Unread(_DANGLING, offer.sentence)
    return done


def _folded(done: list[Clause], clause: Clause, setting: Setting) -> bool:
    match statement := clause.says:
        case says.Lasts():
            _make_last(done, clause, statement)
        case says.Alter(about, changes):
            need(not (clause.event or clause.span), _DANGLING)
            if not any(isinstance(one.says, says.Damage) for one in done) and about.kind == "damage":
                done.append(_nothing_but_surcharges(clause, setting, dict(changes)))
                return True
            for origin in _origins(_referred(done, clause, about)[: None if about.kind == "summon" else 1]):
                revise(done, origin, clause, lambda one: one.but(says=one.says.but(**dict(changes))))
        case says.Void(about):
            _void(done, clause, about)
        case says.Reminder("once an attack") if done and done[-1].event:
            _only_the_first_time(done, clause)
        case says.Unique(label):
            _mark(done, [one for one in done if _is_lasting(one)], unique=label or setting.name)
        case says.Avoidable(fate, False):
            _mark(done, _referred(done, clause, Ref()), avoided_by=fate, amended_in=clause.sentence)
        case _ if says.UNPAID in clause.tests:
            _unless_paid(done, clause)
        case says.Targets(party, True) if _narrows_a_group(done, clause):
            _leave_out(done, clause, party)
        case Change() | says.Reshape() if _changes_a_use(done, clause):
            use = done[-1].says
            assert isinstance(use, says.Use)
            done[-1] = done[-1].but(says=use.but(changes=(*use.changes, statement)))
        case _ if clause.link == "or":
            need(not setting.constant, "a choice in a Constant skill")
            done[-1:] = done[-1].but(link="or"), clause
        case Change() if not clause.instead_of:
            return _changed_earlier(done, clause, statement)
        case _:
            _make_way(done, clause)
            return False
    return True


def _only_the_first_time(done: list[Clause], by: Clause) -> None:
    for one in _referred(done, by, Ref()):
        need(one.event and one.event.who == USER, _DANGLING)
        assert one.event
        again = Happened("self", one.event.but(test=None), "turn", 2)
        done[done.index(one)] = one.but(event=one.event.but(test=all_of(one.event.test, negated(again))))


def _unless_paid(done: list[Clause], clause: Clause) -> None:
    need(done and done[-1].passage == clause.passage, _DANGLING)
    fate = offer.fate if isinstance(offer := done[-1].says, says.Avoidable) else done[-1].avoided_by
    need(fate, _DANGLING)
    if isinstance(offer, says.Avoidable):
        done.pop()
    done.append(clause.but(tests=tuple(test for test in clause.tests if test != says.UNPAID), avoided_by=fate))


def _nothing_but_surcharges(clause: Clause, setting: Setting, changes: dict[str, object]) -> Clause:
    """An attack that deals no damage sets off Pursuit too."""
    need(setting.attacks and changes == {"pursuit": "all"}, _DANGLING)
    return clause.but(says=Change("pursuits_set_off", "99", act=Act(which="this")), who=USER)


def _narrows_a_group(done: list[Clause], clause: Clause) -> bool:
    return any(one.sentence == clause.sentence and one.who.role == "anyone" for one in done)


def _leave_out(done: list[Clause], by: Clause, party: Party) -> None:
    if party == Party("target"):
        barred: Test = Has("", ("Primary",))
    else:
        need(party == Party("anyone", place=Place("self", 0, 0)), _DANGLING)
        barred = Has("", ("Close",))
    for index, one in enumerate(done):
        if one.sentence == by.sentence and one.who.role == "anyone":
            done[index] = one.but(who=one.who.but(test=all_of(one.who.test, negated(barred))))


def _origins(clauses: list[Clause]) -> list[int]:
    return list(dict.fromkeys(clause.origin for clause in clauses))


def _mark(done: list[Clause], chosen: list[Clause], **fields: object) -> None:
    need(chosen, _DANGLING)
    done[:] = [one.but(**fields) if one in chosen else one for one in done]


def _is_named(clause: Clause, ref: Ref) -> bool:
    statement = clause.says
    name = statement.kind.name if isinstance(statement, says.Summon) else getattr(statement, "name", "")
    return isinstance(statement, _KINDS.get(ref.kind, says.Effect)) and (not ref.names or name in ref.names)


def _referred(done: list[Clause], by: Clause, ref: Ref) -> list[Clause]:
    """Those of the latest sentence that has any, the last first. An unread sentence between might be the one meant."""
    found = [clause for clause in done if _is_named(clause, ref)]
    need(found and (ref.kind or found[-1].passage == by.passage), _DANGLING)
    between = done[done.index(found[-1]) :]
    unread = [clause for clause in between if isinstance(clause.says, says.Manual)]
    need(not unread or (ref.kind and by.passage != unread[-1].passage) or ref.names, "rests on an unread sentence")
    return [clause for clause in reversed(found) if clause.sentence == found[-1].sentence]


def _is_lasting(clause: Clause) -> bool:
    match clause.says:
        case says.Status(name):
            return name not in STAGES
        case Change(stat=stat, act=act):
            return stat not in ("hate", "fate", "hp") and act.which != "this"
        case says.Remove(tags=tags):
            return tags
        case says.Happens(name):
            return name in ("rule", "ignore", "lock", "extra action")
    return isinstance(clause.says, says.Mark | says.Immune | says.Forbid | says.Reshape | says.Benefit)


def _make_last(done: list[Clause], by: Clause, lasts: says.Lasts) -> None:
    meant = _referred(done, by, lasts.about)
    meant = [one for one in meant if one.event == meant[0].event]
    # A standing trigger is what lasts, if nothing that it gives can.
    chosen = [one for one in meant if _is_lasting(one)] or [one for one in meant if one.event]
    need(chosen and not by.event, _DANGLING)
    if not lasts.about.kind:
        # An earlier sentence's effect shares the duration only if it could not stand without one.
        earlier = (one for one in done if one.passage == by.passage and one not in meant and not one.span)
        earlier = (one for one in earlier if one.event == meant[0].event)
        chosen += [one for one in earlier if _is_lasting(one) and not isinstance(one.says, says.Status)]
    for origin in _origins(chosen):
        revise(done, origin, by, lambda one: one.but(span=_ending(one, lasts.span)))


def _ending(clause: Clause, span: Span) -> Span:
    """An effect that ends as a status is cured lasts while that is held."""
    cures = [event for event in span.ends if event.kind == "Loses" and not event.who.role]
    if cures and len(span.ends) == 1 and not span.during:
        span = span.but(ends=(), during=Has("", cures[0].words))
    return sooner(clause.span, span)


def _void(done: list[Clause], by: Clause, about: Ref | None) -> None:
    if by.who.role == "self" and about and about.kind == "damage":
        by = by.but(tests=(*by.tests, Has("target", ("Self",))))
    need((by.riders or by.tests) and not by.event, _DANGLING)
    if about is None:
        need(
            not any(isinstance(rider, Rider) and rider.name in ("Fate", "Hate", "Minor") for rider in by.riders),
            _DANGLING,
        )
        chosen = [one for one in done if isinstance(one.says, says.Effect) and Rider("Effect") not in one.tests]
    elif about.kind == "rider":
        chosen = [one for one in done if one.passage == by.passage and by.riders]
    else:
        chosen = _referred(done, by, about)
    need(chosen and not any(isinstance(one.says, says.Manual) for one in chosen), _DANGLING)
    for origin in _origins(chosen):
        revise(done, origin, by, lambda _: None)


def _make_way(done: list[Clause], clause: Clause) -> None:
    """For a clause that replaces another."""
    if clause.instead_of:
        replaced = _referred(done, clause, clause.instead_of)
        need(len(_origins(replaced)) == 1 and (clause.riders or clause.tests), _DANGLING)
        revise(done, replaced[0].origin, clause, lambda _: None)


def _changes_a_use(done: list[Clause], clause: Clause) -> bool:
    follows = bool(done) and isinstance(done[-1].says, says.Use) and done[-1].passage == clause.passage
    return (
        follows
        and clause.implied
        and (clause.link == "meanwhile" or getattr(clause.says, "act", ANY_ACT).which == "that")
    )


def _changed_earlier(done: list[Clause], clause: Clause, change: Change) -> bool:
    """Whether the number is one that an earlier clause gave."""
    if change.stat == "rating" and not change.status and clause.event and clause.event.kind == "Gains":
        done += (clause.but(says=change.but(status=status)) for status in clause.event.words)
        return True
    if clause.event and not (done and done[-1].event == clause.event):
        return False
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
    need(len(_origins(own)) == 1, _DANGLING)
    _rework(done, own[0].origin, clause, change, "amount")
    return True


def _revised(done: list[Clause]) -> list[Clause]:
    origins = [clause.origin for clause in done]
    return [clause for clause in done if origins.count(clause.origin) > 1]


def _rework(done: list[Clause], origin: int, by: Clause, change: Change, field: str) -> None:
    def reworked(clause: Clause) -> Clause:
        old = getattr(clause.says, field) or ("1" if field == "count" else "")
        need(old or change.how in ("set", "replace"), _DANGLING)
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
    field = "count" if change.stat == "count" else "amount"
    unrated = [one for one in given if isinstance(one.says, says.Status) and not one.says.amount]
    if unrated and field == "amount":
        need(change.how == "set" and all(one.passage == clause.passage for one in unrated), _DANGLING)
        given = unrated
    else:
        need(len(_origins(given)) == 1 and (clause.riders or clause.tests or field == "count"), _DANGLING)
    for origin in _origins(given):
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
        found = [one for one in found if _same(_amount(one), change.old)]
    else:
        found = [one for one in found if one in _revised(done)] or [
            one for one in found if isinstance(one.says, Change)
        ]
    need(found and (clause.riders or clause.tests), _DANGLING)
    need(
        len({(type(one.says), one.passage if change.old else one.sentence) for one in found}) == 1 or change.stat,
        _DANGLING,
    )
    lowers = change.amount.startswith("-")
    need(all(_amount(one).startswith("-") == lowers for one in found), _DANGLING)
    for origin in _origins(found):
        _rework(done, origin, clause, change.but(how="replace"), "amount")


def _is_of(clause: Clause, stat: str) -> bool:
    statement = clause.says
    if isinstance(statement, Change):
        return stat in ("", statement.stat) or stat == "checks"
    return not stat or isinstance(statement, says.Status if stat == "rating" else _AMOUNT_OF.get(stat, ()))
