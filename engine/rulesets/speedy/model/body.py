"""Body parts, and how badly a blow hurts one."""

from collections.abc import Mapping
from typing import Annotated, Literal

from engine.core.reading import one_of
from engine.core.words import Phrase, say

Region = Literal["eye", "head", "neck", "chest", "stomach", "arm", "hand", "leg", "foot", "abdomen"]
Level = Literal["injured", "crippled", "severed"]
Body = Literal["humanoid", "arthropod", "beast", "serpent", "formless"]

LEVELS: dict[Level, Phrase] = {"injured": say("Injured"), "crippled": say("Crippled"), "severed": say("Severed")}
REGIONS: dict[Region, Phrase] = {
    "eye": say("Eye"),
    "head": say("Head"),
    "neck": say("Neck"),
    "chest": say("Chest"),
    "stomach": say("Stomach"),
    "arm": say("Arm"),
    "hand": say("Hand"),
    "leg": say("Leg"),
    "foot": say("Foot"),
    "abdomen": say("Abdomen"),
}
CALLED_SHOT: dict[Region, int] = dict(zip(REGIONS, (-10, -5, -6, -4, -4, -5, -6, -4, -6, -4), strict=True))
PARTS: dict[str, Phrase] = {
    "left eye": say("Left eye"),
    "right eye": say("Right eye"),
    "head": REGIONS["head"],
    "neck": REGIONS["neck"],
    "chest": REGIONS["chest"],
    "stomach": REGIONS["stomach"],
    "left arm": say("Left arm"),
    "right arm": say("Right arm"),
    "left hand": say("Left hand"),
    "right hand": say("Right hand"),
    "left leg": say("Left leg"),
    "right leg": say("Right leg"),
    "left foot": say("Left foot"),
    "right foot": say("Right foot"),
    "abdomen": REGIONS["abdomen"],
}
REGION_OF: dict[str, Region] = {part: region for part in PARTS for region in REGIONS if part.endswith(region)}
ENDS_IN = {"left arm": "left hand", "right arm": "right hand", "left leg": "left foot", "right leg": "right foot"}
VITAL = ("head", "neck")
TRUNK = ("chest", "stomach", "abdomen")

BODIES: dict[Body, Phrase] = {
    "humanoid": say("Humanoid"),
    "arthropod": say("Arthropod"),
    "beast": say("Beast"),
    "serpent": say("Serpent"),
    "formless": say("Formless"),
}
LACKS: dict[Body, tuple[Region, ...]] = {
    "humanoid": ("abdomen",),
    "arthropod": (),
    "beast": ("arm", "hand", "abdomen"),
    "serpent": ("arm", "hand", "leg", "foot", "abdomen"),
    "formless": tuple(REGIONS),
}

# What the sheet says of an injured part, and of a crippled one.
EFFECTS: dict[Region, tuple[Phrase, Phrase]] = {
    "eye": (say("A penalty to attacks and Perception"), say("Blinded")),
    "head": (say("−1 to Reflex, Will and base attack"), say("A negative level, and dazed for a minute")),
    "neck": (say("Bleeds for a minute"), say("4 Con damage")),
    "chest": (say("1 Con damage"), say("Staggered")),
    "stomach": (say("1 Str and 1 Dex damage"), say("Nauseated")),
    "arm": (say("−4 to weapon attacks with this arm"), say("−4 to CMB and CMD")),
    "hand": (say("Cannot attack or use an item with this hand"), say("−1 to CMB and CMD")),
    "leg": (say("−4 to Acrobatics and Stealth; cannot run or charge"), say("Half speed")),
    "foot": (say("A penalty to AC and touch AC"), say("Half speed")),
    "abdomen": (say("Nauseated for a round"), say("Nauseated")),
}

PartName = Annotated[str, one_of(*PARTS)]
# "arm" leaves the side to chance.
PartOrRegion = Annotated[str, one_of(*dict.fromkeys((*PARTS, *REGIONS)))]
LevelName = Annotated[Level, one_of(*LEVELS)]


def trauma(before: Level | None, damage: int, max_hp: int) -> Level | None:
    """What a blow does to a part, or None if it leaves the part as it was."""
    if 3 * damage >= 2 * max_hp:
        return "severed"
    if 3 * damage >= max_hp:
        return "severed" if before == "crippled" else "crippled"
    if 5 * damage > max_hp and before != "crippled":
        return "crippled" if before else "injured"
    return None


def corrected(injuries: dict[str, Level], given: Mapping[str, str]) -> dict[str, Level]:
    """A limb that is severed no longer has its hand or foot back, unless that is given too."""
    back = {end for limb, end in ENDS_IN.items() if injuries.get(limb) == "severed" != given.get(limb, "severed")}
    kept = {part: level for part, level in injuries.items() if part not in back and part not in given}
    return coherent(kept | {part: level for part, word in given.items() for level in LEVELS if level == word})


def coherent(injuries: dict[str, Level]) -> dict[str, Level]:
    """A severed limb takes its hand or foot with it, and the trunk is at worst crippled."""
    lost_too = {end: injuries[limb] for limb, end in ENDS_IN.items() if injuries.get(limb) == "severed"}
    worst: dict[str, Level] = {part: "crippled" for part in TRUNK if injuries.get(part) == "severed"}
    return injuries | lost_too | worst
