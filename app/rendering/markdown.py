"""A GM's notes as HTML. They may come from a stranger's scenario, so they can neither hold HTML nor fetch a picture."""

from markdown_it import MarkdownIt
from markupsafe import Markup

_MARKDOWN = MarkdownIt("js-default", {"breaks": True}).disable("image")


def markdown(text: str) -> Markup:
    tokens = _MARKDOWN.parse(text)
    for link in (child for token in tokens for child in token.children or () if child.type == "link_open"):
        link.attrs |= {"target": "_blank", "rel": "noreferrer"}
    return Markup(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))
