"""The card with which an action is aimed, and its consequences shown, before it is confirmed."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, TypeAlias

from engine.board import DIRECTIONS, Square, wide
from engine.core.ruleset import Query
from engine.core.words import Wording, say, series, term
from engine.rulesets.log_horizon.model.actions import Action, Blow
from engine.rulesets.log_horizon.model.conditions import Has
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.wording import lines
from engine.rulesets.log_horizon.rules.queries import checks
from engine.rulesets.log_horizon.rules.queries.approaches import Approach, guarded_squares
from engine.rulesets.log_horizon.rules.queries.declaration import company, declared_move
from engine.rulesets.log_horizon.rules.queries.fate import fate_of
from engine.rulesets.log_horizon.rules.queries.figures import has
from engine.rulesets.log_horizon.rules.queries.knowledge import named
from engine.rulesets.log_horizon.rules.queries.options import harms
from engine.rulesets.log_horizon.rules.queries.scope import target_of
from engine.rulesets.log_horizon.rules.queries.targeting import ANYWHERE, Aim, aims_at_the_ground
from engine.rulesets.log_horizon.rules.queries.usable import basic_actions
from engine.rulesets.log_horizon.views.adjustments import with_form
from engine.rulesets.log_horizon.views.table import approaches
from engine.rulesets.log_horizon.views.table import toggles as choices
from engine.rulesets.log_horizon.views.table.approaches import Closing
from engine.rulesets.log_horizon.views.table.courses import course_marks, course_notes
from engine.rulesets.log_horizon.views.table.drafts import Draft, toggled
from engine.rulesets.log_horizon.views.table.forecasts import hate_forecast
from engine.rulesets.log_horizon.views.table.manual import reminder_notes, skill_notes
from engine.rulesets.log_horizon.views.table.odds import Odds, odds
from engine.rulesets.log_horizon.views.table.outfits import outfit_rows
from engine.rulesets.log_horizon.views.table.report import lower_defense
from engine.ui.buttons import Act, Button, Chip, Toggle
from engine.ui.cards import Card, Mark, Pick

_LISTED_TARGETS = 12
_LIT_RANGE = 20
_Targets: TypeAlias = tuple[list[Toggle], list[Pick], list[Mark]]


def _wanted(aim: Aim, blow: Blow) -> bool:
    """Whether the action is likely to be meant for it."""
    if blow.prop or aim.state.units[blow.target].down:
        return not aim.action.skill.is_attack and not aim.target.is_area
    return aim.is_opponent(blow) == (harms(aim.action.skill) or aim.action.skill.check.rolled)


def _likelihood(aim: Aim, blow: Blow) -> Literal["", "unlikely"]:
    return "" if blow.prop or _wanted(aim, blow) else "unlikely"


def _area(draft: Draft, aim: Aim) -> frozenset[Square] | None:
    if not aim.target.is_area:
        return None
    return frozenset(aim.area(*aim.centre(draft.orders, [aim.find(name) for name in draft.orders.targets or ()])))


def _with_likely_targets(draft: Draft, aim: Aim) -> Draft:
    """A lone possible target is chosen already, and so are the likely ones in an area."""
    if draft.orders.targets is not None or aim.target.kind == "Self" or not aim.target.pick:
        return draft
    area = _area(draft, aim)
    likely = [blow.written for blow in aim.candidates(area) if aim.knows(blow) and _wanted(aim, blow)]
    if area or len(likely) == 1:
        return replace(draft, orders=draft.orders.model_copy(update={"targets": tuple(likely)}))
    return draft


def _pick_act(draft: Draft, aim: Aim, blow: Blow, area: frozenset[Square] | None) -> Act | None:
    chosen, name = draft.orders.targets or (), blow.written
    if area is None:
        picked = [name] if aim.size == 1 else toggled(chosen, name)[-aim.size :]
        return draft.changed(targets=picked)
    squares = aim.squares_of(blow)
    if aim.target.pick and not area.isdisjoint(squares):
        square, direction = aim.centre(draft.orders, [aim.find(other) for other in chosen])
        return draft.changed(targets=toggled(chosen, name), square=square and str(square), direction=direction)
    return _square_act(draft, aim, squares[0]) if squares else None


def _square_act(draft: Draft, aim: Aim, square: Square) -> Act | None:
    if aim.target.kind != "Line":
        return draft.changed(square=str(square), targets=None)
    direction = aim.origin.direction_to(square)
    return draft.changed(direction=direction, square=None, targets=None) if direction else None


def _marks(draft: Draft, aim: Aim, area: frozenset[Square] | None) -> Iterator[Mark]:
    if aim.target.kind == "Line":
        in_range = [square for direction in DIRECTIONS for square in aim.area(None, direction)[1:]]
    else:
        lit = min(_LIT_RANGE, aim.range + aim.approach) if area is not None or aim.range < ANYWHERE else 0
        in_range = [square for square in wide(aim.state.board, aim.origin, lit) if aim.sees(square)]
    for square in dict.fromkeys((*in_range, *sorted(area or ()))):
        aimable = area is not None and square in in_range
        aiming = _square_act(draft, aim, square) if aimable else None
        yield Mark(str(square), "area" if square in (area or ()) else "range", aiming)


def _odds_words(found: Odds) -> Wording:
    chance = f"{float(found.chance):.1%}".replace(".0%", "%")
    if not found.expected:
        return chance
    return say("{chance} · avg {hp} HP", chance=chance, hp=f"{float(found.expected):.1f}")


def _aside(draft: Draft, aim: Aim, action: Action, blow: Blow) -> Wording:
    """The GM sees the odds. A player sees only what the party knows."""
    state, skill = draft.state, action.skill
    if draft.viewer.gm and (skill.is_attack or skill.check.rolled):
        alone = action if blow in action.blows else replace(action, blows=(blow,))
        found = odds(state, alone, alone.blows.index(blow))
        return _odds_words(found) if found else ""
    if blow.prop or not skill.is_attack:
        return ""
    unit = state.units[blow.target]
    if not aim.is_opponent(blow):
        return say("ally")
    if not (has(state, unit, "Identified") or unit.shown):
        return say("not identified")
    known = {"physical": say("lower Physical Defense"), "magic": say("lower Magic Defense")}
    return known.get(lower_defense(state, unit)) or say("equal defences")


def _targets(draft: Draft, aim: Aim, action: Action, closing: Closing) -> _Targets:
    area, state = _area(draft, aim), draft.state
    legal = [blow for blow in aim.candidates(area) if aim.knows(blow)]
    chosen = [blow for blow in action.blows if aim.knows(blow)]
    known = [blow for blow in aim.everything() if aim.knows(blow) and not blow.prop]
    # A click on a unit outside an area moves the area there.
    reach = aim.size if aim.target.kind == "Line" else aim.range
    near = (blow for blow in known if area is not None and aim.origin.distance(aim.squares_of(blow)[0]) <= reach)
    far = [blow for blow in known if blow not in legal and _wanted(aim, blow) and closing.reaches(blow)]
    clickable = (*legal, *chosen, *far, *(known if draft.anyone else near))
    acts = {blow: made for blow in clickable if (made := _pick_act(draft, aim, blow, area))}
    if aim.target.kind == "Line":
        # Its direction will follow from where its user comes to stand.
        acts |= {blow: draft.changed(targets=[blow.written], direction=None, square=None) for blow in far}
    picks = [
        Pick(blow.target, made, blow in chosen, blow.prop, "far" if blow in far else _likelihood(aim, blow))
        for blow, made in acts.items()
    ]
    listed = list(dict.fromkeys((*legal, *chosen)))
    if area is None and not any(_wanted(aim, blow) for blow in legal):
        listed = list(dict.fromkeys((*far, *listed)))
    listed.sort(key=lambda blow: not _wanted(aim, blow))
    if draft.anyone:
        listed = list(dict.fromkeys((*listed, *known)))
    elif area is None and aim.action.skill.is_attack:
        listed = [blow for blow in listed if blow in chosen or blow.prop or _wanted(aim, blow)]
    toggles = [
        Toggle(
            named(target_of(state, blow)),
            blow in chosen,
            acts[blow],
            say("after a move") if blow in far and blow not in chosen else _aside(draft, aim, action, blow),
            unit="" if blow.prop else blow.target,
        )
        for blow in listed[: max(_LISTED_TARGETS, len(chosen))]
        if blow in acts
    ]
    leaves = aim.action.skill.only.leaves()
    if area and (aim.passed or any(isinstance(leaf, Has) and "passed" in leaf.keys for leaf in leaves)):
        # Its area only stands for the way that its user came, so lighting all of it would mislead.
        area = frozenset(square for blow in legal for square in aim.squares_of(blow))
    return toggles, picks, list(_marks(draft, aim, area))


def _lined_up(draft: Draft, aim: Aim, there: Draft) -> Draft:
    """A line that was aimed at one target takes in the other likely ones that it will pass after the move."""
    if aim.target.kind != "Line" or draft.orders.direction:
        return draft
    moved = there.aim()
    _, direction = moved.centre(draft.orders, [moved.find(name) for name in draft.orders.targets or ()])
    turned = replace(there, orders=draft.orders.model_copy(update={"direction": direction, "targets": None}))
    return replace(draft, orders=_with_likely_targets(turned, moved).orders)


def _line_targets(draft: Draft, there: Draft, action: Action, picks: list[Pick]) -> _Targets:
    """Those on the line are judged from where its user will stand, and the others from here."""
    there, aim = replace(there, orders=draft.orders), there.aim()
    toggles, moved, marks = _targets(there, aim, action, Closing(there, aim, []))
    chosen = [pick for pick in moved if pick.chosen]
    others = [pick for pick in picks if all(pick.id != one.id for one in chosen)]
    return toggles, [*chosen, *others], [replace(mark, act=None) for mark in marks]


def _move_marks(draft: Draft, aim: Aim, usable: bool) -> list[Mark]:
    """A click on a square is the move. Beyond a Run lie the squares that a Dash would reach."""
    course = declared_move(aim.scope, aim)
    assert course
    going = draft.confirmed if usable else draft.changed
    marks = course_marks(course, lambda square: going(square=square))
    if draft.usable is basic_actions()["run"] and usable and not draft.prompt:
        dash = replace(draft, usable=basic_actions()["dash"])
        if not dash.declared(square=None, path=None)[1]:
            near = {mark.square for mark in marks}
            marks += (
                replace(mark, kind="far") for mark in _move_marks(dash, dash.aim(), True) if mark.square not in near
            )
    shifts = _shifts(draft) if usable else {}
    # A Run keeps the Minor, so a Shift is worth asking about only where the Run could be Hindered.
    watched = _watched(draft)
    # These lie over the Run's own marks.
    return marks + [
        replace(mark, kind="safe", act=draft.changed(square=mark.square) if watched else mark.act)
        for mark in marks
        if mark.square in shifts
    ]


def _watched(draft: Draft) -> bool:
    return draft.unit.at in guarded_squares(draft.state, draft.knowledge, draft.unit)


def _shifts(draft: Draft) -> dict[str, Act]:
    """While a Run is aimed: the squares that a Shift would reach too, and the commands for that."""
    if draft.usable is not basic_actions()["run"] or draft.prompt:
        return {}
    shift = replace(draft, usable=basic_actions()["shift"])
    if shift.declared(square=None, path=None)[1] or not (course := declared_move((own := shift.aim()).scope, own)):
        return {}
    return {str(square): shift.confirmed(square=str(square)) for square in course.ends(course.reachable())}


def _move_buttons(draft: Draft, action: Action, reason: Wording | None) -> list[Button]:
    if not action.path:
        return [Button(say("Stay here"), draft.confirmed(), why_not=reason)]
    square = str(action.path[-1])
    if not (_watched(draft) and (shift := _shifts(draft).get(square))):
        return [Button(say("Move to {square}", square=square), draft.confirmed(), why_not=reason, primary=True)]
    return [
        Button(basic_actions()["shift"].name, shift, say("Safe, and takes the Minor"), primary=True),
        Button(draft.usable.name, draft.confirmed(), say("May be Hindered"), why_not=reason),
    ]


def _buttons(draft: Draft, aim: Aim, action: Action, reason: Wording | None, way: Approach | None) -> list[Button]:
    skill = action.skill
    unaimed = not any(map(aim.knows, action.blows)) and aim.target.kind != "Self" and action.id != "detect_unusual"
    if declared_move(aim.scope, aim):
        return _move_buttons(draft, action, reason)
    if unaimed and (aim.target.pick or reason) and not (action.area and aims_at_the_ground(skill)):
        # With no target the costs are still paid, which is a way to raise Hate.
        pointless = skill.is_attack and not (action.hate_costs or reason)
        label = say("Use") if reason else say("Use with no target")
        return [] if pointless else [Button(label, draft.confirmed(targets=[]), why_not=reason)]
    rolls = skill.check.rolled
    pool = str(checks.pool(draft.state, action, checks.OWN).amount) if rolls else ""
    verb = say("Attack") if skill.is_attack else say("Roll") if rolls else say("Use")
    words, first = (approaches.label(way, skill.is_attack), approaches.ordered(way)) if way else (verb, {})
    buttons = [Button(words, draft.confirmed(**first), pool, why_not=reason, primary=True)]
    spare = fate_of(draft.state, draft.unit) - dict(action.fate_costs).get(draft.unit.id, 0)
    spare = 0 if draft.option and draft.option.user else spare
    for dice in range(1, min(2, spare) + 1) if rolls and not (reason or action.quiet) else ():
        buttons.append(Button(f"+{dice}D", draft.confirmed(fate_dice=dice, **first), say("{count} Fate", count=dice)))
    return buttons


def aim_card(state: State, query: Query) -> Card:
    draft = Draft.asked(state, query)
    state, aim = draft.state, draft.aim()
    draft = _with_likely_targets(draft, aim)
    closing = Closing.of(draft, aim)
    ways = closing.fitting()
    way = ways[draft.stand] if draft.stand in ways else next(iter(ways.values()), None)
    # With a move first, the card tells of the action as it will be made from there.
    there = closing.after(way) if way else draft
    draft = _lined_up(draft, aim, there) if way else draft
    action, faults = replace(there, orders=draft.orders).declared()
    forecast = hate_forecast(state, *(companion for companion, _ in company(state, action)), action)
    # The dice and the odds on the card count what the ticked Action skills will add.
    action = replace(action, boosts=aim.action.boosts)
    reason = faults[0].reason if faults else None
    toggles: list[Toggle] = []
    picks: list[Pick] = []
    marks: list[Mark] = []
    footer: list[Toggle] = []
    struck = [state.units[blow.target] for blow in action.blows if aim.knows(blow) and not blow.prop]
    told = skill_notes(state, draft.unit, action.skill, action.rank)
    for companion, _ in company(state, action):
        told += skill_notes(state, draft.unit, companion.skill, companion.rank, term(companion.skill.name))
    told += reminder_notes(state, action, struck, draft.viewer.gm)
    # What must be done by hand comes first, since a long text may push the rest out of view.
    told.sort(key=lambda note: not note.glyph)
    notes: list[Chip] = []
    if course := declared_move(aim.scope, aim):
        notes += course_notes(course)
        marks = _move_marks(draft, aim, not draft.declared(square=None, path=None)[1])
        notes += [Chip(say("Choose a square."), "mine")] * bool(marks)
        notes += [Chip(say("The outer squares take a Dash."))] * any(mark.kind == "far" for mark in marks)
        notes += [Chip(say("A Shift reaches the brightest squares."))] * any(mark.kind == "safe" for mark in marks)
    elif aim.target.kind != "Self" and action.id != "detect_unusual":
        toggles, picks, marks = _targets(closing.draft, aim, action, closing)
        if way and aim.target.kind == "Line":
            toggles, picks, marks = _line_targets(draft, there, action, picks)
        if way:
            marks = [*(mark for mark in marks if mark.kind == "area"), *closing.marks(way, ways)]
            notes += approaches.notes(way, len(ways))
        if not aim.target.is_area and (draft.viewer.gm or not toggles or draft.anyone):
            footer = [Toggle(say("List illegal targets too"), draft.anyone, draft.changed(anyone=not draft.anyone))]
        if not action.blows and not aim.target.is_area:
            notes.append(Chip(say("Choose a target") if toggles else say("Nobody is in range."), "mine"))
    skill, place = action.skill, action.square if aim.target.is_area and not aim.marked else None
    reach = None if aim.target.kind == "Self" else lines.reach(skill.range)
    card = Card(
        say("{action} at {square}", action=draft.usable.name, square=str(place)) if place else draft.usable.name,
        draft.unit.name,
        series(term(skill.timing), lines.target(aim.target), reach, separator=" · "),
        figure=forecast.in_the_table if forecast.changes else None,
        toggles=(*toggles, *choices.toggles(draft, aim, action)),
        rows=() if reason else tuple(outfit_rows(state, draft.unit, action)),
        notes=(forecast.note(draft.unit), *notes, *told) if forecast.changes else (*notes, *told),
        buttons=tuple(_buttons(draft, aim, action, reason, way)),
        footer=tuple(footer),
        marks=tuple(marks),
        picks=tuple(picks),
    )
    return _adjustable(draft, card)


def _adjustable(draft: Draft, card: Card) -> Card:
    if not (names := draft.adjustable):
        return card
    skill = draft.usable.skill
    about = draft.state.actions[-1].skill if draft.prompt and draft.state.actions and not skill.check.rolled else skill
    folding = draft.changed(adjust=None, adjusting=not draft.form.unfolded)
    shape = str(draft.form.typed.get("target", ""))
    return with_form(card, draft.form, names, about, folding, draft.changed(adjust=None, shape=shape))
