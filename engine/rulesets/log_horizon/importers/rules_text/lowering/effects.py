"""What happens to a party, as the fields of effects. Who receives them, when and for how long is added later."""

import re

from engine.core.reading import Json
from engine.rulesets.log_horizon.importers.rules_text.formulas import minus
from engine.rulesets.log_horizon.importers.rules_text.lowering.conditions import bearers_view, both, of_action, written
from engine.rulesets.log_horizon.importers.rules_text.lowering.draft import Draft
from engine.rulesets.log_horizon.importers.rules_text.lowering.happenings import happening_of
from engine.rulesets.log_horizon.importers.rules_text.lowering.moves import moved
from engine.rulesets.log_horizon.importers.rules_text.lowering.numbers import changed, is_own
from engine.rulesets.log_horizon.importers.rules_text.setting import DANGLING, MISPLACED, UNCLEAR, need, supported
from engine.rulesets.log_horizon.importers.rules_text.tree import statements as says
from engine.rulesets.log_horizon.importers.rules_text.tree.clauses import Clause
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import Aim, Place, Rider, Span, leaves
from engine.rulesets.log_horizon.importers.rules_text.tree.statements import ALL
from engine.rulesets.log_horizon.model.formulas import RATED
from engine.rulesets.log_horizon.model.statuses import STAGES, STATUSES
from engine.rulesets.log_horizon.model.vocabulary import ELEMENTS, TIMINGS

_CANCELLED_ON = {"action": ("Acts",), "status": ("Gains Status",), "move": ("Starts Moving", "Leaves", "Enters")}


def effects_of(draft: Draft, clause: Clause, statement: says.Effect) -> list[Json]:
    match statement:
        case says.Damage():
            return _damage(draft, clause, statement)
        case says.Heal(amount, up_to):
            on = happening_of(clause.event)[0] if clause.event and clause.event.kind == "Gains" else ""
            if (
                "Incapacitated" in (on, draft.fields.get("on"))
                and clause.who.role == "self"
                and "watch" not in draft.fields
            ):
                # Healing does nothing for the fallen.
                own = clause.event is None or clause.event.who.role == "self"
                need(
                    not own or any("Incapacitated" in getattr(one.says, "words", ()) for one in draft.earlier), UNCLEAR
                )
            held = "Target HP" if clause.who.role == "target" and draft.setting.aims else "HP"
            supported(not up_to or clause.who.role in ("self", "target"), "healing up to an amount")
            return [{"heal": f"max(0, {amount} - {held})" if up_to else amount}]
        case says.Status():
            return [_status(draft, clause, statement)]
        case says.Mark(name, count, mount, most):
            need(not (mount and draft.setting.constant), MISPLACED)
            return [{"counted_tag": name, "by": count, "most": most} if count else {"tag": [*["Riding"] * mount, name]}]
        case says.Remove():
            return [_remove(draft, clause, statement)]
        case says.Change():
            return changed(draft, clause, statement)
        case says.Move():
            return moved(draft, clause, statement)
        case says.Immune(("All Damage",)) if any(one.says == says.Happens("redirect") for one in draft.earlier):
            need(clause.who.role == "target", UNCLEAR)
            return []
        case says.Immune(words):
            if words in (("Pre-Action",), ("Standby",)):
                return [{"rule": "no turn" if words == ("Pre-Action",) else "no standby"}]
            supported(not {*STAGES, "Hate Top", "Hate Under"} & set(words), "an immunity to that")
            return [{"immune": list(words)}]
        case says.Forbid(act):
            need(act.which != "this", MISPLACED)
            first, *others = act.groups or (TIMINGS[1:],)
            return [{"forbid": list(first), "only": of_action(act.but(groups=tuple(others)), {}, draft.setting)}]
        case says.Reshape():
            return _reshaped(draft, clause, statement)
        case says.Use():
            return [_use(draft, clause, statement)]
        case says.Summon():
            return [_summon(statement)]
        case says.Happens():
            return _happens(draft, clause, statement)
        case says.Benefit(name):
            need(name != "lend" or not draft.setting.constant, MISPLACED)
            return [_benefit(statement)]
        case says.Rolls():
            later = draft.later
            need(any(map(reads_a_roll, later)), DANGLING)
            return []


