"""Static figures and the course's one style. Functions return what they drew and never show it."""

from mlcourse.plots.classes import confusion_matrix, histograms, scatter
from mlcourse.plots.images import digits
from mlcourse.plots.maps import probability_map
from mlcourse.plots.style import COLORS, MARKERS, use_style
from mlcourse.plots.trees import tree_diagram

__all__ = [
    "COLORS",
    "MARKERS",
    "confusion_matrix",
    "digits",
    "histograms",
    "probability_map",
    "scatter",
    "tree_diagram",
    "use_style",
]
