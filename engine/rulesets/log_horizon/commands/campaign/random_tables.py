"""Writing and rolling the GM's random tables."""

from typing import Annotated

from pydantic import Field

from engine.core import limits
from engine.core.errors import Refusal
from engine.core.events import EVERYONE, GM_ONLY, Audience, Event
from engine.core.looks import fresh_id
from engine.core.reading import Document, Id, Json, Label, Many, fold, read, spelling, split_off
from engine.core.ruleset import Context
from engine.core.words import Wording, say, series
from engine.rulesets.log_horizon.campaign import shelves
from engine.rulesets.log_horizon.campaign.members import party_members, party_rank
from engine.rulesets.log_horizon.campaign.play import exhaustion, printed_tables, random_tables
from engine.rulesets.log_horizon.campaign.play.printed_tables import Asked, Outcome
from engine.rulesets.log_horizon.campaign.play.random_tables import Losses, RandomTable, Row
from engine.rulesets.log_horizon.campaign.session import must_be_at_rest
from engine.rulesets.log_horizon.model.formulas import Amount
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.tables.printed import PRINTED
from engine.rulesets.log_horizon.rules.queries.threads import with_none_in_view, with_one_in_view
from engine.rulesets.log_horizon.rules.resolution.flow import finish
from engine.rulesets.log_horizon.rules.resolution.game import Game


class Shelved(Document):
    """Empty for a new table."""

    entry: Label = ""


class Revision(Shelved):
    """With `changes`, the table's other fields stay as they are."""

    changes: Json | None = None


class RollTable(Document):
    """With `units`, each rolls and suffers the losses of its row."""

    entry: Id
    modifier: Amount = Amount()
    secret: bool = False
    units: Annotated[Many[Id], Field(max_length=limits.UNITS)] = ()


def save(state: State, fields: Json, context: Context) -> State:
    context.actor.must_be_gm()
    shelved, fields = split_off(Revision, fields)
    if shelved.changes is not None:
        entry, old = (
            shelves.take(RandomTable, context.library, "tables", shelved.entry) if shelved.entry else ("", None)
        )
        given = {spelling(RandomTable.model_fields, name) or name: value for name, value in shelved.changes.items()}
        shelved, fields = Revision(entry=entry), (old.export() if old else {}) | fields | given
    table = read(RandomTable, fields)
    if not table.name:
        raise Refusal("no_name", say("Give the table a name."))
    if len(table.command.split()) > 1:
        raise Refusal("invalid", say("The chat command has to be one word."))
    for entry, other in random_tables.of_library(context.library).items():
        if table.command and entry != shelved.entry and fold(other.command) == fold(table.command):
            raise Refusal("invalid", say("“{word}” already rolls {name}.", word=table.command, name=other.name))
    if kind := exhaustion.WORDS.get(fold(table.command).upper()):
        raise Refusal(
            "invalid", say("“{word}” already rolls {name}.", word=table.command, name=exhaustion.TITLES[kind])
        )
    random_tables.must_be_usable(table)
    context.shelved["tables", shelved.entry or fresh_id(table.name, context.library.get("tables", {}))] = table.export()
    context.log(Event("shelved", say("{name} is saved in the library.", name=table.name)))
    return state


def _roll(state: State, table: RandomTable, modifier: Amount, context: Context) -> tuple[Outcome, Wording, Losses]:
    """One that supplies a word's text is rolled as that word is, at the party's rank."""
    if not table.supplies:
        roll = random_tables.roll(table, context.dice, modifier)
        return Outcome(roll.faces, roll.total, ()), roll.row.text, roll.row.losses
    ranked = PRINTED[table.supplies].kind in ("treasure", "exploration")
    more = context.dice.roll(abs(modifier.dice))
    added = modifier.flat + (sum(more) if modifier.dice > 0 else -sum(more))
    asked = Asked(table.supplies, party_rank(state) if ranked else None, added)
    outcome = printed_tables.roll(asked, context.dice)
    losses = Row(0, 0, " ".join(random_tables.text_at(table, row) for row in outcome.rows)).losses
    return outcome._replace(faces=(*outcome.faces, *more)), printed_tables.result(asked, outcome.rows, table), losses


def _rolled(state: State, table: RandomTable, command: RollTable, audience: Audience, context: Context) -> State:
    state = with_none_in_view(state) if command.units else state
    game = Game(state, context)
    game.context.log(Event("table", table.name, audience, "title"))
    for member in party_members(state, command.units) if command.units else [None]:
        (faces, total, _), text, losses = _roll(state, table, command.modifier, context)
        words = series(member.named if member else None, text, separator=": ")
        game.context.log(Event("table_row", words, audience, "row", faces, "" if total is None else total))
        if member and any(losses):
            must_be_at_rest(state)
            exhaustion.suffer(game, member.id, losses)
    return with_one_in_view(finish(game))


def roll(state: State, command: RollTable, context: Context) -> State:
    context.actor.must_be_gm()
    _, table = shelves.take(RandomTable, context.library, "tables", command.entry)
    return _rolled(state, table, command, GM_ONLY if command.secret else EVERYONE, context)
