"""What a character carries from game to game, besides figures, skills and items."""

from typing import Annotated

from pydantic import Field

from engine.core.reading import Count, Label, Text
from engine.rulesets.log_horizon.model.notation import Record
from engine.rulesets.log_horizon.model.tables.build import Build
from engine.rulesets.log_horizon.model.tables.personal import CREED_TAGS

MOST_TIES = 200


class Tie(Record):
    """A sub class, a Connection or a Union. A temporary one is lost when After Play ends."""

    name: Label
    note: Text = ""
    temporary: bool = False


Ties = Annotated[tuple[Tie, ...], Field(max_length=MOST_TIES)]


class Career(Record):
    """`build` changes no figure by itself: it records how the character was made."""

    build: Build | None = None
    sex: Label = ""
    level: Label = ""
    creed: Label = ""
    # The one of `sub_classes` that is equipped.
    sub_class: Label = ""
    sub_classes: Ties = ()
    connections: Ties = ()
    unions: Ties = ()
    # New skills or Skill Ranks that were earned and are still to be chosen.
    combat_picks: Count = 0
    general_picks: Count = 0

    @property
    def tags(self) -> tuple[str, ...]:
        """What a rider such as "Self: Pathfinder" can ask of the character."""
        origin = self.build.tags if self.build else ()
        return tuple(tag for tag in (*origin, self.sub_class, CREED_TAGS.get(self.creed, "")) if tag)
