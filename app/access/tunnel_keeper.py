"""Runs a program until its own standard input closes, so that the tunnel ends with the server however that ends.

A server that is killed runs no clean-up, and on Windows nothing else would stop its children. This file is run by its
path, and imports nothing of the server.
"""

import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress

import psutil

_GRACE_SECONDS = 1


def _stop_with_the_server() -> None:
    # Not sys.stdin, whose lock this thread would hold while the interpreter exits.
    os.read(0, 1)
    # A package manager's shim runs the real program as its child.
    family = psutil.Process().children(recursive=True)
    for process in family:
        with suppress(psutil.Error):
            process.terminate()
    for process in psutil.wait_procs(family, _GRACE_SECONDS)[1]:
        with suppress(psutil.Error):
            process.kill()


def main() -> None:
    try:
        program = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)
    except OSError as error:
        sys.exit(f"failed to start {sys.argv[1]}: {error.strerror}")
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_stop_with_the_server, daemon=True).start()
    program.wait()


if __name__ == "__main__":
    main()
