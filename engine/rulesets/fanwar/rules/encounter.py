"""Reading and writing a Fanwar encounter file."""

from dataclasses import asdict
from typing import Annotated

from pydantic import Field

from engine.board import BoardFields, Square, export_board
from engine.core import limits
from engine.core.reading import Document, Id, Json, fold, invalid, read
from engine.core.words import say
from engine.rulesets.fanwar.model import house_rules
from engine.rulesets.fanwar.model.house_rules import CardFields, OptionFields, Rows
from engine.rulesets.fanwar.model.state import Options, State
from engine.rulesets.fanwar.model.unit_fields import UnitFields, export_unit
from engine.rulesets.fanwar.rules.placement import arrive


class EncounterFields(Document):
    board: BoardFields = BoardFields()
    options: OptionFields = OptionFields()
    units: dict[Id, UnitFields] = Field(default_factory=dict, max_length=limits.UNITS)
    chart: Rows = ()
    # Left out, the decks hold the example cards.
    cards: Annotated[dict[Id, CardFields], Field(max_length=house_rules.MOST_CARDS)] | None = None


def start(document: Json) -> State:
    file = read(EncounterFields, document)
    board = file.board.build()
    units = {name: fields.build(name) for name, fields in file.units.items()}
    standing: dict[Square, str] = {}
    spellings: dict[str, str] = {}
    for unit in units.values():
        if spellings.setdefault(fold(unit.id), unit.id) != unit.id:
            raise invalid("units", say("“{key}” is given twice", key=unit.id))
        if unit.at is None:
            continue
        if reason := board.why_not_start(unit.at):
            raise invalid(f"units.{unit.id}.at", reason)
        if (first := standing.setdefault(unit.at, unit.id)) != unit.id:
            raise invalid(f"units.{unit.id}.at", say("{unit} is already at {square}", unit=first, square=str(unit.at)))
    cards = house_rules.shipped_cards()
    if file.cards is not None:
        cards = {name: fields.build(name) for name, fields in file.cards.items()}
    chart = house_rules.build_chart(file.chart, house_rules.shipped_chart())
    state = State(chart, board, file.options.applied_to(Options()), units, cards)
    for unit in units.values():
        if unit.at is None:
            state = arrive(state, unit)
    return state


def export(state: State) -> Json:
    document: Json = {
        "options": asdict(state.options) | {"av_colours": list(state.options.av_colours)},
        "board": export_board(state.board),
        "units": {unit.id: export_unit(unit) for unit in state.units.values()},
    }
    if state.chart != house_rules.shipped_chart():
        document["chart"] = house_rules.export_chart(state.chart)
    if state.cards != house_rules.shipped_cards():
        document["cards"] = {card.id: house_rules.export_card(card) for card in state.cards.values()}
    return document
