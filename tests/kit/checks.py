"""The three properties that every ruleset must have, each over one seeded fight."""

import json
from itertools import islice
from random import Random

import pytest

from engine.core import saves
from engine.core.errors import Refusal
from engine.core.viewer import Viewer
from engine.table import state as tables
from engine.table.script import Rehearsal
from tests.kit.bot import dialog, moves, rehearse, run, told, view, viewers


def play_fight(document, seed, limit=3000, must_finish=True):
    """Every offer is accepted, every prompt can be answered, and a refusal changes nothing. Returns the game."""
    game = rehearse(document, seed)
    for number, (bot, _, _) in enumerate(moves(game, seed, limit)):
        if number % 10 == 0:
            _check_refusals(game, bot)
    assert not must_finish or view(game).decided, f"seed {seed}: undecided after {limit} commands"
    return game


def _check_refusals(game, bot):
    before = tables.dump(game.table)
    for viewer, command in islice(bot.unavailable(), 3):
        with pytest.raises(Refusal):
            run(game, command, viewer)
    assert tables.dump(game.table) == before


def check_twin(document, seed, limit=80):
    """A twin that is stored as journal entries and reloaded before each command stays equal."""
    game, twin = rehearse(document, seed), rehearse(document, seed)
    records = tables.dump(twin.table)
    for _, viewer, command in moves(game, seed, limit):
        twin.entries[-1] = (tables.load(records), ())
        before = twin.table
        run(twin, command, viewer)
        changed = tables.changes(before, twin.table)
        saves.patch(records, changed)
        assert tables.updated(before, changed) == game.table, command
        assert twin.entries[-1][1] == game.entries[-1][1], command
        assert tables.load(records) == game.table, command


def check_secrecy(document, other, seed, limit=80, probes=(), shuns=None, opening=()):
    """The two documents differ only in secrets: no seat, nor an onlooker, may see a difference.

    `shuns` rules out the commands whose outcome rests on a secret. `probes` are drafts and commands that the player of
    their `unit` tries every few moves, and that are taken back.
    """
    game, twin = rehearse(document, seed), rehearse(other, seed)
    assert game.table != twin.table, "the documents hold the same secrets"
    for command in opening:
        run(game, command)
        run(twin, command)
    players = [Viewer(seat="onlooker"), *(viewer for viewer in viewers(game) if not viewer.gm)]
    for number, (bot, viewer, command) in enumerate(moves(game, seed, limit, shuns=shuns)):
        run(twin, command, viewer)
        thorough = number % 6 == 0
        for player in players:
            own = [probe for probe in probes if thorough and probe["unit"] in player.units]
            drafts = [*(draft for opener, draft in bot.opened if opener == player), *(p for p in own if "open" in p)]
            one, other = (shown_to(each, player, drafts, thorough) for each in (game, twin))
            assert one == other, (seed, player.name, command)
            for probe in (probe for probe in own if "do" in probe):
                assert answer_to(game, probe, player) == answer_to(twin, probe, player), (seed, probe)


def answer_to(game, command, player):
    """Its refusal, or else the line that a `say` gives. The game stays as it is."""
    trial = Rehearsal(list(game.entries), Random(0))
    try:
        run(trial, command, player)
    except Refusal as refusal:
        return refusal.code, refusal.reason
    return told(trial.entries[-1][1], player) if command["do"] == "say" else None


def shown_to(game, player, drafts=(), sheets=True):
    """All that the page, the API and the log can be made from."""
    seen = view(game, player)
    if sheets:
        drafts = [*drafts, *({"open": "sheet", "unit": face.id} for face in view(game).faces)]
        drafts += ({"open": "prop", "prop": prop.id} for prop in view(game).props)
    return (
        seen,
        json.dumps(game.table.ruleset.report(game.state, player)),
        told(game.entries[-1][1], player),
        [_dialog_or_refusal(game, draft, player) for draft in drafts],
    )


def _dialog_or_refusal(game, draft, player):
    try:
        return dialog(game, draft, player)
    except Refusal as refusal:
        return refusal.code, refusal.reason


def reloaded(game):
    """The same game after a restart."""
    return Rehearsal([*game.entries[:-1], (tables.load(tables.dump(game.table)), ())], Random(0))
