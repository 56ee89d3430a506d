"""A page is a set of regions. Each viewer is pushed only those whose data changed."""

import re
from collections.abc import Hashable, Mapping
from typing import NamedTuple

from markupsafe import Markup

from app.web.rendering import Renderer
from engine.memo import per_table

_FIRST_TAG = re.compile(r"\s*<[a-zA-Z][\w-]*")


class Region(NamedTuple):
    """The template draws one element, which has this id, from `data`.

    With `items` it also gets their HTML as `items`. While their ids stay the same, a changed item is pushed alone.
    """

    id: str
    template: str
    data: Hashable
    items: tuple["Region", ...] | None = None


def draw(renderer: Renderer, region: Region) -> Markup:
    if region.items is None:
        return renderer.fragment(region.template, region.data)
    items = Markup().join(draw(renderer, item) for item in region.items)
    return renderer.render(region.template, data=region.data, items=items)


def out_of_band(html: str, swap: str = "outerMorph") -> str:
    # As Markup, it would escape the attribute that is added.
    return _FIRST_TAG.sub(rf'\g<0> hx-swap-oob="{swap}"', str(html), count=1)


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
        if len(old) == len(new) and all(one.id == other.id for one, other in zip(old, new, strict=True)):
            changed = ((one, other) for one, other in zip(old, new, strict=True) if one is not other and one != other)
            return "".join(_difference(renderer, one, other) for one, other in changed)
    return out_of_band(draw(renderer, after))
