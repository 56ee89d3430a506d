"""The GM's cards for what is done by hand: an effect, an amount, a move. A manual text fills them in."""

from dataclasses import replace
from typing import Annotated, TypeVar

from engine.board import wide
from engine.core.errors import Refusal
from engine.core.labels import with_labels
from engine.core.reading import Count, Document, Id, Json, Label, Text, one_of, read
from engine.core.ruleset import Query
from engine.core.words import Wording, say, term
from engine.rulesets.log_horizon.commands.rulings import ByHand, Give
from engine.rulesets.log_horizon.model import cues
from engine.rulesets.log_horizon.model.formulas import RATED, Amount, Formula
from engine.rulesets.log_horizon.model.orders import Names
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.statuses import CONDITIONAL, STAGES, STATUSES
from engine.rulesets.log_horizon.model.vocabulary import ACTION_STATS, ELEMENTS, STATS
from engine.rulesets.log_horizon.model.wording import lines
from engine.rulesets.log_horizon.model.wording.effects import DAMAGE_TYPES, DURATIONS
from engine.rulesets.log_horizon.rules.queries.damage import damage_words
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.rulesets.log_horizon.views.table.chips import EXPLANATIONS
from engine.rulesets.log_horizon.views.table.drafts import toggled
from engine.ui.buttons import Act, Button, Chip, Toggle, act
from engine.ui.cards import Card, Field, Mark, Pick

R = TypeVar("R", bound="_Ruling")
_FARTHEST = 12
_STATUSES = (("", lines.NOTHING), *((name, lines.word(name)) for name in (*STATUSES, *STAGES)))
_STATS = (("", lines.NOTHING), *((name, lines.stat(name)) for name in dict.fromkeys((*ACTION_STATS, *STATS))))
_DURATIONS = (("", say("Until removed")), *(pair for pair in DURATIONS.items() if pair[0] != "action"))
_AMOUNTS = (*((kind, damage_words(kind)) for kind in DAMAGE_TYPES), ("heal", say("Healing")), ("hate", say("Hate")))
_ELEMENTS = (("", lines.NOTHING), *((name, lines.word(name)) for name in ELEMENTS))


class _Ruling(Document):
    units: Names = ()
    # The manual text that it carries out, and whose skill that is. With `suggest` it fills the other fields in.
    name: Label = ""
    text: Text = ""
    giver: Label = ""
    rank: Count = 1
    suggest: bool = False


class _Effect(_Ruling):
    status: Label = ""
    rating: Label = ""
    condition: Label = ""
    modify: Label = ""
    by: Label = ""
    until: Label = ""


class _Amount(_Ruling):
    kind: Annotated[str, one_of(*dict(_AMOUNTS))] = "physical"
    amount: Label = ""
    element: Label = ""


class _Move(_Ruling):
    mover: Id | None = None


def _asked(model: type[R], state: State, query: Query) -> R:
    """A line of the log may name those who have since left."""
    query.viewer.must_be_gm()
    draft = read(model, query.draft)
    units = tuple(unit for unit in draft.units if unit in state.units)
    return draft.model_copy(update={"units": units, "giver": draft.giver if draft.giver in state.units else ""})


def _worked(state: State, draft: _Ruling, formula: Formula | None) -> Amount | None:
    """As it comes out for the giver."""
    giver, target = state.units.get(draft.giver), state.units[draft.units[0]] if draft.units else None
    return Scope(state, giver, target, draft.rank).amount(formula) if formula else None


def _again(dialog: str, draft: _Ruling, *typed: str, **changes: object) -> Act:
    """The same card. `typed` are the fields that the form adds."""
    return act(open=dialog, **draft.model_dump(exclude_defaults=True, exclude={"suggest", *typed}) | changes)


def _with_units(state: State, dialog: str, draft: _Ruling, card: Card) -> Card:
    units = [unit for unit in state.units.values() if unit.present or unit.id in draft.units]
    picks = {
        u.id: Pick(u.id, _again(dialog, draft, units=toggled(draft.units, u.id)), u.id in draft.units) for u in units
    }
    toggles = tuple(Toggle(state.units[unit].named, True, picks[unit].act, unit=unit) for unit in draft.units)
    footer = []
    for side, label in (("party", say("The whole party")), ("enemy", say("Every enemy"))):
        members = [unit.id for unit in units if unit.side == side and not unit.down]
        others, all_in = [unit for unit in draft.units if unit not in members], {*members} <= {*draft.units}
        if members:
            footer.append(Toggle(label, all_in, _again(dialog, draft, units=others if all_in else others + members)))
    notes = (*[Chip(draft.text, "hate", glyph="hand")] * bool(draft.text), *card.notes)
    detail = say("Click tokens, on the map or in the list.")
    return replace(card, detail=detail, toggles=toggles, picks=tuple(picks.values()), footer=tuple(footer), notes=notes)


