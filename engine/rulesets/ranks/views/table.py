"""What each viewer sees live, as far as their knowledge goes."""

from dataclasses import dataclass

from engine.core.knowledge import Knowledge
from engine.core.looks import Face
from engine.core.memo import per_table
from engine.core.viewer import Viewer
from engine.core.words import Name, Wording, say
from engine.rulesets.boardless.secrets import knowledge_of
from engine.rulesets.ranks.model.chart import RANKS, Chart, Colour
from engine.rulesets.ranks.model.state import State
from engine.rulesets.ranks.model.steps import Defence, Roll
from engine.rulesets.ranks.model.units import Unit
from engine.rulesets.ranks.rules.initiative import order
from engine.rulesets.ranks.rules.rolls import verdict
from engine.rulesets.ranks.views import action_bar, cards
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
class StagedRoll:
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
    rolls: tuple[StagedRoll, ...]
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
def _fighter(unit: Unit, chart: Chart, active: bool, known: bool) -> Fighter:
    figures = State(chart=chart)
    out = figures.is_out(unit)
    gauge = (figures.hp(unit), figures.max_hp(unit)) if known else None
    return Fighter(unit.face, unit.initiative, gauge, tuple(statuses(unit, out).values()), active, unit.acted, out)


def _staged(state: State, roll: Roll, knowledge: Knowledge) -> StagedRoll:
    public = roll.who, _PURPOSES[roll.purpose], roll.number, roll.colour, verdict(roll)
    if not knowledge.reads(roll.unit):
        return StagedRoll(*public)
    return StagedRoll(*public, RANKS[roll.rank], state.chart[roll.rank].shares)


@per_table
def _bands(chart: Chart) -> tuple[tuple[Wording, tuple[int, ...]], ...]:
    return tuple((name, band.shares) for name, band in zip(RANKS, chart, strict=True))


@per_table
def _common(state: State, knowledge: Knowledge) -> View:
    """All but the bar, the menu and the prompts, which differ from seat to seat."""
    fighters = {
        key: _fighter(unit, state.chart, key == state.active, knowledge.reads(key)) for key, unit in state.units.items()
    }
    stage = Stage(
        tuple(fighter for fighter in fighters.values() if fighter.face.side == "party"),
        tuple(fighter for fighter in fighters.values() if fighter.face.side == "enemy"),
        tuple(_staged(state, roll, knowledge) for roll in state.rolls),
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
    knowledge = knowledge_of(state.units, viewer)
    prompts: tuple[PromptView, ...] = ()
    waiting: Wording = ""
    for prompt in state.flow.prompts:
        waiting = say("Waiting for {unit}", unit=state.units[prompt.unit or ""].label)
        if viewer.controls(prompt.unit):
            step = state.flow.steps[0]
            figure = Part("figure", (_staged(state, step.roll, knowledge),)) if isinstance(step, Defence) else None
            prompts += (PromptView(prompt.id, prompt.unit, prompt.choices, cards.prompt(state, prompt, figure)),)
    bar, menu = action_bar.bar(state, viewer, knowledge), action_bar.menu(state, viewer)
    return _common(state, knowledge)._replace(bar=bar, prompts=prompts, waiting=waiting, menu=menu)
