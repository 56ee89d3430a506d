"""What a clause says. Each statement is one thing: "5 damage and Dazed" is two clauses."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import (
    ANY_ACT,
    Act,
    Aim,
    Event,
    Lacking,
    Node,
    Party,
    Place,
    Rider,
    Role,
    Span,
    Test,
)

ALL = "all"
# Tests of what the clause before came to: the Fate was not paid; the EX Powers could not be spent.
UNPAID, UNSPENT = Rider("Unpaid"), Rider("Unspent")

# What happens to the clause's party


@dataclass(frozen=True)
class Damage(Node):
    amount: str
    type: str
    tags: tuple[str, ...] = ()
    weakness: bool = False
    pursuit: str = ""
    keeps_pursuit: bool = False


@dataclass(frozen=True)
class Heal(Node):
    amount: str
    up_to: bool = False


@dataclass(frozen=True)
class Status(Node):
    """`amount` is its rating. A Cancel or a Weakness is `against` damage with any of those words, or passing `only`."""

    name: str
    amount: str = ""
    count: str = ""
    against: tuple[str, ...] = ()
    only: Test | None = None
    # Its rating is added to the one held.
    adds: bool = False


@dataclass(frozen=True)
class Mark(Node):
    """A tag is given."""

    name: str
    count: str = ""
    # It is the name of a mount, which the party rides.
    mount: bool = False
    # The count that it cannot pass.
    most: str = ""


@dataclass(frozen=True)
class Remove(Node):
    """With a `count`, so many among them."""

    words: tuple[str, ...]
    count: str = ""
    tags: bool = False


@dataclass(frozen=True)
class Change(Node):
    """A number changes: a stat of the notation, "hate", "fate", "hp", or a `status`'s "rating" or "count".

    With no `stat`, or with "replace", it is an amount that the text gave earlier, perhaps quoted as `old`.
    """

    stat: str
    amount: str
    how: Literal["add", "set", "replace", "times"] = "add"
    old: str = ""
    # The actions that it holds for. With `against` they are those that the stat is used against.
    act: Act = ANY_ACT
    against: bool = False
    status: str = ""
    # The rating is that of the statuses which the party gives, or of those which it is given.
    flow: Literal["", "given", "taken"] = ""


@dataclass(frozen=True)
class Move(Node):
    """Of `amount` squares at most, or with `exact` just so far; or to the square of `toward`."""

    amount: str
    type: str
    forced: bool = False
    exact: bool = False
    toward: Role = ""
    stay_hidden: bool = False
    # Nearer to or farther from whoever else takes part: the user, if it is forced.
    direction: Literal["", "nearer", "farther"] = ""
    straight: bool = False
    diagonal: bool = False
    # How many of its first squares are a Safe Move.
    safe_for: int = 0
    # The prop that it must keep to.
    over: str = ""
    # The prop that it must end on.
    ends_on: str = ""
    # The targets cannot Hinder it.
    unhindered: bool = False
    # The mover picks the way, though it is forced.
    self_steered: bool = False
    # The skill's targets are picked once it is made.
    aims_after: bool = False
    # Where it must end.
    onto: Place | None = None
    # It goes back to where the Main Process began.
    returns: bool = False
    # The user and the target change places.
    swaps: bool = False


@dataclass(frozen=True)
class Immune(Node):
    """Its words are those of the notation's `immune`."""

    words: tuple[str, ...]


@dataclass(frozen=True)
class Forbid(Node):
    act: Act


@dataclass(frozen=True)
class Reshape(Node):
    """Actions get other lines in their data block, another type of damage or of move, or more tags."""

    act: Act
    aim: Aim = Aim()  # noqa: RUF009
    damage_type: str = ""
    move_type: str = ""
    tags: tuple[str, ...] = ()


@dataclass(frozen=True)
class Use(Node):
    """The party uses an action at once, `count` times, with those changes to it."""

    act: Act
    count: str = ""
    changes: tuple[Change | Reshape, ...] = ()
    past_limit: bool = False
    unconditional: bool = False
    free: bool = False
    giver_chooses: bool = False
    giver_pays: bool = False
    # Not one that is in effect already.
    fresh: bool = False
    # The user aims it at this skill's target.
    same_target: bool = False


@dataclass(frozen=True)
class Kind(Node):
    """Enemies by name, or by their tags and greatest rank."""

    name: str = ""
    tags: tuple[str, ...] = ()
    rank: int | None = None
    grade: Literal["", "normal", "mob"] = ""


