"""A page is a set of regions. Each viewer is pushed only those whose data changed."""

import hashlib
import re
from collections.abc import Hashable
from typing import NamedTuple, TypeAlias

from markupsafe import Markup

from app.rendering.renderer import Renderer
from engine.core.memo import per_table
from engine.ui.panels import Part

_FIRST_TAG = re.compile(r"\s*<[a-zA-Z][\w-]*")


class Region(NamedTuple):
    """The template draws one element, which has this id, from `data`.

    With `items` it also gets their HTML as `items`. While their keys stay the same, a changed item is pushed alone.
    An item's template draws one element too, and is given its id.
    """

    id: str
    template: str
    data: Hashable
    items: tuple[Part, ...] | None = None


# Regions that change together, or that the same viewers share.
Group: TypeAlias = tuple[Region, ...]


def _with_attribute(html: str, attribute: str) -> str:
    tag = _FIRST_TAG.match(str(html))
    assert tag, html
    return f"{tag[0]} {attribute}{tag.string[tag.end() :]}"


def draw(renderer: Renderer, region: Region) -> Markup:
    if region.items is None:
        return renderer.fragment(region.template, region.data)
    items = Markup("".join([_draw_item(renderer, region.id, item) for item in region.items]))
    return renderer.render(region.template, data=region.data, items=items)


@per_table
def _draw_item(renderer: Renderer, region: str, item: Part) -> str:
    # Hashed, so that it is safe in a selector whatever a user typed.
    digest = hashlib.sha256(item.key.encode(errors="replace")).hexdigest()[:12]
    return _with_attribute(renderer.fragment(item.template, item.data), f'id="{region}-{digest}"')


def out_of_band(html: str, swap: str = "outerMorph") -> str:
    return _with_attribute(html, f'hx-swap-oob="{swap}"')


# Viewers who see the same thing hold the very same groups, so all but the first find the answer here.
@per_table
def changed_fragments(renderer: Renderer, before: Group, after: Group) -> str:
    shown = {region.id: region for region in before}
    return "".join([_difference(renderer, old, new) for new in after if (old := shown.get(new.id)) != new])


def _difference(renderer: Renderer, before: Region | None, after: Region) -> str:
    if before is not None and before.items is not None and after.items is not None and before.data == after.data:
        old, new = before.items, after.items
        changed = [(one, other) for one, other in zip(old, new, strict=False) if one is not other and one != other]
        if len(old) == len(new) and all(one.key == other.key for one, other in changed):
            return "".join([out_of_band(_draw_item(renderer, after.id, item)) for _, item in changed])
    return out_of_band(draw(renderer, after))
