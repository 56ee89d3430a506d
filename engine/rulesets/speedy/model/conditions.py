"""The conditions, and how long a round and a minute are in speedy rounds."""

from engine.core.words import Phrase, say

# Each with its name and what it does.
CONDITIONS: dict[str, tuple[Phrase, Phrase]] = {
    "shaken": (say("Shaken"), say("−2 to attacks, saves, skills and ability checks.")),
    "stunned": (say("Stunned"), say("No actions; drops what they hold; −2 AC and no Dex bonus.")),
    "dazed": (say("Dazed"), say("No actions.")),
    "staggered": (say("Staggered"), say("Acts in every second speedy round.")),
    "nauseated": (say("Nauseated"), say("May only Backpedal or take a move action.")),
    "blinded": (say("Blinded"), say("Misses half the time; −2 AC and no Dex bonus; half speed.")),
    "prone": (say("Prone"), say("−4 to melee attacks; AC −4 against melee and +4 against ranged attacks.")),
    "bleed": (say("Bleed"), say("Loses HP every second speedy round, until first aid or healing.")),
    "stable": (say("Stable"), say("Unconscious, but no longer dying.")),
    "unconscious": (say("Unconscious"), say("No actions.")),
    "dead": (say("Dead"), say("No actions.")),
    "disabled": (say("Disabled"), say("At 0 HP: staggered, at half speed, and a standard action costs 1 HP.")),
    "dying": (say("Dying"), say("Below 0 HP: loses 1 HP a round until a Con check succeeds.")),
    "negative level": (say("Negative level"), say("−1 to attacks, CMD, saves and checks, and −5 HP.")),
}
GIVEN = tuple(name for name in CONDITIONS if name not in ("disabled", "dying", "negative level"))
DOWN = frozenset(("dead", "dying", "stable", "unconscious"))
ROUND, MINUTE = 2, 20
