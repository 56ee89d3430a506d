"""English words and phrases: one spelling for each, and what formulas, statuses and tags come to."""

import re

from engine.core.reading import Json, fold, tidy
from engine.rulesets.log_horizon.importers import terms
from engine.rulesets.log_horizon.importers.grammar.draft import SELF, TARGET, ensure
from engine.rulesets.log_horizon.importers.grammar.formulas import any_of, formula_pattern, tidy_formula
from engine.rulesets.log_horizon.model.statuses import STAGES, STATUSES
from engine.rulesets.log_horizon.model.vocabulary import ABILITIES, ATTRIBUTES, word_in

_SPELLINGS = (
    ("[’‘]", "'"),
    ("[“”]", '"'),
    (r"\brecieve", "receive"),
    (r"\bproccess", "Process"),
    (r"\bmagical (?=damage|defense)", "magic "),
    ("defence", "defense"),
    (r"\b(?:can not|can't)\b", "cannot"),
    (r"\btarget\(s\)", "target"),
    (r"\b(?:sq\.|squares?\b(?<=\d square)|squares\b)", "Sq"),
    (r"\[HP\]", "HP"),
    (r"^(?:also|additionally|in addition), ", "also "),
    (r"\b(to|on) (?:each|all|all the|every) targets?\b", r"\1 the target"),
    (r"\bpoints of (?=\w+ damage)", ""),
    (r"\bthe amount of (?=expected|HP damage)", "the "),
    (r"^(\+ ?\d+D?) damage\b", r"add \1 to the damage"),
    (r" +([,.])", r"\1"),
)
_NUMBERS = {"one": "1", "a": "1", "two": "2", "three": "3", "four": "4"}


def normal(sentence: str) -> str:
    text = tidy(sentence)
    for pattern, spelling in _SPELLINGS:
        text = re.sub(pattern, spelling, text, flags=re.IGNORECASE)
    return text.rstrip(". ")


WHO = r"(?:you|yourself|(?:the |each )?targets?|they|them)\b"
WHOSE = r"(?:your|their|its|(?:the )?target's)"
COUNT = rf"(?:\d{{1,2}}|\[SR\]|{any_of(_NUMBERS)})"
DAMAGE_TYPE = "(?:physical|magic|penetrating|direct)"
_AND = "(?:,? and |,? or |, | )?"
STATUS_NAME = any_of((*STATUSES, *STAGES, "Confused"))
PLAIN_STATUSES = rf"\[{STATUS_NAME}\](?:{_AND}\[{STATUS_NAME}\])*"
TAG = r"\[[A-Za-z -]{2,24}\]"
TAGS = rf"{TAG}(?:{_AND}(?:an? )?{TAG})*"
ATTACKS = (
    rf"(?:\[(?:Weapon|Melee|Ranged|Magic|Special) Attacks?\]{_AND})*\[(?:Weapon|Melee|Ranged|Magic|Special) Attacks?\]"
)
NAMES = rf'"[^"]+"(?:{_AND}"[^"]+")*'

_FIGURES = {
    "Attack Power": "attack",
    "Magic Power": "magic",
    "Recovery": "recovery",
    "Physical Defense": "physical_defense",
    "Magic Defense": "magic_defense",
    "Initiative": "initiative",
    "Speed": "speed",
    "Max HP": "max_hp",
    "Hate Multiplier": "hate_multiplier",
    **{f"Base {ability}": f"base_{ability}" for ability in ABILITIES},
    **{f"{ability}{mod}": ability for ability in ABILITIES for mod in ("", " Mod")},
}
_VALUES = {word: word.replace(" Power", "").replace(" Mod", "") for word in (*_FIGURES, "SR", "CR", "Hate")}
_VALUES |= {"Attack": "Attack", "Magic": "Magic", "Number of Targets": "Targets"}
_VALUES |= {"Number of Bad Statuses on target": "Target Bad Statuses"}
_FOLDED_VALUES = {fold(word): name for word, name in _VALUES.items()}
_VALUE_NAME = any_of(_VALUES) + r"(?![a-wyz])"
_SHIELD = (
    r"(?:(?:one|a) [\[(]?shield[\])]?(?: you (?:have equipped|are equipped with))?\)?'s [\[(](?:Physical|Magic) Defense"
    r"[\])](?: that is equipped)?)"
)
_VALUE = rf"\(?{_SHIELD}|(?:your|(?:the )?target's) [\[(]{_VALUE_NAME}[\])]|{_VALUE_NAME}"
FORMULA = formula_pattern(_VALUE, gap=" ?")
SIGNED = rf"(?=[+-]){FORMULA}"
STATUS = rf"\[(?P<name>{STATUS_NAME})(?: ?\((?P<against>[A-Za-z, ]+)\))?(?: ?: ?(?P<rating>{FORMULA}))?\]"

