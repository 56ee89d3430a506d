"""The sentences of the effects that answer something, wait for something or change who may act."""

from engine.core.words import Wording, say
from engine.rulesets.log_horizon.model import effects as kinds
from engine.rulesets.log_horizon.model.conditions import Condition
from engine.rulesets.log_horizon.model.wording import lines, riders

HAPPENINGS = {
    "Scene Start": say("When the scene starts"),
    "Setup": say("At Setup"),
    "Turn Start": say("When the turn starts"),
    "Turn End": say("When the turn ends"),
    "Post-Action": say("On becoming Post-Action"),
    "Cleanup": say("At Cleanup"),
    "Moved": say("After moving"),
    "Acts": say("On declaring an action"),
    "Hindered": say("On being hindered"),
    "Hit": say("On being hit"),
    "Dodged": say("On dodging"),
    "Damaged": say("On taking damage"),
    "Deals Damage": say("On dealing damage"),
    "Incapacitated": say("On being Incapacitated"),
    "Defeats": say("On defeating an opponent"),
    "Initiative": say("At each Initiative Process"),
    "Standby": say("On going on Standby"),
    "Round End": say("When the round ends"),
    "Starts Moving": say("On starting to move"),
    "Leaves": say("On leaving a square"),
    "Enters": say("On entering a square"),
    "Hinders": say("On hindering"),
    "Targeted": say("On being targeted"),
    "Acted": say("After an action"),
    "Hits": say("On hitting"),
    "Misses": say("On missing"),
    "Rolls Damage": say("After a Damage Roll"),
    "Healed": say("On being healed"),
    "Heals": say("On healing another"),
    "Gains Status": say("On gaining a status"),
    "Gives Status": say("On giving a status"),
    "Loses Status": say("On losing a status"),
    "Removes Status": say("On removing another's status"),
    "Hate Changes": say("When Hate changes"),
}
DUE = {
    "Turn End": say("At the end of this Main Process"),
    "Cleanup": say("At the next Cleanup"),
    "Round End": say("At the end of this round"),
    "Setup": say("At the next Setup"),
    "Initiative": say("At the next Initiative Process"),
    "Next Turn": say("When the user's next turn starts"),
    "Their Turn": say("When the target's next turn starts"),
}


def watched(watch: Condition, culprit: bool) -> list[Wording]:
    whom: list[Wording] = [say("Watching for {condition}", condition=riders.condition(watch))] if watch else []
    return whom + [say("Aimed at whoever caused it")] * (culprit and bool(watch))


def notes(effect: kinds.Effect) -> list[Wording]:
    found: list[Wording] = []
    if isinstance(effect, kinds.Trigger):
        found += watched(effect.watch, effect.culprit) + [lines.limit(effect.limit)] * bool(effect.limit.per)
    if isinstance(effect, kinds.Ongoing) and effect.ends_on:
        found.append(say("Ends for its bearer: {happening}", happening=HAPPENINGS[effect.ends_on]))
    if isinstance(effect, kinds.Ongoing) and effect.ends_on_giver:
        found.append(say("Ends by its giver: {happening}", happening=HAPPENINGS[effect.ends_on_giver]))
    return found


def text(effect: kinds.Effect) -> Wording | None:
    match effect:
        case kinds.Trigger(on=happening):
            return say("{happening}:", happening=HAPPENINGS[happening])
        case kinds.Later(later=moment):
            return say("{happening}:", happening=DUE[moment])
    return None
