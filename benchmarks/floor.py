"""The floor: the least that any durable live table must do. A POST is synced to disk, and 1 KB goes to each socket."""

import os
import sys
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request, Response, WebSocket

app = FastAPI()
sockets: list[WebSocket] = []
sync = getattr(os, "fdatasync", os.fsync)


@app.post("/relay")
async def relay(request: Request) -> Response:
    message = (await request.body()).ljust(1024)
    os.write(app.state.file, message)
    sync(app.state.file)
    for socket in sockets:
        await socket.send_text(message.decode())
    return Response("{}")


@app.websocket("/live")
async def live(socket: WebSocket) -> None:
    await socket.accept()
    sockets.append(socket)
    await socket.send_text("ready")
    await socket.receive()
    sockets.remove(socket)


if __name__ == "__main__":
    app.state.file = os.open(Path(sys.argv[2], "relayed"), os.O_WRONLY | os.O_CREAT | os.O_APPEND)
    uvicorn.run(app, port=int(sys.argv[1]), log_level="warning", access_log=False, ws_per_message_deflate=False)
