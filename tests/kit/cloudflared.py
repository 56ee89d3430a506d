"""A stand-in for cloudflared. It prints what a quick tunnel prints, and relays a local port to the server.

It relays bytes, so a visitor's headers arrive as they were sent, which is the worst case. Its folder may hold `mode`
("fail" or "silent") and `tls.pem`; it writes `running.json` there, and prints what is added to `say`.
"""

import asyncio
import json
import os
import secrets
import ssl
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit


def install(folder):
    """Returns a PATH on which `cloudflared` is this, and nothing else is found."""
    folder.mkdir(exist_ok=True)
    program = folder / "cloudflared"
    program.write_text(f'#!/bin/sh\nexec "{sys.executable}" -I -S "{__file__}" "{folder}" "$@"\n')
    program.chmod(0o755)
    return str(folder)


def log(text, level="INF"):
    print(f"2026-01-01T10:00:00Z {level} {text}", file=sys.stderr, flush=True)


async def pour(reader, writer):
    with suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)
            await writer.drain()
    writer.close()


async def main(folder, arguments):
    assert arguments[:2] == ["tunnel", "--url"], arguments
    target = urlsplit(arguments[2])
    mode = (folder / "mode").read_text() if (folder / "mode").exists() else ""

    async def relay(reader, writer):
        from_server, to_server = await asyncio.open_connection(target.hostname, target.port)
        await asyncio.gather(pour(reader, to_server), pour(from_server, writer))

    tls = None
    if (folder / "tls.pem").exists():
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(folder / "tls.pem")
    edge = await asyncio.start_server(relay, "127.0.0.1", int(os.environ.get("STAND_IN_PORT", 0)), ssl=tls)
    address = f"https://stand-in-{secrets.token_hex(4)}.trycloudflare.com"
    running = {"pid": os.getpid(), "port": edge.sockets[0].getsockname()[1], "address": address, "gate": target.port}
    (folder / "running.json").write_text(json.dumps(running))
    log("A notice, with terms at https://www.example.com/terms/ and a manual at https://docs.example.com/tunnels")
    if mode == "fail":
        sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no such host')
    if mode != "silent":
        for line in ("+" + "-" * 64 + "+", f"|  {'Your tunnel is at:':62}|", f"|  {address:62}|", "+" + "-" * 64 + "+"):
            log(line)
    with (folder / "say").open("w+") as lines:
        while True:
            for line in lines.readlines():
                log(line.strip())
            await asyncio.sleep(0.05)


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]), sys.argv[2:]))
