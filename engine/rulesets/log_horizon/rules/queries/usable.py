"""What a character can do: its skills, its items, the props beside it, and the basic actions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from operator import attrgetter
from typing import NamedTuple

from engine.board import DIRECTIONS, Square
from engine.core.memo import kept_with, per_table, table_memo
from engine.core.reading import read, spelling
from engine.core.words import Wording, plain, say, term
from engine.rulesets.log_horizon.model.block import Check, Limit, Range
from engine.rulesets.log_horizon.model.conditions import Condition
from engine.rulesets.log_horizon.model.cues import with_occasion
from engine.rulesets.log_horizon.model.effects import AlsoAt, Lend, Retime
from engine.rulesets.log_horizon.model.effects.powers import LENT_LINES
from engine.rulesets.log_horizon.model.formulas import Formula
from engine.rulesets.log_horizon.model.items import Item
from engine.rulesets.log_horizon.model.notation import per_record
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Lasting, Unit
from engine.rulesets.log_horizon.model.vocabulary import key, keys
from engine.rulesets.log_horizon.rules.queries.brought import withheld_skills
from engine.rulesets.log_horizon.rules.queries.stacking import stacks

# The tag of a Cover that neither needs nor ends its user's turn.
SWORN = "Sworn"
# All of a unit that its repertoire rests on.
_means_of = attrgetter("at", "lasting", "skills", "equipment", "inventory")
_RENUMBERED = re.compile(r"(_\d+)+(?=@|$)")


@dataclass(frozen=True, slots=True)
class Usable:
    id: str
    skill: Skill
    rank: int = 1
    # The id of the action that this is at another timing.
    variant_of: str = ""
    # The name of the Constant skill or item that allows that timing, if it is not the action's own doing.
    allowed_by: str = ""

    @property
    def basic(self) -> bool:
        return self.skill.category == "basic"

    @property
    def name(self) -> Wording:
        return term(self.skill.name)


def _basic(name: Wording, glyph: str, timing: str, text: Wording, **fields: object) -> Usable:
    block = {"name": plain(name), "glyph": glyph, "timing": timing, "text": plain(text), "category": "basic"}
    return Usable(plain(name).lower().replace(" ", "_"), read(Skill, block | fields))


@cache
def basic_actions() -> dict[str, Usable]:
    """The book's sixteen, and changing Style. What their effects leave unsaid is in `basics.py`."""
    # fmt: off
    actions = (
        _basic(say("Basic Weapon Attack"), "broadsword", "Major", say("Deals Attack + 1D physical damage."),
               check="Accuracy vs Evasion", target="Single", range="Weapon", tags=["Weapon Attack"],
               effects=[{"damage": "Attack + 1D"}]),
        _basic(say("Basic Magic Attack"), "wizard-staff", "Major", say("Deals Magic + 1D magic damage."),
               check="Accuracy vs Resistance", target="Single", range=4, tags=["Magic Attack"],
               effects=[{"damage": "Magic + 1D", "type": "magic"}]),
        _basic(say("Run"), "run", "Move", say("A Normal Move of up to your Speed."),
               tags=["Movement"], effects=[{"move": "Speed"}]),
        _basic(say("Dash"), "sprint", "Move", say("A Normal Move of up to Speed + 2. It also takes your Minor."),
               tags=["Movement"], requires="Minor", effects=[{"move": "Speed + 2"}]),
        _basic(say("Shift"), "footsteps", "Move", say("One square that cannot be hindered. It also takes your Minor."),
               tags=["Movement"], requires="Minor", effects=[{"move": 1, "type": "safe"}]),
        _basic(say("Cover"), "shield", "Before Damage", say("Covering ends your turn for this round."),
               target="Single", only="not Target: Self", effects=[{"redirect": True}]),
        _basic(say("Hide"), "hood", "Major", say("You become Hidden."), effects=[{"status": "Hidden"}]),
        _basic(say("Enemy Identification"), "open-book", "Setup", say("Learn an enemy's skills and weaker defence."),
               check="Knowledge vs Identification", target="Single", range=20,
               only="Target: Enemy and not Target: Identified", effects=[{"status": "Identified"}]),
        _basic(say("Detect Unusual"), "eye-target", "Setup", say("Find what is Hidden or Concealed in your sight."),
               check="Perception vs Detection", target="Wide 20 (All)", effects=[{"remove": "Hidden"}]),
        _basic(say("Prop Analyze"), "magnifying-glass", "Major", say("Learn all about a prop."),
               check="Analyze vs Analyze Difficulty", target="Single", range=1, only="Target: Prop"),
        _basic(say("Prop Disable"), "cog", "Major", say("Stop an Analyzed prop or an Identified Gimmick."),
               check="Disable vs Disable Difficulty", target="Single", range=1, only="Target: Prop, Gimmick",
               effects=[{"status": "Incapacitated"}]),
        _basic(say("Item Appraisal"), "magnifying-glass", "Major", say("Learn all about an item in your square."),
               check="Analyze vs Analyze Difficulty"),
        _basic(say("Scout Enemies"), "treasure-map", "Briefing", say("Count the enemy. A fumble alerts them."),
               check="Athletics", tags=["Scout"]),
        _basic(say("Change Equipment"), "backpack", "Minor", say("Equip, stow, drop and pick up any items."),
               tags=["Preparation"]),
        _basic(say("Hand Over"), "share", "Minor", say("Pass an item from your inventory."),
               target="Single", only="not Target: Self, Prop", tags=["Preparation"]),
        _basic(say("Finishing Blow"), "death-skull", "Instant", say("This turn, your attacks kill the Incapacitated."),
               effects=[{"tag": "Finishing Blow", "until": "turn"}]),
        _basic(say("Change Style"), "crossed-swords", "Setup", say("Make another of your Styles the active one.")),
    )
    # fmt: on
    return {action.id: action for action in actions}


