"""What each viewer sees live: the order, and the Front Line diagram or the library's shelves."""

from dataclasses import dataclass

from engine.core.knowledge import EVERYTHING, Knowledge
from engine.core.looks import Side
from engine.core.memo import per_table
from engine.core.viewer import Viewer
from engine.core.words import Wording, say, series
from engine.rulesets.speedy.model.state import STANCES, State
from engine.rulesets.speedy.rules import hero_points, secrets
from engine.rulesets.speedy.rules.combat import morale
from engine.rulesets.speedy.views import action_bar, library, prompts
from engine.rulesets.speedy.views.fighters import Fighter, fighter
from engine.ui.buttons import ActionBar, Chip
from engine.ui.cards import PromptView
from engine.ui.panels import Heading, Panel, Part
from engine.ui.view import View

_ROLLS_SHOWN = 8
_STAGES = {"declare": say("Declare"), "resolve": say("Resolve"), "morale": say("Morale")}


@dataclass(frozen=True, slots=True)
class Wing:
    """One side of the diagram."""

    mobile: tuple[Fighter, ...]
    front: tuple[Fighter, ...]
    chips: tuple[Chip, ...]


@dataclass(frozen=True, slots=True)
class Diagram:
    party: Wing
    enemy: Wing
    dug_in: bool
    # The dice that a Hero Point could still change: whose, what for, and the faces.
    rolls: tuple[tuple[Wording, Wording, tuple[int | str, ...]], ...]


@dataclass(frozen=True, slots=True)
class Order:
    fighters: tuple[Fighter, ...]
    hint: Wording


def _wing(state: State, side: Side, fighters: list[Fighter], knowledge: Knowledge) -> Wing:
    team, chips = state.fight.teams[side], []
    if state.speedy:
        if team.stance != "fight":
            chips.append(Chip(STANCES[team.stance], "mine"))
        if side == "party" or knowledge.knows(secrets.ENEMY_MORALE):
            factor = sum(amount for _, amount in morale.factor(state, side))
            hint = say("If 2d4 comes up below this at the end of the round, the side is demoralised.")
            chips.append(Chip(morale.worded(factor), "bad" if factor > 2 else "quiet", hint))
        if team.rattled:
            chips.append(Chip(say("Demoralised"), "hate", say("−2 on every d20 next round.")))
    ours = [one for one in fighters if one.face.side == side]
    return Wing(tuple(one for one in ours if not one.front), tuple(one for one in ours if one.front), tuple(chips))


def _heading(state: State) -> Heading:
    fight, research = state.fight, state.research
    if not state.fighting:
        at_work = say("Day {day}, search {round}", day=research.day, round=research.round)
        title = at_work if research.at else say("Before the battle")
        return Heading(title)
    title = say("Round {round}", round=fight.round)
    who = state.units[fight.active].name if fight.active in state.units and fight.active else None
    stages = _STAGES if state.speedy else {fight.phase: say("Chase") if fight.phase == "chase" else say("Dug in")}
    now = series(stages[fight.phase], who, separator=" · ")
    names = tuple(now if phase == fight.phase else name for phase, name in stages.items())
    return Heading(title, names, list(stages).index(fight.phase), now)


@per_table
def _common(state: State, knowledge: Knowledge) -> View:
    """All but the bar, the menu and the prompts, which differ from seat to seat."""
    fighters = {
        key: fighter(
            unit,
            state.units.get(unit.plan.target) if unit.plan else None,
            state.rules,
            key == state.fight.active,
            knowledge.reads(key),
        )
        for key, unit in state.units.items()
    }
    hints = {"declare": say("The slowest declares first."), "resolve": say("The fastest resolves first.")}
    order = Order(tuple(fighters[unit.id] for unit in state.in_order()), hints.get(state.fight.phase, ""))
    if state.research.at and not state.fighting:
        stage = Part("library", library.shelves(state, knowledge))
    else:
        party, enemy = (_wing(state, side, list(fighters.values()), knowledge) for side in state.fight.teams)
        thrown = state.moment.rolls[:_ROLLS_SHOWN] if state.moment else ()
        rolls = tuple(
            (hero_points.roller(roll), roll.label, roll.shown_faces(knowledge is EVERYTHING)) for roll in thrown
        )
        stage = Part("front_line", Diagram(party, enemy, state.fight.phase == "regular", rolls))
    panels = (
        Panel("initiative", say("Initiative"), Part("initiative", order)),
        Panel("arena", say("Scene"), stage, "stage"),
    )
    faces = tuple(one.face for one in fighters.values())
    return View(
        _heading(state),
        faces,
        panels,
        ActionBar(),
        fighting=state.fighting,
        decided=state.decided,
        tactical=bool(state.research.at),
    )


def project(state: State, viewer: Viewer) -> View:
    asked = tuple(
        PromptView(prompt.id, prompt.unit, prompt.choices, prompts.card(state, question))
        for question in state.questions
        if viewer.controls((prompt := question.prompt).unit)
    )
    awaited = dict.fromkeys(question.prompt.unit for question in state.questions)
    names = [state.units[unit].label if unit else say("the GM") for unit in awaited]
    waiting = say("Waiting for {unit}", unit=series(*names)) if names else ""
    knowledge = secrets.knowledge(state, viewer)
    bar, menu = action_bar.bar(state, viewer, knowledge), action_bar.menu(state, viewer)
    return _common(state, knowledge)._replace(bar=bar, prompts=asked, waiting=waiting, menu=menu)
