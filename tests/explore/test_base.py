"""What every explorer promises."""

import io

import matplotlib.pyplot as plt
import numpy as np
import pytest
from PIL import Image

from mlcourse import explore
from mlcourse.explore.base import Explorer, panels, positions, slider
from tests.explore.examples import examples

HEADLINE = 23  # rows of pixels


def pixels(png):
    return np.asarray(Image.open(io.BytesIO(png)), dtype=int)


def redrawn(explorer):
    explorer.figure.canvas.draw()
    return np.asarray(explorer.figure.canvas.buffer_rgba(), dtype=int)[..., :3]


# A ResourceWarning here is for some earlier test's garbage, collected at any moment.
@pytest.mark.filterwarnings("error", "ignore::ResourceWarning")
@pytest.mark.parametrize("name", [name for name in explore.__all__ if name != "Explorer"])
def test_every_control_changes_the_picture_as_a_full_redraw_would(name, capsys):
    explorer = examples()[name]()
    for control_name, control in explorer.controls.items():
        if not (stops := positions(control)):
            continue
        start, pictures = control.value, set()
        for value in (stops[0], stops[-1], start):
            control.value = value
            pictures.add(explorer.png)
            shown, full = pixels(explorer.png), redrawn(explorer)
            assert np.abs(shown - full)[HEADLINE:].max() <= 8, control_name
            assert full[:HEADLINE].min() == 255 > shown[:HEADLINE].min()  # it has its own room
            assert shown[:HEADLINE, [0, -1]].min() == 255  # and is not cut off
        assert len(pictures) > 1, control_name

    data, metadata = explorer._repr_mimebundle_()
    assert set(data) == {"application/vnd.jupyter.widget-view+json", "image/png", "text/plain"}
    assert len(metadata["image/png"]["alt"]) > 20
    assert capsys.readouterr() == ("", "")
    assert plt.get_fignums() == []


def test_an_error_in_a_callback_reaches_the_test():
    figure, _ = panels(1)
    explorer = Explorer(figure, {"n": slider("n", 0, 2, 1)}, lambda n: (f"{1 / n}", {}), [], alt="")
    with pytest.raises(ZeroDivisionError):
        explorer.controls["n"].value = 0
