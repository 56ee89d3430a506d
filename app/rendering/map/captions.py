"""The few letters of a name that fit on its token, and tell it from the others in view."""

import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from app.rendering.renderer import Renderer
from engine.core.looks import Face, without_copy_mark

# Between the words of a name. In Japanese that is a dot or a の, unless it is part of a word in hiragana.
_BREAK = re.compile(r"[\s・･=＝,、]+|(?<=[^ぁ-ん])の(?=[^ぁ-ん])")
_ASIDE = re.compile(r"[(（].*")


class Caption(NamedTuple):
    word: str
    mark: str


def _words(name: str, side: str) -> list[str]:
    """The most telling first: a person's first name, and the last word of an enemy's, which says what it is."""
    words = [word for word in _BREAK.split(_ASIDE.sub("", name)) if word] or [name]
    words = [word for word in words if not word.islower()] or words
    return words if side == "party" else words[::-1]


@lru_cache(256)
def captions(faces: tuple[Face, ...], renderer: Renderer) -> tuple[Caption, ...]:
    faces = tuple(face._replace(name=renderer.localised(face.name)) for face in faces)
    stems = [without_copy_mark(face.name) for face in faces]
    words = {stem: _words(stem, face.side) for stem, face in zip(stems, faces, strict=True)}
    shared = Counter(word for each in words.values() for word in set(each))
    namesakes, seen = Counter(face.name for face in faces), Counter[str]()
    made = []
    for stem, face in zip(stems, faces, strict=True):
        seen[face.name] += 1
        mark = face.mark or (str(seen[face.name]) if namesakes[face.name] > 1 else "")
        made.append(Caption(min(words[stem], key=shared.__getitem__), mark))
    return tuple(made)
