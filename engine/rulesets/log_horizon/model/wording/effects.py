"""Each effect as a plain sentence, so that a block says just what the table will do."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import singledispatch

from engine.core.words import Wording, say, series, term
from engine.core.work import spend
from engine.rulesets.log_horizon.model import effects as kinds
from engine.rulesets.log_horizon.model.formulas import ONE, ZERO
from engine.rulesets.log_horizon.model.wording import amendments, expeditions, ground, lines, responses, riders

DAMAGE_TYPES = {
    "physical": say("physical damage"),
    "magic": say("magic damage"),
    "penetrating": say("penetrating damage"),
    "direct": say("direct damage"),
}
MOVE_TYPES = {"normal": say("Normal Move"), "safe": say("Safe Move"), "teleport": say("Teleport")}
RECIPIENTS = {
    "target": say("The target"),
    "self": say("The user"),
    "party": say("The user and allies"),
    "allies": say("Allies"),
    "opponents": say("Opponents"),
    "attacker": say("The attacker"),
}
DURATIONS = {
    "once": say("Until it is first used"),
    "action": say("For this action"),
    "turn": say("For this Main Process"),
    "next turn": say("Until the user's next turn"),
    "their turn": say("Until the end of the bearer's turn"),
    "round": say("For the round"),
    "next round": say("Until the end of the next round"),
    "scene": say("For the scene"),
    "scenario": say("For the scenario"),
    "bad status": say("As a Bad Status"),
    "combat status": say("As a Combat Status"),
}
PURSUITS = {
    "one": say("Sets off one Pursuit"),
    "all": say("Sets off every Pursuit"),
    "none": say("Sets off no Pursuit"),
}
OUTCOMES = {
    "reroll": say("The check is rolled again."),
    "critical": say("The check becomes a Critical."),
    "fumble": say("The check becomes a Fumble."),
    "best of two": say("The check is rolled twice, and the better counts."),
    "hit": say("The dodge counts as failed."),
    "dodged": say("The attack counts as dodged."),
    "exchange": say("The user and the target exchange the dice of their opposed check."),
}


@dataclass(frozen=True, slots=True)
class Sentence:
    """`rider` goes before it in bold. `notes` say who, how long and when, and `inner` is what it sets off."""

    rider: Wording
    text: Wording
    notes: tuple[Wording, ...] = ()
    inner: tuple["Sentence", ...] = ()
    manual: bool = False


@singledispatch
def worded(effect: kinds.Effect) -> Wording:
    spend(100)
    if told := amendments.text(effect) or expeditions.text(effect):
        return told
    return responses.text(effect) or (_ongoing(effect) if isinstance(effect, kinds.Ongoing) else _immediate(effect))


def sentence(effect: kinds.Effect) -> Sentence:
    inner, text = getattr(effect, "effects", ()), worded(effect)
    manual = isinstance(effect, kinds.Manual)
    return Sentence(riders.condition(effect.when), text, _notes(effect), tuple(map(sentence, inner)), manual)


def in_a_line(effects: Iterable[kinds.Effect]) -> Wording:
    """With those that they hold, where there is no room to indent."""
    told = ((worded(one), in_a_line(inner) if (inner := getattr(one, "effects", ())) else None) for one in effects)
    return series(*(part for parts in told for part in parts), separator=" ")


def _notes(effect: kinds.Effect) -> tuple[Wording, ...]:
    notes: list[Wording] = [say("Affects: {who}", who=RECIPIENTS[effect.to])] if effect.to else []
    if isinstance(effect, kinds.Ongoing):
        if effect.aura is not None:
            notes.append(say("Aura of {squares} Sq", squares=effect.aura))
        if effect.until:
            notes.append(DURATIONS[effect.until])
        if effect.counts_as:
            notes.append(responses.GROUPS[effect.counts_as])
        if effect.during:
            notes.append(say("As long as {condition}", condition=riders.condition(effect.during)))
    if isinstance(effect, kinds.ExtraAction | kinds.Manual) and effect.until:
        notes.append(DURATIONS[effect.until])
    if isinstance(effect, kinds.Damage) and effect.pursuit:
        notes.append(PURSUITS[effect.pursuit])
    if isinstance(effect, kinds.Damage) and effect.keeps_pursuit:
        notes.append(say("Does not use Pursuit up"))
    if isinstance(effect, kinds.Damage) and effect.as_weapon:
        notes.append(say("[{words}] counts as for a weapon attack", words=lines.words(effect.as_weapon)))
    if isinstance(effect, kinds.Refit) and effect.least_rank is not None:
        notes.append(say("Of Item Rank {rank} or more", rank=lines.formula(effect.least_rank)))
    if isinstance(effect, kinds.CountedTag) and effect.most is not None:
        notes.append(say("Up to {most} in all", most=lines.formula(effect.most)))
    if isinstance(effect, kinds.GiveStatus) and effect.adds:
        notes.append(say("Adds to the rating that is there"))
    if isinstance(effect, kinds.Remove) and effect.just_given:
        notes.append(say("Only what this attack gave"))
    if isinstance(effect, kinds.Modify) and effect.optional:
        notes.append(say("The user may forgo it"))
    if isinstance(effect, kinds.Ongoing | kinds.Secondary | kinds.UseAction) and effect.only:
        notes.append(say("Only if {condition}", condition=riders.condition(effect.only)))
    if isinstance(effect, kinds.Damage) and effect.weakness:
        notes.append(say("Sets off Weakness"))
    notes += filter(None, (*ground.notes(effect), *expeditions.notes(effect)))
    return (*notes, *responses.notes(effect))


def _ongoing(effect: kinds.Ongoing) -> Wording:
    match effect:
        case kinds.GiveStatus(status=status, count=count):
            if status.name == "Fatigue" and status.rating.text.startswith("-"):
                return say("Changes Fatigue by {amount}.", amount=lines.formula(status.rating))
            if count == ONE:
                return say("Gives [{status}].", status=lines.status(status))
            return say("Gives [{status}] {count} times.", status=lines.status(status), count=lines.formula(count))
        case kinds.Modify(modify=stat, by=by, set=True):
            return say("{figure} becomes {amount}.", figure=lines.stat(stat), amount=lines.formula(by))
        case kinds.Modify(modify=stat, by=by):
            return say("{figure} {amount}.", figure=lines.stat(stat), amount=lines.signed(by))
        case kinds.BonusDamage(bonus_damage=amount):
            return say("Adds {amount} to the damage.", amount=lines.formula(amount))
        case kinds.ReduceDamage(reduce_damage=amount):
            return say("Reduces the damage taken by {amount}.", amount=lines.formula(amount))
        case kinds.Retarget(retarget=target):
            return say("The action's target becomes {target}.", target=lines.target(target))
        case kinds.ChangeDamageType(damage_type=kind):
            return say("The damage becomes {kind}.", kind=DAMAGE_TYPES[kind])
        case kinds.ChangeMoveType(move_type=kind_of_move):
            return say("Normal Moves become a {move}.", move=MOVE_TYPES[kind_of_move])
        case kinds.Detect(detect=tags):
            return say("Finds props and Gimmicks with [{tags}] on sight.", tags=lines.words(tags))
        case kinds.Lend(lend=names):
            return say("Can use [{words}].", words=lines.words(names))
        case kinds.ActionTag(action_tag=tags):
            return say("Actions gain [{tags}].", tags=lines.words(tags))
        case kinds.UnitTag(tag=tags):
            return say("Gives the tag [{tags}].", tags=lines.words(tags))
        case kinds.CountedTag(counted_tag=tag, by=by, set=True):
            return say("The number of [{tag}] tags becomes {amount}.", tag=lines.word(tag), amount=lines.formula(by))
        case kinds.CountedTag(counted_tag=tag, by=by):
            return say("[{tag}] tags {amount}.", tag=lines.word(tag), amount=lines.signed(by))
        case kinds.Immune(immune=words):
            return say("Immune to [{words}].", words=lines.words(words))
        case kinds.Forbid(forbid=("Targeting",)):
            return say("Cannot target whoever gave this.")
        case kinds.Forbid(forbid=words):
            return say("Cannot use [{words}].", words=lines.words(words))
    raise NotImplementedError(effect.kind)


def _immediate(effect: kinds.Effect) -> Wording:
    match effect:
        case kinds.Damage(damage=amount, type=kind):
            return say("Deals [{amount}] {kind}.", amount=lines.formula(amount), kind=DAMAGE_TYPES[kind])
        case kinds.Heal(heal=amount):
            return say("Restores [{amount}] HP.", amount=lines.formula(amount))
        case kinds.Remove(remove=words, count=count):
            if count == ZERO:
                return say("Removes [{words}].", words=lines.words(words))
            return say("Removes up to {count} of [{words}].", words=lines.words(words), count=lines.formula(count))
        case kinds.ChangeHate(hate=amount, set=True):
            return say("{figure} becomes {amount}.", figure=say("Hate"), amount=lines.formula(amount))
        case kinds.ChangeHate(hate=amount) | kinds.ChangeFate(fate=amount):
            return say("{figure} {amount}.", figure=lines.stat(effect.kind), amount=lines.signed(amount))
        case kinds.Move(move=amount, type=kind, forced=forced):
            how = {"move": MOVE_TYPES[kind], "squares": lines.formula(amount)}
            if forced:
                return say("Forces a {move} of up to {squares} Sq.", **how)
            return say("{move} of up to {squares} Sq.", **how)
        case kinds.Secondary(secondary=target, range=reach):
            return say("Secondary targets ({where}):", where=series(lines.target(target), lines.reach(reach)))
        case kinds.Refund(refund=amount):
            return say("The Hate that is owed for the action falls by {amount}.", amount=lines.formula(amount))
        case kinds.ItemEffects(bad_statuses=True):
            return say("Gives the Bad Statuses of the item that was spent.")
        case kinds.ItemEffects():
            return say("Gives the effects of the item that was spent.")
        case kinds.Redirect():
            return say("The user takes the damage in the target's place.")
        case kinds.Outcome(outcome=outcome):
            return OUTCOMES[outcome]
        case kinds.ActAgain():
            return say("Returns to Pre-Action, with Initiative 0 for the round.")
        case kinds.ExtraAction(extra_action=timing):
            return say("Gives one more {timing} Action.", timing=term(timing))
        case kinds.RegainUse():
            return say("This use does not count towards the limit.")
        case kinds.Summon() | kinds.PlaceProp() | kinds.ChangeProp() | kinds.SpendPower():
            return ground.text(effect)
        case kinds.Manual(manual=text):
            return text
    raise NotImplementedError(effect.kind)
