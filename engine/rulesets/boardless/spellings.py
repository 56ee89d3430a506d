"""Field names that people write in more than one way."""

from collections.abc import Mapping
from typing import ClassVar

from pydantic import model_validator

from engine.core.reading import Document, fold

_BRITISH = {"armor": "armour", "defense": "defence", "maneuver": "manoeuvre"}


class EitherSpelling(Document):
    """Takes American spellings, and the `synonyms` (folded) that a subclass lists."""

    synonyms: ClassVar[Mapping[str, str]] = {}

    @model_validator(mode="before")
    @classmethod
    def _accept_synonyms(cls, data: object) -> object:
        if not isinstance(data, dict):
            return data
        respelt = dict(data)
        for key in data.keys() - cls.model_fields.keys():
            name = folded = fold(str(key))
            for american, british in _BRITISH.items():
                name = name.replace(american, british)
            name = cls.synonyms.get(name, name)
            if name != folded and name not in respelt:
                respelt[name] = respelt.pop(key)
        return respelt
