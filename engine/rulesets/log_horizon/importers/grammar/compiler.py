"""From rules text to effects. What is not read for certain stays as a `manual` effect, with whatever rests on it."""

import re
from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import dataclass, replace

from pydantic import ValidationError

from engine.core.errors import Unreadable
from engine.core.reading import Json
from engine.rulesets.log_horizon.importers.grammar.draft import TARGET, Draft, Misfit, Piece, both
from engine.rulesets.log_horizon.importers.grammar.output import effects_of, unsound
from engine.rulesets.log_horizon.importers.grammar.parser import LONGEST_SENTENCE, Clause, parse
from engine.rulesets.log_horizon.model.conditions import Condition
from engine.rulesets.log_horizon.model.statuses import BAD

MOST_SENTENCES = 30


@dataclass(frozen=True, slots=True)
class Passage:
    """The main text, or one rider, in the original's own words."""

    heading: str
    sentences: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Language:
    clauses: list[Clause]
    passages: Callable[[str], list[Passage]]
    normal: Callable[[str], str]
    # A rider's conditions. Raises Misfit.
    rider: Callable[[str], tuple[str, ...]]
    # What leads up to the damage that a sentence deals, and that damage as a sentence of its own. The flag
    # says that the data block leaves it to the text to describe the targets.
    damage_in: Callable[[str, bool], tuple[str, str] | None]
    # Words that make what follows them uncertain, and those that tie a sentence to the one before.
    conditional: re.Pattern[str]
    goes_on: re.Pattern[str]
    # How an unread sentence bears on the others: it governs all that follows,
    governs: re.Pattern[str]
    # says when or on whom the skill is used,
    sets_scene: re.Pattern[str]
    # qualifies what came just before,
    qualifies: re.Pattern[str]
    # or replaces something earlier.
    replaces: re.Pattern[str]


def compile_text(language: Language, start: Draft, text: str) -> tuple[Draft, list[Json]]:
    """The finished draft, and its effects."""
    passages = language.passages(text)
    if sum(len(passage.sentences) for passage in passages) > MOST_SENTENCES:
        return start, [{"manual": text}]
    barred: set[int] = set()
    while True:
        draft, doubted = _read(language, copy(start), passages, barred)
        doubted |= unsound(draft) | ({draft.offered_in} if draft.offered else set())
        if doubted <= barred:
            return draft, effects_of(draft)
        barred |= doubted


def _read(language: Language, draft: Draft, passages: list[Passage], barred: set[int]) -> tuple[Draft, set[int]]:
    doubted: set[int] = set()
    governed = False
    for number, passage in enumerate(passages):
        rider = _rider(language, passage.heading)
        draft.passage, draft.rider, draft.subject = number, rider or (), ""
        # A bonus for learning the skill holds whatever the rest of the text demands.
        draft.follows_unread, blocked = False, rider is None or (governed and "Bonus" not in rider)
        for index, original in enumerate(passage.sentences):
            draft.begin_sentence()
            sentence = language.normal(original)
            read = None if blocked or draft.sentence in barred else parse(language.clauses, draft, sentence)
            if read:
                draft, draft.follows_unread = read, False
                continue
            doubted.update(_put_in_doubt(language, draft, sentence))
            if not blocked and draft.aims and not draft.reacts and not draft.does("damage"):
                draft = _with_its_damage(language, draft, passage.sentences[: index + 1])
            _leave(draft, original if original and rider is not None else passage.heading + original)
            blocked |= _governs(language, draft, sentence)
            governed |= blocked and not number
    return draft, doubted


def _with_its_damage(language: Language, draft: Draft, sentences: tuple[str, ...]) -> Draft:
    """Whoever uses an attack picks its targets, so the words around its damage may stay unread, if none is an "if"."""
    *earlier, sentence = map(language.normal, sentences)
    described = draft.block.get("target") == "Refer"
    if len(sentence) > LONGEST_SENTENCE or (found := language.damage_in(sentence, described)) is None:
        return draft
    lead, damage = found
    leads = (*earlier, lead) if language.goes_on.match(sentence) else (lead,)
    if any(map(language.conditional.search, leads)):
        return draft
    return parse(language.clauses, draft, damage) or draft


def _rider(language: Language, heading: str) -> tuple[str, ...] | None:
    try:
        conditions = language.rider(heading) if heading else ()
        Condition.of(both(*conditions))
    except (Misfit, Unreadable, ValidationError):
        return None
    return conditions


def _leave(draft: Draft, text: str) -> None:
    draft.subject, draft.follows_unread = "", True
    last = draft.pieces[-1] if draft.pieces else None
    if last and last.kind == "manual" and last.passage == draft.passage:
        gap = " " if text[:1].isascii() and last.fields["manual"][-1:].isascii() else ""
        draft.swap(last, replace(last.but(manual=last.fields["manual"] + gap + text), sentence=draft.sentence))
    else:
        draft.pieces += (Piece({"manual": text}, TARGET, draft.sentence, draft.passage, draft.rider),)


def _governs(language: Language, draft: Draft, sentence: str) -> bool:
    """A skill that is used by choice is safe without its unread occasion; a reaction would find the wrong target."""
    unattended = draft.constant or draft.reacts or not draft.aims and draft.timing != "Refer"  # noqa: RUF021
    return bool(language.governs.search(sentence) or (unattended and language.sets_scene.search(sentence)))


def _put_in_doubt(language: Language, draft: Draft, sentence: str) -> Iterator[int]:
    earlier = [piece for piece in draft.pieces if piece.kind not in ("manual", "damage") and "Bonus" not in piece.when]
    nearby = [piece for piece in earlier if piece.passage == draft.passage]
    if language.replaces.search(sentence):
        opens = not any(piece.passage == draft.passage and piece.kind == "manual" for piece in draft.pieces)
        yield from (piece.sentence for piece in nearby or [p for p in earlier if opens and not p.shaping])
    elif language.qualifies.search(sentence):
        # Whoever steers a move can keep to an unread limit on it, and a Bad Status is given whatever its cure.
        yield from (piece.sentence for piece in nearby if piece.kind != "move" and piece.status not in BAD)
