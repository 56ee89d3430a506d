"""A shipped scenario's overlay, read as the translations of its words, so that one table serves every language."""

import re
from itertools import zip_longest
from typing import Any

from engine.core.shipped import COPY_MARK, ours

_ROW = re.compile(r"([\d-]+: )(.*)")
_SPEECH = re.compile(r"(.*?) ?@(\w+)", re.DOTALL)


class Glossary(dict[str, str]):
    def marking(self, original: Any, words: Any, key: str = "") -> Any:
        """The original with all that the overlay translates marked as shipped. The translations are noted here."""
        if words is None:
            return original
        if key == "expressions":
            names = {picture: name for name, picture in words.items()}
            return {self._noted(name, names[picture]): picture for name, picture in original.items()}
        if isinstance(original, dict):
            return {name: self.marking(inner, words.get(name), name) for name, inner in original.items()}
        if isinstance(original, list):
            return [self.marking(*pair, key) for pair in zip_longest(original, words)]
        if key == "rows":
            return "\n".join(map(self._text, original.splitlines(), words.splitlines()))
        if key == "name" and (mark := COPY_MARK.search(original)) and words.endswith(mark[1]):
            return self._noted(original[: mark.start()], words.removesuffix(mark[1])) + mark[0]
        return self._text(original, words)

    def _text(self, original: str, words: str) -> str:
        """What the engine reads in it stays outside the marks: a row's roll, and the @ of an expression."""
        if (row := _ROW.fullmatch(original)) and (other := _ROW.fullmatch(words)):
            return row[1] + self._noted(row[2], other[2])
        if (speech := _SPEECH.fullmatch(original)) and (other := _SPEECH.fullmatch(words)):
            return f"{self._noted(speech[1], other[1])} @{self._noted(speech[2], other[2])}"
        return self._noted(original, words)

    def _noted(self, original: str, words: str) -> str:
        original, words = original.strip(), words.strip()
        if self.setdefault(original, words) != words:
            raise ValueError(f"{original!r} is translated in two ways")
        return ours(original)