_STATS = dict(_FIGURES) | {"Inventory Slots": "inventory_slots", "Starting Fate": "starting_fate"}
for _word in (*ATTRIBUTES, "Analysis", "Operation"):
    _STATS |= dict.fromkeys((_word, f"{_word} Check", f"{_word} Checks"), word_in(ATTRIBUTES, _word))
for _word, _stat in (("Hit", "hit"), ("Attack", "hit"), ("Accuracy", "hit"), ("Defense", "dodge"), ("Dodge", "dodge")):
    _STATS |= dict.fromkeys((f"{_word} Check", f"{_word} Checks"), _stat)
_STATS |= dict.fromkeys(("damage", "damage roll", "damage rolls", "damage dealt"), "damage")
_STATS |= dict.fromkeys(("amount of HP recovered", "HP recovered", "healing"), "healing")
_STATS |= dict.fromkeys(("distance moved", "move distance", "distance the target moves"), "move")
_STATS |= dict.fromkeys(("that check", "this check", "result of the check", "all checks"), "checks")
_FOLDED_STATS = {fold(word): stat for word, stat in _STATS.items()}
STAT = rf"(?:\[{any_of(_STATS)}\]|{any_of(_STATS)}\b)"
STATS = rf"{STAT}(?:(?:,? and |, ){STAT})*"


def who(word: str) -> str:
    """Empty for "they", which is whoever was last named."""
    word = word.lower()
    return SELF if word.startswith("you") else TARGET if "target" in word else ""


def count(word: str) -> str:
    return _NUMBERS.get(word.lower()) or formula(word)


def formula(text: str) -> str:
    return tidy_formula(re.sub(_VALUE, _value, text, flags=re.IGNORECASE))


def _value(found: re.Match[str]) -> str:
    text = found[0].lower()
    if "shield" in text:
        opened = "(" * (text.count("(") - text.count(")"))
        return opened + ("Shield Magic Defense" if "magic" in text else "Shield Defense")
    owner, _, name = text.rpartition(" [") if text.endswith("]") else text.rpartition(" (")
    return ("Target " if "target" in owner else "") + _FOLDED_VALUES[fold(name.rstrip("])"))]


def stats(text: str) -> list[str]:
    return [_FOLDED_STATS[fold(word.strip("[]"))] for word in re.findall(STAT, text, re.IGNORECASE)]


def trait(word: str) -> str:
    word = word.strip()
    ensure(re.fullmatch(r"[A-Za-z-]+(?: [A-Za-z-]+){0,2}", word))
    ensure(not re.search(r"(?i)\b(?:not?|non|any|with|without|than|has|is|the|in|slots?|checks?|moves?)\b", word))
    return terms.tag(re.sub(r"(?i)(attack|shield|bow)s$", r"\1", word))


def bracketed(text: str) -> list[str]:
    return [trait(word) for word in re.findall(r"\[([^\[\]]+)\]", text)]


def actions(text: str) -> list[str]:
    return re.findall('"([^"]+)"', text)


def status(name: str, against: str = "", rating: str = "") -> Json:
    kinds = [re.sub(r"(?i) damage$", "", word.strip()) for word in against.split(",")] if against else []
    written = word_in((*STATUSES, *STAGES), name) + (f" ({', '.join(map(trait, kinds))})" if kinds else "")
    return {"status": written} | ({"rating": formula(rating)} if rating else {})
