"""Every dialog, by its name."""

from collections.abc import Callable
from typing import TypeVar

from engine.core import absences
from engine.core.reading import Document, NoFields, read
from engine.core.ruleset import Query
from engine.core.viewer import Viewer
from engine.rulesets.fanwar.model.orders import ForUnit, MoveOrder
from engine.rulesets.fanwar.model.state import State
from engine.rulesets.fanwar.views import action_cards, aiming, engagement, hand, sheets
from engine.ui.cards import Dialog

D = TypeVar("D", bound=Document)


def _drafted(model: type[D], show: Callable[[State, Viewer, D], Dialog]) -> Callable[[State, Query], Dialog]:
    def shown(state: State, query: Query) -> Dialog:
        # A menu's empty choice means that nothing is chosen.
        return show(state, query.viewer, read(model, {key: value for key, value in query.draft.items() if value != ""}))

    return shown


_DIALOGS = {
    "attack": _drafted(aiming.AimDraft, aiming.attack_card),
    "engage": _drafted(engagement.Engagement, engagement.engage),
    "move": _drafted(MoveOrder, action_cards.move_card),
    "guard": _drafted(action_cards.GuardDraft, action_cards.guard_card),
    "use": _drafted(ForUnit, action_cards.use_card),
    "react": _drafted(ForUnit, action_cards.react_card),
    "check": _drafted(ForUnit, action_cards.check_card),
    "switch": _drafted(NoFields, action_cards.switch_card),
    "draw": _drafted(hand.HandDraft, hand.draw_card),
    "discard": _drafted(hand.HandDraft, hand.discard_card),
    "play": _drafted(ForUnit, hand.play_card),
    "sheet": _drafted(ForUnit, sheets.unit_sheet),
    "edit": _drafted(ForUnit, sheets.unit_editor),
    "builder": _drafted(NoFields, sheets.builder),
    "tray": _drafted(NoFields, sheets.tray),
    "chart": _drafted(NoFields, sheets.chart_sheet),
    "decks": _drafted(NoFields, sheets.decks),
    "card": _drafted(sheets.CardDraft, sheets.card_editor),
    "options": _drafted(NoFields, sheets.options),
}


def dialog(state: State, query: Query) -> Dialog:
    if query.name not in _DIALOGS:
        raise absences.no_dialog(query.name)
    return _DIALOGS[query.name](state, query)
