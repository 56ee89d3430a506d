"""The "Adjust" of a card: a tick box that unfolds the fields of an adjustment."""

import json
from dataclasses import dataclass, replace
from typing import Annotated

import pydantic

from engine.core.errors import Refusal
from engine.core.labels import with_labels
from engine.core.reading import Document, Json, Label, read
from engine.core.words import Wording, say
from engine.rulesets.log_horizon.model.adjustments import Adjustment
from engine.rulesets.log_horizon.model.block import Target
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.wording import lines
from engine.rulesets.log_horizon.rules.queries import adjustments
from engine.ui.buttons import Act, Button, Chip, Toggle, act
from engine.ui.cards import Card, Field

_AREAS = ("Area", *(f"Wide {size}" for size in (1, 2, 3, 20)), *(f"Line {size}" for size in (2, 3, 4, 5, 6)))
_COUNTS = ("Self", "Single", "2 targets", "3 targets", "4 targets", "Refer")
_SHAPES = (*_COUNTS, *(f"{area} ({choice})" for area in _AREAS for choice in ("Pick", "All")))
_TARGETS = tuple((shape, say("Anyone") if shape == "Refer" else lines.target(Target.parse(shape))) for shape in _SHAPES)


_EXAMPLES = {"range": "4", "move": "±0", "hate": "±0"}


class Adjusting(Document):
    """As it is typed, and so perhaps only half of it."""

    adjust: Annotated[dict[Label, Label | int], pydantic.Field(max_length=20)] = {}  # noqa: RUF012
    # Whether the fields are unfolded.
    adjusting: bool | None = None


@dataclass(frozen=True, slots=True)
class Form:
    typed: Json
    unfolded: bool
    adjustment: Adjustment
    fault: Wording | None = None

    @classmethod
    def of(cls, asked: Adjusting, fields: tuple[str, ...], unfolded: bool = False) -> "Form":
        unfolded = unfolded if asked.adjusting is None else asked.adjusting
        try:
            adjustment = read(Adjustment, asked.adjust)
            adjustments.must_fit(adjustment, fields)
        except Refusal as refusal:
            return cls(asked.adjust, unfolded, Adjustment(), refusal.reason)
        return cls(asked.adjust, unfolded, adjustment)

    def fields(self, names: tuple[str, ...], skill: Skill | None) -> tuple[Field, ...]:
        def field(name: str) -> Field:
            label, typed = adjustments.label(name, skill), str(self.typed.get(name, ""))
            if name == "target":
                return Field("adjust.target", label, typed, (("", say("As written")), *_TARGETS))
            return Field(f"adjust.{name}", label, typed, example=_EXAMPLES.get(name, "±0, ±0D"))

        return tuple(map(field, names)) if self.unfolded else ()

    def notes(self) -> tuple[Chip, ...]:
        return () if self.fault is None else (Chip(self.fault, "bad"),)


def with_form(card: Card, form: Form, names: tuple[str, ...], skill: Skill | None, folding: Act, draft: Act) -> Card:
    """`folding` folds or unfolds the fields, and `draft` asks for the card again without what they hold."""
    if form.fault:
        form = replace(form, fault=with_labels(form.fault, {name: adjustments.label(name, skill) for name in names}))
    aside = say("The log will say so") if form.unfolded else ""
    footer = (Toggle(say("Adjust"), form.unfolded, folding, aside), *card.footer)
    buttons = tuple(_sending(button, form) for button in card.buttons)
    fields = form.fields(names, skill)
    by_hand = tuple(note for note in card.notes if fields and note.glyph == "hand")
    card = replace(card, instructions=by_hand, notes=(*form.notes(), *(n for n in card.notes if n not in by_hand)))
    return replace(card, fields=fields, buttons=buttons, footer=footer, draft=draft if fields else None)


def _sending(button: Button, form: Form) -> Button:
    if not form.typed:
        return button
    pressed = act(**json.loads(button.act) | {"adjust": form.typed})
    return button._replace(act=pressed, why_not=form.fault or button.why_not)
