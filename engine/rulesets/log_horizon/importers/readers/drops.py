"""An enemy's drop table. A row is its faces, such as "１～３", and text such as "name［tag］（15G）×2＆200G"."""

import re
from collections.abc import Iterable

from engine.core import limits
from engine.core.reading import Json, tidy
from engine.core.words import say
from engine.rulesets.log_horizon.importers import terms
from engine.rulesets.log_horizon.importers.batch import Batch

_MOST_ROWS = 40
_PRICE = re.compile(r"[(（] ?([\d,，]{1,7}) ?[GＧ] ?[)）]")
_COUNT = re.compile(r"(?:×|(?<![A-Za-z])[xｘ*＊]) ?(\d{1,3})(?![\dGＧ])")
_TAG = re.compile(r"[\[［]([^\[\]［］]{1,40})[\]］]")
_PAGE = re.compile(r"[(（][^()（）]*[pPｐＰ]\.? ?\d+ ?[)）]")
_COINS = re.compile(r"(?:現金)?([\d,]{1,7}) ?G")
_ROLLED_COINS = re.compile(
    r"(?:現金)?[(\[]?(?P<dice>[1-9])[Dd]6?(?:\+(?P<inner>\d{1,4})(?=[)\]]))?[)\]]?"
    r"(?:[×x*](?P<times>\d{1,5}))?[)\]]?(?:\+(?P<flat>\d{1,6}))?[)\]]?G"
)


def with_drops(batch: Batch, unit: Json, table: Iterable[tuple[str, str, str]]) -> Json:
    """Each row is faces, what drops, and a description. One that no roll gives joins the enemy's text."""
    drops: list[Json] = []
    lines = [unit.get("text", "")]
    for faces, things, text in table:
        when = _when(faces)
        # An English name may have an ampersand of its own.
        parts = [part.strip() for part in re.split(r"＆|(?<![A-Za-z] )&|(?<=\dG) &", things) if part.strip()]
        if when is None or len(drops) + len(parts) > _MOST_ROWS:
            lines.append(f"{faces}: {things} {text}".strip())
            batch.note(say("A drop that no roll gives is in the enemy’s text, for the GM to hand out."), unit["name"])
            continue
        drops += (_thing(part, text) | when for part in parts)
    return unit | {"drops": drops, "text": "\n".join(filter(None, lines))[: limits.TEXT_LENGTH]}


def _when(faces: str) -> Json | None:
    faces = tidy(faces).replace(" ", "").lower()
    if faces in ("固定", "fixed", "always", ""):
        return {"fixed": True}
    if found := re.fullmatch(r"([0-9]{1,3})(?:([~〜+-]|以上)([0-9]{1,3})?)?", faces):
        most = int(found[3] or 0) if found[2] else int(found[1])
        return {"least": int(found[1])} | ({"most": most} if most else {})
    return None


def _thing(written: str, text: str) -> Json:
    row: Json = {"name": written, "count": 1}
    if coins := _COINS.fullmatch(tidy(written)):
        row["price"] = _number(coins[1])
    elif rolled := _ROLLED_COINS.fullmatch(tidy(written).replace(" ", "")):
        per_pip = int(rolled["times"] or 1)
        flat = min(limits.NUMBER, int(rolled["inner"] or 0) * per_pip + int(rolled["flat"] or 0))
        row |= {"name": "Coins", "dice": int(rolled["dice"]), "per_pip": per_pip, "price": flat}
    else:
        count, price, tags = _COUNT.search(written), _PRICE.search(written), _TAG.findall(written)
        bare = written
        for part in (_PRICE, _COUNT, _TAG, _PAGE):
            bare = part.sub("", bare)
        row |= {"name": _unbroken(bare) or next(iter(tags), written), "count": int(count[1]) if count else 1}
        row |= {"price": _number(price[1]) if price else 0, "tags": [terms.tag(tidy(tag)) for tag in tags]}
        if count and price and price.start() > count.start():
            row["price"] //= max(1, row["count"])
    if len(row["name"]) > limits.NAME_LENGTH:
        row["name"], text = row["name"][: limits.NAME_LENGTH], f"{written}\n{text}".strip()
    return {name: value for name, value in (row | {"text": text[: limits.TEXT_LENGTH]}).items() if value}


def _number(digits: str) -> int:
    return min(limits.NUMBER, int(re.sub(r"\D", "", digits) or 0))


def _unbroken(name: str) -> str:
    """Scraping left spaces inside Japanese words."""
    return re.sub(r"(?<=[ぁ-ヶー一-龠]) (?=[ぁ-ヶー一-龠])", "", name).strip(" \u3000:：")
