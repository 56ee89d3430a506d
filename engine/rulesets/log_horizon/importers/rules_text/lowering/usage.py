"""Statements about the skill as a whole, as its fields."""

import re
from dataclasses import replace

from engine.rulesets.log_horizon.importers.rules_text.lowering.conditions import (
    both,
    checks_of,
    conditions_of,
    denied,
    near,
    of_action,
    times,
    users_view,
    whom,
    written,
)
from engine.rulesets.log_horizon.importers.rules_text.lowering.draft import Draft
from engine.rulesets.log_horizon.importers.rules_text.lowering.happenings import (
    DODGES,
    crossing,
    happening_of,
    without_its_source,
)
from engine.rulesets.log_horizon.importers.rules_text.setting import (
    DANGLING,
    MISPLACED,
    UNCLEAR,
    missing,
    need,
    supported,
)
from engine.rulesets.log_horizon.importers.rules_text.tree import statements as says
from engine.rulesets.log_horizon.importers.rules_text.tree.clauses import Clause
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import Event, Party, Rider, roles_in
from engine.rulesets.log_horizon.model.vocabulary import TURN_TIMINGS

_WINDOWS = {"Checks": "Before Check", "Suffers": "Before Damage", "Rolls Damage": "Damage Roll"}
_WINDOWS |= dict.fromkeys(("Checked", "Failed", "Fumbled", "Critical"), "After Check")
# What someone does of itself, so that it is the one to answer.
_DEEDS = ("Acts", "Acted", "Starts Moving", "Leaves", "Enters", "Moved")
# A text that meant the other party of these would name it.
_OWN_AFFAIRS = ("Misses", "Healed", "Hate Changes", "Gains Status", "Loses Status", "Turn Start", "Turn End")
_NEAR_A_WINDOW = {("After Check", "Dodged"), ("After Check", "Misses")}
_NEAR_A_WINDOW |= {("After Damage", one) for one in ("Incapacitated", "Defeats", "Gains Status", "Loses Status")}
ANYONE = "Target: Self, Ally, Opponent"


def lower_usage(draft: Draft, clause: Clause, statement: says.Usage) -> None:
    if isinstance(statement, says.Reminder):
        need(_is_kept(draft, clause, statement), "a rule that the engine does not keep here")
        return
    supported(not (clause.riders or clause.tests or clause.event or clause.span), "a data block that a rider changes")
    match statement:
        case says.Line(name, value):
            _line(draft, name, value)
        case says.Price(kind, amount, words):
            stated, price = draft.fields.get("cost", ""), f"{kind} {amount}" + f" ({', '.join(words)})" * bool(words)
            need(kind not in stated or price in stated, MISPLACED)
            draft.fields["cost"] = (
                price if stated in ("", "Refer") else stated if price in stated else f"{stated}, {price}"
            )
        case says.Requires():
            _requires(draft, statement)
        case says.Targets(party, barred):
            _targets(draft, clause, party, barred)
        case says.UsedOn(event):
            _used_on(draft, clause, event)


def _is_kept(draft: Draft, clause: Clause, reminder: says.Reminder) -> bool:
    setting, earlier = draft.setting, [one.says for one in draft.earlier]
    stats = {one.stat for one in earlier if isinstance(one, says.Change)}
    match reminder.rule:
        case "once an attack":
            # By the rule against using one action twice in a process.
            return setting.reacts or setting.timing == "Refer"
        case "no drops":
            return any(isinstance(one.says, says.Summon) for one in draft.clauses)
        case "gimmick attacks":
            return "Gimmick" in setting.bearer_tags
        case "user chooses":
            return any(one.sentence == clause.sentence and isinstance(one.says, says.Effect) for one in draft.clauses)
        case "not below zero":
            return "hate_cost" in stats or any(
                isinstance(one, says.Use | says.Price) or _is_flat(one) for one in earlier
            )
        case "past max rank":
            return "skill_rank" in stats
        case "willing targets":
            return setting.block.get("check", "None") == "None"
        case "covered takes none":
            return says.Happens("redirect") in earlier
        case "tags add up":
            return any(isinstance(one, says.Mark) and one.count for one in earlier)
        case "none at zero":
            return "rating" in stats
        case "target chooses":
            return bool(earlier) and isinstance(earlier[-1], says.Benefit) and earlier[-1].name == "lose_item"
        case "forced moves go on":
            return any(isinstance(one, says.Forbid) and "Normal Move" in str(one.act) for one in earlier)
        case "stacks":
            last = [one for one in draft.earlier if one.sentence == draft.earlier[-1].sentence]
            return bool(last) and all(isinstance(one.says, says.Change) and not one.span.counts_as for one in last)
        case "powers add up":
            return any(isinstance(one, says.Benefit) and one.count for one in earlier)
        case "bag slots":
            # A bag's record has the number too.
            return "Bag" in setting.tags
    return False


