"""A page is a set of regions. Each viewer is pushed only those whose data changed."""

import hashlib
import re
from collections.abc import Collection, Hashable
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from markupsafe import Markup

from app.rendering.renderer import Renderer
from engine.core.memo import per_table
from engine.ui.panels import Part

_FIRST_TAG = re.compile(r"\s*<([a-zA-Z][\w-]*)")


class Region(NamedTuple):
    """The template draws one element, which has this id, from `data`.

    With `items` it also gets their HTML, as `items()`, or that of a slice of them. An item's template draws one element
    too, and is given its id. A page is never sent an item that it has: while only items change, each is pushed alone,
    and otherwise the unchanged ones are empty stand-ins. So is one of which only the attributes change. See
    static/js/morphing.js.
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


def draw(renderer: Renderer, region: Region, shown: Collection[Part] = ()) -> Markup:
    if region.items is None:
        return renderer.fragment(region.template, region.data)
    kept = {item.key: item for item in shown}
    drawn = [_item(renderer, region.id, kept.get(item.key), item) for item in region.items]
    return renderer.render(
        region.template, data=region.data, items=lambda *span: Markup("".join(drawn[slice(*span or (None,))]))
    )


@lru_cache(4096)
def _item_id(region: str, key: str) -> str:
    # Hashed, so that it is safe in a selector whatever a user typed.
    return f'id="i{hashlib.sha256(f"{region} {key}".encode(errors="replace")).hexdigest()[:10]}"'


class _Drawn(NamedTuple):
    tag: str
    # The opening tag, without its last bracket, and all that follows that.
    opening: str
    inside: str
    stand_in: str


@per_table
def _draw_item(renderer: Renderer, region: str, item: Part) -> _Drawn:
    html, attribute = str(renderer.fragment(item.template, item.data)), _item_id(region, item.key)
    found = _FIRST_TAG.match(html)
    assert found, html
    tag, (attributes, _, inside) = found[1], html[found.end() :].partition(">")
    return _Drawn(tag, f"<{tag} {attribute}{attributes}", inside, f"<{tag} {attribute} data-same></{tag}>")


def _item(renderer: Renderer, region: str, before: Part | None, after: Part) -> str:
    new = _draw_item(renderer, region, after)
    if before is None:
        return f"{new.opening}>{new.inside}"
    if before is after or before == after:
        return new.stand_in
    same_inside = _draw_item(renderer, region, before).inside == new.inside
    return f"{new.opening} data-same-inside></{new.tag}>" if same_inside else f"{new.opening}>{new.inside}"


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
            return "".join([out_of_band(_item(renderer, after.id, *pair)) for pair in changed])
    return out_of_band(draw(renderer, after, (before and before.items) or ()))
