"""Static files, under an address that changes when any of them does."""

import mimetypes
from functools import cache, lru_cache
from pathlib import Path

from rjsmin import jsmin  # type: ignore[import-untyped]
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import FileResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Scope

from app import paths
from app.rendering.renderer import static_version, stylesheets

# The style sheets of these folders are sent as one, which compresses far better. It lies as deep as they do, for url().
_JOINED = {"css/all.css": ("",), "css/table/all.css": ("table", "map", "chat", "story", "imports")}


@cache
def _joined(name: str) -> bytes:
    return b"\n".join((paths.STATIC / sheet).read_bytes() for sheet in stylesheets(*_JOINED[name]))


@lru_cache(256)
def _minified(file: Path) -> bytes:
    script: bytes = jsmin(file.read_bytes())
    return script


class _Versioned(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        first, _, rest = path.replace("\\", "/").partition("/")
        # Any version is served: a page may come from another process, or from before an upgrade.
        versioned = len(first) == len(static_version()) and first.isalnum()
        if versioned and rest in _JOINED and scope["method"] == "GET":
            response = Response(_joined(rest), media_type="text/css")
        else:
            response = await super().get_response(rest if versioned else path, scope)
        if isinstance(response, FileResponse) and rest.startswith("js/"):
            response = Response(_minified(Path(response.path)), media_type="text/javascript")
        response.headers["Cache-Control"] = "max-age=31536000, immutable" if first == static_version() else "no-cache"
        return response


def files() -> ASGIApp:
    # Windows takes these from its registry, where they are often wrong, and a browser then refuses the modules.
    for suffix, kind in ((".js", "text/javascript"), (".css", "text/css"), (".svg", "image/svg+xml")):
        mimetypes.add_type(kind, suffix)
    return GZipMiddleware(_Versioned(directory=paths.STATIC))
