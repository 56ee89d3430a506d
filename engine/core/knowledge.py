"""What someone at the table may know. Views, legal choices, bots and the log all read this one value."""

from engine.core.copies import frozen
from engine.core.events import EVERYONE, GM_ONLY, Audience


@frozen(slots=True)
class Knowledge:
    """It lists what is kept from its holder, so the empty one knows everything."""

    # Units and props of whose presence it does not know.
    unseen: frozenset[str] = frozenset()
    unseen_props: frozenset[str] = frozenset()
    # Units whose figures it does not know.
    unread: frozenset[str] = frozenset()
    # Whether the fog hides the map from it.
    fogged: bool = False
    # Whatever else is kept from it, under the ruleset's own names.
    secrets: frozenset[str] = frozenset()

    def sees(self, unit: str) -> bool:
        return unit not in self.unseen

    def sees_prop(self, prop: str) -> bool:
        return prop not in self.unseen_props

    def reads(self, unit: str) -> bool:
        return unit not in self.unread and unit not in self.unseen

    def knows(self, secret: str) -> bool:
        return secret not in self.secrets


EVERYTHING = Knowledge()


def witnesses(before: Knowledge, after: Knowledge, *units: str) -> Audience:
    """Who is told of a change to these units, given what the players knew before it and after it.

    They must see them at both moments, so that hiding a unit tells nobody.
    """
    return EVERYONE if all(before.sees(unit) and after.sees(unit) for unit in units) else GM_ONLY
