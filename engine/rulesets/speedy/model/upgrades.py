"""A scene's records, from one stored format to the next."""

import json

from engine.core.reading import Json
from engine.core.saves import Records

# Format 1 gave every question a goal, a category and a number. This is what each kind keeps, and under what name.
_KEPT = {
    "support": {"goal": "goal", "category": "category", "die": "number"},
    "clue": {"goal": "goal", "category": "category", "result": "number"},
    "stacks": {"roll": "number"},
}


def to_format_2(records: Records) -> Records:
    questions, moment = (json.loads(records[name]) for name in ("questions", "moment"))
    changed = {
        "questions": list(map(_question, questions)),
        "moment": moment and moment | {"questions": list(map(_question, moment["questions"]))},
    }
    return records | {name: json.dumps(value, ensure_ascii=False) for name, value in changed.items()}


def _question(old: Json) -> Json:
    kind = old["prompt"]["kind"]
    kept = {name: old[was] for name, was in _KEPT.get(kind, {}).items()}
    return {"kind": kind, "prompt": old["prompt"], "about": old["about"]} | kept
