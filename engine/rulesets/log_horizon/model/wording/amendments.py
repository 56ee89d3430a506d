"""The sentences of the effects that change equipment or other actions."""

from engine.core.words import Wording, say, series, term
from engine.rulesets.log_horizon.model import effects as kinds
from engine.rulesets.log_horizon.model.formulas import ZERO
from engine.rulesets.log_horizon.model.vocabulary import ELEMENTS
from engine.rulesets.log_horizon.model.wording import lines

IGNORED: dict[str, Wording] = {
    "Point Blank": say("May make Ranged Attacks in its own square."),
    "Required Equipment": say("Needs no particular weapon."),
    "Hidden": say("Sees and may target the Hidden."),
    "Darkness": say("Sees in darkness."),
    "Penalties": say("Takes no penalty on the check."),
    "Hinder Limits": say("Can Hinder while Dazed or in Rigor."),
    "Sub Class": say("May use the skills of other sub classes."),
    "Cancel": say("Ignores [{status}].", status=lines.word("Cancel")),
    **{
        f"{tag} Cancel": say(
            "Ignores [{status}].", status=say("{status} ({tags})", status=lines.word("Cancel"), tags=term(tag))
        )
        for tag in ELEMENTS
    },
}
REFITTED = {name: lines.stat(name) for name in ("attack", "magic", "range", "physical_defense", "magic_defense")}


def _refit(effect: kinds.Refit) -> Wording:
    changes: list[Wording] = [say("gains [{tags}]", tags=lines.words(effect.item_tags))] if effect.item_tags else []
    for name, label in REFITTED.items():
        if (by := getattr(effect, name)) is not None:
            changes.append(
                series(label, *(("=", lines.formula(by)) if effect.set else (lines.signed(by),)), separator=" ")
            )
    changes += [say("main weapon")] if effect.wield or effect.from_inventory else []
    what = {"words": lines.words(effect.refit), "changes": series(*changes)}
    if effect.from_inventory:
        return say("One carried [{words}]: {changes}.", **what)
    return say("One equipped [{words}]: {changes}.", **what)


def text(effect: kinds.Effect) -> Wording | None:
    match effect:
        case kinds.Refit():
            return _refit(effect)
        case kinds.Equip(equip=words, in_hand=True):
            return say("May also hold [{words}] in a hand.", words=lines.words(words))
        case kinds.Equip(equip=words, above=above, rank_only=True):
            return say(
                "The rank limit for [{words}] is CR {above}.", words=lines.words(words), above=lines.signed(above)
            )
        case kinds.Equip(equip=words, above=above):
            if above == ZERO:
                return say("May equip [{words}].", words=lines.words(words))
            return say(
                "May equip [{words}] up to rank CR {above}.", words=lines.words(words), above=lines.signed(above)
            )
        case kinds.Pouch(pouch=words, slots=slots):
            return say(
                "{count} inventory slots for [{words}] only.", count=lines.formula(slots), words=lines.words(words)
            )
        case kinds.LoseItem(lose_item=words):
            return say("Loses one carried [{words}] item, of its own choice.", words=lines.words(words))
        case kinds.SwapHands():
            return say("The other weapon becomes the main one.")
        case kinds.Retime(retime=actions, timing=timing):
            return say("[{words}] may also be used at {timing}.", words=lines.words(actions), timing=term(timing))
        case kinds.AddEffects(add_to=words):
            return say("[{words}] also does this:", words=lines.words(words))
        case kinds.Ignore(ignore=rules):
            return series(*(IGNORED[rule] for rule in rules), separator=" ") if rules else lines.NOTHING
        case kinds.RestoreUse(restore_use=words, pick=True):
            return say("Restores one use of [{words}], of the target's choice.", words=lines.words(words))
        case kinds.RestoreUse(restore_use=words):
            return say("Restores one use of [{words}].", words=lines.words(words))
        case kinds.Swap(swap=figure):
            return say("The user and the target exchange their {figure}.", figure=term(figure))
    return None
