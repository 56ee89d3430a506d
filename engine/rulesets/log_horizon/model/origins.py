"""What an import records with a skill or an item, so that a later release can read its text again."""

from typing import Annotated, Literal

from pydantic import Field

from engine.core.reading import Count, Label, Text, one_of
from engine.rulesets.log_horizon.model.notation import Record

# Raised in each release that reads rules text better. The first recorded no origin.
EDITION = 2


class Origin(Record):
    by: Annotated[Literal["parser", "definition"], one_of("parser", "definition")]
    edition: Count
    # The data block as it was printed, before the text amended it.
    block: Annotated[dict[Label, Text], Field(max_length=8)] = {}  # noqa: RUF012
    # A digest of the rules that it was given. It shows a change made in a file, which sets no `edited`.
    seal: Label = ""
