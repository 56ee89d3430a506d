"""What was typed, laid over the document being edited.

The browser sends every input under a flat key, such as "effects-0-damage-type". A row keeps its number when others
are added, moved or removed, so each answer stays with its row, and fields that the form does not ask are kept.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, TypeAlias

from pydantic import Field, StringConstraints

from engine.core import limits
from engine.core.errors import Refusal, Unreadable
from engine.core.reading import Json, faults, tidy
from engine.core.shipped import as_typed
from engine.core.words import Phrase, Wording, plain, say, series, term
from engine.rulesets.log_horizon.commands.editors.forms.form import Ask, Form, Heading, Option, Rows
from engine.rulesets.log_horizon.model.formulas import Formula
from engine.rulesets.log_horizon.model.vocabulary import OTHER_SPELLINGS
from engine.rulesets.log_horizon.model.wording import lines

MOST_ROWS = 40
_MOST_ROWS_IN_ALL = 400
_DEEPEST = 6
# Longer than any field's own limit, so that too long an answer is shown with its error and not thrown away.
_Answer = Annotated[str, StringConstraints(max_length=limits.TEXT_LENGTH * 10)]
Typed: TypeAlias = Annotated[
    dict[str, bool | int | _Answer | Annotated[list[_Answer], Field(max_length=200)]], Field(max_length=5_000)
]


@dataclass(frozen=True, slots=True)
class Input:
    """An Ask as the page draws it. `extra` is a pattern's hole, or the words that have no tick box.

    `translated` is the saved text as it was first shown. While that is what comes back, the saved text stays.
    """

    key: str
    ask: Ask
    value: str | bool | tuple[str, ...]
    extra_key: str = ""
    extra: str = ""
    error: Wording = ""
    translated: str = ""

    @property
    def is_changed(self) -> bool:
        return bool(self.error) or (self.value or "") != (self.ask.default or "")


@dataclass(frozen=True, slots=True)
class RowInputs:
    key: str
    number: str
    kind: str
    parts: tuple["Part", ...]


@dataclass(frozen=True, slots=True)
class ListInputs:
    key: str
    ask: Rows
    rows: tuple[RowInputs, ...]
    may_add: bool


Part: TypeAlias = Input | ListInputs | Heading


@dataclass(slots=True)
class Answers:
    """`change` is "add KEY", "remove KEY ROW" or "raise KEY ROW". `menus` adds options known only at the table."""

    typed: Mapping[str, Any]
    change: str = ""
    menus: Mapping[str, tuple[Option, ...]] = field(default_factory=dict)
    translate: Callable[[str], str] = str
    translations: Callable[[str], Sequence[str]] = lambda text: ()
    errors: list[Wording] = field(default_factory=list)
    _rows_seen: int = 0

    def must_be_sound(self) -> None:
        if self.errors:
            raise Refusal("invalid", series(*self.errors[:3], separator="; "))

    def fill(
        self, form: Form, original: Json, row: str = "", kind: str = "", depth: int = 0
    ) -> tuple[list[Part], Json]:
        """The inputs, and the document without whatever is at fault."""
        parts: list[Part] = []
        document = dict(original)
        for ask in form.asks:
            if isinstance(ask, Heading):
                parts.append(ask)
                continue
            own_kind = "" if isinstance(ask, Ask) and ask.shared else kind
            key = "-".join(piece for piece in (row, own_kind, ask.name) if piece)
            if isinstance(ask, Rows):
                part, value = self._rows(ask, key, original.get(ask.name), depth)
                parts.append(part)
            else:
                single, value = self._input(ask, key, original.get(ask.name))
                parts.append(single)
            document[ask.name] = value
        document = {name: value for name, value in document.items() if value != "" and value is not None}
        wrong: dict[str, Wording] = {}
        for model in form.models:
            wrong |= faults(model, {name: value for name, value in document.items() if name in model.model_fields})
        for ask in form.asks:
            if isinstance(ask, Ask) and ask.rolled and _lacks_dice(str(document.get(ask.name, ""))):
                wrong.setdefault(ask.name, say("cannot roll a negative number of dice"))
        marked = [self._marked(part, wrong) for part in parts]
        return marked, {name: value for name, value in document.items() if name not in wrong}

    def _marked(self, part: Part, wrong: Mapping[str, Wording]) -> Part:
        if isinstance(part, Heading) or part.ask.name not in wrong:
            return part
        cause = _of_the_hole(part, wrong[part.ask.name]) if isinstance(part, Input) else wrong[part.ask.name]
        self.errors.append(say("{place}: {cause}", place=part.ask.label, cause=cause))
        return replace(part, error=cause) if isinstance(part, Input) else part

    def _text(self, key: str, otherwise: object) -> str:
        value = self.typed.get(key, otherwise)
        return ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)

    def _input(self, ask: Ask, key: str, saved: Any) -> tuple[Input, object]:
        saved = ask.default if saved is None else saved
        match ask.widget:
            case "fixed":
                return Input(key, ask, ""), ask.default
            case "flag":
                ticked = bool(self.typed.get(key, saved))
                return Input(key, ask, ticked), ticked
            case "pattern":
                return self._pattern(ask, key, str(saved))
            case "words":
                return self._words(ask, key, list(saved))
            case "title" | "area" | "formula":
                return self._written(ask, key, str(saved))
            case "list":
                text, words, translated = self._listed(
                    key, key, [*map(str, saved)] if isinstance(saved, list | tuple) else _split(str(saved))
                )
                return Input(key, ask, text, translated=translated), words
        text = self._text(key, str(saved).lower() if isinstance(saved, bool) else saved)
        if ask.widget in ("menu", "glyph"):
            options = (*ask.options, *self.menus.get(ask.name, ()))
            if all(option.value != text for option in options):
                options = (Option(text, term(text) if text else "—"), *options)
            ask = replace(ask, options=options)
        elif ask.widget == "named":
            ask = replace(ask, options=self.menus.get(ask.name, ()))
        return Input(key, ask, text), text.strip()

    def _written(self, ask: Ask, key: str, saved: str) -> tuple[Input, str]:
        own = _formula_in(self.translate, saved) if ask.widget == "formula" else self.translate(saved)
        shown = self._text(f"{key}-translated", own)
        text = self._text(key, shown)
        value = saved if text == shown else text.strip()
        if text != shown and ask.widget != "formula" and (self.translate(value) != value or self.translations(value)):
            # An entry's name and text are shown as terms.
            value = as_typed(value)
        return Input(key, ask, text, translated="" if shown == saved else shown), value

    def _listed(self, key: str, box: str, saved: list[str]) -> tuple[str, list[str], str]:
        """The text, its words and `Input.translated`. A word that is left as shown stays as it was saved."""
        shown = self._text(f"{key}-translated", [*map(self.translate, saved)])
        text, words = self._text(box, shown), _split(shown)
        originals = dict(zip(words, saved, strict=True)) if len(words) == len(saved) else {}
        return text, [originals.get(word, word) for word in _split(text)], "" if shown == ", ".join(saved) else shown

    def _pattern(self, ask: Ask, key: str, saved: str) -> tuple[Input, str]:
        saved_as, saved_hole = _best_fit(ask.options, saved)
        picked = self._text(key, saved_as.value)
        chosen = next((option for option in ask.options if option.value == picked), saved_as)
        if "{}" not in chosen.value:
            return Input(key, ask, chosen.value), chosen.value
        hole_key = f"{key}-{ask.options.index(chosen)}"
        hole = self._text(hole_key, saved_hole if chosen is saved_as else self._example(chosen) or saved)
        return Input(key, ask, chosen.value, hole_key, hole), chosen.value.replace("{}", hole.strip())

    def _example(self, option: Option) -> str:
        translated = self.translate(option.example)
        return translated if OTHER_SPELLINGS.get(translated) == option.example else option.example

    def _words(self, ask: Ask, key: str, saved: list[str]) -> tuple[Input, list[str]]:
        own_key, offered = f"{key}-own", [option.value for option in ask.options]
        # With nothing ticked the browser sends no list, so the text input tells whether these were shown.
        ticked = _split(self._text(key, "")) if own_key in self.typed else [w for w in saved if w in offered]
        own, others, translated = self._listed(key, own_key, [w for w in saved if w not in offered])
        words = list(dict.fromkeys([*ticked, *others]))
        in_saved_order = [word for word in saved if word in words] + [word for word in words if word not in saved]
        return Input(key, ask, tuple(ticked), own_key, own, translated=translated), in_saved_order

    def _rows(self, ask: Rows, key: str, saved: Any, depth: int) -> tuple[ListInputs, object]:
        originals = {str(n): row for n, row in enumerate([saved] if saved and ask.single else saved or ())}
        room = 0 if depth >= _DEEPEST else 1 if ask.single else max(MOST_ROWS, len(originals))
        rows, documents = [], []
        for number in self._numbers(key, list(originals))[:room]:
            self._rows_seen += 1
            if self._rows_seen > _MOST_ROWS_IN_ALL:
                raise Refusal("too_large", say("A form holds at most {most} rows.", most=_MOST_ROWS_IN_ALL))
            row, original, errors_before = f"{key}-{number}", originals.get(number, {}), len(self.errors)
            kind = self._kind(ask, row, original)
            if kind and kind != next(iter(original), None):
                original = {}
            parts, document = self.fill(ask.form(kind), original, row, kind, depth + 1)
            rows.append(RowInputs(row, number, kind, tuple(parts)))
            if len(self.errors) == errors_before:
                documents.append(document)
        inputs = ListInputs(key, ask, tuple(rows), len(rows) < room)
        return inputs, next(iter(documents), None) if ask.single else documents

    def _kind(self, ask: Rows, row: str, original: Json) -> str:
        """An effect is written with its kind as its first key."""
        kinds = [option.value for option in ask.kinds]
        kind = self._text(f"{row}-kind", next(iter(original), ""))
        return kind if kind in kinds else next(iter(kinds), "")

    def _numbers(self, key: str, saved: list[str]) -> list[str]:
        numbers = list(dict.fromkeys(re.findall("[0-9]{1,4}", self._text(key, saved))))
        match self.change.split():
            case ["add", where] if where == key:
                numbers.append(str(max(map(int, (*numbers, *saved)), default=-1) + 1))
            case ["remove", where, number] if where == key and number in numbers:
                numbers.remove(number)
            case ["raise", where, number] if where == key and number in numbers[1:]:
                place = numbers.index(number)
                numbers.insert(place - 1, numbers.pop(place))
        return numbers


def _of_the_hole(part: Input, cause: Wording) -> Wording:
    """Only the hole of a pattern was typed, so a fault does not quote the notation round it."""
    if part.ask.widget != "pattern" or part.value == "{}" or not part.extra_key or not isinstance(cause, Phrase):
        return cause
    hole = part.extra.strip()
    if tidy(str(dict(cause.data).get("value"))) != tidy(str(part.value).replace("{}", hole)):
        return cause
    return say("“{value}” does not fit here", value=hole[:80]) if hole else say("is missing")


def _formula_in(translate: Callable[[str], str], text: str) -> str:
    """With the figures' names translated, if it then still reads as the same formula."""
    try:
        worded = lines.formula(Formula.of(text))
        translated = plain(worded, translate)
        return translated if translated != plain(worded) and lines.formula(Formula.of(translated)) == worded else text
    except Unreadable:
        return text


def _lacks_dice(text: str) -> bool:
    """Of a formula, or of a check such as "4+2D vs Evasion". What cannot be read is another fault."""
    try:
        return Formula.of(tidy(text).casefold().partition("vs")[0]).amount(lambda name, of_target: 1).dice < 0
    except Unreadable:
        return False


def _split(text: str) -> list[str]:
    """At commas, but not those in brackets: "Cancel (Flame, Cold): 5" is one status."""
    return [word.strip() for word in re.split(r"[,、，](?![^(（]{0,80}[)）])", text) if word.strip()]


def _best_fit(options: tuple[Option, ...], text: str) -> tuple[Option, str]:
    """The option that spells most of the text, and what is left for its hole. Every pattern has a bare "{}"."""
    fits = []
    for option in options:
        before, hole, after = option.value.partition("{}")
        if found := re.fullmatch(re.escape(before) + ("(.*)" if hole else "()") + re.escape(after), text, re.DOTALL):
            fits.append((option, found[1]))
    return min(fits, key=lambda fit: len(fit[1]))
