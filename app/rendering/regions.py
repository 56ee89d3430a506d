"""A page is a set of regions. Each viewer is pushed only those whose data changed."""

import hashlib
import re
from base64 import b32encode
from collections.abc import Collection, Hashable
from functools import lru_cache
from itertools import compress
from operator import ne
from typing import NamedTuple, TypeAlias, TypeVar

from markupsafe import Markup

from app.rendering.renderer import Renderer
from engine.core.memo import per_table
from engine.ui.panels import Part

T = TypeVar("T")

_FIRST_TAG = re.compile(r"\s*<([a-zA-Z][\w-]*)")
_ATTRIBUTE = re.compile(r"""(([^\s=]+)(?:=(?:"[^"]*"|'[^']*'|\S+))?)""")
_SWAP = "hx-swap-oob=outerMorph"
# Where a template puts a slice of its items. A user's text cannot hold this, since it is escaped.
_SLOT = re.compile(r"<slot (\w+) (\w+)>")


class Region(NamedTuple):
    """The template draws one element, which has this id, from `data`.

    With `items` it also gets their HTML, as `items()`, or that of a slice of them. An item's template draws one element
    too, and is given its id. A page is never sent an item that it has: while only items change, each is pushed alone,
    and otherwise the unchanged ones are empty stand-ins. So is one of which only attributes change, and it bears just
    those. See static/js/morphing.js.
    """

    id: str
    template: str
    data: Hashable
    items: tuple[Part, ...] | None = None


# Regions that change together, or that the same viewers share.
Group: TypeAlias = tuple[Region, ...]


def draw(renderer: Renderer, region: Region) -> Markup:
    return Markup(_drawn(renderer, region, ()))


def _drawn(renderer: Renderer, region: Region, shown: Collection[Part]) -> str:
    name, template, data, items = region
    if items is None:
        return str(renderer.fragment(template, data))
    kept = {item.key: item for item in shown}
    drawn = [_item(renderer, name, kept.get(item.key), item, "") for item in items]
    frame = _frame(renderer, template, data, bool(items))
    return "".join([piece if isinstance(piece, str) else "".join(drawn[piece]) for piece in frame])


@lru_cache(1024)
def _frame(renderer: Renderer, template: str, data: Hashable, has_items: bool) -> list[str | slice]:
    """What stands around the items, and the slices of them between."""

    def items(*span: int | None) -> Markup:
        part = slice(*span or (None,))
        return Markup(f"<slot {part.start} {part.stop}>" if has_items else "")

    first, *rest = _SLOT.split(str(renderer.render(template, data=data, items=items)))
    pieces: list[str | slice] = [first]
    for *span, text in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        pieces += slice(*(None if end == "None" else int(end) for end in span)), text
    return pieces


class _Drawn(NamedTuple):
    tag: str
    id: str
    attributes: str
    # With the closing tag.
    inside: str


@lru_cache(4096)
def _item_id(region: str, key: str) -> str:
    # Hashed, so that it is safe in a selector whatever a user typed.
    return "id=i" + b32encode(hashlib.sha256(f"{region} {key}".encode(errors="replace")).digest()[:5]).decode()


@per_table
def _draw_item(renderer: Renderer, region: str, item: Part) -> _Drawn:
    return _draw_equal_items(renderer, region, item)


@lru_cache(4096)
def _draw_equal_items(renderer: Renderer, region: str, item: Part) -> _Drawn:
    html = str(renderer.render(item.template, data=item.data)).rstrip()
    found = _FIRST_TAG.match(html)
    assert found, html
    opening, _, inside = html[found.end() :].partition(">")
    return _Drawn(found[1], _item_id(region, item.key), opening, inside)


def _item(renderer: Renderer, region: str, before: Part | None, after: Part, swap: str) -> str:
    tag, own, attributes, inside = new = _draw_item(renderer, region, after)
    old = new if before == after else before and _draw_item(renderer, region, before)
    if not old or old.inside != inside:
        return f"<{tag} {swap}{own}{attributes}>{inside}"
    return f"<{tag} {swap}{own} {'data-same' if old is new else _stand_in(old.attributes, attributes)}></{tag}>"


# The same few changes come round after round.
@lru_cache(2048)
def _stand_in(before: str, after: str) -> str:
    """Its attributes, given those that the element has and those that it is to have."""
    old, new = ({name: written for written, name in _ATTRIBUTE.findall(text)} for text in (before, after))
    gone = " ".join([name for name in old if name not in new])
    changed = [written for name, written in new.items() if old.get(name) != written]
    return " ".join([f'data-same="{gone}"' if gone else "data-same", *changed])


def out_of_band(html: str) -> str:
    tag = _FIRST_TAG.match(html)
    assert tag, html
    return f"<{tag[1]} {_SWAP}{html[tag.end() :].rstrip()}"


def _changed(before: tuple[T, ...], after: tuple[T, ...]) -> list[tuple[T, T]]:
    return list(compress(zip(before, after, strict=True), map(ne, before, after)))


# Viewers who see the same thing hold the very same groups, so all but the first find the answer here.
@per_table
def changed_fragments(renderer: Renderer, before: Group, after: Group) -> str:
    if len(before) == len(after):
        changed = _changed(before, after)
        if all(old.id == new.id for old, new in changed):
            return "".join([_difference(renderer, old, new) for old, new in changed])
    shown = {region.id: region for region in before}
    return "".join([_difference(renderer, old, new) for new in after if (old := shown.get(new.id)) != new])


def _difference(renderer: Renderer, before: Region | None, after: Region) -> str:
    old, new = before and before.items, after.items
    if before and old and new and len(old) == len(new) and before.data == after.data:
        changed = _changed(old, new)
        if all(one.key == other.key for one, other in changed):
            return "".join([_item(renderer, after.id, one, other, _SWAP + " ") for one, other in changed])
    return out_of_band(_drawn(renderer, after, old or ()))
