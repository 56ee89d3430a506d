"""An action under way, as plain data that survives a restart."""

from dataclasses import dataclass

from engine.board import Square
from engine.core.copies import frozen
from engine.core.knowledge import Knowledge
from engine.rulesets.log_horizon.model.adjustments import Adjustment
from engine.rulesets.log_horizon.model.formulas import Amount
from engine.rulesets.log_horizon.model.happenings import Occurrence
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.statuses import Status
from engine.rulesets.log_horizon.model.units import Lasting


@frozen(slots=True)
class Roll:
    """A check. With no faces it is a fixed result."""

    faces: tuple[int, ...] = ()
    bonus: int = 0
    critical: bool = False
    fumble: bool = False
    # The table showed enemies' dice when it was rolled.
    shown: bool = False

    @property
    def total(self) -> int:
        return 0 if self.fumble else sum(self.faces) + self.bonus


@frozen()
class Blow:
    """What an action does to one of its targets."""

    target: str
    prop: bool = False
    roll: Roll | None = None
    hit: bool = False
    failed_dodge: bool = False
    beaten_by_extra: bool = False
    # The target's statuses and place on the Hate table as it was hit, which the blow itself may change.
    statuses_when_hit: tuple[str, ...] = ()
    # The conditions on it that held before the action gave it any status. None until then.
    met: tuple[str, ...] | None = None
    hate_place_when_hit: str = ""
    damage: int | None = None
    damage_type: str = ""
    # Which of the skill's effects that damage came from.
    main: int = -1
    hate_damage: int = 0
    pursuit: int = 0
    every_pursuit: bool = False
    keeps_pursuit: bool = False
    # How many stacks it sets off besides the first.
    more_pursuit: int = 0
    weakness: int = 0
    coverer: str = ""
    # The HP that the main damage took.
    dealt: int = 0
    # Its effects need no damage.
    sufficed: bool = False

    @property
    def written(self) -> str:
        """As a command names its target."""
        return f"prop:{self.target}" if self.prop else self.target

    @property
    def bearer(self) -> str:
        return self.coverer or self.target

    @property
    def succeeded(self) -> bool:
        return self.hit and (self.damage is None or self.dealt > 0 or self.sufficed)


@frozen(slots=True)
class Boost:
    """An effect that lasts for one action. With no bearer, it is on each of the targets."""

    bearer: str
    lasting: Lasting


@dataclass(frozen=True, slots=True)
class Due:
    """A cost in HP, Fatigue, an Item or a Tag. `name` is the item's id, or the tag."""

    resource: str
    amount: int
    name: str = ""


@dataclass(frozen=True)
class Action:
    """`id` is the skill's, the basic action's, or "item:" or "prop:" and that one's. A prop has no `user`."""

    id: str
    skill: Skill
    user: str = ""
    rank: int = 1
    # The timing at which it is used. With none it just happens, as a trap or a triggered effect does.
    timing: str = ""
    blows: tuple[Blow, ...] = ()
    square: Square | None = None
    path: tuple[Square, ...] | None = None
    # For a secondary effect: what its range is measured from, and the targets of the action that it follows.
    origin: Square | None = None
    primary: tuple[Blow, ...] = ()
    # The squares of its area, if an effect needs them.
    area: tuple[Square, ...] = ()
    # The optional riders taken.
    paid: tuple[str, ...] = ()
    # The user's place on the Hate table at declaration: "Hate Top", "Hate Under" or neither.
    hate_place: str = ""
    tags: tuple[str, ...] = ()
    boosts: tuple[Boost, ...] = ()
    hate_costs: tuple[tuple[str, int], ...] = ()
    fate_costs: tuple[tuple[str, int], ...] = ()
    dues: tuple[Due, ...] = ()
    # The amount chosen for its variable cost, and the Hate that its data block asks before any modifier.
    spent: int = 0
    listed_hate: int = 0
    # Its user has forgone the optional changes to that Hate.
    full_hate: bool = False
    roll: Roll | None = None
    rider_faces: tuple[int, ...] = ()
    # Dice bought with Fate for the check that is rolled next.
    fate_dice: int = 0
    # Declared with a button that also rolls. Fate is then offered only where it is likely to be wanted.
    one_click: bool = False
    # Its user has asked for the roll already, as declaring an action does.
    pressed: bool = False
    # It answers the action beneath it: that one's own check, or with a `slot` from 0 that blow.
    reaction: bool = False
    slot: int = -1
    # It is the check of an (Extra) rider of the action beneath it.
    extra: bool = False
    # It takes none of the turn's actions.
    free: bool = False
    # It opens no windows, as a secondary effect does not.
    quiet: bool = False
    # The Action skills declared with it. None leaves them to be asked about.
    along: tuple[str, ...] | None = ()
    along_pay: tuple[str, ...] = ()
    # What it names besides its targets: items to equip, hand over or appraise, a Style, a Harmony to end.
    names: tuple[str, ...] = ()
    dropped: tuple[str, ...] = ()
    picked_up: tuple[str, ...] = ()
    # Those on whom it has replaced what an earlier use left.
    renewed: tuple[str, ...] = ()
    # What it replaced, which comes back if it turns out to be the stronger.
    displaced: tuple[Boost, ...] = ()
    # Those whom it has revived and not yet healed.
    revived: tuple[str, ...] = ()
    # The statuses that it has given as an attack, each with its recipient.
    inflicted: tuple[tuple[str, Status], ...] = ()
    # For a check that the campaign asked for: handed back to it with the result.
    purpose: str = ""
    # What set it off, or what it was offered for.
    cause: Occurrence | None = None
    # How many triggers have fired within this one, if it is the outermost.
    fired: int = 0
    # The latest result of a `roll_each`.
    rolled: int = 0
    # Another action has been logged since it paused, so it needs a new card in the log.
    interrupted: bool = False
    # The outcomes that have been decided for its checks, each with the slot of that check.
    fated: tuple[tuple[int, str], ...] = ()
    # The attributes that stand in for those of its checks, likewise.
    rolled_with: tuple[tuple[int, str], ...] = ()
    # Changes by hand, each with the one target that it is about, if any. The first may be its declaration's.
    adjustments: tuple[tuple[str, Adjustment], ...] = ()
    # If it costs nothing: what the players knew as it began, by which their formulas read. See `queries/guesses.py`.
    known: Knowledge | None = None

    def adjusted(self, name: str, target: str = "") -> Amount:
        """What has been added by hand to a roll, for that target."""
        return sum((getattr(one, name) for about, one in self.adjustments if about in ("", target)), Amount())

    def blow(self, target: str, prop: bool = False) -> Blow | None:
        return next((blow for blow in self.blows if blow.target == target and blow.prop == prop), None)
