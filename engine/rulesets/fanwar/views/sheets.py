"""Unit sheets, the tray, and the editors of the chart, the decks and the options."""

from dataclasses import dataclass

from engine.core.knowledge import Knowledge
from engine.core.looks import Face
from engine.core.reading import Document, Id, Json, NoFields, read
from engine.core.viewer import Viewer
from engine.core.words import Wording, say, series
from engine.rulesets.fanwar.commands.house_rules import card_named
from engine.rulesets.fanwar.content.shipped import RESPONSES, presets, worded
from engine.rulesets.fanwar.model.cards import DECKS, CombatCard, Deck
from engine.rulesets.fanwar.model.chart import FUMBLE, PERFECT, SPOTS
from engine.rulesets.fanwar.model.gear import OFF_HANDS, WEAPONS, Gear
from engine.rulesets.fanwar.model.house_rules import shipped_chart
from engine.rulesets.fanwar.model.markers import LABELS, Marker
from engine.rulesets.fanwar.model.orders import ForUnit
from engine.rulesets.fanwar.model.state import TEAMS, State
from engine.rulesets.fanwar.model.unit_fields import MOST_RESPONSES, UnitFields
from engine.rulesets.fanwar.model.units import INTELLIGENCE, Unit
from engine.rulesets.fanwar.rules import hands
from engine.rulesets.fanwar.rules.advantages import signed
from engine.rulesets.fanwar.rules.sight import as_known, find, knowledge_of, own, seen_units
from engine.rulesets.fanwar.rules.turns import may_act
from engine.rulesets.fanwar.views.body import Body, body
from engine.rulesets.fanwar.views.hand import HandView, hand_view
from engine.rulesets.fanwar.views.markers import marker_chip
from engine.rulesets.fanwar.views.teams import av_colour
from engine.ui.buttons import Chip
from engine.ui.cards import Row, Sheet

Choices = tuple[tuple[str, Wording], ...]


@dataclass(frozen=True, slots=True)
class Controls:
    """The part of a sheet that only the unit's player and the GM get."""

    notes: str
    responses: tuple[Wording, ...]
    markers: tuple[tuple[str, Chip], ...]
    timers: Choices
    rivals: Choices
    budget: tuple[int, int, int] | None
    hand: HandView | None
    can_act: bool
    has_shield: bool
    openings: str
    defends: str
    lets_allies_pass: bool
    hidden: bool
    gm: bool


@dataclass(frozen=True, slots=True)
class UnitSheet:
    face: Face
    av: int
    ring: str
    gauge: tuple[int, int] | None
    facts: tuple[Row, ...]
    markers: tuple[tuple[str, Chip], ...]
    hits: tuple[Wording, ...]
    body: Body
    controls: Controls | None


class CardDraft(Document):
    card: Id | None = None
    deck: Deck = "attack"


def _intelligence(name: str) -> Wording:
    bonus, label = INTELLIGENCE[name]
    return series(label, signed(bonus) if bonus else None, separator=" ")


def _marker(state: State, marker: Marker) -> Chip:
    chip = marker_chip(marker)
    if marker.rival not in state.units:
        return chip
    rival = state.units[marker.rival]
    # A plain name: its team's colour cannot be read on the chip's.
    label = say("{marker} with {rival}", marker=chip.label, rival=rival.name)
    return Chip(label, chip.tone, chip.hint, chip.glyph)


def _controls(state: State, viewer: Viewer, knowledge: Knowledge, unit: Unit) -> Controls:
    responses = tuple(
        series(
            worded(response.name),
            say("timed") if response.timed else None,
            None if response.left is None else say("{count} left", count=response.left),
            separator=" · ",
        )
        for response in unit.responses
    )
    can_act = unit in may_act(state)
    holder = hands.holder_for(state, knowledge, unit)
    return Controls(
        unit.notes,
        responses,
        tuple((name, marker_chip(Marker(name))) for name in LABELS),
        tuple(LABELS.items()),
        tuple((each.id, each.name) for each in seen_units(state, knowledge).values() if each.side != unit.side),
        None if unit.turn.done else (unit.turn.actions, unit.turn.non_attack, unit.turn.spaces),
        hand_view(state, knowledge, holder, unit if can_act else None) if hands.in_play(state) else None,
        can_act,
        unit.gear.shield is not None,
        unit.openings,
        unit.defends,
        unit.lets_allies_pass,
        unit.hidden,
        viewer.gm,
    )


