"""The sentences of the effects for the time between fights."""

from engine.core.words import Wording, say, series, term
from engine.rulesets.log_horizon.model import effects as kinds
from engine.rulesets.log_horizon.model.formulas import ZERO
from engine.rulesets.log_horizon.model.wording import lines, riders

TREASURES = {
    "Money": say("Treasure: money"),
    "Materials": say("Treasure: materials"),
    "Valuables": say("Treasure: valuables"),
    "Drops": say("Drops"),
}
SCOUTED = {
    "Ranks": say("Learns the enemies' number and ranks."),
    "Names": say("Learns the enemies' names, ranks and tags."),
    "Identify": say("Identifies the enemies."),
    "Props": say("Learns of the props that are not Concealed."),
}
PICKED = say("The user names an enemy, and the GM picks it.")
DIFFICULTIES = {
    "lowest": say("The check must beat the lowest Identification Difficulty."),
    "each": say("The check must beat each one's Identification Difficulty."),
}
PICKS = {
    "Skill Rank": say("On learning it, raise a Combat skill by one rank. That skill may reach CR + 1."),
    "Any List": say("On learning it, also learn a General skill from any list."),
}
SAFE, ANY_USABLE = say("Its contents cannot be lost"), say("Or of any rank that the bearer can use")


def notes(effect: kinds.Effect) -> list[Wording]:
    found: list[Wording] = [SAFE] if isinstance(effect, kinds.Pouch) and effect.safe else []
    if isinstance(effect, kinds.Voucher):
        found += [ANY_USABLE] * effect.any_usable
        found += [say("Not [{words}]", words=lines.words(effect.excluding))] * bool(effect.excluding)
        found += [say("Also magic items up to M{grade}, unless named", grade=effect.grade)] * bool(effect.grade)
    if isinstance(effect, kinds.Treasure) and effect.onto:
        found.append(say("Its value is added to the price of [{words}]", words=lines.words(effect.onto)))
    return found


def text(effect: kinds.Effect) -> Wording | None:
    match effect:
        case kinds.Voucher(voucher=words, count=count, rank=rank):
            what = {"count": lines.formula(count), "words": lines.words(words), "rank": lines.formula(rank)}
            return say("May take {count} [{words}] of up to rank {rank} from the shop for free.", **what)
        case kinds.Treasure(treasure="Drops", by=by):
            return say("Takes the target's drop for a roll of {roll}.", roll=lines.formula(by))
        case kinds.Treasure(treasure=table, by=by):
            return say(
                "Makes a roll: {roll}.",
                roll=series(TREASURES[table], None if by == ZERO else lines.signed(by), separator=" "),
            )
        case kinds.ExtraPick(extra_pick=pick):
            return PICKS[pick]
        case kinds.Scout(scout=what_is_learnt, count=count, only=only, against=against):
            most = None if count == ZERO else say("At most {count} of them.", count=lines.formula(count))
            fitting = say("Only if {condition}", condition=riders.condition(only)) if only else None
            which = PICKED if effect.pick else say("Only {name}.", name=term(effect.named)) if effect.named else None
            return series(which, SCOUTED[what_is_learnt], most, DIFFICULTIES.get(against), fitting, separator=" ")
    return None
