"""What identifies a rules text without holding any of its sentences."""

import re
from dataclasses import dataclass
from hashlib import sha256
from typing import Self

from engine.core.reading import tidy

# A quoted name may be put into notation, so it has none of the notation's signs.
_FIGURE = re.compile(r"《[^《》,、&:/(){}\[\]]{1,40}》|〈[^〈〉,、&:/(){}\[\]]{1,40}〉|[0-9]{1,6}")
_BLANK = re.compile("[a-z]")


@dataclass(frozen=True, slots=True)
class Fingerprint:
    """A digest of the wording, then its numbers and quoted names in order. A definition may leave some as letters."""

    wording: str
    figures: tuple[str, ...]

    @classmethod
    def of(cls, text: str) -> Self:
        bare = "".join(tidy(text).split())
        wording = _FIGURE.sub(lambda found: "\0" if found[0].isdecimal() else f"\0{found[0][0]}", bare).casefold()
        return cls(sha256(wording.encode(errors="replace")).hexdigest()[:12], tuple(_FIGURE.findall(bare)))

    @classmethod
    def parse(cls, written: str) -> Self:
        wording, *figures = written.split()
        return cls(wording, tuple(figures))

    def __str__(self) -> str:
        return " ".join((self.wording, *self.figures))

    @property
    def blanks(self) -> set[str]:
        return set(filter(_BLANK.fullmatch, self.figures))

    def filled_by(self, text: Self) -> dict[str, str] | None:
        """What the text has for each letter. None if it differs anywhere else, or has two values for one letter."""
        if (self.wording, len(self.figures)) != (text.wording, len(text.figures)):
            return None
        values: dict[str, str] = {}
        for own, figure in zip(self.figures, text.figures, strict=True):
            if (values.setdefault(own, figure) if _BLANK.fullmatch(own) else own) != figure:
                return None
        return {letter: figure.strip("《》〈〉") for letter, figure in values.items()}
