"""The games that a table can play. Each is imported when first wanted, so a server pays only for those in use."""

from functools import cache, lru_cache
from importlib import import_module

from engine.core.budgets import under_budget
from engine.core.reading import invalid, spelling
from engine.core.ruleset import AnyRuleset
from engine.core.words import say, series

DEFAULT = "log-horizon"
_NAMES = (DEFAULT, "ranks", "fanwar", "speedy")


@lru_cache(maxsize=16)
def find(name: str) -> AnyRuleset:
    known = spelling(_NAMES, name)
    if known is None:
        raise invalid("ruleset", say("“{value}” is not one of: {words}", value=name[:80], words=series(*_NAMES)))
    return _loaded(known)


@cache
def _loaded(name: str) -> AnyRuleset:
    return under_budget(import_module(f"engine.rulesets.{name.replace('-', '_')}.ruleset").RULESET)


def every() -> list[AnyRuleset]:
    return [find(name) for name in _NAMES]
