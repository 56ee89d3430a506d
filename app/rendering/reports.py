"""A seat's view as JSON, for the API."""

import json

from app.rendering.renderer import Renderer
from app.rendering.screen import Screen
from engine.core.reading import Json
from engine.core.shipped import reworded
from engine.table.counters import counters_for
from engine.ui.buttons import Button
from engine.ui.cards import Card, Dialog, Download


def view_json(screen: Screen) -> Json:
    table, view, renderer = screen.table, screen.view, screen.renderer
    bar = view.bar
    report: Json = table.ruleset.report(table.state_of(screen.viewer), screen.viewer)
    return _bare(
        report
        | {
            "seq": screen.seq,
            "seat": {"id": screen.seat.id, "name": screen.seat.name, "gm": screen.seat.gm, "units": screen.seat.units},
            "prompts": [
                {"id": prompt.id, "unit": prompt.unit, "choices": prompt.choices} | _card(prompt.card, renderer)
                for prompt in view.prompts
            ],
            "offers": [_button(button, renderer) for button in (*bar.offers, *bar.more, *bar.controls)],
            "waiting": renderer.plain(view.waiting),
        }
        | _notebook(screen)
    )


def _bare(answer: Json) -> Json:
    """A program knows shipped things by their English names, whatever language it asks for."""
    bare: Json = reworded(answer)
    return bare


def _notebook(screen: Screen) -> Json:
    notebook = screen.table.scenes[screen.table.scene_of(screen.viewer)].notebook
    counters = [
        {"name": name, "value": value, "goal": goal} for name, value, goal in counters_for(notebook, screen.viewer)
    ]
    if not screen.viewer.gm:
        return {"counters": counters}
    cues = [
        {"id": cue.id, "do": cue.do, "label": cue.label, "fired": cue.id in notebook.fired} for cue in notebook.cues
    ]
    return {"counters": counters, "cues": cues}


def dialog_json(dialog: Dialog, renderer: Renderer) -> Json:
    if isinstance(dialog, Card):
        return _bare(_card(dialog, renderer))
    if isinstance(dialog, Download):
        return {"filename": dialog.filename, "text": dialog.text}
    return {"title": renderer.plain(dialog.title)}


def _card(card: Card, renderer: Renderer) -> Json:
    plain = renderer.plain
    return {
        "title": plain(card.title),
        "rows": [{"label": plain(row.label), "value": plain(row.value), "dice": row.dice} for row in card.rows],
        "notes": [plain(note.label) for note in card.notes],
        "fields": [
            {"name": field.name, "value": field.value, "options": [value for value, _ in field.options]}
            for field in card.fields
        ],
        "toggles": [
            {"label": plain(toggle.label), "checked": toggle.checked, "act": json.loads(toggle.act)}
            for toggle in (*card.toggles, *card.footer)
        ],
        "picks": [
            {"id": pick.id, "chosen": pick.chosen, "kind": pick.kind, "act": json.loads(pick.act)}
            for pick in card.picks
        ],
        "squares": [
            {"square": mark.square, "kind": mark.kind, "act": mark.act and json.loads(mark.act)} for mark in card.marks
        ],
        "buttons": [_button(button, renderer) for button in card.buttons],
    }


def _button(button: Button, renderer: Renderer) -> Json:
    why_not = None if button.why_not is None else renderer.plain(button.why_not)
    return {"label": renderer.plain(button.label), "act": json.loads(button.act), "why_not": why_not}
