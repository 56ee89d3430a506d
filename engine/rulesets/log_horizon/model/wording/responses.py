"""The sentences of the effects that answer something, wait for something or change who may act."""

from engine.core.words import Wording, say, term
from engine.rulesets.log_horizon.model import effects as kinds
from engine.rulesets.log_horizon.model.conditions import Condition
from engine.rulesets.log_horizon.model.formulas import ONE, ZERO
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
    "Rolls Exhaustion": say("After an Exhaustion Roll"),
    "Seeks Treasure": say("Before a Treasure Roll"),
    "Rolls Treasure": say("After a Treasure Roll"),
    "Rolls Damage": say("After a Damage Roll"),
    "Pursued": say("When a Pursuit on it is set off"),
    "Pursues": say("On setting off a Pursuit"),
    "Healed": say("On being healed"),
    "Heals": say("On healing another"),
    "Gains Status": say("On gaining a status"),
    "Gives Status": say("On giving a status"),
    "Loses Status": say("On losing a status"),
    "Removes Status": say("On removing another's status"),
    "Purged": say("Under an effect that removes statuses"),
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
    "Scene End": say("At the end of the scene"),
}
CANCELLED = {
    "action": say("The action has no effect."),
    "declaration": say("The action must be declared again."),
    "move": say("The move is stopped."),
    "damage": say("The damage is stopped."),
    "status": say("The change of status is undone."),
}
GROUPS = {"bad status": say("As a Bad Status"), "combat status": say("As a Combat Status"), "seal": say("As a Seal")}
RULES = {
    "acts first": say("Acts before everyone else."),
    "stands by": say("Must go on Standby."),
    "no standby": say("Cannot go on Standby."),
    "no turn": say("Starts each round Post-Action."),
    "unanswered": say("Nobody else can react before or after its damage."),
    "all hate top": say("Treats every target as Hate Top."),
    "giver hate top": say("Treats the giver as Hate Top, and all others as Hate Under."),
    "giver covers": say("The giver can Cover it from 1 Sq away, even Post-Action, and does not become so."),
    "sure extra": say("Its Extra checks always succeed."),
    "gives no bad status": say("Its actions give no Bad Status."),
    "hit suffices": say("What needs damage needs only a hit."),
}
CHOOSERS = {"user": say("The user"), "target": say("The target"), "gm": say("The GM")}
GRANTS = {
    "unlimited": say("Outside its limit"),
    "unconditional": say("Whatever it requires"),
    "free": say("At no cost"),
    "giver_pays": say("The user takes on its Hate"),
    "giver_chooses": say("The user picks and aims it"),
    "same_target": say("On the same target"),
}


def _watched(watch: Condition, culprit: bool) -> list[Wording]:
    whom: list[Wording] = [say("Watching for {condition}", condition=riders.condition(watch))] if watch else []
    return whom + [say("Aimed at whoever caused it")] * (culprit and bool(watch))


def notes(effect: kinds.Effect) -> list[Wording]:
    found: list[Wording] = []
    if isinstance(effect, kinds.Trigger):
        found += _watched(effect.watch, effect.culprit) + [lines.limit(effect.limit)] * bool(effect.limit.per)
    if isinstance(effect, kinds.Ongoing) and effect.release:
        found.append(say("Lifted for {count} Fate", count=effect.release))
    if isinstance(effect, kinds.UseAction):
        found += [note for field, note in GRANTS.items() if getattr(effect, field)]
        found += [say("Not [{words}]", words=lines.words(effect.excluding))] * bool(effect.excluding)
    if isinstance(effect, kinds.Cancel) and effect.count != ONE:
        found.append(say("Up to {count}", count=lines.formula(effect.count)))
    if isinstance(effect, kinds.Choose):
        found += [say("May decline")] * effect.may + [say("One choice for all")] * effect.together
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
        case kinds.UseAction(use=words, count=count) if count != ONE:
            return say("May at once use {count} of [{words}].", words=lines.words(words), count=lines.formula(count))
        case kinds.UseAction(use=words):
            return say("May at once use [{words}].", words=lines.words(words))
        case kinds.AlsoAt(also_at=timing):
            return say("Can also be used at {timing}.", timing=term(timing))
        case kinds.Cancel(cancel="move" | "damage" | "status" as what, by=by) if by != ZERO:
            return {
                "move": say("The move is {amount} Sq shorter.", amount=lines.formula(by)),
                "damage": say("The Damage Roll is lower by {amount}.", amount=lines.formula(by)),
                "status": say("The rating is lower by {amount}.", amount=lines.formula(by)),
            }[what]
        case kinds.Cancel(cancel=what):
            return CANCELLED[what]
        case kinds.Rule(rule=rule):
            return RULES[rule]
        case kinds.Lock(lock=words, from_fate=True):
            return say("Fate cannot remove [{words}].", words=lines.words(words))
        case kinds.Lock(lock=words, from_bearer=True):
            return say("Only others can remove [{words}].", words=lines.words(words))
        case kinds.Lock(lock=words):
            return say("[{words}] cannot be removed or lowered.", words=lines.words(words))
        case kinds.Suspend(suspend=words):
            return say("Counts as not having [{words}].", words=lines.words(words))
        case kinds.ActAgain(initiative=amount) if amount != ZERO:
            return say("Returns to Pre-Action, with Initiative {amount} for the round.", amount=lines.formula(amount))
        case kinds.CheckWith(check_with=attribute):
            return say("The check is made with {attribute}.", attribute=lines.stat(attribute))
        case kinds.Deflect():
            return say("The attack is turned on this target too.")
        case kinds.Redirect(sole=True):
            return say("The user becomes the attack's only target.")
        case kinds.Outcome(outcome="reroll", ones=True):
            return say("The dice that show 1 are rolled again.")
        case kinds.Outcome(outcome="reroll", dice=dice) if dice:
            return say("The lowest {count} of the dice are rolled again.", count=dice)
        case kinds.Choose(ask=who, count=count):
            return say("{who} chooses {count}:", who=CHOOSERS[who], count=lines.formula(count))
        case kinds.Avoid(avoid=cost):
            return say("Unless the target pays {cost}:", cost=lines.cost(cost))
        case kinds.RollEach(roll_each=dice):
            return say("Each rolls {dice}:", dice=lines.formula(dice))
        case kinds.Repeat(repeat=count):
            return say("{count} times:", count=lines.formula(count))
    return None
