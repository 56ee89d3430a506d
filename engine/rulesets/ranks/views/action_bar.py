"""The action bar, drawn from the choices, and the menu."""

from engine.core.choices import Choice
from engine.core.knowledge import Knowledge
from engine.core.memo import per_table
from engine.core.viewer import Viewer
from engine.core.words import say, series
from engine.rulesets.boardless.choices import EndFight, EndTurn, StartFight
from engine.rulesets.boardless.views import button, of_kind
from engine.rulesets.ranks.model.chart import RANKS
from engine.rulesets.ranks.model.state import State
from engine.rulesets.ranks.model.units import STATS, Unit
from engine.rulesets.ranks.rules.choices import MakeAttack, RollInitiative, RollStat, choices
from engine.ui.buttons import ActionBar, Button, act

GLYPHS = {"melee": "crossed-swords", "ranged": "bow-arrow", "magic": "fireball"}
_DIE = "perspective-dice-six-faces-random"
_CHART = Button(say("Colour chart"), act(open="chart"), glyph="open-book")
_TRAY = Button(say("Add a unit"), act(open="tray"), glyph="three-friends", tactical=True)
_END = Button(say("End the fight"), act(do="end_fight"), glyph="hourglass")


def menu(state: State, viewer: Viewer) -> tuple[Button, ...]:
    if viewer.gm:
        return (_TRAY, _CHART, _END) if state.fighting else (_TRAY, _CHART)
    if len(viewer.units) < state.characters_each:
        return _CHART, Button(say("New character"), act(open="builder"), glyph="pencil")
    return (_CHART,)


def bar(state: State, viewer: Viewer, knowledge: Knowledge) -> ActionBar:
    mine = [unit for unit in sorted(viewer.units) if unit in state.units]
    the_gms = list(choices(state, None, knowledge)) if viewer.gm else []
    if not state.fighting:
        return _before_the_battle(
            state, viewer, [*the_gms, *(one for unit in mine for one in choices(state, unit, knowledge))]
        )
    active = state.units.get(state.active or "")
    controls = [button(one, state, _END.label, primary=True) for one in of_kind(EndFight, the_gms)]
    title = say("{unit}'s turn", unit=active.label) if active else say("Nobody is left standing.")
    my_turn = active is not None and viewer.controls(active.id)
    unit = active if my_turn else state.units[mine[0]] if mine else None
    if unit is None:
        return ActionBar(title, controls=tuple(controls))
    offered = list(choices(state, unit.id, knowledge))
    if my_turn:
        title = title if viewer.gm or len(mine) > 1 else say("Your turn")
        controls += (button(one, state, say("End turn"), primary=unit.attacked) for one in of_kind(EndTurn, offered))
    offers = tuple(_attack(unit, one) for one in of_kind(MakeAttack, offered))
    return ActionBar(title, my_turn, offers=offers, more=_checks(state, offered), controls=tuple(controls))


def _before_the_battle(state: State, viewer: Viewer, offered: list[Choice[State]]) -> ActionBar:
    detail = say("Rolls for whoever is not on the list")
    offers = [
        button(one, state, say("Start the fight"), detail=detail, glyph="crossed-swords", primary=True, tactical=True)
        for one in of_kind(StartFight, offered)
    ]
    for one in of_kind(RollInitiative, offered):
        unit = state.units[one.unit or ""]
        die = f"{unit.name} · d{state.chart[unit.agility].value}"
        offers.append(button(one, state, say("Roll initiative"), detail=die, glyph=_DIE, tactical=True))
    offers += (_TRAY, _CHART) if viewer.gm else ()
    return ActionBar(say("Before the battle"), offers=tuple(offers), more=_checks(state, offered))


def _attack(unit: Unit, choice: MakeAttack) -> Button:
    attack = choice.attack
    return Button(
        attack.title,
        act(open="attack", unit=unit.id, kind=attack.kind, attack=attack.name or None),
        series(STATS[attack.rolled], RANKS[unit.rank(attack.rolled)], separator=" · "),
        GLYPHS[attack.kind],
        choice.why_not,
    )


def _checks(state: State, offered: list[Choice[State]]) -> tuple[Button, ...]:
    """Of the first unit alone. The others' are on their sheets."""
    return next((_stats(state.units[one.unit or ""]) for one in of_kind(RollStat, offered)), ())


@per_table
def _stats(unit: Unit) -> tuple[Button, ...]:
    return tuple(
        Button(say("Roll {stat}", stat=name), act(do="check", unit=unit.id, stat=stat), RANKS[unit.rank(stat)], _DIE)
        for stat, name in STATS.items()
    )
