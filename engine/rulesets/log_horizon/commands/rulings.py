"""What the GM carries out by hand, on several units at once: statuses, lasting effects, damage, healing and Hate."""

from typing import Annotated

from pydantic import Field

from engine.core.absences import Absent
from engine.core.copies import replace
from engine.core.errors import Refusal
from engine.core.reading import Document, Id, Label, Number, Text, invalid, spelling
from engine.core.words import Wording, say, series, term
from engine.rulesets.log_horizon.commands.turns import OfUnit
from engine.rulesets.log_horizon.model import cues
from engine.rulesets.log_horizon.model.actions import Action, Blow
from engine.rulesets.log_horizon.model.effects import Effect, GiveStatus, Manual, Modify, Remove
from engine.rulesets.log_horizon.model.formulas import Amount, Formula
from engine.rulesets.log_horizon.model.orders import Names
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.statuses import BAD, STAGES, USED_UP, Status, StatusFormula
from engine.rulesets.log_horizon.model.units import Lasting, Unit
from engine.rulesets.log_horizon.model.vocabulary import DamageTypeField, DurationField, Stat, Tags
from engine.rulesets.log_horizon.model.wording import lines
from engine.rulesets.log_horizon.rules.queries.cures import status_named
from engine.rulesets.log_horizon.rules.queries.damage import damage_words
from engine.rulesets.log_horizon.rules.queries.duration import duration_words
from engine.rulesets.log_horizon.rules.queries.knowledge import find_unit, is_public
from engine.rulesets.log_horizon.rules.queries.manual import may_end
from engine.rulesets.log_horizon.rules.queries.scope import suffering
from engine.rulesets.log_horizon.rules.resolution import damage, statuses
from engine.rulesets.log_horizon.rules.resolution.duration import MOST_LASTING, expire
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.log import override, readers, tell, witnessed


class _OnUnits(Document):
    unit: Id | None = None
    units: Names = ()
    # Whose doing it is.
    giver: Id | None = None


class Give(_OnUnits):
    """With no `until`, a status ends as it usually does, and the rest when it is removed or the scene ends."""

    status: Status | None = None
    name: Label = ""
    text: Text = ""
    modify: Stat | None = None
    by: Amount = Amount()
    until: DurationField | None = None

    @property
    def source(self) -> str:
        return self.name or (self.status.name if self.status else "")

    def fault(self) -> Wording | None:
        if not (self.units or self.unit):
            return say("Choose who receives it.")
        if not self.name and (self.modify or self.text or not self.status):
            return say("Give it a name.")
        if bool(self.modify) != (self.by != Amount()):
            return say("A modifier needs both what it changes and an amount.")
        if self.until == "action" or (self.until == "once" and (self.status or not self.modify)):
            return say("Only a modifier by itself can last for one use.")
        return None


class Take(OfUnit):
    status: Annotated[str, Field(max_length=200)]


class ByHand(_OnUnits):
    damage: Amount | None = None
    type: DamageTypeField = "physical"
    tags: Tags = ()
    heal: Amount | None = None
    hate: Number = 0


def _chosen(game: Game, command: _OnUnits) -> tuple[list[str], str]:
    """The ids of the units, and of the giver."""
    state, actor = game.state, game.context.actor
    actor.must_be_gm()
    names = (*command.units, *filter(None, [command.unit]))
    if not names:
        raise invalid("unit", say("is missing"))
    giver = find_unit(state, actor, command.giver).id if command.giver else ""
    return list(dict.fromkeys(find_unit(state, actor, name).id for name in names)), giver


def _kept_up(command: Give) -> bool:
    """What can be shaken off or used up is really given, and taken away when its time is over."""
    return bool(command.status and command.until and command.status.name not in (*BAD, *USED_UP, "Hidden", "Fatigue"))


def _effects(command: Give) -> list[Effect]:
    found: list[Effect] = [Modify(modify=command.modify, by=Formula.of(str(command.by)))] if command.modify else []
    if (status := command.status) and _kept_up(command):
        found.append(GiveStatus(status=StatusFormula.of(str(status))))
    elif status and command.until and status.name not in STAGES:
        found.append(Remove(remove=(status.name,)))
    # A modifier makes a chip by itself, and one for a single use must leave nothing behind.
    says_more = not cues.is_one_sentence(command.text) and command.until != "once"
    labelled = command.name and (not command.modify or says_more)
    return found + [Manual(manual=command.text)] * bool(labelled)


def _subject(effect: Effect) -> tuple[str, object]:
    """Of two effects of one name about the same thing, the later replaces the earlier."""
    if isinstance(effect, GiveStatus):
        return effect.kind, effect.status.name
    return effect.kind, getattr(effect, effect.kind)


