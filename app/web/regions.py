"""A page is a set of regions. Each viewer is pushed only those whose data changed."""

import hashlib
import re
from collections.abc import Hashable, Mapping
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from app.web.rendering import Renderer
from engine.memo import per_table

_FIRST_TAG = re.compile(r"\s*<[a-zA-Z][\w-]*")


class Region(NamedTuple):
    """The template draws one element, which has this id, from `data`.

    With `items` it also gets their HTML as `items`. While their ids stay the same, a changed item is pushed alone.
    An item's template leaves its id out.
    """

    id: str
    template: str
    data: Hashable
    items: tuple["Region", ...] | None = None


@lru_cache(maxsize=8192)
def element_id(prefix: str, key: str) -> str:
    """An id that is safe in a selector, whatever a user typed as the key."""
    return f"{prefix}-{hashlib.sha256(key.encode(errors='replace')).hexdigest()[:12]}"


def _with_attribute(html: str, attribute: str) -> str:
    tag = _FIRST_TAG.match(html)
    assert tag, html
    # Joined as plain text: Markup would escape the attribute.
    return "".join((tag[0], " ", attribute, html[tag.end() :]))


def draw(renderer: Renderer, region: Region) -> Markup:
    if region.items is None:
        return renderer.fragment(region.template, region.data)
    items = Markup("".join([_draw_item(renderer, item) for item in region.items]))
    return renderer.render(region.template, data=region.data, items=items)


@per_table
def _draw_item(renderer: Renderer, item: Region) -> str:
    return _with_attribute(renderer.fragment(item.template, item.data), f'id="{item.id}"')


def out_of_band(html: str, swap: str = "outerMorph") -> str:
    return _with_attribute(html, f'hx-swap-oob="{swap}"')


def changed_fragments(renderer: Renderer, shown: Mapping[str, Region], regions: Mapping[str, Region]) -> list[str]:
    return [
        _difference(renderer, before, region)
        for key, region in regions.items()
        if (before := shown.get(key)) is not region and before != region
    ]


# Viewers who see the same thing hold the very same regions, so all but the first find the answer here.
@per_table
def _difference(renderer: Renderer, before: Region | None, after: Region) -> str:
    if before is not None and before.items is not None and after.items is not None and before.data == after.data:
        old, new = before.items, after.items
        changed = [(one, other) for one, other in zip(old, new, strict=False) if one is not other and one != other]
        if len(old) == len(new) and all(one.id == other.id for one, other in changed):
            return "".join([out_of_band(_draw_item(renderer, item)) for _, item in changed])
    return out_of_band(draw(renderer, after))
