"""What each viewer sees live. An enemy's Health and ranks are left out here for all but the GM."""

from dataclasses import dataclass, replace

from engine.core.looks import Face
from engine.core.memo import per_table
from engine.core.reading import Json
from engine.core.viewer import Viewer
from engine.core.words import Name, Wording, say
from engine.rulesets.ranks import cards, offers
from engine.rulesets.ranks.chart import RANKS, Chart, Colour
from engine.rulesets.ranks.encounter import export_unit
from engine.rulesets.ranks.model.state import Roll, State, Unit
from engine.rulesets.ranks.rolls import verdict
from engine.rulesets.ranks.turns import order
from engine.ui.buttons import ActionBar, Chip
from engine.ui.cards import PromptView
from engine.ui.panels import Heading, Panel, Part
from engine.ui.view import View

_PURPOSES = {"attack": say("Attack"), "stray": say("Attack"), "defence": say("Defence"), "check": say("Roll")}


@dataclass(frozen=True, slots=True)
class Fighter:
    face: Face
    initiative: int | None
    gauge: tuple[int, int] | None
    chips: tuple[Chip, ...]
    active: bool
    acted: bool
    out: bool


@dataclass(frozen=True, slots=True)
class ShownRoll:
    """With a secret rank there is no `rank` and no `shares`."""

    who: Name
    purpose: Wording
    number: int
    colour: Colour
    verdict: Wording
    rank: Wording = ""
    shares: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Stage:
    party: tuple[Fighter, ...]
    enemies: tuple[Fighter, ...]
    rolls: tuple[ShownRoll, ...]
    result: Wording
    chart: tuple[tuple[Wording, tuple[int, ...]], ...]


def statuses(unit: Unit, out: bool) -> dict[str, Chip]:
    if out:
        return {"Out": Chip(say("Out"), "bad", say("At 0 Health, and out of the fight."))}
    marks = {
        "Defenceless": (unit.defenceless, say("Defenceless"), say("Rolls no defence until their next turn.")),
        "Knocked Down": (unit.knocked_down, say("Knocked down"), say("Gets up on their next turn.")),
        "Distant": (unit.distant, say("Distant"), say("Out of melee range.")),
    }
    return {
        name: Chip(label, "quiet" if name == "Distant" else "bad", hint)
        for name, (marked, label, hint) in marks.items()
        if marked
    }


@per_table
def _fighter(unit: Unit, chart: Chart, active: bool, gm: bool) -> Fighter:
    figures = State(chart=chart)
    out = figures.is_out(unit)
    gauge = (figures.hp(unit), figures.max_hp(unit)) if gm or not unit.secret else None
    return Fighter(unit.face, unit.initiative, gauge, tuple(statuses(unit, out).values()), active, unit.acted, out)


def shown(state: State, roll: Roll, gm: bool) -> ShownRoll:
    public = roll.who, _PURPOSES[roll.purpose], roll.number, roll.colour, verdict(roll)
    if roll.who.side == "enemy" and not gm:
        return ShownRoll(*public)
    return ShownRoll(*public, RANKS[roll.rank], state.chart[roll.rank].shares)


@per_table
def _bands(chart: Chart) -> tuple[tuple[Wording, tuple[int, ...]], ...]:
    return tuple((name, band.shares) for name, band in zip(RANKS, chart, strict=True))


@per_table
def _common(state: State, gm: bool) -> View:
    """All but the bar, the menu and the prompts, which differ from seat to seat."""
    fighters = {key: _fighter(unit, state.chart, key == state.active, gm) for key, unit in state.units.items()}
    stage = Stage(
        tuple(fighter for fighter in fighters.values() if fighter.face.side == "party"),
        tuple(fighter for fighter in fighters.values() if fighter.face.side == "enemy"),
        tuple(shown(state, roll, gm) for roll in state.rolls),
        state.result or "",
        _bands(state.chart),
    )
    panels = (
        Panel("initiative", say("Initiative"), Part("initiative", tuple(fighters[unit.id] for unit in order(state)))),
        Panel("arena", say("Battle"), Part("arena", stage), "stage"),
    )
    faces = tuple(fighter.face for fighter in fighters.values())
    return View(_heading(state), faces, panels, ActionBar(), fighting=state.fighting, decided=state.decided)


def _heading(state: State) -> Heading:
    if not state.fighting:
        return Heading(say("Before the battle"))
    title = say("Round {round}", round=state.round)
    if state.active is None:
        return Heading(title)
    turn = say("{unit}'s turn", unit=state.units[state.active].name)
    return Heading(title, (turn,), 0, turn)


def project(state: State, viewer: Viewer) -> View:
    prompts: tuple[PromptView, ...] = ()
    waiting: Wording = ""
    for prompt in state.flow.prompts:
        waiting = say("Waiting for {unit}", unit=state.units[prompt.unit or ""].label)
        if viewer.controls(prompt.unit):
            roll = state.flow.steps[0].roll
            figure = Part("figure", (shown(state, roll, viewer.gm),)) if roll else None
            prompts += (PromptView(prompt.id, prompt.unit, prompt.choices, cards.prompt(state, prompt, figure)),)
    bar, menu = offers.bar(state, viewer), offers.menu(state, viewer)
    return replace(_common(state, viewer.gm), bar=bar, prompts=prompts, waiting=waiting, menu=menu)


def report(state: State, viewer: Viewer) -> Json:
    return {
        "round": state.round,
        "active": state.active,
        "order": [unit.id for unit in order(state) if unit.initiative is not None],
        "units": {unit.id: _report_unit(state, unit, viewer) for unit in state.units.values()},
    }


def _report_unit(state: State, unit: Unit, viewer: Viewer) -> Json:
    public = {
        "name": unit.name,
        "side": unit.side,
        "initiative": unit.initiative,
        "statuses": list(statuses(unit, state.is_out(unit))),
    }
    if not unit.known_to(viewer):
        return public
    figures = {name: value for name, value in export_unit(unit).items() if name not in ("notes", "palette")}
    return figures | public | {"hp": state.hp(unit), "max_hp": state.max_hp(unit), "armour": unit.armour}
