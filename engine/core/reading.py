"""Reading files and commands as people type them: any case, any spacing, full-width characters."""

import re
import reprlib
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Annotated, Any, NamedTuple, TypeAlias, TypeVar, get_args

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
    model_validator,
)
from pydantic_core import ErrorDetails

from engine.core import limits
from engine.core.errors import Refusal, Unreadable
from engine.core.shipped import unmarked
from engine.core.words import Wording, say, series

Json: TypeAlias = dict[str, Any]
T = TypeVar("T")
D = TypeVar("D", bound=BaseModel)

_MINUS_SIGNS = re.compile("[−–—‐]")
_SEPARATORS = re.compile(r"[\s_\-]+")
# pydantic adds to a fault's place which of a union's types it was trying.
_UNION_MEMBER = re.compile(r"(function-\w+|list|dict|tuple|literal)\[|constrained-\w+$")
# pydantic describes all faults or none, at a kilobyte each.
_MOST_FAULTS = 20_000


def tidy(text: str) -> str:
    """Half-width, with single spaces. For notation, never for a user's own names."""
    if len(text) > limits.PALETTE_LENGTH:
        # No notation is so long, and normalising can make a text eighteen times longer.
        return text
    return " ".join(_MINUS_SIGNS.sub("-", unicodedata.normalize("NFKC", text)).split())


def fold(text: str) -> str:
    """What two spellings of one word share: "Hate Top", "hate_top" and "ＨＡＴＥＴＯＰ" fold alike."""
    return _fold_word(text) if len(text) <= limits.NAME_LENGTH else _fold(text)


def _fold(text: str) -> str:
    return _SEPARATORS.sub("", tidy(unmarked(text))).casefold()


_fold_word = lru_cache(maxsize=8192)(_fold)


def spelling(known: Iterable[str], text: str) -> str | None:
    """The known word or id that the text spells, if any."""
    if (type(known) is dict or isinstance(known, Mapping)) and text in known:
        return text
    folded = fold(text)
    return next((word for word in known if fold(word) == folded), None)


def one_of(*words: str) -> BeforeValidator:
    """Makes a Literal or enum field forgiving: Annotated[Side, one_of("party", "enemy")]."""
    spellings = {fold(word): word for word in words}

    def respell(value: object) -> str:
        if isinstance(value, str) and (word := spellings.get(fold(value))) is not None:
            return word
        raise Unreadable(say("“{value}” is not one of: {words}", value=_quoted(value), words=series(*words)))

    return BeforeValidator(respell)


def _quoted(value: object) -> str:
    """The start of a wrong value, which may be a whole file."""
    try:
        return (reprlib.repr(value) if isinstance(value, dict | list) else str(value))[:80]
    except ValueError:
        # Python refuses to write out a number of thousands of digits.
        return "…"


def _number(value: object) -> object:
    if isinstance(value, bool):
        raise Unreadable(say("must be a whole number"))
    return tidy(value).replace(" ", "") if isinstance(value, str) else value


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


Number = Annotated[int, Field(ge=-limits.NUMBER, le=limits.NUMBER), BeforeValidator(_number)]
Count = Annotated[int, Field(ge=0, le=limits.NUMBER), BeforeValidator(_number)]
Id = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.ID_LENGTH)]
Label = Annotated[str, StringConstraints(strip_whitespace=True, max_length=limits.NAME_LENGTH)]
Text = Annotated[str, StringConstraints(strip_whitespace=True, max_length=limits.TEXT_LENGTH)]
# A lone string stands for a list of one.
Many = Annotated[tuple[T, ...], Field(fail_fast=True), BeforeValidator(_listed)]


class _Keys(NamedTuple):
    exact: frozenset[str]
    folded: dict[str, str]
    # Those for which null has no meaning of its own.
    never_null: frozenset[str]


def _takes_none(annotation: object) -> bool:
    return annotation in (Any, object) or type(None) in get_args(annotation)


