"""A fault that a dialog shows beside its own fields names them as the dialog does."""

import re
from collections.abc import Mapping

from engine.core.words import Phrase, Series, Wording, say

_PATH = re.compile(r"[a-z]\w*(\.[^.\[]+|\[\d+\])*")


def with_labels(reason: Wording, labels: Mapping[str, Wording]) -> Wording:
    """The reason with each path, as in "units.rat.equipment: …", turned into the label of its field."""
    match reason:
        case Series(items, separator):
            return Series(tuple(with_labels(item, labels) for item in items), separator)
        case Phrase("{place}: {cause}", (("place", str(place)), ("cause", cause))) if _PATH.fullmatch(place):
            # A unit's id may be spelt like a field.
            steps = re.findall(r"\w+", re.sub(r"^units\.[^.]+", "", place))
            label = next((labels[step] for step in steps if step in labels), say("One of the values"))
            return say("{place}: {cause}", place=label, cause=cause)
        case _:
            return reason
