"""English text as passages of sentences, and the cue words by which an unread sentence bears on the others."""

import re
from contextlib import suppress
from functools import lru_cache

from engine.rulesets.log_horizon.importers.rules_text.english import (
    amounts,
    changes,
    conditions,
    events,
    lexer,
    moves,
    nouns,
    predicates,
    sentences,
    summons,
    traits,
    uses,
)
from engine.rulesets.log_horizon.importers.rules_text.english.patterns import ENGLISH
from engine.rulesets.log_horizon.importers.rules_text.english.pronouns import resolved
from engine.rulesets.log_horizon.importers.rules_text.english.quantities import Said
from engine.rulesets.log_horizon.importers.rules_text.grammar import Misfit, ensure
from engine.rulesets.log_horizon.importers.rules_text.tree import statements as says
from engine.rulesets.log_horizon.importers.rules_text.tree.clauses import Bearing, Clause, Passage, Sentence, Text
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import Rider

# Importing them adds their rules to the grammar.
RULES = (amounts, changes, conditions, events, moves, nouns, predicates, sentences, summons, traits, uses)

_CUES = {
    Bearing.GOVERNS: (
        r"\bonly (?:produce[sd]|active|effective|works|applies|has an|takes)|secondary target|\bone of the|^activates "
        r"|\b(?:effective|active) (?:only|while)|^(?:choose|select|roll) |^when you acquire|: $"
    ),
    Bearing.SETS_SCENE: (
        r"\b(?:used?|usable)\b.*\b(?:when|after|before|same time)|^(?:you may |only )?target |^requires "
    ),
    Bearing.QUALIFIES: (
        r"^(?:however|but|both|its|treat|these|lasts|until|only|once|this (?!skill (?!'s)|damage|attack))"
        r"|this (?:effect|bonus|penalty)|that action"
    ),
    Bearing.REPLACES: (
        r"instead|no effect|\b(?:negates?|ignores?|avoids?|resists?) (?:this|that|it)\b|to (?:negate|avoid|resist) "
        r"|does not (?:overwrite|stack|apply|work|affect)|\bdoubled?\b|\bhalved\b|\[ ~|multiplier"
        r"|(?:increase|change)s? .*to \+|\bbecomes [-+]|^[-+] "
    ),
}
_BLOW = re.compile(r"\bdeals? (?:(?!deal).){1,90}? (?:physical|magic|penetrating|direct) damage ")
_GOES_TO_THE_TARGET = re.compile(r"(?:to (?:the |each |all )?targets? )?(?:$|, |and )")
_CONDITIONAL = re.compile(
    r"\b(?:if|when(?:ever)?|while|unless|only|instead|otherwise|each|every|per|may|secondary|during|at the|not|cannot"
    r"|after|next|on a|or|to)\b|:"
)
_MISSES = frozenset({Rider("Failure"), Rider("Fumble")})
_GOES_ON = re.compile(r"(?:also|then|after|otherwise|in addition|additionally)\b")
_CALLED_TAGS = re.compile(r"((?:\[ [a-z -]{1,30}\] (?:, )?(?:and |or )?){1,12})tag|\b(?:the|an?) ([a-z-]+ )tag")
_MOUNTS = re.compile(r"(?:put in|enters?|gains?) (?:the )?\[ riding : ([a-z -]{1,30})\]")
_DESCRIBES = re.compile(r"(?:An? (?:[\w-]+ ){0,3}(?:skill|magic|spell|song|technique|style|stance)|Magic) (?:that|to) ")
_RULES = re.compile(
    r"[\[\]]|[+-] ?\d|^\(|\b(?:Sq|HP|SR|CR|\dD6?|GM|this effect|you (?:may|must|gain|cannot)|\d+ (?:\w+ ){0,2}damage|"
    r"use this|Main Process|end of the|(?:Bad|Combat) Status|per (?:round|scene|scenario))\b|^(?:deal|the target|"
    r"this (?:skill|item|effect)|remove|treat|reroll|use |choose|select|you (?:can only|lose|take|receive))",
    re.IGNORECASE,
)


