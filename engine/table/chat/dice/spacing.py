"""Spaces inside a dice command. BCDice would take the rest of `2D6 + 3` for a comment, and nobody means that."""

import re

from engine.table.chat.dice.grammar import notation
from engine.table.chat.dice.line import split_repeat

# More than a command may hold, so that a longer one is still refused for its length.
_MOST_WORDS = 250
_HOLE = r"[{｛][^{}｛｝\n]{1,80}[}｝]"
_WORD = re.compile(rf"((?:{_HOLE}|\S)+)[^\S\n]*")
_OPERATOR = r"(?:[-+*/]|[<>=!]=|=[<>]|<>|[<>=])"
_ENDS_OPEN = re.compile(rf"(?:{_OPERATOR}|\()$")
_GOES_ON = re.compile(rf"{_OPERATOR}|\)")
# "2D6 - 2nd try" has a comment.
_OPERAND = re.compile(r"[-+(]*(?:D?[0-9]++(?!(?:ST|ND|RD|TH)\b)|\($)")
_NOTATION = re.compile(r"S?(?:[-+*/<>=!()\[\]@0-9DBRUCF]|LH|K[HL]|(?<=D)[HL]|MAX|MIN)+")
_DICE = re.compile(r"[0-9)](?:D|LH|[BRU][0-9(])|D[0-9]|^S?C\(")


def closed_up(text: str) -> str:
    """Without the spaces round each operator of its dice command that a number, dice or a {value} follows."""
    command = split_repeat(text)[1]
    taken = seen = ""
    closed, end, position = "", 0, 0
    for _ in range(_MOST_WORDS):
        if (found := _WORD.match(command, position)) is None:
            break
        word = notation(re.sub(_HOLE, "1", found[1][:400]))
        if seen and not (_NOTATION.fullmatch(seen) and _joins(seen, word)):
            break
        taken, seen, position = taken + found[1], seen + word, found.end()
        if not _ENDS_OPEN.search(seen) and _DICE.search(seen):
            closed, end = taken, found.end(1)
    return text.removesuffix(command) + closed + command[end:]


def _joins(before: str, word: str) -> bool:
    if _ENDS_OPEN.search(before):
        return bool(_OPERAND.match(word))
    if (sign := _GOES_ON.match(word)) is None:
        return False
    if sign[0] == ")":
        return before.count("(") > before.count(")")
    return word == sign[0] or bool(_OPERAND.match(word, sign.end()))
