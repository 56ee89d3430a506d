"""What the game can be waiting for: each is an open prompt, with the unit that it is `about`."""

from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from engine.core.flow import Prompt


@dataclass(frozen=True, slots=True)
class Opening:
    """A shooter or caster on the Front Line, on whom the unit that is asked may turn."""

    prompt: Prompt
    about: str
    kind: Literal["switch"] = "switch"


@dataclass(frozen=True, slots=True)
class Ruling:
    """An Other action, which waits for the GM's word."""

    prompt: Prompt
    about: str
    kind: Literal["ruling"] = "ruling"


@dataclass(frozen=True, slots=True)
class Lead:
    """A Support success with that die, which may put another back in the pool."""

    prompt: Prompt
    about: str
    goal: str
    category: str
    die: int
    kind: Literal["support"] = "support"


@dataclass(frozen=True, slots=True)
class Finding:
    """A Knowledge result for which no clue was prepared."""

    prompt: Prompt
    about: str
    goal: str
    category: str
    result: int
    kind: Literal["clue"] = "clue"


@dataclass(frozen=True, slots=True)
class Stacks:
    """A research roll so high that it may mean an encounter."""

    prompt: Prompt
    about: str
    roll: int
    kind: Literal["stacks"] = "stacks"


Question: TypeAlias = Annotated[Opening | Ruling | Lead | Finding | Stacks, Field(discriminator="kind")]
