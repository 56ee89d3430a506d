"""How much a text would become once parsed, told without parsing it. A few megabytes of brackets take gigabytes."""

import re

from engine.core import limits
from engine.core.errors import Refusal, TooLarge
from engine.core.words import say

# A closing quote is optional, so that an open one is passed over once.
_TOML_PROSE = re.compile(
    r'''"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]|\\.)*+"?'''
    r"""|'''(?:[^']|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+""",
    re.DOTALL,
)
_DEEP_KEY = re.compile(rf"(?:\.[\w \t-]*+){{{limits.NESTING}}}")


def too_deep() -> Refusal:
    return Refusal("too_deep", say("The data is nested more than {most} levels deep.", most=limits.NESTING))


def too_many(most: int) -> TooLarge:
    return TooLarge("too_large", say("The data has more than {most} keys and values.", most=most))


def check_json(text: str, most: int = limits.JSON_VALUES) -> None:
    """Each key or value follows one of these marks. Those inside strings count too, which is near enough."""
    if len(text) > most and sum(map(text.count, "{[,:")) > most:
        raise too_many(most)


def check_toml(text: str) -> None:
    """tomllib is slow, and its memory grows with the square of a dotted key's depth."""
    bare, strings = _TOML_PROSE.subn("", text, count=limits.TOML_VALUES + 1)
    if strings + sum(map(bare.count, "{[,=.")) > limits.TOML_VALUES:
        raise too_many(limits.TOML_VALUES)
    if _DEEP_KEY.search(bare):
        raise too_deep()
