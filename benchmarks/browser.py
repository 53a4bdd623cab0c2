"""In JupyterLab in Chromium: from a key press on a slider to the new picture, decoded."""

import tempfile
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

from benchmarks import link
from benchmarks.timing import duration, under
from tests.browser import driver
from tests.course import ROOT

MOVE = """async (output, key) => {
  const picture = () => [...output.querySelectorAll("img")].at(-1);  // a still one comes first
  const address = () => picture()?.src;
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
  await picture().decode();
  return (performance.now() - start) / 1000;
}"""
PAUSE = 300  # milliseconds before each move
WARM_UP = 8  # moves left out on both sides, while JupyterLab is still starting up
IMPORTS = f"""import sys; sys.path.append({str(ROOT)!r})
from benchmarks import interact
from tests.explore.test_cutoffs import example_cutoff
from tests.explore.test_neighbors import example_knn
"""
PAIRS = {  # the two cells, the key that leads to new values, and how many times faster ours must be
    "k": (["example_knn()", "interact.knn()"], "ArrowRight", 15),
    "k, 10× data": (["example_knn(10)", "interact.knn(10)"], "ArrowRight", 15),
    "cutoff": (["example_cutoff()", "interact.cutoff()"], "ArrowLeft", 8),
}


def _time(output, key):
    output.locator("img:visible").wait_for()
    output.locator(".noUi-handle").focus()
    output.page.wait_for_timeout(PAUSE)
    return output.evaluate(MOVE, key)


def _compare(lab, place, quick):
    for number, (name, (cells, key, factor)) in enumerate(PAIRS.items()):
        lab.write(f"{place}{number}.ipynb", IMPORTS, *cells)
        page = lab.run(f"{place}{number}.ipynb", viewport={"width": 1300, "height": 1500})
        outputs = [page.locator(".jp-OutputArea:has(.noUi-handle)").nth(i) for i in (0, 1)]
        moves = range(WARM_UP + (5 if quick else 20))
        times = [[_time(output, key) for output in outputs] for _ in moves]
        ours, theirs = map(median, zip(*times[WARM_UP:], strict=True))
        measured = f"{duration(ours)} against {duration(theirs)}: {theirs / ours:.1f}×"
        met = theirs >= factor * ours and ours < 0.03
        yield f"{name}, a step, {place}", measured, f"{factor}×; < 30 ms", met
        if name == "k" and place == "link":  # Page Up goes further than is fetched ahead
            jump = median(_time(outputs[0], "PageUp") for _ in range(10))
            yield under("k, a jump, link", jump, link.ROUND_TRIP + 0.06)
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
        page.context.close()


def run(quick):
    with (
        tempfile.TemporaryDirectory() as folder,
        driver.chromium() as browser,
        driver.jupyterlab(browser, Path(folder)) as lab,
    ):
        yield from _compare(lab, "loopback", quick)
        port = urlsplit(lab.url).port
        with link.slowed(port) as slow_port:
            lab.url = lab.url.replace(f":{port}/", f":{slow_port}/")
            yield from _compare(lab, "link", quick)
