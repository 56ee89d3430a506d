"""What an effect fetches from the library by its name."""

from engine.core.events import GM_ONLY
from engine.core.reading import Json
from engine.core.words import say
from engine.rulesets.log_horizon.content import catalogue
from engine.rulesets.log_horizon.model.vocabulary import key, keys
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.log import tell


def in_library(game: Game, kind: str, name: str, starter_only: bool = False) -> Json | None:
    shelf = catalogue({} if starter_only else game.context.library).get(kind, {})
    named_so = (doc for entry, doc in shelf.items() if key(name) in keys((entry, doc.get("unit", doc).get("name", ""))))
    return next(named_so, None)


def cannot_place(game: Game, name: str) -> None:
    tell(game, "manual", say("For the GM to place: {name}", name=name), style="result", audience=GM_ONLY)
