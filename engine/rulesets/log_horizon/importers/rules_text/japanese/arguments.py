"""A verb's marked arguments. A frame takes those that it understands, and one that is left over spoils the reading."""

from collections.abc import Callable
from dataclasses import dataclass
from types import UnionType
from typing import Any, Generic, TypeVar

from engine.rulesets.log_horizon.importers.rules_text.grammar import Misfit, ensure
from engine.rulesets.log_horizon.importers.rules_text.japanese.verbs import JAPANESE, Verb, rule
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import Role

T = TypeVar("T")
R = TypeVar("R")
# The case of an argument with no particle.
BARE = "-"


@dataclass(frozen=True)
class Marked:
    case: str
    value: object


_CASES = {
    "へ": "に",
    "に対して": "に",
    "に対し": "に",
    "に対しては": "には",
    "にそれぞれ": "に",
    "からは": "から",
    "では": "で",
}
_CASES |= {"の代わりに": "ではなく", "よりも": "より", "のみを": "のみ", "にのみ": "のみ", "によって": "で"}
_CASES |= {"により": "で", "において": "で", "においては": "で", "へと": "に", "だけを": "のみ", "のみに": "のみ"}
_CASES |= {
    "に対してのみ": "のみ",
    "にだけ": "のみ",
    "のみが": "のみ",
    "を対象とし": "を対象に",
    "を対象にし": "を対象に",
}
_CASES |= {"を二次対象とし": "を対象に", "を二次対象に選択し": "を対象に", "を二次対象として選択し": "を対象に"}
_CASES |= {"でなく": "ではなく", "は全員": "は"}
_CASES |= {
    "を対象として": "を対象に",
    "を対象にして": "を対象に",
    "を二次対象として": "を対象に",
    "を二次対象に": "を対象に",
}
_CASES |= {
    "を選択して": "を",
    "を選んで": "を",
    "を選び": "を",
    "を選択し": "を対象に",
    "はいずれも": "は",
    "にも": "も",
    "はそれぞれ": "は",
}
_CASES |= {
    case: case for case in ("は", "が", "を", "に", "で", "と", "から", "まで", "も", "には", "より", "のみ", "でも")
}
_CASES |= {case: case for case in ("として", "ではなく", "を対象に")}
JAPANESE.words("particle", _CASES)
rule("case", "<particle>、?")
rule("case", "(?![をにはがへ]|タグ|状態)", BARE)

for _noun in ("party", "things", "quantity", "number", "going", "act", "hurt", "aim", "place", "ref"):
    rule("noun", f"<{_noun}>")
rule("argument", "<number>(?<=[体つ個回])、", lambda number: Marked(BARE, number))
rule("argument", "<noun><case>", lambda value, case: Marked(case, value))


def adverb(pattern: str, name: str) -> None:
    rule("argument", f"(?:{pattern})、?", Marked("adverb", name))


class Arguments:
    def __init__(self, marked: tuple[Marked, ...], verb: Verb) -> None:
        self.left, self.verb = list(marked), verb
        self.topic: Role = ""

    def take(self, kind: type[T], cases: str, where: Callable[[T], object] = lambda _: True) -> T | None:
        """The first argument of that type with one of these particles, which spaces part."""
        wanted = cases.split()
        for index, one in enumerate(self.left):
            if one.case in wanted and isinstance(one.value, kind) and where(one.value):
                del self.left[index]
                return one.value
        return None

    def need(self, kind: type[T], cases: str, where: Callable[[T], object] = lambda _: True) -> T:
        if (found := self.take(kind, cases, where)) is None:
            raise Misfit
        return found

    def every(self, cases: str) -> list[Any]:
        wanted = cases.split()
        found = [one.value for one in self.left if one.case in wanted]
        self.left = [one for one in self.left if one.case not in wanted]
        return found

    def has(self, kind: type | UnionType, cases: str) -> bool:
        return any(one.case in cases.split() and isinstance(one.value, kind) for one in self.left)

    def said(self, name: str) -> bool:
        """Takes the adverb."""
        return self.take(str, "adverb", name.__eq__) is not None


class Frames(Generic[R]):
    """What each verb may mean. The first frame that takes every argument gives the reading."""

    def __init__(self, finish: Callable[[Arguments, R], R]) -> None:
        self._finish = finish
        self._frames: dict[tuple[str, str], list[Callable[[Arguments], R]]] = {}

    def __call__(self, senses: str, moods: str) -> Callable[[Callable[[Arguments], R]], Callable[[Arguments], R]]:
        """Both lists are parted by commas."""

        def register(frame: Callable[[Arguments], R]) -> Callable[[Arguments], R]:
            for sense in senses.split(", "):
                for mood in moods.split(", "):
                    self._frames.setdefault((sense, mood), []).append(frame)
            return frame

        return register

    def read(self, marked: tuple[Marked, ...], verb: Verb) -> R:
        for frame in self._frames.get((verb.sense, verb.mood), ()):
            arguments = Arguments(marked, verb)
            try:
                meaning = self._finish(arguments, frame(arguments))
                ensure(not arguments.left)
            except Misfit:
                continue
            return meaning
        raise Misfit
