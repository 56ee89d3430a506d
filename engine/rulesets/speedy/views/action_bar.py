"""The action bar, drawn from the choices, and the menu."""

from collections.abc import Callable
from typing import TypeAlias

from engine.core.choices import Choice
from engine.core.knowledge import Knowledge
from engine.core.memo import per_table
from engine.core.viewer import Viewer
from engine.core.words import Wording, say, series
from engine.rulesets.boardless.choices import EndFight, EndTurn, StartFight
from engine.rulesets.boardless.notation import signed
from engine.rulesets.boardless.views import button, of_kind
from engine.rulesets.speedy.model.stat_block import FIGURES
from engine.rulesets.speedy.model.state import STANCES, TEAMS, State
from engine.rulesets.speedy.model.units import ACTIONS, CHARACTERS_EACH, Action, Unit
from engine.rulesets.speedy.rules import figures, turns
from engine.rulesets.speedy.rules.choices import (
    Declare,
    NextRound,
    NextSearch,
    PassTime,
    Resolve,
    Study,
    TakeStance,
    Visit,
)
from engine.rulesets.speedy.rules.combat import declarations
from engine.rulesets.speedy.views import library
from engine.ui.buttons import ActionBar, Button, Chip, act

Offered: TypeAlias = list[Choice[State]]

_TRAY = Button(say("Add a unit"), act(open="tray"), glyph="three-friends", tactical=True)
_HERO_POINT = Button(say("Hero Point"), act(open="hero_point"), glyph="round-star")
_NEW = Button(say("New character"), act(open="builder"), glyph="pencil")
_END = Button(say("End the fight"), act(do="end_fight"), glyph="hourglass")
_LIBRARIES = Button(say("Libraries"), act(open="libraries"), say("The research game"), "open-book")
_SETTINGS = Button(say("Table figures"), act(open="settings"), glyph="cog")
_SIMPLE: dict[Action, tuple[str, Wording]] = {
    "backpedal": ("run", say("Keep off the Front Line")),
    "intimidate": ("shouting", say("Disrupt an opponent")),
    "other": ("scroll-unfurled", say("The GM rules on it")),
    "stand": ("footsteps", say("A move action")),
    "first_aid": ("healing", say("Heal DC 15")),
    "flee": ("sprint", say("Leave the fight")),
    "wait": ("hourglass", say("Do nothing")),
}
# The actions that have a place on the bar itself, beside a unit's own attacks. The rest wait under "More".
_MAIN = ("stand", "backpedal", "intimidate")
_STANCE_GLYPHS = {"fight": "crossed-swords", "run": "sprint", "dig_in": "shield", "let_go": "wooden-door"}


def menu(state: State, viewer: Viewer) -> tuple[Button, ...]:
    if viewer.gm:
        return (_TRAY, _LIBRARIES, _SETTINGS, *([_END] if state.fighting else []))
    return (_NEW,) if len(viewer.units) < CHARACTERS_EACH else ()


def heroes(state: State, viewer: Viewer) -> list[Unit]:
    """Whose Hero Points this viewer may spend, those who have some first."""
    if viewer.gm:
        units = [unit for unit in state.units.values() if unit.hero_points]
    else:
        units = [state.units[unit] for unit in sorted(viewer.units) if unit in state.units]
    return sorted(units, key=lambda unit: not unit.hero_points)


def bar(state: State, viewer: Viewer, knowledge: Knowledge) -> ActionBar:
    def offered(unit: str | None) -> Offered:
        return list(turns.choices(state, unit, knowledge))

    the_gms, mine = offered(None) if viewer.gm else [], heroes(state, viewer)
    if state.fight.phase == "morale":
        drawn = _morale(state, viewer, the_gms or [one for unit in mine for one in offered(unit.id)])
    elif state.fighting:
        drawn = _turn(state, viewer, offered)
    elif state.research.at:
        readers = library.researchers(state, viewer)
        drawn = _in_the_library(state, viewer, the_gms, offered(readers[0].id) if readers else [])
    else:
        drawn = _at_rest(state, the_gms)
    ends = (button(one, state, _END.label, glyph=_END.glyph, primary=True) for one in of_kind(EndFight, the_gms))
    points = (_HERO_POINT,) if mine and turns.hero_point(state, mine[0]).legal else ()
    budget = () if viewer.gm else tuple(_hero_points(unit) for unit in mine)
    return drawn._replace(budget=budget, controls=(*points, *ends, *drawn.controls))


@per_table
def _hero_points(unit: Unit) -> Chip:
    hint = say("Reroll any die just thrown, or move a check by 8.")
    return Chip(say("Hero Points {points}", points=unit.hero_points), "hate", hint, spent=not unit.hero_points)


def _start(state: State, the_gms: Offered) -> tuple[Button, ...]:
    label, detail = say("Start the fight"), say("Everyone starts Mobile")
    return tuple(
        button(one, state, label, detail=detail, glyph="crossed-swords", primary=True, tactical=True)
        for one in of_kind(StartFight, the_gms)
    )


