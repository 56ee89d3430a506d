"""An action that is being aimed: the choices made so far, and the acts that change or confirm them."""

from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from engine.board import Square
from engine.core.errors import Refusal
from engine.core.knowledge import Knowledge
from engine.core.reading import Id, Json, Label, read, split_off
from engine.core.ruleset import Query
from engine.core.viewer import Viewer
from engine.core.words import say
from engine.rulesets.log_horizon.model.actions import Action
from engine.rulesets.log_horizon.model.adjustments import Adjustment
from engine.rulesets.log_horizon.model.block import Target
from engine.rulesets.log_horizon.model.cues import manual_effects
from engine.rulesets.log_horizon.model.orders import Orders
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.steps import Window
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries import adjustments
from engine.rulesets.log_horizon.rules.queries.declaration import (
    Occasion,
    busy,
    declare,
    known_action,
    objections_to_company,
    opening_orders,
    prepared,
)
from engine.rulesets.log_horizon.rules.queries.knowledge import knowledge, own_unit
from engine.rulesets.log_horizon.rules.queries.options import Option, declare_option, given_over
from engine.rulesets.log_horizon.rules.queries.scope import acting
from engine.rulesets.log_horizon.rules.queries.targeting import Aim
from engine.rulesets.log_horizon.rules.queries.threads import as_met_by, asking
from engine.rulesets.log_horizon.rules.queries.usable import Usable
from engine.rulesets.log_horizon.rules.queries.windows import options
from engine.rulesets.log_horizon.views.adjustments import Adjusting, Form
from engine.ui.buttons import Act, act

_FOLDED = Form({}, False, Adjustment())


class _Asked(Orders):
    unit: Id
    action: Id
    prompt: Annotated[str, Field(max_length=400)] | None = None
    anyone: bool = False
    # The adjusted target line for which the targets were chosen.
    shape: Label | None = None
    stand: Square | None = None


@dataclass(frozen=True, slots=True)
class Draft:
    state: State
    viewer: Viewer
    unit: Unit
    usable: Usable
    orders: Orders
    # When it is the answer to a prompt.
    prompt: str | None = None
    option: Option | None = None
    # Any unit can be picked, so that the action can be forced on it.
    anyone: bool = False
    form: Form = _FOLDED
    # Who was asked, if that one chooses for `unit`.
    chooser: str = ""
    # Where to move first, of the squares from which the targets are in reach.
    stand: Square | None = None

    @classmethod
    def asked(cls, state: State, query: Query) -> "Draft":
        adjusting, others = split_off(Adjusting, query.draft)
        asked = read(_Asked, others)
        draft = cls._of(state, query, asked)
        # What a manual reaction does to the action that it answers can be said only now.
        reacting = draft.occasion is not None and draft.occasion.reaction
        form = Form.of(adjusting, draft.adjustable, reacting and bool(manual_effects(draft.usable.skill)))
        orders = draft.orders.model_copy(update={"adjust": form.adjustment}) if form.typed else draft.orders
        if asked.shape not in (None, form.typed.get("target", "")):
            orders = _reshaped(state, draft.knowledge, orders, form.adjustment.target or draft.usable.skill.target)
        return replace(draft, anyone=asked.anyone, form=form, orders=orders, stand=asked.stand)

    @classmethod
    def _of(cls, state: State, query: Query, asked: _Asked) -> "Draft":
        stated = {name: getattr(asked, name) for name in asked.model_fields_set & Orders.model_fields.keys()}
        unit, orders = own_unit(state, query.viewer, asked.unit), Orders.model_construct(**stated)
        if not unit.present:
            raise Refusal("absent", say("{unit} is not in this scene.", unit=unit.named))
        state = asking(state, asked.prompt) if asked.prompt else as_met_by(state, unit.id, asked.action)
        prompt = next((p for p in state.flow.prompts if p.unit == unit.id and asked.action in p.choices), None)
        if prompt and isinstance(window := state.flow.steps[0], Window):
            for option in options(state, window, unit):
                if option.id == asked.action and option.usable:
                    user, orders = state.units[option.user or unit.id], given_over(option, orders)
                    return cls(state, query.viewer, user, option.usable, orders, prompt.id, option, chooser=unit.id)
        if asked.prompt:
            raise Refusal("prompt_closed", say("That question is no longer open to you."))
        usable = known_action(state, unit, asked.action)
        return cls(state, query.viewer, unit, usable, opening_orders(state, unit, usable).model_copy(update=stated))

    @property
    def occasion(self) -> Occasion | None:
        return self.option.occasion if self.option else None

    @property
    def adjustable(self) -> tuple[str, ...]:
        """What can be adjusted in the action that it answers, and in itself."""
        waiting = adjustments.of_question(self.state, self.state.flow.steps[0]) if self.prompt else ()
        return tuple(dict.fromkeys((*waiting, *adjustments.of_action(self.state, self.unit, self.usable.skill))))

    @property
    def knowledge(self) -> Knowledge:
        return knowledge(self.state, self.viewer)

    def aim(self) -> Aim:
        action = prepared(self.state, self.unit, self.usable, self.orders, self.occasion)
        return Aim.of(acting(self.state, action), action, self.knowledge)

    def declared(self, **changes: object) -> tuple[Action, list[Refusal]]:
        state, orders = self.state, self.orders.model_copy(update=changes)
        if self.option:
            action, faults = declare_option(state, self.knowledge, self.unit, self.option, orders)
        else:
            action, faults = declare(state, self.knowledge, self.unit, self.usable, orders)
            faults = [busy(), *faults] if state.flow.prompts else faults
        return action, [*faults, *objections_to_company(state, action)]

    def _fields(self, changes: Json) -> Json:
        return (
            self.orders.model_dump(mode="json", exclude_defaults=True) | {"adjust": self.form.typed or None} | changes
        )

    def changed(self, **changes: object) -> Act:
        kept = {"prompt": self.prompt, "anyone": self.anyone or None, "adjusting": self.form.unfolded or None}
        stand = str(self.stand) if self.stand and "targets" not in changes else None
        fields = self._fields(kept | {"stand": stand} | changes)
        return act(open="aim", unit=self.chooser or self.unit.id, action=self.usable.id, **fields)

    def confirmed(self, **changes: object) -> Act:
        fields: Json = {"along": []} | self._fields(changes) | {"brisk": True}
        if self.prompt:
            return act(do="answer", prompt=self.prompt, choose=self.usable.id, **fields)
        return act(do="use", unit=self.unit.id, action=self.usable.id, **fields)


def _reshaped(state: State, known: Knowledge, orders: Orders, target: Target) -> Orders:
    """Another shape starts afresh, about the first of the old targets."""
    first = state.units.get(orders.targets[0]) if orders.targets and known.sees(orders.targets[0]) else None
    if target.is_area:
        return orders.model_copy(update={"targets": None, "square": orders.square or (first and first.at)})
    kept = orders.targets[:1] if orders.targets and target.kind != "Self" else None
    return orders.model_copy(update={"targets": kept, "square": None, "direction": None})


def toggled(chosen: tuple[str, ...] | list[str], name: str) -> list[str]:
    return [other for other in chosen if other != name] if name in chosen else [*chosen, name]
