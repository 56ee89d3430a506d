"""Static files, under an address that changes when any of them does."""

import mimetypes

from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Scope

from app import paths
from app.rendering.renderer import static_version


class _Versioned(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        first, _, rest = path.replace("\\", "/").partition("/")
        # Any version is served: a page may come from another process, or from before an upgrade.
        versioned = len(first) == len(static_version()) and first.isalnum()
        response = await super().get_response(rest if versioned else path, scope)
        response.headers["Cache-Control"] = "max-age=31536000, immutable" if first == static_version() else "no-cache"
        return response


def files() -> ASGIApp:
    # Windows takes these from its registry, where they are often wrong, and a browser then refuses the modules.
    for suffix, kind in ((".js", "text/javascript"), (".css", "text/css"), (".svg", "image/svg+xml")):
        mimetypes.add_type(kind, suffix)
    return GZipMiddleware(_Versioned(directory=paths.STATIC))