def _at_rest(state: State, the_gms: Offered) -> ActionBar:
    label, detail = say("A minute passes"), say("Bleeding, dying and conditions")
    minute = (button(one, state, label, detail=detail, glyph="hourglass") for one in of_kind(PassTime, the_gms))
    offers = (*_start(state, the_gms), _TRAY, _LIBRARIES, *minute) if the_gms else ()
    return ActionBar(say("Before the battle"), offers=offers)


def _in_the_library(state: State, viewer: Viewer, the_gms: Offered, the_readers: Offered) -> ActionBar:
    studies = {one.goal: one.why_not for one in of_kind(Study, the_readers)}
    detail, nobody = say("Search for four hours"), say("You need a character to search with.")
    offers = tuple(
        Button(goal.name, act(open="research", goal=key), detail, "magnifying-glass", studies.get(key, nobody))
        for key, goal in state.research.goals.items()
    )
    free = None in studies.values()
    if not viewer.gm:
        return ActionBar(say("Research"), free, offers=offers)
    controls = [button(one, state, say("Leave")) for one in of_kind(Visit, the_gms) if one.library is None]
    controls += (
        button(one, state, say("Next day") if one.days else say("Next four hours"), primary=not (one.days or free))
        for one in of_kind(NextSearch, the_gms)
    )
    return ActionBar(
        say("Research"), offers=(*offers, _LIBRARIES), more=_start(state, the_gms), controls=tuple(controls)
    )


def _morale(state: State, viewer: Viewer, offered: Offered) -> ActionBar:
    # Two characters of one side have the same say.
    offers = dict.fromkeys(
        button(one, state, STANCES[one.stance], detail=TEAMS[one.side], glyph=_STANCE_GLYPHS[one.stance])
        for one in of_kind(TakeStance, offered)
    )
    onward = (button(one, state, say("Next round"), primary=not state.decided) for one in of_kind(NextRound, offered))
    return ActionBar(say("Fight on, run, or dig in?"), viewer.gm, offers=tuple(offers), controls=tuple(onward))


def _turn(state: State, viewer: Viewer, choices_of: Callable[[str], Offered]) -> ActionBar:
    unit, phase = state.units.get(state.fight.active or ""), state.fight.phase
    if unit is None:
        return ActionBar(say("The fight has broken off.") if phase == "chase" else say("Nobody is left standing."))
    titles = {"declare": say("{unit} declares", unit=unit.label), "resolve": say("{unit} resolves", unit=unit.label)}
    title = titles.get(phase) or say("{unit}'s turn", unit=unit.label)
    if not viewer.controls(unit.id):
        return ActionBar(title)
    offered = choices_of(unit.id)
    reward = Button(say("Nerd Bonus"), act(open="nerd_bonus", unit=unit.id), say("For a clever idea"), "light-bulb")
    rewards = (reward,) if viewer.gm and not unit.secret else ()
    if unit.plan and (ready := of_kind(Resolve, offered)):
        detail, glyph = declarations.headline(state, unit, unit.plan), "perspective-dice-six-faces-random"
        go = button(ready[0], state, say("Resolve"), detail=detail, glyph=glyph, primary=True)
        return ActionBar(title, True, offers=(go, *rewards))
    offers: list[Button] = []
    more: list[Button] = []
    for one in of_kind(Declare, offered):
        attack = one.plan.attack
        main = bool(attack.name or not unit.attacks) if attack else one.plan.action in _MAIN
        (offers if main else more).append(_declare(state, unit, one))
    done = (button(one, state, say("End turn"), primary=unit.plan is not None) for one in of_kind(EndTurn, offered))
    return ActionBar(title, True, offers=tuple(offers), more=(*more, *rewards), controls=tuple(done))


def _declare(state: State, unit: Unit, choice: Declare) -> Button:
    plan = choice.plan
    fields = {"unit": unit.id, "action": plan.action}
    if attack := plan.attack:
        bonus = figures.attack_bonus(unit, attack, state.rules.unlisted_penalty)
        weapon = "broadsword" if attack.kind == "melee" else "bow-arrow"
        return Button(
            attack.title,
            act(open="declare", **fields, attack=attack.name or declarations.UNARMED),
            series(ACTIONS[attack.kind], signed(bonus), attack.damage, separator=" · "),
            weapon if attack.spell_level is None else "fireball",
            choice.why_not,
        )
    if plan.manoeuvre:
        cmb = series(
            FIGURES["cmb"].name, signed(figures.total(unit, "cmb", state.rules.unlisted_penalty)), separator=" "
        )
        does = act(open="declare", **fields, manoeuvre=plan.manoeuvre)
        return Button(say("Manoeuvre"), does, cmb, "crossed-swords", choice.why_not)
    glyph, detail = _SIMPLE[plan.action]
    does = act(do="declare", **fields) if plan.action in ("stand", "wait") else act(open="declare", **fields)
    return Button(ACTIONS[plan.action], does, detail, glyph, choice.why_not)
