"""Who is automatic, what the autopilot is to do next, and the command that sets it. The app keeps the time."""

from typing import Annotated, Any, Literal, NamedTuple, get_args

from engine.core.absences import no_unit
from engine.core.copies import replace
from engine.core.errors import Refusal
from engine.core.events import EVERYONE, GM_ONLY, Event
from engine.core.flow import Prompt
from engine.core.memo import per_table
from engine.core.reading import Document, Id, Json, one_of, spelling
from engine.core.ruleset import Autopilot, Context, Handler, handler
from engine.core.viewer import GM, Viewer
from engine.core.words import Name, Wording, say
from engine.table.actions import play_command
from engine.table.piloting import Mode, Pace
from engine.table.state import Table


class Duty(NamedTuple):
    """The autopilot's next move. Only in solo play does it start and end a fight."""

    kind: Literal["turn", "answer", "start", "end"]
    unit: str | None = None
    prompt: Prompt | None = None


class SetAutopilot(Document):
    """`mode` is that of `unit`. With no unit it is every enemy's, or for a player that of their own characters."""

    unit: Id | None = None
    mode: Annotated[Mode, one_of(*get_args(Mode))] | None = None
    pace: Annotated[Pace, one_of(*get_args(Pace))] | None = None
    paused: bool | None = None
    reactions: bool | None = None


def autopilot_of(table: Table) -> Autopilot[Any]:
    if table.ruleset.autopilot is None:
        raise Refusal("no_autopilot", say("This game has no autopilot."))
    return table.ruleset.autopilot


def has_player(table: Table, unit: str | None) -> bool:
    return any(unit in seat.units for seat in table.seats.values())


def mode_of(table: Table, state: Any, unit: str | None) -> Mode:
    """With no unit, that of the questions put to the GM."""
    piloting = table.piloting
    if own := next((mode for name, mode in piloting.units if name == unit), None):
        return own
    if has_player(table, unit):
        return "manual"
    if piloting.solo:
        return "automatic"
    return piloting.enemies if unit in state.units and state.units[unit].side == "enemy" else "manual"


def is_reacting(table: Table, state: Any, unit: str | None) -> bool:
    """Whether the unit is one of the GM's on Suggest, and this is not its turn."""
    suggested = mode_of(table, state, unit) == "suggest" and not has_player(table, unit)
    return suggested and unit != autopilot_of(table).active(state)


def _decides_for(table: Table, state: Any, unit: str | None) -> bool:
    if mode_of(table, state, unit) == "automatic":
        return True
    return table.piloting.reactions and is_reacting(table, state, unit) and autopilot_of(table).can_react(state, unit)


@per_table
def is_needed(table: Table) -> bool:
    """False if it is sure to have nothing to do. Most commands stop at this question."""
    piloting, ruleset = table.piloting, table.ruleset
    if piloting.engaged:
        return True
    if not (piloting.reactions and ruleset.autopilot):
        return False
    state = table.live_state
    return any(_decides_for(table, state, prompt.unit) for prompt in ruleset.prompts(state))


def is_flying(table: Table, unit: str | None) -> bool:
    """Whether the autopilot will make this unit's next decision in the party's scene, with nobody's click."""
    state = table.live_state
    if table.piloting.paused or not _decides_for(table, state, unit):
        return False
    return bool(table.piloting.solo) or table.ruleset.outcome(state) is None


def duty(table: Table) -> Duty | None:
    """None while a person is to decide."""
    piloting, ruleset = table.piloting, table.ruleset
    if piloting.paused or not is_needed(table):
        return None
    state, solo = table.live_state, piloting.solo
    if solo and (solo.outcome or not any(seat.units for seat in table.seats.values())):
        return None
    if ruleset.outcome(state):
        return Duty("end") if solo else None
    if prompts := ruleset.prompts(state):
        own = (prompt for prompt in prompts if _decides_for(table, state, prompt.unit))
        return next((Duty("answer", prompt.unit, prompt) for prompt in own), None)
    if (unit := ruleset.to_act(state)[0]) is None:
        return Duty("start") if solo else None
    return Duty("turn", unit) if mode_of(table, state, unit) == "automatic" else None


