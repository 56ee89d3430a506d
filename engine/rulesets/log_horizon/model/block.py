"""The lines of a data block: check, target, range, cost and limit."""

import re
from dataclasses import dataclass
from typing import Annotated, Literal, Self

from pydantic import PlainValidator

from engine.core.errors import Unreadable
from engine.core.words import say
from engine.rulesets.log_horizon.model.formulas import ONE, ZERO, Amount, Formula
from engine.rulesets.log_horizon.model.notation import Notation
from engine.rulesets.log_horizon.model.vocabulary import ATTRIBUTES, key, tag_spelt, word_in

_NOTHING = ("", "none", "no", "nocheck")
# A check against one of these reads the number from its target.
DIFFICULTIES = ("identification", "detection", "analyze_difficulty", "disable_difficulty")


def _unreadable(text: str, examples: str) -> Unreadable:
    return Unreadable(say("“{value}” is not understood. Examples: {examples}", value=text, examples=examples))


@dataclass(frozen=True, slots=True)
class Check(Notation):
    """The user rolls an attribute, or a value of the skill's own. `against` is an attribute if it is opposed."""

    kind: Literal["None", "Automatic", "Basic", "Opposed", "Refer"] = "None"
    roll: str | Amount = ""
    against: str | int | None = None
    # What the block adds to the attribute, as in "Accuracy + SR".
    bonus: Formula = ZERO

    @classmethod
    def parse(cls, text: str) -> Self:
        if key(text) in _NOTHING:
            return cls()
        if key(text) in ("auto", "automatic", "automaticsuccess"):
            return cls("Automatic")
        if key(text) == "refer":
            return cls("Refer")
        inner = re.sub(r"(?i)^(?:opposed|basic)(?: ?check)? ?(?:\((.*)\)|:(.*))$", r"\1\2", text)
        first, *rest = re.split(r"(?i)vs\.?|versus| v\.? |/", inner, maxsplit=1)
        added = re.fullmatch(r"([^0-9+]+)\+(.+)", first)
        try:
            first, bonus = (added[1], Formula.parse(added[2].strip())) if added else (first, ZERO)
            roll = Amount.parse(first.strip()) if re.search("[0-9]", first) else word_in(ATTRIBUTES, first)
            against = cls._against(rest[0].strip()) if rest else None
        except Unreadable:
            raise _unreadable(text, "Accuracy vs Evasion; 8+2D vs Resistance; Athletics vs 10; Automatic") from None
        return cls("Opposed" if against in ATTRIBUTES else "Basic", roll, against, bonus)

    @staticmethod
    def _against(text: str) -> str | int:
        if re.fullmatch("[0-9]{1,6}", text):
            return int(text)
        aliases = {"identificationdifficulty": "identification", "detectiondifficulty": "detection"}
        return word_in((*ATTRIBUTES, *DIFFICULTIES), text, aliases)

    @property
    def rolled(self) -> bool:
        return self.kind in ("Basic", "Opposed")

    @property
    def dodged(self) -> bool:
        return self.against in ("evasion", "resistance")

    def __str__(self) -> str:
        if not self.rolled:
            return self.kind
        sides = (self.roll,) if self.against is None else (self.roll, self.against)
        roll, *against = (str(side).replace("_", " ").title() for side in sides)
        return " vs ".join((roll if self.bonus == ZERO else f"{roll} + {self.bonus}", *against))


@dataclass(frozen=True, slots=True)
class Target(Notation):
    """`size` counts the targets, or the squares of a Wide or a Line. Without `pick` an area takes all."""

    kind: Literal["Self", "Count", "Area", "Wide", "Line", "Refer"] = "Self"
    size: Formula = ONE
    pick: bool = True

    @classmethod
    def parse(cls, text: str) -> Self:
        if key(text) in (*_NOTHING, "self"):
            return cls()
        if key(text) in ("single", "singletarget", "refer"):
            return cls("Refer" if key(text) == "refer" else "Count")
        area = re.fullmatch(r"(?i)(area|range|wide|line) ?(.*?) ?(?:\( ?(p|a|pick|all) ?\)|(pick|all))?", text)
        try:
            if not area:
                return cls("Count", Formula.parse(re.sub(r"(?i) ?targets?$", "", text)))
            pick = (area[3] or area[4] or "p")[0] in "pP"
            if key(area[1]) in ("area", "range") and not area[2]:
                return cls("Area", ZERO, pick)
            return cls("Line" if key(area[1]) == "line" else "Wide", Formula.parse(area[2]), pick)
        except Unreadable:
            raise _unreadable(text, "Self; Single; 2 targets; Area (Pick); Wide 1 (All); Line 3 (Pick)") from None

    @property
    def is_area(self) -> bool:
        return self.kind in ("Area", "Wide", "Line")

    def __str__(self) -> str:
        if self.kind == "Count":
            return "Single" if self.size == ONE else f"{self.size} targets"
        if not self.is_area:
            return self.kind
        return f"{self.kind}{'' if self.kind == 'Area' else f' {self.size}'} ({'Pick' if self.pick else 'All'})"


@dataclass(frozen=True, slots=True)
class Range(Notation):
    kind: Literal["Squares", "Weapon", "Refer"] = "Squares"
    squares: Formula = ZERO

    @classmethod
    def parse(cls, text: str) -> Self:
        if key(text) in (*_NOTHING, "close", "closerange") and not re.search("[0-9]", text):
            return cls()
        if key(text) in ("weapon", "refer"):
            return cls("Weapon" if key(text) == "weapon" else "Refer")
        try:
            squares = Formula.parse(re.sub(r"(?i) ?(sq\.?|squares?)$", "", text))
        except Unreadable:
            raise _unreadable(text, "Close; Weapon; 4") from None
        if text.startswith("-"):
            raise Unreadable(say("must be at least {least}", least="0"))
        return cls("Squares", squares)

    def __str__(self) -> str:
        if self.kind != "Squares":
            return self.kind
        return "Close" if self.squares == ZERO else f"{self.squares} Sq"


