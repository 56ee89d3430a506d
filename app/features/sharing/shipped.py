"""The scenarios that ship with a game, in the host's language."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from app.rendering.renderer import Renderer
from app.storage.journal import NotFound
from engine.core.ruleset import AnyRuleset
from engine.core.words import say
from engine.formats.folders import on_disk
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


def read(ruleset: AnyRuleset, name: str, renderer: Renderer) -> Scenario:
    scenario = read_scenario(on_disk(folder_named(ruleset, name)), renderer.language)
    options = ruleset.options_by_language.get(renderer.language)

    def localised(part: Part) -> Part:
        # Written out with no host's library, which may have other entries by the starter content's ids.
        with within(part.path):
            document = translated(ruleset.resolve(part.document, scenario.library), renderer.translate)
        if options:
            document["options"] = options | document.get("options", {})
        return Part(part.path, document)

    party = scenario.party and localised(scenario.party)
    return replace(scenario, scenes=tuple(map(localised, scenario.scenes)), party=party)


def translated(value: Any, translate: Callable[[str], str], key: str = "") -> Any:
    """Shipped names and texts become the table's own, so they are put into the host's language once, here."""
    if isinstance(value, dict):
        return {name: translated(inner, translate, name) for name, inner in value.items()}
    if isinstance(value, list):
        return [translated(inner, translate, key) for inner in value]
    return translate(value) if key in ("name", "text") and isinstance(value, str) else value
