"""What the GM does to the table: fights and scenes, corrections, and the map."""

from typing import Annotated

from pydantic import Field

from engine.board import BoardEdit, Square, edit_board, known_board, shelter
from engine.core import absences
from engine.core.copies import replace
from engine.core.errors import Forbidden, Refusal
from engine.core.reading import Count, Document, Id, Json, Label, Many, invalid, read, spelling, split_off
from engine.core.words import Wording, say, series, term
from engine.rulesets.log_horizon.model.formulas import Amount
from engine.rulesets.log_horizon.model.orders import Names
from engine.rulesets.log_horizon.model.props import Prop
from engine.rulesets.log_horizon.model.state import Round
from engine.rulesets.log_horizon.model.statuses import Status
from engine.rulesets.log_horizon.model.units import Figures, Unit
from engine.rulesets.log_horizon.model.wording import lines
from engine.rulesets.log_horizon.rules.encounter import files
from engine.rulesets.log_horizon.rules.queries.guesses import most_hp
from engine.rulesets.log_horizon.rules.queries.knowledge import find_unit, is_open_book, nobody, own_unit
from engine.rulesets.log_horizon.rules.queries.scope import Scope
from engine.rulesets.log_horizon.rules.resolution import scenes, statuses
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.log import override, tell, witnessed


class Nothing(Document):
    pass


class Start(Document):
    surprised: Names = ()


class EndScene(Document):
    recover: Count | None = None


class Place(Document):
    unit: Id | None = None
    prop: Id | None = None
    at: Annotated[Many[Label], Field(max_length=10_000)]


class Counters(Document):
    unit: Id | None = None
    hp: Count | None = None
    hate: Count | None = None
    fate: Count | None = None
    gm_fate: Count | None = None
    rank: Count | None = None
    barrier: Count | None = None
    fatigue: Count | None = None
    regen: Count | None = None
    statuses: Annotated[Many[Status], Field(max_length=100)] | None = None
    at: Square | None = None


# The others are counters, which a player keeps for their own units.
_GMS_OWN = ("gm_fate", "rank", "statuses", "at")


def start(game: Game, command: Start) -> None:
    game.context.actor.must_be_gm()
    if game.state.fighting:
        raise Refusal("fighting", say("The fight has started already."))
    surprised = (find_unit(game.state, game.context.actor, name).id for name in command.surprised)
    scenes.start_fight(game, tuple(dict.fromkeys(surprised)))


def briefing(game: Game, _: Nothing) -> None:
    game.context.actor.must_be_gm()
    if game.state.round.process:
        raise Refusal("fighting", say("The fight has started already."))
    game.state = replace(game.state, round=Round(process="Briefing"))
    tell(game, "briefing", term("Briefing"), style="heading")
    scenes.start_briefing(game)


def end_fight(game: Game, _: Nothing) -> None:
    game.context.actor.must_be_gm()
    if not game.state.round.process:
        raise Refusal("no_fight", say("The fight has not started"))
    scenes.end_fight(game)


def end_scene(game: Game, command: EndScene) -> None:
    game.context.actor.must_be_gm()
    scenes.end_scene(game, command.recover)


def abandon(game: Game, _: Nothing) -> None:
    game.context.actor.must_be_gm()
    if not game.state.flow.prompts:
        raise Refusal("nothing_open", say("Nothing is waiting for an answer."))
    scenes.abandon(game)
    override(game, say("The GM abandons what was under way."))


def _corrected(game: Game, unit: Unit, what: Wording, before: Wording, after: Wording, public: bool = False) -> None:
    words = say(
        "{name} sets {unit}'s {value}: {change}",
        name=game.context.actor.name,
        unit=unit.named,
        value=what,
        change=series(before, after, separator=" → "),
    )
    override(game, words, unit, secret=not (public or is_open_book(unit)))


def set_values(game: Game, fields: Json) -> None:
    """Each value is named, and meant, as in the report: a figure is set so that it comes to that with its modifiers."""
    command, others = split_off(Counters, fields)
    if others or command.unit is None or any(getattr(command, name) is not None for name in _GMS_OWN):
        game.context.actor.must_be_gm()
    if command.gm_fate is not None:
        game.state = replace(game.state, gm_fate=command.gm_fate)
        override(game, say("The GM's Fate is now {fate}.", fate=command.gm_fate), secret=True)
    if command.unit is None:
        if command.model_fields_set != {"gm_fate"} or others:
            raise invalid("unit", say("is missing"))
        return
    unit_id = own_unit(game.state, game.context.actor, command.unit).id
    with witnessed(game, unit_id):
        _set_unit(game, unit_id, command, read(Figures, others))


def _set_unit(game: Game, unit_id: str, command: Counters, figures: Figures) -> None:
    for stat in sorted(figures.model_fields_set):
        _set_figure(game, game.unit(unit_id), stat, getattr(figures, stat))
    if command.rank is not None and command.rank != (rank := game.unit(unit_id).rank):
        _corrected(game, game.change(unit_id, rank=command.rank), say("Rank"), rank, command.rank, public=True)
    if command.at is not None:
        _put_unit(game, game.unit(unit_id), command.at)
    if command.statuses is not None:
        _set_statuses(game, game.unit(unit_id), command.statuses)
    for name, rating in (("Barrier", command.barrier), ("Fatigue", command.fatigue), ("Regen", command.regen)):
        if rating is not None:
            _set_rating(game, game.unit(unit_id), name, rating)
    _set_counters(game, game.unit(unit_id), command)