@cache
def sworn_cover() -> Usable:
    cover = basic_actions()["cover"].skill
    return Usable("cover", cover.but(range=Range.of(1), tags=(SWORN,), text=""))


class Repertoire(NamedTuple):
    usables: tuple[Usable, ...]
    # By their timing, and those that answer a happening by "on" and that.
    by_moment: dict[str, list[Usable]]
    # The timings at which it has more than basic actions.
    own_moments: frozenset[str]
    by_id: dict[str, Usable]


def _indexed(found: tuple[Usable, ...]) -> Repertoire:
    by_moment: dict[str, list[Usable]] = {}
    for usable in found:
        by_moment.setdefault(usable.skill.timing, []).append(usable)
        skill = with_occasion(usable.skill) if usable.skill.timing == "Refer" else usable.skill
        if skill.on:
            offered = usable if skill is usable.skill else Usable(usable.id, skill, usable.rank)
            by_moment.setdefault(f"on {skill.on}", []).append(offered)
    own = (one.skill.timing for one in found if not one.basic)
    return Repertoire(found, by_moment, frozenset(own), {usable.id: usable for usable in found})


def _for_each(limit: Limit, copies: int) -> Limit:
    """Each copy of an item has uses of its own."""
    if copies < 2 or limit.per not in ("round", "scene", "scenario"):
        return limit
    count = limit.count.constant
    return Limit(limit.per, Formula.parse(str(count.flat * copies) if count else f"({limit.count}) x {copies}"))


@per_record
def retimed(skill: Skill) -> tuple[Skill, ...]:
    """The skill at each of its other timings."""
    others = [effect for effect in skill.effects if type(effect) is AlsoAt]
    needs = [" and ".join(f"({part})" for part in (skill.requires, effect.when) if part) for effect in others]
    pairs = zip(others, needs, strict=True)
    return tuple([_at(skill, effect.also_at).but(requires=Condition.parse(need)) for effect, need in pairs])


def _at(skill: Skill, timing: str) -> Skill:
    """What can be used in a Briefing as well is a Preparation, which leaves the Briefing action free."""
    return skill.but(timing=timing, tags=(*skill.tags, "Preparation") if timing == "Briefing" else skill.tags)


def _variants(usable: Usable) -> Iterator[Usable]:
    for skill in retimed(usable.skill):
        yield Usable(f"{usable.id}@{key(skill.timing)}", skill, usable.rank, usable.id)


def described(effect: Lend, name: str) -> Skill:
    return Skill(name=name).but(**{line: getattr(effect, line) for line in LENT_LINES})


@per_record
def lent_by(item: Item) -> tuple[Skill, ...]:
    loans = (effect for effect in item.effects if isinstance(effect, Lend) and effect.effects)
    return tuple([described(loan, name).but(glyph=item.glyph) for loan in loans for name in loan.lend])


