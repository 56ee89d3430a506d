"""What the rule text leaves to the GM: the chart's numbers, the cards' faces and the table's options."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from functools import cache
from itertools import groupby
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, StringConstraints

from engine.core.reading import Count, Document, Id, Json, Many, Number, Text, fold, invalid, one_of, read
from engine.core.words import say
from engine.rulesets.fanwar.content.shipped import shipped
from engine.rulesets.fanwar.model.cards import CombatCard, Deck
from engine.rulesets.fanwar.model.chart import FUMBLE, PERFECT, SPOTS, Chart, ChartRow, Spot
from engine.rulesets.fanwar.model.state import Options
from engine.rulesets.fanwar.model.unit_fields import MOST_AV, number_span

MOST_CARDS = 300
Face = Annotated[Count, Field(ge=FUMBLE, le=PERFECT)]
Colour = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True, pattern=r"^#[0-9a-fA-F]{6}$")]


class RowFields(Document):
    roll: Annotated[tuple[Face, Face], BeforeValidator(number_span)]
    name: Id
    lands: Annotated[Spot, one_of(*SPOTS)]


Rows = Annotated[tuple[RowFields, ...], Field(max_length=PERFECT)]


def _deck(value: object) -> object:
    others = {"red": "attack", "blue": "defence", "defense": "defence"}
    return others.get(fold(value), value) if isinstance(value, str) else value


class CardFields(Document):
    name: Id | None = None
    deck: Annotated[Deck, one_of("attack", "defence"), BeforeValidator(_deck)]
    text: Text = ""
    copies: Annotated[Count, Field(ge=1, le=99)] = 1
    bonus: Annotated[Number, Field(ge=-20, le=20)] = 0
    strikes: bool = False
    unblockable: bool = False
    hack: bool = False
    stops: bool = False

    def build(self, card_id: str) -> CombatCard:
        card = CombatCard(card_id, self.name or card_id, self.deck, self.text, self.copies, self.bonus)
        if self.deck == "defence":
            return replace(card, stops=self.stops)
        strikes = self.strikes or self.unblockable or self.hack or self.bonus != 0
        return replace(card, strikes=strikes, unblockable=self.unblockable, hack=self.hack)


class OptionFields(Document):
    turns: Annotated[Literal["together", "in order"], one_of("together", "in order")] | None = None
    damage: Annotated[Literal["counted", "manual"], one_of("counted", "manual")] | None = None
    single_action: bool | None = None
    cards: bool | None = None
    av_colours: Annotated[Many[Colour], Field(min_length=1, max_length=MOST_AV)] | None = None

    def applied_to(self, options: Options) -> Options:
        return replace(options, **self.model_dump(exclude_none=True))


def _by_number(rows: Iterable[RowFields]) -> dict[int, ChartRow]:
    found: dict[int, ChartRow] = {}
    for row in rows:
        for number in range(min(row.roll), max(row.roll) + 1):
            if number in found:
                raise invalid("chart", say("{number} has two rows", number=number))
            found[number] = ChartRow(row.name, row.lands)
    return found


@cache
def shipped_chart() -> Chart:
    rows = _by_number(read(RowFields, row) for row in shipped("chart")["rows"])
    return Chart(tuple(rows[number] for number in sorted(rows)))


def build_chart(rows: Iterable[RowFields], usual: Chart) -> Chart:
    """Numbers that no row names are as on the usual chart."""
    given = _by_number(rows)
    chart = Chart(tuple(given.get(number, usual[number]) for number in range(FUMBLE, PERFECT + 1)))
    if any(chart[natural].lands != usual[natural].lands for natural in (FUMBLE, PERFECT)):
        raise invalid("chart", say("a natural 1 always misses, and a natural 20 always lands anywhere"))
    return chart


def export_chart(chart: Chart) -> list[Json]:
    rows = []
    for row, run in groupby(range(FUMBLE, PERFECT + 1), chart.__getitem__):
        numbers = list(run)
        rows.append({"roll": [numbers[0], numbers[-1]], "name": row.name, "lands": row.lands})
    return rows


@cache
def shipped_cards() -> dict[str, CombatCard]:
    return {card: read(CardFields, fields).build(card) for card, fields in shipped("cards").items()}


def export_card(card: CombatCard) -> Json:
    return {name: value for name, value in asdict(card).items() if value and name != "id"}
