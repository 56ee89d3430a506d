"""A player asks for what the rules forbid, and the GM allows it or declines."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from random import Random

from engine.core.dice import Dice
from engine.core.errors import Refusal, TooLarge
from engine.core.events import EVERYONE, Audience, Event
from engine.core.reading import Document, Id, Json, split_off
from engine.core.ruleset import Context, Handler, Query, dispatch, handler
from engine.core.viewer import Viewer
from engine.core.words import Wording, say
from engine.rulesets.log_horizon.campaign.session import with_session
from engine.rulesets.log_horizon.model.session import LONGEST_REQUEST, MOST_REQUESTS, Request
from engine.rulesets.log_horizon.model.state import State

REQUESTS_PER_SEAT = 5
_OVERRULING = ("forced", "overruled")


class Asking(Document):
    ask: bool = False


class Decision(Document):
    request: Id
    allow: bool = False


@dataclass(frozen=True, slots=True)
class Trial:
    """What a request would do if it were allowed."""

    id: str
    player: str
    outcome: tuple[Event, ...] = ()
    objections: tuple[Wording, ...] = ()
    impossible: Wording | None = None


def waiting_for(state: State, viewer: Viewer) -> list[Request]:
    return [request for request in state.session.requests if viewer.gm or request.seat == viewer.seat]


def _asker(players: tuple[Viewer, ...], request: Request) -> Viewer:
    player = next((player for player in players if player.seat == request.seat), None)
    if player is None:
        raise Refusal("unknown_seat", say("That seat is no longer at the table."))
    return player


def _command(request: Request) -> Json:
    try:
        command = json.loads(request.command)
    except (ValueError, RecursionError):
        command = None
    return command if isinstance(command, dict) else {}


@dataclass(frozen=True)
class Approvals:
    """The commands that take `ask = true`. A request is tried out with the rules overruled, to see what it does."""

    commands: Mapping[str, Handler[State]]

    def handlers(self) -> dict[str, Handler[State]]:
        askable = {name: self._askable(name) for name in self.commands}
        return askable | {"decide": handler(Decision, self._decide)}

    def _askable(self, name: str) -> Handler[State]:
        def carry_out(state: State, fields: Json, context: Context) -> State:
            asking, fields = split_off(Asking, fields)
            if asking.ask and not context.actor.gm:
                trial = replace(
                    context, dice=Dice(Random(0)), force=True, events=[], claimed=[], shelved={}, signals=[]
                )
                self.commands[name](state, fields, trial)
                if any(event.code == "overruled" for event in trial.events):
                    return _filed(state, {"do": name} | fields, context)
            return self.commands[name](state, fields, context)

        return carry_out

    def _decide(self, state: State, decision: Decision, context: Context) -> State:
        """The player who asked may decline too, which withdraws the request."""
        request = next((found for found in waiting_for(state, context.actor) if found.id == decision.request), None)
        if request is None:
            raise Refusal("unknown_request", say("That request is no longer open."))
        state = with_session(state, requests=tuple(other for other in state.session.requests if other is not request))
        if not decision.allow:
            words = say("The GM declines the request.") if context.actor.gm else say("The request is withdrawn.")
            context.log(Event("declined", words, Audience(seats=(request.seat,))))
            return state
        context.actor.must_be_gm()
        player = _asker(context.players, request)
        theirs = replace(context, actor=player, force=True, events=[], claimed=[])
        state = dispatch(self.commands, state, _command(request), theirs)
        context.log(Event("allowed", say("The GM allows {name}’s request.", name=player.name), EVERYONE, "override"))
        context.log(*(event for event in theirs.events if event.code not in _OVERRULING))
        context.granted.extend((player.seat, unit) for unit in theirs.claimed)
        return state

    def tried(self, state: State, request: Request, query: Query) -> Trial:
        try:
            player = _asker(query.players, request)
            trial = Context(player, Dice(Random(0)), force=True, library=query.library, players=query.players)
            dispatch(self.commands, state, _command(request), trial)
        except Refusal as refusal:
            return Trial(request.id, "", impossible=refusal.reason)
        lines = (event.told_to(query.viewer) for event in trial.events if event.code not in _OVERRULING)
        outcome = tuple(line for line in lines if line)
        objections = tuple(event.text for event in trial.events if event.code == "overruled")
        # What the trial's dice gave is not what the real ones will.
        return Trial(request.id, player.name, outcome[:1] if trial.dice.rolled else outcome, objections)


def _filed(state: State, command: Json, context: Context) -> State:
    text, seat = json.dumps(command, ensure_ascii=False, default=str), context.actor.seat
    mine = waiting_for(state, context.actor)
    if any(request.command == text for request in mine):
        raise Refusal("already_asked", say("The GM has that request already."))
    if len(mine) >= REQUESTS_PER_SEAT or len(state.session.requests) >= MOST_REQUESTS:
        raise Refusal("too_many_requests", say("Wait for the GM to answer your other requests first."))
    if len(text) > LONGEST_REQUEST:
        raise TooLarge("too_large", say("That is too large for one character."))
    words = say("{name} asks the GM to allow something.", name=context.actor.name)
    context.log(Event("requested", words, Audience(seats=(seat,))))
    request = Request(id=context.new_id(), seat=seat, command=text)
    return with_session(state, requests=(*state.session.requests, request))