_RESOURCES = ("Hate", "Fate", "HP", "Fatigue", "Item", "Tag")
_NEXT_PRICE = re.compile(
    r"(?i) ?(?:[,&+;]|\band\b) ?(?=hate(?! ?cost)|fate)| ?(?:[,&;]|\band\b) ?(?=hp|fatigue|item|tag)(?![^()]*\))"
)
_NO_END = Formula.parse("99")


@dataclass(frozen=True, slots=True)
class Price:
    """With `most`, the user chooses an amount up to that. An Item or a Tag is one that answers to any of `words`."""

    resource: str
    amount: Formula
    payer: str = ""
    most: Formula | None = None
    words: tuple[str, ...] = ()

    @classmethod
    def parse(cls, text: str) -> Self:
        found = (
            re.fullmatch(r"(?i)(hate|fate) ?:? ?([^-].*?) ?(?:\( ?(party|allies) ?\))?()", text)
            or re.fullmatch(r"(?i)(hp|fatigue) ?:? ?([^-: ].*)()()", text)
            or re.fullmatch(r"(?i)(item|tag)s? ?:? ?((?!-).*?) ?()\(([^()]*\w[^()]*)\)", text)
        )
        if not found:
            raise _unreadable(text, "Hate 2; Hate 1 (Party); Hate 1, Fate 0 to 3; HP 10; Item 1 (Poison); Tag 1 (Ammo)")
        least, most = cls._bounds(found[2] or "1")
        words = tuple(tag_spelt(word) for word in re.split("[,、]", found[4]) if word.strip())
        return cls(word_in(_RESOURCES, found[1]), least, (found[3] or "").title(), most, words)

    @staticmethod
    def _bounds(text: str) -> tuple[Formula, Formula | None]:
        if endless := re.fullmatch(r"(?i)(.+?) or more", text):
            return Formula.parse(endless[1]), _NO_END
        dashed = re.fullmatch(r"([0-9]{1,6}) ?- ?([0-9]{1,6})", text)
        rising = dashed if dashed and int(dashed[1]) < int(dashed[2]) else None
        if not (ends := rising or re.fullmatch(r"(?i)(.+?)(?: to | ?[~–〜] ?)(.+)", text)):
            return Formula.parse(text), None
        least, most = Formula.parse(ends[1]), Formula.parse(ends[2])
        if least.constant and most.constant and least.constant.flat > most.constant.flat:
            raise Unreadable(say("“{value}” should go from the least to the most", value=text))
        return least, most

    @property
    def endless(self) -> bool:
        return self.most == _NO_END

    def __str__(self) -> str:
        upward = "" if self.most is None else " or more" if self.endless else f" to {self.most}"
        about = self.payer or ", ".join(self.words)
        return f"{self.resource} {self.amount}{upward}" + (f" ({about})" if about else "")


@dataclass(frozen=True, slots=True)
class Cost(Notation):
    prices: tuple[Price, ...] = ()
    refer: bool = False
    # The price whose amount the user chooses, which formulas read as Spent.
    variable: Price | None = None

    @classmethod
    def parse(cls, text: str) -> Self:
        if key(text) in (*_NOTHING, "0", "refer"):
            return cls(refer=key(text) == "refer")
        prices = tuple(map(Price.parse, _NEXT_PRICE.split(text)))
        variable = [price for price in prices if price.most is not None]
        if len(variable) > 1:
            raise Unreadable(say("Only one amount of a cost can be left to the user."))
        return cls(prices, variable=variable[0] if variable else None)

    def __str__(self) -> str:
        return "Refer" if self.refer else ", ".join(map(str, self.prices))


@dataclass(frozen=True, slots=True)
class Limit(Notation):
    """`per` is round, scene or scenario; "party" for once a scenario among the party; "refer"; or empty."""

    per: str = ""
    count: Formula = ONE

    @classmethod
    def parse(cls, text: str) -> Self:
        if key(text) in (*_NOTHING, "party", "refer"):
            return cls("" if key(text) in _NOTHING else key(text))
        periods = "(?P<per>round|scenario|scene|session)"
        found = re.fullmatch(rf"(?i)(?P<count>.+?) ?(?:/|per) ?{periods}", text) or re.fullmatch(
            rf"(?i){periods} ?(?P<count>.+)", text
        )
        if not found:
            raise _unreadable(text, "1/round; SR/scene; 2/scenario; Party")
        count = {"once": "1", "twice": "2"}.get(key(found["count"]), found["count"])
        return cls(key(found["per"]).replace("session", "scene"), Formula.parse(count))

    def __str__(self) -> str:
        return self.per.title() if self.per in ("", "party", "refer") else f"{self.count}/{self.per}"


def _difficulty(value: object) -> int | str:
    if key(str(value)[:80]) in ("auto", "automatic"):
        return "Auto"
    if key(str(value)[:80]) in ("impossible", "n/a"):
        return "Impossible"
    if isinstance(value, bool) or not re.fullmatch("[0-9]{1,6}", key(str(value)[:80])) or str(value).startswith("-"):
        raise _unreadable(str(value)[:80], "9; Auto; Impossible")
    return int(key(str(value)))


# A number, "Auto" or "Impossible".
Difficulty = Annotated[int | str, PlainValidator(_difficulty)]
