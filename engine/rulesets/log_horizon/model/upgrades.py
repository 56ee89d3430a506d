"""A scene's records, from one stored format to the next."""

import json

from engine.core.reading import Json, fold
from engine.core.saves import Records

# Format 1 named each step's function, and gave all steps the same few fields.
_ACTION_PHASES = {
    "accompanying_actions": "Action skills",
    "approach": "Approach",
    "recheck_range": "Range",
    "make_checks": "Checks",
    "judge": "Verdict",
    "judge_extra": "Extra verdict",
    "rider_dice": "Rider dice",
    "before_damage_roll": "Before Damage Roll",
    "roll_damage": "Damage Roll",
    "fix_surcharges": "Surcharges",
    "each_target": "Targets",
    "secondary_effects": "Secondary effects",
    "basic_rules": "Basic rules",
    "pay_costs": "Costs",
    "conclude": "End",
}
_BLOW_PHASES = {
    "answer_check": "Dodge",
    "roll": "Roll",
    "before_damage": "Before Damage",
    "take_damage": "Damage",
    "attached_statuses": "Attached statuses",
    "after_damage": "After Damage",
    "shed_hate": "Hate",
}
_ROUND_PHASES = {
    "setup": "Setup",
    "initiative": "Initiative",
    "next_turn": "Main",
    "cleanup": "Cleanup",
    "regen": "Regen",
    "decay": "Decay",
    "sustain": "Cleanup effects",
    "end_round": "End",
}


def to_format_2(records: Records) -> Records:
    units = {key.removeprefix("units/"): json.loads(text) for key, text in records.items() if key.startswith("units/")}
    flow, actions, now = (json.loads(records[name]) for name in ("flow", "actions", "round"))
    flow["steps"] = [_step(step, units) for step in flow["steps"]]
    now["put_off"] = [unit for unit, fields in units.items() if fields["stage"] == "Standby" and fields["stood_by"]]
    changed = {"flow": flow, "actions": list(map(_action, actions)), "round": now}
    return records | {name: json.dumps(value, ensure_ascii=False) for name, value in changed.items()}


def _action(old: Json) -> Json:
    renamed = {"brisk": "one_click", "errand": "purpose"}
    return {renamed.get(name, name): value for name, value in old.items()}


def _step(old: Json, units: dict[str, Json]) -> Json:
    do, unit, word, number, effect = (old[name] for name in ("do", "unit", "word", "number", "effect"))
    asked = {"asked": old["asked"]}
    if do in _ACTION_PHASES:
        return {"kind": "action", "phase": _ACTION_PHASES[do]}
    if do in _BLOW_PHASES:
        return {"kind": "blow", "phase": _BLOW_PHASES[do], "slot": number}
    if do in _ROUND_PHASES:
        return {"kind": "round", "phase": _ROUND_PHASES[do]}
    match do:
        case "begin":
            return {"kind": "begin", "action": _action(old["action"])}
        case "close_turn":
            return {"kind": "turn end", "unit": unit}
        case "accompany":
            return {"kind": "action skill", "skill": word}
        case "carry_out":
            return {"kind": "effect", "effect": effect, "units": old["units"]}
        case "leave_square" | "stride":
            return {"kind": "stride", "unit": unit, "type": word, "path": old["path"], "cleared": do == "stride"}
        case "come_to_rest":
            return {"kind": "halt", "unit": unit, "start": old["path"][0], "effect": effect}
        case "set_off":
            return {"kind": "prop", "prop": word, "units": old["units"]}
        case "extra_check":
            return {"kind": "extra"} | asked
        case "move":
            return {"kind": "steering", "unit": unit, "effect": effect} | asked
        case "place":
            return {"kind": "placement", "effect": effect} | asked
        case "remove":
            return {"kind": "removal", "unit": unit, "effect": effect, "count": number} | asked
        case "called_check":
            return _called_check(old, units) | asked
    when = {"moment": "Happening", "happening": word[3:]} if word.startswith("on ") else {"moment": word}
    same = {name: old[name] for name in ("unit", "other", "effect", "done", "passed", "asked")}
    return {"kind": "window", "slot": number} | when | same


def _called_check(old: Json, units: dict[str, Json]) -> Json:
    terms = json.loads(old["word"])

    def modifier(unit: str) -> int:
        wanted, own = terms.get("sub_class", ""), (units[unit]["career"] or {}).get("sub_class", "")
        suited = wanted and fold(own) == fold(wanted)
        return int(terms.get("bonus", 0) + (terms.get("sub_class_bonus", 2) if suited else 0))

    return {
        "kind": "called check",
        "rollers": [(unit, modifier(unit)) for unit in old["units"]],
        "attribute": terms["attribute"],
        "name": terms.get("name", ""),
        "difficulty": None if old["other"] else terms.get("difficulty"),
        "opponent": old["other"],
        "opponent_attribute": terms.get("against_attribute") or terms["attribute"],
        "extra": "" if old["other"] else terms.get("against", ""),
    }