def reads_a_roll(clause: Clause) -> bool:
    tests = (leaf for test in (*clause.riders, *clause.tests) for leaf in leaves(test))
    return "Rolled" in getattr(clause.says, "amount", "") or any(
        (isinstance(test, Rider) and "D: " in test.name) or getattr(test, "left", "") == "Rolled" for test in tests
    )


def _benefit(benefit: says.Benefit) -> Json:
    words: object = benefit.words[0] if benefit.name == "treasure" else list(benefit.words)
    count = {"pouch": "slots", "spend_power": "strength"}.get(benefit.name, "count")
    return {benefit.name: words, count: benefit.count, "above" if benefit.name == "equip" else "rank": benefit.amount}


def _damage(draft: Draft, clause: Clause, damage: says.Damage) -> list[Json]:
    if damage.tags:
        supported(set(damage.tags) <= set(ELEMENTS) and not (clause.riders or clause.event), "tags on extra damage")
        draft.tags[:0] = damage.tags
    fields = {"damage": damage.amount, "type": damage.type, "weakness": damage.weakness, "pursuit": damage.pursuit}
    return [fields | {"keeps_pursuit": damage.keeps_pursuit}]


def _status(draft: Draft, clause: Clause, status: says.Status) -> Json:
    supported(status.name in (*STATUSES, *STAGES), "treating someone as Hate Top or Hate Under")
    need(bool(status.amount) == (status.name in RATED), "a status without its rating")
    against = f" ({', '.join(status.against)})" * bool(status.against)
    only = written((status.only,), bearers_view(clause.who.role), draft.setting).replace("Action:", "Damage:")
    name = status.name + against + f": {status.amount}" * bool(status.amount)
    return {"status": name, "count": status.count, "only": only, "adds": status.adds} | (
        {"until": "action"} if clause.span == Span("action") else {}
    )


def _remove(draft: Draft, clause: Clause, remove: says.Remove) -> Json:
    (first, *_), count = remove.words, "" if remove.count == ALL else remove.count
    supported(not set(STAGES) & set(remove.words), "ending Standby")
    if remove.tags and remove.count:
        return {"counted_tag": first, "by": minus(count) if count else "0", "set": not count}
    # What a character has of itself, or by a Constant skill, can only be set aside.
    if clause.span or (remove.tags and first in ("Mob", "高位保護", *draft.setting.bearer_tags)):
        supported(not count and not {"Barrier", "Pursuit"} & set(remove.words), "setting that aside")
        return {"suspend": list(remove.words), "until": "scene"}
    return {"remove": list(remove.words), "count": count}


def _reshaped(draft: Draft, clause: Clause, reshape: says.Reshape) -> list[Json]:
    aim, act = reshape.aim, reshape.act
    if aim.timing:
        need(act.which == "this" and reshape == says.Reshape(act, Aim(timing=aim.timing)), MISPLACED)
        return [{"also_at": aim.timing}]
    if reshape.move_type:
        return [{"move_type": reshape.move_type}]
    supported(aim.range != "Weapon", "a weapon's range in place of a number")
    squares = aim.range.replace("Close", "0").removesuffix(" Sq")
    changes: list[Json] = [{"retarget": aim.target, "passed": aim.passed}] * bool(aim.target)
    changes += [{"modify": "range", "by": squares, "set": True}] * bool(aim.range)
    changes += [{"damage_type": reshape.damage_type}] * bool(reshape.damage_type)
    changes += [{"action_tag": list(reshape.tags)}] * bool(reshape.tags)
    need(
        not reshape.damage_type or not is_own(draft, clause) or draft.does(says.Damage),
        DANGLING,
    )
    only = of_action(act, bearers_view(clause.who.role), draft.setting)
    return [change | {"only": only} for change in changes]


