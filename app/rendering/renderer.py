"""Jinja, set up for one language and one ruleset, with fragments cached by value."""

import hashlib
import html
import json
import re
from collections.abc import Hashable, MutableMapping
from functools import cache, lru_cache, partial
from typing import Any

from jinja2 import BaseLoader, Environment, FileSystemLoader, StrictUndefined, Template
from jinja2.ext import Extension
from markupsafe import Markup, escape

from app import paths
from app.rendering import languages
from app.rendering.markdown import markdown
from engine.core.shipped import CLOSE, OPEN, escaped_in_json, localised
from engine.core.words import Name, Phrase, Series, Wording, plain, say, series, term
from engine.ui.buttons import act
from engine.ui.cards import Sheet

_CACHED_FRAGMENTS = 4096
_WORDED = Phrase, Name, Series


@cache
def glyph_names() -> frozenset[str]:
    return frozenset(file.stem for file in (paths.STATIC / "vendor" / "glyphs").glob("*.svg"))


@cache
def static_version() -> str:
    """Changes with any static file, so that browsers may keep them for good and still see an upgrade."""
    files = sorted((str(file), file.stat().st_size, file.stat().st_mtime) for file in paths.STATIC.rglob("*.*"))
    return hashlib.sha256(repr(files).encode()).hexdigest()[:10]


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        """Every render and import walks the globals, which is slow in the ChainMap that Jinja would use."""
        return {**self.globals, **(d or {})}


class _Compact(Extension):
    """A template's indentation would be a twentieth of every push, and the quotes round single words a fiftieth."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        source = re.sub(r' (class|type|role|aria-hidden)="([a-z-]+)"(?=[ >\n])', r" \1=\2", source)
        # Jinja drops the line break after a block tag, so there one space stays to part the words.
        return re.sub(r"(?m)(?:(?<=%}\n )|(?<!%}\n)^) +", "", source)


class Renderer:
    def __init__(self, root: str, language: str, ruleset_folder: str, loader: BaseLoader) -> None:
        self.language = language
        self.folder = ruleset_folder
        self._static = f"{root}/static/{static_version()}"
        self._messages = languages.catalogue(language, ruleset_folder)
        self._shipped = partial(languages.shipped_word, language, ruleset_folder)
        self._shipped_html = lru_cache(1024)(lambda key: _escaped(self._shipped(html.unescape(key))))
        self._comma = self.translate(say("{first}, {second}").key).format(first="", second="")
        self.fragment = lru_cache(_CACHED_FRAGMENTS)(self._fragment)
        self._template = cache(self._load)
        self._environment = _Environment(
            loader=loader,
            autoescape=True,
            extensions=[_Compact],
            undefined=StrictUndefined,
            finalize=self._printable,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            cache_size=-1,
        )
        self._environment.filters |= {
            "plain": self.plain,
            "json": _json,
            "markdown": lambda text: markdown(self.localised(text)),
            "quoted": _quoted,
            "stored": _stored,
            "kept": _kept,
        }
        self._environment.globals |= {
            "_": say,
            "term": term,
            "series": series,
            "act": act,
            "glyph": lru_cache(1024)(self._glyph),
            "fragment": self.fragment,
            "stylesheets": stylesheets,
            "languages": languages.LANGUAGES,
            "root": root,
            "static": self._static,
            "language": language,
        }

    def render(self, template: str, /, **values: object) -> Markup:
        """Shipped words are translated here, in the finished HTML, so that no template has to know which they are."""
        return Markup(localised(self._template(template).render(values), self._shipped_html, html=True))

    def sheet(self, sheet: Sheet, name: str, above: str = "") -> Markup:
        content = above + self.render(sheet.template, data=sheet.data)
        return self.render("dialogs/sheet.html", sheet=sheet, name=name, content=content)

    def translate(self, key: str) -> str:
        return self._messages.get(key) or self.localised(key)

    def localised(self, text: str) -> str:
        return localised(text, self._shipped)

    def plain(self, wording: Wording) -> str:
        return plain(wording, self.translate, self._comma)

    def html(self, wording: Wording) -> Markup:
        return Markup(localised(self._html(wording), self._shipped_html, html=True))

    def _html(self, wording: Wording) -> str:
        """Each piece is escaped once and joined as plain text, which is far quicker than Markup's own methods."""
        match wording:
            case Phrase(key, ()):
                return _escaped(self.translate(key))
            case Phrase(key, data):
                return _escaped(self.translate(key)).format_map({name: self._html(value) for name, value in data})
            case Name(name, side):
                # No quotes, so that a name printed inside an attribute cannot end it.
                return f"<b class=name-{side if side.isalpha() else 'none'}>{_escaped(name)}</b>"
            case Series(items, separator):
                return _escaped(self._comma if separator is None else separator).join(map(self._html, items))
            case _:
                return _escaped(wording)

    def _load(self, name: str) -> Template:
        """A name without ".html" is one of the ruleset's own."""
        path = name if name.endswith(".html") else f"rulesets/{self.folder}/{name}.html"
        return self._environment.get_template(path)

    def _printable(self, value: object) -> object:
        if isinstance(value, _WORDED):
            return self.html(value)
        return "" if value is None else value

    def _fragment(self, template: str, data: Hashable) -> Markup:
        return self.render(template, data=data)

    def _glyph(self, name: str) -> Markup:
        if not name:
            return Markup()
        address = f"{self._static}/vendor/glyphs/{name if name in glyph_names() else 'help'}.svg#g"
        return Markup(f'<svg class=glyph aria-hidden=true><use href="{escape(address)}"/></svg>')


def _escaped(value: object) -> str:
    return str(escape(value))


def _quoted(value: str) -> Markup:
    """An attribute's value in single quotes, between which JSON is a third shorter."""
    return Markup("'" + _escaped(value).replace("&#34;", '"') + "'")


def _json(value: object) -> str:
    """JSON as plain text, which autoescape then makes safe in a quoted attribute."""
    return escaped_in_json(json.dumps(value, ensure_ascii=False, separators=(",", ":")))


def _stored(value: object) -> Markup:
    """An attribute's value that comes back in a command, so its shipped words stay as they are stored."""
    return Markup(_escaped(value).replace(OPEN, f"&#{ord(OPEN)};").replace(CLOSE, f"&#{ord(CLOSE)};"))


def _kept(value: object) -> Markup:
    """For a box that shows shipped words: what it sends unless it is changed. See static/js/forms.js."""
    return Markup(f' data-kept="{_stored(value)}"' if isinstance(value, str) and CLOSE in value else "")


@cache
def renderer_for(root: str, language: str, ruleset_folder: str = "") -> Renderer:
    return Renderer(root, language, ruleset_folder, FileSystemLoader(paths.TEMPLATES))


@cache
def stylesheets(*folders: str) -> tuple[str, ...]:
    files = (file for folder in folders for file in sorted((paths.STATIC / "css" / folder).glob("*.css")))
    return tuple(file.relative_to(paths.STATIC).as_posix() for file in files)