@dataclass(frozen=True)
class Summon(Node):
    """What it leaves unsaid is as in the summons before. With none before, it may be placed anywhere."""

    kind: Kind
    count: str
    place: Place | None
    acted: bool = False
    extra_hp: int = 0
    instead: Kind | None = None
    instead_count: int = 1
    # How many of its kind the scene may hold.
    most: int = 0


@dataclass(frozen=True)
class Happens(Node):
    """What needs no arguments, or only one `word`. That of "rule", "ignore" and "lock" is the notation's."""

    # fmt: off
    name: Literal[
        "redirect", "outcome", "extra action", "regain use", "restore use", "negate", "set off pursuit", "rule",
        "ignore", "lock", "swap",
    ]
    # fmt: on
    word: str = ""
    # The actions that a "rule" or an "ignore" holds for.
    act: Act = ANY_ACT


@dataclass(frozen=True)
class Rolls(Node):
    """The party rolls dice, which later tests read as "Rolled" or by a rider."""

    dice: str


@dataclass(frozen=True)
class Benefit(Node):
    """Something for things with any of these words: as the notation's effect of that name has it."""

    name: Literal["equip", "pouch", "voucher", "treasure", "detect", "lend", "spend_power", "lose_item"]
    words: tuple[str, ...]
    count: str = ""
    # A rank, or for "equip" how far above the bearer's.
    amount: str = ""


# What bears on earlier clauses


@dataclass(frozen=True)
class Ref(Node):
    """ "This effect", or with a `kind` "this damage", "this move", "this Rigor" and so on."""

    kind: Literal["", "status", "tag", "damage", "move", "summon", "use", "rider"] = ""
    names: tuple[str, ...] = ()


@dataclass(frozen=True)
class Lasts(Node):
    about: Ref
    span: Span


@dataclass(frozen=True)
class Alter(Node):
    """Sets fields of the statement referred to."""

    about: Ref
    fields: tuple[tuple[str, object], ...]


@dataclass(frozen=True)
class Void(Node):
    """Under this clause's riders and tests, what is referred to does not happen; with no `about`, nothing does."""

    about: Ref | None = None


@dataclass(frozen=True)
class Unique(Node):
    """The effects so far do not stack with others of this label; with none, with themselves."""

    label: str = ""


@dataclass(frozen=True)
class Avoidable(Node):
    """Whoever would suffer the effect just stated may pay Fate instead; or with `ahead`, one tested by `UNPAID`."""

    fate: int
    ahead: bool = False
    about: Ref = Ref()


# What bears on the skill as a whole


@dataclass(frozen=True)
class UsedOn(Node):
    """With `too`, besides its own timing."""

    event: Event
    too: bool = False


@dataclass(frozen=True)
class Requires(Node):
    """To be used, or with `to_work` to have any effect. With `compels`, it must be used then."""

    test: Test
    to_work: bool = False
    compels: bool = False


@dataclass(frozen=True)
class Targets(Node):
    """Its targets are these, or with `barred` cannot be."""

    party: Party
    barred: bool = False


@dataclass(frozen=True)
class Line(Node):
    """A field of the skill in the notation, "tag" for one more tag, or "disable_difficulty" for its bearer's."""

    name: str
    value: str | int | bool | tuple[str, ...]


@dataclass(frozen=True)
class Price(Node):
    """One more price of its cost: "Hate", "Fate", "HP", "Fatigue", or "Tag" or "Item" with any of the `words`."""

    kind: str
    # Also a range, such as "0 to 3" or "1 or more".
    amount: str
    words: tuple[str, ...] = ()


@dataclass(frozen=True)
class Reminder(Node):
    """Restates a rule that the engine keeps anyway. Lowering checks that it does so here."""

    # fmt: off
    rule: Literal[
        "once an attack", "no drops", "gimmick attacks", "user chooses", "not below zero", "past max rank",
        "willing targets", "covered takes none", "bag slots", "tags add up", "none at zero", "stacks",
        "powers add up", "target chooses", "forced moves go on",
    ]
    # fmt: on


@dataclass(frozen=True)
class Manual(Node):
    """An unread sentence. No front end makes one."""

    text: str


Effect: TypeAlias = (
    Damage
    | Heal
    | Status
    | Mark
    | Remove
    | Change
    | Move
    | Immune
    | Forbid
    | Reshape
    | Use
    | Summon
    | Happens
    | Rolls
    | Benefit
)
Amendment: TypeAlias = Lasts | Alter | Void | Unique | Avoidable
Usage: TypeAlias = UsedOn | Requires | Targets | Line | Price | Reminder
Statement: TypeAlias = Effect | Amendment | Usage | Lacking | Manual