def _suggested_effect(state: State, draft: _Effect) -> _Effect:
    made, until = cues.suggestion(draft.text), cues.duration(draft.text)
    chips = (one for unit in draft.units for one in state.units[unit].lasting if one.source == draft.name)
    until = until or next((one.until for one in chips), "")
    fields: Json = {"until": until if until in dict(_DURATIONS) else ""}
    if by := _worked(state, draft, made.by):
        fields |= {"modify": made.modify, "by": by.signed}
    if made.status and (rating := _worked(state, draft, made.status.rating)):
        fields |= {"status": made.status.name, "rating": str(rating.flat), "condition": ", ".join(made.status.tags)}
        # A status that just comes needs no chip besides its own.
        fields |= {} if until or by else {"name": ""}
    return draft.model_copy(update=fields)


def effect_card(state: State, query: Query) -> Card:
    draft = _asked(_Effect, state, query)
    draft = _suggested_effect(state, draft) if draft.suggest else draft
    status = draft.status
    fields = [Field("name", say("Name"), draft.name), Field("until", say("Lasts"), draft.until, _DURATIONS)]
    fields.append(Field("modify", say("Modifier"), draft.modify, _STATS))
    fields += [Field("by", say("Amount"), draft.by, example="+2, −1D")] * bool(draft.modify)
    fields.append(Field("status", say("Status"), status, _STATUSES))
    fields += [Field("rating", say("Rating"), draft.rating, example="5")] * (status in RATED)
    fields += [Field("condition", say("Only against the tags"), draft.condition)] * (status in CONDITIONAL)
    written = status + (f" ({draft.condition})" if status in CONDITIONAL and draft.condition else "")
    written += f": {draft.rating}" if status in RATED else ""
    given = {"units": list(draft.units), "name": draft.name, "text": draft.name and draft.text, "status": written}
    given |= {"modify": draft.modify, "by": draft.modify and draft.by, "until": draft.until, "giver": draft.giver}
    command = {name: value for name, value in given.items() if value}
    try:
        fault = read(Give, command).fault()
    except Refusal as refusal:
        labels = {field.name: field.label for field in fields}
        fault = with_labels(refusal.reason, labels)
    card = Card(
        say("Add an effect"),
        fields=tuple(fields),
        notes=(Chip(EXPLANATIONS[status][1]),) if status in EXPLANATIONS else (),
        buttons=(Button(say("Add"), act(do="give", **command), why_not=fault, primary=True),),
        draft=_again("effect", draft, *(field.name for field in fields)),
    )
    return _with_units(state, "effect", draft, card)


def _suggested_amount(state: State, draft: _Amount) -> _Amount:
    made = cues.suggestion(draft.text)
    amount = _worked(state, draft, {"heal": made.heal, "hate": made.hate}.get(draft.kind, made.damage))
    fields = {"amount": str(amount or "")}
    if draft.kind in DAMAGE_TYPES:
        fields |= {"kind": made.type or draft.kind, "element": made.element}
    return draft.model_copy(update=fields)


def amount_card(state: State, query: Query) -> Card:
    draft = _asked(_Amount, state, query)
    draft = _suggested_amount(state, draft) if draft.suggest else draft
    fields = [Field("kind", say("What"), draft.kind, _AMOUNTS)]
    fields.append(Field("amount", say("Amount"), draft.amount, example="−1" if draft.kind == "hate" else "10+2D"))
    command: Json = {"units": list(draft.units), "giver": draft.giver or None}
    notes = []
    if draft.kind in DAMAGE_TYPES:
        fields.append(Field("element", say("Element"), draft.element, _ELEMENTS))
        command |= {"damage": draft.amount, "type": draft.kind, "tags": draft.element or None}
        notes.append(Chip(say("Defences, Cancel and Barrier count as usual.")))
    else:
        command[draft.kind] = draft.amount
    fault: Wording | None = say("Give an amount.") if not draft.amount else None
    try:
        fault = fault or (None if read(ByHand, command).units else say("Choose who receives it."))
    except Refusal as refusal:
        fault = with_labels(refusal.reason, dict.fromkeys(("damage", draft.kind), say("Amount")))
    card = Card(
        term(draft.name) if draft.name else say("Damage, healing or Hate"),
        fields=tuple(fields),
        notes=tuple(notes),
        buttons=(Button(say("Apply"), act(do="by_hand", **command), why_not=fault, primary=True),),
        draft=_again("by_hand", draft, *(field.name for field in fields)),
    )
    return _with_units(state, "by_hand", draft, card)


def move_card(state: State, query: Query) -> Card:
    draft = _asked(_Move, state, query)
    parties = [state.units[unit] for unit in dict.fromkeys((*draft.units, draft.giver)) if unit]
    parties = [unit for unit in parties if unit.at]
    mover = next((unit for unit in parties if unit.id == draft.mover), next(iter(parties), None))
    if mover is None or mover.at is None:
        raise Refusal("absent", say("Nobody that it is about is on the map."))
    near = (square for square in wide(state.board, mover.at, _FARTHEST) if state.board.standable(square))
    return Card(
        say("Move {unit}", unit=mover.name),
        term(draft.name),
        say("Choose a square."),
        toggles=tuple(
            Toggle(unit.named, unit is mover, _again("move", draft, mover=unit.id), unit=unit.id) for unit in parties
        ),
        notes=(Chip(draft.text, "hate", glyph="hand"),) if draft.text else (),
        marks=tuple(Mark(str(square), "reach", act(do="place", unit=mover.id, at=str(square))) for square in near),
    )
