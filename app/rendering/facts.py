"""An event's fact, as the `data-fact` of its line. static/js/show/facts.js reads it."""

from markupsafe import escape

from app.rendering.renderer import Renderer
from engine.core.events import Event

_SEPARATORS = str.maketrans({"%": "%25", "|": "%7C", ",": "%2C"})


def attribute(renderer: Renderer, event: Event) -> str:
    """kind|unit|amount|word|targets|squares|faces, less the empty ones at the end. Lists have commas."""
    if (fact := event.fact) is None:
        return ""
    amount = () if fact.amount is None else (fact.amount,)
    # Other lines show their dice, and the page reads them there.
    faces = event.dice if event.template else ()
    fields = (fact.kind,), (fact.unit,), amount, (renderer.plain(fact.word),), fact.targets, fact.squares, faces
    text = "|".join([",".join([str(item).translate(_SEPARATORS) for item in field]) for field in fields])
    return f' data-fact="{escape(text.rstrip("|"))}"'
