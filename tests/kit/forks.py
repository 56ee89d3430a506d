"""Real servers, forked from a parent that has loaded the app. A new interpreter takes seconds to serve a table."""

import os
import sys
from multiprocessing import get_context
from multiprocessing.connection import Connection

from app.cli import main
from tests.kit.server import Server


def _serve(arguments, folder, variables, output, errors):
    os.dup2(output.fileno(), 1)
    os.dup2(errors.fileno(), 2)
    # The parent's streams may take themselves for files that can seek.
    sys.stdout, sys.stderr = os.fdopen(1, "w"), os.fdopen(2, "w", buffering=1)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(variables)
    sys.argv[1:] = arguments
    main()


class _Fork:
    """As much of a Popen as a Server and the tests use."""

    def __init__(self, arguments, folder, variables, log):
        context = get_context("forkserver")
        context.set_forkserver_preload(["tests.kit.warm_app"])
        read, write = os.pipe()
        with Connection(write) as output, Connection(os.dup(log.fileno())) as errors:
            child = context.Process(target=_serve, args=(arguments, folder, variables, output, errors))
            child.start()
        self.pid, self.kill, self.terminate, self.wait = child.pid, child.kill, child.terminate, child.join
        self.stdout = os.fdopen(read)


class ForkedServer(Server):
    """Only Linux forks safely. With a `command` of its own, or elsewhere, it starts as any Server does."""

    def launch(self, arguments, variables):
        if self.command or sys.platform != "linux":
            return super().launch(arguments, variables)
        return _Fork(arguments, self.data_dir.parent, variables, self.log)
