"""The action bar and the menu."""

from collections.abc import Iterator
from dataclasses import replace

from engine.core.memo import per_table
from engine.core.viewer import Viewer
from engine.core.words import Wording, say, series
from engine.rulesets.boardless.notation import signed
from engine.rulesets.boardless.roster import SIDES, why_not
from engine.rulesets.speedy import figures, health, heroics
from engine.rulesets.speedy.combat import declaring, morale, resolving, rounds
from engine.rulesets.speedy.editing import CHARACTERS_EACH
from engine.rulesets.speedy.model.state import STANCES, TEAMS, State
from engine.rulesets.speedy.model.units import ACTIONS, Action, Attack, Plan, Unit
from engine.rulesets.speedy.research import searching
from engine.rulesets.speedy.shown import stacks
from engine.ui.buttons import ActionBar, Button, Chip, act

_TRAY = Button(say("Add a unit"), act(open="tray"), glyph="three-friends")
_HERO_POINT = Button(say("Hero Point"), act(open="hero_point"), glyph="round-star")
_NEW = Button(say("New character"), act(open="builder"), glyph="pencil")
_END = Button(say("End the fight"), act(do="end_fight"), glyph="hourglass")
_LIBRARIES = Button(say("Libraries"), act(open="libraries"), say("The research game"), "open-book")
_SETTINGS = Button(say("Table figures"), act(open="settings"), glyph="cog")
_MINUTE = Button(say("A minute passes"), act(do="pass_time"), say("Bleeding, dying and conditions"), "hourglass")
_SIMPLE: dict[Action, tuple[str, Wording]] = {
    "backpedal": ("run", say("Keep off the Front Line")),
    "intimidate": ("shouting", say("Disrupt an opponent")),
    "other": ("scroll-unfurled", say("The GM rules on it")),
    "stand": ("footsteps", say("A move action")),
    "first_aid": ("healing", say("Heal DC 15")),
    "flee": ("sprint", say("Leave the fight")),
    "wait": ("hourglass", say("Do nothing")),
}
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


def bar(state: State, viewer: Viewer) -> ActionBar:
    if not state.fighting:
        shown = _in_the_library(state, viewer) if state.research.at else _at_rest(state, viewer)
    elif state.fight.phase == "morale":
        shown = _morale(state, viewer)
    else:
        shown = _turn(state, viewer)
    controls = shown.controls
    if viewer.gm and state.decided:
        controls = (replace(_END, primary=True), *controls)
    mine = heroes(state, viewer)
    if mine and not why_not(heroics.objections(state, mine[0])):
        controls = (_HERO_POINT, *controls)
    budget = () if viewer.gm else tuple(_hero_points(unit) for unit in mine)
    return replace(shown, budget=budget, controls=controls)


@per_table
def _hero_points(unit: Unit) -> Chip:
    hint = say("Reroll any die just thrown, or move a check by 8.")
    return Chip(say("Hero Points {points}", points=unit.hero_points), "hate", hint, spent=not unit.hero_points)


def _at_rest(state: State, viewer: Viewer) -> ActionBar:
    if not viewer.gm:
        return ActionBar(say("Before the battle"))
    blocked = why_not(rounds.start_objections(state))
    start = Button(
        say("Start the fight"), act(do="start"), say("Everyone starts Mobile"), "crossed-swords", blocked, True
    )
    return ActionBar(say("Before the battle"), offers=(start, _TRAY, _LIBRARIES, _MINUTE))


def _in_the_library(state: State, viewer: Viewer) -> ActionBar:
    mine = stacks.researchers(state, viewer)
    blocked = (
        why_not(searching.researcher_objections(state, mine[0]))
        if mine
        else say("You need a character to search with.")
    )
    offers = tuple(
        Button(goal.name, act(open="research", goal=key), say("Search for four hours"), "magnifying-glass", blocked)
        for key, goal in state.research.goals.items()
    )
    if not viewer.gm:
        return ActionBar(say("Research"), blocked is None, offers=offers)
    waiting = why_not(searching.time_objections(state))
    controls = (
        Button(say("Leave"), act(do="visit"), why_not=waiting),
        Button(say("Next day"), act(do="next_search", days=1), why_not=waiting),
        Button(say("Next four hours"), act(do="next_search"), why_not=waiting, primary=blocked is not None),
    )
    return ActionBar(
        say("Research"), offers=(*offers, _LIBRARIES), more=_at_rest(state, viewer).offers[:1], controls=controls
    )


