"""Whom to go for, and with what."""

from collections.abc import Callable
from operator import attrgetter

from engine.rulesets.log_horizon.bots.aims import Shot, candidates, is_single, shot_at, shots
from engine.rulesets.log_horizon.bots.situation import Situation
from engine.rulesets.log_horizon.bots.stands import Stands
from engine.rulesets.log_horizon.bots.uses import Use
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.hate import hate_top
from engine.rulesets.log_horizon.rules.queries.rulings import ruling
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.rulesets.log_horizon.rules.queries.sight import has_sight

_WORTH = attrgetter("worth")


def preference(situation: Situation, stands: Stands) -> Callable[[Unit], float]:
    """By its tactic: the lower, the more it wants that target."""
    me, state, here = situation.me, situation.state, stands.here.square
    if me.tactic == "weakest":
        return lambda unit: unit.hp
    if me.tactic == "nearest" or situation.simple:

        def distance(unit: Unit) -> float:
            assert unit.at
            return here.distance(unit.at) if has_sight(state, here, unit.at) else stands.footing.way_to(unit)(here)

        return distance
    if me.is_pc:
        return lambda unit: 0
    taunt = ruling(Scope(state, me), "giver hate top") if me.lasting else None
    top = (taunt.giver,) if taunt else hate_top(state.units)
    return lambda unit: unit.id not in top


def best_shot(uses: list[Use], stands: Stands) -> Shot | None:
    """An attack goes for the most wanted target that any can reach and hurt, unless it strikes several."""
    situation = stands.situation
    singles = [use for use in uses if use.tool.skill.is_attack and is_single(use)]
    attacking = any(use.tool.skill.is_attack for use in uses)
    rank = preference(situation, stands) if attacking else lambda unit: 0
    ranks = {unit.id: rank(unit) for unit in situation.foes}
    others = [shot for use in uses if use not in singles for shot in shots(use, stands, lambda unit: ranks[unit.id])]
    others = [shot for shot in others if shot.worth > stands.here.worth]
    attacks = [shot for shot in others if shot.use.tool.skill.is_attack and shot.struck]
    first = min((ranks[u.id] for shot in attacks for u in shot.struck if not shot.use.is_futile(u)), default=None)
    wanted, found, futile = {use: candidates(use) for use in singles}, list[Shot](), list[Shot]()
    for tier in sorted({ranks[unit.id] for units in wanted.values() for unit in units}):
        if found or (first is not None and tier > first):
            break
        aimed = (shot_at(use, stands, unit) for use in singles for unit in wanted[use] if ranks[unit.id] == tier)
        found = [shot for shot in aimed if shot and _worth_making(shot, stands)]
        if found and all(shot.use.is_futile(shot.targets[0]) for shot in found):
            found, futile = [], futile or found
        first = tier if found else first
    found = found or futile
    for shot in others:
        struck = shot.struck if shot.use.tool.skill.is_attack else []
        if len(struck) != 1 or first in (None, ranks[struck[0].id]):
            found.append(shot)
    return max(found, key=_WORTH, default=None)


def _worth_making(shot: Shot, stands: Stands) -> bool:
    """An enemy goes for its target even with small hope, but not through what would cost it more than it gains."""
    if shot.worth > stands.here.worth:
        return True
    use = shot.use
    harmless = not (shot.stand.walk.harm or use.tool.fate or use.action.dues or use.situation.me.is_pc)
    return harmless and shot.worth - shot.stand.worth > -0.1 * use.situation.kit.power
