"""Confine a student's process: Landlock limits its files, and seccomp its system calls."""

import errno
import site
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from pathlib import Path

from mlcourse.course import packaged_course

_SYSTEM = """/lib /lib64 /usr/lib /usr/lib64 /usr/local/lib /usr/share/fonts /usr/share/zoneinfo
    /etc/ld.so.cache /etc/localtime /dev/urandom /proc/cpuinfo /proc/meminfo /sys/fs/cgroup
    /sys/devices/system/cpu"""

# Enough to compute, import and use the scratch folder. Sockets, new processes, signals, and
# changes of permission or ownership are all absent, so they fail.
_CALLS = """read readv pread64 write writev pwrite64 open openat close lseek getdents64 stat lstat
    fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat getcwd
    chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 ftruncate fsync
    umask dup dup2 dup3 pipe pipe2 mmap munmap mremap mprotect madvise brk futex sched_yield
    sched_getaffinity nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times
    getrusage getrandom getpid getppid gettid getuid geteuid getgid getegid uname sysinfo poll
    ppoll select pselect6 rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall
    set_robust_list rseq exit exit_group"""
_CLONE_THREAD = 0x10000
_F_SETFL = 4  # the last of fcntl's plain commands; later ones can direct signals at others


def obstacle() -> str | None:
    """Say why this system cannot confine a process, or return None if it can."""
    if sys.platform != "linux":
        return "only Linux has Landlock"
    import py_landlock

    try:
        if py_landlock.get_abi_version() < 3:  # before which it cannot stop truncation
            return "Landlock needs Linux 6.2 or later"
        import pyseccomp  # noqa: F401
    except (py_landlock.LandlockError, RuntimeError, OSError) as error:
        return f"Landlock or libseccomp is missing ({error})"
    return None


def _without(path: Path, secrets: set[Path]) -> Iterator[Path]:
    """Cover a path but for the secrets in it. Landlock can only allow, so allow their siblings."""
    if path in secrets:
        return
    if not any(secret.is_relative_to(path) for secret in secrets):
        yield path
        return
    for entry in path.iterdir():
        if not entry.is_symlink():
            yield from _without(entry, secrets)


def readable(secrets: Iterable[Path]) -> dict[str, list[str]]:
    """List where a student may see names, and read files: Python and its libraries."""
    places = [
        *_SYSTEM.split(),
        *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
        *site.getsitepackages(),
        site.getusersitepackages(),
        *(f"{prefix}/lib" for prefix in (sys.prefix, sys.base_prefix)),
        str(Path(__file__).parents[1]),
    ]
    roots = {Path(place).resolve() for place in places if Path(place).exists()}
    roots -= {root for root in roots if not roots.isdisjoint(root.parents)}
    hidden = {path.resolve() for path in (*secrets, packaged_course())}
    for root in roots:  # a wheel installed for any Python here carries the solutions too
        for pattern in ("mlcourse/_course", "python*/*-packages/mlcourse/_course"):
            hidden.update(root.glob(pattern))
    files = (str(path) for root in roots for path in _without(root, hidden))
    return {"names": [str(root) for root in roots if root.is_dir()], "files": list(files)}


def limit(cpu: float, disk: int) -> None:
    """Set hard limits, which hold even if the runner that watches this process is killed."""
    if sys.platform != "win32":
        import resource

        for kind, most in [
            (resource.RLIMIT_CPU, int(cpu) + 1),
            (resource.RLIMIT_FSIZE, disk),
            (resource.RLIMIT_NOFILE, 64),
            (resource.RLIMIT_CORE, 0),
        ]:
            hard = resource.getrlimit(kind)[1]
            most = most if hard == resource.RLIM_INFINITY else min(most, hard)
            resource.setrlimit(kind, (most, most))


def apply(allowed: dict[str, list[str]], scratch: Path) -> None:
    """Confine this process for good, to what `readable` listed and its scratch folder."""
    import pyseccomp as seccomp
    from py_landlock import AccessFs, Landlock

    rules = Landlock(strict=False).allow_read_write(scratch).allow_read("/proc/self")
    rules.add_path_rule(*allowed["names"], access=AccessFs.READ_DIR)
    rules.add_path_rule(*allowed["files"], access=AccessFs.READ_FILE)
    rules.add_path_rule("/dev/null", access=AccessFs.READ_FILE | AccessFs.WRITE_FILE)
    rules.apply()

    calls = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))
    for name in _CALLS.split():
        calls.add_rule(seccomp.ALLOW, name)
    calls.add_rule(seccomp.ALLOW, "fcntl", seccomp.Arg(1, seccomp.LE, _F_SETFL))
    calls.add_rule(seccomp.ALLOW, "fcntl", seccomp.Arg(1, seccomp.EQ, 1030))  # F_DUPFD_CLOEXEC
    calls.add_rule(seccomp.ALLOW, "prlimit64", seccomp.Arg(2, seccomp.EQ, 0))  # reading only
    threads = seccomp.Arg(0, seccomp.MASKED_EQ, _CLONE_THREAD, _CLONE_THREAD)
    calls.add_rule(seccomp.ALLOW, "clone", threads)
    calls.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")  # libc then falls back to clone
    calls.load()
