"""Measure a command's whole process tree, from a process that has no other children."""

import ctypes
import json
import os
import resource
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
PR_SET_CHILD_SUBREAPER = 36
TICK = 0.1  # seconds between looks at the tree


class Usage(NamedTuple):
    """Seconds and peak bytes. "Own" is the command's first process alone."""

    wall: float
    cpu: float
    own_cpu: float
    memory: int  # the sum of proportional set sizes, so a page shared by forks counts once
    own_memory: int


def output(*command, folder=None, env=None):
    """Run a command with one BLAS thread, and return what it printed."""
    env = os.environ | ONE_THREAD | (env or {})
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"{' '.join(map(str, command))} failed:\n{done.stderr[-3000:]}")
    return done.stdout


def measure(*command, folder=None, env=None):
    """Run a command, and return its `Usage`."""
    report = output(sys.executable, "-P", __file__, *command, folder=folder, env=env)
    return Usage(*json.loads(report))


def _peak_resident(pid):
    _, found, rest = Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")
    return 1024 * int(rest.split()[0]) if found else 0  # a process that is ending has none


def _watch(command):
    # The kernel adds a process's time to whoever waits for it. Orphans now come here, not to init.
    if ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0):
        raise SystemExit("Orphans cannot be adopted here, so their time would be lost.")
    start = time.perf_counter()
    first = psutil.Popen(command, stdin=subprocess.DEVNULL, stdout=sys.stderr)
    seen, memory, own_memory = {}, 0, 0
    while not os.waitid(os.P_PID, first.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
        held = 0
        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                seen[process] = sum(process.cpu_times()[:2])
                held += process.memory_full_info().pss
        memory, own_memory = max(memory, held), max(own_memory, _peak_resident(first.pid))
        time.sleep(TICK)
    wall, own_cpu = time.perf_counter() - start, sum(first.cpu_times()[:2])
    if status := first.wait():
        raise SystemExit(f"It exited with status {status}.")
    with suppress(ChildProcessError):
        while True:
            os.wait()
    cpu = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    if sum(seen.values()) > cpu:  # as when a parent ignores SIGCHLD, and so nobody waits
        raise SystemExit(f"Time escaped: {sum(seen.values()):.2f} s seen, {cpu:.2f} s counted.")
    return Usage(wall, cpu, own_cpu, memory, own_memory)


if __name__ == "__main__":
    print(json.dumps(_watch(sys.argv[1:])))
