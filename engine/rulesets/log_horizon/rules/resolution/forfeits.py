"""An effect that costs its recipient an item, and asking which."""

from engine.core.flow import Prompt
from engine.core.words import say, term
from engine.rulesets.log_horizon.model.effects import LoseItem
from engine.rulesets.log_horizon.model.orders import Orders
from engine.rulesets.log_horizon.model.steps import Forfeit
from engine.rulesets.log_horizon.model.vocabulary import keys
from engine.rulesets.log_horizon.rules.resolution.effects import resolve
from engine.rulesets.log_horizon.rules.resolution.equipment import lose_item
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.log import tell


@resolve.register
def _demand(effect: LoseItem, game: Game, units: tuple[str, ...]) -> None:
    game.then(*(Forfeit(unit_id, effect.lose_item) for unit_id in units))


def forfeit(game: Game, step: Forfeit) -> None:
    """The cheapest is the default."""
    items, wanted = game.state.items, keys(step.words)
    carried = sorted(dict.fromkeys(game.unit(step.unit).inventory), key=lambda item: items[item].price)
    found = tuple(item for item in carried if not wanted.isdisjoint(keys((items[item].name, *items[item].tags))))
    if len(found) > 1:
        game.ask(step, [(step.unit, "Forfeit", found, found[0])])
    elif found:
        _lose(game, step, found[0])


def answer(game: Game, question: Forfeit, prompt: Prompt, choice: str, orders: Orders) -> None:
    # It may have been handed over while the question was open.
    if choice in game.unit(question.unit).inventory:
        _lose(game, question, choice)
    else:
        game.then(Forfeit(question.unit, question.words))


def _lose(game: Game, step: Forfeit, item: str) -> None:
    lose_item(game, step.unit, item)
    unit = game.unit(step.unit)
    tell(game, "forfeit", say("{unit} loses {item}.", unit=unit.named, item=term(game.state.items[item].name)), unit)