@lru_cache(maxsize=1024)
def _keys(model: type[BaseModel]) -> _Keys:
    fields = {field.alias or name: field for name, field in model.model_fields.items()}
    never_null = (key for key, field in fields.items() if not _takes_none(field.annotation))
    return _Keys(frozenset(fields), {fold(key): key for key in fields}, frozenset(never_null))


def _too_many_fields() -> Wording:
    return say("More than {most} fields are given.", most=limits.FIELDS)


class Document(BaseModel):
    """A table of a file, or a command. Keys may be spelt freely, an unknown one is an error, and null is omitted."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _respell_keys(cls, data: object) -> object:
        exact, folded, never_null = _keys(cls)
        if not isinstance(data, dict) or (data.keys() <= exact and None not in data.values()):
            return data
        if len(data) > limits.FIELDS:
            raise Unreadable(_too_many_fields())
        respelt: Json = {}
        for key, value in data.items():
            name = folded.get(fold(str(key))) or str(key)
            if value is None and name in never_null:
                continue
            if name in respelt:
                raise Unreadable(say("“{key}” is given twice", key=name))
            respelt[name] = value
        return respelt


def read(model: type[D], data: object, place: str = "") -> D:
    """Validate a document, or refuse it with the place and the cause of its first faults."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise refusal_for(error, place) from None


def refusal_for(error: ValidationError, place: str = "") -> Refusal:
    if error.error_count() > _MOST_FAULTS:
        return invalid(place, say("More than {most} values are wrong.", most=_MOST_FAULTS))
    faults = (_fault(details, place) for details in error.errors(include_url=False)[:3])
    return Refusal("invalid", series(*faults, separator="; "))


def faults(model: type[BaseModel], data: object) -> dict[str, Wording]:
    """What is wrong with each field of a document, for a form."""
    try:
        model.model_validate(data)
    except ValidationError as error:
        return {str(details["loc"][0]): _cause(details) for details in reversed(error.errors()) if details["loc"]}
    return {}


def split_off(model: type[D], data: Json, place: str = "") -> tuple[D, Json]:
    """Read the keys that the model knows, and hand back the others."""
    if len(data) > limits.FIELDS:
        raise invalid(place, _too_many_fields())
    exact, folded, _ = _keys(model)
    known: Json = {}
    others: Json = {}
    for key, value in data.items():
        (known if key in exact or fold(key) in folded else others)[key] = value
    return read(model, known, place), others


def invalid(place: str, cause: Wording) -> Refusal:
    """A fault that only shows once the whole file is read, such as a unit off the board."""
    return Refusal("invalid", say("{place}: {cause}", place=place, cause=cause) if place else cause)


def _fault(details: ErrorDetails, place: str) -> Wording:
    steps = (part for part in details["loc"] if isinstance(part, int) or not _UNION_MEMBER.match(part))
    # People count a list's items from 1.
    path = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part[:80]}" for part in steps)
    return invalid((place + path).lstrip("."), _cause(details)).reason


def _cause(details: ErrorDetails) -> Wording:
    context = details.get("ctx", {})
    if isinstance(error := context.get("error"), Unreadable):
        return error.reason
    value = _quoted(details["input"])
    match details["type"]:
        case "missing" | "missing_argument" | "string_too_short":
            return say("is missing")
        case "extra_forbidden" | "unexpected_keyword_argument":
            return say("is not a known field")
        case "int_parsing" | "int_type" | "int_from_float" | "int_parsing_size" | "finite_number":
            return say("“{value}” is not a whole number", value=value)
        case "greater_than_equal":
            return say("must be at least {least}", least=str(context["ge"]))
        case "less_than_equal":
            return say("must be at most {most}", most=str(context["le"]))
        case "string_too_long" | "too_long":
            return say("is longer than the limit of {most}", most=context["max_length"])
        case "string_type":
            return say("must be text")
        case "tuple_type" | "list_type" | "frozen_set_type":
            return say("must be a list")
        case "dict_type" | "model_type" | "model_attributes_type":
            return say("must be a table of fields")
        case _:
            return details["msg"].removeprefix("Value error, ")


class NoFields(Document):
    """A command that takes none."""
