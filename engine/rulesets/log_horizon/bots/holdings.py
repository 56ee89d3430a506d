"""What a unit's Styles, and the effects that lie on it, are worth to it."""

from collections.abc import Iterator

from engine.core.copies import replace
from engine.rulesets.log_horizon.bots.appraisal import Appraisal
from engine.rulesets.log_horizon.bots.kit import kit_of
from engine.rulesets.log_horizon.bots.situation import Situation
from engine.rulesets.log_horizon.model.conditions import ALWAYS
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.rules.queries.basic_actions import other_styles
from engine.rulesets.log_horizon.rules.queries.cures import seals
from engine.rulesets.log_horizon.rules.queries.scope import Scope


def _style_worth(situation: Situation, style: str) -> float:
    """It rests on the build alone, as far as can be, so that a unit does not change back and forth."""
    me, skill = situation.me, situation.state.skills[style]
    scope = Scope(situation.state, me, rank=me.skill_rank(style))
    at = Appraisal(situation, skill, scope, me, anew=False)
    effects = [one.but(when=ALWAYS) if one.when.mentions("Bonus") else one for one in skill.effects]
    return at.total(effects, me) + kit_of(situation.state, replace(me, style=style)).power


def better_styles(situation: Situation) -> Iterator[tuple[float, str]]:
    """Each with what it gains over the active one."""
    state, me = situation.state, situation.me
    active = Scope(state, me).style()
    own = (_style_worth(situation, name) for name, _ in me.skills if state.skills[name].name == active)
    now = next(own, situation.kit.power)
    for style in other_styles(state, me):
        if (gain := _style_worth(situation, style) - now) > 0.1 * situation.kit.power:
            yield gain, style


def burdens(situation: Situation) -> dict[str, float]:
    """By its source, what it would gain by being rid of each seal or effect that Fate can lift."""
    me, found = situation.me, dict[str, float]()
    for one in me.lasting:
        if one.group == "bad status" or (one.group == "seal" and one.source in seals(me)):
            at = Appraisal(situation, Skill(name=one.source), Scope(situation.state, me, rank=one.rank), me, anew=False)
            found[one.source] = found.get(one.source, 0) - at.one(one.effect, me)
    return found
