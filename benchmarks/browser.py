"""In JupyterLab in Chromium: from a key press on a slider to the new picture, decoded."""

import tempfile
from pathlib import Path
from statistics import median

from benchmarks.timing import duration
from tests.browser import driver
from tests.course import ROOT

MOVE = """async (output, key) => {
  const address = () => output.querySelector("img")?.src;
  const before = address(), start = performance.now();
  const changed = new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error("The picture did not change.")), 30000);
    const watcher = new MutationObserver(() => {
      if (address() && address() !== before) { watcher.disconnect(); resolve(); }
    });
    watcher.observe(output, {subtree: true, childList: true, attributes: true});
  });
  const press = new KeyboardEvent("keydown", {key, bubbles: true});
  output.querySelector(".noUi-handle").dispatchEvent(press);
  await changed;
  await output.querySelector("img").decode();
  return (performance.now() - start) / 1000;
}"""
WARM_UP = 10  # moves left out on both sides, while JupyterLab is still starting up
IMPORTS = f"""import sys; sys.path.append({str(ROOT)!r})
from benchmarks import interact
from tests.explore.test_cutoffs import example_cutoff
from tests.explore.test_neighbors import example_knn
"""
PAIRS = {
    "k": ("example_knn()", "interact.knn()"),
    "k, 10× data": ("example_knn(10)", "interact.knn(10)"),
    "cutoff": ("example_cutoff()", "interact.cutoff()"),
}


def run(quick):
    with (
        tempfile.TemporaryDirectory() as folder,
        driver.chromium() as browser,
        driver.jupyterlab(browser, Path(folder)) as lab,
    ):
        for number, (name, cells) in enumerate(PAIRS.items()):
            lab.write(f"{number}.ipynb", IMPORTS, *cells)
            page = lab.run(f"{number}.ipynb", viewport={"width": 1300, "height": 1500})
            outputs = [
                page.locator(".jp-CodeCell .jp-OutputArea:has(.noUi-handle)").nth(i) for i in (0, 1)
            ]
            times = [[], []]
            for move in range(WARM_UP + (5 if quick else 30)):
                for output, found in zip(outputs, times, strict=True):
                    output.locator("img").wait_for()
                    page.wait_for_timeout(250)  # the last move's messages have all arrived
                    found.append(output.evaluate(MOVE, "ArrowRight" if move < 20 else "ArrowLeft"))
            ours, theirs = (median(found[WARM_UP:]) for found in times)
            measured = f"{duration(ours)} against {duration(theirs)}: {theirs / ours:.1f}×"
            target = ("10×", theirs >= 10 * ours) if name.startswith("k") else ("", None)
            yield f"{name}, against `interact`", measured, *target
            page.context.close()
