"""The demo fight."""

import tomllib
from copy import deepcopy
from pathlib import Path

from engine.core.reading import Json
from engine.rulesets.log_horizon.content.references import resolved


def demo() -> Json:
    """demo.toml is an ordinary encounter file. Here it is written out, so that no host's library can change it."""
    return deepcopy(resolved(tomllib.loads(Path(__file__).with_name("demo.toml").read_text("utf-8")), {}))
