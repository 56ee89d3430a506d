"""Giving and removing statuses, and the changes to Hate that can end one."""

from collections.abc import Sequence
from operator import attrgetter

from engine.core.events import EVERYONE, GM_ONLY
from engine.core.facts import Kind
from engine.core.words import say, term
from engine.rulesets.log_horizon.model.effects import Swap
from engine.rulesets.log_horizon.model.formulas import RATED, bounded
from engine.rulesets.log_horizon.model.statuses import BAD, FALLEN, GROUPS, LIFE, STAGES, Status
from engine.rulesets.log_horizon.model.units import Lasting, Unit
from engine.rulesets.log_horizon.model.wording import lines
from engine.rulesets.log_horizon.rules.queries import facts
from engine.rulesets.log_horizon.rules.queries.guesses import most_hp
from engine.rulesets.log_horizon.rules.queries.hate import hate_top
from engine.rulesets.log_horizon.rules.queries.knowledge import is_public
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.rulesets.log_horizon.rules.queries.stacking import stacked
from engine.rulesets.log_horizon.rules.queries.statuses import held_in_place, immune, locked
from engine.rulesets.log_horizon.rules.resolution import chains
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.log import tell, tell_about, tell_number
from engine.rulesets.log_horizon.rules.resolution.triggers import happen


def give(
    game: Game, unit_id: str, status: Status, by: str = "", despite_immunity: bool = False, quietly: bool = False
) -> None:
    unit = game.unit(unit_id)
    groups = (group for group, members in GROUPS.items() if status.name in members)
    if not despite_immunity and immune(Scope(game.state, unit), (status.name, *groups)):
        tell(
            game, "immune", say("{unit} is immune to {status}.", unit=unit.named, status=lines.word(status.name)), unit
        )
    elif status.name in STAGES:
        _set_stage(game, unit, status.name)
    elif status.name in FALLEN:
        _fall(game, unit, status.name, by)
    elif status.name == "Fatigue" and status.rating < 0:
        _ease_fatigue(game, unit, -status.rating)
    elif status.rating > 0 or status.name not in RATED:
        audience = EVERYONE if is_public(game.state, unit) else GM_ONLY
        game.change(unit_id, statuses=stacked(unit.statuses, status))
        if not quietly:
            gained = lines.status(status)
            words = say("{unit} gains {status}.", unit=unit.named, status=gained)
            kind: Kind = "bane" if status.name in BAD or status.name in LIFE else "boon"
            tell_about(game, "status", words, unit, kind, gained, audience=audience)
            _changed(game, "Gains Status", unit, status, by)
        settle(game, unit_id)


def status_words(name: str) -> tuple[str, ...]:
    return name, *(group for group, members in GROUPS.items() if name in members)


def _changed(game: Game, happening: str, unit: Unit, status: Status, by: str, how: tuple[str, ...] = ()) -> None:
    """The unit is as it was before."""
    if game.awaits(happening):
        before = tuple(held for held in unit.statuses if held.name == status.name)
        words = (*status_words(status.name), *status.tags, *how)
        happen(game, happening, unit.id, by, words, status.rating, status=status, before=before)


def used_up(game: Game, unit: Unit, status: Status, by: str = "") -> None:
    _changed(game, "Loses Status", unit, status, by, ("Used Up",))


def _ease_fatigue(game: Game, unit: Unit, amount: int) -> None:
    if before := next((held.rating for held in unit.statuses if held.name == "Fatigue"), 0):
        after = max(0, before - amount)
        eased = (Status("Fatigue", after) if held.name == "Fatigue" else held for held in unit.statuses)
        game.change(unit.id, statuses=tuple(held for held in eased if held != Status("Fatigue", 0)))
        tell(game, "eased", say("{unit}'s Fatigue", unit=unit.named), unit, f"{before} → {after}")


def _set_stage(game: Game, unit: Unit, stage: str) -> None:
    again = stage != "Post-Action" and unit.stage == "Post-Action" and game.state.actions
    if again and game.state.round.reached.count(unit.id) >= chains.MOST_TURNS:
        chains.announce(game, game.action.skill.name, game.action.user)
    elif unit.stage != stage and not unit.down:
        game.change(unit.id, stage=stage)
        tell(game, "stage", say("{unit} is now {stage}.", unit=unit.named, stage=lines.word(stage)), unit)
        if stage != "Pre-Action":
            happen(game, stage, unit.id)


def _fall(game: Game, unit: Unit, status: str, by: str) -> None:
    if unit.holds(status) or unit.holds("Dead"):
        return
    top = hate_top(game.state.units)
    kept = tuple(held for held in unit.statuses if held.name not in FALLEN)
    game.change(unit.id, hp=0, statuses=(*kept, Status(status)), stage="Post-Action")
    words = say("{unit} is Dead.", unit=unit.named) if status == "Dead" else None
    fact = None if game.context.unlogged or unit.down else facts.of_fall(game.state, unit)
    tell(game, "fallen", words or say("{unit} is Incapacitated.", unit=unit.named), unit, style="result", fact=fact)
    _expose(game, top)
    if not unit.down:
        happen(game, "Incapacitated", unit.id, by, (status,))
    elif by and by != unit.id:
        happen(game, "Defeats", by, unit.id, (status,))


