"""The action bar and the menu."""

from collections.abc import Callable

from engine.core.memo import per_table
from engine.core.viewer import Viewer
from engine.core.words import Wording, say, series
from engine.rulesets.boardless.roster import why_not
from engine.rulesets.ranks import attacks, turns
from engine.rulesets.ranks.chart import RANKS
from engine.rulesets.ranks.model.state import KINDS, STATS, Attack, State, Unit
from engine.ui.buttons import ActionBar, Button, act

GLYPHS = {"melee": "crossed-swords", "ranged": "bow-arrow", "magic": "fireball"}
_DIE = "perspective-dice-six-faces-random"
_CHART = Button(say("Colour chart"), act(open="chart"), glyph="open-book")
_TRAY = Button(say("Add a unit"), act(open="tray"), glyph="three-friends")
_END = Button(say("End the fight"), act(do="end_fight"), glyph="hourglass")


def menu(state: State, viewer: Viewer) -> tuple[Button, ...]:
    if viewer.gm:
        return (_TRAY, _CHART, _END) if state.fighting else (_TRAY, _CHART)
    if len(viewer.units) < state.characters_each:
        return _CHART, Button(say("New character"), act(open="builder"), glyph="pencil")
    return (_CHART,)


def bar(state: State, viewer: Viewer) -> ActionBar:
    mine = [state.units[unit] for unit in sorted(viewer.units) if unit in state.units]
    if not state.fighting:
        return _before_the_battle(state, viewer, mine)
    active = state.units.get(state.active or "")
    end = (Button(_END.label, _END.act, primary=True),) if viewer.gm and state.decided else ()
    if active and viewer.controls(active.id):
        blocked = why_not(turns.pause_objections(state))
        done = Button(say("End turn"), act(do="end_turn", unit=active.id), why_not=blocked, primary=active.attacked)
        title = say("{unit}'s turn", unit=active.label) if viewer.gm or len(mine) > 1 else say("Your turn")
        return ActionBar(title, True, offers=_attacks(state, active), more=_checks(active), controls=(*end, done))
    title = say("{unit}'s turn", unit=active.label) if active else say("Nobody is left standing.")
    if not mine:
        return ActionBar(title, controls=end)
    return ActionBar(title, offers=_out_of_turn(mine[0]), more=_checks(mine[0]), controls=end)


def _before_the_battle(state: State, viewer: Viewer, mine: list[Unit]) -> ActionBar:
    offers = [
        Button(
            say("Roll initiative"),
            act(do="initiative", unit=unit.id),
            f"{unit.name} · d{state.chart[unit.agility].value}",
            _DIE,
            why_not(turns.initiative_objections(unit)),
        )
        for unit in mine
    ]
    if viewer.gm:
        blocked = why_not([*turns.start_objections(state), *turns.pause_objections(state)])
        detail = say("Rolls for whoever is not on the list")
        offers.insert(0, Button(say("Start the fight"), act(do="start"), detail, "crossed-swords", blocked, True))
        offers += _TRAY, _CHART
    return ActionBar(say("Before the battle"), offers=tuple(offers), more=_checks(mine[0]) if mine else ())


def _buttons(unit: Unit, blocked: Callable[[Attack], Wording | None]) -> tuple[Button, ...]:
    return tuple(
        Button(
            attack.title,
            act(open="attack", unit=unit.id, kind=attack.kind, attack=attack.name or None),
            series(STATS[attack.rolled], RANKS[unit.rank(attack.rolled)], separator=" · "),
            GLYPHS[attack.kind],
            blocked(attack),
        )
        for attack in (*unit.attacks, *map(Attack, KINDS))
    )


def _attacks(state: State, unit: Unit) -> tuple[Button, ...]:
    def blocked(attack: Attack) -> Wording | None:
        return why_not(attacks.attacker_objections(state, unit, attack)) or _nobody_in_reach(state, unit, attack)

    return _buttons(unit, blocked)


@per_table
def _out_of_turn(unit: Unit) -> tuple[Button, ...]:
    return _buttons(unit, lambda _: say("It is not {unit}'s turn.", unit=unit.label))


def _nobody_in_reach(state: State, unit: Unit, attack: Attack) -> Wording | None:
    for target in state.units.values():
        if why_not(attacks.target_objections(state, unit, attack, target)) is None:
            return None
    return say("Nobody is in reach.")


@per_table
def _checks(unit: Unit) -> tuple[Button, ...]:
    return tuple(
        Button(say("Roll {stat}", stat=name), act(do="check", unit=unit.id, stat=stat), RANKS[unit.rank(stat)], _DIE)
        for stat, name in STATS.items()
    )