def _is_flat(statement: says.Statement) -> bool:
    """Below zero, such damage or healing does nothing."""
    return isinstance(statement, says.Heal) or (isinstance(statement, says.Damage) and statement.type == "direct")


def _line(draft: Draft, name: str, value: str | int | bool | tuple[str, ...]) -> None:
    if name == "tag":
        need(value != "Chosen" or "choose" in draft.fields, DANGLING)
        draft.tags.append(str(value))
    elif name == "target":
        need(draft.setting.target == "Refer", MISPLACED)
        draft.fields[name] = value
    elif name == "disable_difficulty":
        need("Gimmick" in draft.setting.bearer_tags, MISPLACED)
        draft.bearer[name] = int(str(value))
    else:
        need(draft.fields.get(name, "") in ("", "Refer", value), MISPLACED)
        need(name not in ("choose", "limit") or not draft.setting.constant, MISPLACED)
        draft.fields[name] = list(map(str, value)) if isinstance(value, tuple) else value


def _requires(draft: Draft, statement: says.Requires) -> None:
    setting = draft.setting
    condition = written((statement.test,), users_view(setting), setting)
    if statement.compels:
        need(not setting.constant and setting.timing not in TURN_TIMINGS and "Target" not in condition, MISPLACED)
        draft.require(condition, "compulsory")
        return
    if statement.to_work and not setting.constant:
        need(not setting.sustained, MISPLACED)
        draft.gate.append(statement.test)
        return
    need(statement.test != Rider("Minor") or setting.timing in ("Move", "Major"), MISPLACED)
    about_target = re.search(r"Target\b|Distance", condition) is not None
    need(not (about_target and setting.constant), MISPLACED)
    draft.require(condition, "only" if about_target and setting.aims else "requires")


def aim_at_the_other(draft: Draft, clause: Clause) -> None:
    need(draft.setting.target == "Single" and (draft.setting.reacts or draft.setting.timing == "Refer"), MISPLACED)
    draft.retaliates = clause


def _targets(draft: Draft, clause: Clause, party: Party, barred: bool) -> None:
    setting = draft.setting
    need(setting.aims, MISPLACED)
    if party.but(by=None) == Party("other") and not barred:
        aim_at_the_other(draft, clause)
    elif party.met and party.aim:
        passed = party.met == "on the way"
        shape = party.aim.target.replace("Area", "Wide 20") if passed else party.aim.target
        draft.fields |= {"target": shape, "range": "20 Sq" if shape == "Single" and passed else "Close"}
        draft.require(both("Target: Passed" * passed, "not Target: Self"), "only")
    elif setting.constant:
        need(not barred or party.role == "self", MISPLACED)
        draft.reaches.append(Party(besides="self") if barred else party)
    else:
        counted = party.count in ("", "1" if setting.target == "Single" else setting.target.removesuffix(" targets"))
        supported(counted and not (party.aim or party.met), "targets that are described")
        condition = both(whom(party, setting), near(party))
        need(condition, MISPLACED)
        draft.require(denied(condition) if barred else condition, "only")


def _used_on(draft: Draft, clause: Clause, event: Event) -> None:
    setting = draft.setting
    act, from_the_target = without_its_source(event.act)
    if from_the_target:
        aim_at_the_other(draft, clause)
    window = "" if (event.kind, event.words) == ("Failed", ("hit",)) else _WINDOWS.get(event.kind)
    if setting.timing == "Refer" and window and not event.late:
        draft.fields["timing"] = window
        draft.setting = setting = replace(setting, block={**setting.block, "timing": window})
    if event.kind == "Any Time":
        need(setting.timing == "Refer", MISPLACED)
    elif event.kind == setting.timing and event.kind in ("Setup", "Cleanup"):
        draft.require(written((event.test,), users_view(setting), setting))
    elif not event.late and (condition := _in_its_window(draft, event)) is not None:
        need(event.who.role == ("target" if setting.aims else "self"), MISPLACED)
        supported("Event Amount" not in str(event.test), "the damage taken, in its window")
        need(act.by in ("", event.who.role) and not act.span, UNCLEAR)
        subject = "Damage" if "Damage" in setting.timing else "Action"
        # Where it is used on another, the Target is that one and not the other party.
        supported(
            not (setting.aims and (act.test or {"Close", "Distant"} & {w for g in act.groups for w in g})),
            "a third party",
        )
        draft.require(
            both(condition, of_action(act, {}, setting, subject), written((event.test,), users_view(setting), setting))
        )
        draft.require(whom(event.who, setting) if setting.aims else "", "only")
    else:
        _on_a_happening(draft, clause, event)


