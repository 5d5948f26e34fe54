"""Servers that start at once, each forked from this process, which has already imported everything.

Run with a data folder. A line on stdin starts a server and prints its port, and the next kills it.
"""

import os
import signal
import sys
import traceback
from pathlib import Path

from derring.store import Folder, backups
from derring.web import network
from derring.web.app import create_app
from derring.web.server import server_for


def main():
    backups.EVERY = 0  # So that kills land in backups too.
    folder = Folder(Path(sys.argv[1]))
    server = server_for(create_app(folder, "key"))
    server.config.load()
    while sys.stdin.readline():
        with network.listen(network.LOOPBACK, 0) as listener:
            port = listener.getsockname()[1]
            if not (child := os.fork()):
                try:
                    with folder:
                        server.run([listener])
                except BaseException:
                    traceback.print_exc()
                os._exit(1)
        try:
            print(port, flush=True)
            sys.stdin.readline()
        finally:
            os.kill(child, signal.SIGKILL)
            _, status = os.waitpid(child, 0)
        print(os.waitstatus_to_exitcode(status), flush=True)


if __name__ == "__main__":
    main()
