"""A skill that waits for its moment and opens with "When it falls, ..." says by that when it is used."""

from engine.rulesets.log_horizon.importers.rules_text.setting import Setting
from engine.rulesets.log_horizon.importers.rules_text.tree.clauses import Clause
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import USER, Event, Has
from engine.rulesets.log_horizon.importers.rules_text.tree.statements import Change, Requires, UsedOn

_FALLEN = Requires(Has("self", ("Incapacitated",)))


def state_occasion(clauses: list[Clause], setting: Setting) -> list[Clause]:
    if not clauses or setting.timing not in ("Refer", "After Damage") or setting.sustained:
        return clauses
    first, event = clauses[0], clauses[0].event
    if setting.of_an_enemy and first.says == _FALLEN:
        # "Used when it is Incapacitated": a fallen enemy has no later chance.
        return [first.but(says=UsedOn(Event("Gains", USER, words=("Incapacitated",)))), *clauses[1:]]
    if not event or event.who != USER or event.kind not in ("Gains", "Suffers", "Damaged", "Hit", "Falls To"):
        return clauses
    # With a duration it sets up a trigger instead.
    lasts = first.span or event.act.span or isinstance(first.says, Change)
    if lasts or first.riders or any(isinstance(one.says, UsedOn) for one in clauses):
        return clauses
    occasion = Clause(UsedOn(event), sentence=first.sentence, origin=-1)
    return [occasion, *(one.but(event=one.later, later=None) if one.event == event else one for one in clauses)]