def carry_out(table: Table, due: Duty, context: Context) -> Table:
    context.actor, context.players = GM, table.players
    if due.prompt:
        return _answer(table, due.prompt, context)
    if due.kind == "end":
        assert table.piloting.solo
        solo = replace(table.piloting.solo, outcome=table.ruleset.outcome(table.live_state))
        table = replace(table, piloting=replace(table.piloting, solo=solo))
        return play_command(table, table.live, {"do": "end_fight"}, context)
    command: Json = {"do": "auto", "unit": due.unit, "in_parts": True} if due.unit else {"do": "start"}
    return play_command(table, table.live, command, context)


def _answer(table: Table, prompt: Prompt, context: Context) -> Table:
    """Not by `auto`, which would take the floor from players who have yet to pass their Setup."""
    autopilot, state, logged = autopilot_of(table), table.live_state, len(context.events)
    if unit := prompt.unit:
        context.actor = Viewer(units=frozenset((unit,)), side=state.units[unit].side)
        if chosen := autopilot.command(state, unit, autopilot.knowledge(state, unit), context.library):
            try:
                return play_command(table, table.live, chosen, context)
            except Refusal:
                del context.events[logged:]
    return play_command(table, table.live, {"do": "answer", "prompt": prompt.id}, context)


def paused_if_due(table: Table) -> Table:
    """After an undo, which would be of no use if the autopilot played the same thing again at once."""
    return replace(table, piloting=replace(table.piloting, paused=True)) if duty(table) else table


def halted(table: Table, reason: Wording, context: Context) -> Table:
    """The reason may name a secret."""
    bare = Event("autopilot", say("The autopilot has paused."), EVERYONE if table.piloting.solo else GM_ONLY)
    context.log(Event("autopilot", say("The autopilot has paused: {reason}", reason=reason), otherwise=bare))
    return replace(table, piloting=replace(table.piloting, paused=True))


def _set_modes(table: Table, command: SetAutopilot, mode: Mode, context: Context) -> Table:
    actor, piloting = context.actor, table.piloting
    state, modes = table.state_of(actor), dict(piloting.units)
    if command.unit is None and actor.gm:
        enemies = {name for name, unit in state.units.items() if unit.side == "enemy" and not has_player(table, name)}
        kept = tuple(pair for pair in piloting.units if pair[0] not in enemies)
        return replace(table, piloting=replace(piloting, enemies=mode, units=kept))
    if mode == "suggest":
        actor.must_be_gm()
    for name in [spelling(state.units, command.unit)] if command.unit else sorted(actor.units & state.units.keys()):
        actor.must_control(name)
        if name is None:
            raise no_unit(command.unit or "")
        if has_player(table, name) and (mode == "automatic") != (mode_of(table, state, name) == "automatic"):
            context.log(_handed(Name(state.units[name].name, state.units[name].side), mode))
        modes[name] = mode
    return replace(table, piloting=replace(piloting, units=tuple(modes.items())))


def _handed(unit: Name, mode: Mode) -> Event:
    words = say("{unit} is played by hand again.", unit=unit)
    if mode == "automatic":
        words = say("{unit} is handed to the autopilot.", unit=unit)
    return Event("autopilot", words, EVERYONE if unit.side == "party" else GM_ONLY)


def _set_autopilot(table: Table, command: SetAutopilot, context: Context) -> Table:
    autopilot_of(table)
    if running := command.model_dump(include={"pace", "paused", "reactions"}, exclude_none=True):
        if "reactions" in running or not (table.piloting.solo and context.actor.units):
            context.actor.must_be_gm()
        table = replace(table, piloting=replace(table.piloting, **running))
    return _set_modes(table, command, command.mode, context) if command.mode else table


HANDLERS: dict[str, Handler[Table]] = {"autopilot": handler(SetAutopilot, _set_autopilot)}
