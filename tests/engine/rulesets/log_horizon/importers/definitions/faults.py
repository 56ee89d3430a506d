"""What can be wrong with a definition, as far as can be told without the publisher's texts."""

import json
import re
from dataclasses import replace

from engine.rulesets.log_horizon.importers.definitions.shelf import PLACEHOLDER, shelf
from tests.engine.rulesets.log_horizon.importers.definitions.cases import cases, emptied, is_missed, play


def _strings(value):
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _strings(part)
    elif isinstance(value, str):
        yield value


def check(definition):
    """Raises AssertionError or Refusal."""
    named = {name for text in _strings(definition.fields) for name in PLACEHOLDER.findall(text)}
    letters = {name for name in named if len(name) == 1}
    assert named - letters <= shelf().names.keys(), f"not in any [names]: {named - letters - shelf().names.keys()}"
    assert definition.texts, "it has no fingerprint"
    for text in definition.texts:
        assert re.fullmatch("[0-9a-f]{12}", text.wording), f"{text} is no fingerprint"
        # A letter that nothing uses would let a text through with a figure that is thrown away.
        assert text.blanks == letters, f"{text} has other letters than the definition uses: {sorted(letters)}"
    assert not {"name", "text", "automation"} & definition.fields.keys(), "the import gives name, text and automation"
    assert '"manual":' not in json.dumps(definition.fields), "a definition leaves nothing manual"
    assert cases().get(definition.id), "it has no case"
    for case in cases()[definition.id]:
        assert case.get("figures", {}).keys() == letters, f"its case needs `figures` for {sorted(letters)}"
        assert re.search(r"(?m)(^|[;>]) *[?!]", case["play"]), "its case expects nothing"
        play(definition, case)
    assert is_missed(replace(definition, fields=emptied(definition.fields))), "its cases pass without its effects"
