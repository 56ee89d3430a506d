"""A scene's records, from one stored format to the next."""

import json

from engine.core.reading import Json
from engine.core.saves import Records


def to_format_2(records: Records) -> Records:
    """Format 1 had one kind of step, and a roll named its maker without the id."""
    units = [json.loads(text) for key, text in records.items() if key.startswith("units/")]
    ids = {(unit["name"], unit["side"]): unit["id"] for unit in units}
    flow = json.loads(records["flow"])
    flow["steps"] = list(map(_step, flow["steps"]))
    rolls = [roll | {"unit": ids.get(_maker(roll), "")} for roll in json.loads(records["rolls"])]
    # With no unit to keep it secret, an enemy's rank would show.
    rolls = [roll for roll in rolls if roll["unit"] or roll["who"]["side"] != "enemy"]
    return records | {"flow": json.dumps(flow, ensure_ascii=False), "rolls": json.dumps(rolls, ensure_ascii=False)}


def _maker(roll: Json) -> tuple[str, str]:
    return roll["who"]["name"], roll["who"]["side"]


def _step(old: Json) -> Json:
    if old["optional"]:
        return {"kind": "counter", "attacker": old["attacker"], "target": old["target"]}
    strike = {name: value for name, value in old.items() if name not in ("roll", "optional")} | {"kind": "strike"}
    if old["roll"] is None:
        return strike
    return {"kind": "defence", "strike": strike, "roll": old["roll"] | {"unit": old["attacker"]}}
