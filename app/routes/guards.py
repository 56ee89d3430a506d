"""What stands around every request: the sub-path, the size limit, security headers, and errors as answers."""

import logging
import sqlite3

import psycopg
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse, Response
from sqlalchemy.exc import SQLAlchemyError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.access import limits, turns
from app.access.limits import TooOften
from app.access.site import site_of
from app.rooms.room import Unseated
from app.storage.journal import NotFound
from engine.core.errors import Forbidden, Illegal, Refusal, TooLarge
from engine.core.memo import Memo, table_memo
from engine.core.reading import invalid
from engine.core.words import say

_log = logging.getLogger(__name__)

_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; media-src 'self' blob:; style-src-attr 'unsafe-inline'; "
    "object-src 'none'; base-uri 'self'; form-action 'self'; frame-ancestors 'none'"
)
_HEADERS = {
    b"content-security-policy": _POLICY.encode(),
    b"x-content-type-options": b"nosniff",
    # With no-referrer, a form's Origin would be "null".
    b"referrer-policy": b"same-origin",
    b"cache-control": b"no-store",
}


class Unavailable(Refusal):
    pass


_STATUS = {Unseated: 401, Forbidden: 403, NotFound: 404, TooLarge: 413, TooOften: 429, Unavailable: 503}


class Guards:
    def __init__(self, app: ASGIApp, root: str) -> None:
        self._app, self._root = app, root

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Some proxies strip the sub-path and some keep it.
        if self._root and scope["type"] != "lifespan" and f"{scope['path']}/".startswith(f"{self._root}/"):
            scope = {**scope, "path": scope["path"].removeprefix(self._root) or "/"}
        # Until the request finds its table, what it works out is kept for itself alone.
        table_memo.set(Memo())
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limits.REQUEST_BYTES and limits.OWN_LIMIT not in scope:
                raise HTTPException(413)
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                turns.give_back(scope)
                own = list(message.get("headers", ()))
                names = {name for name, _ in own}
                message["headers"] = own + [header for header in _HEADERS.items() if header[0] not in names]
            await send(message)

        try:
            await self._app(scope, receive_within_limit, send_with_headers)
        finally:
            turns.give_back(scope)


def refuse(request: Request, refusal: Refusal, status: int | None = None) -> Response:
    """JSON for a program or a script of ours; a page for a person who followed a link."""
    status = status or next((code for kind, code in _STATUS.items() if isinstance(refusal, kind)), 422)
    site = site_of(request)
    room = site.hub.rooms.get(request.path_params.get("table_id", ""))
    renderer = site.renderer(request, room.table.ruleset.folder if room else "")
    headers = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}}.get(status)
    from_program = request.url.path.startswith("/api/")
    if "text/html" in request.headers.get("accept", "") and not from_program:
        # A wrong host key, or one too many, can be typed again.
        page = "welcome" if request.url.path.endswith("/host") else "refusal"
        return HTMLResponse(renderer.render(f"pages/{page}.html", reason=refusal.reason), status, headers)
    reason = refusal.exactly if from_program else refusal.reason
    body: dict[str, object] = {"code": refusal.code, "message": renderer.plain(reason)}
    if isinstance(refusal, Illegal):
        body["forceable"] = True
    return JSONResponse(body, status, headers)


def _storage_failure(error: Exception) -> Refusal:
    cause = getattr(error, "orig", error)
    # The driver's message only: SQLAlchemy's own would quote the statement.
    _log.error("Storage failed: %s", str(cause).partition("\n")[0])
    if isinstance(cause, psycopg.errors.DiskFull | OSError) or getattr(cause, "sqlite_errorcode", 0) in _SQLITE_FULL:
        return Unavailable("disk_full", say("The server's disk is full or cannot be written, so nothing was changed."))
    return Unavailable("database_away", say("The server cannot reach its database just now. Try again in a moment."))


_SQLITE_FULL = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE)


async def _answer(request: Request, error: Exception) -> Response:
    match error:
        case Refusal():
            return refuse(request, error)
        case RequestValidationError():
            first = error.errors()[0]
            return refuse(request, invalid(".".join(map(str, first["loc"][1:])), first["msg"]))
        case HTTPException(status_code=413):
            return refuse(request, limits.too_large(limits.REQUEST_BYTES))
        case HTTPException(status_code=404):
            return refuse(request, NotFound("not_found", say("There is nothing at this address.")))
        case HTTPException():
            response = refuse(request, Refusal("bad_request", error.detail), error.status_code)
            response.headers.update(error.headers or {})
            return response
        case ClientDisconnect():
            return Response(status_code=400)
        case _:
            return refuse(request, _storage_failure(error))


def install(app: FastAPI, root: str) -> None:
    app.add_middleware(Guards, root=root)
    storage = (SQLAlchemyError, sqlite3.Error, psycopg.Error, OSError)
    for kind in (Refusal, RequestValidationError, HTTPException, ClientDisconnect, *storage):
        app.add_exception_handler(kind, _answer)
