"""Reading a whole text. What is not read for certain stays as a `manual` effect, with whatever rests on it."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import reduce
from itertools import count

from engine.rulesets.log_horizon.importers.rules_text.lowering.conditions import is_writable
from engine.rulesets.log_horizon.importers.rules_text.lowering.skill import Reading, lower
from engine.rulesets.log_horizon.importers.rules_text.passes.amendments import amend
from engine.rulesets.log_horizon.importers.rules_text.passes.occasions import state_occasion
from engine.rulesets.log_horizon.importers.rules_text.passes.references import resolve
from engine.rulesets.log_horizon.importers.rules_text.passes.tags import check_tags, unknown_tags
from engine.rulesets.log_horizon.importers.rules_text.passes.targets import aim
from engine.rulesets.log_horizon.importers.rules_text.setting import DEPENDS, Setting, Unread
from engine.rulesets.log_horizon.importers.rules_text.tree.clauses import Bearing, Clause, Passage, Text
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import Rider, Test
from engine.rulesets.log_horizon.importers.rules_text.tree.statements import (
    Amendment,
    Damage,
    Effect,
    Manual,
    Move,
    Status,
)
from engine.rulesets.log_horizon.model.statuses import BAD

# The flag says that the data block leaves it to the text to describe the targets.
FrontEnd = Callable[[str, bool], Text]

MOST_SENTENCES = 30
_PASSES = (check_tags, state_occasion, resolve, amend, aim)
_BONUS = Rider("Bonus")


def read_rules(front_end: FrontEnd, setting: Setting, rules: str) -> Reading:
    text = front_end(rules, setting.target == "Refer")
    if sum(len(passage.sentences) for passage in text.passages) > MOST_SENTENCES:
        return Reading(dict(setting.block), setting.tags, [{"manual": rules}], causes=(("too long", rules),))
    setting = replace(setting, known_tags=setting.known_tags | text.tags)
    passages = list(_with_sound_riders(text, setting))
    # Each unread sentence with its cause, and those of which not even the damage can be kept.
    unread: dict[int, str] = {}
    hopeless: set[int] = set()
    while True:
        before = len(unread)
        clauses = _gather(passages, setting, unread, hopeless)
        if len(unread) > before:
            continue
        try:
            reading = lower(reduce(lambda done, step: step(done, setting), _PASSES, clauses), setting)
        except Unread as fault:
            if fault.sentence in unread:
                assert fault.sentence not in hopeless
                hopeless.add(fault.sentence)
            unread.setdefault(fault.sentence, fault.cause)
        else:
            texts = [
                passage.heading * (passage.riders is None) + one.text
                for passage in passages
                for one in passage.sentences
            ]
            return replace(reading, causes=tuple((cause, texts[number]) for number, cause in sorted(unread.items())))


def _with_sound_riders(text: Text, setting: Setting) -> Iterator[Passage]:
    """Riders of one price are bought apart."""
    bought: Counter[Test] = Counter()
    for index, passage in enumerate(text.passages):
        riders = passage.riders
        if index == 1 and not text.passages[0].sentences and _is_the_cost(riders, setting):
            riders = ()
        if riders is None or unknown_tags(riders, setting) or not is_writable(riders, setting):
            yield passage.but(riders=None)
            continue
        bought.update(rider for rider in riders if isinstance(rider, Rider) and rider.name in ("Fate", "Hate"))
        yield passage.but(
            riders=tuple(rider.but(repeat=bought[rider]) if rider in bought else rider for rider in riders)
        )


def _is_the_cost(riders: tuple[Test, ...] | None, setting: Setting) -> bool:
    """A text may open with the price that its data block has too. It is paid once."""
    prices = [f"{one.name} {one.number}" if isinstance(one, Rider) else "" for one in riders or ()]
    return prices == [setting.block.get("cost")]


def _gather(passages: list[Passage], setting: Setting, unread: dict[int, str], hopeless: set[int]) -> list[Clause]:
    """The clauses of the text, with a `Manual` for each sentence that is unread. It may find more such sentences."""
    clauses: list[Clause] = []
    numbers, origins, governed = count(), count(), False
    for index, passage in enumerate(passages):
        riders = passage.riders or ()
        # A bonus for learning the skill holds whatever the rest of the text demands.
        blocked = passage.riders is None or (governed and _BONUS not in riders)
        for place, sentence in enumerate(passage.sentences):
            number, said = next(numbers), sentence.clauses
            if passage.riders is None and not place:
                unread.setdefault(number, "an unknown rider")
            elif blocked or not said:
                unread.setdefault(number, DEPENDS if said else "wording")
            if number in unread:
                amends = not riders and any(isinstance(one.says, Amendment) for one in said)
                bearing = sentence.bearing | (Bearing.QUALIFIES if amends else Bearing.NONE)
                for doubted in _put_in_doubt(clauses, index, bearing):
                    unread.setdefault(doubted, DEPENDS)
                deals = any(isinstance(clause.says, Damage) for clause in clauses)
                keeps = setting.aims and not (blocked or setting.reacts or deals or number in hopeless)
                words = passage.heading * (not place and (passage.riders is None or not sentence.text)) + sentence.text
                said = (*(sentence.blow if keeps else ()), Clause(Manual(words)))
                blocked |= _governs(setting, sentence.bearing)
                governed |= blocked and not index
            clauses += (one.but(riders=riders, passage=index, sentence=number, origin=next(origins)) for one in said)
    return clauses


def _governs(setting: Setting, bearing: Bearing) -> bool:
    """A skill that is used by choice is safe without its unread occasion; a reaction would find the wrong target."""
    unattended = setting.constant or setting.reacts or (not setting.aims and setting.timing != "Refer")
    return Bearing.GOVERNS in bearing or (unattended and Bearing.SETS_SCENE in bearing)


def _put_in_doubt(clauses: list[Clause], passage: int, bearing: Bearing) -> Iterator[int]:
    earlier = [
        c for c in clauses if isinstance(c.says, Effect) and not isinstance(c.says, Damage) and _BONUS not in c.riders
    ]
    nearby = [clause for clause in earlier if clause.passage == passage]
    if Bearing.REPLACES in bearing:
        opens = not any(clause.passage == passage for clause in clauses)
        yield from (clause.sentence for clause in nearby or earlier * opens)
    elif Bearing.QUALIFIES in bearing:
        # Whoever steers a move can keep to an unread limit on it, and a Bad Status is given whatever its cure.
        for clause in nearby:
            if not isinstance(clause.says, Move) and not (isinstance(clause.says, Status) and clause.says.name in BAD):
                yield clause.sentence