def give(game: Game, command: Give) -> None:
    units, giver = _chosen(game, command)
    if fault := command.fault():
        raise Refusal("invalid", fault)
    effects, text = _effects(command), _subject(Manual(manual=command.text))
    subjects = [text, *map(_subject, effects)]
    for unit_id in units:
        unit = game.unit(unit_id)
        # It takes the place of the chip that its text left, and so ends with the Stance or Harmony as that would.
        left = (one for one in unit.lasting if one.source == command.source and _subject(one.effect) == text)
        like = next(left, Lasting(Manual(manual=""), command.source, giver or unit_id, 0, cues.UNTIL_REMOVED))
        kept = [one for one in unit.lasting if one.source != command.source or _subject(one.effect) not in subjects]
        if len(kept) + len(effects) > MOST_LASTING:
            raise Refusal("too_many_effects", say("{unit} has too many lasting effects.", unit=unit.named))
        with witnessed(game, unit_id):
            _announce(game, unit, command)
            added = (replace(like, effect=effect, until=command.until or like.until) for effect in effects)
            game.change(unit_id, lasting=(*kept, *added))
            if command.status and not _kept_up(command):
                statuses.give(game, unit_id, command.status, giver, despite_immunity=game.context.force, quietly=True)
            statuses.settle(game, unit_id)


def _announce(game: Game, unit: Unit, command: Give) -> None:
    """A modifier is one of an enemy's numbers."""
    change = series(lines.stat(command.modify), command.by.signed, separator=" ") if command.modify else None
    status = lines.status(command.status) if command.status else None
    lasts = duration_words(command.until) if command.until else None

    def words(*parts: Wording | None) -> Wording:
        first, *details = filter(None, (command.name and term(command.name), *parts))
        given = say("{name} ({details})", name=first, details=series(*details)) if details else first
        return say("The GM gives {unit} {status}.", unit=unit.named, status=given)

    full, plain = words(change, status, lasts), words(status, lasts)
    if change:
        tell(game, "override", full, unit, style="override", audience=readers(unit), otherwise=plain)
    else:
        override(game, full, unit)


def take(game: Game, command: Take) -> None:
    """One status as it is written, all of one name, or the lasting effects of one source."""
    actor = game.context.actor
    unit = find_unit(game.state, actor, command.unit)
    exact = next((held for held in unit.statuses if spelling([str(held)], command.status)), None)
    name = status_named(command.status)
    source = spelling([lasting.source for lasting in unit.lasting], command.status)
    if not may_end(actor, unit, source or ""):
        actor.must_be_gm()
    if not (source or (name and unit.holds(name))):
        raise Absent(
            "no_such_status",
            say("{unit} no longer has that status.", unit=unit.named),
            say("{unit} has no “{name}”.", unit=unit.named, name=command.status[:80]),
        )
    removed = lines.word(source or name or "")
    if actor.gm:
        words = say("The GM removes {status} from {unit}.", unit=unit.named, status=removed)
    else:
        words = say("{name} removes {status} from {unit}.", name=actor.name, unit=unit.named, status=removed)
    with witnessed(game, unit.id):
        override(game, words, unit)
        if source:
            expire(game, lambda bearer, lasting: (bearer.id, lasting.source) == (unit.id, source))
        elif name:
            statuses.take(game, unit.id, name, exact, despite_afflicted=True)


def by_hand(game: Game, command: ByHand) -> None:
    """One roll serves all. Damage meets defences, Cancel and Barrier, and as with extra damage nobody reacts to it."""
    units, giver = _chosen(game, command)
    if command.damage is None and command.heal is None and not command.hate:
        raise Refusal("invalid", say("Give an amount."))
    if command.hate and not any(game.unit(unit).is_pc for unit in units):
        raise Refusal("no_hate", say("Enemies have no Hate."))
    if command.damage is not None:
        name, cause = damage_words(command.type), Action("by_hand", Skill(), giver, tags=command.tags)
        total = _rolled(game, units, command.damage, name)
        for unit in units:
            scope = suffering(game.state, cause, Blow(unit, damage_type=command.type), game.unit(unit))
            dealt = damage.after_protections(game, scope, total, command.type)
            damage.lose_hp(game, unit, dealt, giver, (command.type, *command.tags))
    if command.heal is not None:
        total = _rolled(game, units, command.heal, say("Healing"))
        for unit in units:
            damage.heal(game, unit, total, giver)
    if command.hate:
        party = [unit for unit in units if game.unit(unit).is_pc]
        _tell_amount(game, party, say("Hate"), f"{command.hate:+}")
        for unit in party:
            statuses.add_hate(game, unit, command.hate)


def _tell_amount(game: Game, units: list[str], what: Wording, amount: Wording) -> None:
    for public in (True, False):
        if named := [unit.named for unit in map(game.unit, units) if is_public(game.state, unit) == public]:
            words = say("By hand, for {unit}: {what} {amount}", unit=series(*named), what=what, amount=amount)
            override(game, words, secret=not public)


def _rolled(game: Game, units: list[str], amount: Amount, name: Wording) -> int:
    seen = (unit for unit in map(game.unit, units) if is_public(game.state, unit))
    total = max(0, damage.rolled(game, amount, name, next(seen, game.unit(units[0]))))
    _tell_amount(game, units, name, total)
    return total
