"""What a worker process runs. It imports nothing of the server, so that it starts quickly."""

import gc
import os
import signal
import threading
import traceback
from multiprocessing import parent_process
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

from engine.core.errors import Refusal


class Answer(NamedTuple):
    value: Any = None
    refusal: Refusal | None = None
    fault: str = ""


def _end_with_the_server() -> None:
    """Also one that was killed, and also in the middle of a long fight."""
    parent = parent_process()
    assert parent
    parent.join()
    os._exit(0)


def serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    # The first job imports the rules, which live for good: looking for garbage in them would only delay it.
    gc.disable()
    try:
        while True:
            job, arguments = pipe.recv()
            try:
                pipe.send(Answer(job(*arguments)))
            except Refusal as refusal:
                pipe.send(Answer(refusal=refusal))
            except Exception:
                pipe.send(Answer(fault=traceback.format_exc()))
            if not gc.isenabled():
                gc.freeze()
                gc.enable()
    except (EOFError, OSError):
        return