def _use(draft: Draft, clause: Clause, use: says.Use) -> Json:
    first, *others = use.act.groups or ((draft.setting.name,),)
    if first == (draft.setting.name,) and not clause.event:
        need(clause.riders or clause.tests, "an effect with no end")
        draft.fields["repeatable"] = True
    only = both(of_action(use.act.but(groups=tuple(others)), {}, draft.setting), "not Action: In Effect" * use.fresh)
    added: list[Json] = []
    for change in use.changes:
        plain = change.but(act=change.act.but(which=""))
        need(not plain.act, DANGLING)
        added += effects_of(draft, clause.but(says=plain, implied=False), plain)
    fields: Json = {"use": list(first), "only": only, "count": "" if use.count == "1" else use.count, "effects": added}
    need(not use.same_target or (clause.who.role == "self" and draft.setting.aims), UNCLEAR)
    fields |= {"same_target": use.same_target, "unconditional": use.unconditional, "free": use.free}
    return fields | {"unlimited": use.past_limit, "giver_chooses": use.giver_chooses, "giver_pays": use.giver_pays}


def _summon(summon: says.Summon) -> Json:
    kind, place, other = summon.kind, summon.place or Place(), summon.instead
    need(summon.count, DANGLING)
    need(place.centre in ("self", "target"), UNCLEAR)
    supported(not re.search(r"[\d)]D", summon.count), "a rolled number of summons")
    fields: Json = {"summon": kind.name or "/".join(kind.tags), "count": summon.count, "acted": summon.acted}
    fields |= {"nearest": place.nearest, "farthest": place.farthest, "at_target": place.centre == "target"}
    fields |= {"pick": not kind.name, "tags": list(kind.tags), "rank": kind.rank, "mob": kind.grade == "mob"}
    if summon.most:
        supported(kind.name and not other, "counting those of a description")
        fields["count"] = f"max(0, min({summon.count}, {summon.most} - Count(Scene: {kind.name})))"
    if other:
        supported(other.name or other == kind.but(grade="mob"), "stand-ins of another description")
        fields |= {"instead": other.name or "Mob", "instead_count": summon.instead_count}
    return fields | {"extra_hp": summon.extra_hp}


def is_paid_for(clause: Clause) -> bool:
    riders = (leaf for rider in (*clause.riders, *clause.tests) for leaf in leaves(rider))
    return any(isinstance(rider, Rider) and rider.name in ("Fate", "Hate", "Minor") for rider in riders)


def _happens(draft: Draft, clause: Clause, happens: says.Happens) -> list[Json]:
    setting = draft.setting
    match happens.name:
        case "redirect":
            need(setting.timing == "Before Damage" and setting.aims, MISPLACED)
            draft.require("not Target: Self", "only")
            return [{"redirect": True}]
        case "outcome":
            need(setting.reacts or (setting.attacks and happens.word != "reroll"), MISPLACED)
            need(draft.fields.get("on") not in ("Dodged", "Misses"), MISPLACED)
            if happens.word == "succeeds":
                need(re.search("Check: (Dodge|Evasion|Resistance)", draft.fields.get("requires", "")), MISPLACED)
                return [{"outcome": "dodged"}]
            if happens.word == "sure":
                need(setting.attacks and not setting.reacts, MISPLACED)
                return [{"outcome": "hit"}]
            need(setting.timing == "After Check" or happens.word != "reroll", MISPLACED)
            return [{"outcome": happens.word}]
        case "restore use":
            return [{"restore_use": [happens.word]}]
        case "negate":
            on = happening_of(clause.event)[0] if clause.event else draft.fields.get("on")
            what = happens.word.removeprefix("one ")
            need(on in _CANCELLED_ON[what], MISPLACED)
            return [{"cancel": what, "count": int(what != happens.word)}]
        case "ignore" | "rule":
            supported(happens.word != "all hate top" or setting.attacks or not setting.aims, "one more Hate Top")
            only = of_action(happens.act, bearers_view(clause.who.role), setting)
            return [{happens.name: happens.word if happens.name == "rule" else [happens.word], "only": only}]
        case "lock":
            return [{"lock": [happens.word]}]
        case "extra action":
            return [{"extra_action": happens.word}]
        case "regain use":
            if clause.event and not happens.word:
                return [{"restore_use": [setting.name]}]
            need(is_paid_for(clause) if happens.word else clause.riders or clause.tests, MISPLACED)
            return [{"regain_use": True}]
        case "set off pursuit":
            return [{"damage": "0", "type": "direct", "pursuit": happens.word}]
    return [{happens.name: happens.word}]
