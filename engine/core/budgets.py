"""A ruleset under a budget of work: a command that needs more is refused, and a view is drawn without the effects."""

from collections.abc import Callable
from dataclasses import replace
from math import inf
from typing import Any

from engine.core import limits
from engine.core.memo import per_table, table_memo
from engine.core.reading import Json, fold
from engine.core.ruleset import AnyRuleset, Context, Query
from engine.core.viewer import Viewer
from engine.core.words import Wording, say
from engine.core.work import Exhausted, within


def _usual(state: Any) -> float:
    """The figures are for a table that has its caches."""
    if not table_memo.get().keeps:
        return inf
    return limits.WORK + limits.WORK_FOR_A_UNIT * len(state.units)


def _long(state: Any) -> float:
    return limits.LONG_WORK * _usual(state)


def _for_file(document: Json) -> int:
    return limits.LONG_WORK * limits.WORK * 2


def is_crowd(state: Any) -> bool:
    """Its budget grows with its units, so the app keeps even its views off the event loop."""
    return len(state.units) > limits.CROWD


def is_long(rules: AnyRuleset, state: Any, verb: object) -> bool:
    """Whether honest content may take the command past the usual budget. Its caller keeps it off the event loop."""
    if is_crowd(state):
        return True
    return rules.autopilot is not None and (rules.autopilot.has_turn(state) or fold(str(verb)) == "auto")


def _command(rules: AnyRuleset) -> Callable[[Any, Json, Context], Any]:
    def budgeted(state: Any, command: Json, context: Context) -> Any:
        most = _long(state) if is_long(rules, state, command.get("do")) else _usual(state)
        try:
            return within(most, rules.apply, state, command, context)
        except Exhausted as exhausted:
            raise exhausted.refusal(context.actor.gm) from None

    return budgeted


def _query(work: Callable[..., Any], most: Callable[[Any], float], gm: bool) -> Callable[..., Any]:
    def budgeted(subject: Any, *args: Any) -> Any:
        try:
            return within(most(subject), work, subject, *args)
        except Exhausted as exhausted:
            raise exhausted.refusal(gm) from None

    return budgeted


@per_table
def _failures(state: object, draw: object) -> list[Exhausted]:
    """So that one state costs one budget, however many look at it."""
    return []


def _view(rules: AnyRuleset, draw: Callable[..., Any], marked: Callable[[Any, Wording], Any]) -> Callable[..., Any]:
    def budgeted(state: Any, viewer: Viewer) -> Any:
        if not (failures := _failures(state, draw)):
            try:
                return within(_usual(state), draw, state, viewer)
            except Exhausted as exhausted:
                failures.append(exhausted.with_traceback(None))
        refusal = failures[0].refusal(viewer.gm)
        if rules.without_effects is None:
            raise refusal
        notice = say("{cause} Until then, figures are shown without effects.", cause=refusal.reason)
        return marked(draw(rules.without_effects(state, viewer.gm), viewer), notice)

    return budgeted


def _standing(rules: AnyRuleset, ask: Callable[[Any], Any]) -> Callable[[Any], Any]:
    def budgeted(state: Any) -> Any:
        try:
            return within(_usual(state), ask, state)
        except Exhausted:
            return ask(rules.without_effects(state, True) if rules.without_effects else state)

    return budgeted


def _dialog(rules: AnyRuleset) -> Callable[[Any, Query], Any]:
    def budgeted(state: Any, query: Query) -> Any:
        if query.name in rules.slow_dialogs:
            return rules.dialog(state, query)
        try:
            return within(_usual(state), rules.dialog, state, query)
        except Exhausted as exhausted:
            # The sheet is where a unit is removed, or a skill taken from it.
            if query.name == "sheet" and query.viewer.gm and rules.without_effects:
                return rules.dialog(rules.without_effects(state, True), query)
            raise exhausted.refusal(query.viewer.gm) from None

    return budgeted


def under_budget(rules: AnyRuleset) -> AnyRuleset:
    pilot = rules.autopilot and replace(
        rules.autopilot,
        plan=_query(rules.autopilot.plan, _long, gm=True),
        command=_query(rules.autopilot.command, _usual, gm=False),
    )
    return replace(
        rules,
        start=_query(rules.start, _for_file, gm=True),
        export=_query(rules.export, _usual, gm=False),
        apply=_command(rules),
        chat=_query(rules.chat, _usual, gm=False),
        chat_rolled=_query(rules.chat_rolled, _usual, gm=False),
        project=_view(rules, rules.project, lambda view, notice: view._replace(waiting=notice)),
        faces=_view(rules, rules.faces, lambda faces, notice: faces),
        report=_view(rules, rules.report, lambda report, notice: report | {"without_effects": True}),
        dialog=_dialog(rules),
        to_act=_standing(rules, rules.to_act),
        outcome=_standing(rules, rules.outcome),
        autopilot=pilot,
    )
