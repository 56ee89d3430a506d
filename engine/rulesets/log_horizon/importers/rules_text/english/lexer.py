"""Where riders and sentences begin and end, and one spelling for each word."""

import re
from collections.abc import Iterator

from engine.core.reading import tidy
from engine.rulesets.log_horizon.model.conditions import NUMBERED_RIDERS, PLAIN_RIDERS
from engine.rulesets.log_horizon.model.statuses import STAGES, STATUSES

_TERM = rf"(?:{'|'.join(NUMBERED_RIDERS)}):? ?\d+|(?:{'|'.join(PLAIN_RIDERS)}|Extra|Touch|Stay)\b"
_OPENING = rf"(?:{_TERM}|(?:Self|Target|Connection|Activate|\dD) ?:)"
_HEADING = re.compile(
    rf"(?:^|(?<=[.!] )|(?<= )(?=\((?!Touch|Stay)(?:{_TERM})\):))[ \t]*"
    rf"((?:\((?:{_TERM})\) ?)*\({_OPENING}[^()\n]*\):?|\[{_OPENING}[^\[\]\n]*\](?::|(?= (?-i:[A-Z+])))"
    rf"|\([^()\n]{{1,60}}\):|(?:{_TERM})(?: ?& ?(?:{_TERM}))*:)",
    re.IGNORECASE | re.MULTILINE,
)
_NAME = re.compile(r"[\"“«《〈<]([^\"“”«»《》〈〉<>]{1,60})[\"”»》〉>]")
_QUOTED_LINE = re.compile(r"(?i)[\"“]((?:target|range|timing) ?:[^\"“”]{1,60}?)\.?[\"”]")
# The full stop of "Sq." ends a sentence only before a capital, and not in "a 2 Sq. [Safe Move]."
_STOP = re.compile(
    r"\n|(?<=[.!])(?<![Ss]q\.)(?<![Pp]hys\.)(?<!\b[Mm]ag\.) +"
    r"|(?<=[Ss]q\.) +(?=[A-Z\[\"(+])(?!\(?\[(?i:safe move|normal move|teleport)(?: ?\(\w+\))?\]\)?(?:\.|\n|$))"
    r"(?!\((?i:safe move|normal move|teleport)\))"
)
# The book's terms, which mean the same with brackets and without.
_BRACKETED = (
    *(name.lower() for name in (*STATUSES, *STAGES)),
    "hp|max hp|hate|hate (?:top|under|multiplier|cost)|(?:starting )?fate",
    "sr|cr|speed|initiative|recovery|hinder(?:ed)?",
    "(?:attack|magic) power|(?:physical|magic) defense|(?:base )?(?:str|dex|pow|int)|base stats|(?:[a-z]+ )checks?",
    "accuracy|evasion|resistance|athletics|endurance|disable|operate|perception|negotiation|knowledge|analyze",
    r"(?:weapon|melee|ranged|magic|special) attacks?|(?:normal move|safe move|teleport)s?(?: \[forced\])?",
    "(?:move|minor|major) actions?",
    "(?:inventory|hand|armor|accessory) slots?|inventory|(?:bad|combat) status(?:es)?|damage rolls?",
)
_SPELLINGS = [
    (re.compile(pattern), spelling)
    for pattern, spelling in (
        ("[’‘]", "'"),
        (r"\btarget\(s\)", "targets"),
        (r"\(", "["),
        (r"\)", "]"),
        ("[×*]", "x"),
        ("[–—−]", "-"),
        (r"\brecieve", "receive"),
        (r"\bproccess", "process"),
        (r"\bsucess", "success"),
        ("defence", "defense"),
        (r"\bmagical (?=damage|defense|power|attack)", "magic "),
        (r"\b(?:can not|can't|may not|can no longer|(?:is|are|becomes?) unable to)\b", "cannot"),
        (r"\b(do|does|is|are|has|have)n't\b", r"\1 not"),
        (r"\byou're\b", "you are"),
        (r"\btill\b", "until"),
        (r"\bdmg\b", "damage"),
        (r"\bphys\b\.?", "physical"),
        (r"\bmag\b\.?", "magic"),
        (r"\b(?:piercing|penetration|pierce|pen)(?= damage)", "penetrating"),
        (r"\b(?:permanently|constantly)\b", "always"),
        (r"\b(?:instant|immediate) move\b(?! action)", "safe move"),
        (r"\bforced (safe move|normal move|teleport)\b", r"\1 [forced]"),
        (r"\b(safe|normal) moved\b", r"\1 move"),
        (r"(?<=\d) ?\[fixed\]", ""),
        (r"\bpossess(?:es)?\b", "has"),
        (r"(?<=move|port)\[forced", " [forced"),
        (r"\b(suffers?) from\b(?= (?:\[|\d|an? |one |any ))", r"\1"),
        (r"\bhit points?\b", "hp"),
        (r"\bmaximum hp\b", "max hp"),
        (r"\bfate(\]?) points?\b", r"fate\1"),
        (r"\bconfused\b", "confusion"),
        (r"\bdual-wield(?:ing)?\b", "dual wielding"),
        (r"\b(pre|post) action\b", r"\1-action"),
        (r"\banalysis\b", "analyze"),
        (r"\boperation\b", "operate"),
        (r"\b(str|dex|pow|int) mod(?:ifier)?\b", r"\1"),
        (r"\b(str|dex|pow|int) base\b", r"base \1"),
        (r"\bbs\b", "bad status"),
        (r"\bcs\b", "combat status"),
        (r"\bclean-up\b", "cleanup"),
        (r"\bmain process\b", "turn"),
        (r"\bitem rank\b", "ir"),
        (r"\bskill rank\b", "sr"),
        (r"\bre-roll", "reroll"),
        (r"\balready ", ""),
        (r"\bregenerate(s?) (?=[\d\[])", r"recover\1 "),
        (r"\b(?:along|together) with (?=\[)", "and "),
        (r"(?<![a-z])(?:squares?\b|sqs?\b\.?)", "sq"),
        (r"(?<=[\d\]])d6\b", "d"),
        (r"\b([sc]r)([xd])(?![a-z])", r"\1 \2"),
        (r"\bthis (?:enemy|monster|creature|character|boss|gimmick|unit)\b|\bthe (?:user|wearer|wielder)\b", "you"),
        (r"\b(?:yourself|itself|oneself)\b", "you"),
        (r"\byou's\b", "your"),
        (rf"\[({'|'.join(_BRACKETED)})\]", r" \1 "),
    )
]
_TOKEN = re.compile(r"\d+|'s\b|[a-z]+(?:-[a-z]+)*|\S")


def passages(text: str) -> Iterator[tuple[str, str]]:
    """Each heading with its body. The first has no heading."""
    main, *riders = _HEADING.split(text)
    yield "", main
    yield from zip(riders[::2], riders[1::2], strict=True)


def sentences(text: str) -> list[str]:
    parts = _STOP.split(text)
    return [part.strip() for part in parts if part.strip(". \t")]


def tokens(sentence: str) -> str:
    """In lower case and with square brackets only. A quoted name is one token, as it was written."""
    found = []
    for index, part in enumerate(_NAME.split(_QUOTED_LINE.sub(r"[\1]", tidy(sentence)).rstrip(".! "))):
        if index % 2:
            found.append(f'"{part.strip(" ,.")}"')
            continue
        text = part.lower()
        for pattern, spelling in _SPELLINGS:
            text = pattern.sub(spelling, text)
        found += _TOKEN.findall(text)
    return "".join(f"{token} " for token in found)
