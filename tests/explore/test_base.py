"""What every explorer promises."""

import io

import matplotlib.pyplot as plt
import numpy as np
import pytest
from PIL import Image

from mlcourse import explore
from mlcourse.explore.controls import positions, slider
from mlcourse.explore.explorer import Explorer
from mlcourse.explore.rendering import panels
from tests.explore.examples import examples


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
            frame, full = explorer.frame(explorer.settings), redrawn(explorer)
            assert np.abs(np.asarray(frame.picture) - full).max() <= 8, control_name
            assert np.abs(pixels(frame.webp) - full).mean() < 4, control_name
            headline = pixels(explorer.png)[: -len(full)]
            assert headline.min() < 255 == headline[:, [0, -1]].min()  # there, and not cut off
        assert len(pictures) > 1, control_name

    data, metadata = explorer._repr_mimebundle_()
    assert set(data) == {"image/png", "text/plain"}
    assert len(metadata["image/png"]["alt"]) > 20
    assert capsys.readouterr() == ("", "")
    assert plt.get_fignums() == []


def test_an_error_in_a_callback_reaches_the_test():
    figure, _ = panels(1)
    explorer = Explorer(figure, {"n": slider("n", 0, 2, 1)}, lambda n: (f"{1 / n}", {}), [], alt="")
    with pytest.raises(ZeroDivisionError):
        explorer.controls["n"].value = 0
