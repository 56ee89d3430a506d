"""What skills find out and bring in between fights."""

from engine.core import limits
from engine.core.copies import replace
from engine.core.words import say, series, term
from engine.rulesets.log_horizon.model.actions import Blow
from engine.rulesets.log_horizon.model.block import Check
from engine.rulesets.log_horizon.model.effects import MOST_EFFECTS, Choose, Scout
from engine.rulesets.log_horizon.model.formulas import ZERO
from engine.rulesets.log_horizon.model.signals import Exhausted, TreasureEarned
from engine.rulesets.log_horizon.model.statuses import Status
from engine.rulesets.log_horizon.model.steps import Branch, Exhaustion, TreasureRoll
from engine.rulesets.log_horizon.model.tables import treasure
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.model.vocabulary import key
from engine.rulesets.log_horizon.model.wording import lines
from engine.rulesets.log_horizon.rules.queries import checks
from engine.rulesets.log_horizon.rules.queries.effects import scope_for
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.log import tell
from engine.rulesets.log_horizon.rules.resolution.statuses import give
from engine.rulesets.log_horizon.rules.resolution.triggers import happen, use_up

_GRADES = ("Boss", "Mob", "Raid")
_MOST_REROLLS = 5


def exhaustion(game: Game, step: Exhaustion) -> None:
    game.context.signals.append(Exhausted(step))


def rolled_for(game: Game, unit: Unit | None, roll: str, table: str, more_dice: int = 0) -> tuple[tuple[int, ...], int]:
    """An "exhaustion" or a "treasure" roll: its dice, and what is added."""
    scope = Scope(game.state, unit, check=(table,))
    bonus, again = scope.bonus(f"{roll}_roll"), min(_MOST_REROLLS, max(0, scope.bonus(f"{roll}_rerolls").flat))
    dice, better = (1, min) if roll == "exhaustion" else (2, max)
    count = min(limits.DICE, max(1, dice + bonus.dice + more_dice))
    faces = better([game.context.dice.roll(count) for _ in range(1 + again)], key=sum)
    if unit:
        use_up(game, unit.id, [held for held, _ in scope.modifiers(f"{roll}_roll", f"{roll}_rerolls")])
    return faces, bonus.flat


def seek_treasure(game: Game, roll: TreasureRoll) -> None:
    happen(game, "Seeks Treasure", roll.unit, "", (roll.table,))
    game.then(roll)


def treasure_roll(game: Game, step: TreasureRoll) -> None:
    unit = game.unit(step.unit)
    if step.faces:
        # A modifier for one use that is there now was given in answer to the roll.
        held = Scope(game.state, unit, check=(step.table,)).modifiers("treasure_roll")
        late = {lasting: amount.flat for lasting, amount in held if lasting.until == "once"}
        use_up(game, unit.id, list(late))
        game.context.signals.append(TreasureEarned(replace(step, modifier=step.modifier + sum(late.values()))))
        return
    faces, bonus = rolled_for(game, unit, "treasure", step.table, step.more_dice)
    row = treasure.index(sum(faces), step.rank, step.modifier + bonus)
    happen(game, "Rolls Treasure", unit.id, "", (step.table,), row)
    game.then(replace(step, faces=faces, modifier=step.modifier + bonus))


def _made_out(game: Game, enemy: Unit) -> bool:
    """Whether the action's check beats its Identification Difficulty."""
    identifying = game.action.skill.but(check=Check("Basic", "knowledge", "identification"))
    return checks.succeeds(game.state, replace(game.action, skill=identifying), Blow(enemy.id))


def _scouted(game: Game, effect: Scout, user: Unit) -> list[Unit]:
    scope = scope_for(game.state)
    enemies = [unit for unit in game.state.units.values() if unit.side != user.side and unit.standing]
    if effect.against == "lowest" and not any(_made_out(game, enemy) for enemy in enemies):
        return []
    found = [enemy for enemy in enemies if scope.but(target=enemy).holds(effect.only)]
    found = [enemy for enemy in found if key(effect.named) in ("", key(enemy.name))]
    found = [enemy for enemy in found if effect.against != "each" or _made_out(game, enemy)]
    return found[: max(0, scope.number(effect.count)) or None]


def scout(game: Game, effect: Scout) -> None:
    user = game.unit(game.action.user)
    if effect.pick and (enemies := _scouted(game, effect.but(count=ZERO, against=""), user)):
        ways = [effect.but(pick=False, named=name) for name in dict.fromkeys(enemy.name for enemy in enemies)]
        game.then(Branch(Choose(ask="gm", may=True, effects=tuple(ways[:MOST_EFFECTS])), (user.id,)))
        return
    props = [prop for prop in game.state.props.values() if prop.placed and not prop.concealed]
    things = props if effect.scout == "Props" else _scouted(game, effect, user)
    if not things:
        tell(game, "nothing", say("Nothing is found."), user, style="result")
    for thing in things:
        rank = say("Rank {rank}", rank=thing.rank)
        if effect.scout == "Ranks":
            grades = (lines.word(tag) for tag in thing.tags if tag in _GRADES)
            tell(game, "scouted", say("An enemy ahead"), user, aside=series(rank, *grades), style="result")
        else:
            tell(
                game,
                "scouted",
                term(thing.name),
                user,
                aside=series(rank, *map(lines.word, thing.tags)),
                style="result",
            )
        if effect.scout == "Identify" and isinstance(thing, Unit):
            give(game, thing.id, Status("Identified"), user.id)
