"""Building an enemy, for the board or the library."""

from engine.board import Square
from engine.core.events import Event
from engine.core.looks import fresh_id
from engine.core.ruleset import Context
from engine.core.words import say
from engine.rulesets.log_horizon.campaign import shelves
from engine.rulesets.log_horizon.campaign.prep.enemies import Design, bundle
from engine.rulesets.log_horizon.campaign.session import with_the_floor
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.rules.encounter.files import add_bundle
from engine.rulesets.log_horizon.rules.resolution.flow import finish
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.scenes import arrive, make_an_entrance


class BuildEnemy(Design):
    """Onto the board, or with `shelve` into the library."""

    at: Square | None = None
    shelve: bool = False


def _free_square(state: State) -> Square | None:
    """Across the board from where a party usually starts."""
    board, taken = state.board, {unit.at for unit in state.units.values()}
    anchor = Square(max(board.columns - 2, 0), board.rows // 2)
    squares = (square for square in board.squares() if board.standable(square))
    return min(squares, key=lambda square: (square in taken, square.distance(anchor)), default=None)


def build(state: State, order: BuildEnemy, context: Context) -> State:
    context.actor.must_be_gm()
    made = bundle(order)
    name = made["unit"]["name"]
    if order.shelve:
        context.shelved["enemies", fresh_id(name, shelves.shelf(context.library, "enemies"))] = made
        context.log(Event("shelved", say("{name} is saved in the library.", name=name)))
        return state
    state = with_the_floor(state)
    state, unit = add_bundle(state, made, order.at or _free_square(state), context.unit_ids)
    context.log(Event("added", say("{unit} is on the board. Open its sheet to edit it.", unit=unit.named)))
    game = Game(state, context)
    arrive(game, unit.id)
    make_an_entrance(game, unit.id)
    return finish(game)
