"""What to do in a window: react, use a Setup or Cleanup skill, Hinder, spend Fate, or pass."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from engine.board import DIRECTIONS
from engine.core.errors import Refusal
from engine.core.knowledge import EVERYTHING, Knowledge
from engine.core.memo import kept_with
from engine.core.reading import Json
from engine.core.ruleset import Library
from engine.rulesets.log_horizon.bots.aims import Shot
from engine.rulesets.log_horizon.bots.beliefs import knowledge_of
from engine.rulesets.log_horizon.bots.holdings import better_styles
from engine.rulesets.log_horizon.bots.moves import best_walk, orders_of, path_of
from engine.rulesets.log_horizon.bots.situation import Situation
from engine.rulesets.log_horizon.bots.stakes import Stakes
from engine.rulesets.log_horizon.bots.stands import Stands
from engine.rulesets.log_horizon.bots.targets import best_shot
from engine.rulesets.log_horizon.bots.uses import Use
from engine.rulesets.log_horizon.model.formulas import Amount
from engine.rulesets.log_horizon.model.orders import Orders
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.steps import Moment, Window
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries import checks
from engine.rulesets.log_horizon.rules.queries.courses import Course
from engine.rulesets.log_horizon.rules.queries.figures import has
from engine.rulesets.log_horizon.rules.queries.options import Option, declare_option
from engine.rulesets.log_horizon.rules.queries.sight import is_seen
from engine.rulesets.log_horizon.rules.queries.usable import repertoire
from engine.rulesets.log_horizon.rules.queries.windows import compelled, options

# What it learns after that comes too late to matter.
_ROUNDS_OF_STUDY = 2
# In any other window, a simple player does only what is compulsory.
HEEDED_BY_THE_SIMPLE = (Moment.SETUP, Moment.TARGETS)


class Reaction(NamedTuple):
    worth: float
    option: Option
    fields: Json


def _attends(state: State, window: Window, unit: Unit, simple: bool) -> bool:
    """False where it is sure to pass, which is in most windows. Their options are then never worked out."""
    moment = window.moment
    if simple:
        blind = moment == Moment.SETUP and not any(
            o.side != unit.side and o.standing and is_seen(state, o) for o in state.units.values()
        )
        return blind or moment == Moment.TARGETS
    if moment == Moment.ROLL:
        fixed = window.slot != checks.OWN and not (unit.figures.evasion.dice and unit.figures.resistance.dice)
        return (fixed and bool(unit.fate or state.gm_fate)) or "Before Check" in repertoire(state, unit).own_moments
    if moment == Moment.AFTER_CHECK and "After Check" not in repertoire(state, unit).own_moments:
        action = state.actions[-1]
        roll = checks.roll_in(action, window.slot)
        fated = (unit.fate or (state.gm_fate and not unit.is_pc)) and action.skill.check.dodged
        return bool(fated and roll and roll.faces) and checks.went_badly(state, action, window.slot)
    return moment != Moment.CONSENT or unit.side != state.units[state.actions[-1].user].side


def _of_own_choice(situation: Situation, state: State, stakes: Stakes, option: Option) -> float:
    me, window = situation.me, stakes.window
    if option.id == "hinder":
        # A frail hero is glad to see an enemy go, and nobody stops a move that their own side forces.
        pushed = state.actions[-1].user != window.unit and stakes.user is not None and stakes.user.side == me.side
        tank = situation.tank if me.is_pc else None
        frail = tank is not None and situation.kit.toughness < 0.75 * situation.kit_of(tank).toughness
        return float(not (pushed or frail or me.holds("Hidden")))
    if option.id == "refuse":
        return 1
    if option.id == "fate_reroll":
        return stakes.of_reroll() - situation.fate_price
    # Where dice are rolled, it is better kept for a reroll.
    fixed = option.id == "fate_die" and isinstance(throw := stakes.throw(window.slot), tuple) and not throw[0].dice
    return stakes.of_bonus(Amount(dice=1)) - situation.fate_price if fixed else 0


def _routine(situation: Situation, option: Option) -> Iterator[Reaction]:
    state, least = situation.state, 0.02
    if option.id == "detect_unusual" and not situation.quarry:
        yield Reaction(situation.kit.power, option, {})
    elif option.id == "enemy_identification" and not situation.simple:
        for foe in situation.quarry:
            # An Identified Gimmick can be disabled.
            gimmick = "Gimmick" in foe.tags
            telling = gimmick or ("Mob" not in foe.tags and state.round.number <= _ROUNDS_OF_STUDY)
            if telling and not has(state, foe, "Identified"):
                yield Reaction(
                    least + foe.hp / 1e4 + 0.2 * gimmick * situation.power(foe), option, {"targets": [foe.id]}
                )


def _uses(situation: Situation, state: State, stakes: Stakes, option: Option) -> Iterator[Reaction]:
    assert option.usable and situation.me.at
    occasion, me, skill = option.occasion, situation.me, option.usable.skill
    further = occasion is not None and (occasion.quiet or occasion.granted)
    if not further and (me.id, skill.name) in state.round.used:
        # Two who could each repeat a counter would never stop.
        return
    stands = Stands.at(situation, occasion.origin if occasion and occasion.origin else situation.me.at)
    owed = option.orders.pay if option.orders else ()
    answered = stakes if occasion and (occasion.reaction or occasion.cause) and not further else None
    for tool in situation.kit.tools(option.usable):
        if (
            (tool.takes_minor and not further)
            or tool.fate > situation.fate
            or not set(owed) <= set(tool.orders.get("pay", owed))
        ):
            continue
        use = Use(situation, tool, answered, occasion)
        if option.orders and option.orders.targets is not None:
            targets = tuple(situation.state.units[name] for name in option.orders.targets)
            if all(situation.known.sees(target.id) for target in targets):
                yield Reaction(use.worth(targets), option, tool.orders)
        elif tool.move and not tool.move.aim_after:
            gain, walk = best_walk(situation, Course.of(use.scope, tool.move, me, EVERYTHING))
            yield Reaction(gain + use.worth((me,)), option, tool.orders | path_of(walk))
        elif shot := best_shot([use], stands):
            yield _of_shot(shot, option)


def _against_its_side(puppet: Situation, option: Option) -> Iterator[Reaction]:
    """For a foe whose action this side picks and aims. The worse for the foe, the better."""
    assert option.usable
    for tool in puppet.kit.tools(option.usable)[:1] if option.usable.skill.is_attack else ():
        use = Use(puppet, tool, None, option.occasion)
        victims = (friend for friend in puppet.friends if friend is not puppet.me)
        yield from (Reaction(-use.on(one), option, tool.orders | {"targets": [one.id]}) for one in victims)


def _of_shot(shot: Shot, option: Option) -> Reaction:
    return Reaction(shot.worth, option, orders_of(shot))


def may_be_compelled(state: State, unit: Unit) -> bool:
    return kept_with(unit, _knows_compulsory, (unit.skills, state.skills))


def _knows_compulsory(learnt: tuple[tuple[str, int], ...], skills: dict[str, Skill]) -> bool:
    return any(skills[name].compulsory for name, _ in learnt)


def _anyhow(situation: Situation, offered: list[Option]) -> Iterator[Reaction]:
    """Every plain way to use what it must, though none is worth anything: on its foes first."""
    units = (*situation.quarry, *situation.friends)
    aims: list[Json] = [{"targets": [unit.id]} for unit in units]
    aims += ({"square": str(unit.at)} for unit in units)
    aims += ({}, {"targets": []}, *({"direction": way} for way in DIRECTIONS))
    for option in offered:
        yield from (Reaction(0, option, aim) for aim in ([{}] if option.orders else aims))


def reaction(
    state: State, window: Window, unit: Unit, known: Knowledge | None, library: Library, simple: bool = False
) -> Reaction | None:
    """The best that the rules accept, if it is compulsory or better than passing.

    With no `known`, it knows what its side does.
    """
    attends = _attends(state, window, unit, simple)
    if not (attends or (simple and may_be_compelled(state, unit))) or not (offered := options(state, window, unit)):
        return None
    known, bound = known or knowledge_of(state, unit.id), compelled(state, unit, offered)
    if bound or not attends:
        offered, simple = [option for option in offered if option.id in bound], False
    own, found = Situation(state, unit.id, known, library, simple), list[Reaction]()
    for option in offered:
        situation = Situation(state, option.user, known, library) if option.user else own
        if option.usable is None:
            found.append(Reaction(_of_own_choice(own, state, Stakes(own, state, window), option), option, {}))
        elif option.id in ("detect_unusual", "enemy_identification") and option.usable.basic:
            found += _routine(own, option)
        elif option.id == "change_style" and option.usable.basic:
            found += (Reaction(gain, option, {"style": style}) for gain, style in better_styles(own) if not simple)
        elif situation.me.at and situation.me.side != unit.side:
            found += _against_its_side(situation, option)
        elif situation.me.at and not (simple and window.moment == Moment.SETUP):
            found += _uses(situation, state, Stakes(situation, state, window), option)
    best = sorted((one for one in found if one.worth > 0 or bound), key=lambda one: -one.worth)
    for one in chain(best, _anyhow(own, offered) if bound else ()):
        one = one._replace(fields=one.fields | {"brisk": True})
        with suppress(Refusal):
            as_offered = one.option.usable is None or (one.option.orders is not None and len(one.fields) == 1)
            if as_offered or not declare_option(state, known, unit, one.option, Orders.model_validate(one.fields))[1]:
                return one
    return None
