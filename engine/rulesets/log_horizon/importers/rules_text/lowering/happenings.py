"""Events, by the names that the notation has for them."""

from engine.rulesets.log_horizon.importers.rules_text.setting import missing
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import Act, Compare, Event, Has, all_of, leaves
from engine.rulesets.log_horizon.model.statuses import STAGES

FROM_THE_TARGET = Has("other", ("Target",))
DODGES = {"dodge", "evasion", "resistance"}
MOVE_WORDS = {"normal": "Normal Move", "safe": "Safe Move", "teleport": "Teleport", "forced": "Forced"}
# fmt: off
_HAPPENINGS = {
    "Scene Start": "Scene Start", "Setup": "Setup", "Cleanup": "Cleanup", "Turn Start": "Turn Start",
    "Turn End": "Turn End", "Hit": "Hit", "Suffers": "Damaged",
    "Rolled Damage": "Rolls Damage", "Defeats": "Defeats", "Acts": "Acts", "Acted": "Acted", "Hindered": "Hindered",
    "Round End": "Round End",
    "Hinders": "Hinders", "Targeted": "Targeted", "Hits": "Hits", "Misses": "Misses", "Healed": "Healed",
}
# fmt: on


def without_its_source(act: Act) -> tuple[Act, bool]:
    """And whether it said that the other party is the skill's target."""
    tests = list(leaves(act.test))
    if FROM_THE_TARGET not in tests:
        return act, False
    return act.but(test=all_of(*(test for test in tests if test != FROM_THE_TARGET))), True


def happening_of(event: Event) -> tuple[str, tuple[str, ...]]:
    """With the words of which `Event:` must have one."""
    words = event.words
    match event.kind:
        case "Gains" if words in (("Post-Action",), ("Standby",)):
            return words[0], ()
        case "Gains" if set(words) <= {"Incapacitated", "Dead"}:
            return "Incapacitated", words if len(words) == 1 and words != ("Incapacitated",) else ()
        case "Gains" if set(words) <= {"Hate Top", "Hate Under"}:
            return "Hate Changes", words
        case "Gains" if {*STAGES, "Hate Top", "Hate Under"}.isdisjoint(words):
            return "Gains Status", words
        case "Loses":
            return "Loses Status", words
        case "Sets Off" if set(words) <= {"Pursuit", "Weakness"}:
            return "Hit", words
        case "Moves" | "Moved" | "Leaves" | "Enters":
            kinds = tuple(MOVE_WORDS[word] for word in words)
            return "Starts Moving" if event.kind == "Moves" else event.kind, kinds or ("Willing",)
        case "Passed" | "Failed" if words == ("hit",):
            return "Hits" if event.kind == "Passed" else "Misses", ()
        case "Critical" if words == ("hit",):
            return "Hits", ("Critical",)
        case "Passed" if set(words) <= DODGES and words:
            return "Dodged", ()
        case "Failed" if words and set(words) <= DODGES:
            return "Hit", tuple("Failed Dodge" if word == "dodge" else word.title() for word in words)
        case "Falls To" if words == ("HP",):
            return "Damaged", ()
        case "Exhaustion Roll":
            return "Rolls Exhaustion", words
        case "Hits" | "Damaged" | "Deals Damage" | "Hate Changes" | "Purged":
            return event.kind, words
        case kind if kind in _HAPPENINGS:
            return _HAPPENINGS[kind], ()
    raise missing(f"the happening {event.kind}")


def crossing(event: Event) -> str:
    """That this is the damage by which HP fell so low."""
    if event.kind != "Falls To" or not isinstance(event.test, Compare):
        return ""
    return f"HP + Event Amount {'>' if event.test.sign == '<=' else '>='} {event.test.right}"
