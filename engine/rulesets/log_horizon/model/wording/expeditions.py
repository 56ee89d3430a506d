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
        case kinds.Scout(scout=what_is_learnt, count=count, only=only, against=against):
            most = None if count == ZERO else say("At most {count} of them.", count=lines.formula(count))
            fitting = say("Only if {condition}", condition=riders.condition(only)) if only else None
            which = PICKED if effect.pick else say("Only {name}.", name=term(effect.named)) if effect.named else None
            return series(which, SCOUTED[what_is_learnt], most, DIFFICULTIES.get(against), fitting, separator=" ")
    return None
