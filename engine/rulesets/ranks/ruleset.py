"""Ranks, as the table sees it."""

from engine.core.looks import Dress
from engine.core.reading import Json
from engine.core.ruleset import Context, Handler, Ruleset, dispatch, handler
from engine.core.words import say
from engine.rulesets.boardless.roster import Add, Bare, Edit, OneUnit, Several
from engine.rulesets.ranks import attacks, chat, editing, encounter, sheets, turns, view
from engine.rulesets.ranks.model.state import State
from engine.rulesets.ranks.party import PARTY

_COMMANDS: dict[str, Handler[State]] = {
    "start": handler(Bare, turns.start),
    "initiative": handler(OneUnit, turns.initiative),
    "attack": handler(attacks.Declaration, attacks.declare),
    "answer": handler(attacks.Answer, attacks.answer),
    "abandon": handler(Bare, attacks.abandon),
    "check": handler(chat.Check, chat.check),
    "end_turn": handler(OneUnit, turns.end_turn),
    "end_fight": handler(Bare, turns.end_fight),
    "end_scene": handler(Bare, turns.end_fight),
    "end_phase": handler(Bare, turns.end_fight),
    "set": handler(editing.Correction, editing.correct),
    "edit": handler(Edit, editing.edit),
    "dress": handler(Dress, editing.dress),
    "add": handler(Add, editing.add),
    "duplicate": handler(Several, editing.duplicate),
    "remove": handler(Several, editing.remove),
    "settings": handler(editing.Settings, editing.settings),
}


def _apply(state: State, command: Json, context: Context) -> State:
    return turns.keep_going(dispatch(_COMMANDS, state, command, context), context)


RULESET = Ruleset(
    id="ranks",
    title=say("Ranks"),
    summary=say("Opposed percentile rolls on a colour chart, with counters and botches. No map."),
    state_type=State,
    demo=encounter.demo,
    start=encounter.start,
    apply=_apply,
    party=PARTY,
    faces=lambda state, viewer: view.project(state, viewer).faces,
    project=view.project,
    dialog=sheets.dialog,
    report=view.report,
    prompts=lambda state: state.flow.prompts,
    export=encounter.export,
    chat=chat.command,
    has_builder=True,
)
