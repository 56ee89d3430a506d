"""Fields as outside tools and spreadsheets write them."""

import re
import unicodedata
from typing import Annotated

from pydantic import BeforeValidator, ConfigDict, Field, model_validator

from engine.core.errors import Unreadable
from engine.core.reading import Count, Document, Label, Number, fold, read, tidy
from engine.core.words import say
from engine.rulesets.log_horizon.importers.blocks import is_blank


class Foreign(Document):
    """A record of another tool. Keys that mean nothing here are passed over, and null is the same as missing."""

    model_config = ConfigDict(extra="ignore")

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, data: object) -> object:
        return {name: value for name, value in data.items() if value is not None} if isinstance(data, dict) else data


def _figure(value: object) -> object:
    """ "1,200 G", "x2", "3.0" and a dash for nothing."""
    if not isinstance(value, str):
        return value
    text = re.sub(r"(?i)^[x×]|(?:g|点|sq\.?)$", "", tidy(value).replace(" ", ""))
    if re.fullmatch(r"\d{1,3}(,\d{3})+", text):
        return text.replace(",", "")
    if re.fullmatch(r"\d{1,3}\.000", text):
        raise Unreadable(say("“{value}” is not a whole number", value=value))
    return 0 if re.fullmatch("-*|ー|―|なし", text) else re.sub(r"[.,]0{1,2}$", "", text)


def _words(value: object) -> object:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return str(int(value) if value == int(value) else value)
    if not isinstance(value, str):
        return value
    # macOS splits accents from their letters, which would make one name two.
    text = unicodedata.normalize("NFC", value)
    text = text.replace("\r\n", "\n").replace("\0", "").replace("\xa0", " ").strip()
    return text.removesuffix(".0") if re.fullmatch(r"\d+\.0", text) else text


def _tags(value: object) -> object:
    if isinstance(value, str):
        # A count stays with its tag: "[Head]×7".
        value = re.sub(r"[\]］]\s*(?=[×xｘ]\d)", "", value)
        value = re.split(r"[,;|/、，；／\[\]［］\n]|(?<=[^\x00-\x7f])\s+", value)
    if isinstance(value, list):
        return [tag for tag in value if tag is not None and not (isinstance(tag, str) and is_blank(tag))]
    return value


Whole = Annotated[Count, BeforeValidator(_figure)]
Signed = Annotated[Number, BeforeValidator(_figure)]
Words = Annotated[str, BeforeValidator(_words)]
Name = Annotated[Label, Field(min_length=1), BeforeValidator(_words)]
TagList = Annotated[tuple[Words, ...], Field(max_length=60), BeforeValidator(_tags)]


class _Figure(Foreign):
    value: Signed


def figure(value: object, place: str = "") -> int:
    """Raises Refusal."""
    return read(_Figure, {"value": value}, place).value


def name_of(record: object, fallback: str) -> str:
    """For the report on a bad record."""
    found = (value for key, value in record.items() if fold(key) == "name") if isinstance(record, dict) else iter(())
    name = next(found, None)
    return name.strip() if isinstance(name, str) and name.strip() else fallback
