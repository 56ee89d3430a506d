"""Compares an import with its JSON file, by keys and patterns of its own: it shares nothing with the readers."""

import json
import re
import unicodedata

# fmt: off
UNIT = {
    "hit_point": "max_hp", "max_hitpoint": "max_hp", "hate": "hate_multiplier", "fate": "fate", "effect": "fate",
    "action": "initiative", "move": "speed", "character_rank": "rank", "heal_power": "recovery",
    "physical_attack": "attack", "magic_attack": "magic",
    "physical_defense": "physical_defense", "magic_defense": "magic_defense",
    "strength": "STR", "dexterity": "DEX", "power": "POW", "intelligence": "INT",
    "str_value": "STR", "dex_value": "DEX", "pow_value": "POW", "int_value": "INT",
    "abl_hit": "accuracy", "abl_avoid": "evasion", "abl_resist": "resistance", "abl_knowledge": "knowledge",
    "abl_motion": "athletics", "abl_durability": "endurance", "abl_dismantle": "disable", "abl_operate": "operate",
    "abl_sense": "perception", "abl_negotiate": "negotiation", "abl_analyze": "analyze",
}
ITEM = {
    "physical_attack": "attack", "magic_attack": "magic", "hit": "accuracy", "action": "initiative",
    "physical_defense": "physical_defense", "magic_defense": "magic_defense",
    "price": "price", "item_rank": "rank", "slot_size": "inventory_slots",
}
FOUNDRY = {
    "patk": "attack", "matk": "magic", "pdef": "physical_defense", "mdef": "magic_defense",
    "initiative": "initiative", "accuracy": "accuracy",
}
CCFOLIA = {
    "HP": "hp", "CR": "rank", "因果力": "fate", "攻撃力": "attack", "魔力": "magic", "回復力": "recovery",
    "物防": "physical_defense", "魔防": "magic_defense", "ヘイト倍率": "hate_multiplier",
}
# fmt: on
DAMAGE = re.compile(r"\[([^\[\]]*\dD|[^\[\]]*\)D)\]点?の(?:物理|魔法|貫通)ダメージ")


def bare(value):
    return unicodedata.normalize("NFKC", str(value or "")).replace(" ", "")


def numbers(value):
    """Signed numbers and dice in any order, without the zeros."""
    return sorted(part for part in re.findall(r"-?\d+D?", bare(value)) if part.strip("-0D"))


def records_of(data):
    try:
        text = data.decode("utf-8-sig")
        lines = text.strip().split("\n")
        found = list(map(json.loads, lines)) if all(line.startswith('{"') for line in lines) else [json.loads(text)]
    except ValueError:
        return []
    if isinstance(first := found[0], dict) and len(first) == 1:
        (first,) = first.values()
    return [record for record in (first if isinstance(first, list) else found) if isinstance(record, dict)]


def is_defined(entry):
    """A checked definition may put the data block another way, and has its own test."""
    return entry.get("origin", {}).get("by") == "definition"


def skill_pairs(record, skill):
    yield "text", bare(record.get("function")).split(), bare(skill.get("text")).split()
    for theirs, ours in (("role", "check"), ("roll", "check"), ("target", "target"), ("range", "range")):
        # The text may give a line that the block leaves out or leaves to it.
        if numbers(record.get(theirs)) and skill.get(ours) != "Refer" and not is_defined(skill):
            yield ours, numbers(record[theirs]), numbers(skill.get(ours))
    # It may also add a price to the cost.
    for line in ("cost", "limit"):
        if numbers(record.get(line)):
            printed = numbers(record[line])
            yield line, printed, [number for number in numbers(skill.get(line)) if number in printed][: len(printed)]
    if "skill_max_rank" in record:
        yield "max_rank", record["skill_max_rank"], skill.get("max_rank")
    dealt = [effect["damage"] for effect in skill["effects"] if "damage" in effect]
    if dealt and (written := DAMAGE.search(bare(record.get("function")).partition("〔")[0])):
        yield "damage", numbers(written[1]), numbers(dealt[0])


