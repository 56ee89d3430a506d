"""What a form asks, as data."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from engine.core.reading import Document
from engine.core.words import Wording
from engine.rulesets.log_horizon.model.wording import lines

Widget = Literal[
    "text", "title", "formula", "area", "list", "number", "flag", "menu", "named", "pattern", "words", "glyph", "fixed"
]


class Option(NamedTuple):
    """In a pattern, `value` may have a hole, "Hate {}", which a second input fills, starting with `example`."""

    value: str
    label: Wording
    example: str = ""
    # The heading that it stands under in a long menu.
    group: Wording = ""


def terms(words: Iterable[str]) -> tuple[Option, ...]:
    return tuple(Option(word, lines.word(word)) for word in words)


def labelled(labels: Mapping[str, Wording]) -> tuple[Option, ...]:
    return tuple(Option(value, label) for value, label in labels.items())


@dataclass(frozen=True, slots=True)
class Ask:
    """One field of a document. `default` is shown while the document does not have it."""

    name: str
    label: Wording
    widget: Widget = "text"
    options: tuple[Option, ...] = ()
    default: str | bool = ""
    hint: Wording = ""
    # It keeps its answer when its row changes kind.
    shared: bool = False
    # No words but its options make sense.
    closed: bool = False
    # Few skills need it, so it is folded away while it has its default.
    rare: bool = False
    # Its dice are thrown, where a modifier's may be taken away.
    rolled: bool = False


@dataclass(frozen=True, slots=True)
class Rows:
    """A list of documents. With `kinds`, each row picks one, which is the key that its document has."""

    name: str
    label: Wording
    adding: Wording
    form: Callable[[str], "Form"]
    kinds: tuple[Option, ...] = ()
    # The field holds one document, or none.
    single: bool = False


@dataclass(frozen=True, slots=True)
class Heading:
    label: Wording


@dataclass(frozen=True, slots=True)
class Form:
    """Each answer is checked by whichever of the models has that field."""

    models: tuple[type[Document], ...]
    asks: tuple[Ask | Rows | Heading, ...]
