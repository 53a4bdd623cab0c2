"""The program that students' processes come from.

Given a socket, it forks a child for each pair of pipes that it is sent, having first imported the
libraries named with them. It never reads a job, so no child inherits another's work. Without a
socket, it is the child.
"""

import gc
import os
import signal
import socket
import sys
import traceback
from contextlib import suppress

from mlcourse.grading.sandbox import child, confine, preloading
from mlcourse.grading.sandbox.shell import Shell


def _fork_on_request(channel: socket.socket, shell: Shell) -> None:
    if not confine.obstacle():
        confine.system_call_filter()  # built here, once
    children: set[int] = set()
    with suppress(ConnectionError):
        while True:
            request, pipes, _, _ = socket.recv_fds(channel, 4096, 2)
            if not pipes:
                break
            for module in request.decode().split():
                preloading.load(module)
            gc.freeze()  # or each child's collector would copy every page
            children -= {pid for pid in children if os.waitpid(pid, os.WNOHANG)[0]}
            if not (pid := os.fork()):
                try:
                    channel.close()
                    os.setsid()
                    child.Child(*pipes).serve(shell)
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


def main() -> None:
    arguments, sys.argv[1:] = sys.argv[1:], []
    shell = child.prepare()
    if arguments:
        _fork_on_request(socket.socket(fileno=int(arguments[0])), shell)
    else:
        child.Child(0, 1).serve(shell)
    os._exit(0)  # tidying up all those libraries takes longer than grading a notebook
