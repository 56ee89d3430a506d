"""Field names that English spells in two ways."""

from pydantic import model_validator

from engine.reading import Document, fold

_BRITISH = (("armor", "armour"), ("defense", "defence"), ("maneuver", "manoeuvre"))


class EitherSpelling(Document):
    @model_validator(mode="before")
    @classmethod
    def _accept_american(cls, data: object) -> object:
        if not isinstance(data, dict):
            return data
        fields = {fold(name): name for name in cls.model_fields}
        respelt = dict(data)
        for key in data:
            for american, british in _BRITISH:
                name = fields.get(fold(str(key)).replace(american, british))
                if american in fold(str(key)) and name and name not in respelt:
                    respelt[name] = respelt.pop(key)
        return respelt
