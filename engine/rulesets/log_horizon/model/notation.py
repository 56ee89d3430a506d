"""Values that files and saves hold in the book's notation, and records that leave their defaults unsaid."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Self, TypeVar

from pydantic import GetCoreSchemaHandler, SerializerFunctionWrapHandler, model_serializer
from pydantic_core import core_schema

from engine.core import limits
from engine.core.errors import Unreadable
from engine.core.reading import Document, Json, tidy
from engine.core.words import say

R = TypeVar("R")
Rec = TypeVar("Rec", bound="Record")


class Notation:
    """As a field of a model, it is read with `parse` and written with `written`."""

    __slots__ = ()

    @classmethod
    def parse(cls, text: str) -> Self:
        raise NotImplementedError

    def written(self) -> str | int:
        return str(self)

    @classmethod
    def of(cls, value: object) -> Self:
        """Raises Unreadable."""
        if isinstance(value, cls):
            return value
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if isinstance(value, bool) or not isinstance(value, str | int):
            raise Unreadable(say("must be text"))
        if len(str(value)) > limits.FORMULA_LENGTH:
            raise Unreadable(say("is longer than the limit of {most}", most=limits.FORMULA_LENGTH))
        return cls.parse(tidy(str(value)))

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: GetCoreSchemaHandler) -> core_schema.CoreSchema:
        writer = core_schema.plain_serializer_function_ser_schema(cls.written)
        return core_schema.no_info_plain_validator_function(cls.of, serialization=writer)


class Record(Document):
    """A part of a file that the state holds just as it was read. `export` gives it back."""

    @model_serializer(mode="wrap")
    def _without_defaults(self, write: SerializerFunctionWrapHandler) -> Any:
        fields = self.__pydantic_fields__
        return {name: value for name, value in write(self).items() if getattr(self, name) != fields[name].default}

    def __copy__(self) -> Self:
        """A copy is made to be changed, so it leaves behind what was worked out from this one."""
        copy, fields = super().__copy__(), type(self).__pydantic_fields__
        if len(copy.__dict__) > len(fields):
            object.__setattr__(copy, "__dict__", {name: self.__dict__[name] for name in fields})
        return copy

    def export(self) -> Json:
        return self.model_dump(mode="json")

    def but(self, **changes: object) -> Self:
        """A copy with these fields changed. They are not validated."""
        return self.model_copy(update=changes)


def per_record(work: Callable[[Rec], R]) -> Callable[[Rec], R]:
    """`cached_property`, for a function of the rules that is given one record and nothing else."""
    name = f"_{work.__name__}"

    @wraps(work)
    def remembering(record: Rec) -> R:
        try:
            found: R = record.__dict__[name]
        except KeyError:
            found = record.__dict__[name] = work(record)
        return found

    return remembering
