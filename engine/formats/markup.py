"""HTML, as Foundry keeps descriptions, turned into plain paragraphs."""

import re
from html.parser import HTMLParser

_BLOCKS = frozenset({"p", "div", "br", "hr", "li", "ul", "ol", "tr", "table", "blockquote", "section", "pre"}) | {
    f"h{level}" for level in range(1, 7)
}
_INLINE = frozenset(
    {"a", "b", "i", "u", "s", "em", "strong", "span", "sub", "sup", "code", "font", "img", "small", "mark"}
    | {"td", "th", "tbody", "thead", "html", "body"}
)
_UNSEEN = frozenset({"script", "style"})
_LINK = re.compile(r"@\w+\[[^\[\]]*\]\{([^{}]*)\}")
_INLINE_ROLL = re.compile(r"\[\[/\w+ ([^\[\]]*)\]\](?:\{([^{}]*)\})?")


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _BLOCKS:
            self.pieces.append("\n")
        elif tag in ("td", "th"):
            self.pieces.append(" ")
        elif tag not in _INLINE and tag not in _UNSEEN:
            # The packs write a class as <Guardian> without escaping it.
            self.pieces.append(self.get_starttag_text() or "")

    def handle_endtag(self, tag: str) -> None:
        if tag in _BLOCKS:
            self.pieces.append("\n")

    def handle_data(self, data: str) -> None:
        if self.cdata_elem is None:
            self.pieces.append(data)


def plain_text(html: str) -> str:
    """One line to a paragraph. Links and inline rolls leave their labels."""
    reader = _Reader()
    # The parser gives up on a marked section that it does not know.
    reader.feed(html.replace("<![", "&lt;!["))
    reader.close()
    text = _LINK.sub(r"\1", "".join(reader.pieces))
    text = _INLINE_ROLL.sub(lambda roll: roll[2] or roll[1], text)
    return "\n".join(line for raw in text.splitlines() if (line := " ".join(raw.split())))
