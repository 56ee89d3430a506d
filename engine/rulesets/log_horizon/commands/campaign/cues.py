"""The commands that a GM can save in a scene, and how each finds its characters when it is fired."""

from collections.abc import Iterator
from typing import Any, Self

from pydantic import model_validator

from engine.core.cues import CueKind, for_anyone
from engine.core.errors import Refusal, Unreadable
from engine.core.reading import Json, NoFields, read, spelling
from engine.core.words import Wording, say, series, term
from engine.rulesets.log_horizon.campaign import shelves
from engine.rulesets.log_horizon.campaign.amounts import gold
from engine.rulesets.log_horizon.campaign.characters.figures import CHECKS
from engine.rulesets.log_horizon.campaign.goods.loot import table_title
from engine.rulesets.log_horizon.campaign.play.exhaustion import TITLES
from engine.rulesets.log_horizon.campaign.play.inquiries import without_topic
from engine.rulesets.log_horizon.commands import overrides
from engine.rulesets.log_horizon.commands.campaign import (
    checks,
    exhaustion,
    finds,
    phases,
    powers,
    random_tables,
    tickets,
)
from engine.rulesets.log_horizon.model.formulas import Amount
from engine.rulesets.log_horizon.model.items import Item
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import State


class SavedPower(powers.HandOut):
    @model_validator(mode="after")
    def _is_a_skill(self) -> Self:
        try:
            if not self.skill:
                read(Skill, powers.written(self))
        except Refusal as refusal:
            raise Unreadable(refusal.reason) from None
        return self


class SavedRoll(random_tables.RollTable):
    """With neither `units` nor `everyone` it is rolled once, for the table."""

    everyone: bool = False


def _for_anyone(state: State, fields: Json) -> Json:
    """With everyone ticked it names nobody, and so takes in whoever joins later."""
    everyone = {member.id for member in state.party if member.standing} <= {*fields.get("units", ())}
    return {name: value for name, value in fields.items() if name != "units" or not everyone}


def _for_the_party(state: State, fields: Json) -> Json:
    """Those whom it names, or everyone if it names none of this party."""
    party = [member.id for member in state.party]
    named = [known for unit in fields.get("units", ()) if (known := spelling(party, unit))]
    return fields | {"units": named or party}


def _for_the_standing(state: State, fields: Json) -> Json:
    units, opponent = _for_the_party(state, fields)["units"], None
    if not fields.get("against_roll"):
        opponent = spelling(state.units, fields.get("against", ""))
    return fields | {"units": [unit for unit in units if state.units[unit].standing and unit != opponent]}


def _for_its_rollers(state: State, fields: Json) -> Json:
    roll = {name: value for name, value in fields.items() if name != "everyone"}
    return _for_the_party(state, roll) if fields.get("units") or fields.get("everyone") else roll


def _for_any_rollers(state: State, fields: Json) -> Json:
    kept = _for_anyone(state, fields)
    return fields if kept == fields else kept | {"everyone": True}


def _for_its_roller(state: State, fields: Json) -> Json:
    return fields | {"unit": spelling([member.id for member in state.party], fields.get("unit", ""))}


def _facts(*facts: Wording | None) -> Wording:
    return series(*facts, separator=" · ")


def _difficulty(number: int | None) -> Wording | None:
    return None if number is None else say("Difficulty {number}", number=number)


def _modifier(amount: Amount) -> Wording | None:
    return None if amount == Amount() else amount.signed


def _entry(model: type[Item | Skill], kind: str, entry: str) -> Wording:
    """The library is not at hand here, so a dialog labels a cue with the name of an entry that is not a starter."""
    try:
        return term(shelves.take(model, {}, kind, entry)[1].name)
    except Refusal:
        return entry.replace("_", " ")


