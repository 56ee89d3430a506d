"""The scenarios that ship with a game."""

from copy import deepcopy
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from app.rendering.languages import LANGUAGES, ORIGINAL
from app.storage.journal import NotFound
from engine.core.ruleset import AnyRuleset
from engine.core.words import say
from engine.formats.folders import on_disk
from engine.formats.glossary import Glossary
from engine.formats.scenario import INDEX, Billing, Part, Scenario, read_billing, read_scenario, within


def folders_of(ruleset: AnyRuleset) -> dict[str, Path]:
    indexes = sorted(ruleset.scenarios.glob(f"*/{INDEX}")) if ruleset.scenarios else ()
    return {index.parent.name: index.parent for index in indexes}


class Offer(NamedTuple):
    ruleset: str
    folder: str
    billing: Billing


@cache
def offers(ruleset: AnyRuleset, language: str) -> list[Offer]:
    return [
        Offer(ruleset.id, name, read_billing(on_disk(path), language)) for name, path in folders_of(ruleset).items()
    ]


def folder_named(ruleset: AnyRuleset, name: str) -> Path:
    if (folder := folders_of(ruleset).get(name)) is None:
        raise NotFound("not_found", say("There is no such scenario."))
    return folder


def read(ruleset: AnyRuleset, name: str, language: str) -> Scenario:
    """The host's language chooses only the rules' options."""
    translated = next(other for other in LANGUAGES if other != ORIGINAL)
    scenario = read_scenario(on_disk(folder_named(ruleset, name)), translated, Glossary().marking)
    options = ruleset.options_by_language.get(language)

    def written_out(part: Part) -> Part:
        # With no host's library, which may have other entries by the starter content's ids.
        with within(part.path):
            document = deepcopy(ruleset.resolve(part.document, scenario.library))
        if options:
            document["options"] = options | document.get("options", {})
        return Part(part.path, document)

    party = scenario.party and written_out(scenario.party)
    return replace(scenario, scenes=tuple(map(written_out, scenario.scenes)), party=party)