def unit_sheet(state: State, viewer: Viewer, draft: ForUnit) -> Sheet:
    knowledge = knowledge_of(state, viewer)
    unit = find(state, knowledge, draft.unit)
    mine, known = knowledge.knows(unit.id), knowledge.reads(unit.id)
    facts = [
        Row(say("Team"), TEAMS[unit.side]),
        Row(say("Intelligence"), _intelligence(unit.intelligence)),
        Row(say("Main hand"), WEAPONS[unit.gear.weapon]),
        Row(say("Off hand"), OFF_HANDS[unit.gear.off_hand]),
        Row(say("Shield points"), unit.gear.shield_points),
    ]
    if known and unit.missiles is not None:
        facts.append(Row(say("Missiles in hand"), unit.missiles))
    if mine and unit.thrown:
        facts.append(Row(say("Missiles lie at"), series(*map(str, dict.fromkeys(unit.thrown)))))
    sheet = UnitSheet(
        unit.face,
        unit.av,
        av_colour(state.options, unit.av),
        (unit.hp, unit.max_hp) if known and unit.max_hp else None,
        tuple(facts),
        tuple((marker.name, _marker(state, marker)) for marker in as_known(unit, knowledge).markers),
        tuple(SPOTS[hit.spot] for hit in unit.hits),
        body(state.chart, unit.gear, hits=unit.hits),
        _controls(state, viewer, knowledge, unit) if mine else None,
    )
    return Sheet(unit.name, "sheet", sheet)


def unit_editor(state: State, viewer: Viewer, draft: ForUnit) -> Sheet:
    unit = own(state, viewer, draft.unit)
    return Sheet(say("Edit {unit}", unit=unit.name), "unit_editor", _form(unit, viewer))


def builder(state: State, viewer: Viewer, _: NoFields) -> Sheet:
    return Sheet(say("New character"), "unit_editor", _form(Unit("", "", "party", hp=3, max_hp=3), viewer))


def _form(unit: Unit, viewer: Viewer) -> Json:
    return {
        "id": unit.id,
        "name": unit.name,
        "side": unit.side,
        "max_hp": unit.max_hp,
        "av": unit.av,
        "intelligence": unit.intelligence,
        "gear": unit.gear,
        "missiles": unit.missiles,
        "responses": unit.responses,
        "notes": unit.notes,
        "gm": viewer.gm,
        "teams": tuple(TEAMS.items()),
        "intelligences": tuple((name, _intelligence(name)) for name in INTELLIGENCE),
        "weapons": tuple(WEAPONS.items()),
        "off_hands": tuple(OFF_HANDS.items()),
        "known_responses": RESPONSES,
        "most_responses": MOST_RESPONSES,
    }


def tray(state: State, viewer: Viewer, _: NoFields) -> Sheet:
    viewer.must_be_gm()
    units = (read(UnitFields, fields).build(name) for name, fields in presets().items())
    entries = tuple(
        (
            unit.face,
            unit.name,
            series(say("Hits {count}", count=unit.hp), _intelligence(unit.intelligence), separator=" · "),
        )
        for unit in units
    )
    return Sheet(say("Add units"), "tray", {"entries": entries, "teams": tuple(reversed(TEAMS.items()))})


def chart_sheet(state: State, viewer: Viewer, _: NoFields) -> Sheet:
    rows = tuple(
        (number, state.chart[number], worded(state.chart[number].name), SPOTS[state.chart[number].lands])
        for number in range(PERFECT, FUMBLE - 1, -1)
    )
    data = {
        "rows": rows,
        "body": body(state.chart, Gear()),
        "spots": tuple(SPOTS.items()),
        "editable": viewer.gm,
        "reconstructed": state.chart == shipped_chart(),
    }
    return Sheet(say("To-hit chart"), "chart", data, wide=True)


def decks(state: State, viewer: Viewer, _: NoFields) -> Sheet:
    viewer.must_be_gm()
    listed = tuple(
        (
            deck,
            title,
            tuple((card, worded(card.name), worded(card.text)) for card in state.cards.values() if card.deck == deck),
        )
        for deck, title in DECKS.items()
    )
    return Sheet(say("Card decks"), "decks", listed)


def card_editor(state: State, viewer: Viewer, draft: CardDraft) -> Sheet:
    viewer.must_be_gm()
    card = CombatCard("", "", draft.deck) if draft.card is None else card_named(state, draft.card)
    title = say("A new card") if draft.card is None else worded(card.name)
    return Sheet(title, "card_editor", (card, worded(card.name), worded(card.text)))


def options(state: State, viewer: Viewer, _: NoFields) -> Sheet:
    viewer.must_be_gm()
    return Sheet(say("Battle options"), "options", state.options)