def _check(order: checks.AskCheck) -> Iterator[Wording]:
    yield order.name or CHECKS[order.attribute]
    against = series(order.against, str(order.against_roll or ""), separator=" ")
    yield _facts(
        CHECKS[order.attribute] if order.name else None,
        _difficulty(order.difficulty),
        say("Against {name}", name=against) if against.items else None,
        _modifier(Amount(order.bonus)),
        f"{order.sub_class} {order.sub_class_bonus:+}" if order.sub_class else None,
    )


def _topic(order: checks.Topic) -> Iterator[Wording]:
    yield order.topic
    yield from (f"{found.difficulty}: {found.text}" for found in order.findings)


def _power(order: powers.HandOut) -> Iterator[Wording]:
    yield _entry(Skill, "skills", order.skill) if order.skill else order.name
    yield _facts(term(order.kind), CHECKS.get(order.attribute), _difficulty(order.difficulty))
    yield from (order.text, order.outcome)


def _treasure(order: finds.RollTreasure) -> Iterator[Wording]:
    yield table_title(order.table)
    average = say("Average roll") if order.average else None
    yield _facts(None if order.value is None else gold(order.value), average, _modifier(order.modifier))


def _step(name: Wording, model: Any = NoFields) -> CueKind[State]:
    """What moves the game on has a button of its own, and is a cue only so that a scenario can put it in its place."""
    return CueKind(say("The game"), "sands-of-time", model, lambda _: (name,), is_step=True)


CUES: dict[str, CueKind[State]] = {
    "ask_check": CueKind(
        say("Check"),
        "rolling-dices",
        checks.AskCheck,
        _check,
        {"open": "ask_check"},
        _for_the_standing,
        kept=_for_anyone,
    ),
    "open_inquiry": CueKind(
        say("Gather Information"),
        "magnifying-glass",
        checks.Topic,
        _topic,
        {"open": "ask_check", "tab": "gather"},
        _for_the_party,
        lambda state, order: without_topic(state, order.topic),
        kept=_for_anyone,
    ),
    "hand_out": CueKind(
        say("Scenario action"),
        "tied-scroll",
        SavedPower,
        _power,
        {"open": "powers"},
        _for_the_party,
        kept=_for_anyone,
    ),
    "exhaust": CueKind(
        say("Exhaustion"),
        "campfire",
        exhaustion.Exhaust,
        lambda order: (TITLES[order.table], _facts(_modifier(order.modifier))),
        {"open": "exhaustion"},
        _for_the_party,
        kept=_for_anyone,
    ),
    "roll_treasure": CueKind(
        say("Treasure"), "open-treasure-chest", finds.RollTreasure, _treasure, {"open": "treasure"}, _for_its_roller
    ),
    "add_prize": CueKind(
        say("Prize"), "cut-diamond", finds.AddPrize, lambda order: (order.name or _entry(Item, "items", order.item),)
    ),
    "roll_table": CueKind(
        say("Random table"),
        "perspective-dice-six-faces-random",
        SavedRoll,
        lambda order: (order.entry.replace("_", " "),),
        aimed=_for_its_rollers,
        kept=_for_any_rollers,
        shared=lambda fields: for_anyone(fields) | ({"everyone": True} if fields.get("units") else {}),
    ),
    "begin_game": _step(say("Start a game"), phases.BeginGame),
    "end_phase": _step(say("End the phase")),
    "next_scene": _step(say("Next scene")),
    "end_scene": _step(say("End the scene"), overrides.EndScene),
    "start": _step(say("Start the fight"), overrides.Start),
    "rest": _step(say("Rest Time"), phases.Rest),
    "close_inquiry": CueKind(
        say("Gather Information"), "magnifying-glass", checks.OfTopic, lambda one: (say("Stop asking"), one.topic)
    ),
    "take_back": CueKind(
        say("Scenario action"), "tied-scroll", powers.TakeBack, lambda _: (say("Take back the scenario actions"),)
    ),
    "give_tickets": _step(say("Hand out Log Tickets"), tickets.GiveTickets),
}
