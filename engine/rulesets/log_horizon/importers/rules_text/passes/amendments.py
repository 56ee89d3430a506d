"""What "this effect", "its rating" and "instead" refer to. Each such clause is folded into the one that it is about."""

from engine.rulesets.log_horizon.importers.rules_text.passes.amounts import changed_earlier
from engine.rulesets.log_horizon.importers.rules_text.passes.completions import (
    against_this,
    of_its_holder,
    of_its_minions,
    with_its_end,
)
from engine.rulesets.log_horizon.importers.rules_text.passes.variants import origins, revise
from engine.rulesets.log_horizon.importers.rules_text.setting import (
    DANGLING,
    DEPENDS,
    Setting,
    Unread,
    blaming,
    need,
)
from engine.rulesets.log_horizon.importers.rules_text.tree import statements as says
from engine.rulesets.log_horizon.importers.rules_text.tree.clauses import Clause
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import (
    ANY_ACT,
    TARGET,
    USER,
    Act,
    Event,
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
from engine.rulesets.log_horizon.model.statuses import STAGES

_KINDS: dict[str, type] = {"status": says.Status, "tag": says.Mark, "damage": says.Damage}
_KINDS |= {"move": says.Move, "summon": says.Summon, "use": says.Use}


def amend(clauses: list[Clause], setting: Setting) -> list[Clause]:
    done: list[Clause] = []
    for clause in clauses:
        with blaming(clause):
            narrowed = of_its_minions(done, _of_this_status(done, of_its_holder(done, clause), setting))
            if not _folded(done, narrowed, setting):
                done.append(narrowed)
    for offer in (one for one in done if isinstance(one.says, says.Avoidable)):
        raise Unread(DANGLING, offer.sentence)
    return [one for clause in done for one in with_its_end(against_this(clause, setting))]


def _of_this_status(done: list[Clause], clause: Clause, setting: Setting) -> Clause:
    """A trigger on "this" status: a Weakness is set off only by its own damage, and a status is lost only once."""
    event = clause.event
    if not (event and event.which == "this" and event.kind in ("Sets Off", "Loses")):
        return clause
    status = _referred(done, clause, Ref("status", event.words))[0]
    assert isinstance(status.says, says.Status)
    need(len(event.words) == 1 and not status.says.only and status.who.role == event.who.role, DANGLING)
    groups = (status.says.against,) * bool(status.says.against)
    need(event.kind == "Sets Off" or not groups, DANGLING)
    once = not setting.constant and (event.kind == "Loses" or event.words == ("Pursuit",))
    act = event.act.but(groups=(*event.act.groups, *groups), span=Span("once") if once else event.act.span)
    return clause.but(event=event.but(act=act), tests=tuple(dict.fromkeys((*status.tests, *clause.tests))))


def _folded(done: list[Clause], clause: Clause, setting: Setting) -> bool:
    match statement := clause.says:
        case says.Lasts():
            _make_last(done, clause, statement)
        case says.Alter(about, changes):
            need(not (clause.event or clause.span), DANGLING)
            if not any(isinstance(one.says, says.Damage) for one in done) and about.kind == "damage":
                done.append(_nothing_but_surcharges(clause, setting, dict(changes)))
                return True
            for origin in origins(_referred(done, clause, about)[: None if about.kind == "summon" else 1]):
                revise(done, origin, clause, lambda one: one.but(says=one.says.but(**dict(changes))))
        case says.Void(Ref("")) if done and isinstance(offer := done[-1].says, says.Avoidable):
            # "It may pay 1 Fate, and ignore this effect."
            need(not (clause.tests or done.pop().sentence != clause.sentence), DANGLING)
            _mark(done, _referred(done, clause, Ref()), avoided_by=offer.fate, amended_in=clause.sentence)
        case says.Void(about):
            _void(done, clause, about)
        case says.Reminder("once an attack") if done and done[-1].event:
            _only_the_first_time(done, clause)
        case says.Line("limit", str(limit)) if setting.constant and done and done[-1].event:
            _mark(done, [one for one in _referred(done, clause, Ref()) if one.event], limit=limit)
        case says.UsedOn(event, True):
            need(event.who == USER and not (setting.constant or clause.riders or clause.tests), DANGLING)
            again = says.Use(Act(((setting.name,),)))
            done.append(clause.but(says=again, who=USER, event=event, riders=(Rider("Bonus"),)))
        case says.Immune(("All Damage",)) if _spares_its_target(done, clause):
            _void(done, clause, Ref("damage"))
        case says.Immune(words) if _spares_from(done, clause, words):
            for word in words:
                _void(done, clause, Ref("status", (word,)))
        case _ if clause.order == "on its return":
            gone = _referred(done, clause, Ref("status", ("Absent From Scene",)))[0]
            done.append(clause.but(who=gone.who, tests=gone.tests, avoided_by=gone.avoided_by))
        case says.Reminder("target chooses") if moves := [
            one for one in _of_its_sentence(done, clause) if _is_forced(one)
        ]:
            revise(done, moves[-1].origin, clause, lambda one: one.but(says=one.says.but(self_steered=True)))
        case says.Happens("set off pursuit", how) if clause.implied and setting.aims and not clause.event:
            # With nobody named, it is the target's that the damage sets off.
            if any(isinstance(one.says, says.Damage) for one in done):
                return _folded(done, clause.but(says=says.Alter(Ref("damage"), (("pursuit", how),))), setting)
            done.append(clause.but(who=TARGET))
        case says.Move() if clause.order == "before the move":
            done.insert(done.index(_referred(done, clause, Ref("move"))[-1]), clause.but(order=""))
        case says.Requires(to_work=True) if not (clause.riders or setting.constant):
            # It is a condition on the sentences before it too.
            done.insert(0, clause)
        case says.Summon():
            done.append(clause.but(says=_as_before(done, clause, statement)))
        case Change("count", count, "set" | "replace", status="") if done and isinstance(done[-1].says, says.Summon):
            revise(done, done[-1].origin, clause, lambda one: one.but(says=one.says.but(count=count)))
        case Change("initiative", how="set") if not clause.span and _acts_again(done, clause):
            done.append(clause.but(span=Span("round")))
        case says.Line("limit", "1/round") if done and done[-1].says == says.Happens("regain use", "paid"):
            used = Happened("self", Event("Acted", act=Act(((setting.name,),))), "round")
            done.append(clause.but(says=says.Requires(negated(used)), riders=(), tests=()))
        case says.Unique(label):
            _mark(done, [one for one in done if _is_lasting(one)], unique=label or setting.name)
        case says.Avoidable(fate, False, about):
            _mark(done, _referred(done, clause, about), avoided_by=fate, amended_in=clause.sentence)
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
            return changed_earlier(done, clause, statement)
        case _:
            _make_way(done, clause)
            return False
    return True


def _of_its_sentence(done: list[Clause], clause: Clause) -> list[Clause]:
    return [one for one in done if one.sentence == clause.sentence]


def _is_forced(clause: Clause) -> bool:
    return isinstance(clause.says, says.Move) and clause.says.forced


def _as_before(done: list[Clause], clause: Clause, summon: says.Summon) -> says.Summon:
    if summon.kind != says.Kind():
        return summon
    earlier = _referred(done, clause, Ref("summon"))
    need(len(origins(earlier)) == 1, DANGLING)
    model = earlier[0].says
    assert isinstance(model, says.Summon)
    return model.but(count=summon.count, **{"place": summon.place, "acted": summon.acted} if summon.place else {})


def _acts_again(done: list[Clause], clause: Clause) -> bool:
    """The Initiative that comes with a further turn is for that round."""
    return any(one.says == says.Status("Pre-Action") and one.who == clause.who for one in done)


def _spares_its_target(done: list[Clause], clause: Clause) -> bool:
    deals = any(isinstance(one.says, says.Damage) and one.who == TARGET for one in done)
    return deals and clause.who == TARGET and not clause.span


def _spares_from(done: list[Clause], clause: Clause, words: tuple[str, ...]) -> bool:
    given = {one.says.name for one in done if isinstance(one.says, says.Status) and one.who == TARGET}
    return bool(clause.tests) and set(words) <= given and clause.who == TARGET and not clause.span


def _only_the_first_time(done: list[Clause], by: Clause) -> None:
    for one in _referred(done, by, Ref()):
        need(one.event and one.event.who == USER, DANGLING)
        assert one.event
        again = Happened("self", one.event.but(test=None), "turn", 2)
        done[done.index(one)] = one.but(event=one.event.but(test=all_of(one.event.test, negated(again))))


def _unless_paid(done: list[Clause], clause: Clause) -> None:
    need(done and done[-1].passage == clause.passage, DANGLING)
    fate = offer.fate if isinstance(offer := done[-1].says, says.Avoidable) else done[-1].avoided_by
    need(fate, DANGLING)
    if isinstance(offer, says.Avoidable):
        done.pop()
    done.append(clause.but(tests=tuple(test for test in clause.tests if test != says.UNPAID), avoided_by=fate))


def _nothing_but_surcharges(clause: Clause, setting: Setting, changes: dict[str, object]) -> Clause:
    """An attack that deals no damage sets off Pursuit too."""
    need(setting.attacks and changes == {"pursuit": "all"}, DANGLING)
    return clause.but(says=Change("pursuits_set_off", "99", act=Act(which="this")), who=USER)


def _narrows_a_group(done: list[Clause], clause: Clause) -> bool:
    return any(one.sentence == clause.sentence and one.who.role == "anyone" for one in done)


def _leave_out(done: list[Clause], by: Clause, party: Party) -> None:
    if party == Party("target"):
        barred: Test = Has("", ("Primary",))
    else:
        need(party == Party("anyone", place=Place("self", 0, 0)), DANGLING)
        barred = Has("", ("Close",))
    for index, one in enumerate(done):
        if one.sentence == by.sentence and one.who.role == "anyone":
            done[index] = one.but(who=one.who.but(test=all_of(one.who.test, negated(barred))))


def _mark(done: list[Clause], chosen: list[Clause], **fields: object) -> None:
    need(chosen, DANGLING)
    done[:] = [one.but(**fields) if one in chosen else one for one in done]


def _is_named(clause: Clause, ref: Ref) -> bool:
    statement = clause.says
    name = statement.kind.name if isinstance(statement, says.Summon) else getattr(statement, "name", "")
    return isinstance(statement, _KINDS.get(ref.kind, says.Effect)) and (not ref.names or name in ref.names)


def _referred(done: list[Clause], by: Clause, ref: Ref) -> list[Clause]:
    """Those of the latest sentence that has any, the last first. An unread sentence between might be the one meant."""
    found = [clause for clause in done if _is_named(clause, ref)]
    need(found and (ref.kind or found[-1].passage == by.passage), DANGLING)
    between = done[done.index(found[-1]) :]
    unread = [clause for clause in between if isinstance(clause.says, says.Manual)]
    need(not unread or (ref.kind and by.passage != unread[-1].passage) or ref.names, DEPENDS)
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
    need(chosen and not by.event, DANGLING)
    if not lasts.about.kind:
        # An earlier sentence's effect shares the duration only if it could not stand without one.
        earlier = (one for one in done if one.passage == by.passage and one not in meant and not one.span)
        earlier = (one for one in earlier if one.event == meant[0].event)
        chosen += [one for one in earlier if _is_lasting(one) and not isinstance(one.says, says.Status)]
    for origin in origins(chosen):
        revise(done, origin, by, lambda one: one.but(span=_ending(one, lasts.span)))


def _ending(clause: Clause, span: Span) -> Span:
    """An effect that ends as a status is cured lasts while that is held."""
    if span.ends == (Event("Gains", words=("Identified",)),):
        # Nobody stops being so.
        span = span.but(ends=(), during=negated(Has("", ("Identified",))))
    cures = [event for event in span.ends if event.kind == "Loses" and not event.who.role]
    if cures and len(span.ends) == 1 and not span.during:
        span = span.but(ends=(), during=Has("", cures[0].words))
    return sooner(clause.span, span)


def _void(done: list[Clause], by: Clause, about: Ref | None) -> None:
    if by.who.role == "self" and about and about.kind == "damage":
        by = by.but(tests=(*by.tests, Has("target", ("Self",))))
    need((by.riders or by.tests) and not by.event, DANGLING)
    if about is None:
        need(
            not any(isinstance(rider, Rider) and rider.name in ("Fate", "Hate", "Minor") for rider in by.riders),
            DANGLING,
        )
        chosen = [one for one in done if isinstance(one.says, says.Effect) and Rider("Effect") not in one.tests]
    elif about.kind == "rider":
        chosen = [one for one in done if one.passage == by.passage and by.riders]
    else:
        chosen = _referred(done, by, about)
    need(chosen and not any(isinstance(one.says, says.Manual) for one in chosen), DANGLING)
    for origin in origins(chosen):
        revise(done, origin, by, lambda _: None)


def _make_way(done: list[Clause], clause: Clause) -> None:
    """For a clause that replaces another."""
    gains = clause.event and clause.event.kind == "Gains"
    if clause.instead_of == Ref("status") and gains:
        done.append(clause.but(says=says.Happens("negate", "status"), instead_of=None))
    elif clause.instead_of:
        replaced = _referred(done, clause, clause.instead_of)
        need(len(origins(replaced)) == 1 and (clause.riders or clause.tests), DANGLING)
        # For one of several targets, the others would still get the old effect.
        need(replaced[0].who.role == clause.who.role, DANGLING)
        revise(done, replaced[0].origin, clause, lambda _: None)


def _changes_a_use(done: list[Clause], clause: Clause) -> bool:
    follows = bool(done) and isinstance(done[-1].says, says.Use) and done[-1].passage == clause.passage
    return (
        follows
        and clause.implied
        and (clause.link == "meanwhile" or getattr(clause.says, "act", ANY_ACT).which == "that")
    )
