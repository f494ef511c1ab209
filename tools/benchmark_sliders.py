"""Time key press to painted picture in real JupyterLab, for every slider and two baselines."""

import statistics
import tempfile
from pathlib import Path

import nbformat
from chromium import launch_chromium
from jupyter_driver import command, go_to_cell, jupyter_lab
from playwright.sync_api import Locator, Page, sync_playwright

from lesson_utils import load_insurance
from lesson_utils.sliders.explorer import Descent

ROUNDS, PRESSES, DRAG_EVENTS = 5, 12, 100
SET_UP = """
import io
import ipywidgets as widgets
import numpy as np
from IPython.display import Image, display
from lesson_utils import *
from lesson_utils.sliders.explorer import Descent

x, y = load_insurance().to_numpy().T
area, price = load_houses()[["area", "price"]].to_numpy(dtype=float).T
random = np.random.default_rng(0)
long_x = random.choice(x, 1_000_000) + random.normal(size=1_000_000)
long_y = 4 * long_x + random.normal(9, 40, 1_000_000)
descent = Descent(x, y, ("claims", "payment"))
laid_out = descent.backdrop().figure
laid_out.draw_without_rendering()

def rate_slider():
    return widgets.SelectionSlider(
        options=descent.rate_stops(), value=0.0001, readout=False, layout={"width": "600px"}
    )

def new_figure_each_time(rate, reuse_layout):
    frame = descent.frame(rate, 1000)
    figure, file = frame.backdrop().figure, io.BytesIO()
    if reuse_layout:
        figure.set_layout_engine(None)
        for axes, model in zip(figure.axes, laid_out.axes):
            axes.set_position(model.get_position())
    frame.draw_on(figure)
    figure.savefig(file, format="png")
    display(Image(file.getvalue()), frame.text[0])

def with_interact(reuse_layout):
    widgets.interact(
        new_figure_each_time, rate=rate_slider(), reuse_layout=widgets.fixed(reuse_layout)
    )

def echo():
    slider, text = rate_slider(), widgets.HTML()
    slider.observe(lambda change: setattr(text, "value", f"rate {change.new:.6g}:"), "value")
    return widgets.VBox([slider, text])
"""
CASES = {
    "echo a number": "echo()",
    "interact": "with_interact(False)",
    "interact, layout kept": "with_interact(True)",
    "explorer": "explore(x, y, iterations=1000)",
    "a million rows": "explore(long_x, long_y, iterations=1000)",
    "a million iterations": "explore(x, y, iterations=1_000_000)",
    "fit by hand": "fit_by_hand(x, y, cost_map=True)",
    "batch size": "explore_batches(standardise(area), price, 0.1)",
    "momentum": "explore_momentum(x, y, 0.001)",
    "outlier": "explore_outlier(area[:40], price[:40])",
    "degree": "explore_degree(area[:12], price[:12], area[12:], price[12:])",
}
DRAGGED = ("echo a number", "interact", "explorer")

# Notes when each input happened, and when the frame after each change of content was painted.
STOPWATCH = """output => {
    window.watch ??= {};
    for (const kind of ["keydown", "mousemove"])
        document.addEventListener(kind, event => { watch.input = event.timeStamp }, true);
    new MutationObserver(async changes => {
        const place = change => change.target.closest?.(".widget-html-content, .widget-output");
        if (!changes.some(change => change.addedNodes.length && place(change))) return;
        const images = [...output.querySelectorAll(".widget-output img")];
        await Promise.all(images.map(image => image.decode().catch(() => {})));
        requestAnimationFrame(() => {
            const afterPaint = new MessageChannel();
            afterPaint.port1.onmessage = () => { watch.painted = performance.now() };
            afterPaint.port2.postMessage(0);
        });
    }).observe(output, {childList: true, subtree: true});
}"""
SETTLE = """quiet => new Promise((done, fail) => {
    setTimeout(fail, 20000, "nothing was painted");
    const poll = () => watch.painted > watch.input && performance.now() - watch.painted > quiet
        ? done(watch.painted - watch.input) : setTimeout(poll, 50);
    poll();
})"""


def time_presses(page: Page, output: Locator) -> list[float]:
    output.get_by_role("slider").first.focus()
    times = []
    for press in range(PRESSES):
        page.keyboard.press("ArrowLeft" if press % 4 < 2 else "ArrowRight")
        times.append(page.evaluate(SETTLE, 100))
    return times


def time_drag(page: Page, output: Locator, stops: list[float]) -> float:
    """Sweep to and fro, so that every event changes the value, and end where the drag began."""
    handle = output.get_by_role("slider").first
    box = handle.bounding_box()
    assert box
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    for event in range(1, DRAG_EVENTS + 1):
        page.mouse.move(x + 15 * (10 - abs(event % 20 - 10)), y)
    lag = page.evaluate(SETTLE, 1500)
    page.mouse.up()
    rate = stops[round(float(handle.get_attribute("aria-valuenow") or 0))]
    assert f"rate {rate:.6g}:" in output.inner_text(), "the final picture is for another rate"
    return lag


def measure(page: Page) -> tuple[dict[str, list[float]], dict[str, list[float]]]:
    x, y = load_insurance().to_numpy().T
    stops = Descent(x, y, ("", "")).rate_stops()
    presses: dict[str, list[float]] = {name: [] for name in CASES}
    lags: dict[str, list[float]] = {name: [] for name in DRAGGED}
    command(page, "notebook:run-all-cells")
    # The cases take turns, so that a busy spell of the machine slows them all alike.
    for round_number in range(ROUNDS):
        for name, code in CASES.items():
            go_to_cell(page, code)
            output = page.locator(".jp-Cell.jp-mod-active .jp-Cell-outputArea")
            output.scroll_into_view_if_needed()
            if round_number == 0:
                output.evaluate(STOPWATCH)
            page.wait_for_timeout(500)
            presses[name] += time_presses(page, output)
            if name in DRAGGED:
                lags[name].append(time_drag(page, output, stops))
    return presses, lags


def main() -> None:
    cells = [nbformat.v4.new_code_cell(code) for code in [SET_UP, *CASES.values()]]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), folder / "b.ipynb")
        browser = launch_chromium(playwright)
        with jupyter_lab(folder) as lab, lab.open(browser, "b.ipynb") as page:
            presses, lags = measure(page)
    explorer = statistics.median(presses["explorer"])
    print(f"{'':22}{'ms per move':>12}{'× explorer':>12}{'ms after a drag':>17}")
    for name, times in presses.items():
        median = statistics.median(times)
        lag = f"{statistics.median(lags[name]):.0f}" if name in lags else ""
        print(f"{name:22}{median:12.1f}{median / explorer:12.2f}{lag:>17}")


if __name__ == "__main__":
    main()
