"""The games that a table can play."""

from functools import lru_cache
from importlib import import_module
from importlib.util import find_spec

from engine.reading import invalid, spelling
from engine.ruleset import AnyRuleset
from engine.words import say, series

_MODULES = {name: f"{__name__}.{name.replace('-', '_')}" for name in ("log-horizon", "ranks", "fanwar", "speedy")}
DEFAULT = "log-horizon"


@lru_cache(maxsize=16)
def find(name: str) -> AnyRuleset:
    known = spelling(_MODULES, name)
    if known is None:
        raise invalid("ruleset", say("“{value}” is not one of: {words}", value=name[:80], words=series(*_MODULES)))
    ruleset: AnyRuleset = import_module(f"{_MODULES[known]}.ruleset").RULESET
    return ruleset


def every() -> list[AnyRuleset]:
    return [find(name) for name, module in _MODULES.items() if find_spec(module) and find_spec(f"{module}.ruleset")]
