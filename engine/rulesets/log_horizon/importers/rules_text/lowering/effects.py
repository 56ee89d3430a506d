"""What happens to a party, as the fields of effects. Who receives them, when and for how long is added later."""

from engine.core.reading import Json
from engine.rulesets.log_horizon.importers.rules_text.formulas import plus
from engine.rulesets.log_horizon.importers.rules_text.lowering.conditions import bearers_view, of_action, written
from engine.rulesets.log_horizon.importers.rules_text.lowering.draft import Draft
from engine.rulesets.log_horizon.importers.rules_text.lowering.numbers import changed, is_own
from engine.rulesets.log_horizon.importers.rules_text.setting import missing, need, supported
from engine.rulesets.log_horizon.importers.rules_text.tree import statements as says
from engine.rulesets.log_horizon.importers.rules_text.tree.clauses import Clause
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import Act, Rider, leaves
from engine.rulesets.log_horizon.importers.rules_text.tree.statements import ALL
from engine.rulesets.log_horizon.model.formulas import RATED
from engine.rulesets.log_horizon.model.statuses import STAGES, STATUSES
from engine.rulesets.log_horizon.model.vocabulary import ELEMENTS

_MISPLACED = "does not suit the data block"


def effects_of(draft: Draft, clause: Clause, statement: says.Effect) -> list[Json]:
    match statement:
        case says.Damage():
            return _damage(draft, clause, statement)
        case says.Heal(amount, up_to):
            held = "Target HP" if clause.who.role == "target" and draft.setting.aims else "HP"
            supported(not up_to or clause.who.role in ("self", "target"), "healing up to an amount")
            return [{"heal": f"max(0, {amount} - {held})" if up_to else amount}]
        case says.Status():
            return [_status(draft, clause, statement)]
        case says.Mark(name, count):
            supported(not count, "counted tags")
            return [{"tag": [name]}]
        case says.Remove():
            return [_remove(draft, statement)]
        case says.Change():
            return changed(draft, clause, statement)
        case says.Move():
            return [_move(draft, clause, statement)]
        case says.Immune(words):
            supported(not {*STAGES, "Hate Top", "Hate Under"} & set(words), "an immunity to that")
            return [{"immune": list(words)}]
        case says.Forbid(act):
            first, *others = act.groups
            return [{"forbid": list(first), "only": of_action(act.but(groups=tuple(others)), {}, draft.setting)}]
        case says.Reshape():
            return _reshaped(draft, clause, statement)
        case says.Use():
            return _use(draft, statement)
        case says.Summon():
            return [_summon(statement)]
        case says.Happens():
            return _happens(draft, clause, statement)


def _damage(draft: Draft, clause: Clause, damage: says.Damage) -> list[Json]:
    if damage.tags:
        supported(set(damage.tags) <= set(ELEMENTS) and not (clause.riders or clause.event), "tags on extra damage")
        draft.tags[:0] = damage.tags
    fields = {"damage": damage.amount, "type": damage.type, "weakness": damage.weakness, "pursuit": damage.pursuit}
    return [fields | {"keeps_pursuit": damage.keeps_pursuit}]


def _status(draft: Draft, clause: Clause, status: says.Status) -> Json:
    supported(status.name in (*STATUSES, *STAGES), "treating someone as Hate Top or Hate Under")
    supported(status.name != "Absent From Scene", "leaving the scene")
    need(bool(status.amount) == (status.name in RATED), "a status without its rating")
    amount = status.amount
    if status.adds:
        # The higher rating stands, so the sum takes the place of the one held.
        supported(
            status.name in ("Barrier", "Decay", "Regen") and clause.who.role in ("self", "target"),
            "ratings that add up",
        )
        amount = plus(
            amount, f"Target {status.name}" if clause.who.role == "target" and draft.setting.aims else status.name
        )
    against = f" ({', '.join(status.against)})" * bool(status.against)
    only = written((status.only,), bearers_view(clause.who.role), draft.setting).replace("Action:", "Damage:")
    return {"status": status.name + against + f": {amount}" * bool(amount), "count": status.count, "only": only}


def _remove(draft: Draft, remove: says.Remove) -> Json:
    count = "" if remove.count == ALL else remove.count
    if remove.tags:
        supported(not count, "counted tags")
        supported(not {"Mob", "高位保護", *draft.setting.bearer_tags} & set(remove.words), "losing a tag of one's own")
    supported(not set(STAGES) & set(remove.words), "ending Standby")
    return {"remove": list(remove.words), "count": count}


