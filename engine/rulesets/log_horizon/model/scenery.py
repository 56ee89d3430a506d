"""The words for props, which both a prop and an effect that describes one use."""

from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator, Field

from engine.board.squares import entries
from engine.core.reading import one_of
from engine.rulesets.log_horizon.model.vocabulary import among

PropKind = Literal["Terrain", "Wall", "Space", "Object", "Scene Effect"]
Tint = Literal["plain", "plant", "water", "fire", "poison", "ice", "dark", "magic", "stone", "wood"]
ACTIVATIONS = tuple(
    f"Activate: {timing}" for timing in ("Move", "Minor", "Major", "Instant", "Setup", "Initiative", "Cleanup")
)
TRIGGERS = ("", "Touch", "Stay", *ACTIVATIONS)


def _triggers(value: object) -> object:
    return [trigger for trigger in entries(value) if trigger != ""]


TintField = Annotated[Tint, one_of(*get_args(Tint))]
Triggers = Annotated[
    tuple[Annotated[str, among(*TRIGGERS, activate="Activate: Minor")], ...],
    BeforeValidator(_triggers),
    Field(max_length=9),
]
PropTime = Annotated[Literal["", "round", "scene"], one_of("", "round", "scene")]
