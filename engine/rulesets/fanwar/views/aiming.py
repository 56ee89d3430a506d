"""The card for aiming an attack: its target, how it is made, and every modifier before the roll."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from engine.board import Square, in_sight
from engine.core.errors import Refusal
from engine.core.knowledge import Knowledge
from engine.core.reading import Json
from engine.core.viewer import Viewer
from engine.core.words import Wording, say, series
from engine.rulesets.fanwar.content.shipped import worded
from engine.rulesets.fanwar.model.orders import AttackOrder
from engine.rulesets.fanwar.model.state import State
from engine.rulesets.fanwar.model.units import Unit
from engine.rulesets.fanwar.rules import hands, movement, targeting
from engine.rulesets.fanwar.rules.advantages import Modifier, signed
from engine.rulesets.fanwar.rules.approaches import Closing, arrived
from engine.rulesets.fanwar.rules.distance import FEET, spaces
from engine.rulesets.fanwar.rules.sight import knowledge_of, own, seen_board, seen_units
from engine.rulesets.fanwar.rules.to_hit import chance_to_hit
from engine.rulesets.fanwar.views.body import figure
from engine.rulesets.fanwar.views.buttons import confirm
from engine.ui.buttons import Act, Chip, Toggle, act
from engine.ui.cards import Card, Field, Mark, Pick, Row

# Missiles are at no penalty within this many spaces.
_CLOSE_RANGE = 6
_MOST_ARROWS_LISTED = 5


class AimDraft(AttackOrder):
    # Whether the seldom-used choices are unfolded.
    more: bool = False


def modifier_rows(modifiers: Iterable[Modifier]) -> list[Row]:
    return [Row(label, signed(value), "good" if value > 0 else "bad") for label, value in modifiers]


def percent(chance: Fraction) -> str:
    return f"{round(chance * 100)}%"


@dataclass(frozen=True, slots=True)
class _Aim:
    state: State
    viewer: Viewer
    knowledge: Knowledge
    unit: Unit
    draft: AimDraft

    @property
    def chosen(self) -> Json:
        return self.draft.model_dump(mode="json", exclude_unset=True)

    def reopened(self, **changes: object) -> Act:
        return act(open="attack", **self.chosen | changes)

    def toggle(self, name: str, label: Wording, aside: Wording = "") -> Toggle:
        checked = getattr(self.draft, name)
        return Toggle(label, checked, self.reopened(**{name: not checked}), aside)

    def objections(self, target: Unit) -> Iterator[Refusal]:
        return targeting.target_objections(self.state, self.knowledge, self.unit, target, self.draft)


def attack_card(state: State, viewer: Viewer, draft: AimDraft) -> Card:
    unit = own(state, viewer, draft.unit)
    if draft.sure:
        viewer.must_be_gm()
    knowledge = knowledge_of(state, viewer)
    others = {each.id: each for each in seen_units(state, knowledge).values() if each.id != unit.id}
    alone = draft.model_copy(update={"gang": False})
    legal = list(targeting.targets(state, knowledge, unit, alone))
    standing = [each for each in legal if each.standing]
    target = others.get(draft.targets[0]) if draft.targets else standing[0] if len(standing) == 1 else None
    closing = Closing.of(state, knowledge, unit)
    beyond = (each for each in others.values() if each.side != unit.side and each.standing and each not in legal)
    far = [each for each in beyond if any(closing.paths(each, alone))]
    ways = {path[-1]: path for path in closing.paths(target, alone)} if target in far else {}
    way = ways[draft.after_move] if draft.after_move in ways else next(iter(ways.values()), ())
    if way:
        # The card tells of the attack as it will be made from there.
        state = arrived(state, unit, way)
        unit = state.units[unit.id]
    can_gang = target is not None and targeting.may_promise_gang(state, knowledge, unit, target)
    settled: Json = {"targets": (target.id,), "gang": can_gang and draft.gang} if target else {"targets": ()}
    settled["after_move"] = way[-1] if way else None
    aim = _Aim(state, viewer, knowledge, unit, draft.model_copy(update=settled))

    fields = tuple(_fields(aim, target, others.values()))
    rows, part, button = [], None, None
    if target is not None:
        plan = targeting.plan(state, knowledge, unit, target, aim.draft)
        net = sum(modifier.value for modifier in plan.modifiers)
        rows = [] if draft.sure else [*modifier_rows(plan.modifiers), _net_row(net)]
        if not draft.sure:
            rows.append(Row(say("Chance to land"), percent(chance_to_hit(state.chart, target.gear, plan.attack, net))))
        part = figure(state.chart, target.gear, plan.attack)
        objections = targeting.objections(state, knowledge, unit, target, aim.draft)
        command = act(do="attack", **aim.chosen | {"more": None})
        label = say("Strike") if draft.sure else say("Roll the d20")
        button = confirm(say("Move to {square} and attack", square=str(way[-1])) if way else label, command, objections)
    hint = say("Choose a target.") if legal or far else say("No enemy can be attacked from here.")
    return Card(
        say("Shoot or throw") if draft.arrows else say("Attack"),
        say("{attacker} against {target}", attacker=unit.called, target=target.called) if target else unit.called,
        "" if target else hint,
        part,
        toggles=tuple(_toggles(aim, can_gang)),
        fields=fields,
        rows=tuple(rows),
        notes=(*_way_notes(closing, way), *_notes(aim)),
        buttons=(button,) if button else (),
        footer=(aim.toggle("more", say("More options")),),
        marks=tuple(_way_marks(aim, closing, way, ways)) if way else _range(aim),
        picks=tuple(
            Pick(
                each.id,
                aim.reopened(targets=[each.id], gang=None, after_move=None),
                each is target,
                kind="far" if each in far else "" if each.standing else "unlikely",
            )
            for each in (*legal, *far)
        ),
        draft=aim.reopened(**dict.fromkeys(field.name for field in fields)),
    )


def _net_row(net: int) -> Row:
    if net > 0:
        return Row(say("Shift the roll up or down"), f"±{net}", strong=True)
    return Row(say("The roll is lowered") if net else say("The roll stands"), signed(net) if net else "", strong=True)


def _toggles(aim: _Aim, can_gang: bool) -> Iterator[Toggle]:
    if can_gang:
        yield aim.toggle("gang", say("An ally attacks it too"), "+1")
    if aim.draft.more:
        yield aim.toggle("unblockable", say("Unblockable"), say("ignores shields"))
        yield aim.toggle("hack", say("Hack"), say("+1, disables a limb"))
        yield aim.toggle("limb", say("Aimed at a limb"), "+1")
        yield aim.toggle("invoke", say("Invoking"), "−1")
        if aim.viewer.gm:
            yield aim.toggle("sure", say("Automatic hit"), say("no roll"))


def _numbers(values: Iterable[int], current: int, sign: bool = False) -> tuple[tuple[str, Wording], ...]:
    return tuple((str(value), signed(value) if sign and value else str(value)) for value in sorted({*values, current}))


def _fields(aim: _Aim, target: Unit | None, others: Iterable[Unit]) -> Iterator[Field]:
    draft, unit = aim.draft, aim.unit
    if target is None or draft.more:
        listed = sorted(others, key=lambda each: (each.side == unit.side, any(aim.objections(each))))
        choices: list[tuple[str, Wording]] = [("", say("Choose a target."))]
        names = [each.name for each in listed]
        # A menu cannot bear a token's number, so namesakes are told apart by their squares.
        choices += (
            (each.id, series(each.name, str(each.at), separator=" · ") if names.count(each.name) > 1 else each.name)
            for each in listed
        )
        yield Field("targets", say("Target"), target.id if target else "", tuple(choices))
    if draft.arrows:
        most = _MOST_ARROWS_LISTED if unit.missiles is None else min(unit.missiles, _MOST_ARROWS_LISTED)
        yield Field(
            "arrows", say("Missiles in this shot"), str(draft.arrows), _numbers(range(1, most + 1), draft.arrows)
        )
    if not draft.more:
        return
    approaches = (
        ("front", say("Face to face")),
        ("behind", say("From behind, +2")),
        ("unaware", say("Unaware of you, +4")),
    )
    yield Field("approach", say("Approach"), draft.approach, approaches)
    convokes = ("0", say("No Convoke")), ("1", say("One-handed, −1")), ("2", say("Two-handed, −2"))
    yield Field("convoke", say("Convoke"), str(draft.convoke), convokes)
    if draft.convoke:
        steady = min(draft.steady, draft.convoke)
        yield Field("steady", say("Extra actions spent"), str(steady), _numbers(range(draft.convoke + 1), steady))
    yield Field("bonus", say("Other modifiers"), str(draft.bonus), _numbers(range(-6, 7), draft.bonus, sign=True))
    holder = hands.holder_for(aim.state, aim.knowledge, unit)
    if cards := [(card.id, worded(card.name)) for card in hands.held(aim.state, holder, "attack") if card.strikes]:
        yield Field("card", say("Red card"), draft.card or "", (("", say("No card")), *cards))


def _notes(aim: _Aim) -> Iterator[Chip]:
    if card := targeting.card_of(aim.state, aim.knowledge, aim.unit, aim.draft):
        yield Chip(
            say("Card: {card}. {text}", card=worded(card.name), text=worded(card.text)), "enemy", glyph="card-play"
        )
    if any(map(aim.knowledge.sees, aim.unit.turn.exposed_to)):
        yield Chip(say("Perimeter attacks on you land at the same moment."), "bad")


def _way_notes(closing: Closing, way: tuple[Square, ...]) -> Iterator[Chip]:
    if not way:
        return
    cost = movement.actions_for(closing.unit, len(way))
    yield Chip(say("A move of {feet} ft first. Actions spent on it: {count}", feet=len(way) * FEET, count=cost), "mine")
    *passing, last = (closing.survey.threats[square] for square in way)
    if any(passing):
        yield Chip(say("Perimeter attacks on the way: {count}", count=sum(passing)), "bad")
    if last:
        yield Chip(say("Perimeter attacks with your next action: {count}", count=last), "hate")


def _way_marks(aim: _Aim, closing: Closing, way: tuple[Square, ...], ends: Iterable[Square]) -> Iterator[Mark]:
    acts = {square: aim.reopened(after_move=str(square)) for square in ends}
    for here, there in pairwise((closing.unit.at, *way)):
        yield Mark(str(there), "path", acts.pop(there, None) if there else None, str(here))
    yield from (Mark(str(square), "reach", made) for square, made in acts.items())


def _range(aim: _Aim) -> tuple[Mark, ...]:
    start, board = aim.unit.at, seen_board(aim.state, aim.knowledge)
    if start is None:
        return ()
    limit = _CLOSE_RANGE if aim.draft.arrows else aim.unit.gear.reach
    offsets = range(-limit, limit + 1)
    around = (Square(start.column + across, start.row + down) for down in offsets for across in offsets)
    near = (square for square in around if board.standable(square) and 0 < spaces(board, start, square) <= limit)
    return tuple(Mark(str(square), "range") for square in near if in_sight(board, start, square))
