"""The card on which an action is declared, with what the viewer can foresee of it."""

from collections.abc import Iterator
from dataclasses import replace

from engine.core.knowledge import Knowledge
from engine.core.reading import read
from engine.core.ruleset import Query
from engine.core.words import Wording, say, series
from engine.rulesets.boardless.choices import why_not
from engine.rulesets.boardless.notation import signed
from engine.rulesets.boardless.roster import controlled
from engine.rulesets.speedy.commands.fight import Declaration, plan_of
from engine.rulesets.speedy.model import health
from engine.rulesets.speedy.model.body import CALLED_SHOT, PARTS, REGION_OF
from engine.rulesets.speedy.model.state import State
from engine.rulesets.speedy.model.units import MANOEUVRES, Plan, Unit
from engine.rulesets.speedy.rules import figures, secrets
from engine.rulesets.speedy.rules.combat import declarations, resolution, strikes
from engine.rulesets.speedy.rules.combat.declarations import AIMED
from engine.rulesets.speedy.rules.play import Check
from engine.rulesets.speedy.views.fighters import body
from engine.ui.buttons import Act, Button, Chip, Toggle, act
from engine.ui.cards import Card, Field, Pick, Row
from engine.ui.panels import Part

_LEVELS: tuple[tuple[str, Wording], ...] = (("", say("Not a spell")), *((str(level), level) for level in range(10)))


def card(state: State, query: Query) -> Card:
    draft = read(Declaration, query.draft)
    unit = controlled(state.units, draft.unit, query.viewer)
    valid = declarations.targets(state, unit, Plan(draft.action))
    likely = [other for other in valid if (other.side == unit.side) == (draft.action == "first_aid")] or valid
    if not draft.targets and len(likely) == 1 and draft.action in AIMED:
        draft = draft.model_copy(update={"targets": (likely[0].id,)})
    plan = plan_of(state, unit, draft)
    target = state.units.get(plan.target)
    if plan.part and not (target and plan.part in target.parts):
        draft, plan = draft.model_copy(update={"part": ""}), replace(plan, part="")
    chosen = draft.model_dump(exclude_defaults=True)

    def again(**changes: object) -> Act:
        return act(open="declare", **chosen | changes)

    def aim_at(other: Unit) -> Act:
        return again(targets=[] if other is target else [other.id])

    def call(part: str) -> Act:
        return again(part="" if part == plan.part else part)

    fields = tuple(_fields(state, unit, draft, plan, target))
    kept = {name: value for name, value in chosen.items() if all(name != field.name for field in fields)}
    blocked = why_not(declarations.objections(state, unit, plan))
    label = say("Declare") if state.speedy else say("Roll")
    return Card(
        declarations.deed(plan),
        unit.label,
        figure=Part("body", body(target, call, plan.part)) if target and target.parts and plan.attack else None,
        toggles=tuple(
            Toggle(other.label, other is target, aim_at(other), _doing(other), unit=other.id) for other in likely
        ),
        fields=fields,
        rows=tuple(_forecast(state, secrets.knowledge(state, query.viewer), unit, plan, target)),
        notes=tuple(_warnings(state, unit, plan)),
        buttons=(Button(label, act(do="declare", **kept), why_not=blocked, primary=True, submits=True),),
        picks=tuple(Pick(other.id, aim_at(other), other is target) for other in valid),
        draft=act(open="declare", **kept),
    )


def _doing(unit: Unit) -> Wording:
    return declarations.deed(unit.plan) if unit.plan and unit.plan.outcome == "pending" else ""


def _fields(state: State, unit: Unit, draft: Declaration, plan: Plan, target: Unit | None) -> Iterator[Field]:
    if plan.attack and target and target.parts:
        parts = (
            (part, series(PARTS[part], signed(CALLED_SHOT[REGION_OF[part]]), separator=" ")) for part in target.parts
        )
        yield Field("part", say("Called shot"), plan.part, (("", say("Anywhere")), *parts))
    if plan.action == "melee" and plan.spell_level is None:
        yield Field("manoeuvre", say("Manoeuvre"), plan.manoeuvre, (("", say("None")), *MANOEUVRES.items()))
    if plan.attack and plan.spell_level is None and not state.speedy and unit.bab > 5:
        yield Field("full", say("Full attack"), plan.full)
    if plan.action == "other":
        yield Field(
            "spell_level", say("Spell level"), "" if plan.spell_level is None else str(plan.spell_level), _LEVELS
        )
        yield Field("full", say("Full action"), plan.full)
        if plan.spell_level is None and state.speedy:
            yield Field("provokes", say("Leaves an opening"), draft.provokes)
    if plan.spell_level is not None and (unit.place.front or not state.speedy):
        dc = 15 + 2 * plan.spell_level
        yield Field("defensively", say("Cast defensively (DC {dc})", dc=dc), plan.defensively)
    yield Field("note", say("Describe it"), plan.note)


def _odds(bonus: int, difficulty: int, naturals: bool) -> Wording:
    return f"{5 * sum(Check(face, face + bonus, naturals).meets(difficulty) for face in range(1, 21))}%"


def _forecast(state: State, knowledge: Knowledge, unit: Unit, plan: Plan, target: Unit | None) -> Iterator[Row]:
    unlisted = state.rules.unlisted_penalty
    if plan.action == "backpedal":
        yield Row(say("Speed"), health.speed(unit))
        rivals = series(*(rival.label for rival in resolution.pursuers(state, unit)))
        yield Row(say("Closing in"), rivals if rivals.items else say("Nobody"))
    figure = "cmb" if plan.manoeuvre else plan.attack.kind if plan.attack else "intimidate"
    if not (plan.attack or plan.manoeuvre or plan.action == "intimidate"):
        return
    extra = strikes.circumstances(state, unit, plan, plan.attack) if plan.attack else []
    if target and plan.action == "intimidate" and knowledge.reads(target.id):
        extra.append(resolution.stature(unit, target))
    parts = [*figures.modifiers(unit, figure, unlisted), *extra, (say("Nerd Bonus"), unit.nerd_bonus)]
    yield from (Row(name, signed(amount), "bad" if amount < 0 else "quiet") for name, amount in parts if amount)
    bonus = figures.base(unit, figure) + sum(amount for _, amount in parts)
    yield Row(say("Roll"), f"d20{signed(bonus)}", strong=True)
    if target is None or not knowledge.reads(target.id):
        return
    if plan.attack:
        difficulty = strikes.armour_class(state, target, plan.attack, plan.part)
    else:
        difficulty = (
            figures.total(target, "cmd", unlisted) if plan.manoeuvre else resolution.intimidate_dc(unit, target)
        )
    yield Row(say("Chance to reach {number}", number=difficulty), _odds(bonus, difficulty, figure != "intimidate"))


def _warnings(state: State, unit: Unit, plan: Plan) -> Iterator[Chip]:
    if not state.speedy:
        return
    if plan.action == "melee" and not unit.place.front:
        yield Chip(say("Moves to the Front Line"), "hate")
    if plan.provokes and (unit.place.front or resolution.pursuers(state, unit)):
        yield Chip(say("An opponent on the Front Line may switch to melee"), "bad")
    if plan.full:
        yield Chip(say("Takes two speedy rounds"), "hate")
