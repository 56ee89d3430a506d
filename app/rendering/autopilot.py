"""What a page shows of the autopilot. A plan is not among it: the GM's page asks for that."""

from typing import NamedTuple

from app.rendering.regions import Group, Region
from engine.core.autopilot import Lesson
from engine.core.choices import Outcome
from engine.core.viewer import Viewer
from engine.table.autopilot import has_player, is_flying, is_needed, is_reacting, mode_of
from engine.table.state import Table
from engine.ui.view import View


class Status(NamedTuple):
    may_pause: bool = False
    paused: bool = False
    # The names of the viewer's own characters that it plays.
    handed: tuple[str, ...] = ()
    outcome: Outcome | None = None
    playing: bool = False
    # The enemy whose question the GM may leave to it.
    asked: str | None = None
    # Whether the GM has taken all such questions back, and so may hand them over again.
    by_hand: bool = False


def _regions(status: Status | None, lesson: Lesson | None, planning: bool) -> Group:
    return (
        Region("pilot", "autopilot/status.html", status),
        Region("lesson", "autopilot/lesson.html", lesson),
        Region("planning", "autopilot/planning.html", planning),
    )


_IDLE = {planning: _regions(None, None, planning) for planning in (False, True)}


def on_turn(table: Table, viewer: Viewer) -> str | None:
    """The unit whose turn the autopilot could play now, in the viewer's scene."""
    ruleset, state = table.ruleset, table.state_of(viewer)
    return ruleset.to_act(state)[0] if ruleset.autopilot and not ruleset.prompts(state) else None


def planner(table: Table, viewer: Viewer) -> str | None:
    """The unit whose plan this viewer is to be shown."""
    unit = on_turn(table, viewer) if viewer.gm else None
    return unit if unit and mode_of(table, table.state_of(viewer), unit) != "manual" else None


def _reacting(table: Table, viewer: Viewer, view: View) -> str | None:
    if not (viewer.gm and view.prompts and table.ruleset.autopilot):
        return None
    state = table.state_of(viewer)
    return next((prompt.unit for prompt in view.prompts if is_reacting(table, state, prompt.unit)), None)


def regions(table: Table, viewer: Viewer, view: View) -> Group:
    piloting = table.piloting
    if not (viewer.gm or piloting.engaged):
        return _IDLE[False]
    planning = not view.decided and planner(table, viewer) is not None
    if table.scene_of(viewer) != table.live:
        return _IDLE[planning]
    asked = _reacting(table, viewer, view)
    if not (piloting.engaged or (piloting.paused and viewer.gm and view.fighting)):
        if not asked:
            return _IDLE[planning]
        return _regions(Status(asked=asked, by_hand=not piloting.reactions), None, planning)
    state, solo = table.live_state, piloting.solo
    own = (face for face in view.faces if face.id in viewer.units)
    handed = tuple(face.name for face in own if mode_of(table, state, face.id) == "automatic")
    playing = viewer.gm or bool(viewer.units)
    may_pause = playing if solo else viewer.gm and view.fighting
    outcome = solo.outcome if solo else None
    status = Status(may_pause, piloting.paused, handed, outcome, playing, asked, not piloting.reactions)
    return _regions(status if may_pause or handed or asked or status.outcome else None, _lesson(table), planning)


def _lesson(table: Table) -> Lesson | None:
    """The latest that is unread, since that is the one which bears on what is happening."""
    solo, autopilot = table.piloting.solo, table.ruleset.autopilot
    if not (solo and autopilot) or solo.outcome:
        return None
    latest = next((name for name in reversed(solo.met) if name not in solo.read), None)
    return next((lesson for lesson in autopilot.lessons if lesson.id == latest), None)


def unbothered(table: Table, viewer: Viewer, view: View) -> View:
    """Without the questions and the call to act that the autopilot is about to see to. They would flash and chime."""
    if not is_needed(table) or table.scene_of(viewer) != table.live:
        return view
    deciding = table.ruleset.to_act(table.live_state)
    if table.piloting.solo and not any(has_player(table, unit) for unit in deciding):
        # Even while it is paused, there is no GM to wait for.
        view = view._replace(waiting="")
    if not (flown := {unit for unit in deciding if is_flying(table, unit)}):
        return view
    view = view._replace(prompts=tuple(prompt for prompt in view.prompts if prompt.unit not in flown))
    if not flown.issuperset(deciding):
        return view
    bar = view.bar if table.ruleset.prompts(table.live_state) else view.bar._replace(my_turn=False)
    return view._replace(waiting="", bar=bar)