def unit_pairs(record, unit, shown, skills):
    for theirs, ours in UNIT.items():
        if theirs in record:
            yield ours, numbers(record[theirs]), numbers(shown.get(ours))
    for theirs, ours in (("avoid", "evasion"), ("resist", "resistance")):
        if theirs in record:
            yield ours, numbers(f"{record[theirs]}+{record.get(f'{theirs}_dice', 2)}D"), numbers(shown[ours])
    if "identification" in record:
        yield "identification", numbers(record["identification"]), numbers(unit.get("identification"))
    known = [skills[skill] for skill in unit.get("skills", ()) if "text" in skills[skill]]
    yield "skills", len(record.get("skills", ())), len(known)
    for theirs, ours in zip(record.get("skills", ()), known, strict=False):
        yield from skill_pairs(theirs, ours)


def foundry_pairs(fields, entry):
    stats = fields.get("combatstats", {}) | fields.get("attributes", {})
    wanted = {ours: (stats[theirs] or {}).get("bonus") for theirs, ours in FOUNDRY.items() if theirs in stats}
    wanted |= {ours: fields[theirs] for theirs, ours in (("ir", "rank"), ("price", "price")) if theirs in fields}
    if "weaponrange" in fields:
        wanted["range"] = fields["weaponrange"]
    if "sr" in fields:
        wanted["max_rank"] = fields["sr"]["max"]
    if "sr" in fields and not is_defined(entry):
        wanted["range"] = fields["range"]["value"]
        if numbers(prices := f"{fields['hatecost']['value']},{fields.get('fatecost', {}).get('value')}"):
            wanted["cost"] = prices
    return ((name, numbers(value), numbers(entry.get(name))) for name, value in wanted.items())


def candidates(record, document, report):
    """For each arrival of the record's name: its figures, each as the file has it and as it arrived."""
    fields = record.get("system") or record.get("data") or {}
    name = str(record.get("name") or fields.get("name")).strip()
    for kind in ("units", "skills", "items"):
        for entry_id, entry in document.get(kind, {}).items():
            # A skill that is named for a choice arrives once for each, as "Drill: STR".
            if name not in (entry["name"], entry["name"].partition(": ")[0]):
                continue
            if kind == "units" and fields:
                labelled = (*fields.get("status", ()), *fields.get("params", ()))
                wanted = {CCFOLIA[one["label"]]: one["value"] for one in labelled if one["label"] in CCFOLIA}
                yield [(key, numbers(value), numbers(report["units"][entry_id][key])) for key, value in wanted.items()]
            elif kind == "units":
                yield list(unit_pairs(record, entry, report["units"][entry_id], document.get("skills", {})))
            elif fields:
                yield list(foundry_pairs(fields, entry))
            elif kind == "skills":
                yield list(skill_pairs(record, entry))
            else:
                keys = {theirs: ours for theirs, ours in (ITEM | {"rank": "rank"}).items() if theirs in record}
                if record.get("slot_size"):
                    kept = (one["slots"] for one in entry.get("effects", ()) if one.get("pouch", ["Any"]) != ["Any"])
                    entry = entry | {"inventory_slots": entry.get("inventory_slots", 0) + sum(kept)}
                yield [(ours, numbers(record[theirs]), numbers(entry.get(ours))) for theirs, ours in keys.items()]


def differences(pairs):
    return [f"{name} is {ours}, not {theirs}" for name, theirs, ours in pairs if theirs != ours]


def compare(data, document, report):
    """How many figures were compared, and the faults. `report` is what playing the document prints."""
    compared, faults = 0, []
    for record in records_of(data):
        if record.get("type") in ("class", "race") or not record.keys() & {"name", "kind"}:
            continue
        pairs = min(candidates(record, document, report), key=lambda pairs: len(differences(pairs)), default=None)
        compared += len(pairs or ())
        faults += [f"{record.get('name')}: {fault}" for fault in (["missing"] if pairs is None else differences(pairs))]
    return compared, faults