def take(
    game: Game,
    unit_id: str,
    name: str,
    only: Status | None = None,
    despite_afflicted: bool = False,
    how: tuple[str, ...] = (),
    by: str = "",
) -> None:
    """Remove every status of that name, or `only` one instance of it. `how` are words for `Event:`."""
    unit = game.unit(unit_id)
    if not unit.holds(name) or (only and only not in unit.statuses):
        return
    if held_in_place(game.state, unit, name) and not despite_afflicted:
        tell(
            game,
            "afflicted",
            say("Afflicted keeps {status} on {unit}.", unit=unit.named, status=lines.word(name)),
            unit,
        )
        return
    if not despite_afflicted and is_locked(game, unit, name, by):
        return
    if name in FALLEN and not most_hp(game.state, unit):
        tell(game, "too_tired", say("{unit} is too fatigued to rise.", unit=unit.named), unit)
        return
    top, kept = hate_top(game.state.units), list(unit.statuses)
    for status in (only,) if only else [status for status in kept if status.name == name]:
        kept.remove(status)
        _changed(game, "Loses Status", unit, status, by, how)
    unit = game.change(unit_id, statuses=tuple(kept), hp=max(1, unit.hp) if name in FALLEN else unit.hp)
    lost = lines.status(only) if only else lines.word(name)
    fact = facts.of_entrance(game.state, unit) if name == "Hidden" and not game.context.unlogged else None
    tell(game, "status_ends", say("{unit} is rid of {status}.", unit=unit.named, status=lost), unit, fact=fact)
    _expose(game, top)


def is_locked(game: Game, unit: Unit, name: str, by: str = "", left: Sequence[Lasting] = ()) -> bool:
    """And if so, says why."""
    source = game.awaits("lock") and locked(Scope(game.state, unit), name, by_bearer=by == unit.id, left=left)
    if not source:
        return False
    words = say("{source} keeps {status} on {unit}.", source=term(source), status=lines.word(name), unit=unit.named)
    tell(game, "locked", words, unit)
    return True


def settle(game: Game, unit_id: str) -> None:
    """Bring HP within a maximum that has changed."""
    unit = game.unit(unit_id)
    most = most_hp(game.state, unit)
    if unit.hp > most:
        game.change(unit_id, hp=most)
        if not most:
            _fall(game, game.unit(unit_id), "Incapacitated", "")


def set_hate(game: Game, unit_id: str, hate: int, quietly: bool = False) -> None:
    unit, top, hate = game.unit(unit_id), hate_top(game.state.units), max(0, bounded(hate))
    if hate == unit.hate:
        return
    game.change(unit_id, hate=hate)
    if not quietly:
        if not game.context.unlogged:
            fact = facts.of_hate(unit, hate - unit.hate, top, hate_top(game.state.units))
            tell(game, "hate", say("{unit}'s Hate", unit=unit.named), unit, f"{unit.hate} → {hate}", fact=fact)
        if game.awaits("Hate Changes"):
            _hate_changed(game, unit_id, hate - unit.hate, top)
    _expose(game, tuple(other for other in top if other != unit_id or hate < unit.hate))


def _hate_changed(game: Game, unit_id: str, change: int, was_top: tuple[str, ...]) -> None:
    """It also happens to those whose place on the Hate table this changes."""
    top = hate_top(game.state.units)
    for other in dict.fromkeys((unit_id, *was_top, *top)):
        place = ("Hate Top" if other in top else "Hate Under",) * ((other in top) != (other in was_top))
        if other == unit_id:
            happen(game, "Hate Changes", other, "", ("Up" if change > 0 else "Down", *place), abs(change))
        elif place:
            happen(game, "Hate Changes", other, "", place)


def add_hate(game: Game, unit_id: str, amount: int) -> None:
    """Enemies have no Hate, the fallen keep theirs, and outside a fight nobody earns any."""
    unit = game.unit(unit_id)
    # What comes as a fight starts does so before its first round.
    fighting = game.state.fighting or game.state.round.process == "Setup"
    if unit.is_pc and not unit.down and fighting and not (amount < 0 and is_locked(game, unit, "Hate")):
        set_hate(game, unit_id, unit.hate + amount)


def _expose(game: Game, was_top: tuple[str, ...]) -> None:
    for unit_id in hate_top(game.state.units) if game.state.fighting else ():
        if unit_id not in was_top:
            take(game, unit_id, "Hidden")


def added_to_its_like(game: Game, unit_id: str, status: Status) -> Status:
    """The sum of the two. Where both could stand side by side, the old one makes way."""
    held = list(game.unit(unit_id).statuses)
    old = max(
        (one for one in held if (one.name, one.tags) == (status.name, status.tags)),
        key=attrgetter("rating"),
        default=None,
    )
    if old is None or status.name == "Fatigue" or immune(Scope(game.state, game.unit(unit_id)), status_words(old.name)):
        return status
    held.remove(old)
    game.change(unit_id, statuses=tuple(held))
    return Status(status.name, bounded(old.rating + status.rating), status.tags)


def exchange(game: Game, effect: Swap, one_id: str, other_id: str) -> None:
    """Neither damage nor healing, so nothing changes the amounts."""
    one, other = game.unit(one_id), game.unit(other_id)
    if one.down or other.down or (effect.swap == "Hate" and not (one.is_pc and other.is_pc)):
        return
    for unit, giver in ((one, other), (other, one)):
        if effect.swap == "Hate":
            set_hate(game, unit.id, giver.hate)
        else:
            after = game.change(unit.id, hp=min(giver.hp, most_hp(game.state, unit)))
            tell_number(game, "swapped", say("{unit}'s HP", unit=unit.named), unit, f"{unit.hp} → {after.hp}")
