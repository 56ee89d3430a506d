"""Statuses and lasting effects as chips that explain themselves."""

from engine.core.memo import per_table
from engine.core.words import Wording, say, series, term
from engine.rulesets.log_horizon.model.effects import CountedTag, GiveStatus, Manual, Remove
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.statuses import BAD, COMBAT, LIFE, Status
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.model.wording import lines
from engine.rulesets.log_horizon.model.wording.effects import in_a_line, sentence
from engine.rulesets.log_horizon.rules.queries.duration import duration_words
from engine.rulesets.log_horizon.rules.queries.figures import Vitals, vitals
from engine.rulesets.log_horizon.rules.queries.manual import kept_from_players
from engine.ui.buttons import Chip, Tone

EXPLANATIONS: dict[str, tuple[str, Wording]] = {
    "Fatigue": ("sleepy", say("Max HP is lower by this much, until food or rest removes it.")),
    "Weakness": (
        "cracked-shield",
        say("A failed dodge adds this much direct damage. Only the worst that fits counts."),
    ),
    "Incapacitated": ("knockout", say("Cannot act, roll or Hinder, and is off the Hate table.")),
    "Dead": ("death-skull", say("Out of the scene. An Adventurer revives afterwards with 1 HP.")),
    "Staggered": ("falling", say("−1D on the check of a Major action. Ends with its turn.")),
    "Dazed": ("knocked-out-stars", say("−1D to dodge, no reactions to a dodge, no Hinder. Ends with its turn.")),
    "Rigor": ("crossed-chains", say("No Movement actions and no Hinder. A Minor or a Major removes it.")),
    "Confusion": ("spiral-bloom", say("−1D on every check, and +1 Hate each turn. A Major removes it.")),
    "Decay": ("drop", say("Takes this much direct damage at Cleanup. A Major removes it.")),
    "Pursuit": ("eye-target", say("The next failed dodge adds this much direct damage, and uses it up.")),
    "Afflicted": ("broken-heart", say("Holds most other Bad Statuses in place. A Minor or a Major removes it.")),
    "Overconfident": ("crown", say("Any 1 makes a check a fumble. Ends on losing HP.")),
    "Regen": ("healing", say("Recovers this much HP at Cleanup.")),
    "Cancel": ("checked-shield", say("Damage is lower by this much, unless direct. Only the best that fits counts.")),
    "Barrier": ("magic-shield", say("Takes damage before HP does, until it is used up.")),
    "Swimming": ("waves", say("−1D on every check, and can Hinder only other swimmers.")),
    "Flying": ("feathered-wing", say("Ignores Terrain, and only other fliers can Hinder it.")),
    "Dual Wielding": ("crossed-swords", say("Both weapons' modifiers count, but only the main one's power and range.")),
    "Hidden": ("hood", say("Cannot be picked as a target. Ends on moving, a Major, damage, or becoming Hate Top.")),
    "Identified": ("open-book", say("Its skills, Hate Multiplier and weaker defence are known.")),
    "Absent From Scene": ("wooden-door", say("Cannot act or be targeted.")),
}


# These last the whole fight and ask nothing of anyone, so lists and tokens show only their glyphs.
_EVERYDAY = ("Identified", "Dual Wielding", "Incapacitated")


def status_chip(status: Status) -> Chip:
    glyph, hint = EXPLANATIONS[status.name]
    tone: Tone = "bad" if status.name in (*BAD, *LIFE) else "good" if status.name in COMBAT else ""
    return Chip(lines.status(status), "quiet" if status.name in _EVERYDAY else tone, hint, glyph)


@per_table
def chips_of(unit: Unit, now: Vitals, secrets: frozenset[str] | None) -> tuple[Chip, ...]:
    """`secrets` are the sources whose manual text the reader may not know. The GM has None."""
    chips = [status_chip(status) for status in now.statuses]
    lasting = [one for one in unit.lasting if not isinstance(one.effect, GiveStatus | Remove | CountedTag)]
    chips += (Chip(series(lines.word(tag), count, separator=" × "), "mine") for tag, count in now.counts if count)
    for source, until in {one.source: one.until for one in lasting}.items():
        # What an enemy's own effects do is among its secrets.
        effects = [one.effect for one in lasting if one.source == source]
        readable, open_book = source not in (secrets or ()), secrets is None or unit.is_pc or unit.shown
        known = [one for one in effects if (readable if isinstance(one, Manual) else open_book)]
        told = (in_a_line(known),) if readable and known else (sentence(one).text for one in known)
        by_hand = all(isinstance(one, Manual) and one.manual for one in effects)
        hint = series(*told, duration_words(until), separator=" ")
        chips.append(Chip(term(source), "mine", hint, "hand" if by_hand else "hourglass"))
    return tuple(chips)


def status_chips(state: State, unit: Unit, gm: bool) -> tuple[Chip, ...]:
    return chips_of(unit, vitals(state, unit), None if gm else kept_from_players(state, unit))