def _in_its_window(draft: Draft, event: Event) -> str | None:
    """The further condition, if the skill's timing is a window that opens at this event."""
    match draft.setting.timing, event.kind:
        case ("Before Check", "Checks") | ("After Check", "Checked"):
            return checks_of(event)
        case "After Check", "Failed" if set(event.words) <= DODGES and event.words:
            # A Hit Check has not failed until the dodge is rolled.
            return both(checks_of(event), "Check: Failed")
        case ("Damage Roll", "Rolls Damage") | ("Action", "Acts") | ("Before Damage", "Suffers"):
            return ""
        case "After Check", "Fumbled" | "Critical":
            return both(checks_of(event), f"Check: {'Fumble' if event.kind == 'Fumbled' else 'Critical'}")
        case "Before Damage", "Hit" | "Damaged":
            return ""
        case "After Damage", "Damaged" if event.who.role == "target":
            return "Damage Dealt > 0"
    return None


def _on_a_happening(draft: Draft, clause: Clause, event: Event) -> None:
    setting, who = draft.setting, event.who
    happening, _ = happening_of(event)
    single = setting.target == "Single"
    # These are printed with the window that is nearest to them.
    if (setting.timing, happening) in _NEAR_A_WINDOW:
        draft.fields["timing"] = "Refer"
    elif (setting.timing, event.kind) == ("Initiative", "Falls To"):
        draft.require(written((event.test,), users_view(setting), setting))
        return
    else:
        after_damage = setting.timing == "After Damage" and happening in ("Hit", "Damaged", "Deals Damage")
        need(setting.timing == "Refer" or after_damage, MISPLACED)
    need("on" not in draft.fields, MISPLACED)
    need(event.kind != "Falls To" or (not single and who.role == "self"), MISPLACED)
    # A skill with one use may as well be offered whenever HP is so low.
    once = draft.fields.get("limit") in ("1/scene", "1/scenario")
    draft.require("" if once else crossing(event))
    if event.late and event.kind == "Falls To":
        supported(once, "an answer at the end of the Main Process")
        draft.fields |= {"on": "Turn End", "watch": ANYONE}
        draft.require(written((event.test,), users_view(setting), setting))
        return
    if event.late:
        _at_the_turns_end(draft, event, happening)
        return
    draft.fields["on"] = happening
    if who.role == "self":
        draft.require(conditions_of(event, users_view(setting), setting))
        if single and happening in ("Hindered", "Hinders"):
            aim_at_the_other(draft, clause)
        return
    act = without_its_source(event.act)[0] if who.role == "anyone" else event.act
    supported(who.role in ("target", "anyone") and "other" not in roles_in(act.test), "a third party")
    need(single or who.role == "anyone" or not setting.aims, MISPLACED)
    if who.role == "target" and not setting.aims:
        draft.require(conditions_of(event, users_view(setting), setting))
        return
    draft.fields["watch"] = both(whom(who, setting), near(who)) or ANYONE
    if who.role == "anyone" and happening in _OWN_AFFAIRS:
        need(all(one.who.role != "other" for one in draft.later), UNCLEAR)
    revives = any(isinstance(one.says, says.Remove) and "Incapacitated" in one.says.words for one in draft.later)
    if who.role == "anyone" and single and happening not in (*_DEEDS, *_OWN_AFFAIRS, *["Incapacitated"] * revives):
        need(happening in ("Hit", "Damaged"), UNCLEAR)
        draft.fields["culprit"] = True
    draft.require(conditions_of(event, {"self": "Self", who.role: "Target"}, setting))


def _at_the_turns_end(draft: Draft, event: Event, happening: str) -> None:
    """The Target is then whoever's Main Process it was."""
    setting = draft.setting
    counted = times("Turn", event)
    if event.who.role == "self":
        supported(setting.target != "Single" and not event.test, "a third party")
        draft.fields |= {"on": "Turn End", "watch": ANYONE}
        draft.require(f"{counted} > 0")
    elif event.who.role == "target" and happening in (*_DEEDS, "Hits", "Misses", "Deals Damage"):
        draft.fields |= {"on": "Turn End", "watch": both(whom(event.who, setting), f"Target {counted} > 0")}
    else:
        raise missing("a third party")
