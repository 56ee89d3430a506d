"""English text in sentences and riders, and how a sentence that was not read bears on the others."""

import re

from engine.rulesets.log_horizon.importers.grammar.compiler import Language, Passage
from engine.rulesets.log_horizon.importers.grammar.english import amendments, conditions, effects, words

_RIDER = re.compile(
    rf"(?:^|(?<=\. ))(\({conditions.HEADING}[^()\n]*\):?|\[{conditions.HEADING}[^\[\]\n]*\]:|\([^()\n]{{1,60}}\):)",
    re.IGNORECASE | re.MULTILINE,
)
_DAMAGE = re.compile(rf"\bdeals? {words.FORMULA} {words.DAMAGE_TYPE} damage(?! to (?!the target))", re.IGNORECASE)
_DESCRIBES = re.compile(r"(?:An? (?:[\w-]+ ){0,3}(?:skill|magic|spell|song|technique|style|stance)|Magic) (?:that|to) ")
_CONDITIONAL = re.compile(
    r"(?i)\b(?:if|when(?:ever)?|while|unless|only|instead|otherwise|each|every|per|may|secondary|during|at the|not)\b"
)
_RULES = re.compile(
    r"[\[\]]|[+-] ?\d|^\(|\b(?:Sq|HP|SR|CR|\dD|GM|this effect|you (?:may|must|gain|cannot)|"
    r"use this|Main Process|end of the|(?:Bad|Combat) Status|per (?:round|scene|scenario))\b|^(?:deal|the target|"
    r"this (?:skill|item|effect)|remove|treat|reroll|use |choose|select|you (?:can only|lose|take|receive))",
    re.IGNORECASE,
)


def passages(text: str) -> list[Passage]:
    main, *riders = _RIDER.split(text)
    found = [Passage("", sentences(main))]
    for heading, body in zip(riders[::2], riders[1::2], strict=True):
        found.append(Passage(f"{heading} ", sentences(body) or ("",)))
    return found


def sentences(text: str) -> tuple[str, ...]:
    return tuple(part.strip() for part in re.split(r"\n|(?<=\.) +(?=[A-Z\[\"(])", text) if part.strip(". \t"))


def is_flavour(paragraph: str) -> bool:
    return not _RULES.search(paragraph) or bool(_DESCRIBES.match(paragraph) and not re.search(r"[\[\d]", paragraph))


def _damage_in(sentence: str, described: bool) -> tuple[str, str] | None:
    found = _DAMAGE.search(sentence)
    if found is None or _CONDITIONAL.search(sentence[found.end() :].partition(",")[0].partition(" and ")[0]):
        return None
    return sentence[: found.start()], found[0]


ENGLISH = Language(
    clauses=[*amendments.clause.known, *effects.clause.known],
    passages=passages,
    normal=words.normal,
    rider=conditions.rider,
    damage_in=_damage_in,
    conditional=_CONDITIONAL,
    goes_on=re.compile(r"(?i)(?:also|then|after|otherwise)\b"),
    governs=re.compile(
        r"(?i)\bonly (?:produces|active|effective|works|applies|has an|takes)|secondary target|one of the"
    ),
    sets_scene=re.compile(
        r"(?i)\bused?\b.*\b(?:when|after|before|same time)|^(?:you may |only )?target |^(?:choose|select)"
    ),
    qualifies=re.compile(
        r"(?i)^(?:however|but|both|its|treat|these|this (?!skill (?!'s)|damage|attack))|this effect|that action"
    ),
    replaces=re.compile(
        r"(?i)instead|no effect|\b(?:negate|ignore|avoid) (?:this|that|it)\b|"
        r"does not (?:overwrite|stack)|\bdouble\b|\[~|multiplier|(?:increase|change)s? .*to \+"
    ),
)
