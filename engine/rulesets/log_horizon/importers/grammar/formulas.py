"""Finding a formula in a sentence, and writing it in this table's notation."""

import re
from collections.abc import Iterable

from engine.rulesets.log_horizon.model.formulas import Formula

_DEPTH = 4


def any_of(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(map(re.escape, sorted(words, key=len, reverse=True)))})"


def formula_pattern(name: str, gap: str = "") -> str:
    """Names, numbers and bracketed formulas, joined by operators. It never gives back, so it cannot run long."""
    atom = rf"{name}|\d++"
    for _ in range(_DEPTH):
        term = rf"(?:{atom})(?:{gap}D6?(?![A-Za-z]))?+"
        pattern = rf"(?:(?:{gap}[-+x×*÷/]{gap})?+{term})++"
        atom = rf"{name}|\d++|[\[(]{gap}{pattern}{gap}[\])]"
    return pattern


def tidy_formula(text: str) -> str:
    """Raises Unreadable."""
    text = text.translate(str.maketrans("[]×*÷", "()xx/")).strip()
    text = re.sub(r"(?<!Ma)x(?![a-z])", " x ", text)
    text = re.sub(r" ?([+/-]) ?", r" \1 ", text)
    text = re.sub(r"\( ?([\w ]+?) ?\)(?! ?D)", lambda found: found[0] if " x " in found[1] else found[1], text)
    text = " ".join(text.split()).removeprefix("+ ").replace("( ", "(").replace(" )", ")")
    sign, text = ("-", text[2:]) if text.startswith("- ") else ("", text)
    while _is_wrapped(text) and not (sign and re.search("[+-]", text)):
        text = text[1:-1]
    return str(Formula.of(sign + text))


def _is_wrapped(text: str) -> bool:
    depth = 0
    for index, character in enumerate(text):
        depth += (character == "(") - (character == ")")
        if not depth:
            return 0 < index == len(text) - 1
    return False