def _morale(state: State, viewer: Viewer) -> ActionBar:
    teams = state.fight.teams
    offers = tuple(
        Button(name, act(do="stance", side=side, stance=stance), TEAMS[side], _STANCE_GLYPHS[stance])
        for side, other in (SIDES, SIDES[::-1])
        if morale.speaks_for(state, viewer, side)
        for stance, name in STANCES.items()
        if stance != teams[side].stance and (stance != "let_go" or teams[other].stance == "run")
    )
    blocked = why_not(rounds.next_round_objections(state))
    onward = Button(say("Next round"), act(do="next_round"), why_not=blocked, primary=not state.decided)
    return ActionBar(
        say("Fight on, run, or dig in?"), viewer.gm, offers=offers, controls=(onward,) if viewer.gm else ()
    )


def _turn(state: State, viewer: Viewer) -> ActionBar:
    unit, phase = state.units.get(state.fight.active or ""), state.fight.phase
    if unit is None:
        return ActionBar(say("The fight has broken off.") if phase == "chase" else say("Nobody is left standing."))
    titles = {"declare": say("{unit} declares", unit=unit.label), "resolve": say("{unit} resolves", unit=unit.label)}
    title = titles.get(phase) or say("{unit}'s turn", unit=unit.label)
    if not viewer.controls(unit.id):
        return ActionBar(title)
    reward = Button(say("Nerd Bonus"), act(open="nerd_bonus", unit=unit.id), say("For a clever idea"), "light-bulb")
    rewards = (reward,) if viewer.gm and not unit.secret else ()
    if phase == "resolve" and unit.plan:
        blocked = why_not(resolving.objections(state, unit))
        detail = declaring.headline(state, unit, unit.plan)
        go = Button(
            say("Resolve"), act(do="resolve", unit=unit.id), detail, "perspective-dice-six-faces-random", blocked, True
        )
        return ActionBar(title, True, offers=(go, *rewards))
    main: tuple[Action, ...] = ("stand",) if health.has(unit, "prone") else ("backpedal",) if state.speedy else ()
    main += ("intimidate",)
    offers = (*_attacks(state, unit, unit.attacks), *(_simple(state, unit, action) for action in main))
    improvised = [declaring.arsenal(unit, kind)[-1] for kind in ("melee", "ranged")]
    rest: tuple[Action, ...] = (
        ("other", "first_aid", "flee", "wait") if state.speedy else ("other", "first_aid", "flee")
    )
    more = (*_attacks(state, unit, improvised), *(_simple(state, unit, action) for action in rest), *rewards)
    if not unit.attacks:
        offers, more = (*more[:2], *offers), more[2:]
    blocked = why_not(rounds.end_turn_objections(state, unit))
    done = Button(say("End turn"), act(do="end_turn", unit=unit.id), why_not=blocked, primary=unit.plan is not None)
    return ActionBar(title, True, offers=offers, more=more, controls=(done,) if phase == "regular" else ())


def _blocked(state: State, unit: Unit, plan: Plan) -> Wording | None:
    reason = why_not(declaring.turn_objections(state, unit)) or why_not(declaring.action_objections(state, unit, plan))
    if reason or plan.action not in declaring.AIMED:
        return reason
    anyone = any(not why_not(declaring.target_objections(unit, plan, other)) for other in state.units.values())
    return None if anyone else say("There is nobody to do that to.")


def _attacks(state: State, unit: Unit, attacks: tuple[Attack, ...] | list[Attack]) -> Iterator[Button]:
    for attack in attacks:
        bonus = figures.attack_bonus(unit, attack, state.rules.unlisted_penalty)
        glyph = (
            "fireball" if attack.spell_level is not None else "broadsword" if attack.kind == "melee" else "bow-arrow"
        )
        yield Button(
            attack.title,
            act(open="declare", unit=unit.id, action=attack.kind, attack=attack.name or "unarmed"),
            series(ACTIONS[attack.kind], signed(bonus), attack.damage, separator=" · "),
            glyph,
            _blocked(state, unit, Plan(attack.kind, attack=attack)),
        )


def _simple(state: State, unit: Unit, action: Action) -> Button:
    glyph, detail = _SIMPLE[action]
    fields = {"unit": unit.id, "action": action}
    does = act(do="declare", **fields) if action in ("stand", "wait") else act(open="declare", **fields)
    return Button(ACTIONS[action], does, detail, glyph, _blocked(state, unit, Plan(action)))
