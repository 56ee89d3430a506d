"""Effects that summon: a known enemy, one that the user picks, or one that the skill describes."""

from collections.abc import Iterator

from engine.board import Square
from engine.core import limits
from engine.core.copies import replace
from engine.core.reading import Json
from engine.core.words import say
from engine.rulesets.log_horizon.content import catalogue
from engine.rulesets.log_horizon.model.effects import Summon
from engine.rulesets.log_horizon.model.steps import Placement
from engine.rulesets.log_horizon.model.tables import enemies
from engine.rulesets.log_horizon.model.vocabulary import ATTRIBUTES, key, keys
from engine.rulesets.log_horizon.rules.encounter import files
from engine.rulesets.log_horizon.rules.queries import facts
from engine.rulesets.log_horizon.rules.queries.brought import calls_from_a_file
from engine.rulesets.log_horizon.rules.queries.effects import scope_for
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.library import cannot_place, in_library
from engine.rulesets.log_horizon.rules.resolution.log import tell
from engine.rulesets.log_horizon.rules.resolution.scenes import arrive

_MOST_STAND_INS = 10
_MOST_OFFERED = 24
_USUAL_ROLE = "Fencer"


def _rank(game: Game, effect: Summon) -> int:
    scope = scope_for(game.state)
    rank = scope.number(effect.rank) if effect.rank else scope.unit.rank if scope.unit else scope.rank
    return max(1, min(enemies.HIGHEST_RANK, rank))


def _known_enemies(game: Game, guest: bool) -> Iterator[tuple[str, int, frozenset[str]]]:
    for unit in () if guest else game.state.units.values():
        if not (unit.is_pc or unit.summoned):
            yield unit.name, unit.rank, keys(unit.tags)
    for entry, bundle in catalogue({} if guest else game.context.library)["enemies"].items():
        unit = bundle["unit"]
        made = unit.get("generate", {})
        tags = keys((*unit.get("tags", ()), made.get("grade", "")))
        yield unit.get("name", entry), int(unit.get("rank") or made.get("rank", 0)), tags


def fitting(game: Game, effect: Summon) -> list[str]:
    """The names of those that the user can pick, the highest in rank first."""
    most, grades, wanted = _rank(game, effect), keys(("Mob", "Boss", "Raid", "Gimmick")), keys(effect.tags)
    guest = calls_from_a_file(game.state, game.action.user, "enemies", effect.summon)
    found = [
        (name, rank)
        for name, rank, tags in _known_enemies(game, guest)
        if rank <= most and tags & grades == keys(["Mob"] * effect.mob) and (not wanted or tags & wanted)
    ]
    return list(dict.fromkeys(name for name, _ in sorted(found, key=lambda one: -one[1])))[:_MOST_OFFERED]


def trade(game: Game, effect: Summon) -> None:
    if effect.pick and key(effect.instead) == "mob":
        stand_in = effect.but(mob=True, instead="")
    else:
        stand_in = effect.but(summon=effect.instead, instead="", pick=False, role="", figures=(), effects=())
    game.then(*[Placement(stand_in)] * min(_MOST_STAND_INS, effect.instead_count))


def _described(game: Game, effect: Summon) -> Json:
    scope, rank = scope_for(game.state), _rank(game, effect)
    spec = enemies.Generate(
        type=effect.role or _USUAL_ROLE, rank=rank, grade=enemies.MOB if effect.mob else enemies.NORMAL
    )
    unit: Json = {"name": effect.summon, "tags": effect.tags, "generate": spec.model_dump(), "skills": ["attack"]}
    for figure in effect.figures:
        value = scope.amount(figure.value).written() if figure.stat in ATTRIBUTES else scope.number(figure.value)
        unit[figure.stat] = max(1, value) if figure.stat == "max_hp" and isinstance(value, int) else value
    own = {"effects": effect.effects} if effect.effects else {}
    return {"unit": unit, "skills": {"attack": enemies.attack_fields(spec) | own}}


def _known(game: Game, name: str) -> Json | None:
    """A character's file calls only on the party and the starter content. Any other is the GM's to place."""
    state = game.state
    guest = calls_from_a_file(state, game.action.user, "enemies", name)
    models = state.party if guest else state.units.values()
    model = next((unit for unit in models if key(name) in keys((unit.id, unit.name))), None)
    bundle = in_library(game, "enemies", name, starter_only=guest)
    # One that was summoned may have extra HP already.
    if model and not (model.summoned and bundle):
        fresh = replace(model, statuses=() if model.present else model.statuses)
        bundle = files.bundle_of(state, fresh)
        bundle["unit"].pop("current", None)
    return bundle


def summon(game: Game, effect: Summon, square: Square) -> None:
    """With nothing to pick from, one is built to the description."""
    bundle = _described(game, effect) if effect.described or effect.pick else _known(game, effect.summon)
    if bundle is None or len(game.state.units) >= limits.UNITS:
        cannot_place(game, effect.summon)
        return
    game.state, unit = files.add_bundle(game.state, bundle, square, game.context.unit_ids)
    side = game.unit(game.action.user).side if game.action.user else unit.side
    unit = game.change(unit.id, side=side, summoned=True, stage="Post-Action" if effect.acted else "Pre-Action")
    if effect.extra_hp:
        figures = unit.figures.but(max_hp=min(limits.NUMBER, unit.figures.max_hp + effect.extra_hp))
        game.change(unit.id, figures=figures, hp=unit.hp + figures.max_hp - unit.figures.max_hp)
    arrive(game, unit.id)
    unit, words = game.unit(unit.id), say("{thing} appears at {square}.", thing=unit.named, square=str(square))
    tell(game, "placed", words, unit, fact=facts.of_entrance(game.state, unit))
