"""Effects that last: for one action, or until some moment."""

from collections.abc import Callable

from engine.core.facts import Kind
from engine.core.words import say, term
from engine.rulesets.log_horizon.model.actions import Action, Blow, Boost
from engine.rulesets.log_horizon.model.conditions import ALWAYS, Has
from engine.rulesets.log_horizon.model.effects import (
    Effect,
    GiveStatus,
    Later,
    Ongoing,
    Remove,
    Trigger,
)
from engine.rulesets.log_horizon.model.steps import Lapse
from engine.rulesets.log_horizon.model.units import Lasting, Unit
from engine.rulesets.log_horizon.model.wording import lines
from engine.rulesets.log_horizon.rules.queries.duration import (
    crowded_out,
    duration_words,
    fixed,
    sustained_tag,
    to_end,
    upkeep_of,
)
from engine.rulesets.log_horizon.rules.queries.guesses import still_holds
from engine.rulesets.log_horizon.rules.queries.rulings import ruling_on
from engine.rulesets.log_horizon.rules.queries.scope import Scope, suffering
from engine.rulesets.log_horizon.rules.queries.stacking import adds_up, stacks, strength
from engine.rulesets.log_horizon.rules.queries.statuses import immune
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.log import tell, tell_about
from engine.rulesets.log_horizon.rules.resolution.statuses import settle, status_words, take
from engine.rulesets.log_horizon.rules.resolution.triggers import happen

MOST_LASTING = 200

_CLOSE = Has("Target", ("Close",))


def _rival(action: Action, lasting: Lasting, other: Lasting) -> bool:
    """Whether only one of the two can stay. A triggered effect spares the trigger and whatever came with that."""
    if lasting.sustained == other.sustained == "Riding":
        return True
    if other.source != lasting.source or isinstance(other.effect, Later):
        return False
    if not action.timing and (other.sustained or other.effect.kind != lasting.effect.kind):
        return False
    return lasting.alone or bool(lasting.sustained) or bool(lasting.group and other.group)


def _yields(old: Lasting, action: Action) -> bool:
    """Whoever takes another mount, or their own Stance or Harmony again, means the new one."""
    return old.sustained == "Riding" or bool(old.sustained and old.giver == action.user)


def _renewed(game: Game, bearer_id: str, lasting: Lasting) -> Unit:
    """Set aside what an earlier use left, if this does not stack with it."""
    action, bearer = game.action, game.unit(bearer_id)
    if bearer_id in action.renewed or not (lasting.alone or lasting.sustained or lasting.group):
        return bearer
    rivals = [other for other in bearer.lasting if _rival(action, lasting, other)]
    contenders = (Boost(bearer_id, one) for one in rivals if not _yields(one, action))
    game.change_action(renewed=(*action.renewed, bearer_id), displaced=(*action.displaced, *contenders))
    return game.change(bearer_id, lasting=tuple(other for other in bearer.lasting if other not in rivals))


def keep_the_stronger(game: Game) -> None:
    """Once all the effects of an action are in place, each bearer keeps them or those that they replaced."""
    action = game.action
    for bearer_id in dict.fromkeys(boost.bearer for boost in action.displaced if boost.bearer in game.state.units):
        old, held = [one.lasting for one in action.displaced if one.bearer == bearer_id], game.unit(bearer_id).lasting
        new = [one for one in held if _rival(action, one, old[0])]
        if strength(old) > strength(new):
            bearer = game.change(bearer_id, lasting=(*(one for one in held if one not in new), *old))
            tell(
                game,
                "lasting",
                say("{unit} keeps the stronger {source}.", unit=bearer.named, source=term(old[0].source)),
                bearer,
            )
            settle(game, bearer_id)


def gives_no_bad_status(game: Game) -> bool:
    """And if so, says why."""
    if not (game.state.actions and (bar := ruling_on(game.state, game.action, "gives no bad status"))):
        return False
    user = game.unit(game.action.user)
    tell(
        game,
        "immune",
        say("{source} keeps {unit} from giving a Bad Status.", source=term(bar.source), unit=user.named),
        user,
    )
    return True


def _as_lasting(effect: Effect, action: Action, until: str, seq: int) -> Lasting:
    skill = action.skill
    sustained = "Style" if "Style" in skill.tags else sustained_tag(skill)
    return Lasting(
        effect,
        skill.name,
        action.user,
        action.rank,
        until,
        sustained,
        paid=action.paid if isinstance(effect, Trigger) else (),
        # A Briefing and its fight both start a scene, and what the first left is still there.
        alone=not stacks(skill) or action.id.startswith("on Scene Start"),
        cast_on=upkeep_of(action).cast_on,
        cast_at=seq if sustained else 0,
    )


