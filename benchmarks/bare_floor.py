"""A lower floor, with no web framework and no HTTP: what one socket says is synced to disk and sent to them all."""

import os
import sys
from pathlib import Path

import uvicorn
from starlette.types import Receive, Scope, Send

sync = getattr(os, "fdatasync", os.fsync)
listeners: list[Send] = []


async def relay(scope: Scope, receive: Receive, send: Send) -> None:
    await receive()
    await send({"type": "websocket.accept"})
    await send({"type": "websocket.send", "text": "ready"})
    listeners.append(send)
    while text := (await receive()).get("text"):
        # Over the same bytes each time, so that the file's size needs no sync of its own.
        os.pwrite(file, text.encode(), 0)
        sync(file)
        for listener in listeners:
            await listener({"type": "websocket.send", "text": text})
    listeners.remove(send)


if __name__ == "__main__":
    file = os.open(Path(sys.argv[2], "bare"), os.O_WRONLY | os.O_CREAT)
    uvicorn.run(relay, port=int(sys.argv[1]), log_level="warning", lifespan="off", ws_per_message_deflate=False)