def _set_statuses(game: Game, unit: Unit, wanted: tuple[Status, ...]) -> None:
    if wanted == unit.statuses:
        return
    before, after = (series(*map(lines.status, held)) if held else "—" for held in (unit.statuses, wanted))
    _corrected(game, unit, say("Statuses"), before, after, public=True)
    game.change(unit.id, statuses=(), hp=max(1, unit.hp) if unit.down else unit.hp)
    for status in wanted:
        statuses.give(game, unit.id, status, despite_immunity=True, quietly=True)


def _set_rating(game: Game, unit: Unit, name: str, rating: int) -> None:
    before = Scope(game.state, unit).rating(name)
    if before != rating:
        others = tuple(held for held in unit.statuses if held.name != name)
        changed = game.change(unit.id, statuses=(*others, Status(name, rating)) if rating else others)
        _corrected(game, unit, lines.word(name), before, Scope(game.state, changed).rating(name), public=True)
        statuses.settle(game, unit.id)


def _set_figure(game: Game, unit: Unit, stat: str, wanted: int | Amount) -> None:
    scope, bare = Scope(game.state, unit), getattr(unit.figures, stat)
    if isinstance(wanted, Amount):
        before: int | Amount = scope.value(stat)
        changed = bare + wanted + -scope.value(stat)
        value: int | Amount = Amount(changed.flat, max(min(1, wanted.dice), changed.dice if wanted.dice else 0))
    else:
        before = scope.figure(stat)
        value = bare + wanted - scope.value(stat).flat + (scope.rating("Fatigue") if stat == "max_hp" else 0)
    if before != wanted:
        game.change(unit.id, figures=unit.figures.but(**{stat: value}))
        _corrected(game, unit, lines.stat(stat), str(before), str(wanted))
        statuses.settle(game, unit.id)


def _set_counters(game: Game, unit: Unit, command: Counters) -> None:
    if command.fate is not None and command.fate != unit.fate:
        game.change(unit.id, fate=command.fate)
        _corrected(game, unit, say("Fate"), unit.fate, command.fate)
    if command.hate is not None and command.hate != unit.hate:
        if not unit.is_pc:
            raise Refusal("no_hate", say("Enemies have no Hate."))
        _corrected(game, unit, say("Hate"), unit.hate, command.hate)
        statuses.set_hate(game, unit.id, command.hate, quietly=True)
    if command.hp is not None and (hp := min(command.hp, most_hp(game.state, unit))) != unit.hp:
        _corrected(game, unit, say("HP"), unit.hp, hp)
        if hp:
            statuses.take(game, unit.id, "Incapacitated")
            statuses.take(game, unit.id, "Dead")
            game.change(unit.id, hp=hp)
        else:
            statuses.give(game, unit.id, Status("Incapacitated"), despite_immunity=True)


def _put_unit(game: Game, unit: Unit, square: Square | None) -> None:
    actor = game.context.actor
    if square and not actor.gm and game.state.board.fogged(square):
        raise Refusal("fog", say("{square} is under the fog.", square=str(square)))
    if square and (fault := known_board(game.state.board, actor.gm).why_not_stand(square)):
        raise Refusal("no_such_square", fault)
    moved = game.change(unit.id, at=square)
    if game.state.fighting and square and square != unit.at:
        override(game, say("The GM moves {unit} to {square}.", unit=unit.named, square=str(square)), moved)
    if square and unit.at is None:
        scenes.arrive(game, unit.id)


def place(game: Game, command: Place) -> None:
    """With no square, the GM takes a unit off the board."""
    actor = game.context.actor
    if command.unit is not None:
        unit = own_unit(game.state, actor, command.unit)
        if not actor.gm and (game.state.fighting or not any(command.at)):
            raise Forbidden("fighting", say("In a fight, move with Run, Dash or Shift."))
        if len(command.at) > 1:
            raise invalid("at", say("A unit stands in one square."))
        with witnessed(game, unit.id):
            _put_unit(game, unit, read(Counters, {"at": command.at[0]}).at if any(command.at) else None)
        return
    actor.must_be_gm()
    prop_id = spelling(game.state.props, command.prop or "")
    if prop_id is None:
        raise nobody(command.prop or "", absences.PROP)
    where = read(Prop, {"at": list(command.at)})
    prop = game.state.props[prop_id].but(at=where.at, edges=where.edges)
    files.check_prop(game.state, prop, "prop")
    game.state = game.state.with_prop(prop_id, prop)


def board(game: Game, command: BoardEdit) -> None:
    state = game.state
    before = state.board
    furnished = any(not before.fog.isdisjoint(prop.squares) for prop in state.props.values())
    edited = edit_board(before, command, game.context.actor, furnished)
    if edited.grid != "square":
        raise invalid("grid", say("Log Horizon is played on squares."))
    game.state = state if edited is state.board else replace(state, board=edited)

    def fogged(square: Square) -> bool:
        return square in before.fog and not command.uncovers(edited, square)

    def brought_in(square: Square) -> Square | None:
        if square in edited:
            return square
        return shelter(before, edited, square) if fogged(square) else edited.nearest(square)

    for unit in state.units.values():
        if unit.at and not unit.is_pc and fogged(unit.at):
            if (square := shelter(before, edited, unit.at)) != unit.at:
                game.change(unit.id, at=square)
        elif unit.at and not edited.standable(unit.at):
            game.change(unit.id, at=edited.nearest(unit.at))
    for prop_id, prop in state.props.items():
        if any(square not in edited for square in prop.squares):
            at = tuple(dict.fromkeys(filter(None, map(brought_in, prop.at))))
            edges = tuple(edge for edge in prop.edges if edge.first in edited and edge.second in edited)
            game.state = game.state.with_prop(prop_id, prop.but(at=at, edges=edges))
