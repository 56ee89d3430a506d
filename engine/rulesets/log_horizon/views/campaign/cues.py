"""A dialog that can save its command for later is also where that cue is edited."""

from dataclasses import dataclass, field
from typing import Any

from engine.core.errors import Refusal
from engine.core.reading import Document, Id, Json, read, split_off
from engine.core.words import say
from engine.rulesets.log_horizon.commands.campaign.cues import CUES
from engine.ui.buttons import Act, act


class CueQuery(Document):
    cue: Json | None = None


class _Head(Document):
    id: Id
    do: Id


@dataclass(frozen=True)
class Saved:
    """The cue that is being edited. With no `id` the dialog is blank."""

    id: str | None = None
    fields: Json = field(default_factory=dict)

    @classmethod
    def of(cls, query: CueQuery, *commands: str) -> "Saved":
        if query.cue is None:
            return cls()
        head, fields = split_off(_Head, query.cue)
        if head.do not in commands:
            raise Refusal("unknown_cue", say("That is no longer saved in this scene."))
        return cls(head.id, read(CUES[head.do].model, fields).model_dump(mode="json", exclude_defaults=True))

    def get(self, name: str, blank: object = "") -> Any:
        return self.fields.get(name, blank)

    def saving(self, command: str, *unshown: str, **fields: object) -> Act:
        """`unshown` are the fields that only a file can give, which an edit must not lose."""
        kept = {name: self.fields.get(name) for name in unshown}
        return act(do="save_cue", id=self.id, command=command, **kept | fields)
