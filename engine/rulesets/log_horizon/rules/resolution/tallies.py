"""What the party has seen its blows and checks do. The autopilot has no other memory."""

from engine.core import limits
from engine.rulesets.log_horizon.model.actions import Blow
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.resolution.game import Game


def _note_glance(game: Game, unit_id: str, kind: str, most: int) -> None:
    state = game.state
    seen = {(name, of): highest for name, of, highest in state.round.glances if name in state.units}
    seen[unit_id, kind] = most
    game.change_round(glances=tuple([(*struck, highest) for struck, highest in seen.items() if highest > 0]))


def note_blow(game: Game, enemy: Unit, blow: Blow, hurt: bool) -> None:
    """Players remember whom they have hit, how hard, and whether it told."""
    state, rolled = game.state, min(limits.NUMBER, blow.damage or 0)
    if not (state.fighting and (user := state.units.get(game.action.user)) and user.is_pc):
        return
    if hurt:
        known = {name: (total, hits) for name, total, hits in state.round.tallies if name in state.units}
        total, hits = known.get(enemy.id, (0, 0))
        known[enemy.id] = min(limits.NUMBER, total + rolled), hits + 1
        game.change_round(tallies=tuple([(name, *tally) for name, tally in known.items()]))
    # A Barrier is there for all to see, and wears out. So does Pursuit, which hides what the blow itself did.
    if (state.round.glances or not hurt) and not (enemy.holds("Barrier") or enemy.holds("Pursuit")):
        most = state.round.glanced_off(enemy.id, blow.damage_type)
        _note_glance(game, enemy.id, blow.damage_type, min(most, rolled - 1) if hurt else max(most, rolled))


def note_withstood(game: Game, gimmick: str, total: int) -> None:
    """The highest total that failed to disable it, and one more for each failure that was no higher."""
    _note_glance(game, gimmick, "disable", max(total, game.state.round.glanced_off(gimmick, "disable") + 1))
