"""Timings. Run `python -m benchmarks`; docs/performance.md has the method and the figures.

Each benchmark yields rows: what was timed, the measurement, the target, and whether it was met.
"""
