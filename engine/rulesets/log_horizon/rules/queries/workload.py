"""A scene whose effects take more work than a budget allows: keeping such a character out, and showing it anyway."""

from engine.core import limits
from engine.core.copies import replace
from engine.core.flow import Flow
from engine.core.memo import per_table
from engine.core.work import Exhausted, within
from engine.rulesets.log_horizon.model.items import Item
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Lasting, Unit
from engine.rulesets.log_horizon.model.vocabulary import ATTRIBUTES, NUMBERS
from engine.rulesets.log_horizon.rules.queries.figures import vitals
from engine.rulesets.log_horizon.rules.queries.profiles import profile
from engine.rulesets.log_horizon.rules.queries.scope import Scope

_IDLE = Skill(timing="Constant")


def _work_out(state: State, unit: Unit) -> None:
    scope = Scope(state, unit)
    vitals(state, unit)
    scope.tags()
    for stat in (*NUMBERS, *ATTRIBUTES):
        scope.value(stat)


def _work_out_auras(state: State, centre: Unit) -> None:
    """The others are bare, so that a crowd's own skills are not held against it."""
    bare = {name: replace(unit, skills=(), equipment=(), lasting=()) for name, unit in state.units.items()}
    scene = replace(state, units=bare | {centre.id: centre}, props={}, actions=())
    try:
        for unit in scene.units.values():
            _work_out(scene, unit)
    except Exhausted as exhausted:
        # No other side's skill is in play here, so the players may be told which.
        exhausted.culprit = exhausted.culprit and exhausted.culprit._replace(public=True)
        raise


def weigh_newcomers(before: State, after: State) -> None:
    """Raises Exhausted if one character's figures, or its auras, would take too large a share of every view."""
    for name, unit in after.units.items():
        if before.units.get(name) is not unit:
            # Finding one profile surveys everyone, which is not this character's doing.
            radiated = profile(after, unit).radiated
            within(limits.WORK // 3, _work_out, after, unit)
            if radiated and unit.is_pc:
                within(limits.WORK // 2, _work_out_auras, after, unit)


@per_table
def _plain_skills(skills: dict[str, Skill]) -> dict[str, Skill]:
    return {name: _IDLE.but(name=one.name, text=one.text) for name, one in skills.items()}


@per_table
def _plain_items(items: dict[str, Item]) -> dict[str, Item]:
    return {name: item.but(effects=(), action=None) for name, item in items.items()}


@per_table
def without_effects(state: State, gm: bool) -> State:
    """An effect may be what hides an enemy or a prop, so the players are left with their own side alone."""
    units = {name: replace(unit, lasting=()) for name, unit in state.units.items() if gm or unit.is_pc}
    return State(
        options=state.options,
        board=state.board,
        units=units,
        skills=_plain_skills(state.skills),
        items=_plain_items(state.items),
        props={name: prop.but(effects=()) for name, prop in state.props.items() if gm},
        gm_fate=state.gm_fate,
        round=replace(state.round, active=state.round.active if state.round.active in units else None),
        flow=Flow(),
        session=state.session,
    )


def with_effects(plain: State, of: State) -> State:
    """What is left of a scene that was changed `without_effects`. Any paused action is abandoned."""
    return replace(
        plain,
        units={name: replace(unit, lasting=_kept_up(of.units[name], plain)) for name, unit in plain.units.items()},
        skills=of.skills,
        items=of.items,
        props={name: of.props[name] for name in plain.props},
    )


def _kept_up(unit: Unit, state: State) -> tuple[Lasting, ...]:
    return tuple([one for one in unit.lasting if not one.sustained or one.giver in state.units])
