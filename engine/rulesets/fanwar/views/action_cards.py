"""The cards for moving, placing a shield, and the lesser actions and rolls."""

from collections.abc import Iterator
from typing import Literal

from engine.board import Reached, Square, path_to
from engine.core.errors import Illegal
from engine.core.knowledge import Knowledge
from engine.core.reading import Count, Document, Id, NoFields
from engine.core.viewer import Viewer
from engine.core.words import say
from engine.rulesets.fanwar.model.chart import span
from engine.rulesets.fanwar.model.orders import ForUnit, MoveOrder
from engine.rulesets.fanwar.model.state import State
from engine.rulesets.fanwar.model.units import Unit
from engine.rulesets.fanwar.rules import actions, movement, responses, turns
from engine.rulesets.fanwar.rules.distance import FEET, adjacent
from engine.rulesets.fanwar.rules.movement import Survey
from engine.rulesets.fanwar.rules.sight import knowledge_of, own, seen_units
from engine.rulesets.fanwar.views.aiming import modifier_rows
from engine.rulesets.fanwar.views.body import figure
from engine.rulesets.fanwar.views.buttons import confirm
from engine.ui.buttons import Button, Chip, act
from engine.ui.cards import Card, Field, Mark, Pick, Row


class GuardDraft(Document):
    unit: Id
    first: Count | None = None


def _mark_kind(on_the_way: bool, threatened: bool, free: bool) -> Literal["path", "area", "reach", "far"]:
    if on_the_way:
        return "path"
    if threatened:
        return "area"
    return "reach" if free else "far"


def _approaches(
    state: State, knowledge: Knowledge, unit: Unit, survey: Survey, reached: dict[Square, Reached]
) -> Iterator[Pick]:
    """A click on an enemy proposes the safest of the nearest spaces alongside it."""
    for enemy in seen_units(state, knowledge).values():
        if enemy.side == unit.side or not enemy.standing or enemy.at is None:
            continue
        around = (square for square in survey.board.neighbours(enemy.at, diagonals=True) if square in reached)
        free = [square for square in around if square not in survey.taken and adjacent(survey.board, square, enemy.at)]
        if free and unit.at not in free:
            best = min(free, key=lambda square: (reached[square].steps, reached[square].risk))
            yield Pick(enemy.id, act(open="move", unit=unit.id, square=str(best)))


def move_card(state: State, viewer: Viewer, draft: MoveOrder) -> Card:
    """A free and safe move happens at a click. One that costs actions or draws attacks shows its price first."""
    unit = own(state, viewer, draft.unit)
    objection = next(movement.mover_objections(state, unit), None)
    if unit.at is None or not (objection is None or isinstance(objection, Illegal)):
        return Card(say("Move"), unit.called, objection.reason if objection else "")
    knowledge = knowledge_of(state, viewer)
    survey = Survey.of(state, knowledge, unit)
    # A move against the rules is still shown, for whoever may force it.
    reached = survey.reach(unit.at, turns.FREE_SPACES if objection else movement.farthest(unit))
    way = path_to(reached, draft.square) if draft.square in reached and draft.square not in survey.taken else ()
    marks = []
    for square, how in reached.items():
        if how.via is None:
            continue
        free = objection is None and how.steps <= unit.turn.spaces
        if square in survey.taken:
            click = None
        elif free and not any(survey.threats[step] for step in path_to(reached, square)):
            click = act(do="move", unit=unit.id, square=str(square))
        else:
            click = act(open="move", unit=unit.id, square=str(square))
        kind = _mark_kind(square in way, bool(survey.threats[square]), free)
        marks.append(Mark(str(square), kind, click, str(how.via)))
    if not way:
        rows = (
            Row(say("Free movement"), say("{feet} ft", feet=unit.turn.spaces * FEET)),
            Row(say("Each action"), say("{feet} ft", feet=2 * FEET)),
        )
        warning = Chip(say("Orange spaces draw perimeter attacks."), "hate")
        detail = say("Choose a space, or an enemy to close with.")
        picks = tuple(_approaches(state, knowledge, unit, survey, reached))
        return Card(say("Move"), unit.called, detail, rows=rows, notes=(warning,), marks=tuple(marks), picks=picks)

    command = act(do="move", unit=unit.id, square=str(way[-1]))
    attacks = [survey.threats[square] for square in way]
    notes = []
    if on_the_way := sum(attacks[:-1]):
        notes.append(Chip(say("Perimeter attacks on the way: {count}", count=on_the_way), "bad"))
    if attacks[-1]:
        notes.append(Chip(say("Perimeter attacks with your next action: {count}", count=attacks[-1]), "hate"))
    return Card(
        say("Move to {square}", square=str(way[-1])),
        unit.called,
        rows=(
            Row(say("Distance"), say("{feet} ft", feet=len(way) * FEET)),
            Row(say("Actions spent"), movement.actions_for(unit, len(way)), strong=True),
        ),
        notes=tuple(notes),
        buttons=(confirm(say("Move there"), command, movement.mover_objections(state, unit, len(way))),),
        marks=tuple(marks),
    )


