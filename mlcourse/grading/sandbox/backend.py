"""Matplotlib's backend in grading. It shows figures as Jupyter's does, but draws none unasked."""

from typing import Any

from IPython.display import display
from matplotlib import pyplot
from matplotlib.backends.backend_agg import FigureCanvasAgg

FigureCanvas = FigureCanvasAgg


def show(*_arguments: Any, **_options: Any) -> None:
    for number in pyplot.get_fignums():
        display(pyplot.figure(number))
    pyplot.close("all")
