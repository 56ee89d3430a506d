"""HTML, as Foundry keeps descriptions, turned into plain paragraphs."""

import re
from html.parser import HTMLParser

_BLOCKS = frozenset({"p", "div", "br", "hr", "li", "ul", "ol", "tr", "table", "blockquote", "section", "pre"}) | {
    f"h{level}" for level in range(1, 7)
}
_INLINE = frozenset(
    {"a", "b", "i", "u", "s", "em", "strong", "span", "sub", "sup", "code", "font", "img", "small", "mark"}
    | {"td", "th", "tbody", "thead", "tfoot", "col", "colgroup", "caption"}
    | {"meta", "figure", "o:p", "wbr", "html", "body"}
)
_UNSEEN = frozenset({"script", "style"})
_LINK = re.compile(r"@\w+\[[^\[\]]*\]\{([^{}]*)\}")
# Its formula, and its label.
INLINE_ROLL = re.compile(r"\[\[(?:/\w+ |(?=\d))([^\[\]]*)\]\](?:\{([^{}]*)\})?")
CELL = "\ue000"


class _Reader(HTMLParser):
    def __init__(self, cells: bool) -> None:
        super().__init__()
        self.cells, self.in_cell = cells, False
        self.pieces: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _BLOCKS:
            self._break(tag)
        elif tag in ("td", "th"):
            self.in_cell = self.cells
            self.pieces.append(CELL if self.cells else " ")
        elif tag not in _INLINE and tag not in _UNSEEN:
            # The packs write a class as <Guardian> without escaping it.
            self.pieces.append(self.get_starttag_text() or "")

    def handle_endtag(self, tag: str) -> None:
        if tag in _BLOCKS:
            self._break(tag)

    def _break(self, tag: str) -> None:
        self.in_cell &= tag not in ("tr", "table")
        self.pieces.append(" " if self.in_cell else "\n")

    def handle_data(self, data: str) -> None:
        if self.cdata_elem is None:
            self.pieces.append(data.replace("\n", " ") if self.in_cell else data)


def plain_text(html: str, *, rolls: bool = False, cells: bool = False) -> str:
    """One line to a paragraph. Links leave their labels, and so do inline rolls unless `rolls` keeps them whole.

    With `cells` a row of a table is one line, with `CELL` before each cell.
    """
    reader = _Reader(cells)
    # The parser gives up on a marked section that it does not know.
    reader.feed(html.replace("<![", "&lt;!["))
    reader.close()
    text = _LINK.sub(r"\1", "".join(reader.pieces))
    text = text if rolls else INLINE_ROLL.sub(lambda roll: roll[2] or roll[1], text)
    return "\n".join(line for raw in text.splitlines() if (line := " ".join(raw.split())))
