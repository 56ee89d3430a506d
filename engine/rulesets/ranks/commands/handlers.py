"""Every command, by its name."""

from engine.core.looks import Dress
from engine.core.reading import Json, NoFields
from engine.core.ruleset import Context, Handler, dispatch, handler
from engine.rulesets.boardless.commands import Add, Edit, OneUnit, Several
from engine.rulesets.ranks.commands import chat, fight, overrides, roster
from engine.rulesets.ranks.model.state import State
from engine.rulesets.ranks.rules import resolution, turns

_COMMANDS: dict[str, Handler[State]] = {
    "start": handler(NoFields, fight.start),
    "initiative": handler(OneUnit, fight.roll_initiative),
    "attack": handler(fight.Declaration, fight.attack),
    "answer": handler(fight.Reply, fight.answer),
    "abandon": handler(NoFields, overrides.abandon),
    "check": handler(chat.Check, chat.check),
    "end_turn": handler(OneUnit, fight.end_turn),
    "end_fight": handler(NoFields, fight.end_fight),
    "end_scene": handler(NoFields, fight.end_fight),
    "end_phase": handler(NoFields, fight.end_fight),
    "set": handler(overrides.Correction, overrides.correct),
    "edit": handler(Edit, roster.edit),
    "dress": handler(Dress, roster.dress),
    "add": handler(Add, roster.add),
    "duplicate": handler(Several, roster.duplicate),
    "remove": handler(Several, roster.remove),
    "settings": handler(overrides.Settings, overrides.settings),
}


def apply(state: State, command: Json, context: Context) -> State:
    state = dispatch(_COMMANDS, state, command, context)
    return turns.keep_going(resolution.unstuck(state, context), context)
