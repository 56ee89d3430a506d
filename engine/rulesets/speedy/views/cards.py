"""The cards for Hero Points, the Nerd Bonus, wounds and surgery."""

from itertools import chain

from engine.core.errors import Refusal
from engine.core.reading import Count, Document, Id, read
from engine.core.ruleset import Query
from engine.core.words import Wording, say, series
from engine.rulesets.boardless.choices import why_not
from engine.rulesets.boardless.commands import OneUnit
from engine.rulesets.boardless.notation import signed
from engine.rulesets.boardless.roster import controlled, find
from engine.rulesets.speedy.model import health
from engine.rulesets.speedy.model.body import LEVELS, PARTS, TRUNK, PartName, trauma
from engine.rulesets.speedy.model.state import State
from engine.rulesets.speedy.rules import figures, hero_points, surgery
from engine.rulesets.speedy.rules.hero_points import Change, Use
from engine.rulesets.speedy.views.action_bar import heroes
from engine.rulesets.speedy.views.fighters import body, effects
from engine.ui.buttons import Button, act
from engine.ui.cards import Card, Field, Row
from engine.ui.panels import Part


class _Spending(Document):
    unit: Id | None = None
    roll: Count = 0
    die: Count = 1


class _Wounding(Document):
    unit: Id
    part: PartName | None = None
    damage: Count = 0


class _Operating(Document):
    unit: Id | None = None
    patient: Id
    part: PartName


def hero_point(state: State, query: Query) -> Card:
    draft, moment, mine = read(_Spending, query.draft), state.moment, heroes(state, query.viewer)
    if moment is None or not mine:
        return Card(say("Hero Point"), detail=say("No die has just been thrown.") if mine else "")
    unit = controlled(state.units, draft.unit, query.viewer) if draft.unit else mine[0]
    rolls = dict(enumerate(moment.rolls, 1))
    own = next((number for number, roll in rolls.items() if roll.who == unit.label and not roll.spent), 1)
    number = draft.roll if draft.roll in rolls else own
    roll = rolls[number]
    die = draft.die if 1 <= draft.die <= len(roll.faces) else 1

    def button(label: Wording, use: Use) -> Button:
        change = Change(use, number, die)
        blocked = why_not(chain(hero_points.objections(state, unit), hero_points.change_objections(moment, change)))
        does = act(do="hero_point", unit=unit.id, moment=moment.id, **change._asdict())
        return Button(label, does, why_not=blocked, primary=use == "reroll")

    gm = query.viewer.gm
    listed = tuple(
        (str(key), series(hero_points.roller(one), one.label, " ".join(map(str, one.shown_faces(gm))), separator=" · "))
        for key, one in rolls.items()
    )
    faces = tuple((str(place), face) for place, face in enumerate(roll.shown_faces(gm), 1))
    fields = (
        Field("unit", say("Whose point"), unit.id, tuple((one.id, one.name) for one in mine))
        if len(mine) > 1
        else None,
        Field("roll", say("Which roll"), str(number), listed),
        Field("die", say("Die"), str(die), faces) if len(faces) > 1 else None,
    )
    shifts = (button("+8", "raise"), button("−8", "lower")) if roll.check else ()
    return Card(
        say("Hero Point"),
        unit.label,
        say("The action is played again with this one change. A reroll stands."),
        fields=tuple(field for field in fields if field),
        buttons=(button(say("Reroll"), "reroll"), *shifts),
        draft=act(open="hero_point"),
    )


def nerd_bonus(state: State, query: Query) -> Card:
    query.viewer.must_be_gm()
    unit = find(state.units, read(OneUnit, query.draft).unit)
    return Card(
        say("Nerd Bonus"),
        unit.label,
        say("For an original idea. The same one never earns it twice."),
        fields=(Field("idea", say("The idea")),),
        rows=tuple(Row(idea, tone="quiet") for idea in state.ideas[-5:]),
        buttons=tuple(
            Button(signed(bonus), act(do="nerd_bonus", unit=unit.id, bonus=bonus), primary=bonus == 1, submits=True)
            for bonus in (1, 2)
        ),
    )


def wound(state: State, query: Query) -> Card:
    query.viewer.must_be_gm()
    draft = read(_Wounding, query.draft)
    unit = find(state.units, draft.unit)
    part, most = draft.part if draft.part and draft.part in unit.parts else "", health.max_hp(unit)
    thresholds = most // 5 + 1, -(-most // 3), -(-2 * most // 3)
    rows = [Row(name, f"≥ {least}", "quiet") for name, least in zip(LEVELS.values(), thresholds, strict=True)]
    if part and (level := trauma(unit.injuries.get(part), draft.damage, most)):
        deep = level == "severed" and part in TRUNK
        rows.append(Row(PARTS[part], say("Half as much again") if deep else LEVELS[level], "bad", True))
    limbs = body(unit, lambda other: act(open="wound", unit=unit.id, part=other, damage=draft.damage), part)
    parts = (("", say("Anywhere")), *((one, PARTS[one]) for one in unit.parts))
    return Card(
        say("Wound"),
        unit.label,
        figure=Part("body", limbs),
        fields=(Field("part", say("Part"), part, parts), Field("damage", say("Damage"), draft.damage)),
        rows=tuple(rows),
        buttons=(Button(say("Wound"), act(do="wound", unit=unit.id), primary=True, submits=True),),
        draft=act(open="wound", unit=unit.id),
    )


def operation(state: State, query: Query) -> Card:
    draft, viewer, unlisted = read(_Operating, query.draft), query.viewer, state.rules.unlisted_penalty
    patient = find(state.units, draft.patient)
    if patient.secret:
        viewer.must_control(patient.id)
    hands = [unit for unit in state.side(patient.side) if viewer.controls(unit.id)]
    hands.sort(key=lambda unit: (health.is_down(unit), -figures.total(unit, "heal", unlisted)))
    if not hands:
        raise Refusal("no_surgeon", say("You need a character to operate with."))
    surgeon = controlled(state.units, draft.unit, viewer) if draft.unit else hands[0]
    blocked = why_not(surgery.objections(state, surgeon, patient, draft.part))
    title = say("Surgery: {part}", part=PARTS[draft.part])
    if draft.part not in surgery.operable(patient):
        return Card(title, patient.label, blocked or "")
    damage, difficulty = surgery.cost(patient, draft.part)
    left = health.hp(patient)
    injury = {"patient": patient.id, "part": draft.part}
    return Card(
        title,
        patient.label,
        effects(patient, draft.part),
        fields=(Field("unit", say("Surgeon"), surgeon.id, tuple((one.id, one.name) for one in hands)),),
        rows=(
            Row(say("HP"), f"{left} → {left - damage}", "bad" if left <= damage else ""),
            Row(say("Heal DC {dc}", dc=difficulty), f"d20{signed(figures.total(surgeon, 'heal', unlisted))}"),
            Row(say("Failure"), say("2 Con damage"), "quiet"),
        ),
        buttons=(Button(say("Operate"), act(do="surgery", unit=surgeon.id, **injury), why_not=blocked, primary=True),),
        draft=act(open="surgery", **injury),
    )
