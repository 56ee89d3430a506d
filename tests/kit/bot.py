"""A random bot that plays from what the page would show: offers, prompts and their cards."""

import json
from random import Random

from engine.core.dice import Dice
from engine.core.errors import Refusal
from engine.core.ruleset import Context, Query
from engine.core.viewer import GM
from engine.formats.encounter import read_encounter
from engine.table import state as tables
from engine.table.script import Rehearsal
from engine.ui.cards import Card

# A bot that ended fights and scenes at random would never finish one.
NEVER = {"end_fight", "end_scene", "end_phase", "abandon", "remove", "undo", "redo"}


def rehearse(document, seed=0):
    """The document's table, with a GM's seat and one seat to each party unit."""
    table = tables.new_table(read_encounter(document)).with_seat(tables.Seat("gm", "GM", gm=True))
    for face in table.ruleset.project(table.live_state, GM).faces:
        if face.side == "party":
            table = table.with_seat(tables.Seat(f"seat-{face.id}", f"Player {face.id}", units=(face.id,)))
    return Rehearsal([(table, ())], Random(seed))


def run(game, command, viewer=GM):
    game.run(command, Context(viewer, Dice(game.source)))


def view(game, viewer=GM):
    return game.table.ruleset.project(game.state, viewer)


def dialog(game, draft, viewer=GM):
    draft = dict(draft)
    return game.table.ruleset.dialog(game.state, Query(viewer, draft.pop("open"), draft, players=game.table.players))


def told(events, viewer):
    return [account for event in events if (account := event.told_to(viewer))]


def viewers(game):
    return [seat.viewer for seat in game.table.seats.values()]


def nest(fields):
    """Dotted names as the page nests them."""
    nested = {}
    for name, value in fields.items():
        *path, last = name.split(".")
        target = nested
        for part in path:
            target = target.setdefault(part, {})
        target[last] = value
    return nested


class Bot:
    def __init__(self, game, seed, never=NEVER, shuns=None):
        self.game, self.random, self.never, self.shuns = game, Random(seed), never, shuns
        self.opened = []

    def choose(self):
        """A viewer, and a command that the page offers them."""
        self.opened = []
        for _ in range(1000):
            viewer = self.random.choice(viewers(self.game))
            shown = view(self.game, viewer)
            if shown.prompts:
                command = self._follow(self._click(self.random.choice(shown.prompts).card), viewer)
            elif view(self.game).prompts:
                continue
            else:
                command = self._follow(self._press(shown.bar), viewer)
            if command and command["do"] not in self.never and not (self.shuns and self.shuns(command)):
                return viewer, command
        raise AssertionError(f"Nobody can do anything: {view(self.game).prompts or view(self.game).bar}")

    def _press(self, bar):
        groups = [(bar.offers, 6), (bar.more, 1), (bar.controls, 1)]
        groups = [([button for button in group if button.why_not is None], weight) for group, weight in groups]
        groups = [group for group in groups if group[0]]
        if not groups:
            return None
        (buttons,) = self.random.choices(*zip(*groups, strict=True))
        return json.loads(self.random.choice(buttons).act)

    def _click(self, card):
        fields = nest({field.name: self._value(field, card) for field in card.fields if field.value != ""})
        buttons = [button for button in card.buttons if button.why_not is None]
        primary = [button for button in buttons if button.primary]
        groups = [
            (primary, 4),
            (buttons, 2),
            ([pick for pick in card.picks if not pick.chosen], 3),
            ([mark for mark in card.marks if mark.act], 2),
            (card.toggles, 1),
        ]
        groups = [group for group in groups if group[0]]
        if card.draft and card.fields and self.random.random() < 0.2:
            field = self.random.choice(card.fields)
            changed = {field.name: self.random.choice(field.options)[0]} if field.options else {}
            return json.loads(card.draft) | fields | nest(changed)
        if not groups:
            return None
        (group,) = self.random.choices(*zip(*groups, strict=True))
        chosen = self.random.choice(group)
        return (fields if getattr(chosen, "submits", False) else {}) | json.loads(chosen.act)

    def _value(self, field, card):
        # A live card has checked its present values only.
        return self.random.choice(field.options)[0] if field.options and not card.draft else field.value

    def _follow(self, act, viewer):
        for _ in range(12):
            if act is None or "do" in act:
                return act
            if "open" not in act:
                return None
            card = dialog(self.game, act, viewer)
            self.opened.append((viewer, act))
            act = self._click(card) if isinstance(card, Card) else None
        return None

    def unavailable(self):
        """The commands behind buttons that say why they cannot be pressed."""
        for viewer in viewers(self.game):
            bar = view(self.game, viewer).bar
            for button in (*bar.offers, *bar.more, *bar.controls):
                if button.why_not is not None and "do" in (command := json.loads(button.act)):
                    yield viewer, command


def moves(game, seed, limit=3000, never=NEVER, shuns=None):
    """Play until one side is down, yielding the bot, the viewer and the command after each command."""
    bot = Bot(game, seed, never, shuns)
    for _ in range(limit):
        shown = view(game)
        if shown.decided and not shown.prompts:
            return
        viewer, command = bot.choose()
        try:
            run(game, command, viewer)
        except Refusal as refusal:
            raise AssertionError(
                f"seed {seed}: offered to {viewer.name} but refused: {command}: {refusal}"
            ) from refusal
        yield bot, viewer, command