def guard_card(state: State, viewer: Viewer, draft: GuardDraft) -> Card:
    unit = own(state, viewer, draft.unit)
    starts, points = unit.gear.shield_starts, unit.gear.shield_points
    if unit.gear.shield is None:
        return Card(say("Move shield"), unit.called, say("{unit} has no shield points.", unit=unit.called))
    first = draft.first if draft.first is not None and draft.first in starts else min(unit.gear.shield[0], starts[-1])
    command = act(do="guard", unit=unit.id, first=first)
    return Card(
        say("Move shield"),
        unit.called,
        figure=figure(state.chart, unit.gear.guarding_from(first)),
        fields=(
            Field(
                "first",
                say("Numbers covered"),
                str(first),
                tuple((str(n), span(n, n + points - 1)) for n in reversed(starts)),
            ),
        ),
        buttons=(confirm(say("Guard these"), command, actions.guard_objections(state, unit)),),
        draft=act(open="guard", unit=unit.id),
    )


def use_card(state: State, viewer: Viewer, draft: ForUnit) -> Card:
    unit = own(state, viewer, draft.unit)
    costs = tuple((str(cost), cost) for cost in range(1, max(1, unit.turn.actions + unit.turn.non_attack) + 1))
    return Card(
        say("Other action"),
        unit.called,
        say("Anything that takes about a second is one action. The GM rules on what it does."),
        fields=(Field("action", say("What do you do?")), Field("actions", say("Actions spent"), "1", costs)),
        buttons=(
            confirm(say("Do it"), act(do="use", unit=unit.id), turns.action_objections(state, unit), submits=True),
        ),
    )


def react_card(state: State, viewer: Viewer, draft: ForUnit) -> Card:
    unit = own(state, viewer, draft.unit)
    return Card(
        say("Reaction speed"),
        unit.called,
        say("In time on {least} or more.", least=responses.IN_TIME),
        fields=(Field("bonus", say("Other modifiers"), 0),),
        rows=tuple(modifier_rows(responses.speed_modifiers(unit))),
        buttons=(Button(say("Roll the d20"), act(do="react", unit=unit.id), primary=True, submits=True),),
    )


def check_card(state: State, viewer: Viewer, draft: ForUnit) -> Card:
    unit = own(state, viewer, draft.unit)
    return Card(
        say("Percentile check"),
        unit.called,
        say("Each point of INT modifier adds or takes 5%."),
        fields=(Field("chance", say("Chance, in percent"), 50),),
        buttons=(Button(say("Roll the d100"), act(do="check", unit=unit.id), primary=True, submits=True),),
    )


def switch_card(state: State, viewer: Viewer, _: NoFields) -> Card:
    ready: list[Unit] = [unit for unit in turns.may_act(state) if viewer.controls(unit.id)]
    picks = tuple(Pick(unit.id, act(do="select", unit=unit.id)) for unit in ready)
    buttons = (Button(say("Switch"), act(do="select"), primary=True, submits=True),) if ready else ()
    fields = (Field("unit", say("Unit"), ready[0].id, tuple((unit.id, unit.name) for unit in ready)),) if ready else ()
    return Card(
        say("Switch unit"),
        detail=say("Click a unit on the map or in the list."),
        fields=fields,
        buttons=buttons,
        picks=picks,
    )
