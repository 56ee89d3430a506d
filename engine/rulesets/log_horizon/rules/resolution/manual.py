"""What the table cannot carry out: it tells the GM, leaves a chip for what lasts, and reminds them of it."""

from collections.abc import Iterable

from engine.core.events import EVERYONE, GM_ONLY, Event, Style
from engine.core.words import Wording, say, series, term
from engine.rulesets.log_horizon.model import cues
from engine.rulesets.log_horizon.model.effects import Manual
from engine.rulesets.log_horizon.model.units import Lasting, Unit
from engine.rulesets.log_horizon.model.wording.effects import sentence
from engine.rulesets.log_horizon.rules.queries import manual
from engine.rulesets.log_horizon.rules.queries.effects import earned, scope_for
from engine.rulesets.log_horizon.rules.queries.passives import in_circle
from engine.rulesets.log_horizon.rules.resolution.duration import bestow
from engine.rulesets.log_horizon.rules.resolution.game import Game

# The topics of a text for which the line has a button.
_NEEDS = ("damage", "healing", "hate change", "move")


def _tell(game: Game, code: str, words: Wording, origin: Lasting, units: Iterable[str], style: Style) -> None:
    """The GM's line has buttons. The players have the text alone, if they may read it."""
    assert isinstance(origin.effect, Manual)
    text = origin.effect.manual
    facts: list[tuple[str, Wording]] = [("name", origin.source), ("text", text), ("giver", origin.giver)]
    facts += [("rank", origin.rank), *(("unit", unit) for unit in units)]
    facts += (("need", need) for need in _NEEDS if need in cues.topics(text))
    public = code == "manual" and manual.is_readable(game.state, origin.giver)
    plain = Event(code, words, EVERYONE, style) if public else None
    template = "rulesets/log_horizon/manual_line.html"
    game.context.log(Event(code, words, GM_ONLY, style, template=template, data=tuple(facts), otherwise=plain))


def _bearers(game: Game, effect: Manual) -> list[str]:
    state, action = game.state, game.action
    user = state.units.get(action.user)
    if user and effect.to in ("party", "allies", "opponents"):
        return [unit.id for unit in state.units.values() if unit.present and in_circle(user, effect.to, unit)]
    aimed = [blow for blow in action.blows if not blow.prop]
    if user and (manual.is_about_its_user(effect) or not aimed):
        return [user.id]
    return [blow.bearer for blow in aimed if earned(state, effect, blow) or (blow.hit and not effect.when)]


def carry_out(game: Game, effect: Manual) -> None:
    """An attack's text with no condition is told on a miss too, since only the GM can judge what it needs."""
    action, bearers = game.action, _bearers(game, effect)
    if not (bearers or action.user):
        return
    if bearers:
        words = say("For the GM to carry out: {text}", text=effect.manual)
    else:
        words = say("For the GM to carry out, if it holds on a miss: {text}", text=effect.manual)
    aimed = [blow.bearer for blow in action.blows if not blow.prop]
    _tell(
        game, "manual", words, Lasting(effect, action.skill.name, action.user, action.rank), bearers or aimed, "result"
    )
    if until := manual.lasts(action.skill, effect):
        for bearer in bearers:
            bestow(game, action, scope_for(game.state), bearer, effect, until)


def _remind(game: Game, found: Iterable[manual.Reminder], units: tuple[str, ...] = ()) -> None:
    """Once for all who bear the same text from the same giver."""
    bearers: dict[Lasting, list[Unit]] = {}
    for one in found:
        bearers.setdefault(one.lasting, []).append(one.bearer)
    for lasting, group in bearers.items():
        text, names = sentence(lasting.effect), series(*(bearer.named for bearer in group))
        told = series(say("[{rider}]", rider=text.rider) if lasting.effect.when else None, text.text, separator=" ")
        words = say("Keep in mind {unit}'s {name}: {text}", unit=names, name=term(lasting.source), text=told)
        about = units or [bearer.id for bearer in group]
        _tell(game, "reminder", words, lasting, about, "row" if game.state.actions else "note")


def remind_of_action(game: Game) -> None:
    """The GM has not seen a player's card, nor has the player seen an enemy's secrets on it."""
    state, action = game.state, game.action
    if not (action.timing and action.user and game.unit(action.user).is_pc):
        return
    targets = [game.unit(blow.target) for blow in action.blows if not blow.prop]
    own = manual.of_user(state, action)
    _remind(game, own, tuple(target.id for target in targets))
    for target in targets:
        _remind(game, manual.of_target(state, action, target))


def remind_at(game: Game, moment: str, units: Iterable[Unit]) -> None:
    """Of the texts that name this moment: Setup, Turn Start, Cleanup, or the Cure of a status."""
    held = (one for unit in units if unit.standing for one in manual.reminders(game.state, unit))
    _remind(game, [one for one in held if moment in cues.topics(one.effect.manual)])
