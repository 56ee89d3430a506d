"""Events, as the notation's happenings and their conditions."""

from engine.rulesets.log_horizon.importers.rules_text.lowering.conditions import View, both, of_action, written
from engine.rulesets.log_horizon.importers.rules_text.setting import Setting, missing, supported
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import Act, Event, Has, all_of, leaves

FROM_THE_TARGET = Has("other", ("Target",))
DODGES = {"dodge", "evasion", "resistance"}
MOVE_WORDS = {"normal": "Normal Move", "safe": "Safe Move", "teleport": "Teleport"}
# fmt: off
_HAPPENINGS = {
    "Scene Start": "Scene Start", "Setup": "Setup", "Cleanup": "Cleanup", "Turn Start": "Turn Start",
    "Turn End": "Turn End", "Hit": "Hit", "Suffers": "Damaged", "Damaged": "Damaged", "Deals Damage": "Deals Damage",
    "Rolled Damage": "Rolls Damage", "Defeats": "Defeats", "Acts": "Acts", "Acted": "Acted", "Hindered": "Hindered",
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
        case "Gains":
            return "Gains Status", words
        case "Loses":
            return "Loses Status", words
        case "Sets Off" if set(words) <= {"Pursuit", "Weakness"}:
            return "Hit", words
        case "Moves" | "Moved":
            kinds = tuple(MOVE_WORDS[word] for word in words)
            return "Starts Moving" if event.kind == "Moves" else "Moved", kinds or ("Willing",)
        case "Passed" if set(words) <= DODGES and words:
            return "Dodged", ()
        case "Failed" if words == ("dodge",):
            return "Hit", ("Failed Dodge",)
        case "Falls To" if words == ("HP",):
            return "Damaged", ()
        case kind if kind in _HAPPENINGS:
            return _HAPPENINGS[kind], ()
    raise missing(f"the happening {event.kind}")


def conditions_of(event: Event, view: View, setting: Setting) -> str:
    happening, words = happening_of(event)
    supported(happening != "Dodged" or event.words == ("dodge",), "telling one dodge from another afterwards")
    subject = "Damage" if happening in ("Damaged", "Hit") else "Action"
    act = of_action(without_its_source(event.act)[0], view, setting, subject)
    return both(f"Event: {', '.join(words)}" * bool(words), act, written((event.test,), view, setting))


def checks_of(event: Event) -> str:
    return f"Check: {', '.join(word.title() for word in event.words)}" * bool(event.words)