def bestow(game: Game, action: Action, scope: Scope, bearer_id: str, effect: Effect, until: str) -> None:
    radiating = isinstance(effect, Ongoing) and effect.aura is not None
    held = fixed(effect, scope, nested=bearer_id != action.user)
    if held.when or (held.to and not radiating):
        held = held.but(when=ALWAYS, to=effect.to if radiating else "")
    lasting = _as_lasting(held, action, until, game.context.seq)
    if lasting.group == "bad status" and gives_no_bad_status(game):
        return
    if lasting.group in ("seal", "bad status"):
        bearer, group = game.unit(bearer_id), lasting.group.title()
        if immune(suffering(game.state, action, Blow(bearer_id), bearer), (group,)):
            words = say("{unit} is immune to {status}.", unit=bearer.named, status=lines.word(group))
            tell(game, "immune", words, bearer)
            return
    bearer = _renewed(game, bearer_id, lasting)
    kept = [one for one in bearer.lasting if adds_up(held) or (one.source, one.effect) != (lasting.source, held)]
    if len(kept) >= MOST_LASTING:
        return
    told = any(other.source == lasting.source and other.until != "later" for other in bearer.lasting)
    if not (told or isinstance(effect, Remove)):
        words = say("{unit} is under {source}", unit=bearer.named, source=term(lasting.source))
        kind: Kind = "bane" if action.skill.is_attack and bearer_id != action.user else "boon"
        tell_about(game, "lasting", words, bearer, kind, term(lasting.source), aside=duration_words(until))
    game.change(bearer_id, lasting=(*kept, lasting))
    _as_status(game, "Gains Status", bearer, [lasting], action.user)
    settle(game, bearer_id)


def absorbed(game: Game, bearer_id: str, effect: GiveStatus) -> int:
    """The rating of its like that earlier effects keep up for the same time. They make way for the sum."""
    bearer, wanted = game.unit(bearer_id), (effect.status.name, effect.status.tags, effect.until)
    alike = [
        (one, held.status.rating)
        for one in bearer.lasting
        if isinstance(held := one.effect, GiveStatus) and (held.status.name, held.status.tags, held.until) == wanted
    ]
    game.change(bearer_id, lasting=tuple(one for one in bearer.lasting if all(one is not old for old, _ in alike)))
    return max((Scope(game.state, bearer).number(rating) for _, rating in alike), default=0)


def _as_status(
    game: Game, happening: str, bearer: Unit, changed: list[Lasting], by: str = "", how: tuple[str, ...] = ()
) -> None:
    """A lasting effect that keeps up a status, or counts as one, is gained and lost as a status is."""
    for source in dict.fromkeys(one.source for one in changed) if game.awaits(happening) else ():
        held = tuple(one for one in changed if one.source == source)
        words = [one.group for one in held if one.group]
        words += (
            word for one in held if isinstance(one.effect, GiveStatus) for word in status_words(one.effect.status.name)
        )
        if words:
            happen(game, happening, bearer.id, by, (*words, source, *how), lasting=held)


def expire(game: Game, ends: Callable[[Unit, Lasting], bool], how: tuple[str, ...] = ()) -> None:
    """A status that was given for a time is held as a lasting `remove`, which takes effect here."""
    for unit in game.state.units.values():
        if unit.lasting and (ended := [lasting for lasting in unit.lasting if ends(unit, lasting)]):
            game.change(unit.id, lasting=tuple(lasting for lasting in unit.lasting if lasting not in ended))
            for name in (name for one in ended if isinstance(one.effect, Remove) for name in one.effect.remove):
                take(game, unit.id, name)
            _as_status(game, "Loses Status", unit, ended, how=how)
            settle(game, unit.id)


def lapse(game: Game, step: Lapse) -> None:
    def ends(bearer: Unit, lasting: Lasting) -> bool:
        if not isinstance(effect := lasting.effect, Ongoing):
            return False
        return (step.happening, step.unit) in ((effect.ends_on, bearer.id), (effect.ends_on_giver, lasting.giver))

    expire(game, ends)


def end_lapsed(game: Game) -> None:
    """End the effects whose `during` no longer holds. The loss of a status may yet be undone, so that is awaited."""
    state = game.state
    if state.actions and any(one.cause and one.cause.happening == "Loses Status" for one in state.actions):
        return

    def lapsed(bearer: Unit, lasting: Lasting) -> bool:
        if not (isinstance(lasting.effect, Ongoing) and lasting.effect.during.text):
            return False
        giver = state.units.get(lasting.giver)
        if giver is None or not still_holds(state, bearer, giver, lasting.effect.during):
            return True
        # A fallen foe lies in the square for good, so its hold would never end. A Stance outlasts its giver's fall.
        gone = giver.down or (bearer.at is not None and giver.at is None)
        return gone and giver.side != bearer.side and not lasting.sustained and lasting.effect.during.rewards(_CLOSE)

    expire(game, lapsed)


def make_room(game: Game, action: Action, scope: Scope) -> None:
    if crowded := crowded_out(scope, action):
        ending = to_end(crowded, action.names)
        tell(game, "ends", say("{source} ends.", source=term(ending.source)), scope.unit)
        expire(game, lambda _, one: (one.source, one.cast_on, one.giver) == (*ending, action.user))