def read(text: str, targets_in_text: bool) -> Text:
    written = [(heading, lexer.sentences(body)) for heading, body in lexer.passages(text)]
    whole = tuple(clause for _, body in written for one in body for clause in _clauses(lexer.tokens(one)))
    passages = []
    for heading, body in written:
        riders = ENGLISH.parse("heading", lexer.tokens(heading)) if heading else ()
        read_so_far: list[Sentence] = []
        for original in body:
            sentence = _sentence(original, read_so_far, whole)
            # What a miss brings may as well be the user's.
            if riders and len(body) == 1 and _MISSES.isdisjoint(riders):
                sentence = sentence.but(
                    clauses=ENGLISH.parse("afflictions", lexer.tokens(original)) or sentence.clauses
                )
            read_so_far.append(sentence)
        passages.append(
            Passage(heading and f"{heading} ", riders, tuple(read_so_far) or (Sentence(""),) * bool(heading))
        )
    return Text(tuple(passages), tags_named(text))


def tags_named(text: str) -> frozenset[str]:
    """Those that it calls tags in so many words, and the mounts that it gives."""
    tokens = lexer.tokens(text)
    lists = _CALLED_TAGS.findall(tokens)
    words = [word for listed, bare in lists for word in (*re.findall(r"\[ (.+?)\]", listed), bare) if word]
    return frozenset(map(nouns.title, (*words, *_MOUNTS.findall(tokens))))


def is_flavour(paragraph: str) -> bool:
    if _DESCRIBES.match(paragraph) and not re.search(r"[\[\d]", paragraph):
        return True
    return not (_RULES.search(paragraph) or any(_clauses(lexer.tokens(one)) for one in lexer.sentences(paragraph)))


@lru_cache(maxsize=2048)
def _clauses(tokens: str) -> Said:
    return tuple(clause.but(label=_label(clause)) for clause in ENGLISH.parse("sentence", tokens) or ())


def _label(clause: Clause) -> str:
    match clause.says:
        case says.Reshape(aim=aim):
            return " ".join(re.findall(r"\w+", f"{aim.target} {aim.range}"))
        case says.Change(stat, amount):
            return f"{stat.title()} {amount}"
        case says.Status(name) | says.Mark(name):
            return name
    return type(clause.says).__name__


def _sentence(original: str, earlier: list[Sentence], whole: Said) -> Sentence:
    tokens = lexer.tokens(original)
    bearing = Bearing.NONE
    for flag, cue in _CUES.items():
        bearing |= flag if re.search(cue, tokens) else Bearing.NONE
    clauses: Said = ()
    with suppress(Misfit):
        previous, own = earlier[-1].clauses if earlier else (), _clauses(tokens)
        # "In addition" after a condition may or may not be under it.
        ensure(not (own and own[0].link == "also" and any(one.tests or one.event for one in previous)))
        clauses = resolved(own, previous, whole)
    leads = [lexer.tokens(one.text) for one in earlier] if _GOES_ON.match(tokens) else []
    return Sentence(original, clauses, bearing, _blow(tokens, leads))


def _blow(tokens: str, leads: list[str]) -> Said:
    """Whoever uses an attack picks its targets, so the words around its damage may stay unread, if none is an "if"."""
    if (found := _BLOW.search(tokens)) is None:
        return ()
    lead, rest = tokens[: found.start()], tokens[found.end() :]
    certain = _GOES_TO_THE_TARGET.match(rest) and re.search(r"(?:^|, |and |then )$", lead)
    doubted = re.search(r"\b(?:unless|instead|or|otherwise)\b|^(?:to [a-z ]+)?, (?:but |only )*(?:if|when)", rest)
    return _clauses(found[0]) if certain and not doubted and not any(map(_CONDITIONAL.search, (*leads, lead))) else ()