def _carried(
    learnt: tuple[tuple[str, int], ...],
    equipment: tuple[str, ...],
    inventory: tuple[str, ...],
    skills: dict[str, Skill],
    items: dict[str, Item],
) -> Repertoire:
    found = [Usable(skill, skills[skill], rank) for skill, rank in learnt if skills[skill].timing != "Constant"]
    found = [usable for usable in found if not usable.skill.stands_for]
    for item_id in dict.fromkeys((*equipment, *inventory)):
        item = items[item_id]
        if item.action and item.action.timing != "Constant" and (item_id in equipment or not item.slot):
            looks = {"name": item.name, "glyph": item.action.glyph or item.glyph, "text": item.action.text or item.text}
            tags = tuple(dict.fromkeys((*item.action.tags, *item.tags)))
            copies = (equipment if item.slot else inventory).count(item_id)
            limit = item.action.limit if "Consumable" in tags else _for_each(item.action.limit, copies)
            own = {"tags": tags, "limit": limit, "stacks": stacks(item) and stacks(item.action)}
            found.append(Usable(f"item:{item_id}", item.action.but(**own, **looks)))
    if loans := {key(skill.name): skill for item in equipment for skill in lent_by(items[item])}:
        known = keys(name for skill, _ in learnt for name in (skills[skill].name, skills[skill].replaces))
        found += [Usable(f"lent:{name}", skill) for name, skill in loans.items() if name not in known]
    found += [variant for usable in found if retimed(usable.skill) for variant in _variants(usable)]
    taken = {usable.id for usable in found}
    found += (action for action in basic_actions().values() if action.id not in taken)
    owners = (*(skills[skill] for skill, _ in learnt), *(items[item] for item in equipment))
    leaves = [(one.name, e) for one in owners for e in one.effects if isinstance(e, Retime)]
    if leaves:
        found += [variant for usable in (*found, _switch_weapons()) for variant in _allowed(usable, leaves)]
    return _indexed(tuple(found))


@cache
def _switch_weapons() -> Usable:
    """The part of Change Equipment that some Styles allow at another timing."""
    text, block = say("The other weapon becomes the main one."), {"requires": "Equipped(Weapon) >= 2"}
    return _basic(say("Switch Weapons"), "crossed-swords", "Minor", text, effects=[{"swap_hands": True}], **block)


def _allowed(usable: Usable, leaves: list[tuple[str, Retime]]) -> list[Usable]:
    """It at each timing that something else allows. Those share its name, and so its limit."""
    skill = usable.skill
    names = keys(() if usable.variant_of else (usable.id, skill.name, skill.replaces, *skill.tags))
    return [
        Usable(f"{usable.id}@{key(leave.timing)}", skill.but(timing=leave.timing), usable.rank, usable.id, source)
        for source, leave in leaves
        if not names.isdisjoint(keys(leave.retime))
    ]


@per_record
def _handles(prop: Prop) -> dict[str, Skill]:
    timings = [trigger.removeprefix("Activate: ") for trigger in prop.trigger if trigger.startswith("Activate")]
    timings += ["Refer"] if "Touch" in prop.trigger and prop.kind in ("Object", "Wall") else []
    skill = Skill(name=prop.name, glyph=prop.glyph, check=Check("Automatic"), repeatable=True)
    kinds = {timing: f"prop_{timing.lower()}" for timing in timings} | dict.fromkeys(timings[:1], "prop")
    return {kind: skill.but(timing=timing) for timing, kind in kinds.items()}


def handles(prop_id: str, prop: Prop) -> list[Usable]:
    """One action for each way to set it off. An Object or a Wall is touched on purpose, at any moment."""
    return [Usable(f"{kind}:{prop_id}", skill) for kind, skill in _handles(prop).items()]


def handled_prop(action_id: str) -> str:
    """The id of the prop that the action sets off, if it is one of `handles`."""
    kind, _, prop_id = action_id.partition(":")
    return prop_id if kind.partition("_")[0] == "prop" else ""


def usables(state: State, unit: Unit) -> tuple[Usable, ...]:
    return repertoire(state, unit).usables