def _move(draft: Draft, clause: Clause, move: says.Move) -> Json:
    supported(not (move.direction or move.straight or move.diagonal or move.safe_for), "moves limited in direction")
    role = clause.who.role
    toward = {"other": "target"}.get(move.toward, move.toward)
    need(toward != role and (toward != "target" or draft.setting.aims or clause.event), "an unclear subject")
    # The engine deals damage first. A move that the text puts before it is marked so.
    later = draft.clauses[draft.clauses.index(clause) :]
    leads = (
        role == "self"
        and not clause.event
        and not any(isinstance(one.says, says.Damage) for one in draft.earlier(clause))
    )
    before = clause.order == "before the check" or (leads and any(_is_the_blow(one) for one in later))
    aimed = role == "self" and not clause.event and (before or draft.setting.timing == "Move")
    supported(
        not (move.exact and aimed and not draft.setting.of_an_enemy), "a declared move that must go its whole length"
    )
    if before:
        earlier = (one for one in draft.earlier(clause) if one.sentence == clause.sentence)
        supported(not any(isinstance(one.says, says.Status) for one in earlier), "a status ahead of the check")
    fields = {
        "move": move.amount or "Distance",
        "type": move.type,
        "forced": move.forced,
        "toward": toward,
        "before": before,
    }
    return fields | {"stay_hidden": move.stay_hidden, "must": move.exact}


def _is_the_blow(clause: Clause) -> bool:
    return isinstance(clause.says, says.Damage) and not (clause.riders or clause.event) and clause.who.role == "target"


def _reshaped(draft: Draft, clause: Clause, reshape: says.Reshape) -> list[Json]:
    aim, act = reshape.aim, reshape.act
    supported(not aim.timing, "another timing")
    if reshape.move_type:
        # All that a Safe Move has over a Normal Move is that nobody can Hinder it.
        supported(reshape.move_type == "safe", "another type for every move")
        return [{"immune": ["Hinder"]}]
    supported(aim.range != "Weapon", "a weapon's range in place of a number")
    squares = aim.range.replace("Close", "0").removesuffix(" Sq")
    changes: list[Json] = [{"retarget": aim.target}] * bool(aim.target)
    changes += [{"modify": "range", "by": squares, "set": True}] * bool(aim.range)
    changes += [{"damage_type": reshape.damage_type}] * bool(reshape.damage_type)
    changes += [{"action_tag": list(reshape.tags)}] * bool(reshape.tags)
    need(
        not reshape.damage_type or not is_own(draft, clause) or draft.does(says.Damage),
        "refers to nothing that was read",
    )
    only = of_action(act, bearers_view(clause.who.role), draft.setting)
    return [change | {"only": only} for change in changes]


def _use(draft: Draft, use: says.Use) -> list[Json]:
    supported(len(use.act.groups) == 1 and use.act == Act(use.act.groups), "a granted action of two descriptions")
    supported(not use.past_limit, "a granted action with changes")
    boosts: list[Json] = []
    for change in use.changes:
        supported(isinstance(change, says.Change) and change.stat == "damage", "a granted action with changes")
        assert isinstance(change, says.Change)
        boosts.append({"bonus_damage": change.amount, "until": "once", "only": of_action(use.act, {}, draft.setting)})
    return [*boosts, *[{"use": list(use.act.groups[0])}] * min(4, int(use.count or 1))]


def _summon(summon: says.Summon) -> Json:
    supported(summon.kind.name and (summon.instead is None or summon.instead.name), "described summons")
    supported(summon.place.centre == "self", "a summons beside the target")
    fields = {"summon": summon.kind.name, "count": summon.count, "acted": summon.acted, "nearest": summon.place.nearest}
    fields |= {"farthest": summon.place.farthest, "extra_hp": summon.extra_hp}
    return fields | ({"instead": summon.instead.name, "instead_count": summon.instead_count} if summon.instead else {})


def is_paid_for(clause: Clause) -> bool:
    riders = (leaf for rider in clause.riders for leaf in leaves(rider))
    return any(isinstance(rider, Rider) and rider.name in ("Fate", "Hate", "Minor") for rider in riders)


def _happens(draft: Draft, clause: Clause, happens: says.Happens) -> list[Json]:
    setting = draft.setting
    match happens.name:
        case "redirect":
            need(setting.timing == "Before Damage" and setting.aims, _MISPLACED)
            draft.require("not Target: Self", "only")
            return [{"redirect": True}]
        case "outcome":
            supported(setting.timing == "After Check", "an outcome that is settled before the roll")
            return [{"outcome": happens.word}]
        case "extra action":
            return [{"extra_action": happens.word}]
        case "regain use":
            need(is_paid_for(clause) if happens.word else clause.riders or clause.tests, _MISPLACED)
            return [{"regain_use": True}]
        case "set off pursuit":
            return [{"damage": "0", "type": "direct", "pursuit": happens.word}]
    raise missing({"negate": "cancelling an action", "see hidden": "seeing the Hidden"}[happens.name])
