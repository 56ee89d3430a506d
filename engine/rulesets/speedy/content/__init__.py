"""Our own demo and ready-made units, as encounter files."""

from importlib.resources import files
from tomllib import loads

from engine.core.reading import Json


def shipped(name: str) -> Json:
    return loads((files(__package__) / f"{name}.toml").read_text(encoding="utf-8"))