def repertoire(state: State, unit: Unit) -> Repertoire:
    muster: _Muster | None = state.__dict__.get("_muster")
    if muster and muster.units.get(unit.id) is unit and not unit.lasting:
        skills, items, props = muster.stock
        if skills is state.skills and items is state.items and props is state.props:
            return muster.repertoires[unit.id]
    own = kept_with(unit, _carried, (unit.skills, unit.equipment, unit.inventory, state.skills, state.items))
    levers = kept_with(state, _levers, (state.props,))
    near = (*levers.get(unit.at, ()), *levers.get(None, ())) if levers and unit.at else ()
    if unit.lasting:
        near += kept_with(unit, _lent, (unit.lasting, unit.skills, state.skills, _withheld(state, unit)))
    return kept_with(unit, _indexed, ((*own.usables, *near),)) if near else own


class _Muster:
    """Everyone's repertoire, for as long as the units, skills, items and props are the very same."""

    __slots__ = ("having", "repertoires", "stock", "units")

    def __init__(self, state: State, stock: tuple[object, ...], last: "_Muster | None") -> None:
        same, known = (last.units, last.repertoires) if last else ({}, {})
        self.stock = stock
        self.units: dict[str, Unit] = state.units
        self.repertoires: dict[str, Repertoire] = {
            name: known[name]
            if (old := same.get(name)) is unit or (old and not unit.lasting and _means_of(old) == _means_of(unit))
            else repertoire(state, unit)
            for name, unit in state.units.items()
        }
        self.having: dict[tuple[str, bool], frozenset[str]] = last.having if last and known == self.repertoires else {}


def having(state: State, moment: str, basic: bool = True) -> frozenset[str]:
    """The units with an action for that moment. Every window asks, so the answer is mended and not made anew."""
    muster: _Muster | None
    muster, stock = state.__dict__.get("_muster"), (state.skills, state.items, state.props)
    if muster is None or muster.stock != stock:
        muster = None
    if muster is None or muster.units is not state.units:
        muster = _Muster(state, stock, muster)
        if table_memo.get().keeps:
            state.__dict__["_muster"] = muster
    if (found := muster.having.get((moment, basic))) is None:
        able = (n for n, one in muster.repertoires.items() if moment in (one.by_moment if basic else one.own_moments))
        found = muster.having[moment, basic] = frozenset(able)
    return found


def _withheld(state: State, unit: Unit) -> frozenset[str] | None:
    """The party cannot lend itself an enemy's skill by guessing its name."""
    for one in unit.lasting:
        if isinstance(one.effect, Lend) and state.units.get(one.giver, unit).is_pc and unit.is_pc:
            return withheld_skills(state, unit.id)
    return None


def _lent(
    held: tuple[Lasting, ...],
    learnt: tuple[tuple[str, int], ...],
    skills: dict[str, Skill],
    withheld: frozenset[str] | None,
) -> tuple[Usable, ...]:
    """Of several of one name, the last came from the library most lately."""
    if not (names := [name for one in held if isinstance(one.effect, Lend) for name in one.effect.lend]):
        return ()
    wanted = keys(names) - keys(skills[skill].name for skill, _ in learnt)
    on_offer = ((name, skill) for name, skill in skills.items() if name not in (withheld or ()))
    found = {key(skill.name): Usable(name, skill) for name, skill in on_offer if key(skill.name) in wanted}
    return tuple(usable for usable in found.values() if usable.skill.timing != "Constant")


@per_table
def _levers(props: dict[str, Prop]) -> dict[Square | None, list[Usable]]:
    """By the squares from which each can be worked; under None, from anywhere."""
    found: dict[Square | None, list[Usable]] = {}
    for prop_id, prop in props.items():
        if prop.trigger and not (prop.broken or prop.concealed) and (ways := handles(prop_id, prop)):
            solid = prop.at and prop.blocks(prop.blocks_movement)
            beside = (square.step(way) for square in prop.squares for way in DIRECTIONS if solid)
            for square in (None,) if prop.kind == "Scene Effect" else {*prop.squares, *beside}:
                found.setdefault(square, []).extend(ways)
    return found


def find_usable(known: tuple[Usable, ...], name: str) -> Usable | None:
    """By its id, or else by its name or its item's or prop's id, or by the id that it had before it made way."""
    ids = {usable.id: usable for usable in known}
    if exact := spelling(ids, name):
        return ids[exact]
    named = (u for u in known if key(name) in (key(u.skill.name), key(u.id.partition(":")[2])))
    earlier = ((u, _RENUMBERED.sub("", u.id)) for u in known)
    renumbered = (u for u, old in earlier if key(name) in (key(old), key(old.partition(":")[2])))
    return next(named, None) or next(renumbered, None)
