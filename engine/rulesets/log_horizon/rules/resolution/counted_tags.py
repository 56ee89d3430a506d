"""Counted tags. A bearer holds one lasting effect for each: how far the count is from what it began with."""

from engine.core.words import say
from engine.rulesets.log_horizon.model.effects import CountedTag
from engine.rulesets.log_horizon.model.formulas import Formula
from engine.rulesets.log_horizon.model.units import Lasting
from engine.rulesets.log_horizon.model.vocabulary import key
from engine.rulesets.log_horizon.model.wording import lines
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.log import tell
from engine.rulesets.log_horizon.rules.resolution.statuses import settle

_MOST = 999


def set_count(game: Game, unit_id: str, tag: str, count: int, until: str = "") -> None:
    unit, count = game.unit(unit_id), max(0, min(_MOST, count))
    if count == (before := Scope(game.state, unit).tag_count(tag)):
        return
    old = [
        one for one in unit.lasting if isinstance(one.effect, CountedTag) and key(one.effect.counted_tag) == key(tag)
    ]
    unit = game.change(unit_id, lasting=tuple(one for one in unit.lasting if one not in old))
    if change := count - Scope(game.state, unit).tag_count(tag):
        effect = CountedTag(counted_tag=tag, by=Formula.of(change))
        # A condition finds a lasting effect by its source, which therefore is not the tag itself.
        held = Lasting(effect, f"{tag} ×", unit_id, until=until or (old[0].until if old else "scene"))
        game.change(unit_id, lasting=(*unit.lasting, held))
    tell(
        game, "counted_tag", say("{unit}'s [{tag}]", unit=unit.named, tag=lines.word(tag)), unit, f"{before} → {count}"
    )
    settle(game, unit_id)


def change_count(game: Game, scope: Scope, unit_id: str, effect: CountedTag, amount: int) -> None:
    before = Scope(game.state, game.unit(unit_id)).tag_count(effect.counted_tag)
    count = amount if effect.set else before + amount
    if effect.most is not None:
        count = min(count, max(before, scope.number(effect.most)))
    set_count(game, unit_id, effect.counted_tag, count, effect.until or effect.counts_as)
