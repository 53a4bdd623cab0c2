import time
from statistics import median


def seconds(function, *arguments):
    start = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - start


def typical(function, repeats=5):
    return median(seconds(function) for _ in range(repeats))


def duration(value):
    return f"{value:.1f} s" if value >= 1 else f"{value * 1000:.{int(value < 0.01)}f} ms"


def under(what, value, limit=None):
    """A row for one duration, with its limit if it has one."""
    return what, duration(value), f"< {duration(limit)}" if limit else "", limit and value < limit
