"""The program that students' processes come from.

Given a socket, it imports the libraries once and forks a child for each pair of pipes that it is
sent. It never reads a job, so no child inherits another's work. Without one, it is the child.
"""

import gc
import os
import signal
import socket
import sys
import traceback
from contextlib import suppress

from mlcourse.grading import child, confine


def _fork_on_request(channel: socket.socket) -> None:
    confine.obstacle()  # imports what confinement needs
    gc.freeze()  # or each child's collector would copy every page
    children: set[int] = set()
    with suppress(ConnectionError):
        while pipes := socket.recv_fds(channel, 1, 2)[1]:
            children -= {pid for pid in children if os.waitpid(pid, os.WNOHANG)[0]}
            if not (pid := os.fork()):
                try:
                    channel.close()
                    os.setsid()
                    child.serve(*pipes)
                except Exception:
                    traceback.print_exc()
                finally:
                    os._exit(0)
            children.add(pid)
            for pipe in pipes:
                os.close(pipe)
            channel.sendall(pid.to_bytes(4))
    for pid in children:  # the runner has gone, however that happened
        os.kill(pid, signal.SIGKILL)
        os.waitpid(pid, 0)


if __name__ == "__main__":
    child.preload()
    if sys.argv[1:]:
        _fork_on_request(socket.socket(fileno=int(sys.argv.pop())))
    else:
        child.serve(0, 1)
    os._exit(0)  # tidying up all those libraries takes longer than grading a notebook
